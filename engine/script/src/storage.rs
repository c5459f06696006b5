//! `localStorage`: JSON values by location and key.

use serde_json::{Map, Value};

/// The bytes of the saved text.
const MAX_BYTES: usize = 100 << 10;

/// Why a value was not stored. It is thrown as a `RangeError`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("localStorage cannot hold more than {MAX_BYTES} bytes")]
    Full,
    #[error("localStorage cannot hold this value: {0}")]
    Invalid(#[from] serde_json::Error),
}

/// Values are kept under `location/key`.
pub(crate) struct Storage {
    entries: Map<String, Value>,
    saved: Map<String, Value>,
    touched: bool,
}

impl Storage {
    pub fn new(text: &str) -> Self {
        let entries: Map<_, _> =
            (text.len() <= MAX_BYTES).then(|| serde_json::from_str(text).ok()).flatten().unwrap_or_default();
        Self { saved: entries.clone(), entries, touched: false }
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.entries.get(key).map(Value::to_string)
    }

    pub fn set(&mut self, key: String, json: &str) -> Result<(), Refusal> {
        if key.len() + json.len() > MAX_BYTES {
            return Err(Refusal::Full);
        }
        // Read as the only item of an array, a value nests as deeply as it will in the saved text.
        let [value]: [Value; 1] = serde_json::from_str(&format!("[{json}]"))?;
        let previous = self.entries.insert(key.clone(), value);
        self.touched = true;
        if self.text().len() <= MAX_BYTES {
            return Ok(());
        }
        match previous {
            Some(value) => self.entries.insert(key, value),
            None => self.entries.shift_remove(&key),
        };
        Err(Refusal::Full)
    }

    pub fn remove(&mut self, key: &str) -> bool {
        self.touched = true;
        self.entries.shift_remove(key).is_some()
    }

    pub fn clear(&mut self, prefix: &str) {
        self.touched = true;
        self.entries.retain(|key, _| !key.starts_with(prefix));
    }

    /// The text to save, if it has changed since it was last taken.
    pub fn take_changed(&mut self) -> Option<String> {
        (std::mem::take(&mut self.touched) && self.entries != self.saved).then(|| {
            self.saved.clone_from(&self.entries);
            self.text()
        })
    }

    fn text(&self) -> String {
        serde_json::to_string(&self.entries).unwrap_or_default()
    }
}
