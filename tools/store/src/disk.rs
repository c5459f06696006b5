//! File operations that follow no link, wait on no pipe, and make only private files.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use emberglass_formats::files::Bytes;
use emberglass_formats::{Cause, Result, limits};
use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;

const FOLDER_MODE: u32 = 0o700;
const FILE_MODE: u32 = 0o600;
/// Where a file is written before it gets its name. Only the lock's holder writes, so one name is enough.
const STAGING: &str = ".incoming";

/// Names the file in an error.
pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Into<Cause>> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.into().in_file(path.display()))
    }
}

fn refuse<T>(path: &Path, why: &str) -> Result<T> {
    Err(Cause::Invalid(why.into())).in_file(path)
}

fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    result.map(Some).or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(None) } else { Err(error) })
}

fn open(path: &Path) -> Result<Option<(File, fs::Metadata)>> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    match rustix::fs::open(path, flags, Mode::empty()).map(File::from) {
        Ok(file) => file.metadata().map(|metadata| Some((file, metadata))).in_file(path),
        Err(Errno::NOENT) => Ok(None),
        Err(Errno::LOOP) => refuse(path, "this is a symbolic link, and links are not followed"),
        Err(error) => Err(io::Error::from(error)).in_file(path),
    }
}

pub fn open_regular(path: &Path) -> Result<Option<File>> {
    match open(path)? {
        Some((_, metadata)) if !metadata.is_file() => refuse(path, "this is not a regular file"),
        found => Ok(found.map(|(file, _)| file)),
    }
}

pub fn open_folder(path: &Path) -> Result<Option<File>> {
    match open(path)? {
        Some((_, metadata)) if !metadata.is_dir() => refuse(path, "this is not a folder"),
        Some((_, metadata)) if metadata.uid() != rustix::process::geteuid().as_raw() => {
            refuse(path, "the folder belongs to another user")
        }
        found => Ok(found.map(|(folder, _)| folder)),
    }
}

/// Reads a whole file, even one that grows meanwhile, up to the limit for an image.
pub fn read(file: File, path: &Path) -> Result<Bytes> {
    let limit = limits::CUSTOM_FILE_BYTES;
    let check = |amount| match amount > limit {
        true => Err(Cause::Limit { what: "the image's size in bytes", amount, limit }).in_file(path),
        false => Ok(amount),
    };
    let mut bytes = Vec::with_capacity(check(file.metadata().in_file(path)?.len())? as usize);
    check(file.take(limit + 1).read_to_end(&mut bytes).in_file(path)? as u64)?;
    Ok(bytes.into())
}

/// The names in a folder, in order; none if there is no such folder.
pub fn names(folder: &Path) -> Result<Vec<OsString>> {
    let entries = unless_absent(fs::read_dir(folder)).in_file(folder)?.into_iter().flatten();
    let mut names = entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>().in_file(folder)?;
    names.sort_unstable();
    Ok(names)
}

pub fn remove(path: &Path) -> Result<()> {
    unless_absent(fs::remove_file(path)).map(drop).in_file(path)
}

/// Opens a folder, making it or making it private as needed.
pub fn private_folder(path: &Path) -> Result<File> {
    DirBuilder::new().recursive(true).mode(FOLDER_MODE).create(path).in_file(path)?;
    let folder = open_folder(path)?.ok_or(Cause::Missing).in_file(path)?;
    folder.set_permissions(Permissions::from_mode(FOLDER_MODE)).in_file(path)?;
    Ok(folder)
}

/// The sole right to change a store. The system ends it when its process dies.
pub struct Writer {
    folder: File,
    staging: PathBuf,
}

impl Writer {
    /// Waits for other writers, and clears up after one that was killed.
    pub fn lock(path: &Path) -> Result<Self> {
        let writer = Self { folder: private_folder(path)?, staging: path.join(STAGING) };
        writer.folder.lock().in_file(path)?;
        remove(&writer.staging)?;
        Ok(writer)
    }

    /// Makes a file appear whole. It fails if the name is taken.
    pub fn create(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.publish(path, bytes, |staging| fs::hard_link(staging, path))
    }

    /// Makes a file appear whole, in place of any other.
    pub fn replace(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.publish(path, bytes, |staging| fs::rename(staging, path))
    }

    fn publish(&self, path: &Path, bytes: &[u8], name: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
        let write = || {
            let mut file = File::options().write(true).create_new(true).mode(FILE_MODE).open(&self.staging)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            name(&self.staging)?;
            path.parent().map_or(Ok(()), |folder| File::open(folder)?.sync_all())
        };
        write().in_file(path).and(remove(&self.staging))
    }
}

impl Drop for Writer {
    /// Closing would not be enough while a child that is being started shares the descriptor.
    fn drop(&mut self) {
        _ = self.folder.unlock();
    }
}
