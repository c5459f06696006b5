//! The authoring format, `.lpp`: a ZIP of `project.json`, `brushes.json` and images.

mod archive;
mod model;

use std::collections::{BTreeMap, BTreeSet};

use archive::Archive;
pub(crate) use archive::entry_name;
pub use model::{Alive, Layer, Project, Revision, Stage, Stroke, Warp};
use serde::de::DeserializeOwned;
use serde_ignored::Path;

use crate::behavior::Behavior;
use crate::brush::Brush;
use crate::check::{ensure, parse, pretty};
use crate::package::{Canvas, validate};
use crate::{Bytes, Cause, Digest, Result, limits};

pub(crate) const PROJECT: &str = "project.json";
pub(crate) const BRUSHES: &str = "brushes.json";
/// The member of the project that holds state with no bearing on the picture.
const EDITOR_STATE: &str = "project.json: editor";

/// The contents of an `.lpp`.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// The painting.
    pub project: Project,
    /// The brushes, by the keys that the project uses.
    pub brushes: BTreeMap<String, Revision>,
    /// The images' files, by the paths that the project uses.
    pub images: BTreeMap<String, Bytes>,
}

/// A document, and what else the compiler needs to know of its archive.
pub(crate) struct Reading {
    pub document: Document,
    pub project_hash: Digest,
    /// Where the JSON has members that were not read.
    pub unknown_controls: BTreeSet<String>,
}

impl Document {
    /// An empty canvas.
    pub fn new(id: &str, width: u32, height: u32) -> Self {
        let (format, version, stage) = (Project::FORMAT.into(), Project::VERSION, Stage { width, height, photo: None });
        let project = Project { format, version, id: id.into(), stage, layers: Vec::new() };
        Self { project, brushes: BTreeMap::new(), images: BTreeMap::new() }
    }

    /// Adds a behaviour's own brush, with some of its parameters retuned, and returns its key.
    pub fn add_brush(&mut self, behavior: Behavior, values: &[(&str, f64)]) -> Result<String, Cause> {
        let source = Brush::new(behavior.schema().brush).retuned(behavior, values)?;
        Ok(self.add_source(behavior.schema().name, &source))
    }

    /// Adds any brush, and returns its key, which is the hash of its source.
    pub fn add_source(&mut self, name: &str, source: &str) -> String {
        let key = Digest::of(source.as_bytes()).to_string();
        self.brushes.insert(key.clone(), Revision { name: name.into(), source: source.into() });
        key
    }

    /// Adds a PNG or JPEG under its file's name, and returns its path.
    pub fn add_image(&mut self, name: &str, file: impl Into<Bytes>) -> String {
        let path = format!("images/{name}");
        self.images.insert(path.clone(), file.into());
        path
    }

    /// The `.lpp` file. The same document gives the same bytes. Only [`compile`](crate::compile) checks its contents.
    pub fn write(&self) -> Result<Vec<u8>, Cause> {
        let (project, brushes) = (pretty(&self.project), pretty(&self.brushes));
        let images = self.images.iter().map(|(path, file)| (path.as_str(), &file[..]));
        archive::write([(PROJECT, &project[..]), (BRUSHES, &brushes[..])].into_iter().chain(images))
    }

    /// Reads an `.lpp`, which errors call `name`. Unknown members and unused images are dropped.
    pub fn read(name: &str, file: &[u8]) -> Result<Self> {
        Reading::of(name, file).map(|reading| reading.document)
    }
}

impl Reading {
    pub fn of(name: &str, file: &[u8]) -> Result<Self> {
        let mut archive = Archive::open(name, file)?;
        let mut unknown_controls = BTreeSet::new();
        let in_entry = |path| move |cause: Cause| cause.in_file(entry_name(name, path));

        let text = archive.read(PROJECT, limits::FILE_BYTES)?;
        let project: Project = read_json(PROJECT, &text, &mut unknown_controls).map_err(in_entry(PROJECT))?;
        check(&project).map_err(in_entry(PROJECT))?;
        let brushes = archive.read(BRUSHES, limits::FILE_BYTES)?;
        let brushes = read_json(BRUSHES, &brushes, &mut unknown_controls).map_err(in_entry(BRUSHES))?;
        unknown_controls.remove(EDITOR_STATE);

        let alives = project.layers.iter().filter_map(|layer| Some(&layer.alive.as_ref()?.image));
        let paths = project.stage.photo.iter().chain(alives);
        let images = paths.map(|path| Ok((path.clone(), archive.read(path, limits::IMAGE_BYTES)?)));
        let images = images.collect::<Result<_>>()?;
        Ok(Self { document: Document { project, brushes, images }, project_hash: Digest::of(&text), unknown_controls })
    }
}

fn read_json<T: DeserializeOwned>(name: &str, text: &[u8], unknown: &mut BTreeSet<String>) -> Result<T, Cause> {
    parse(text, |path| {
        // Past the budget the painting is refused anyway.
        if unknown.len() <= limits::GAPS + 1 {
            unknown.insert(format!("{name}: {}", spelling(&path).trim_start_matches('.')));
        }
    })
}

/// A path without its indices, so that a control on every stroke is one gap.
fn spelling(path: &Path) -> String {
    match path {
        Path::Root => String::new(),
        Path::Seq { parent, .. } => spelling(parent) + "[]",
        Path::Map { parent, key } => format!("{}.{key:.64}", spelling(parent)),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => spelling(parent),
    }
}

/// Budgets count what was painted, whether or not it compiles.
fn check(project: &Project) -> Result<(), Cause> {
    let Project { format, version, stage: Stage { width, height, .. }, layers, .. } = project;
    ensure!(format == Project::FORMAT, "the format is not {:?}", Project::FORMAT);
    ensure!(*version == Project::VERSION, "version {version} of the project format is not supported");
    let strokes = || layers.iter().flat_map(|layer| &layer.strokes);
    let warps = layers.iter().map(|layer| layer.warps.len()).sum();
    let marks = strokes().map(|stroke| stroke.marks.len()).sum();
    validate::budgets(Canvas { height: *height, width: *width }, layers.len(), strokes().count(), warps, marks)
}
