//! `<id>.meta.json`: what a sprite's pixels do not say.

use crate::{Cause, Ramp, from_json, require};
use serde::{Deserialize, Serialize};

/// What the name of a meta file ends with.
pub const SUFFIX: &str = ".meta.json";
/// The most pixels along a side of an asset's image.
pub const MAX_SIDE: u32 = 8192;

/// The description of one image.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Meta {
    /// The asset's name.
    pub id: String,
    /// The name of its PNG in the same folder, if that is not `<id>.png`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<String>,
    /// Which budget and edge rule hold.
    #[serde(default)]
    pub kind: Kind,
    /// The width and height of one frame.
    pub size: [u32; 2],
    /// How many frames there are, from left to right and then down.
    pub frames: u32,
    /// The frames in a row, if they are not all in one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub columns: Option<u32>,
    /// The point of the frame that stands at the sprite's position.
    #[serde(default)]
    pub anchor: Anchor,
    /// Whether it has an outline.
    #[serde(default)]
    pub outline: Outline,
    /// The pixels that skip lighting.
    #[serde(default)]
    pub emissive: Runs,
    /// The ramps that it uses.
    pub ramps: Vec<Ramp>,
    /// How many colours it uses.
    pub colors: usize,
}

impl Meta {
    /// Reads a meta file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        let meta: Self = from_json(bytes)?;
        let [width, height] = meta.image_size();
        require([width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)), || {
            format!("size and frames make an image of {width}x{height}; each side must be from 1 to {MAX_SIDE}")
        })?;
        let covered: u64 = meta.emissive.0.iter().copied().map(u64::from).sum();
        require(covered == 0 || covered == u64::from(width * height), || {
            format!("emissive covers {covered} pixels, and the image has {}", width * height)
        })?;
        Ok(meta)
    }

    /// The file's text, with a line for each key.
    pub fn to_json(&self) -> String {
        let Ok(serde_json::Value::Object(fields)) = serde_json::to_value(self) else {
            unreachable!("a struct of plain data is a JSON object")
        };
        let lines: Vec<String> = fields.iter().map(|(key, value)| format!("  \"{key}\": {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }

    /// The name of its PNG.
    pub fn image_name(&self) -> String {
        self.image.clone().unwrap_or_else(|| format!("{}.png", self.id))
    }

    /// The width and height of the image that holds all the frames.
    pub fn image_size(&self) -> [u32; 2] {
        let columns = self.frames_in_a_row();
        [self.size[0].saturating_mul(columns), self.size[1].saturating_mul(self.frames.div_ceil(columns))]
    }

    /// The top left pixel of a frame.
    pub fn frame_origin(&self, frame: u32) -> [u32; 2] {
        [frame % self.frames_in_a_row() * self.size[0], frame / self.frames_in_a_row() * self.size[1]]
    }

    fn frames_in_a_row(&self) -> u32 {
        self.columns.unwrap_or(self.frames).max(1)
    }
}

/// What an image is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Frames of one thing, which share a budget.
    #[default]
    Sprite,
    /// An atlas in which each frame is a tile with a budget of its own.
    Tiles,
    /// The lighting table.
    Lut,
}

impl Kind {
    /// The most colours that a sprite or a tile may use.
    pub const fn max_colors(self) -> usize {
        match self {
            Self::Sprite => 12,
            Self::Tiles => 6,
            Self::Lut => 64,
        }
    }

    /// The most ramps that a sprite or a tile may use.
    pub const fn max_ramps(self) -> usize {
        match self {
            Self::Sprite => 4,
            Self::Tiles => 2,
            Self::Lut => 8,
        }
    }
}

/// How a silhouette is edged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outline {
    /// With darker shades of the pixels inside it.
    #[default]
    Selective,
    /// Not at all, as for a flame.
    None,
}

/// A point of a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top edge, for things that hang.
    TopCenter,
    /// The top right corner.
    TopRight,
    /// The middle of the left edge.
    CenterLeft,
    /// The middle, for things that float.
    Center,
    /// The middle of the right edge.
    CenterRight,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom edge, for things that stand.
    #[default]
    BottomCenter,
    /// The bottom right corner.
    BottomRight,
}

impl Anchor {
    /// Where it is in a box of this size, from the top left and rounded down.
    pub const fn within(self, [width, height]: [u32; 2]) -> [u32; 2] {
        [width * (self as u32 % 3) / 2, height * (self as u32 / 3) / 2]
    }
}

/// A mask over a whole image, row by row, as lengths of runs that are in turn off and on. Empty means all off.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Runs(pub Vec<u32>);

impl Runs {
    /// Each pixel's flag in turn, and `false` for ever after the last.
    pub fn flags(&self) -> impl Iterator<Item = bool> {
        let runs = self.0.iter().enumerate().flat_map(|(run, &length)| (0..length).map(move |_| run % 2 == 1));
        runs.chain(std::iter::repeat(false))
    }
}

impl FromIterator<bool> for Runs {
    fn from_iter<I: IntoIterator<Item = bool>>(flags: I) -> Self {
        let (mut runs, mut length) = (Vec::new(), 0);
        for flag in flags {
            if flag != (runs.len() % 2 == 1) {
                runs.push(std::mem::take(&mut length));
            }
            length += 1;
        }
        runs.push(length);
        Self(runs)
    }
}
