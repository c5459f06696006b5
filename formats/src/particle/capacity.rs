//! How much room a tree of systems needs.

use super::{Initializer, ParticleSystem, Trigger};
use crate::{Cause, limits};

/// The most particles, or quads that draw them, in one tree.
pub const MAX_QUADS: u64 = 2_000_000;

/// The most copies of systems that one tree may keep going.
pub const MAX_COPIES: u64 = 16_384;

/// Room is always kept for `count` and `lifetime` overrides of 2 each, the ends of the editor's sliders.
pub(super) const USUAL_HEADROOM: f32 = 4.0;

/// The room that one system needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capacity {
    /// Copies alive at once.
    pub copies: usize,
    /// Particles in each copy.
    pub particles: usize,
}

/// The room for each system when overrides multiply its population by `headroom`.
///
/// Authors often set `maxcount` far above what their emitters can fill, so rate and lifetime bound it as well.
pub(super) fn capacities(systems: &[ParticleSystem], headroom: f32) -> Result<Vec<Capacity>, Cause> {
    let mut capacities: Vec<Capacity> = Vec::with_capacity(systems.len());
    let (mut all_copies, mut all_quads) = (0, 0);
    for system in systems {
        let copies = system.link.map_or(1, |link| {
            let each = if link.trigger == Trigger::Static { 1 } else { link.max_copies };
            capacities[link.parent].copies as u64 * u64::from(each)
        });
        let particles = population(system, headroom);
        let quads: u64 = system.renderers.iter().map(|renderer| u64::from(renderer.style.quads())).sum();
        all_copies += copies;
        all_quads = copies.saturating_mul(u64::from(particles) * quads.max(1)).saturating_add(all_quads);
        limits::check("the number of particle systems running at once", all_copies, MAX_COPIES)?;
        limits::check("the number of quads that the particles need", all_quads, MAX_QUADS)?;
        let particles = if copies == 0 { 0 } else { particles as usize };
        capacities.push(Capacity { copies: copies as usize, particles });
    }
    Ok(capacities)
}

fn population(system: &ParticleSystem, headroom: f32) -> u32 {
    /// A long step's births arrive together.
    const LONG_STEP: f32 = 0.25;
    let lifetime = system.initializers.iter().fold(1.0, |lifetime, initializer| match initializer {
        Initializer::Lifetime(random) => random.span.from.max(random.span.to).max(0.0),
        _ => lifetime,
    });
    let each = system.emitters.iter().map(|emitter| {
        let bursts = if emitter.periods.is_some() && emitter.burst > 0 { f32::MAX } else { emitter.burst as f32 };
        (emitter.rate * (lifetime + LONG_STEP) * headroom).ceil() + bursts
    });
    (each.sum::<f32>() as u32).min(system.max_count)
}
