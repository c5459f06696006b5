//! One layer's JSON, and the owners within it.

use std::cell::OnceCell;
use std::fmt;

use emberglass_formats::files::Files;
use emberglass_formats::json::Fields;
use emberglass_formats::scene::Bound;
use serde_json::Value;

use super::{MAX_PASSES, assets};
use crate::Owner;

pub(super) struct Layer {
    /// Its entry in `objects`, without the effects and clips that `emberglass_formats` skips.
    pub config: Value,
    pub id: Option<i64>,
    pub name: String,
    pub parent: Option<usize>,
    /// The parent that the host knows of.
    pub host_parent: Option<usize>,
    /// The constants of its own materials.
    pub materials: Vec<Value>,
    /// For each effect and pass, the constants in the material's file. They are read when first needed.
    effect_defaults: Vec<OnceCell<Vec<Value>>>,
    /// Its share of [`World::bytes`](super::World::bytes).
    pub bytes: usize,
}

impl Layer {
    pub fn new(mut config: Value, materials: Vec<Value>) -> Self {
        let mut retain = |key, keep: fn(&Value) -> bool| {
            if let Some(Value::Array(items)) = config.get_mut(key) {
                items.retain(keep);
            }
        };
        retain("effects", |effect| effect["file"].as_str().is_some_and(|file| !file.is_empty()));
        retain("animationlayers", |clip| clip.member("animation").is_some());
        Self {
            id: config.field("id"),
            name: Bound::parse(&config["name"], String::new()).value,
            parent: None,
            host_parent: None,
            materials,
            effect_defaults: vec![OnceCell::new(); config.items("effects").len()],
            bytes: 0,
            config,
        }
    }

    pub fn json(&self, owner: Owner) -> &Value {
        match owner {
            Owner::Effect { effect, .. } => &self.config["effects"][effect],
            Owner::Pass { effect, pass, .. } => &self.config["effects"][effect]["passes"][pass]["constantshadervalues"],
            Owner::Material { material, .. } => self.materials.get(material).unwrap_or(&Value::Null),
            Owner::Particles { .. } => &self.config["instanceoverride"],
            Owner::Clip { clip, .. } => &self.config["animationlayers"][clip],
            Owner::Layer { .. } | Owner::General | Owner::Camera => &self.config,
        }
    }

    /// The owners that the JSON mentions, given this layer's number.
    pub fn owners(&self, layer: usize) -> Vec<Owner> {
        let mut owners = vec![Owner::Layer { layer }];
        owners.extend((0..self.materials.len()).map(|material| Owner::Material { layer, material }));
        for (effect, json) in self.config.items("effects").iter().enumerate() {
            owners.push(Owner::Effect { layer, effect });
            owners.extend((0..json.items("passes").len()).map(|pass| Owner::Pass { layer, effect, pass }));
        }
        owners.extend(self.config.member("particle").map(|_| Owner::Particles { layer }));
        owners.extend((0..self.config.items("animationlayers").len()).map(|clip| Owner::Clip { layer, clip }));
        owners
    }

    pub fn effect_defaults(&self, files: &dyn Files, effect: usize) -> &[Value] {
        let read =
            || assets::effect_constants(files, self.config["effects"][effect]["file"].as_str().unwrap_or_default());
        self.effect_defaults.get(effect).map_or(&[], |defaults| defaults.get_or_init(read))
    }

    pub fn pass_count(&self, files: &dyn Files, effect: usize) -> usize {
        match self.effect_defaults(files, effect).len() {
            0 => self.config["effects"][effect].items("passes").len().clamp(1, MAX_PASSES),
            count => count,
        }
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", format!("{:.64}", self.name))?;
        self.id.map_or(Ok(()), |id| write!(formatter, " (id {id})"))
    }
}
