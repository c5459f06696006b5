//! The particle simulations of a scene's objects.

use super::stage::Stage;
use crate::{Accountant, Cause, Charge, Memory};
use emberglass_audio::Channel;
use emberglass_formats::particle::ParticleTree;
use emberglass_formats::scene::{Bound, ObjectKind, ParticleOverride};
use emberglass_particles::{Batch, Instance, Overrides, Simulation, Surroundings};
use emberglass_script::{Change, Control, ParticleSetting};
use std::collections::BTreeMap;
use std::mem::discriminant;

/// Each object's particles.
pub(super) struct Emitters {
    emitters: BTreeMap<usize, Emitter>,
    accountant: Accountant,
    seed: u64,
}

#[derive(Default)]
struct Emitter {
    /// From when a plan first draws it.
    running: Option<(Simulation, Charge)>,
    /// What scripts have set.
    settings: Vec<ParticleSetting>,
    is_paused: bool,
    /// The particles that scripts have asked for.
    requested: u32,
    /// The actor's edition when its overrides were last worked out.
    tuned_at: Option<u64>,
}

impl Emitters {
    pub fn new(accountant: &Accountant, seed: u64) -> Self {
        Self { emitters: BTreeMap::new(), accountant: accountant.clone(), seed }
    }

    /// Starts an object's simulation unless it is running, and returns its batches.
    pub fn start(&mut self, stage: &Stage, object: usize, tree: &ParticleTree) -> Result<Vec<Batch>, Cause> {
        let emitter = self.emitters.entry(object).or_default();
        if emitter.running.is_none() {
            let overrides = overrides(stage, object, &emitter.settings);
            let label = format!("the particles of {}", stage.scene.objects[object]);
            let charge = self.accountant.charge(Memory::Cpu, &label, Simulation::bytes(tree, &overrides))?;
            emitter.running = Some((Simulation::new(tree, &overrides, self.seed.wrapping_add(object as u64)), charge));
            emitter.step(stage, object, 0.0, &surroundings(stage));
        }
        Ok(emitter.running.iter().flat_map(|(simulation, _)| simulation.batches()).cloned().collect())
    }

    pub fn advance(&mut self, stage: &Stage, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::ParticleOverride { layer, setting } => self.emitters.entry(layer).or_default().set(setting),
                Change::Particles { layer, control } => self.emitters.entry(layer).or_default().control(control),
                Change::Destroy { layer } => _ = self.emitters.remove(&layer),
                _ => {}
            }
        }
        let surroundings = surroundings(stage);
        for (&object, emitter) in &mut self.emitters {
            emitter.step(stage, object, stage.step.seconds as f32, &surroundings);
        }
    }

    pub fn write(&self, object: usize, batch: usize, out: &mut Vec<Instance>) {
        if let Some((simulation, _)) = self.emitters.get(&object).and_then(|emitter| emitter.running.as_ref()) {
            simulation.write(batch, out);
        }
    }
}

impl Emitter {
    fn set(&mut self, setting: ParticleSetting) {
        self.settings.retain(|earlier| match (*earlier, setting) {
            (ParticleSetting::ControlPoint(earlier, _), ParticleSetting::ControlPoint(point, _)) => earlier != point,
            _ => discriminant(earlier) != discriminant(&setting),
        });
        self.settings.push(setting);
        self.tuned_at = None;
    }

    fn control(&mut self, control: Control) {
        match control {
            Control::Emit(count) => self.requested = self.requested.saturating_add(count),
            Control::Play | Control::Pause | Control::Stop => {
                (self.is_paused, self.tuned_at) = (control != Control::Play, None)
            }
            Control::Frame(_) | Control::Rate(_) | Control::Join => {}
        }
        self.running.iter_mut().filter(|_| control == Control::Stop).for_each(|(simulation, _)| simulation.clear());
    }

    fn step(&mut self, stage: &Stage, object: usize, seconds: f32, surroundings: &Surroundings) {
        let (actor, Some((simulation, _))) = (&stage.actors[object], &mut self.running) else { return };
        if self.tuned_at.replace(actor.edition) != Some(actor.edition) {
            let overrides = overrides(stage, object, &self.settings);
            simulation
                .set_overrides(&Overrides { count: if self.is_paused { 0.0 } else { overrides.count }, ..overrides });
        }
        if !actor.is_shown {
            return simulation.clear();
        }
        if self.requested > 0 {
            simulation.emit(std::mem::take(&mut self.requested));
        }
        simulation.step(seconds, &Surroundings { world: actor.world, ..*surroundings });
    }
}

fn surroundings(stage: &Stage) -> Surroundings {
    let mut surroundings = Surroundings { pointer: stage.view.point_under(stage.pointer()), ..Default::default() };
    stage.step.spectrum.reduce(Channel::Left, &mut surroundings.spectrum_left);
    stage.step.spectrum.reduce(Channel::Right, &mut surroundings.spectrum_right);
    surroundings
}

fn overrides(stage: &Stage, object: usize, settings: &[ParticleSetting]) -> Overrides {
    let mut overrides = match &stage.scene.objects[object].kind {
        ObjectKind::Particle { overrides, .. } => resolve(stage, overrides),
        _ => Overrides::default(),
    };
    for &setting in settings {
        match setting {
            ParticleSetting::Alpha(alpha) => overrides.alpha = alpha,
            ParticleSetting::Size(size) => overrides.size = size,
            ParticleSetting::Speed(speed) => overrides.speed = speed,
            ParticleSetting::Lifetime(lifetime) => overrides.lifetime = lifetime,
            ParticleSetting::Count(count) => overrides.count = count,
            ParticleSetting::Rate(rate) => overrides.rate = rate,
            ParticleSetting::Color(color) => overrides.color = Some(color),
            ParticleSetting::ControlPoint(point, position) => overrides.control_points[point] = Some(position),
            ParticleSetting::Brightness(_) => {}
        }
    }
    overrides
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
