//! The model file that an image object names.

use glam::Vec2;

use super::{name, required_name};
use crate::files::Files;
use crate::json::{Fields, Value};
use crate::{Cause, Result};

/// A quad or puppet, and its material.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The path of its [`Material`](super::Material).
    pub material: String,
    /// Its `width` and `height`, where it states both.
    pub size: Option<Vec2>,
    /// The path of its mesh, if it is a puppet.
    pub puppet: Option<String>,
    /// Whether its texture's image size replaces every other size.
    pub autosize: bool,
    /// Whether it covers the frame, whatever its transform.
    pub fullscreen: bool,
    /// Whether it starts from the scene behind it.
    pub passthrough: bool,
    /// Whether it is a flat colour.
    pub solid_layer: bool,
    /// Whether it is a composition of the scene's size.
    pub project_layer: bool,
    /// Whether objects override its material through `instance`.
    pub instanced: bool,
    /// Whether its texture coordinates are not inset.
    pub no_padding: bool,
}

impl Model {
    /// Reads the model at `path`.
    pub fn load(files: &dyn Files, path: &str) -> Result<Self> {
        super::load(files, path, Self::parse)
    }

    /// Reads a model from its JSON.
    pub fn parse(json: &Value) -> Result<Self, Cause> {
        Ok(Self {
            material: required_name(json, "material", "the model")?,
            size: json.field("width").zip(json.field("height")).map(Vec2::from),
            puppet: name(json, "puppet"),
            autosize: json.flag("autosize"),
            fullscreen: json.flag("fullscreen"),
            passthrough: json.flag("passthrough"),
            solid_layer: json.flag("solidlayer"),
            project_layer: json.flag("projectlayer"),
            instanced: json.flag("instanced"),
            no_padding: json.flag("nopadding"),
        })
    }
}
