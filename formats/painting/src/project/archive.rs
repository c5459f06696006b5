//! The ZIP around a project.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use emberglass_formats::files::normalize;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, System, ZipArchive, ZipWriter};

use super::PROJECT;
use crate::check::{budget, ensure};
use crate::{Bytes, Cause, Result, limits};

/// An archive whose every path stays inside it, and whose stated sizes are within the budget.
pub struct Archive<'a> {
    name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    entries: BTreeMap<String, usize>,
    /// The folder that holds the project, since people zip a folder as often as its contents.
    root: String,
}

impl<'a> Archive<'a> {
    pub fn open(name: &'a str, file: &'a [u8]) -> Result<Self> {
        Self::index(name, file).map_err(|cause| cause.in_file(name))
    }

    fn index(name: &'a str, file: &'a [u8]) -> Result<Self, Cause> {
        budget("the file's size in bytes", file.len(), limits::ARCHIVE_BYTES)?;
        let mut zip = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        budget("the number of entries", zip.len(), limits::ARCHIVE_ENTRIES)?;
        let (mut entries, mut unpacked) = (BTreeMap::new(), 0_usize);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            let spelled = entry.name().map_err(damaged)?;
            let path = inside(&spelled)?;
            ensure!(entry.is_dir() || entries.insert(path, index).is_none(), "two entries are called {spelled:?}");
            unpacked = unpacked.saturating_add(entry.size().try_into().unwrap_or(usize::MAX));
        }
        budget("the archive's unpacked size in bytes", unpacked, limits::ARCHIVE_BYTES)?;
        let roots = entries.keys().filter_map(|path| path.strip_suffix(PROJECT));
        let root = roots.filter(|root| root.is_empty() || root.ends_with('/')).min_by_key(|root| root.len());
        Ok(Self { name, zip, root: root.unwrap_or_default().into(), entries })
    }

    /// The entry at a path from the project, if it unpacks to no more than `limit` bytes.
    pub fn read(&mut self, path: &str, limit: usize) -> Result<Bytes> {
        self.unpack(path, limit).map_err(|cause| cause.in_file(entry_name(self.name, path)))
    }

    fn unpack(&mut self, path: &str, limit: usize) -> Result<Bytes, Cause> {
        let index = self.entries.get(&format!("{}{}", self.root, inside(path)?)).ok_or(Cause::Missing)?;
        let entry = self.zip.by_index(*index).map_err(damaged)?;
        let stated = entry.size();
        budget("the entry's unpacked size in bytes", stated as usize, limit)?;
        let mut bytes = Vec::new();
        entry.take(stated + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 == stated, "the entry does not unpack to the {stated} bytes that it states");
        Ok(bytes.into())
    }
}

/// What messages call an entry.
pub fn entry_name(archive: &str, path: &str) -> String {
    format!("{archive}: {path}")
}

fn inside(path: &str) -> Result<String, Cause> {
    normalize(path).map_err(|_| Cause::Invalid(format!("the path {path:?} leaves the archive")))
}

fn damaged(error: ZipError) -> Cause {
    Cause::Invalid(error.to_string())
}

/// Stores the entries with no date or compression, so that the same entries give the same bytes.
pub fn write<'a>(entries: impl Iterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, Cause> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).system(System::Unix);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        inside(path)?;
        zip.start_file(path, options).map_err(damaged)?;
        zip.write_all(bytes)?;
    }
    zip.finish().map(Cursor::into_inner).map_err(damaged)
}
