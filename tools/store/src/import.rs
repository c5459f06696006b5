//! Adding images, within the quota.

use std::path::Path;

use emberglass_formats::custom::{Conversion, CustomImage, Token, convert};
use emberglass_formats::files::Bytes;
use emberglass_formats::{Cause, Result};

use crate::Store;
use crate::disk::{self, InFile, Writer};

/// The most bytes that a store holds.
pub const MAX_BYTES: u64 = 512 << 20;
/// The most files that a store holds.
pub const MAX_FILES: u64 = 256;

/// An image that is now in the store.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    /// Its name there.
    pub token: Token,
    /// Its width and height when it is upright.
    pub size: [u32; 2],
    /// What was done to the chosen file first, to tell the user.
    pub conversion: Option<Conversion>,
}

impl Store {
    /// Copies in a file that meets the rules for a [`CustomImage`] as it is.
    pub fn import(&self, file: &Path) -> Result<Import> {
        self.insert(&CustomImage::parse(&file.display().to_string(), read_chosen(file)?)?, None)
    }

    /// Copies in a file, after converting it if it does not meet those rules.
    pub fn import_converting(&self, file: &Path) -> Result<Import> {
        let (image, conversion) = convert(&file.display().to_string(), read_chosen(file)?)?;
        self.insert(&image, conversion)
    }

    fn insert(&self, image: &CustomImage, conversion: Option<Conversion>) -> Result<Import> {
        image.verify()?;
        let token = Token::of(image.bytes());
        let (path, writer) = (self.path(&token), Writer::lock(&self.folder)?);
        if disk::open_regular(&path)?.is_some() {
            self.verified(&token)?;
        } else {
            self.check_room(image.bytes().len() as u64)?;
            writer.create(&path, image.bytes())?;
        }
        Ok(Import { token, size: image.size().into(), conversion })
    }

    fn check_room(&self, new_bytes: u64) -> Result<()> {
        let (mut files, mut bytes) = (1, new_bytes);
        for path in disk::names(&self.folder)?.iter().map(|name| self.folder.join(name)) {
            let metadata = path.symlink_metadata().in_file(&path)?;
            if !metadata.is_dir() {
                (files, bytes) = (files + 1, bytes.saturating_add(metadata.len()));
            }
        }
        let quotas = [
            ("with this image, the store's number of files", files, MAX_FILES),
            ("with this image, the store's size in bytes", bytes, MAX_BYTES),
        ];
        match quotas.into_iter().find(|(_, amount, limit)| amount > limit) {
            Some((what, amount, limit)) => Err(Cause::Limit { what, amount, limit }).in_file(&self.folder),
            None => Ok(()),
        }
    }
}

fn read_chosen(file: &Path) -> Result<Bytes> {
    disk::read(disk::open_regular(file)?.ok_or(Cause::Missing).in_file(file)?, file)
}
