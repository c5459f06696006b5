//! Paintings on disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Package;
use crate::check::{budget, ensure};
use crate::{Bytes, Cause, Result, limits};

impl Package {
    /// Maps a package, and validates it in place. On WebAssembly it is read.
    ///
    /// Upload the columns and call [`into_manifest`](Self::into_manifest) at once: touching the mapping of a file that
    /// has been cut short ends the process. To get the columns again later, use [`read`](Self::read).
    pub fn map(path: &Path) -> Result<Self> {
        let file = open(path, limits::FILE_BYTES).and_then(map).map_err(|cause| cause.in_file(path.display()))?;
        Self::parse(&path.display().to_string(), file)
    }

    /// Reads a package into memory, where nothing that happens to its file can reach it.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&path.display().to_string(), read_file(path, limits::FILE_BYTES)?)
    }
}

/// Reads a regular file of at most `limit` bytes.
pub fn read_file(path: &Path, limit: usize) -> Result<Bytes> {
    open(path, limit).and_then(read).map_err(|cause| cause.in_file(path.display()))
}

fn open(path: &Path, limit: usize) -> Result<File, Cause> {
    let metadata = path.metadata()?;
    // Opening a pipe would wait for its writer.
    ensure!(metadata.is_file(), "this is not a regular file");
    budget("the file's size in bytes", metadata.len().try_into().unwrap_or(usize::MAX), limit)?;
    Ok(File::open(path)?)
}

fn read(mut file: File) -> Result<Bytes, Cause> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

#[cfg(not(target_family = "wasm"))]
fn map(file: File) -> Result<Bytes, Cause> {
    #[expect(unsafe_code)]
    // SAFETY: the mapping is read-only, and sound while no other process writes to the file. No system can promise
    // that, so a player keeps it only until the upload, and it is viewed only as types that accept any bits.
    Ok(Bytes::from_owner(unsafe { memmap2::Mmap::map(&file) }?))
}

#[cfg(target_family = "wasm")]
use read as map;
