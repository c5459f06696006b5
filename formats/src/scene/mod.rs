//! `scene.json` and the models, materials and effects that it names, as typed plain data.
//!
//! Reading is lenient: unknown keys are ignored, and a field that is absent, null or of the wrong type has its default.

mod bound;
mod edit;
mod effect;
mod general;
mod hierarchy;
mod material;
mod model;
mod object;
mod text;

pub use bound::{Bound, Driver, DynamicField, Script};
pub use effect::{Action, Bind, Comparison, Condition, Effect, EffectPass, Fbo};
pub use general::{Bloom, Camera, General, HdrBloom, Parallax, Projection, Shake};
pub use material::{Blending, Combos, Material, MaterialPass, PassInputs, UserTexture};
pub use model::Model;
pub use object::{Alignment, AnimationLayer, EffectInstance, ImageLayer, Object, ObjectKind, ParticleOverride};
pub use text::TextLayer;

use crate::files::Files;
use crate::json::{Fields, Value};
use crate::{Cause, Result};

/// The contents of `scene.json`.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The format's version; 0 when it is not stated.
    pub version: u32,
    /// The camera of a perspective scene.
    pub camera: Camera,
    /// The settings of the whole scene.
    pub general: General,
    /// The objects, in drawing order.
    pub objects: Vec<Object>,
    /// The index of every object, each after that of its parent.
    pub parents_first: Vec<usize>,
    /// The fields of `general` that carry a script or an animation. Each object lists its own.
    pub dynamic_fields: Vec<DynamicField>,
}

impl Scene {
    /// Reads the scene at `path`, usually a project's `entry`.
    pub fn load(files: &dyn Files, path: &str) -> Result<Self> {
        load(files, path, Self::parse)
    }

    /// Reads a scene from its JSON.
    pub fn parse(json: &Value) -> Result<Self, Cause> {
        let is_scene = json["general"].is_object() || json["objects"].is_array();
        crate::error::ensure!(is_scene, "this is not a scene: it has neither \"general\" nor \"objects\"");
        let sources: Vec<_> = json.items("objects").iter().filter(|object| object.is_object()).collect();
        let indices = hierarchy::indices_by_id(&sources);
        let objects: Vec<_> = sources.iter().map(|object| Object::parse(object, &indices)).collect();
        Ok(Self {
            version: json.field("version").unwrap_or(0),
            camera: Camera::parse(&json["camera"]),
            general: General::parse(&json["general"]),
            parents_first: hierarchy::parents_first(&objects)?,
            objects,
            dynamic_fields: DynamicField::list(&json["general"]),
        })
    }
}

fn load<T>(files: &dyn Files, path: &str, parse: fn(&Value) -> Result<T, Cause>) -> Result<T> {
    parse(&files.read_json(path)?).map_err(|cause| cause.in_file(files.describe(path)))
}

/// A member that names something. An empty string names nothing.
fn name(json: &Value, key: &str) -> Option<String> {
    json[key].as_str().filter(|name| !name.is_empty()).map(str::to_owned)
}

fn required_name(json: &Value, key: &str, owner: &str) -> Result<String, Cause> {
    name(json, key).ok_or_else(|| Cause::Invalid(format!("{owner} has no {key:?}")))
}

/// A member that is one of a set of words, in lower case; empty when it is absent.
fn keyword(json: &Value, key: &str) -> String {
    bound::stored(&json[key]).as_str().unwrap_or_default().to_ascii_lowercase()
}
