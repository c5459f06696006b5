//! The particle simulations of a scene's objects.

use super::stage::Stage;
use crate::{Accountant, Cause, Charge, Memory};
use emberglass_audio::Channel;
use emberglass_formats::particle::ParticleTree;
use emberglass_formats::scene::{Bound, ParticleOverride};
use emberglass_particles::{Batch, Instance, Overrides, Simulation, Surroundings};
use std::collections::BTreeMap;

/// Each object's simulation, from when a plan first draws it.
pub(super) struct Emitters {
    running: BTreeMap<usize, (Simulation, Charge)>,
    accountant: Accountant,
    seed: u64,
}

impl Emitters {
    pub fn new(accountant: &Accountant, seed: u64) -> Self {
        Self { running: BTreeMap::new(), accountant: accountant.clone(), seed }
    }

    /// Starts an object's simulation unless it is running, and returns its batches.
    pub fn start(
        &mut self,
        stage: &Stage,
        object: usize,
        tree: &ParticleTree,
        overrides: &ParticleOverride,
    ) -> Result<Vec<Batch>, Cause> {
        if !self.running.contains_key(&object) {
            let overrides = resolve(stage, overrides);
            let label = format!("the particles of {}", stage.scene.objects[object]);
            let charge = self.accountant.charge(Memory::Cpu, &label, Simulation::bytes(tree, &overrides))?;
            let simulation = Simulation::new(tree, &overrides, self.seed.wrapping_add(object as u64));
            self.running.insert(object, (simulation, charge));
        }
        Ok(self.running[&object].0.batches().to_vec())
    }

    pub fn advance(&mut self, stage: &Stage) {
        let mut surroundings = Surroundings { pointer: stage.view.point_under(stage.pointer()), ..Default::default() };
        stage.step.spectrum.reduce(Channel::Left, &mut surroundings.spectrum_left);
        stage.step.spectrum.reduce(Channel::Right, &mut surroundings.spectrum_right);
        for (&object, (simulation, _)) in &mut self.running {
            let actor = &stage.actors[object];
            match actor.is_shown {
                true => {
                    simulation.step(stage.step.seconds as f32, &Surroundings { world: actor.world, ..surroundings })
                }
                false => simulation.clear(),
            }
        }
    }

    pub fn write(&self, object: usize, batch: usize, out: &mut Vec<Instance>) {
        self.running[&object].0.write(batch, out);
    }
}

fn resolve(stage: &Stage, overrides: &ParticleOverride) -> Overrides {
    let values = &stage.values;
    let vector = |bound: &Option<Bound<_>>| bound.as_ref().map(|bound| bound.resolve(values));
    Overrides {
        alpha: overrides.alpha.resolve(values),
        size: overrides.size.resolve(values),
        speed: overrides.speed.resolve(values),
        lifetime: overrides.lifetime.resolve(values),
        count: overrides.count.resolve(values),
        rate: overrides.rate.resolve(values),
        color: vector(&overrides.color),
        color_multiplies: stage.scene.version < 5,
        control_points: overrides.control_points.each_ref().map(vector),
    }
}
