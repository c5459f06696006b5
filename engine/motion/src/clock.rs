//! Time that is as exact after 30 days as after a second.
//!
//! An `f32` of 30 days has steps of a quarter of a second. So time and rates are integers, whose wrapping product is a
//! phase with its whole turns already dropped. A shader gets the same bits from one `uint` multiplication, and so
//! wraps each cycle at the same instant as the reference.

use std::ops::{Add, Sub};

use emberglass_painting::package::Layer;

/// The time on a layer when the scene has played for so long.
pub fn layer_seconds(layer: &Layer, scene_seconds: f64) -> f64 {
    scene_seconds * layer.time_scale + layer.time_offset_ms / 1000.0
}

/// Time in ticks of 2⁻¹² s. It wraps after 12 days, just as every [`Rate`] completes a turn, so nothing jumps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock(pub u32);

/// Turns a second, in units of 2⁻²⁰. Up to 16 turns a second, an `f32` holds it exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate(pub i32);

/// A place in a cycle, in units of 2⁻³² of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phase(pub u32);

impl Clock {
    /// The ticks in a second.
    pub const TICKS: f64 = 4096.0;

    /// The tick that holds this time, which may be negative.
    pub fn at(seconds: f64) -> Self {
        Self((seconds * Self::TICKS).floor().rem_euclid(2f64.powi(32)) as u32)
    }

    /// The time since a mark's `born`. Scaling by a power of two is exact, so a shader truncates it alike.
    pub fn since(self, born: f32) -> Self {
        Self(self.0.wrapping_sub((born * Self::TICKS as f32) as i32 as u32))
    }

    /// Where a cycle that began at time 0 is now.
    pub fn phase(self, rate: Rate) -> Phase {
        Phase(self.0.wrapping_mul(rate.0 as u32))
    }
}

impl Rate {
    const ONE: i32 = 1 << 20;

    /// The nearest rate, up to 8 turns a second either way.
    pub fn hertz(turns: f64) -> Self {
        Self((turns.clamp(-8.0, 8.0) * f64::from(Self::ONE)).round() as i32)
    }

    /// The rate that a [knob](crate::Knobs) holds.
    pub fn from_knob(knob: f32) -> Self {
        Self(knob as i32)
    }

    /// One turn in a mark's `life`, taken to 1/64 s and as at least 1/8 s. Unlike a GPU's division of floats, that of
    /// integers is exact.
    pub fn per_life(life: f32) -> Self {
        Self(64 * Self::ONE / ((life * 64.0) as i32).max(8))
    }

    /// This rate times so many 64ths. It is split so as not to overflow.
    pub fn times(self, sixty_fourths: i32) -> Self {
        Self((self.0 >> 6) * sixty_fourths + (((self.0 & 63) * sixty_fourths) >> 6))
    }
}

impl Phase {
    /// A share of a turn from 0 to 1, taken to 24 bits.
    pub fn from_turns(turns: f32) -> Self {
        Self(((turns * 16_777_216.0) as u32) << 8)
    }

    /// From 0 up to 1, exactly.
    pub fn turns(self) -> f32 {
        (self.0 >> 8) as f32 / 16_777_216.0
    }
}

impl Add for Phase {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Phase {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
