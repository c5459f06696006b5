//! `project.json`: what an item is, where its files are, and what its user may set.

#[cfg(not(target_family = "wasm"))]
mod open;
mod property;
mod values;

use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
pub use open::Installed;
pub use property::{ChoiceError, ComboOption, Property, PropertyKind, Slider};
pub use values::{PropertyValues, UserBinding};

use crate::files::{Files, Layered, Package};
use crate::json::{Fields, Value};
use crate::{Cause, Result};

const MANIFEST: &str = "project.json";
/// The entry points to try after the one that the manifest names.
const USUAL_ENTRIES: [&str; 2] = ["scene.json", "gifscene.json"];

/// A Wallpaper Engine item, with its files.
#[derive(Clone)]
pub struct Project {
    /// Its title; empty when it has none.
    pub title: String,
    /// What kind of wallpaper it is.
    pub kind: ProjectKind,
    /// The path of its entry point in `files`. For a scene, that file exists.
    pub entry: String,
    /// The path of its preview picture.
    pub preview: Option<String>,
    /// Whether it receives the audio spectrum.
    pub supports_audio_processing: bool,
    /// What its user may set, in the order of display.
    pub properties: Vec<Property>,
    /// Its loose files, then its package.
    pub files: Arc<dyn Files>,
}

/// The `type` of a project. It displays as that word.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProjectKind {
    /// Layers and effects.
    Scene,
    /// A video file.
    Video,
    /// A web page.
    Web,
    /// A Windows program.
    Application,
    /// Any other type, in lower case.
    Other(String),
}

impl std::fmt::Display for ProjectKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Self::Scene => "scene",
            Self::Video => "video",
            Self::Web => "web",
            Self::Application => "application",
            Self::Other(name) => name,
        })
    }
}

impl ProjectKind {
    fn of(manifest: &Value) -> Self {
        let name = manifest.field::<String>("type").map_or("scene".into(), |name| name.to_ascii_lowercase());
        let known = [Self::Scene, Self::Video, Self::Web, Self::Application];
        known.into_iter().find(|kind| kind.to_string() == name).unwrap_or(Self::Other(name))
    }
}

impl Project {
    /// Reads a project from files that a host supplies: `project.json` with a package or loose files, or a scene alone.
    pub fn from_files(files: Arc<dyn Files>) -> Result<Self> {
        let manifest = read_manifest(&*files)?;
        let package =
            find_package(&manifest, |path| files.read(path)?.map(|bytes| Package::parse(path, bytes)).transpose())?;
        Self::new(&manifest, over_package(files, package), MANIFEST)
    }

    /// The value that each property starts with.
    pub fn default_values(&self) -> PropertyValues {
        self.properties.iter().map(|property| (property.name.clone(), property.value.clone())).collect()
    }

    /// Checks a `NAME=VALUE` choice against the properties, and gives the pair for [`PropertyValues::set`].
    pub fn parse_choice(&self, choice: &str) -> Result<(String, Value), ChoiceError> {
        property::parse_choice(&self.properties, choice)
    }

    /// Errors call the project `name`.
    fn new(manifest: &Value, files: Arc<dyn Files>, name: &str) -> Result<Self> {
        let kind = ProjectKind::of(manifest);
        let entry = if kind == ProjectKind::Scene {
            entries(manifest).find(|entry| files.locate(entry).is_some()).ok_or_else(|| {
                let wanted = entries(manifest).next().unwrap_or_default();
                Cause::Invalid(format!("there is no {wanted}, either loose or in a package")).in_file(name)
            })?
        } else {
            manifest["file"].as_str().unwrap_or_default()
        };
        let general = &manifest["general"];
        let mut properties: Vec<_> = general.entries("properties").filter_map(Property::parse).collect();
        properties.sort_by_key(|property| property.order);
        Ok(Self {
            title: manifest.field("title").unwrap_or_default(),
            kind,
            entry: entry.to_owned(),
            preview: manifest.field("preview"),
            supports_audio_processing: general.flag("supportsaudioprocessing"),
            properties,
            files,
        })
    }
}

/// The contents of `project.json`, or null when there is none.
fn read_manifest(files: &dyn Files) -> Result<Value> {
    match files.read_json(MANIFEST) {
        Err(error) if matches!(error.cause, Cause::Missing) => Ok(Value::Null),
        manifest => manifest,
    }
}

fn entries(manifest: &Value) -> impl Iterator<Item = &str> {
    manifest["file"].as_str().into_iter().chain(USUAL_ENTRIES)
}

/// A package is named after the entry point that it holds.
fn find_package(manifest: &Value, open: impl Fn(&str) -> Result<Option<Package>>) -> Result<Option<Package>> {
    let stems = entries(manifest).filter_map(|entry| Some(entry.rsplit_once('.')?.0));
    stems.map(|stem| open(&format!("{stem}.pkg"))).find_map(Result::transpose).transpose()
}

fn over_package(loose: Arc<dyn Files>, package: Option<Package>) -> Arc<dyn Files> {
    match package {
        Some(package) => Arc::new(Layered(vec![loose, Arc::new(package)])),
        None => loose,
    }
}
