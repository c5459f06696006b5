//! The light that carries the dancer, and the stage that it rises from.

use glam::{Vec2, Vec4, vec2, vec3};

use crate::paint::math::{glow, line_noise, mix, ramp, zigzag};

/// A fan of rays from beneath the bottom edge of a 5:4 picture.
pub fn beam(point: Vec2) -> Vec4 {
    let slope = point.x / (1.9 - point.y);
    let rays = 0.35 + 0.4 * line_noise(slope * 40.0, 1) + 0.25 * line_noise(slope * 150.0, 2);
    let cone = ramp(0.5, 0.25, slope.abs()) * ramp(0.625, 0.45, point.x.abs());
    mix(vec3(0.4, 0.3, 1.0), vec3(0.2, 0.8, 1.0), point.y).extend(rays * cone * mix(0.08, 0.55, point.y * point.y))
}

/// Dashed rings seen at a low angle, filling a 6:1 picture.
pub fn stage(point: Vec2) -> Vec4 {
    let flat = vec2(point.x / 3.0, (point.y - 0.56) / 0.44);
    let radius = flat.length();
    let turn = libm::atan2f(flat.y, flat.x) / std::f32::consts::TAU;
    let ring = |at: f32, width: f32| glow(radius - at, width);
    let dashes = |count: f32| ramp(0.3, 0.45, zigzag(turn * count));
    let light =
        ring(0.93, 0.008) + ring(0.86, 0.022) * dashes(90.0) * 0.6 + ring(0.78, 0.006) + ring(0.7, 0.025) * dashes(9.0);
    let color = mix(vec3(0.25, 0.85, 1.0), vec3(0.9, 0.4, 1.0), ramp(0.6, 1.0, radius));
    color.extend((light * 0.7 + 0.3 * ramp(1.0, 0.2, radius)) * ramp(1.0, 0.96, radius))
}
