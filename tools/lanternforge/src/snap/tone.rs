//! The colour space that pictures are measured in.
//!
//! Blur, resampling and JPEG all mix encoded values, and treat luma and chroma differently. So a tone is luma, two
//! colour differences and alpha, each on a scale of 255, and premultiplied.

use crate::raster::{Rgba, with_alpha};
use glam::{Vec3, Vec4};

/// Luma, blue difference, red difference and alpha.
pub type Tone = Vec4;

/// What each level of red, green and blue adds to a tone.
static SHARES: [[Tone; 256]; 3] =
    [multiples(0.299, -0.168_736, 0.5), multiples(0.587, -0.331_264, -0.418_688), multiples(0.114, 0.5, -0.081_312)];

const fn multiples(luma: f32, blue: f32, red: f32) -> [Tone; 256] {
    let (mut tones, mut level) = ([Tone::ZERO; 256], 0);
    while level < tones.len() {
        tones[level] = Vec4::new(luma * level as f32, blue * level as f32, red * level as f32, 0.0);
        level += 1;
    }
    tones
}

/// A pixel's tone.
#[inline]
pub fn tone(pixel: Rgba) -> Tone {
    let [red, green, blue] = [0, 1, 2].map(|channel| SHARES[channel][usize::from(pixel[channel])]);
    let solid = red + green + blue + Vec4::W * 255.0;
    if pixel[3] == u8::MAX { solid } else { solid * (f32::from(pixel[3]) / 255.0) }
}

/// The same colour at full alpha.
pub fn solid(tone: Tone) -> Tone {
    tone * (255.0 / tone.w.max(1.0))
}

/// The nearest opaque pixel to a tone of full alpha.
pub fn pixel(tone: Tone) -> Rgba {
    let rgb = tone.x + tone.y * Vec3::new(0.0, -0.344_136, 1.772) + tone.z * Vec3::new(1.402, -0.714_136, 0.0);
    with_alpha(rgb.to_array().map(|level| (level + 0.5) as u8), u8::MAX)
}

/// The value that this share of the values lie below, or 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let rank = (values.len().saturating_sub(1) as f32 * share).round() as usize;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(rank, f32::total_cmp).1 }
}

/// A bell curve that is 1 at 0 and ends at 1 and -1. Unlike a Gaussian, it gives the same bits on every platform.
pub fn bell(x: f32) -> f32 {
    let rest = (1.0 - x * x).max(0.0);
    rest * rest
}
