//! A file that is mapped while content loads, and read plainly afterwards.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;

use super::package::Storage;
use crate::error::ensure;
use crate::{Cause, limits};

pub(super) struct MappedFile {
    length: u64,
    state: Mutex<State>,
}

struct State {
    file: File,
    mapping: Option<Bytes>,
}

impl MappedFile {
    /// Maps the file, and returns it with its whole contents.
    pub fn open(path: &Path) -> Result<(Self, Bytes), Cause> {
        // Opening a pipe would wait for its writer.
        ensure!(path.metadata()?.is_file(), "this is not a regular file");
        let file = File::open(path)?;
        #[expect(unsafe_code)]
        // SAFETY: the mapping is read-only, and sound while no other process writes to the file. No system can promise
        // that, so it lives only until `unmap`, and every offset into it is checked against its fixed length.
        let mapping = Bytes::from_owner(unsafe { memmap2::Mmap::map(&file) }?);
        let state = Mutex::new(State { file, mapping: Some(mapping.clone()) });
        Ok((Self { length: mapping.len() as u64, state }, mapping))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for MappedFile {
    fn read(&self, range: Range<usize>) -> Result<Bytes, Cause> {
        let State { file, mapping } = &mut *self.state();
        if let Some(mapping) = mapping {
            return Ok(mapping.slice(range));
        }
        ensure!(file.metadata()?.len() == self.length, "the package has changed since it was opened");
        limits::check("the entry's size in bytes", range.len() as u64, limits::FILE_BYTES)?;
        let mut bytes = vec![0; range.len()];
        file.seek(SeekFrom::Start(range.start as u64))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }

    fn unmap(&self) {
        self.state().mapping = None;
    }
}
