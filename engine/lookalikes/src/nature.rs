//! Leaves, petals and debris.

use std::f32::consts::{PI, TAU};

use glam::{UVec2, Vec2, Vec3, Vec4};

use crate::shapes::{Spot, bell, noise, ramp, random};

/// A leaf that rolls about its stalk once through the sheet, in colours from `stalk` to `tip`.
pub(crate) fn leaf(spot: Spot, breadth: f32, stalk: Vec3, tip: Vec3) -> Vec4 {
    let (lean, facing) = (spot.time * TAU).sin_cos();
    let at = spot.at.rotate(Vec2::from_angle(0.35 * lean)) / 0.85;
    let along = (at.y + 0.7) / 1.7;
    // A curled leaf never turns fully edge on.
    let seen = 0.3 + 0.7 * facing.abs();
    let across = at.x - 0.18 * lean * (at.y * at.y - 0.4);
    let half_width = breadth * seen * (along.clamp(0.0, 1.0).powf(0.7) * PI).sin();
    let blade = ramp(-0.03, 0.05, half_width - across.abs()) * ramp(1.0, 0.92, at.y) * ramp(-0.75, -0.68, at.y);
    let stem = bell(across, 0.045) * ramp(-1.05, -0.9, at.y) * ramp(0.8, -0.2, at.y);
    let fold = ramp(-0.05, 0.05, across * lean);
    let light = (0.72 + 0.2 * facing.abs() + 0.12 * fold) * (1.0 - 0.3 * stem);
    (stalk.lerp(tip, along.clamp(0.0, 1.0)) * light).extend(blade.max(stem))
}

/// A pale petal with a notched tip, different in each frame.
pub(crate) fn petal(spot: Spot) -> Vec4 {
    let chance = |index| random(UVec2::new(spot.frame, index), 3);
    let at = spot.at.rotate(Vec2::from_angle(chance(0) - 0.5)) / 0.8;
    let breadth = (0.55 + 0.2 * chance(1)) * (1.0 + 0.4 * at.y).max(0.1);
    let notch = 0.2 * bell(at.x, 0.14) * ramp(0.3, 0.8, at.y);
    let color = Vec3::new(0.95, 0.68, 0.76).lerp(Vec3::new(1.0, 0.93, 0.95), ramp(-1.0, 0.6, at.y));
    color.extend(ramp(1.0, 0.88, Vec2::new(at.x / breadth, at.y).length() + notch))
}

/// A ragged flake, different in each frame.
pub(crate) fn debris(spot: Spot) -> Vec4 {
    let size = 0.35 + 0.3 * random(UVec2::new(spot.frame, 0), 7);
    let outline = size * (0.55 + 0.8 * noise(Vec2::new(spot.at.to_angle() / TAU, 0.0), 8, spot.frame));
    Vec3::splat(0.85 + 0.15 * noise(spot.uv, 4, spot.frame)).extend(ramp(0.06, -0.06, spot.radius - outline))
}
