//! The curves and noise that the painters share.

use glam::{FloatExt, UVec2, Vec2, Vec3, Vec4};

/// The place that a painter is asked about.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// In the cell, from 0 to 1, from the top left.
    pub uv: Vec2,
    /// In the cell, from -1 to 1, with y up.
    pub at: Vec2,
    /// The length of `at`.
    pub radius: f32,
    /// The cell's number.
    pub frame: u32,
    /// How far the cell is through its sheet, from 0 to 1.
    pub time: f32,
}

impl Spot {
    pub fn new(uv: Vec2, frame: u32, time: f32) -> Self {
        let at = Vec2::new(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0);
        Self { uv, at, radius: at.length(), frame, time }
    }
}

/// White with this opacity.
pub(crate) fn white(alpha: f32) -> Vec4 {
    Vec3::ONE.extend(alpha)
}

/// An opaque grey.
pub(crate) fn gray(level: f32) -> Vec4 {
    Vec3::splat(level).extend(1.0)
}

/// Eases from 0 at `from` to 1 at `to`, which may lie on either side.
pub(crate) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// A bell curve that is 1 at 0 and about a third at `width`.
pub(crate) fn bell(value: f32, width: f32) -> f32 {
    (-(value / width).powi(2)).exp()
}

/// A fixed random number from 0 to 1 for a point of a lattice.
pub(crate) fn random(point: UVec2, seed: u32) -> f32 {
    let mut hash =
        point.x.wrapping_mul(0x8da6_b343) ^ point.y.wrapping_mul(0xd816_3841) ^ seed.wrapping_mul(0xcb1a_b31f);
    for factor in [0x7feb_352d, 0x846c_a68b] {
        hash = (hash ^ hash >> 16).wrapping_add(0x9e37_79b9).wrapping_mul(factor);
    }
    (hash >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1 that repeats after a distance of 1, in which it has `cells` bumps: a power of two.
pub(crate) fn noise(at: Vec2, cells: u32, seed: u32) -> f32 {
    // The offset makes truncation round down, and keeps the lattices of different seeds apart.
    let at = (at + 8.0) * cells as f32 + Vec2::new(0.37, 0.61) * (seed % 8) as f32;
    let cell = at.as_uvec2();
    let part = at - cell.as_vec2();
    let weight = part * part * (3.0 - 2.0 * part);
    let corner = |x, y| random((cell + UVec2::new(x, y)) & (cells - 1), seed);
    let row = |y| corner(0, y).lerp(corner(1, y), weight.x);
    row(0).lerp(row(1), weight.y)
}

/// Layers of [`noise`], each twice as fine and fainter than the one before.
pub(crate) fn clouds(at: Vec2, cells: u32, layers: u32, seed: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for layer in 0..layers {
        sum += noise(at, cells << layer, seed + layer) * weight;
        total += weight;
        weight *= 0.58;
    }
    sum / total
}
