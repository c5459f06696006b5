//! Materials: a shader, its inputs and its fixed state.

use std::collections::BTreeMap;

use glam::Vec4;

use super::bound::stored;
use super::{Bound, DynamicField, keyword, name, required_name};
use crate::error::ensure;
use crate::files::Files;
use crate::json::{Fields, FromValue, Value};
use crate::{Cause, Result};

/// The values of a shader's combos, by upper-case name.
pub type Combos = BTreeMap<String, i32>;

/// A material file.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// At least one pass.
    pub passes: Vec<MaterialPass>,
    /// Its fields that carry a script or an animation.
    pub dynamic_fields: Vec<DynamicField>,
}

/// One draw of a material.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialPass {
    /// The shader: `x` stands for `shaders/x.vert` and `shaders/x.frag`.
    pub shader: String,
    /// Its textures, combos and constants.
    pub inputs: PassInputs,
    /// How it meets its target.
    pub blending: Blending,
    /// Whether back faces are dropped.
    pub cull: bool,
    /// Whether it tests depth.
    pub depth_test: bool,
    /// Whether it writes depth.
    pub depth_write: bool,
    /// `alphawriting`, where it is not the default.
    pub alpha_write: Option<bool>,
}

/// How a pass meets its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blending {
    /// It replaces the target.
    Normal,
    /// It covers the target by its alpha.
    Translucent,
    /// It adds to the target, weighted by its alpha.
    Additive,
}

/// What a shader is given: by a material, or by an object that overrides one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PassInputs {
    /// The name of the texture or target in each slot; `None` leaves the slot open.
    pub textures: Vec<Option<String>>,
    /// What replaces the texture in each slot, when the user has chosen a picture.
    pub user_textures: Vec<Option<UserTexture>>,
    /// The combos.
    pub combos: Combos,
    /// The constants, by the `material` key of their uniforms. Those that `usershadervalues` links are bound.
    pub constants: BTreeMap<String, Bound<Vec4>>,
}

/// A picture that comes from outside the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserTexture {
    /// That of the user property of this name.
    Property(String),
    /// One that the system supplies, such as `$mediaThumbnail`.
    System(String),
}

impl Material {
    /// Reads the material at `path`.
    pub fn load(files: &dyn Files, path: &str) -> Result<Self> {
        super::load(files, path, Self::parse)
    }

    /// Reads a material from its JSON.
    pub fn parse(json: &Value) -> Result<Self, Cause> {
        let passes: Vec<_> = json.items("passes").iter().map(MaterialPass::parse).collect::<Result<_, _>>()?;
        ensure!(!passes.is_empty(), "the material has no pass");
        Ok(Self { passes, dynamic_fields: DynamicField::list(json) })
    }
}

impl MaterialPass {
    fn parse(json: &Value) -> Result<Self, Cause> {
        let switch = |key| match keyword(json, key).as_str() {
            "enabled" => Some(true),
            "disabled" => Some(false),
            _ => None,
        };
        Ok(Self {
            shader: required_name(json, "shader", "a pass")?,
            inputs: PassInputs::parse(json),
            blending: match keyword(json, "blending").as_str() {
                "" | "normal" | "disabled" => Blending::Normal,
                "translucent" => Blending::Translucent,
                "additive" => Blending::Additive,
                other => return Err(Cause::Unsupported(format!("blending {other:?}"))),
            },
            cull: keyword(json, "cullmode") == "normal",
            depth_test: switch("depthtest").unwrap_or(false),
            depth_write: switch("depthwrite").unwrap_or(false),
            alpha_write: switch("alphawriting"),
        })
    }
}

impl PassInputs {
    /// These inputs, with whatever `overrides` sets in place of their own.
    pub fn overridden_by(&self, overrides: &Self) -> Self {
        let mut merged = self.clone();
        override_slots(&mut merged.textures, &overrides.textures);
        override_slots(&mut merged.user_textures, &overrides.user_textures);
        merged.combos.extend(overrides.combos.clone());
        merged.constants.extend(overrides.constants.clone());
        merged
    }

    pub(super) fn parse(json: &Value) -> Self {
        let combo = |(name, value): (&str, _)| Some((name.to_ascii_uppercase(), i32::from_value(stored(value))?));
        let mut constants: BTreeMap<_, _> = Bound::members(json, "constantshadervalues").into_iter().collect();
        for (property, constant) in json.entries("usershadervalues") {
            if let Some(constant) = String::from_value(constant) {
                let bound: &mut Bound<Vec4> = constants.entry(constant).or_default();
                bound.user = FromValue::from_value(&property.into());
            }
        }
        Self {
            textures: json.items("textures").iter().map(slot_name).collect(),
            user_textures: json.items("usertextures").iter().map(UserTexture::parse).collect(),
            combos: json.entries("combos").filter_map(combo).collect(),
            constants,
        }
    }
}

impl UserTexture {
    fn parse(json: &Value) -> Option<Self> {
        let name = slot_name(json)?;
        let system = name.starts_with('$') || keyword(json, "type") == "system";
        Some(if system { Self::System(name) } else { Self::Property(name) })
    }
}

/// A slot holds a name, or an object with one.
fn slot_name(json: &Value) -> Option<String> {
    String::from_value(json).filter(|name| !name.is_empty()).or_else(|| name(json, "name"))
}

fn override_slots<T: Clone>(slots: &mut Vec<Option<T>>, overrides: &[Option<T>]) {
    slots.resize(slots.len().max(overrides.len()), None);
    slots.iter_mut().zip(overrides).filter(|(_, new)| new.is_some()).for_each(|(slot, new)| slot.clone_from(new));
}
