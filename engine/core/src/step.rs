//! What a host tells a player before each frame.

use emberglass_audio::Spectrum;

/// The time that has passed, and the state of the world outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The seconds since the last step. More than [`Self::MOST_SECONDS`] counts as that.
    pub seconds: f64,
    /// The pointer, from 0 to 1 from the top left. The default is the centre.
    pub pointer: [f32; 2],
    /// Whether the pointer's left button is down.
    pub is_pressed: bool,
    /// The sound that is playing.
    pub spectrum: Spectrum,
    /// The local date and time, in seconds since 1970 began there. The default is noon on 1 January 2025.
    pub local_time: f64,
}

impl Default for Step {
    fn default() -> Self {
        Self {
            seconds: 0.0,
            pointer: [0.5; 2],
            is_pressed: false,
            spectrum: Spectrum::SILENCE,
            local_time: 1_735_732_800.0,
        }
    }
}

impl Step {
    /// The longest step.
    pub const MOST_SECONDS: f64 = 0.25;

    /// The loudest band, and how far outside the picture the pointer can be.
    pub(crate) const LIMIT: f32 = 16.0;

    /// The frame time that shaders and scripts see, which they may divide by.
    pub(crate) fn frame_time(&self) -> f64 {
        self.seconds.max(0.0001)
    }

    /// The step with every number inside the range that the optimiser was promised.
    pub(crate) fn bounded(mut self) -> Self {
        let bound = |value: &mut f32, least: f32| *value = value.max(least).min(Self::LIMIT);
        self.pointer.iter_mut().for_each(|value| bound(value, -Self::LIMIT));
        self.spectrum.left.iter_mut().chain(&mut self.spectrum.right).for_each(|level| bound(level, 0.0));
        self.seconds = if self.seconds > 0.0 { self.seconds.min(Self::MOST_SECONDS) } else { 0.0 };
        self.local_time = if self.local_time.is_finite() { self.local_time } else { 0.0 };
        self
    }
}
