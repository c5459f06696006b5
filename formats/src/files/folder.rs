//! Loose files on disk.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Bytes, Files, Package, components};
use crate::{Cause, Result, limits};

/// The regular files beneath a folder. Links are followed only as far as they stay inside it.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// Opens a folder that exists.
    pub fn open(path: &Path) -> Result<Self> {
        let root = path.canonicalize().map_err(|error| Cause::from(error).in_file(path.display()))?;
        Ok(Self { root })
    }

    /// Maps a package that lies in the folder, if there is one of that name.
    pub fn package(&self, path: &str) -> Result<Option<Package>> {
        self.find(path)?.as_deref().map(Package::open).transpose()
    }

    fn find(&self, path: &str) -> Result<Option<PathBuf>> {
        let spelled = components(path)?.into_iter().try_fold(self.root.clone(), |folder, name| child(&folder, name));
        let Some(spelled) = spelled else { return Ok(None) };
        match spelled.canonicalize() {
            Ok(real) if real.starts_with(&self.root) => Ok(real.is_file().then_some(real)),
            Ok(_) => Err(Cause::Escapes.in_file(spelled.display())),
            Err(error) => Err(Cause::from(error).in_file(spelled.display())),
        }
    }
}

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Option<Bytes>> {
        self.find(path)?.map(|file| read_whole(&file).map_err(|cause| cause.in_file(file.display()))).transpose()
    }

    fn locate(&self, path: &str) -> Option<String> {
        Some(self.find(path).ok()??.display().to_string())
    }
}

/// The entry of `folder` called `name`: the exact spelling if there is one, otherwise the first in any case.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|exact| exact.exists()).or_else(|| {
        let entries = fs::read_dir(folder).ok()?.flatten();
        entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path()).min()
    })
}

fn read_whole(file: &Path) -> Result<Bytes, Cause> {
    limits::check("the file's size in bytes", file.metadata()?.len(), limits::FILE_BYTES)?;
    Ok(fs::read(file)?.into())
}
