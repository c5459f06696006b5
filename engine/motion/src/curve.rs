//! The small functions that motions are made of. The brushes know them by the same names.

use std::f32::consts::TAU;

use glam::Vec2;

/// The sine of so many turns, to within 10⁻⁶. A GPU's own may be out by 2⁻¹¹, which on a long arm is whole pixels.
pub fn wave(turns: f32) -> f32 {
    let centered = turns - (turns + 0.5).floor();
    let folded = if centered.abs() > 0.25 { 0.5 * centered.signum() - centered } else { centered };
    let (x, taylor) = (folded * TAU, [1.0 / 110.0, 1.0 / 72.0, 1.0 / 42.0, 1.0 / 20.0, 1.0 / 6.0]);
    x * taylor.iter().fold(1.0, |sum, term| 1.0 - x * x * term * sum)
}

/// [`wave`], from 0 to 1.
pub fn pulse(turns: f32) -> f32 {
    0.5 + 0.5 * wave(turns)
}

/// The unit vector so many turns clockwise from the right.
pub fn direction(turns: f32) -> Vec2 {
    Vec2::new(wave(turns + 0.25), wave(turns))
}

/// GLSL's `mix`.
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// GLSL's `smoothstep`.
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rises from 0 over the first `rise` of an age from 0 to 1, and returns over the last `fall`. It hides a reset.
pub fn fade_ends(age: f32, rise: f32, fall: f32) -> f32 {
    smoothstep(0.0, rise, age) * smoothstep(0.0, fall, 1.0 - age)
}

/// The level at a share of a cycle that spends these times at 0, rising, at 1, and falling.
pub fn plateau(share: f32, [low, rise, high, fall]: [f32; 4]) -> f32 {
    let length = low + rise + high + fall;
    smoothstep(0.0, rise, share * length - low) * smoothstep(0.0, fall, (1.0 - share) * length)
}

/// The share of the current cycle that has passed, for what the CPU computes.
pub(crate) fn lap(cycles: f64) -> f32 {
    cycles.rem_euclid(1.0) as f32
}
