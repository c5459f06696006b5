//! The spec file: what one asset is to be.

use crate::raster::Rect;
use crate::snap::Background;
use emberglass_palette::meta::{Anchor, Kind, Outline};
use emberglass_palette::{Cause, Ramp, from_json, require};
use glam::{IVec2, UVec2, ivec2};
use serde::Deserialize;

/// The most pixels along a side of a frame.
const MAX_FRAME_SIDE: u32 = 512;
/// The most pixels along the strip of all the frames.
const MAX_STRIP_WIDTH: u32 = 2048;

/// The wishes for one sprite. Only `id`, `size` and `ramps` must be given.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a spec: an object with id, size and ramps")]
pub struct Spec {
    /// The asset's name, which also names its meta file and report.
    pub id: String,
    /// The width and height of one frame, outline included.
    pub size: [u32; 2],
    /// How many frames stand side by side in the input.
    #[serde(default = "default_frames")]
    pub frames: u32,
    /// Where the sprite sits in its frame.
    #[serde(default)]
    pub anchor: Anchor,
    /// The ramps that it may use.
    pub ramps: Vec<Ramp>,
    /// The most colours, outline included.
    #[serde(default = "default_colors")]
    pub max_colors: usize,
    /// The most shades of one ramp inside the outline.
    #[serde(default = "default_shades")]
    pub max_shades_per_ramp: usize,
    /// Whether it is outlined.
    #[serde(default)]
    pub outline: Outline,
    /// What to key out.
    #[serde(default = "default_background")]
    pub background: Background,
    /// Which pixels skip lighting.
    #[serde(default)]
    pub emissive: Emissive,
}

fn default_frames() -> u32 {
    1
}

fn default_colors() -> usize {
    Kind::Sprite.max_colors()
}

fn default_shades() -> usize {
    4
}

fn default_background() -> Background {
    Background::Auto
}

/// How the emissive mask is chosen. A rectangle is `[x, y, width, height]`, and holds in every frame.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emissive {
    /// Whether the glowing inks are emissive.
    pub auto: bool,
    /// Where everything is emissive.
    pub force_rects: Vec<[u16; 4]>,
    /// Where nothing is.
    pub exclude_rects: Vec<[u16; 4]>,
}

impl Default for Emissive {
    fn default() -> Self {
        Self { auto: true, force_rects: Vec::new(), exclude_rects: Vec::new() }
    }
}

impl Emissive {
    /// Whether the opaque pixel at this place in its frame is emissive, given whether it glows by its ink.
    pub fn covers(&self, at: IVec2, glows: bool) -> bool {
        let within = |rects: &[[u16; 4]]| rects.iter().any(|&bounds| rect(bounds).contains(at));
        ((self.auto && glows) || within(&self.force_rects)) && !within(&self.exclude_rects)
    }
}

fn rect(bounds: [u16; 4]) -> Rect {
    let [x, y, width, height] = bounds.map(i32::from);
    Rect { origin: ivec2(x, y), size: ivec2(width, height) }
}

impl Spec {
    /// Reads a spec file, and refuses one that no sprite could meet.
    pub fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        let mut spec: Self = from_json(bytes)?;
        spec.ramps.sort();
        spec.ramps.dedup();

        let id = &spec.id;
        let is_name = !id.is_empty() && !id.contains(|letter: char| letter.is_control() || "/\\:".contains(letter));
        require(is_name, || format!("id `{id}` cannot be part of a file's name"))?;
        // An outline needs a pixel on each side, and two darker shades.
        let least = 1 + 2 * spec.margin() as usize;
        within("each side of size", spec.size[0] as usize, least, MAX_FRAME_SIDE as usize)?;
        within("each side of size", spec.size[1] as usize, least, MAX_FRAME_SIDE as usize)?;
        within("frames, at this size,", spec.frames as usize, 1, (MAX_STRIP_WIDTH / spec.size[0]) as usize)?;
        within("the number of ramps", spec.ramps.len(), 1, Kind::Sprite.max_ramps())?;
        within("max_colors", spec.max_colors, least, Kind::Sprite.max_colors())?;
        within("max_shades_per_ramp", spec.max_shades_per_ramp, 1, 8)?;
        for &bounds in spec.emissive.force_rects.iter().chain(&spec.emissive.exclude_rects) {
            let Rect { origin, size } = rect(bounds);
            require((origin + size).cmple(spec.frame_size()).all(), || {
                format!("emissive: the rectangle {bounds:?} (x, y, width, height) leaves the frame")
            })?;
        }
        Ok(spec)
    }

    /// The width and height of one frame.
    pub fn frame_size(&self) -> IVec2 {
        UVec2::from(self.size).as_ivec2()
    }

    /// The pixels kept free on each side of a frame for the outline.
    pub fn margin(&self) -> i32 {
        i32::from(self.outline == Outline::Selective)
    }
}

fn within(what: &str, value: usize, least: usize, most: usize) -> Result<(), Cause> {
    require((least..=most).contains(&value), || format!("{what} must be from {least} to {most}, not {value}"))
}
