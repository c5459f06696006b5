//! Sprites to test with, and ways to spoil them.

use emberglass_palette::{Palette, Ramp};
use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2};
use image::RgbaImage;
use lanternforge::raster::{CLEAR, Inked, Picture, Rgba, is_solid};
use lanternforge::spec::Spec;
use serde_json::{Value, json};

pub const MAGENTA: Rgba = [255, 0, 255, 255];

/// Every key of a spec.
pub const ALEMBIC: &str = r#"{ "id": "alembic", "size": [16, 24], "frames": 1, "anchor": "bottom-center",
  "ramps": ["EMBER", "STONE", "GLIM", "EARTH"], "max_colors": 12,
  "max_shades_per_ramp": 4, "outline": "selective", "background": "magenta",
  "emissive": { "auto": true, "force_rects": [], "exclude_rects": [] } }"#;

/// The alembic's spec with some keys changed.
pub fn spec(changes: Value) -> Spec {
    Spec::parse(spec_text(changes).as_bytes()).unwrap()
}

pub fn spec_text(changes: Value) -> String {
    let mut spec: Value = serde_json::from_str(ALEMBIC).unwrap();
    changes.as_object().unwrap().iter().for_each(|(key, value)| spec[key] = json!(value));
    spec.to_string()
}

/// Rows of text: a digit is a shade of STONE, a letter from `a` a shade of EMBER, and a dot is clear.
pub fn inked(rows: &[&str]) -> Inked {
    Inked::from_fn(ivec2(rows[0].len() as i32, rows.len() as i32), |at| {
        match rows[at.y as usize].as_bytes()[at.x as usize] {
            digit @ b'0'..=b'7' => Some(Ramp::Stone.shade(digit - b'0')),
            letter @ b'a'..=b'h' => Some(Ramp::Ember.shade(letter - b'a')),
            _ => None,
        }
    })
}

pub fn drawn(rows: &[&str]) -> Picture {
    inked(rows).colored(&Palette::default())
}

/// An oval of patches in six colours, none of them near magenta.
pub fn sprite(size: IVec2, random: &mut Rng) -> Picture {
    let colors: Vec<Rgba> = (0..6).map(|step| [random.u8(..), 20 + 40 * step, random.u8(..140), 255]).collect();
    let mut picture = Picture::filled(size, CLEAR);
    for at in picture.points().filter(|at| ((at.as_vec2() + 0.5) / size.as_vec2() - 0.5).length() < 0.53) {
        let neighbor = picture.get(at - IVec2::AXES[random.usize(..2)]).filter(|&pixel| is_solid(pixel));
        picture[at] = neighbor.filter(|_| random.f32() < 0.6).unwrap_or(colors[random.usize(..6)]);
    }
    picture
}

/// The sprite on a background, with a margin, in cells whose size swings by `drift` of itself.
pub fn enlarge(sprite: &Picture, cell: Vec2, drift: f32, background: Rgba) -> Picture {
    const MARGIN: f32 = 17.0;
    let size = (sprite.size().as_vec2() * cell + 3.0 * MARGIN).as_ivec2();
    Picture::from_fn(size, |at| {
        let even = (at.as_vec2() + 0.5 - MARGIN) / cell;
        let source = even + (even / 3.0).map(f32::sin) * 3.0 * drift;
        sprite.get(source.floor().as_ivec2()).filter(|&pixel| is_solid(pixel)).unwrap_or(background)
    })
}

/// Blur, then noise.
pub fn wear(picture: &Picture, random: &mut Rng) -> Picture {
    let blurred = image::imageops::blur(&to_image(picture), 0.8);
    Picture::from_fn(picture.size(), |at| {
        let pixel = blurred[(at.x as u32, at.y as u32)].0;
        [0, 1, 2, 3]
            .map(|channel| pixel[channel].saturating_add_signed(if channel < 3 { random.i8(-4..=4) } else { 0 }))
    })
}

/// A shaded ball with a soft rim: not pixel art.
pub fn ball(background: Rgba) -> Picture {
    Picture::from_fn(IVec2::splat(240), |at| {
        let cover = (100.5 - (at - 120).as_vec2().length()).clamp(0.0, 1.0);
        let color = [40 + at.x / 2, 90 + at.y / 2, 40, 255];
        [0, 1, 2, 3]
            .map(|channel| (color[channel] as f32 * cover + f32::from(background[channel]) * (1.0 - cover)) as u8)
    })
}

pub fn to_image(picture: &Picture) -> RgbaImage {
    let size = picture.size().as_uvec2();
    RgbaImage::from_raw(size.x, size.y, picture.values().as_flattened().to_vec()).unwrap()
}

/// Asserts the same size, and that 98% of pixels have the right opacity and are within 16 levels.
#[track_caller]
pub fn assert_recovered(found: &Picture, truth: &Picture) {
    assert_eq!(found.size(), truth.size());
    let is_right = |&at: &IVec2| (0..4).all(|channel| found[at][channel].abs_diff(truth[at][channel]) <= 16);
    let wrong: Vec<_> = truth.points().filter(|at| !is_right(at)).map(|at| (at, found[at], truth[at])).collect();
    assert!(wrong.len() * 50 <= truth.values().len(), "{wrong:?}");
}
