//! One frame's spectrum.

/// The bands of each channel at full resolution.
pub const BANDS: usize = 64;

/// One side of a stereo signal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// The left side.
    Left,
    /// The right side.
    Right,
}

/// Levels from low frequencies to high. A steady tone approaches 1, and an attack can pass it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spectrum {
    /// The left channel.
    pub left: [f32; BANDS],
    /// The right channel.
    pub right: [f32; BANDS],
}

impl Default for Spectrum {
    fn default() -> Self {
        Self::SILENCE
    }
}

impl Spectrum {
    /// No sound.
    pub const SILENCE: Self = Self { left: [0.0; BANDS], right: [0.0; BANDS] };

    /// Fills `bands`, whose length divides [`BANDS`], with the greatest level in each.
    pub fn reduce(&self, channel: Channel, bands: &mut [f32]) {
        let levels = match channel {
            Channel::Left => &self.left,
            Channel::Right => &self.right,
        };
        let groups = levels.chunks(BANDS / bands.len());
        bands.iter_mut().zip(groups).for_each(|(band, group)| *band = group.iter().copied().fold(0.0, f32::max));
    }
}
