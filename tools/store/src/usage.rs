//! Who needs an image, and removing one that nobody does.

use std::fs::{File, TryLockError};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use emberglass_formats::custom::Token;
use emberglass_formats::{Cause, Result};

use crate::Store;
use crate::disk::{self, InFile, Writer};

/// The folder, in the store, that has one file of tokens for each pin.
const PINS: &str = ".pins";

/// Keeps an image from being removed until it is dropped or its process ends.
#[derive(Debug)]
#[must_use = "the image is protected only while the lease lives"]
pub struct Lease(File);

impl Drop for Lease {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

impl Store {
    /// Marks an image as in use by this process. Any number of leases may be held at once.
    pub fn lease(&self, token: &Token) -> Result<Lease> {
        let file = self.open(token)?;
        let metadata = file.lock_shared().and_then(|()| file.metadata()).in_file(&self.path(token))?;
        // It may have been removed between the opening and the locking.
        if metadata.nlink() == 0 { Err(self.lacks(token)) } else { Ok(Lease(file)) }
    }

    /// Marks images as in use by something saved, such as an assignment, in place of those that `name` had.
    ///
    /// With no tokens, the pin is gone. A name is up to 128 ASCII letters, digits, `-`, `_` and inner dots.
    pub fn pin(&self, name: &str, tokens: &[Token]) -> Result<()> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
        if !(1..=128).contains(&name.len()) || name.starts_with('.') || !name.bytes().all(is_plain) {
            return Err(Cause::Invalid("a pin's name is up to 128 letters, digits, - _ and .".into()).in_file(name));
        }
        let (writer, path) = (Writer::lock(&self.folder)?, self.pin_folder().join(name));
        disk::private_folder(&self.pin_folder())?;
        if tokens.is_empty() {
            return disk::remove(&path);
        }
        let lines = tokens.iter().map(|token| self.open(token).map(|_| format!("{token}\n")));
        writer.replace(&path, lines.collect::<Result<String>>()?.as_bytes())
    }

    /// The names of the pins that hold an image, in order.
    pub fn pins(&self, token: &Token) -> Result<Vec<String>> {
        let (folder, line) = (self.pin_folder(), token.to_string());
        let mut pins = Vec::new();
        for name in disk::names(&folder)? {
            let path = folder.join(&name);
            let Some(file) = disk::open_regular(&path)? else { continue };
            if String::from_utf8_lossy(&disk::read(file, &path)?).contains(&line) {
                pins.push(name.to_string_lossy().into_owned());
            }
        }
        Ok(pins)
    }

    /// Deletes an image, even a damaged one, unless it has a lease or a pin.
    pub fn remove(&self, token: &Token) -> Result<()> {
        disk::open_folder(&self.folder)?.ok_or_else(|| self.lacks(token))?;
        let (_writer, path) = (Writer::lock(&self.folder)?, self.path(token));
        let in_use = |by: &str| Err(Cause::Invalid(format!("the image is in use by {by}")).in_file(token));
        let pins = self.pins(token)?;
        if !pins.is_empty() {
            return in_use(&pins.join(", "));
        }
        if path.is_symlink() {
            return disk::remove(&path);
        }
        let file = self.open(token)?;
        match file.try_lock() {
            Ok(()) => disk::remove(&path),
            Err(TryLockError::WouldBlock) => in_use("a scene that is playing"),
            Err(TryLockError::Error(error)) => Err(error).in_file(&path),
        }
    }

    fn pin_folder(&self) -> PathBuf {
        self.folder.join(PINS)
    }
}
