//! The contents of `project.json` and `brushes.json`.

use serde::{Deserialize, Serialize};

use crate::package::BlendMode;
use crate::{Mark, Mask};

/// A painting as its author left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// [`Project::FORMAT`].
    pub format: String,
    /// [`Project::VERSION`].
    pub version: u32,
    /// The author's name for it.
    pub id: String,
    /// What it is painted on.
    pub stage: Stage,
    /// From the back to the front.
    pub layers: Vec<Layer>,
}

impl Project {
    /// The name of the format.
    pub const FORMAT: &str = "lucas-painting-project";
    /// The only version that is read or written.
    pub const VERSION: u32 = 1;
}

/// The canvas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// The path in the archive of a PNG or JPEG to stretch over it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub photo: Option<String>,
}

/// Things that share a clock, an opacity and a blend; see [`package::Layer`](crate::package::Layer).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Layer {
    /// For the author alone.
    pub name: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f64,
    /// How it meets what is beneath.
    pub blend_mode: BlendMode,
    /// Its seconds for each second of the scene.
    pub time_scale: f64,
    /// Added to its time, after scaling.
    pub time_offset_ms: f64,
    /// An image that moves as a whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alive: Option<Alive>,
    /// Fields over the photograph.
    pub warps: Vec<Warp>,
    /// In the order painted.
    pub strokes: Vec<Stroke>,
}

impl Default for Layer {
    fn default() -> Self {
        Self {
            name: String::new(),
            visible: true,
            opacity: 1.0,
            blend_mode: BlendMode::SourceOver,
            time_scale: 1.0,
            time_offset_ms: 0.0,
            alive: None,
            warps: Vec::new(),
            strokes: Vec::new(),
        }
    }
}

/// The marks that one gesture left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    /// The key of a [`Revision`].
    pub brush: String,
    /// From 0 to 1.
    #[serde(default)]
    pub seed: f64,
    /// Marks that are closer than this many pixels are joined by lines. 0 is none.
    #[serde(default)]
    pub links: f64,
    /// The point to turn about. `None` is the mean of the marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub center: Option<[f64; 2]>,
    /// The line that the gesture followed. When it is empty, the marks trace it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<[f64; 2]>,
    /// In the order laid.
    pub marks: Vec<Mark>,
}

/// A field over the photograph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warp {
    /// The key of a [`Revision`].
    pub brush: String,
    /// Where it acts.
    pub mask: Mask,
}

/// An image, stretched over the canvas, that moves as one object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Alive {
    /// The key of a [`Revision`].
    pub brush: String,
    /// The path in the archive of a PNG or JPEG.
    pub image: String,
    /// Where the object lies in the image. It turns about the middle of that, or else of the canvas.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<Mask>,
    /// The size that it is drawn at, relative to how it was cut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object_scale: Option<f64>,
}

/// A brush, with its sliders as they stood for some strokes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Revision {
    /// For messages.
    pub name: String,
    /// JavaScript, which is never run.
    pub source: String,
}
