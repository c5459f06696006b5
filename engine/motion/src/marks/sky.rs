//! The behaviours that change only size, alpha and colour.

use emberglass_painting::Shape;

use super::{Dice, Pose, Subject, color};
use crate::curve::{mix, plateau, pulse, smoothstep};
use crate::{Phase, Rate};

/// The colours of distant stars, by a mark's index.
pub const DISTANT_FAMILIES: [[u8; 3]; 8] = [
    [170, 196, 255],
    [255, 226, 170],
    [255, 170, 190],
    [160, 240, 225],
    [240, 240, 255],
    [255, 190, 140],
    [205, 175, 255],
    [255, 245, 205],
];

/// A colour of bright star, and its way of breathing.
#[derive(Clone, Copy, Debug)]
pub struct StarFamily {
    /// In sRGB.
    pub color: [u8; 3],
    /// Its rate, in 64ths of the stroke's.
    pub pace: i32,
    /// The share of its breath that is three times as fast.
    pub flutter: f32,
}

/// The families of bright stars, by a star's index.
pub const BRIGHT_FAMILIES: [StarFamily; 8] = [
    StarFamily { color: [155, 180, 255], pace: 64, flutter: 0.1 },
    StarFamily { color: [195, 212, 255], pace: 88, flutter: 0.35 },
    StarFamily { color: [240, 244, 255], pace: 48, flutter: 0.0 },
    StarFamily { color: [255, 248, 230], pace: 72, flutter: 0.2 },
    StarFamily { color: [255, 232, 180], pace: 40, flutter: 0.45 },
    StarFamily { color: [255, 205, 145], pace: 56, flutter: 0.3 },
    StarFamily { color: [255, 165, 125], pace: 32, flutter: 0.5 },
    StarFamily { color: [185, 240, 255], pace: 104, flutter: 0.15 },
];

impl Subject<'_> {
    pub(super) fn distant_star(&self) -> Pose {
        let [twinkle_rate, depth, tint, ..] = self.stroke.knobs;
        let light = 1.0 - depth * pulse(self.own(0, twinkle_rate));
        let family = DISTANT_FAMILIES[usize::from(self.instance.index % 8)];
        self.rest.scaled(mix(0.7, 1.0, light), light).tinted(color(family), tint)
    }

    /// Stars have different numbers of marks, so no arithmetic on a mark's index finds its star.
    pub(super) fn bright_star(&self) -> Pose {
        let [breath_rate, depth, ray_pulse, tint, ..] = self.stroke.knobs;
        let star = self.instance.star;
        let family = BRIGHT_FAMILIES[usize::from(star % 8)];
        let start = Dice::new(self.stroke.seed, star).phase(0);
        let breath = (start + self.clock.phase(Rate::from_knob(breath_rate).times(family.pace))).turns();
        let ebb = mix(pulse(breath), pulse(3.0 * breath), family.flutter);
        let light = 1.0 - depth * ebb;
        let (size, alpha) = match self.instance.mark.shape {
            Shape::Dot => (mix(0.85, 1.0, light), mix(0.5, 1.0, light)),
            Shape::Streak => (1.0 - ray_pulse * ebb, light),
            Shape::Ring => (1.0 + 0.2 * depth * ebb, light * light),
        };
        self.rest.scaled(size, alpha).tinted(color(family.color), tint)
    }

    pub(super) fn nebula(&self) -> Pose {
        let [breath_rate, depth, swell, ..] = self.stroke.knobs;
        let slow = self.dice.own(1, Rate::from_knob(breath_rate).times(24), self.clock);
        let ebb = 0.65 * pulse(self.own(0, breath_rate)) + 0.35 * pulse(slow);
        self.rest.scaled(1.0 - swell * ebb, 1.0 - depth * ebb)
    }

    pub(super) fn looping_nebula(&self) -> Pose {
        let [_, _, _, dark_rest, fade_in, bright_hold, fade_out, stagger, floor, ..] = self.stroke.knobs;
        let share = (Phase::from_turns(stagger * self.dice.random(2)) + self.clock.phase(self.stroke.lap)).turns();
        self.nebula().scaled(1.0, mix(floor, 1.0, plateau(share, [dark_rest, fade_in, bright_hold, fade_out])))
    }

    pub(super) fn arc(&self) -> Pose {
        let [sweep_rate, width, floor, ..] = self.stroke.knobs;
        let past = (self.clock.phase(Rate::from_knob(sweep_rate)) - Phase::from_turns(self.stroke.seed)).turns();
        let light = 1.0 - smoothstep(0.0, width / 2.0, past.min(1.0 - past));
        self.rest.scaled(mix(0.85, 1.0, light), mix(floor, 1.0, light))
    }
}
