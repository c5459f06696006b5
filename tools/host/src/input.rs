//! The meaning of an INPUT argument.

use crate::steam;
use anyhow::{Context, Result, bail};
use emberglass_engine::Content;
use emberglass_engine::formats::files::MemoryFiles;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What plays when nothing is named.
pub const DEFAULT_DEMO: Input = Input::Demo(DEMOS[0]);

const DEMOS: [Demo; 1] = [Demo { name: "hologram", generate: emberglass_demos::hologram }];

/// A project that is generated on request.
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    name: &'static str,
    generate: fn() -> Vec<(String, Vec<u8>)>,
}

/// Content that has been found, and not yet read.
#[derive(Clone, Debug)]
pub enum Input {
    /// A file or folder.
    Path(PathBuf),
    /// The folder of an installed Workshop item.
    Workshop(PathBuf),
    /// A built-in demo.
    Demo(Demo),
}

impl Input {
    /// Takes `argument` as a path if that exists, and otherwise as a demo's name or a Workshop id.
    pub fn resolve(argument: &Path) -> Result<Self> {
        let name = argument.to_string_lossy();
        if argument.try_exists().with_context(|| name.to_string())? {
            return Ok(Self::Path(argument.to_owned()));
        }
        if let Some(demo) = DEMOS.iter().find(|demo| demo.name == name) {
            return Ok(Self::Demo(*demo));
        }
        let Ok(id) = name.parse() else {
            bail!("{name}: no such file, folder or demo (the demos are: {})", DEMOS.map(|demo| demo.name).join(", "));
        };
        steam::workshop_item(id).map(Self::Workshop).with_context(|| {
            format!("{id}: no Steam library holds this Workshop item; subscribe to it, or give its folder's path")
        })
    }

    /// The same for every way of naming it: a demo's name, or the full path of its folder.
    pub fn identity(&self) -> Result<OsString> {
        match self {
            Self::Demo(demo) => Ok(demo.name.into()),
            Self::Path(path) | Self::Workshop(path) => {
                let path = path.canonicalize().with_context(|| path.display().to_string())?;
                let is_one_of_many =
                    path.extension().is_some_and(|it| it == "pkg") && !path.with_file_name("project.json").exists();
                Ok(path.parent().filter(|_| path.is_file() && !is_one_of_many).unwrap_or(&path).into())
            }
        }
    }

    /// Reads it.
    pub fn open(&self) -> Result<Content> {
        Ok(match self {
            Self::Path(path) | Self::Workshop(path) => Content::open_among(path, &steam::workshop_item),
            Self::Demo(demo) => Content::from_files(demo.name, Arc::new(MemoryFiles::from_iter((demo.generate)()))),
        }?)
    }
}
