//! The `PKGV` archive: a table of names and ranges, then uncompressed data.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Bytes, Files, normalize};
use crate::binary::{Reader, Writer, version};
use crate::error::ensure;
use crate::{Cause, Result, limits};

/// A `.pkg` file whose every entry is known to lie inside it.
pub struct Package {
    name: String,
    entries: BTreeMap<String, Range<usize>>,
    storage: Box<dyn Storage>,
}

/// What holds a package's bytes. Ranges have been checked against its length.
pub(super) trait Storage: Send + Sync {
    fn read(&self, range: Range<usize>) -> Result<Bytes, Cause>;
    fn unmap(&self) {}
}

impl Storage for Bytes {
    fn read(&self, range: Range<usize>) -> Result<Bytes, Cause> {
        Ok(self.slice(range))
    }
}

impl Package {
    /// Maps a package on disk and reads its table.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(path: &std::path::Path) -> Result<Self> {
        let (file, bytes) = super::mapping::MappedFile::open(path).map_err(|cause| cause.in_file(path.display()))?;
        Ok(Self { storage: Box::new(file), ..Self::parse(&path.display().to_string(), bytes)? })
    }

    /// Reads the table of a package in memory. Errors call it `name`.
    pub fn parse(name: &str, bytes: Bytes) -> Result<Self> {
        let entries = read_table(&bytes).map_err(|cause| cause.in_file(name))?;
        Ok(Self { name: name.to_owned(), entries, storage: Box::new(bytes) })
    }

    /// The normalised path of every entry, sorted.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.keys().map(String::as_str)
    }
}

impl Files for Package {
    fn read(&self, path: &str) -> Result<Option<Bytes>> {
        let bytes = self.entries.get(&normalize(path)?).map(|range| self.storage.read(range.clone()));
        bytes.transpose().map_err(|cause| cause.in_file(self.describe(path)))
    }

    fn locate(&self, path: &str) -> Option<String> {
        self.entries.contains_key(&normalize(path).ok()?).then(|| format!("{}: {path}", self.name))
    }

    fn unmap(&self) {
        self.storage.unmap();
    }
}

fn read_table(bytes: &Bytes) -> Result<BTreeMap<String, Range<usize>>, Cause> {
    let mut reader = Reader::new(bytes.clone());
    let tag = reader.blob("the tag").unwrap_or_default();
    ensure!(version(&tag, "PKGV").is_some(), "this is not a package: it lacks the PKGV tag");
    let table = (0..reader.count("the number of entries", limits::PACKAGE_ENTRIES)?)
        .map(|_| Ok((reader.blob("an entry's name")?, reader.pair("an entry's offset and length")?)))
        .collect::<Result<Vec<_>, Cause>>()?;

    let mut entries = BTreeMap::new();
    for (name, place) in table {
        let name = String::from_utf8_lossy(&name);
        let start = reader.offset() as u64 + u64::from(place.x);
        let end = start + u64::from(place.y);
        ensure!(end <= bytes.len() as u64, "entry {name:?} ends at byte {end}, but the file has {}", bytes.len());
        // An entry whose name leaves the folder can never be asked for.
        entries.extend(normalize(&name).map(|path| (path, start as usize..end as usize)));
    }
    Ok(entries)
}

/// Packs pairs of path and contents, in order.
///
/// # Panics
///
/// When the contents pass 4 GiB, which the format cannot address.
pub fn write_package(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut table = Vec::new();
    table.put_blob(b"PKGV0022");
    table.put_count(files.len());
    let mut offset = 0;
    for (path, contents) in files {
        table.put_blob(path.as_ref().as_bytes());
        table.put_count(offset);
        table.put_count(contents.as_ref().len());
        offset += contents.as_ref().len();
    }
    table.reserve_exact(offset);
    files.iter().for_each(|(_, contents)| table.extend_from_slice(contents.as_ref()));
    table
}
