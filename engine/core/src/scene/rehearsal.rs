//! Finding out what a scene keeps changing before its first plan is made, which saves making a second at once.

use super::Show;
use super::backstage::{Crew, Request};
use super::stage::{Cue, Stage};
use crate::{Accountant, Cause, Options, Step, Worker};
use emberglass_audio::Spectrum;

const STEPS: u64 = 8;

impl Show {
    /// Plays the first steps on another stage, with scripts of its own and with music. Only what it learns is kept.
    pub(super) fn rehearse(
        &mut self,
        mut stage: Stage,
        options: &Options,
        accountant: &Accountant,
    ) -> Result<(), Cause> {
        let mut supply = self.lower()?.supply;
        let options = Options { worker: Worker::Blocking, ..options.clone() };
        let mut crew = Crew::new(&stage, self.assets.library().clone(), &options, accountant)?;
        let mut step = self.stage.step;
        for sequence in 1..=STEPS {
            let request = Request { cue: Cue { sequence, step, properties: Vec::new() }, size: options.size };
            // If scripts fail here, they will fail in their own time.
            let Ok(Some(packet)) = crew.send(request).and_then(|()| crew.receive(true)) else { break };
            packet.move_on(&mut stage)?;
            supply.watch(&stage, &mut self.liveness);

            let level = f32::from(stage.project.supports_audio_processing) * (sequence % 2) as f32;
            let spectrum = Spectrum { left: [level; _], right: [level; _] };
            step = Step { seconds: 1.0 / 30.0, spectrum, local_time: step.local_time + 1.0 / 30.0, ..step };
        }
        self.liveness.forget_switches();
        Ok(())
    }
}
