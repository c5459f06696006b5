//! When an emitter gives birth.

use emberglass_formats::particle::Emitter;
use fastrand::Rng;

use crate::step::Step;

/// The progress of one emitter in one copy of a system.
#[derive(Clone, Copy, Default)]
pub(crate) struct EmitterClock {
    elapsed: f64,
    /// The part of a birth that earlier steps left over.
    owed: f32,
    spell: Spell,
    /// Births that were asked for from outside.
    pub requested: usize,
}

#[derive(Clone, Copy)]
enum Spell {
    Resting { seconds: f32 },
    Emitting { seconds: f32, births: f32 },
}

impl Default for Spell {
    fn default() -> Self {
        Self::Resting { seconds: 0.0 }
    }
}

impl EmitterClock {
    /// Advances by a step and returns how many particles it asks for.
    pub fn advance(&mut self, emitter: &Emitter, step: &Step, rng: &mut Rng) -> usize {
        self.scheduled(emitter, step, rng).saturating_add(std::mem::take(&mut self.requested))
    }

    pub fn restart(&mut self) {
        *self = Self { requested: self.requested, ..Self::default() };
    }

    fn scheduled(&mut self, emitter: &Emitter, step: &Step, rng: &mut Rng) -> usize {
        let (start, before) = (f64::from(emitter.delay), self.elapsed);
        self.elapsed += f64::from(step.moment.interval.seconds);
        let active = (self.elapsed.min(start + f64::from(emitter.duration)) - before.max(start)) as f32;
        if active <= 0.0 {
            return 0;
        }
        let mut burst = 0;
        if let Spell::Resting { seconds } = &mut self.spell {
            *seconds -= active;
            if *seconds > 0.0 {
                return 0;
            }
            burst = emitter.burst as usize;
            let (seconds, births) = emitter.periods.map_or((f32::INFINITY, f32::INFINITY), |periods| {
                (periods.duration.at(rng.f32()), periods.max_births * step.tuning.count)
            });
            self.spell = Spell::Emitting { seconds, births };
        }
        let rate = emitter.rate * step.tuning.count * step.moment.surroundings.response(emitter.audio);
        self.owed += (rate * active).max(0.0).min(u32::MAX as f32);
        let mut due = if emitter.one_per_step { self.owed.min(1.0) } else { self.owed }.floor();
        self.owed = self.owed.fract();
        if let (Spell::Emitting { seconds, births }, Some(periods)) = (&mut self.spell, emitter.periods) {
            due = due.min(births.ceil());
            *births -= due;
            *seconds -= active;
            if *seconds <= 0.0 {
                self.spell = Spell::Resting { seconds: periods.pause.at(rng.f32()) };
            }
        }
        burst.saturating_add(due as usize)
    }

    /// Whether it will never ask for another particle.
    pub fn is_spent(&self, emitter: &Emitter) -> bool {
        let burst_only = emitter.rate == 0.0 && emitter.periods.is_none();
        self.elapsed >= f64::from(emitter.delay) + f64::from(emitter.duration)
            || burst_only && matches!(self.spell, Spell::Emitting { .. })
    }
}
