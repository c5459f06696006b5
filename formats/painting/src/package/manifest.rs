//! Everything in a package but its marks and paths. Members are in alphabetical order, which is the canonical one.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Image;
use crate::behavior::{Behavior, Params, Role};
use crate::{Cause, Digest, Mask};

/// What a package says of itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The images that move as a whole, in the order of their layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alives: Vec<Alive>,
    /// The size that every length is measured against.
    pub canvas: Canvas,
    /// Exactly what a renderer must support.
    pub capabilities: BTreeSet<Capability>,
    /// How time is counted.
    pub clock: Clock,
    /// Whether there are no refusals.
    pub complete: bool,
    /// [`Manifest::FORMAT`].
    pub format: String,
    /// The author's name for the painting.
    pub id: String,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    /// The photograph behind the layers, stretched over the canvas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub photo: Option<Image>,
    /// What it was compiled from.
    pub provenance: Provenance,
    /// What the compiler left out.
    pub refusals: Vec<Gap>,
    /// Totals.
    pub stats: Stats,
    /// In the order of their layers, and of their marks.
    pub strokes: Vec<Stroke>,
    /// [`Manifest::VERSION`].
    pub version: u32,
    /// The fields that move or fade the photograph, in the order of their layers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warps: Vec<Warp>,
}

impl Manifest {
    /// The name of the format.
    pub const FORMAT: &str = "lucas-painting-runtime";
    /// The only version that is read or written.
    pub const VERSION: u32 = 5;

    /// The photograph, then the image of each alive layer.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.photo.iter().chain(self.alives.iter().map(|alive| &alive.image))
    }
}

/// A size in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Canvas {
    /// From top to bottom.
    pub height: u32,
    /// From left to right.
    pub width: u32,
}

/// Something that a renderer may or may not be able to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Capability {
    /// Moving a whole image.
    AliveLayer,
    /// Blending other than by `source-over`.
    BlendModes,
    /// Drawing marks.
    Marks,
    /// Moving marks along a path.
    PathBuffer,
    /// Colouring marks from the photograph.
    PhotoSample,
    /// Drawing lines between marks.
    StrokeLinks,
    /// Moving or fading the photograph.
    WarpField,
}

impl fmt::Display for Capability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// How time is counted. Only the default is valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Clock {
    time_anchor: u32,
    time_origin: String,
    unit: String,
}

impl Default for Clock {
    fn default() -> Self {
        Self { time_anchor: 0, time_origin: "scene-enter".into(), unit: "seconds".into() }
    }
}

/// What a layer's strokes, warps and image share.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    /// How its image and marks meet what is beneath.
    #[serde(default, skip_serializing_if = "BlendMode::is_default")]
    pub blend_mode: BlendMode,
    /// From 0 to 1.
    pub opacity: f64,
    /// Added to its time, after scaling.
    pub time_offset_ms: f64,
    /// Its seconds for each second of the scene.
    pub time_scale: f64,
    /// Whether it is drawn.
    pub visible: bool,
}

/// The only blends that a painting can name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BlendMode {
    /// Covers.
    #[default]
    SourceOver,
    /// Adds light, and never passes white.
    Screen,
    /// Adds light.
    Lighter,
}

impl BlendMode {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// A run of marks that move alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stroke {
    /// The name of its behaviour.
    pub behavior: String,
    /// The version of its behaviour.
    pub behavior_version: u32,
    /// The point that it turns about, if its behaviour needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub center: Option<[f64; 2]>,
    /// How many marks it has.
    pub count: u32,
    /// An index into [`Manifest::layers`].
    pub layer: usize,
    /// Marks that are closer than this many pixels are joined by lines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub links: Option<f64>,
    /// The parameters of its behaviour.
    pub params: Params,
    /// From 0 to 1. Behaviours know it as `strokeSeed`.
    pub seed: f64,
}

/// A field over the photograph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Warp {
    /// The name of its behaviour.
    pub behavior: String,
    /// The version of its behaviour.
    pub behavior_version: u32,
    /// An index into [`Manifest::layers`].
    pub layer: usize,
    /// Where it acts.
    pub mask: Mask,
    /// The parameters of its behaviour.
    pub params: Params,
}

/// An image, stretched over the canvas, that moves as one object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Alive {
    /// The name of its behaviour.
    pub behavior: String,
    /// The version of its behaviour.
    pub behavior_version: u32,
    /// The point that it turns and is scaled about.
    pub center: [f64; 2],
    /// Its pixels.
    pub image: Image,
    /// An index into [`Manifest::layers`].
    pub layer: usize,
    /// The parameters of its behaviour.
    pub params: Params,
    /// The size that the author drew it at. `None` is as it was cut out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
}

/// A part of a painting that has a behaviour.
pub trait Animated {
    /// Its behaviour, once its role and parameters are checked. It succeeds for every part of a valid package.
    fn resolve(&self) -> Result<Behavior, Cause>;
}

macro_rules! animated {
    ($($part:ty: $role:ident),+) => {$(
        impl Animated for $part {
            fn resolve(&self) -> Result<Behavior, Cause> {
                let behavior = Behavior::find(&self.behavior, self.behavior_version, Role::$role)?;
                behavior.check(&self.params).map(|()| behavior)
            }
        }
    )+};
}
animated!(Stroke: Mark, Warp: Warp, Alive: Alive);

/// The hashes of what was compiled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Provenance {
    /// Of the whole archive.
    pub lpp_sha256: Digest,
    /// The name of the project's file in the archive.
    pub source: String,
    /// Of that file.
    pub source_sha256: Digest,
}

/// Totals, which must be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// The marks of all strokes.
    pub marks: usize,
    /// The strokes of all layers.
    pub strokes: usize,
}

/// Something that would change the picture, and that the package lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, untagged, expecting = "a refusal has `brushes`, `revisions` and `shape`, or a `control`")]
pub enum Gap {
    /// Code that no registry knows. Whatever was painted with it is left out.
    Unreviewed {
        /// The names of the brushes with this shape.
        brushes: BTreeSet<String>,
        /// How many revisions of them are used.
        revisions: usize,
        /// The key that a registry needs.
        shape: String,
    },
    /// A setting of the studio that the compiler does not read.
    Control {
        /// Where it is.
        control: String,
    },
}

impl fmt::Display for Gap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreviewed { brushes, revisions, shape } => {
                let names: Vec<_> = brushes.iter().map(|name| format!("{name:?}")).collect();
                let plural = if *revisions == 1 { "" } else { "s" };
                write!(formatter, "unreviewed brush {} ({revisions} revision{plural}): {shape}", names.join(", "))
            }
            Self::Control { control } => write!(formatter, "unknown studio control: {control}"),
        }
    }
}
