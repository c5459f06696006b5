//! The behaviours that move marks about.

use emberglass_painting::package::PATH_POINTS;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Pose, Subject};
use crate::curve::{direction, fade_ends, mix, pulse, smoothstep, wave};
use crate::{Phase, Rate};

impl Subject<'_> {
    pub(super) fn lissajous_heartbeat(&self) -> Pose {
        let [beat_a, beat_b, reach, flow, ..] = self.stroke.knobs;
        let swing = |number, beat: f32| {
            (self.dice.phase(number) + self.clock.phase(Rate::from_knob(flow).times((beat * 64.0) as i32))).turns()
        };
        let (across, down) = (swing(0, beat_a), swing(1, beat_b));
        self.rest.moved(reach * Vec2::new(wave(across), wave(down))).scaled(1.0 + 0.35 * pulse(across).powi(4), 1.0)
    }

    pub(super) fn twinkle(&self) -> Pose {
        let [speed, twinkle_rate, ..] = self.stroke.knobs;
        let (age, flicker) = (self.age(), mix(0.35, 1.0, pulse(self.own(0, twinkle_rate))));
        let fade = if speed > 0.0 { fade_ends(age, 0.2, 0.2) } else { 1.0 };
        let drift = speed * self.instance.mark.life * (age - 0.5);
        self.rest.moved(self.rest.heading * drift).scaled(mix(0.8, 1.0, flicker), flicker * fade)
    }

    pub(super) fn galaxy(&self) -> Pose {
        let [spin, flatten, shimmer_rate, ..] = self.stroke.knobs;
        let (center, tilt) = (self.stroke.center, Vec2::new(1.0, flatten));
        let turns = self.clock.phase(Rate::from_knob(spin)).turns();
        let position = center + direction(turns).rotate((self.rest.position - center) / tilt) * tilt;
        Pose { position, ..self.rest }.turned(turns).scaled(1.0, mix(0.6, 1.0, pulse(self.own(0, shimmer_rate))))
    }

    pub(super) fn firefly(&self) -> Pose {
        let [wander, wander_rate, blink_rate, ..] = self.stroke.knobs;
        let flutter = |number| self.dice.own(number, Rate::from_knob(wander_rate).times(144), self.clock);
        let roam = |number| 0.7 * wave(self.own(number, wander_rate)) + 0.3 * wave(flutter(number + 1));
        let light = smoothstep(0.35, 0.95, pulse(self.own(4, blink_rate)));
        self.rest.moved(wander * Vec2::new(roam(0), roam(2))).scaled(mix(0.7, 1.0, light), mix(0.06, 1.0, light))
    }

    pub(super) fn splash(&self) -> Pose {
        let [spread, gravity, swell, ..] = self.stroke.knobs;
        let age = self.age();
        let throw = self.rest.heading * (spread * (0.5 + self.dice.random(0)) * ease_out(age));
        self.rest.moved(throw + Vec2::Y * (gravity * age * age)).scaled(1.0 + swell * age, fade_ends(age, 0.08, 0.6))
    }

    pub(super) fn breakout(&self) -> Pose {
        let [distance, curl, break_rate, tint, ..] = self.stroke.knobs;
        let out = pulse(self.own(0, break_rate)).powi(2);
        let pose = self.rest.turned(curl * out * self.lean());
        pose.moved(pose.heading * (distance * out)).tinted(pose.color.yzx(), tint * out)
    }

    /// A stroke lays its marks in order, so a mark's index says where on the path it belongs.
    pub(super) fn curve_current(&self) -> Pose {
        const STEP: f32 = 1.0 / (PATH_POINTS - 1) as f32;
        let [_, sway, sway_rate, ..] = self.stroke.knobs;
        let Some((_, path)) = &self.stroke.path else { return self.rest };
        let home = Phase((2 * u32::from(self.instance.index) + 1).wrapping_mul((1 << 31) / self.stroke.count));
        let along = (home + self.clock.phase(self.stroke.lap)).turns();
        let chord = point_on(path, along + STEP) - point_on(path, along - STEP);
        let heading = if chord.length() > 0.01 { chord.normalize() } else { self.rest.heading };
        let aside = heading.perp() * (sway * wave(self.own(0, sway_rate)));
        let offset = point_on(path, along) - point_on(path, home.turns()) + aside;
        Pose { heading, ..self.rest }.moved(offset).scaled(1.0, fade_ends(along, 0.15, 0.15))
    }

    pub(super) fn ripple(&self, photo: impl Fn(Vec2) -> Vec3) -> Pose {
        let [radius, ripple_rate, ..] = self.stroke.knobs;
        let age = self.own(0, ripple_rate);
        let size = self.rest.size + 2.0 * radius * ease_out(age);
        let color = photo(self.rest.position + self.rest.heading * (size / 2.0));
        Pose { size, color, ..self.rest }.scaled(1.0, fade_ends(age, 0.1, 0.8))
    }

    pub(super) fn growth(&self, photo: impl Fn(Vec2) -> Vec3) -> Pose {
        let [reach, bend, grow_rate, ..] = self.stroke.knobs;
        let age = self.own(0, grow_rate);
        let grown = smoothstep(0.0, 0.75, age);
        let turns = bend * grown * self.lean();
        let pose = self.rest.turned(turns).moved(self.rest.turned(turns / 2.0).heading * (reach * grown));
        Pose { color: photo(pose.position), ..pose }.scaled(mix(0.3, 1.0, grown), fade_ends(age, 0.1, 0.25))
    }

    /// The share of its current life that has passed.
    fn age(&self) -> f32 {
        let mark = &self.instance.mark;
        self.clock.since(mark.born).phase(Rate::per_life(mark.life)).turns()
    }

    /// Which way it bends, and how much, from -1 to 1.
    fn lean(&self) -> f32 {
        2.0 * self.dice.random(1) - 1.0
    }
}

fn ease_out(age: f32) -> f32 {
    age * (2.0 - age)
}

fn point_on(path: &[Vec2; PATH_POINTS], along: f32) -> Vec2 {
    let place = along.clamp(0.0, 1.0) * (PATH_POINTS - 1) as f32;
    let index = (place as usize).min(PATH_POINTS - 2);
    path[index] + (path[index + 1] - path[index]) * (place - index as f32)
}
