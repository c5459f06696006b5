//! Finding a project from any path that a user might give for it.

use std::path::Path;
use std::sync::Arc;

use super::{MANIFEST, Project, find_package, over_package, read_manifest};
use crate::files::{Folder, Layered, Package};
use crate::json::{Fields, Value};
use crate::{Cause, Result};

/// Finds the folder of a Workshop item by its id.
pub type Installed = dyn Fn(u64) -> Option<std::path::PathBuf>;

impl Project {
    /// Opens a project's folder, its `project.json`, a package, or a loose scene file.
    ///
    /// A preset opens the item that it depends on, which must lie in a sibling folder, with the preset's values.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_among(path.as_ref(), &|_| None)
    }

    /// Like [`Self::open`], where `installed` finds the folder of an item that does not lie beside its preset.
    pub fn open_among(path: &Path, installed: &Installed) -> Result<Self> {
        let io_error = |error| Cause::Io(error).in_file(path.display());
        if path.metadata().map_err(io_error)?.is_dir() {
            return open_folder(&path.canonicalize().map_err(io_error)?, installed);
        }
        let beside = Path::new(".").join(path).with_file_name("").canonicalize().map_err(io_error)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if name.eq_ignore_ascii_case(MANIFEST) => open_folder(&beside, installed),
            Some("json") => open_scene_file(&beside, &name),
            _ => open_package(&beside, path),
        }
    }
}

fn open_folder(path: &Path, installed: &Installed) -> Result<Project> {
    let (folder, manifest) = read_folder(path)?;
    match manifest.field::<String>("dependency").filter(|_| manifest.member("type").is_none()) {
        Some(item) => open_preset(path, folder, &manifest, &item, installed),
        None => assemble(path, folder, &manifest),
    }
}

fn open_scene_file(beside: &Path, name: &str) -> Result<Project> {
    let (folder, mut manifest) = read_folder(beside)?;
    manifest["type"] = "scene".into();
    manifest["file"] = name.into();
    assemble(beside, folder, &manifest)
}

fn open_package(beside: &Path, path: &Path) -> Result<Project> {
    let package = Package::open(path)?;
    let name = path.display().to_string();
    match read_folder(beside)? {
        // Without a manifest the folder is not the package's own, and its other files are none of the scene's business.
        (_, Value::Null) => Project::new(&read_manifest(&package)?, Arc::new(package), &name),
        (folder, manifest) => Project::new(&manifest, over_package(Arc::new(folder), Some(package)), &name),
    }
}

fn open_preset(path: &Path, own_files: Folder, preset: &Value, item: &str, installed: &Installed) -> Result<Project> {
    let find = |id| Some(path.with_file_name(item)).filter(|beside| beside.is_dir()).or_else(|| installed(id));
    let Some(item_path) = item.parse().ok().and_then(find) else {
        let problem = format!("this is a preset for Workshop item {item}, which is not installed");
        return Err(Cause::Invalid(problem).in_file(path.display()));
    };
    let (folder, manifest) = read_folder(&item_path)?;
    let mut project = assemble(&item_path, folder, &manifest)?;
    for property in &mut project.properties {
        if let Some(value) = preset["preset"].field(&property.name) {
            property.value = value;
        }
    }
    project.title = preset.field("title").unwrap_or(project.title);
    project.files = Arc::new(Layered(vec![project.files, Arc::new(own_files)]));
    Ok(project)
}

fn read_folder(path: &Path) -> Result<(Folder, Value)> {
    let folder = Folder::open(path)?;
    let manifest = read_manifest(&folder)?;
    Ok((folder, manifest))
}

fn assemble(path: &Path, folder: Folder, manifest: &Value) -> Result<Project> {
    let package = find_package(manifest, |name| folder.package(name))?;
    Project::new(manifest, over_package(Arc::new(folder), package), &path.display().to_string())
}
