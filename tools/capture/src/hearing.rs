//! The analyser, fed as sound arrives and read once a frame.

use std::time::{Duration, Instant};

use emberglass_audio::{Analyzer, Spectrum};

/// The server resamples to this, the rate for which the spectrum is defined.
pub const SAMPLE_RATE: u32 = 44_100;
/// Two little-endian `f32` samples.
pub const FRAME_BYTES: usize = 8;
/// A suspended output sends nothing. After this long, its last sound must not stay on screen.
const STALE_AFTER: Duration = Duration::from_millis(250);

pub struct Hearing {
    analyzer: Analyzer,
    heard_at: Option<Instant>,
}

impl Default for Hearing {
    fn default() -> Self {
        Self { analyzer: Analyzer::new(SAMPLE_RATE).expect("the rate is a usual one"), heard_at: None }
    }
}

impl Hearing {
    /// `frames` is whole frames.
    pub fn push(&mut self, frames: &[u8]) {
        for pair in frames.as_chunks::<4>().0.as_chunks().0 {
            self.analyzer.push(pair.map(f32::from_le_bytes));
        }
        self.heard_at = Some(Instant::now());
    }

    pub fn advance(&mut self, seconds: f32) -> Spectrum {
        if self.heard_at.take_if(|heard_at| heard_at.elapsed() > STALE_AFTER).is_some() {
            *self = Self::default();
        }
        self.analyzer.advance(seconds)
    }
}
