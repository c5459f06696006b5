//! Glows, flares, shafts, beams and lightning.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use glam::{Vec2, Vec3, Vec4};

use crate::shapes::{Spot, bell, clouds, noise, ramp, white};

/// A wide, soft glow.
pub(crate) fn halo(spot: Spot) -> Vec4 {
    white(0.92 * bell(spot.radius, 0.48) * ramp(1.0, 0.7, spot.radius))
}

/// A bright core of radius `core` in a halo of strength `glow`.
pub(crate) fn spark(spot: Spot, core: f32, glow: f32) -> Vec4 {
    let around = glow * bell(spot.radius, 0.52) * ramp(1.0, 0.8, spot.radius);
    white(around + (1.0 - around) * ramp(core * 1.6, core * 0.3, spot.radius))
}

/// A solid core inside a faint ring.
pub(crate) fn ringed_spark(spot: Spot) -> Vec4 {
    let radius = spot.radius;
    white(ramp(0.21, 0.11, radius) + 0.65 * bell(radius, 0.24) + 0.1 * bell(radius - 0.68, 0.15))
}

/// A disc that is solid out to `solid`.
pub(crate) fn disc(spot: Spot, solid: f32) -> Vec4 {
    white(ramp(0.97, solid, spot.radius))
}

/// A soft ring.
pub(crate) fn ring(spot: Spot, width: f32) -> Vec4 {
    white(0.9 * bell(spot.radius - 0.7, width) * ramp(1.0, 0.8, spot.radius))
}

/// A dot whose colours part slightly, as through a lens.
pub(crate) fn chromatic_dot(spot: Spot) -> Vec4 {
    let color = Vec3::from([0.05, 0.0, -0.05].map(|shift| 0.85 * bell((spot.at - shift).length(), 0.45)));
    let alpha = color.max_element();
    (color / alpha).extend(alpha * ramp(1.0, 0.6, spot.radius))
}

/// A glint with four long rays and four short ones.
pub(crate) fn flare(spot: Spot) -> Vec4 {
    let rays = |at: Vec2, reach: f32| {
        let (along, across) = (at.abs().max_element(), at.abs().min_element());
        let left = (1.0 - along / reach).max(0.0);
        left * left * bell(across, 0.008 + 0.014 * left)
    };
    let slanted = spot.at.rotate(Vec2::splat(FRAC_1_SQRT_2));
    let glow = bell(spot.radius, 0.045) + 0.3 * (-spot.radius / 0.1).exp();
    white(0.9 * rays(spot.at, 1.0) + 0.45 * rays(slanted, 0.45) + glow)
}

/// Streaks of light that fall from the top and are brightest `peak` of the way down.
pub(crate) fn shafts(spot: Spot, peak: f32, strength: f32, seed: u32) -> Vec4 {
    let depth = spot.uv.y;
    let across = (spot.at.x - 0.08) / (0.85 + 0.3 * depth);
    let streaks = 0.45 + 1.1 * clouds(Vec2::new(across / 2.0, depth / 40.0), 16, 2, seed);
    let fall = ((1.0 - depth) / (1.0 - peak)).min(1.0).powf(2.6);
    white(strength * streaks * bell(across, 0.3) * ramp(0.0, peak, depth) * fall)
}

/// Rays of many lengths around a dim centre.
pub(crate) fn rays(spot: Spot) -> Vec4 {
    let ray = ramp(0.35, 0.85, clouds(Vec2::new(spot.at.to_angle() / TAU, 0.0), 16, 2, 5));
    white(0.55 * ray * ramp(0.0, 0.2, spot.radius) * ramp(0.5 + 0.5 * ray, 0.15, spot.radius))
}

/// An upright line of light whose ends fade over `fade` of its length.
pub(crate) fn beam(spot: Spot, core: f32, fade: f32) -> Vec4 {
    let across = 0.7 * bell(spot.at.x, core) + 0.3 * bell(spot.at.x, 0.45);
    white(across * ramp(1.0, 0.7, spot.at.x.abs()) * ramp(1.0, 1.0 - 2.0 * fade, spot.at.y.abs()))
}

/// A forked bolt from top to bottom, different in each frame.
pub(crate) fn lightning(spot: Spot) -> Vec4 {
    let stray = |seed| clouds(Vec2::new(0.0, spot.uv.y), 4, 4, seed + 16 * spot.frame) - 0.5;
    let trunk = stray(0) * 1.3 * ramp(1.2, 0.5, spot.at.y.abs());
    let branch =
        trunk + (stray(8) + 0.4 * (noise(Vec2::ZERO, 1, spot.frame) - 0.5).signum()) * ramp(0.25, 0.9, spot.uv.y);
    let stroke = |path: f32| bell(spot.at.x - path, 0.035) + 0.25 * bell(spot.at.x - path, 0.2);
    let light = stroke(trunk).max(0.6 * stroke(branch) * ramp(0.85, 0.5, spot.uv.y));
    Vec3::new(0.75, 0.85, 1.0)
        .lerp(Vec3::ONE, light.min(1.0))
        .extend(light * ramp(1.0, 0.8, spot.at.abs().max_element()))
}

/// A rainbow from left to right.
pub(crate) fn iridescence(spot: Spot) -> Vec4 {
    (Vec3::new(0.0, 1.0, 2.0) / 3.0 - spot.uv.x).map(|turn| 0.6 + 0.4 * (turn * TAU).cos()).extend(1.0)
}
