//! The camera's two motions: shake, and the focus that parallax measures from.

use crate::Step;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::Scene;
use glam::Vec2;

/// A focus that only ever approached its target would never let the picture rest.
const ARRIVED: f32 = 1e-5;

/// A motion that is off has no amount or amplitude.
#[derive(Clone)]
pub(super) struct Sway {
    pub parallax_amount: f32,
    has_parallax: bool,
    parallax_delay: f32,
    pointer_influence: f32,
    shake_speed: f32,
    shake_amplitude: f32,
    shake_roughness: f32,
}

impl Sway {
    pub fn new(scene: &Scene, values: &PropertyValues) -> Self {
        let (parallax, shake) = (&scene.general.parallax, &scene.general.shake);
        let has_parallax = parallax.enabled.resolve(values);
        Self {
            parallax_amount: f32::from(has_parallax) * parallax.amount.resolve(values),
            has_parallax,
            parallax_delay: parallax.delay.resolve(values),
            pointer_influence: parallax.mouse_influence.resolve(values),
            shake_speed: shake.speed.resolve(values),
            shake_amplitude: f32::from(shake.enabled.resolve(values)) * shake.amplitude.resolve(values),
            shake_roughness: shake.roughness.resolve(values),
        }
    }

    /// The camera's offset, in heights of the scene.
    pub fn shake(&self, time: f64) -> Vec2 {
        let phase = f64::from(self.shake_speed).powi(2) * time;
        let path = Vec2::new(phase.cos() as f32, (1.333 * phase).sin() as f32);
        let exponent = self.shake_roughness.powi(3);
        let path = if exponent > 0.001 { path.normalize_or_zero() * path.length().powf(exponent) } else { path };
        Some(0.01 * self.shake_amplitude * path).filter(|shake| shake.is_finite()).unwrap_or_default()
    }

    /// The focus after a step. It and `shake` are shares of the scene's size.
    pub fn focus(&self, focus: Vec2, shake: Vec2, step: &Step, snaps: bool) -> Vec2 {
        let pointer = (Vec2::from(step.pointer).clamp(Vec2::ZERO, Vec2::ONE) - 0.5) * Vec2::new(1.0, -1.0);
        let target = if self.has_parallax { shake + 0.5 + pointer * self.pointer_influence } else { Vec2::splat(0.5) };
        if snaps || self.parallax_delay <= 0.0 || focus.abs_diff_eq(target, ARRIVED) {
            return target;
        }
        focus.lerp(target, (10.0 * step.seconds as f32 * (1.0 - self.parallax_delay / 3.0)).clamp(0.0, 1.0))
    }
}
