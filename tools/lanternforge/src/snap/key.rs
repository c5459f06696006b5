//! Steps 1 and 2: what the background is, and which pixels or cells belong to it.

use super::tone::{Tone, pixel, quantile, tone};
use crate::raster::{AROUND, CLEAR, Picture, RUN, Raster, Rect, Rgba, SIDES, is_solid, rgb, with_alpha};
use emberglass_palette::color::{self, Srgb};
use glam::IVec2;

/// The OKLab distance within which a colour may be the background.
const KEY_DISTANCE: f64 = 0.12;
/// A difference in tone so large that the OKLab distance is not worth computing.
const FAR_TONE: f32 = 128.0;
/// The difference in tone that is put down to chance even on a perfectly even background.
const LEAST_TOLERANCE: f32 = 10.0;
/// The difference in tone between neighbours that still counts as shading of one surface.
const SHADING_STEP: f32 = 5.0;
/// The chroma from which a background is a screen: a colour chosen because the subject lacks it.
const SCREEN_CHROMA: f32 = 60.0;
/// How many pixels into a silhouette the background's colour is looked for.
const SPILL_DEPTH: usize = 2;
const MAGENTA: Srgb = [255, 0, 255];

/// What the user says the background is. Real alpha overrules it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum Background {
    /// Whatever flat colour surrounds the subject.
    Auto,
    /// This colour, or the shade of it that surrounds the subject.
    Color(Srgb),
    /// There is none.
    None,
}

impl std::str::FromStr for Background {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "auto" => Ok(Self::Auto),
            "magenta" => Ok(Self::Color(MAGENTA)),
            "none" | "alpha" => Ok(Self::None),
            _ => color::parse_hex(text)
                .map(Self::Color)
                .ok_or_else(|| format!("unknown background `{text}`, expected magenta, auto, none or #rrggbb")),
        }
    }
}

impl TryFrom<String> for Background {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A background colour, as measured in a picture.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its colour.
    pub color: Srgb,
    /// How far its tone wanders.
    tolerance: f32,
    /// Whether it is also removed where the subject encloses it. White is not: that may be an eye.
    keys_holes: bool,
}

impl Key {
    /// Measures the background on the picture's border. There is none if the picture has real alpha.
    pub fn find(picture: &Picture, background: Background) -> Option<Self> {
        // Every pixel is solid if the top bit of alpha is common to them all.
        let common_bits = picture.values().iter().fold(u32::MAX, |bits, &pixel| bits & u32::from_ne_bytes(pixel));
        if background == Background::None || !is_solid(common_bits.to_ne_bytes()) {
            return None;
        }
        // An odd stride samples both of the sides that `border` alternates between.
        let stride = (picture.size().element_sum() as usize / 200) | 1;
        let border: Vec<Rgba> = picture.border().step_by(stride).map(|at| picture[at]).collect();
        let near = |color: Srgb, reach: f64| -> Vec<Rgba> {
            let color = color::oklab(color);
            border.iter().copied().filter(|&pixel| color::oklab(rgb(pixel)).distance(color) < reach).collect()
        };
        let named = if let Background::Color(color) = background { Some(color) } else { None };
        let commonest = median(&border);
        let surrounding = Some(near(commonest, KEY_DISTANCE)).filter(|near| near.len() * 4 >= border.len() * 3);
        let (samples, is_named) = match near(named.unwrap_or(MAGENTA), 1.5 * KEY_DISTANCE) {
            // A subject that is cropped tightly leaves little of the background on the border.
            samples if samples.len() * 10 >= border.len() && (named.is_some() || surrounding.is_none()) => {
                (samples, true)
            }
            _ => (surrounding?, false),
        };
        let color = median(&samples);
        let center = tone(with_alpha(color, u8::MAX));
        let spread = quantile(samples.iter().map(|&pixel| tone(pixel).distance(center)), 0.75);
        let keys_holes = is_named || center.y * center.y + center.z * center.z > SCREEN_CHROMA * SCREEN_CHROMA;
        Some(Self { color, tolerance: LEAST_TOLERANCE + 2.0 * spread, keys_holes })
    }

    /// Its tone.
    pub fn tone(&self) -> Tone {
        tone(with_alpha(self.color, u8::MAX))
    }

    /// The box around everything that plainly is not the background.
    pub fn subject(&self, picture: &Picture) -> Option<Rect> {
        let limit = (2.0 * self.tolerance) as u8;
        let plain = [with_alpha(self.color, u8::MAX); RUN];
        picture.bounds_by_runs(|run| {
            let differences = run.as_flattened().iter().zip(plain.as_flattened()).map(|(a, b)| a.abs_diff(*b));
            differences.fold(0, u8::max) > limit
        })
    }

    /// Which cells are background, when up to `leak` of each neighbour's colour may have bled into a cell.
    ///
    /// A colour that is merely like the background's stays, unless the background shades gradually into it.
    pub fn mask(&self, cells: &Raster<Tone>, leak: f32) -> Raster<bool> {
        let (center, oklab) = (self.tone(), color::oklab(self.color));
        // A background with no noise at all has not been through a model or a lossy codec, and so has bled little.
        let leak = if self.tolerance > LEAST_TOLERANCE { leak } else { leak / 3.0 };
        let distances = cells.map(|cell| cell.distance(center));
        let matches = |at: IVec2| distances[at] <= self.tolerance + leak * distances.neighbors(at, SIDES).sum::<f32>();
        let is_faint =
            |at: IVec2| distances[at] < FAR_TONE && color::oklab(rgb(pixel(cells[at]))).distance(oklab) < KEY_DISTANCE;
        let shades_into = |from: IVec2, to: IVec2| cells[from].distance(cells[to]) < SHADING_STEP && is_faint(to);
        let seeds: Vec<IVec2> = if self.keys_holes { cells.points().collect() } else { cells.border().collect() };
        let mut mask = Raster::filled(cells.size(), false);
        mask.flood(seeds.into_iter().filter(|&at| matches(at)), &SIDES, |from, to| {
            matches(to) || (self.keys_holes && shades_into(from, to))
        });

        // An island with no firm colour anywhere is a watermark or a smudge.
        let mut subject = Raster::filled(cells.size(), false);
        let firm = cells.points().filter(|&at| !mask[at] && !is_faint(at));
        let all_faint = subject.flood(firm, &AROUND, |_, to| !mask[to]).is_empty();
        if all_faint { mask } else { subject.map(|is_subject| !is_subject) }
    }

    /// The picture with its background transparent, pixel by pixel.
    pub fn cut_out(&self, picture: &Picture) -> Picture {
        let mask = self.mask(&picture.map(tone), 0.0);
        Picture::from_fn(picture.size(), |at| if mask[at] { CLEAR } else { picture[at] })
    }

    /// Gives each edge pixel that is tinted by the background the colour of its least tinted neighbour.
    pub fn despill(&self, picture: &mut Picture) {
        let center = self.tone();
        let distance = |pixel: Rgba| tone(pixel).distance(center);
        let mut reached = picture.map(|pixel| !is_solid(pixel));
        let mut rings: Vec<Vec<IVec2>> = Vec::new();
        for _ in 0..SPILL_DEPTH {
            let is_next = |&at: &IVec2| !reached[at] && reached.neighbors(at, SIDES).any(|reached| reached);
            rings.push(picture.points().filter(is_next).collect());
            rings.iter().flatten().for_each(|&at| reached[at] = true);
        }
        for &at in rings.iter().rev().flatten() {
            let solid = picture.neighbors(at, AROUND).filter(|&pixel| is_solid(pixel));
            let Some(pure) = solid.max_by(|&a, &b| distance(a).total_cmp(&distance(b))) else { continue };
            // A mixture lies on the line from the pure colour to the background's.
            let detour = distance(picture[at]) + tone(picture[at]).distance(tone(pure)) - distance(pure);
            if detour < self.tolerance {
                picture[at] = pure;
            }
        }
    }
}

fn median(pixels: &[Rgba]) -> Srgb {
    [0, 1, 2].map(|channel| quantile(pixels.iter().map(|pixel| f32::from(pixel[channel])), 0.5) as u8)
}
