//! The fixed numbers that stand in for randomness.

use crate::{Clock, Phase, Rate};

/// As many unrelated numbers as a motion wants, from a seed and an index.
#[derive(Clone, Copy)]
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: f32, index: u16) -> Self {
        Self(hash(seed.to_bits()).wrapping_add(u32::from(index) << 8))
    }

    pub fn phase(self, number: u32) -> Phase {
        Phase(hash(self.0.wrapping_add(number)))
    }

    /// From 0 up to 1.
    pub fn random(self, number: u32) -> f32 {
        self.phase(number).turns()
    }

    /// The turns of an oscillator with its own start, and a rate within a quarter of the knob's.
    pub fn own(self, number: u32, rate: Rate, clock: Clock) -> f32 {
        let start = self.phase(number);
        (start + clock.phase(rate.times(48 + (start.0 & 31) as i32))).turns()
    }
}

/// MurmurHash3's finaliser.
fn hash(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85eb_ca6b);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}
