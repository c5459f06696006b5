//! Automatic gain and smoothing, which bring any steady sound to a level of 1.

use crate::BANDS;

/// The left and right channels.
type Stereo = [[f32; BANDS]; 2];

/// This many neighbouring bands share a peak.
const GROUP: usize = 8;
/// A sound whose strongest band is weaker than this is silence.
const SILENT_BELOW: f32 = 0.0001;
/// No peak is lower, so that the gain is finite.
const LEAST_PEAK: f32 = 0.001;
const PEAK_RISE_PER_SECOND: f32 = 1.0;
const PEAK_FALL_PER_SECOND: f32 = 0.5;
const SMOOTHING_PER_SECOND: f32 = 20.0;
const SLEW_PER_SECOND: f32 = 40.0;

/// What is remembered of the sound since the last long silence.
#[derive(Default)]
pub(crate) struct Leveler {
    groups: [Group; 2 * BANDS / GROUP],
}

#[derive(Default)]
struct Group {
    peak: f32,
    smoothed: [f32; GROUP],
    levels: [f32; GROUP],
}

impl Leveler {
    pub fn advance(&mut self, raw: &Stereo, seconds: f32) -> Stereo {
        let mut levels = [[0.0; BANDS]; 2];
        let overall = greatest(raw.as_flattened());
        let is_audible = overall >= SILENT_BELOW;
        let spans = raw.as_flattened().chunks(GROUP).zip(levels.as_flattened_mut().chunks_mut(GROUP));
        for (group, (raw, levels)) in self.groups.iter_mut().zip(spans) {
            // Starting from a peak of nothing would make every first note a flash.
            if is_audible && group.peak < SILENT_BELOW / 3.0 {
                group.peak = 1.0;
            }
            let goal = greatest(raw).max(overall / 3.0);
            group.peak += (goal - group.peak).clamp(-PEAK_FALL_PER_SECOND * seconds, PEAK_RISE_PER_SECOND * seconds);
            if is_audible {
                levels.copy_from_slice(group.follow(raw, seconds));
            }
        }
        levels
    }
}

impl Group {
    fn follow(&mut self, raw: &[f32], seconds: f32) -> &[f32] {
        let [smoothing, slew] = [SMOOTHING_PER_SECOND, SLEW_PER_SECOND].map(|rate| (rate * seconds).min(1.0));
        for ((raw, smoothed), level) in raw.iter().zip(&mut self.smoothed).zip(&mut self.levels) {
            *smoothed += (raw / self.peak.max(LEAST_PEAK) - *smoothed) * smoothing;
            *level += (*smoothed - *level).clamp(-slew, slew);
        }
        &self.levels
    }
}

fn greatest(values: &[f32]) -> f32 {
    values.iter().copied().fold(0.0, f32::max)
}
