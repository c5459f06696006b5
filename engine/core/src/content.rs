//! Something that can be played.

use crate::render::Uploads;
use crate::scene::Show;
use crate::{Accountant, Cause, Error, Options, Report};
use emberglass_device::Limits;
use emberglass_formats::files::Files;
use emberglass_formats::json::Value;
use emberglass_formats::project::{Project, ProjectKind, Property};
use emberglass_formats::scene::Scene;
use emberglass_graph::{Plan, optimize};
use std::sync::Arc;

/// A scene whose project and layers have been read. Clones share them.
#[derive(Clone)]
pub struct Content {
    pub(crate) name: Arc<str>,
    pub(crate) project: Arc<Project>,
    pub(crate) scene: Arc<Scene>,
    /// The scene as it was written, which scripts see.
    pub(crate) source: Arc<Value>,
}

impl Content {
    /// Opens a project's folder, its `project.json`, a package or a loose scene file.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(path: &std::path::Path) -> Result<Self, Error> {
        Self::open_among(path, &|_| None)
    }

    /// Like [`Self::open`], where `installed` finds the folder of a Workshop item that does not lie beside its preset.
    #[cfg(not(target_family = "wasm"))]
    pub fn open_among(
        path: &std::path::Path,
        installed: &emberglass_formats::project::Installed,
    ) -> Result<Self, Error> {
        Self::new(&path.display().to_string(), Project::open_among(path, installed))
    }

    /// Reads files that the host supplies. Errors call them `name`.
    pub fn from_files(name: &str, files: Arc<dyn Files>) -> Result<Self, Error> {
        Self::new(name, Project::from_files(files))
    }

    fn new(name: &str, project: emberglass_formats::Result<Project>) -> Result<Self, Error> {
        let read = || {
            let project = project?;
            if project.kind != ProjectKind::Scene {
                return Err(Cause::Unsupported(format!("a wallpaper of type \"{}\"", project.kind)));
            }
            let source = project.files.read_json(&project.entry)?;
            let scene = Scene::parse(&source).map_err(|cause| cause.in_file(project.files.describe(&project.entry)))?;
            Ok(Self { name: name.into(), project: Arc::new(project), scene: Arc::new(scene), source: Arc::new(source) })
        };
        read().map_err(|cause| cause.of(name))
    }

    /// Its title, which may be empty.
    pub fn title(&self) -> &str {
        &self.project.title
    }

    /// What its user may set.
    pub fn properties(&self) -> &[Property] {
        &self.project.properties
    }

    /// Whether it listens to [`Step::spectrum`](crate::Step::spectrum).
    pub fn uses_audio(&self) -> bool {
        self.project.supports_audio_processing
    }

    /// Finds its gaps and substitutes on a device with these limits. It needs no device, and decodes no texture.
    pub fn inspect(&self, options: &Options, limits: Limits) -> Result<Report, Error> {
        let inspect = || Ok(Show::new(self, options, limits, &Accountant::default())?.lower()?.report);
        inspect().map_err(|cause: Cause| cause.of(&self.name))
    }

    /// The plan that a device with these limits would replay, as a table of each step's size, rate and bytes.
    pub fn plan(&self, options: &Options, limits: Limits) -> Result<String, Error> {
        let plan = || {
            let accountant = Accountant::default().unlimited();
            let mut lowered = Show::new(self, options, limits, &accountant)?.lower()?;
            optimize(&mut lowered.graph, options.rules, |it| Uploads::summarize(&accountant, &lowered.textures, it))?;
            Ok(Plan::new(&lowered.graph, options.rules).to_string())
        };
        plan().map_err(|cause: Cause| cause.of(&self.name))
    }
}
