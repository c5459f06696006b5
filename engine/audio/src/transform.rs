//! From a window of samples to the strength of each band.

use crate::BANDS;
use realfft::num_complex::Complex32;
use realfft::{RealFftPlanner, RealToComplex};
use std::f32::consts::PI;
use std::sync::Arc;

/// The lengths below are for this rate, and scale with it so that a bin is always 23 Hz wide.
const BASE_RATE: u32 = 44_100;
const WINDOW_LENGTH: u32 = 1280;
const PADDED_LENGTH: u32 = 1920;
/// Bins from 1 to this one count, which is up to 14.7 kHz.
const LAST_BIN: u16 = 639;
/// Wallpaper Engine's scale for magnitudes, before division by the transform's length. The leveler's rates assume it.
const GAIN: f32 = 162.56;

/// Where one bin of the transform goes.
struct Bin {
    band: usize,
    weight: f32,
}

pub(crate) struct Transform {
    fft: Arc<dyn RealToComplex<f32>>,
    window_length: usize,
    bins: Vec<Bin>,
    input: Vec<f32>,
    output: Vec<Complex32>,
    scratch: Vec<Complex32>,
}

impl Transform {
    pub fn new(sample_rate: u32) -> Self {
        let scaled = |length: u32| (length * sample_rate / BASE_RATE) as usize;
        let fft = RealFftPlanner::new().plan_fft_forward(scaled(PADDED_LENGTH));
        Self {
            window_length: scaled(WINDOW_LENGTH),
            bins: bins(GAIN / fft.len() as f32),
            input: fft.make_input_vec(),
            output: fft.make_output_vec(),
            scratch: fft.make_scratch_vec(),
            fft,
        }
    }

    pub fn window_length(&self) -> usize {
        self.window_length
    }

    /// The greatest weighted magnitude in each band.
    pub fn bands(&mut self, window: impl Iterator<Item = f32>) -> [f32; BANDS] {
        let padded = window.chain(std::iter::repeat(0.0));
        self.input.iter_mut().zip(padded).for_each(|(slot, sample)| *slot = sample);
        self.fft
            .process_with_scratch(&mut self.input, &mut self.output, &mut self.scratch)
            .expect("the transform made these buffers");
        let mut bands = [0.0_f32; BANDS];
        for (bin, value) in self.bins.iter().zip(&self.output[1..]) {
            bands[bin.band] = bands[bin.band].max(value.norm_sqr().sqrt() * bin.weight);
        }
        bands
    }
}

/// Bands follow a fourth root of frequency, except that none is skipped. The weights favour treble.
fn bins(gain: f32) -> Vec<Bin> {
    let mut band = 0;
    let bin = |index| {
        let position = f32::from(index) / f32::from(LAST_BIN);
        band = (band + 1).min((BANDS as f32 * position.sqrt().sqrt()) as usize);
        Bin { band, weight: gain * (0.501 - 0.499 * (PI * position).cos()).sqrt() }
    };
    (0..LAST_BIN).map(bin).collect()
}
