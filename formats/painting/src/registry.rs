//! Which brushes have been reviewed, and as what.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::behavior::{Behavior, Role};
use crate::check::{Place, ensure, parse};
use crate::{Cause, Digest, Result};

/// The behaviour of each reviewed [shape](crate::brush::Brush::shape).
#[derive(Clone, Debug)]
pub struct Registry(BTreeMap<String, Behavior>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    behavior: String,
    version: u32,
    role: Role,
}

impl Registry {
    /// The brushes that ship with the behaviours. Their hashes are written down, so that an edit to a brush cannot
    /// silently orphan the paintings that were made with it.
    pub fn built_in() -> Self {
        let file = include_bytes!("../brushes/registry.json");
        Self(BTreeMap::new()).extended("the built-in registry", file).expect("the built-in registry is valid")
    }

    /// Adds the entries of a JSON file, which errors call `name`. A shape that is known cannot change its meaning.
    pub fn extended(mut self, name: &str, file: &[u8]) -> Result<Self> {
        let entries: BTreeMap<String, Entry> = parse(file, |_| ()).map_err(|cause| cause.in_file(name))?;
        for (shape, entry) in entries {
            self.add(&shape, &entry).at(&shape).map_err(|cause| cause.in_file(name))?;
        }
        Ok(self)
    }

    /// What a shape was reviewed as.
    pub fn get(&self, shape: &str) -> Option<Behavior> {
        self.0.get(shape).copied()
    }

    fn add(&mut self, shape: &str, entry: &Entry) -> Result<(), Cause> {
        let is_shape = shape.strip_prefix("shape:").is_some_and(|digits| Digest::try_from(digits.to_owned()).is_ok());
        ensure!(is_shape, "a key is \"shape:\" and 64 lower-case hexadecimal digits");
        let behavior = Behavior::find(&entry.behavior, entry.version, entry.role)?;
        let known = *self.0.entry(shape.into()).or_insert(behavior);
        ensure!(known == behavior, "it is already {known}, and cannot also be {behavior}");
        Ok(())
    }
}
