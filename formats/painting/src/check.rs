//! The checks that every reader shares.

use std::fmt::Display;
use std::ops::RangeInclusive;

use emberglass_formats::{Cause, json};
use serde::de::DeserializeOwned;

use crate::limits;

/// Returns [`Cause::Invalid`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::Cause::Invalid(format!($($message)+))),
        }
    };
}
pub(crate) use ensure;

pub fn budget(what: &'static str, amount: usize, limit: usize) -> Result<(), Cause> {
    if amount > limit { Err(Cause::Limit { what, amount: amount as u64, limit: limit as u64 }) } else { Ok(()) }
}

/// NaN is in no range.
pub fn within<T: PartialOrd + Display>(what: impl Display, value: T, range: &RangeInclusive<T>) -> Result<(), Cause> {
    ensure!(range.contains(&value), "{what} is {value}, outside {} to {}", range.start(), range.end());
    Ok(())
}

/// Four decimal places, which JSON writes and reads back exactly, and no negative zero.
pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}

/// Says where in a file a fault is.
pub trait Place {
    fn at(self, place: impl Display) -> Self;
}

impl<T> Place for Result<T, Cause> {
    fn at(self, place: impl Display) -> Self {
        self.map_err(|cause| Cause::Invalid(format!("{place}: {cause}")))
    }
}

/// Reads strict JSON, and tells `ignored` of each member that `T` lacks.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], mut ignored: impl FnMut(serde_ignored::Path)) -> Result<T, Cause> {
    budget("the file's size in bytes", bytes.len(), limits::FILE_BYTES)?;
    let text = json::text(bytes);
    let mut reader = serde_json::Deserializer::from_str(&text);
    let value = serde_ignored::deserialize(&mut reader, &mut ignored).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| {
        let kind = if error.is_data() { "" } else { "invalid JSON: " };
        Cause::Invalid(format!("{kind}{error}{}", excerpt(&text, &error)))
    })
}

/// The text around a fault, since a whole painting is often one line.
fn excerpt(text: &str, error: &serde_json::Error) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let [start, end] = [error.column().saturating_sub(24), error.column() + 12].map(|at| line.floor_char_boundary(at));
    match line[start..end].trim() {
        "" => String::new(),
        near => format!(", near `{near}`"),
    }
}

/// Indented JSON that ends with a line feed.
pub fn pretty(value: &impl serde::Serialize) -> Vec<u8> {
    let mut text = serde_json::to_vec_pretty(value).expect("every key is a string");
    text.push(b'\n');
    text
}
