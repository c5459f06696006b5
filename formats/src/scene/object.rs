//! The objects of a scene.

use std::collections::HashMap;
use std::fmt;

use glam::{Vec2, Vec3};

use super::{Bound, DynamicField, PassInputs, TextLayer, keyword, name};
use crate::json::{Fields, FromValue, Value};

/// A layer, or any other node of a scene. It displays as `"name" (id 7)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The number that other objects and `_rt_imageLayerComposite_<id>_a` know it by.
    pub id: Option<i64>,
    /// Its name in the editor.
    pub name: String,
    /// What it is.
    pub kind: ObjectKind,
    /// The index of its parent.
    pub parent: Option<usize>,
    /// The attachment point, on its parent's puppet, that it follows.
    pub attachment: Option<String>,
    /// The indices of the other objects whose results it reads, ascending and without repeats.
    pub dependencies: Vec<usize>,
    /// Whether it and its children show.
    pub visible: Bound<bool>,
    /// Its position.
    pub origin: Bound<Vec3>,
    /// Its rotation in radians.
    pub angles: Bound<Vec3>,
    /// Its scale.
    pub scale: Bound<Vec3>,
    /// How strongly parallax moves it.
    pub parallax_depth: Bound<Vec2>,
    /// Whether it is seen in perspective in a flat scene.
    pub perspective: Bound<bool>,
    /// Its size, where that replaces the model's.
    pub size: Option<Bound<Vec2>>,
    /// Its tint.
    pub color: Bound<Vec3>,
    /// Its opacity.
    pub alpha: Bound<f32>,
    /// Its gain, which applies only in high dynamic range.
    pub brightness: Bound<f32>,
    /// The number of the mode that blends it with the scene.
    pub color_blend_mode: Bound<u32>,
    /// Whether it receives the pointer.
    pub solid: bool,
    /// Its effects, in order.
    pub effects: Vec<EffectInstance>,
    /// The clips that pose its puppet or model, in order.
    pub animation_layers: Vec<AnimationLayer>,
    /// Its fields that carry a script or an animation, those of its effects included.
    pub dynamic_fields: Vec<DynamicField>,
}

/// What an object is.
#[derive(Clone, Debug, PartialEq)]
pub enum ObjectKind {
    /// A textured quad or puppet.
    Image(ImageLayer),
    /// A particle system.
    Particle {
        /// The path of its JSON.
        path: String,
        /// This object's adjustments to it.
        overrides: Box<ParticleOverride>,
    },
    /// Text.
    Text(Box<TextLayer>),
    /// Sound.
    Sound,
    /// A light.
    Light,
    /// A 3D model.
    Model,
    /// A camera.
    Camera,
    /// Only a transform, for its children.
    Node,
}

/// The fields that only image objects have.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageLayer {
    /// The path of its [`Model`](super::Model).
    pub model: String,
    /// The point of the quad that lies on the origin.
    pub alignment: Alignment,
    /// Its overrides of the model's material.
    pub instance: PassInputs,
    /// Whether a composition layer starts from the scene behind it.
    pub copy_background: bool,
    /// `config.passthrough`: the editor's mark on a composition layer.
    pub passthrough: bool,
    /// `clampuvs`, where it is stated: whether its effect buffers clamp.
    pub clamp_uvs: Option<bool>,
}

/// A point of a quad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alignment {
    /// -1 for the left edge, 0 for the centre, 1 for the right edge.
    pub x: i8,
    /// -1 for the bottom edge, 0 for the centre, 1 for the top edge.
    pub y: i8,
}

/// One use of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectInstance {
    /// The path of the [`Effect`](super::Effect).
    pub file: String,
    /// Its name in the editor; often empty.
    pub name: String,
    /// Whether it runs.
    pub visible: Bound<bool>,
    /// Overrides for the effect's drawing passes, in order. Commands do not count.
    pub passes: Vec<PassInputs>,
}

/// One clip that plays on a puppet.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimationLayer {
    /// The clip's id.
    pub animation: i64,
    /// Its name in the editor.
    pub name: String,
    /// Its speed.
    pub rate: Bound<f32>,
    /// Its weight.
    pub blend: Bound<f32>,
    /// Whether it adds to the pose so far.
    pub additive: bool,
    /// Whether it applies.
    pub visible: Bound<bool>,
}

/// `instanceoverride`: factors and settings for one use of a particle system.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleOverride {
    /// Multiplies opacity.
    pub alpha: Bound<f32>,
    /// Multiplies size.
    pub size: Bound<f32>,
    /// Multiplies speed.
    pub speed: Bound<f32>,
    /// Multiplies lifetime.
    pub lifetime: Bound<f32>,
    /// Multiplies emission.
    pub count: Bound<f32>,
    /// Multiplies simulated time.
    pub rate: Bound<f32>,
    /// Multiplies colour in high dynamic range.
    pub brightness: Bound<f32>,
    /// The colour from 0 to 1, whether it is written as `colorn` or as `color`.
    pub color: Option<Bound<Vec3>>,
    /// The positions that replace those of the control points.
    pub control_points: [Option<Bound<Vec3>>; 8],
}

impl fmt::Display for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?}", self.name)?;
        self.id.map_or(Ok(()), |id| write!(formatter, " (id {id})"))
    }
}

impl Object {
    pub(super) fn parse(json: &Value, indices: &HashMap<i64, usize>) -> Self {
        let id = json.field("id");
        let others = json.items("dependencies").iter().filter_map(i64::from_value).filter(|other| Some(*other) != id);
        let mut dependencies: Vec<_> = others.filter_map(|other| indices.get(&other).copied()).collect();
        dependencies.sort_unstable();
        dependencies.dedup();
        Self {
            id,
            name: json.field("name").unwrap_or_default(),
            kind: ObjectKind::parse(json),
            parent: json.field("parent").and_then(|parent| indices.get(&parent).copied()),
            attachment: name(json, "attachment"),
            dependencies,
            visible: Bound::parse(&json["visible"], true),
            origin: Bound::parse(&json["origin"], Vec3::ZERO),
            angles: Bound::parse(&json["angles"], Vec3::ZERO),
            scale: Bound::parse(&json["scale"], Vec3::ONE),
            parallax_depth: Bound::parse(&json["parallaxDepth"], Vec2::ONE),
            perspective: Bound::parse(&json["perspective"], false),
            size: Bound::optional(&json["size"]),
            color: Bound::parse(&json["color"], Vec3::ONE),
            alpha: Bound::parse(&json["alpha"], 1.0),
            brightness: Bound::parse(&json["brightness"], 1.0),
            color_blend_mode: Bound::parse(&json["colorBlendMode"], 0),
            solid: json.field("solid").unwrap_or(true),
            effects: json.items("effects").iter().filter_map(EffectInstance::parse).collect(),
            animation_layers: json.items("animationlayers").iter().filter_map(AnimationLayer::parse).collect(),
            dynamic_fields: DynamicField::list(json),
        }
    }
}

impl ObjectKind {
    /// The key that marks this kind in a file; `node` for an object with none.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Image(_) => "image",
            Self::Particle { .. } => "particle",
            Self::Text(_) => "text",
            Self::Sound => "sound",
            Self::Light => "light",
            Self::Model => "model",
            Self::Camera => "camera",
            Self::Node => "node",
        }
    }

    fn parse(json: &Value) -> Self {
        if let Some(model) = name(json, "image") {
            Self::Image(ImageLayer::parse(model, json))
        } else if let Some(path) = name(json, "particle") {
            Self::Particle { path, overrides: Box::new(ParticleOverride::parse(&json["instanceoverride"])) }
        } else if json.member("text").is_some() {
            Self::Text(Box::new(TextLayer::parse(json)))
        } else {
            let others = [Self::Sound, Self::Light, Self::Model, Self::Camera];
            others.into_iter().find(|kind| json.member(kind.name()).is_some()).unwrap_or(Self::Node)
        }
    }
}

impl ImageLayer {
    fn parse(model: String, json: &Value) -> Self {
        Self {
            model,
            alignment: Alignment::from_words(&keyword(json, "alignment")),
            instance: PassInputs::parse(&json["instance"]),
            copy_background: json.field("copybackground").unwrap_or(true),
            passthrough: json["config"].flag("passthrough"),
            clamp_uvs: json.field("clampuvs"),
        }
    }
}

impl EffectInstance {
    fn parse(json: &Value) -> Option<Self> {
        Some(Self {
            file: name(json, "file")?,
            name: json.field("name").unwrap_or_default(),
            visible: Bound::parse(&json["visible"], true),
            passes: json.items("passes").iter().map(PassInputs::parse).collect(),
        })
    }
}

impl AnimationLayer {
    fn parse(json: &Value) -> Option<Self> {
        Some(Self {
            animation: i64::from_value(super::bound::stored(&json["animation"]))?,
            name: json.field("name").unwrap_or_default(),
            rate: Bound::parse(&json["rate"], 1.0),
            blend: Bound::parse(&json["blend"], 1.0),
            additive: json.flag("additive"),
            visible: Bound::parse(&json["visible"], true),
        })
    }
}

impl ParticleOverride {
    fn parse(json: &Value) -> Self {
        let factor = |key| Bound::parse(&json[key], 1.0);
        let from_bytes = |color: Bound<Vec3>| Bound { value: color.value / 255.0, ..color };
        Self {
            alpha: factor("alpha"),
            size: factor("size"),
            speed: factor("speed"),
            lifetime: factor("lifetime"),
            count: factor("count"),
            rate: factor("rate"),
            brightness: factor("brightness"),
            color: Bound::optional(&json["colorn"]).or_else(|| Bound::optional(&json["color"]).map(from_bytes)),
            control_points: std::array::from_fn(|index| Bound::optional(&json[format!("controlpoint{index}")])),
        }
    }
}
