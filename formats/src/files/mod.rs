//! Where content's files come from: a folder, a package, memory, or several of those in layers.

#[cfg(not(target_family = "wasm"))]
mod folder;
#[cfg(not(target_family = "wasm"))]
mod mapping;
mod package;

use std::collections::HashMap;
use std::sync::Arc;

pub use bytes::Bytes;
#[cfg(not(target_family = "wasm"))]
pub use folder::Folder;
pub use package::{Package, write_package};

use crate::json::{self, Value};
use crate::{Cause, Result, limits};

/// A set of files that content names by relative paths.
///
/// Paths ignore ASCII case and may use either slash; [`normalize`] gives their canonical spelling.
pub trait Files: Send + Sync {
    /// The file's bytes, or `None` when there is no such file.
    fn read(&self, path: &str) -> Result<Option<Bytes>>;

    /// Where the file is, for messages, or `None` when there is no such file.
    fn locate(&self, path: &str) -> Option<String> {
        self.read(path).ok().flatten().map(|_| path.to_owned())
    }

    /// Gives up any memory mapping, which ends once the [`Bytes`] already read are dropped.
    ///
    /// Call this when loading is done. Later reads are plain reads, so a file that is overwritten while its content
    /// plays gives an error and not a crash.
    fn unmap(&self) {}

    /// The name that errors give the file.
    fn describe(&self, path: &str) -> String {
        self.locate(path).unwrap_or_else(|| path.to_owned())
    }

    /// The decoded text of a file, or `None` when there is no such file.
    fn read_text(&self, path: &str) -> Result<Option<String>> {
        let Some(bytes) = self.read(path)? else { return Ok(None) };
        limits::check("the text's size in bytes", bytes.len() as u64, limits::TEXT_BYTES)
            .map_err(|cause| cause.in_file(self.describe(path)))?;
        Ok(Some(json::text(&bytes).into_owned()))
    }

    /// The JSON object in a file that must exist.
    fn read_json(&self, path: &str) -> Result<Value> {
        let cause = match self.read_text(path)?.as_deref().map(json::parse) {
            Some(Ok(object @ Value::Object(_))) => return Ok(object),
            Some(Ok(_)) => Cause::Invalid("the file does not hold a JSON object".into()),
            Some(Err(error)) => error.into(),
            None => Cause::Missing,
        };
        Err(cause.in_file(self.describe(path)))
    }
}

/// The canonical spelling of a path: lower case, forward slashes, no `.` or `..`.
///
/// Fails when the path is absolute or climbs out of its folder.
pub fn normalize(path: &str) -> Result<String> {
    Ok(components(path)?.join("/").to_ascii_lowercase())
}

fn components(path: &str) -> Result<Vec<&str>> {
    let escapes = || Cause::Escapes.in_file(path);
    if matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..]) {
        return Err(escapes());
    }
    let mut names = Vec::new();
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop().ok_or_else(escapes)?,
            _ => names.push(name),
        }
    }
    Ok(names)
}

/// Files held in memory. Collect it from pairs of path and contents; the last of a path wins.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(HashMap<String, Bytes>);

impl<P: AsRef<str>, B: Into<Bytes>> FromIterator<(P, B)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, B)>>(files: I) -> Self {
        // A path that leaves the folder could never be read, so it need not be kept.
        let reachable = |(path, bytes): (P, B)| Some((normalize(path.as_ref()).ok()?, bytes.into()));
        Self(files.into_iter().filter_map(reachable).collect())
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &str) -> Result<Option<Bytes>> {
        Ok(self.0.get(&normalize(path)?).cloned())
    }
}

/// Several sets of files, searched in order.
#[derive(Clone, Default)]
pub struct Layered(pub Vec<Arc<dyn Files>>);

impl Files for Layered {
    fn read(&self, path: &str) -> Result<Option<Bytes>> {
        self.0.iter().find_map(|layer| layer.read(path).transpose()).transpose()
    }

    fn locate(&self, path: &str) -> Option<String> {
        self.0.iter().find_map(|layer| layer.locate(path))
    }

    fn unmap(&self) {
        self.0.iter().for_each(|layer| layer.unmap());
    }
}
