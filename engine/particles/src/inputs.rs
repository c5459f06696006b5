//! What a scene tells a simulation.

use emberglass_formats::particle::{Audio, CONTROL_POINTS};
use glam::{FloatExt, Mat4, Vec2, Vec3};

/// An object's `instanceoverride`. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overrides {
    /// Multiplies opacity.
    pub alpha: f32,
    /// Multiplies size.
    pub size: f32,
    /// Multiplies speeds and forces.
    pub speed: f32,
    /// Multiplies lifetimes.
    pub lifetime: f32,
    /// Multiplies emission rates.
    pub count: f32,
    /// Multiplies the passing of time.
    pub rate: f32,
    /// `colorn`, or `color` divided by 255: the colour that a system's own colours are shifted to.
    pub color: Option<Vec3>,
    /// The shifted colours are multiplied by `color` too, as in scenes below version 5.
    pub color_multiplies: bool,
    /// Replace the offsets of control points.
    pub control_points: [Option<Vec3>; CONTROL_POINTS],
}

impl Default for Overrides {
    fn default() -> Self {
        Self {
            alpha: 1.0,
            size: 1.0,
            speed: 1.0,
            lifetime: 1.0,
            count: 1.0,
            rate: 1.0,
            color: None,
            color_multiplies: false,
            control_points: [None; CONTROL_POINTS],
        }
    }
}

/// The scene around an object during one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// From the object's space to the scene's.
    pub world: Mat4,
    /// The pointer, in scene units.
    pub pointer: Vec2,
    /// The left channel's 16 bands.
    pub spectrum_left: [f32; 16],
    /// The right channel's 16 bands.
    pub spectrum_right: [f32; 16],
}

impl Surroundings {
    /// The factor that sound puts on a module, from 0 to 1; 1 if it does not listen.
    pub(crate) fn response(&self, audio: Option<Audio>) -> f32 {
        audio.map_or(1.0, |audio| {
            let bands = audio.bands.from..=audio.bands.to;
            let levels = bands.map(|band| self.spectrum_left[band].lerp(self.spectrum_right[band], audio.balance));
            let rise = audio.bounds.progress(levels.fold(0.0, f32::max));
            (rise * rise * (3.0 - 2.0 * rise)).powf(audio.exponent)
        })
    }
}
