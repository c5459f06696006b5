//! What a scene has been seen to change.
//!
//! Any script can set anything, so nothing can be known to be constant. A plan assumes that everything is, until it is
//! seen to change; from then on it is *live*, an input of every later plan.

use super::quantity::{Floats, Quantity};
use super::stage::Stage;
use emberglass_graph::Clock;

/// What changes within this many steps of a plan being made is taken to change in every frame.
const SETTLING_STEPS: u64 = 2;

/// A layer or effect that is switched once gets a plan without it. Twice in this many seconds, and it is live.
const FLICKER_SECONDS: f64 = 10.0;

/// After this many plans have been outgrown, whatever a script can move or tint is live, so that planning stops.
const MOST_SURPRISES: u32 = 12;

#[derive(Default)]
pub(super) struct Liveness {
    live: Vec<(Quantity, Floats, Clock)>,
    /// When each switch was last thrown.
    switched: Vec<(Quantity, f64)>,
    /// The matrices whose scale has changed too much for a plan to fit buffers to it.
    zooming: Vec<Quantity>,
    surprises: u32,
    /// When the plan that was last outgrown was made.
    last_surprised: u64,
}

impl Liveness {
    /// The floats of a quantity that a plan must read from its inputs, and how often they change.
    pub fn of(&self, stage: &Stage, quantity: &Quantity) -> (Floats, Clock) {
        let seen = self.live.iter().find(|(known, ..)| known == quantity).map(|&(_, floats, clock)| (floats, clock));
        let is_scriptable = matches!(
            quantity,
            Quantity::Matrix(transform) | Quantity::InverseMatrix(transform) if transform.object.is_some()
        ) || matches!(quantity, Quantity::Tint(_) | Quantity::Text(_));
        let feared = (is_scriptable && self.surprises >= MOST_SURPRISES).then_some((!0, Clock::Event));
        [quantity.foreseen(stage), seen, feared]
            .into_iter()
            .flatten()
            .fold((0, Clock::Event), |all, (floats, clock)| {
                (all.0 | floats, if clock == Clock::Frame { clock } else { all.1 })
            })
    }

    pub fn is_zooming(&self, quantity: &Quantity) -> bool {
        self.zooming.contains(quantity)
    }

    pub fn learn_zooming(&mut self, quantity: &Quantity) {
        self.zooming.push(quantity.clone());
    }

    pub fn forget_switches(&mut self) {
        self.switched.clear();
    }

    /// Takes note that some floats changed under a plan that was made at step `planned_at`.
    pub fn learn(&mut self, stage: &Stage, quantity: &Quantity, changed: Floats, planned_at: u64) {
        let is_switch = matches!(quantity, Quantity::Shown(_) | Quantity::EffectShown(..));
        if is_switch {
            self.switched.retain(|(_, time)| stage.time - time < FLICKER_SECONDS);
            if self.switched.iter().all(|(known, _)| known != quantity) {
                return self.switched.push((quantity.clone(), stage.time));
            }
        }
        self.surprises += u32::from(std::mem::replace(&mut self.last_surprised, planned_at) != planned_at);
        let floats = quantity.companions(changed);
        match self.live.iter_mut().find(|(known, ..)| known == quantity) {
            Some((_, known, _)) => *known |= floats,
            None => {
                let clock = if stage.sequence - planned_at <= SETTLING_STEPS && !is_switch {
                    Clock::Frame
                } else {
                    Clock::Event
                };
                self.live.push((quantity.clone(), floats, clock));
            }
        }
    }
}
