//! Files that appear whole or not at all.

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::path::{Path, PathBuf};

/// A file that takes its name only when committed. If it is dropped, or the process is killed, nothing changes on disk.
pub struct OutputFile {
    path: PathBuf,
    file: AtomicWriteFile,
}

impl OutputFile {
    /// Starts a file. Do this before the work that fills it, so that a bad path fails early.
    pub fn create(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        let file = AtomicWriteFile::options().read(true).open(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// What to say before the cause, when writing fails.
    pub fn failure(&self) -> String {
        cannot_write(&self.path)
    }

    /// Gives the file its name, in place of whatever had it.
    pub fn commit(self) -> Result<()> {
        self.file.commit().with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
