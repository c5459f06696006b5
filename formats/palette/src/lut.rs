//! Lighting that never leaves the palette.

use crate::{Ink, Palette, Ramp, Zone, Zones, color};
use glam::DVec3;

const LEVELS: usize = Lut::LEVELS as usize;
const FALLOFF_EXPONENT: f64 = 1.4;
const WARM_GAIN: f64 = 1.8;
const COOL_GAIN: f64 = 1.5;
/// The OKLab distance that it costs to leave for an unrelated ramp.
const STRAY_PENALTY: f64 = 0.04;

/// The ink that each albedo shows in each zone, under each level of warm and cool light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lut(Vec<[Ink; Ink::COUNT]>);

impl Lut {
    /// The levels of each kind of light.
    pub const LEVELS: u8 = 8;
    /// Its width and height as a texture: a column for each albedo, and row `zone * 64 + warm * 8 + cool`.
    pub const SIZE: [u32; 2] = [Ink::COUNT as u32, (Zones::COUNT * LEVELS * LEVELS) as u32];

    /// Builds the table. Lightness never falls as either light rises.
    pub fn new(palette: &Palette, zones: &Zones) -> Self {
        let mut rows: Vec<[Ink; Ink::COUNT]> = Vec::new();
        for zone in zones.iter() {
            for (warm, cool) in (0..LEVELS).flat_map(|warm| (0..LEVELS).map(move |cool| (warm, cool))) {
                let mut row = lit_row(palette, zone, warm, cool);
                let less_warm = (warm > 0).then(|| &rows[rows.len() - LEVELS]);
                let less_cool = (cool > 0).then(|| &rows[rows.len() - 1]);
                for dimmer in [less_warm, less_cool].into_iter().flatten() {
                    for (ink, &before) in row.iter_mut().zip(dimmer) {
                        if palette.oklab(before).x > palette.oklab(*ink).x {
                            *ink = before;
                        }
                    }
                }
                rows.push(row);
            }
        }
        Self(rows)
    }

    /// The lit ink. `zone` must be under 7; levels past 7 count as 7.
    pub fn light(&self, albedo: Ink, zone: usize, warm: u8, cool: u8) -> Ink {
        let [warm, cool] = [warm, cool].map(|level| usize::from(level).min(LEVELS - 1));
        self.0[(zone * LEVELS + warm) * LEVELS + cool][usize::from(albedo.index())]
    }

    /// The texels of a texture of [`Self::SIZE`], row by row.
    pub fn indices(&self) -> Vec<u8> {
        self.0.as_flattened().iter().map(|ink| ink.index()).collect()
    }
}

/// The nearest ink to each albedo under one light.
fn lit_row(palette: &Palette, zone: &Zone, warm: usize, cool: usize) -> [Ink; Ink::COUNT] {
    let lamp = |level: usize, gain: f64, ramp: Ramp| {
        libm::pow(level as f64 / 7.0, FALLOFF_EXPONENT) * gain * color::linear(palette.srgb(ramp.shade(6)))
    };
    let light = DVec3::from(zone.ambient) + lamp(warm, WARM_GAIN, Ramp::Ember) + lamp(cool, COOL_GAIN, Ramp::Glim);
    let tint = (warm != cool).then_some(if warm > cool { Ramp::Ember } else { Ramp::Glim });

    std::array::from_fn(|index| {
        let own_ramp = Ramp::ALL[index / 8];
        let lit = color::linear_to_oklab((color::linear(palette.colors()[index]) * light).min(DVec3::ONE));
        let costs = Ink::all().map(|ink| {
            let related = [Some(own_ramp), Some(zone.dark_ramp), tint].contains(&Some(ink.ramp()));
            (ink, lit.distance(palette.oklab(ink)) + if related { 0.0 } else { STRAY_PENALTY })
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).expect("the palette is not empty").0
    })
}
