//! The pixels of a posed mark, and how they meet what is beneath.

use emberglass_painting::package::BlendMode;
use emberglass_painting::{Mark, Shape};
use glam::{Vec2, Vec3, Vec4};

use crate::curve::smoothstep;
use crate::marks::Pose;

/// The share of a mark's radius that is a soft edge, by its softness level.
pub const FEATHERS: [f32; Mark::SOFTNESS_LEVELS as usize] = [0.1, 0.4, 0.7, 1.0];
/// A streak's length and width, relative to a dot of its size.
pub const STREAK: Vec2 = Vec2::new(2.5, 0.4);
/// Half the width of a ring's band, as a share of its radius.
pub const RING_BAND: f32 = 0.12;
/// How many radii the glow reaches.
pub const GLOW_REACH: f32 = 3.0;

/// Half the size of the quad that holds a mark: along its heading, and across.
pub fn half_extent(mark: &Mark, pose: &Pose) -> Vec2 {
    radii(mark, pose) * if mark.glow > 0 { GLOW_REACH } else { 1.0 }
}

/// The mark's colour at a point, multiplied by its alpha once. No edge is sharper than `pixel`, an output pixel's size.
pub fn shade(mark: &Mark, pose: &Pose, point: Vec2, pixel: f32) -> Vec4 {
    let (radii, offset) = (radii(mark, pose).max(Vec2::splat(1e-3)), point - pose.position);
    let distance = (Vec2::new(offset.dot(pose.heading), offset.dot(pose.heading.perp())) / radii).length();
    let (depth, thickness) = match mark.shape {
        Shape::Dot | Shape::Streak => (1.0 - distance, radii.y),
        Shape::Ring => (1.0 - (distance - (1.0 - RING_BAND)).abs() / RING_BAND, radii.y * RING_BAND),
    };
    let feather = FEATHERS[usize::from(mark.soft_idx % Mark::SOFTNESS_LEVELS)].max(pixel / thickness).min(1.0);
    let body = smoothstep(0.0, feather, depth);

    let glow = f32::from(mark.glow) / 255.0;
    let halo = 0.6 * glow * (1.0 - distance / GLOW_REACH).max(0.0).powi(3);
    // One falloff alone reads as a flat disc. A star needs a hot point in the middle.
    let core = if mark.shape == Shape::Dot { glow * (1.0 - smoothstep(0.0, 0.5, distance)) } else { 0.0 };
    pose.color.lerp(Vec3::ONE, core).extend(1.0) * (pose.alpha * (body + halo * (1.0 - body)))
}

/// Puts one colour over another. Both are already multiplied by their alpha, so no factor here is the source's alpha:
/// that would square it, and the faintest marks would vanish.
pub fn blend(mode: BlendMode, source: Vec4, target: Vec4) -> Vec4 {
    match mode {
        BlendMode::SourceOver => source + target * (1.0 - source.w),
        BlendMode::Screen => source + target * (Vec4::ONE - source),
        BlendMode::Lighter => (source + target).min(Vec4::ONE),
    }
}

fn radii(mark: &Mark, pose: &Pose) -> Vec2 {
    pose.size / 2.0 * if mark.shape == Shape::Streak { STREAK } else { Vec2::ONE }
}
