//! Samples in, one spectrum a frame out.

use crate::Spectrum;
use crate::leveler::Leveler;
use crate::transform::Transform;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// The sample rates that can be analysed, in hertz.
pub const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=768_000;

/// Float samples may pass full scale. Holding them to this keeps every sum finite.
const LOUDEST_SAMPLE: f32 = 16.0;

/// A sample rate outside [`SAMPLE_RATES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the sample rate is {0} Hz, and must be from {least} to {most}", least = SAMPLE_RATES.start(), most = SAMPLE_RATES.end())]
pub struct UnsupportedRate(pub u32);

/// Listens to a stereo signal as Wallpaper Engine does. Once made, it never allocates.
pub struct Analyzer {
    /// The latest samples, oldest first. Its length never changes.
    window: VecDeque<[f32; 2]>,
    transform: Transform,
    leveler: Leveler,
}

impl Analyzer {
    /// An analyser that has heard only silence.
    pub fn new(sample_rate: u32) -> Result<Self, UnsupportedRate> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            return Err(UnsupportedRate(sample_rate));
        }
        let transform = Transform::new(sample_rate);
        Ok(Self { window: vec![[0.0; 2]; transform.window_length()].into(), transform, leveler: Leveler::default() })
    }

    /// Hears the next left and right samples, whose full scale is -1 to 1.
    pub fn push(&mut self, samples: [f32; 2]) {
        let bounded = |sample: f32| if sample.is_nan() { 0.0 } else { sample.clamp(-LOUDEST_SAMPLE, LOUDEST_SAMPLE) };
        self.window.pop_front();
        self.window.push_back(samples.map(bounded));
    }

    /// The spectrum of the last 29 ms that were heard, for a frame that comes `seconds` after the one before.
    pub fn advance(&mut self, seconds: f32) -> Spectrum {
        let raw = [0, 1].map(|side| self.transform.bands(self.window.iter().map(|samples| samples[side])));
        let [left, right] = self.leveler.advance(&raw, seconds.max(0.0));
        Spectrum { left, right }
    }
}
