//! Interpolation, waves and noise.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

use glam::{Vec2, Vec3};

/// From `a` at 0 to `b` at 1.
#[inline]
pub fn mix<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>>(a: T, b: T, t: f32) -> T {
    a + (b - a) * t
}

/// Rises smoothly from 0 at `from` to 1 at `to`, whichever is the greater.
#[inline]
pub fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 1 at 0 and a quarter at `radius`, with long tails.
#[inline]
pub fn glow(distance: f32, radius: f32) -> f32 {
    let falloff = 1.0 + distance * distance / (radius * radius);
    1.0 / (falloff * falloff)
}

/// The sine of an angle in turns.
pub fn wave(turns: f32) -> f32 {
    libm::sinf(turns * TAU)
}

/// Runs from 0 at whole numbers to 1 halfway between them.
#[inline]
pub fn zigzag(x: f32) -> f32 {
    1.0 - (split(x).1 * 2.0 - 1.0).abs()
}

/// The colour at `t`, from 0 to 1, among evenly spaced stops.
#[inline]
pub fn gradient(stops: &[Vec3], t: f32) -> Vec3 {
    let position = t.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
    let index = (position as usize).min(stops.len() - 2);
    mix(stops[index], stops[index + 1], position - index as f32)
}

/// The floor of `x` and the remainder.
#[inline]
pub fn split(x: f32) -> (i32, f32) {
    let floor = x as i32 - i32::from(x < (x as i32) as f32);
    (floor, x - floor as f32)
}

/// A random number from 0 to 1 for each pair of integers.
#[inline]
pub fn random(a: i32, b: i32) -> f32 {
    let mut bits =
        (a as u32).wrapping_mul(0x9e37_79b1) ^ (b as u32).wrapping_mul(0x85eb_ca77).wrapping_add(0x68e3_1da4);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1 along a line. Each `seed` is another line.
#[inline]
pub fn line_noise(x: f32, seed: i32) -> f32 {
    let (cell, within) = split(x);
    mix(random(cell, seed), random(cell + 1, seed), within * within * (3.0 - 2.0 * within))
}

/// Smooth noise from 0 to 1 over the plane.
#[inline]
pub fn noise(point: Vec2) -> f32 {
    let (row, within) = split(point.y);
    mix(line_noise(point.x, row), line_noise(point.x, row + 1), within * within * (3.0 - 2.0 * within))
}

/// The Catmull-Rom curve through `points`, at `t` from 0 to 1.
pub fn spline(points: &[Vec3], t: f32) -> Vec3 {
    let last = points.len() - 1;
    let index = ((t * last as f32) as usize).min(last - 1);
    let t = t * last as f32 - index as f32;
    let [a, b, c, d] = [index.saturating_sub(1), index, index + 1, (index + 2).min(last)].map(|index| points[index]);
    b + (c - a + (a * 2.0 - b * 5.0 + c * 4.0 - d + ((b - c) * 3.0 + d - a) * t) * t) * (t * 0.5)
}
