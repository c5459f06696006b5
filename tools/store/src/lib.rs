//! Keeps the images that a user chooses for scenes, each in a file named after its SHA-256.
//!
//! A [`Store`] is also a set of [`Files`] whose paths are tokens, so the engine never sees the path that a user chose.

mod disk;
mod import;
mod usage;

use std::env;
use std::path::{Path, PathBuf};

use disk::InFile;
use emberglass_formats::custom::{CustomImage, Token};
use emberglass_formats::files::{Bytes, Files};
use emberglass_formats::{Cause, Result};
pub use import::{Import, MAX_BYTES, MAX_FILES};
pub use usage::Lease;

/// A folder of custom images, which processes may share. The first import creates it.
#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The user's store: `$XDG_DATA_HOME/emberglass/scene-resources`, by default under `~/.local/share`.
    pub fn of_user() -> Result<Self> {
        // The XDG specification has a relative path ignored.
        let chosen = env::var_os("XDG_DATA_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
        let data = chosen.or_else(|| Some(env::home_dir()?.join(".local/share")));
        let unknown = || Cause::Invalid("neither XDG_DATA_HOME nor HOME is set".into()).in_file("the image store");
        Ok(Self::at(data.ok_or_else(unknown)?.join("emberglass/scene-resources")))
    }

    /// The store in `folder`.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        // A trailing slash would make the system follow a link.
        Self { folder: folder.as_ref().components().collect() }
    }

    /// Where it is.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The tokens of its images, in order.
    pub fn tokens(&self) -> Result<Vec<Token>> {
        disk::open_folder(&self.folder)?;
        Ok(disk::names(&self.folder)?.iter().filter_map(|name| Token::from_digits(name.to_str()?)).collect())
    }

    /// Reads an image, hashes it again and checks it again.
    pub fn load(&self, token: &Token) -> Result<CustomImage> {
        CustomImage::parse(&self.path(token).display().to_string(), self.verified(token)?)
    }

    fn path(&self, token: &Token) -> PathBuf {
        self.folder.join(token.digits())
    }

    fn open(&self, token: &Token) -> Result<std::fs::File> {
        disk::open_folder(&self.folder)?;
        disk::open_regular(&self.path(token))?.ok_or_else(|| self.lacks(token))
    }

    fn lacks(&self, token: &Token) -> emberglass_formats::Error {
        Cause::Invalid(format!("there is no such image in {}", self.folder.display())).in_file(token)
    }

    fn verified(&self, token: &Token) -> Result<Bytes> {
        let path = self.path(token);
        let bytes = disk::read(self.open(token)?, &path)?;
        if Token::of(&bytes) != *token {
            let advice = format!("the stored image has changed; remove {token} and add the original again");
            return Err(Cause::Invalid(advice)).in_file(&path);
        }
        Ok(bytes)
    }
}

/// A path that is not a token is no file of the store. A token whose image is missing or changed is an error.
impl Files for Store {
    fn read(&self, path: &str) -> Result<Option<Bytes>> {
        let read = || self.verified(&path.parse().map_err(|cause: Cause| cause.in_file(path))?);
        path.starts_with(Token::PREFIX).then(read).transpose()
    }

    fn locate(&self, path: &str) -> Option<String> {
        let file = self.path(&path.parse().ok()?);
        file.symlink_metadata().is_ok().then(|| file.display().to_string())
    }
}
