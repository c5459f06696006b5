//! The settings of a whole scene.

use glam::{Vec2, Vec3};

use super::Bound;
use crate::json::{Fields, FromValue, Value};

/// The `camera` of a scene. Orthographic scenes without paths ignore it.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// What it looks at.
    pub center: Vec3,
    /// Which way is up.
    pub up: Vec3,
    /// The files of the paths that it follows.
    pub paths: Vec<String>,
}

/// How the scene is projected.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Flat, with this positive size in scene units.
    Orthographic(Vec2),
    /// Flat, and sized by its content.
    Auto,
    /// In perspective, through the camera.
    Perspective,
}

/// The `general` block of a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct General {
    /// `orthogonalprojection`.
    pub projection: Projection,
    /// The field of view of a perspective scene, in degrees.
    pub fov: Bound<f32>,
    /// The near plane of a perspective scene.
    pub near_z: Bound<f32>,
    /// The far plane of a perspective scene.
    pub far_z: Bound<f32>,
    /// The field of view of perspective layers in a flat scene, in degrees.
    pub perspective_override_fov: Bound<f32>,
    /// Magnification about the centre.
    pub zoom: Bound<f32>,
    /// Whether each frame starts from `clear_color`.
    pub clear_enabled: Bound<bool>,
    /// The colour behind everything.
    pub clear_color: Bound<Vec3>,
    /// Whether bloom works in high dynamic range.
    pub hdr: Bound<bool>,
    /// The glow that follows all layers.
    pub bloom: Bloom,
    /// How the pointer moves layers.
    pub parallax: Parallax,
    /// How the camera shakes.
    pub shake: Shake,
    /// The light from all sides.
    pub ambient_color: Bound<Vec3>,
    /// The light from above.
    pub skylight_color: Bound<Vec3>,
    /// How many lights of each kind lit shaders provide for.
    pub light_config: Vec<(String, u32)>,
}

/// The `bloom*` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Bloom {
    /// Whether there is bloom.
    pub enabled: Bound<bool>,
    /// Its gain.
    pub strength: Bound<f32>,
    /// The brightness at which it starts.
    pub threshold: Bound<f32>,
    /// Its colour.
    pub tint: Bound<Vec3>,
    /// The settings that apply in high dynamic range.
    pub hdr: HdrBloom,
}

/// The `bloomhdr*` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct HdrBloom {
    /// Its gain.
    pub strength: Bound<f32>,
    /// The brightness at which it starts.
    pub threshold: Bound<f32>,
    /// The width of the threshold's knee, as a fraction of it.
    pub feather: Bound<f32>,
    /// The weight of each coarser level.
    pub scatter: Bound<f32>,
    /// The number of levels.
    pub iterations: Bound<u32>,
}

/// The `cameraparallax*` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Parallax {
    /// Whether there is parallax.
    pub enabled: Bound<bool>,
    /// How far layers move.
    pub amount: Bound<f32>,
    /// How slowly they follow.
    pub delay: Bound<f32>,
    /// How much the pointer counts.
    pub mouse_influence: Bound<f32>,
}

/// The `camerashake*` settings.
#[derive(Clone, Debug, PartialEq)]
pub struct Shake {
    /// Whether the camera shakes.
    pub enabled: Bound<bool>,
    /// How fast.
    pub speed: Bound<f32>,
    /// How far.
    pub amplitude: Bound<f32>,
    /// How unevenly.
    pub roughness: Bound<f32>,
}

impl Camera {
    pub(super) fn parse(json: &Value) -> Self {
        Self {
            eye: json.field("eye").unwrap_or(Vec3::ZERO),
            center: json.field("center").unwrap_or(Vec3::NEG_Z),
            up: json.field("up").unwrap_or(Vec3::Y),
            paths: json.items("paths").iter().filter_map(String::from_value).collect(),
        }
    }
}

impl Projection {
    fn parse(json: &Value) -> Self {
        let size = Vec2::new(json.field("width").unwrap_or(0.0), json.field("height").unwrap_or(0.0));
        match json {
            Value::Object(_) if json.flag("auto") || size.min_element() <= 0.0 => Self::Auto,
            Value::Object(_) => Self::Orthographic(size),
            _ => Self::Perspective,
        }
    }
}

impl General {
    pub(super) fn parse(json: &Value) -> Self {
        let number = |key, default: f32| Bound::parse(&json[key], default);
        let switch = |key, default: bool| Bound::parse(&json[key], default);
        let color = |key, gray| Bound::parse(&json[key], Vec3::splat(gray));
        let light_count = |(kind, count): (&str, _)| Some((kind.to_owned(), u32::from_value(count)?));
        Self {
            projection: Projection::parse(&json["orthogonalprojection"]),
            fov: number("fov", 50.0),
            near_z: number("nearz", 0.01),
            far_z: number("farz", 10_000.0),
            perspective_override_fov: number("perspectiveoverridefov", 95.0),
            zoom: number("zoom", 1.0),
            clear_enabled: switch("clearenabled", true),
            clear_color: color("clearcolor", 0.0),
            hdr: switch("hdr", false),
            bloom: Bloom {
                enabled: switch("bloom", false),
                strength: number("bloomstrength", 2.0),
                threshold: number("bloomthreshold", 0.65),
                tint: color("bloomtint", 1.0),
                hdr: HdrBloom {
                    strength: number("bloomhdrstrength", 2.0),
                    threshold: number("bloomhdrthreshold", 1.0),
                    feather: number("bloomhdrfeather", 0.1),
                    scatter: number("bloomhdrscatter", 1.619),
                    iterations: Bound::parse(&json["bloomhdriterations"], 8),
                },
            },
            parallax: Parallax {
                enabled: switch("cameraparallax", false),
                amount: number("cameraparallaxamount", 0.5),
                delay: number("cameraparallaxdelay", 0.1),
                mouse_influence: number("cameraparallaxmouseinfluence", 0.5),
            },
            shake: Shake {
                enabled: switch("camerashake", false),
                speed: number("camerashakespeed", 3.0),
                amplitude: number("camerashakeamplitude", 0.5),
                roughness: number("camerashakeroughness", 1.0),
            },
            ambient_color: color("ambientcolor", 0.3),
            skylight_color: color("skylightcolor", 0.3),
            light_config: json.entries("lightconfig").filter_map(light_count).collect(),
        }
    }
}
