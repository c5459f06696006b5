//! Fog, smoke and fire.
//!
//! Fog and smoke are single frames: they cover much of the screen, where blending frames would double the sampling.

use glam::{Vec2, Vec3, Vec4};

use crate::shapes::{Spot, bell, clouds, noise, ramp, white};

/// `at`, pushed about by up to `amount`, which turns lumps into curls.
fn curled(at: Vec2, amount: f32, seed: u32) -> Vec2 {
    at + (Vec2::new(noise(at, 4, seed), noise(at, 4, seed + 1)) - 0.5) * amount
}

/// Faint wisps, thickest at `ring` from the centre.
pub(crate) fn fog(spot: Spot, ring: f32, density: f32, seed: u32) -> Vec4 {
    let wisps = ramp(0.25, 0.9, clouds(curled(spot.uv, 0.18, seed), 8, 3, seed + 2));
    white(density * wisps * bell(spot.radius - ring, 0.34) * ramp(1.0, 0.6, spot.radius))
}

/// A dense puff with a billowing outline.
pub(crate) fn smoke(spot: Spot) -> Vec4 {
    let billows = clouds(curled(spot.uv, 0.08, 21), 8, 3, 23);
    let body = ramp(1.02, 0.5, spot.radius + (0.5 - billows) * 0.5) * ramp(1.0, 0.85, spot.radius);
    Vec3::splat(0.8 + 0.25 * billows).extend(0.95 * body)
}

/// A ball of flame that swells and burns away through the sheet. Particles colour it.
pub(crate) fn fire(spot: Spot, seed: u32) -> Vec4 {
    let swollen = spot.at / (0.7 + 0.3 * spot.time);
    let churn = curled(swollen * 0.3 + Vec2::new(0.0, -0.12 * spot.time), 0.2, seed);
    let flames = clouds(churn + 0.08 * spot.time, 8, 2, seed + 2);
    let heat = flames + 0.5 * ramp(1.1, 0.1, swollen.length()) - 0.3 * spot.time;
    white(0.8 * ramp(0.5, 1.05, heat) * ramp(1.0, 0.65, swollen.length()))
}
