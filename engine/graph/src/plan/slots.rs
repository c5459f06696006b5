//! Alias: gives each chain a target, and hands that target on after the chain's last reader.

use super::{Action, Lifetime, Place, Plan, Step, Target};
use crate::{Buffer, Rate};
use emberglass_device::Rect;
use std::sync::Arc;

/// Successive versions of an image that share one target.
pub(super) struct Chain {
    pub label: Arc<str>,
    pub buffer: Buffer,
    /// Its pixels must still be there in later frames.
    pub is_exclusive: bool,
    /// It begins with what the last frame left.
    pub is_history: bool,
    /// It ends with what the next frame will find.
    pub is_carried: bool,
    /// Where its draws may write.
    pub drawn: Vec<Rect>,
    /// Where what one frame leaves would show in the next: under a blend, or a draw that may not cover the same pixels.
    pub stale: Vec<Rect>,
}

impl Chain {
    pub fn new(label: Arc<str>, buffer: Buffer) -> Self {
        let (drawn, stale) = Default::default();
        Self { label, buffer, is_exclusive: false, is_history: false, is_carried: false, drawn, stale }
    }
}

/// The targets that a step reads, other than its own.
pub(super) fn reads(step: &Step) -> impl Iterator<Item = usize> {
    let (copied, sampled) = match &step.action {
        Action::Begin(_) => (None, &[][..]),
        Action::Copy { source, .. } => (Some(*source), &[][..]),
        Action::Draw(call) => (None, &call.textures[..]),
    };
    copied.into_iter().chain(sampled.iter().filter_map(|(place, _)| match *place {
        Place::Target(target) => Some(target),
        Place::Texture(_) => None,
    }))
}

/// Replaces the chains that `plan` names by targets. `carried` pairs each history's chain with its successor's.
pub(super) fn assign(mut plan: Plan, chains: &[Chain], carried: &[[usize; 2]], alias: bool) -> Plan {
    let slots = allocate(&mut plan, chains, alias);
    for step in &mut plan.steps {
        step.target = slots[step.target];
        match &mut step.action {
            Action::Begin(_) => {}
            Action::Copy { source, .. } => *source = slots[*source],
            Action::Draw(call) => {
                for (place, _) in &mut call.textures {
                    match place {
                        Place::Target(target) => *target = slots[*target],
                        Place::Texture(texture) => plan.textures[*texture].setup_only &= step.rate == Rate::Never,
                    }
                }
            }
        }
    }
    plan.output = slots[plan.output];
    let carried: Vec<[usize; 2]> = carried.iter().map(|pair| pair.map(|chain| slots[chain])).collect();
    plan.histories.iter_mut().zip(&carried).for_each(|(history, &[target, _])| history.target = target);
    plan.swaps = rotation(carried);

    let repeated = || plan.steps.iter().filter(|step| step.rate != Rate::Never);
    let written = repeated().map(|step| step.target).chain(plan.histories.iter().map(|history| history.target));
    let lifetimes = (repeated().flat_map(reads).map(|target| (target, Lifetime::Kept)))
        .chain(written.map(|target| (target, Lifetime::Scratch)))
        .chain([(plan.output, Lifetime::Kept)]);
    for (target, lifetime) in lifetimes {
        plan.targets[target].lifetime = lifetime;
    }
    plan
}

/// The target of each chain.
fn allocate(plan: &mut Plan, chains: &[Chain], alias: bool) -> Vec<usize> {
    // Steps count from 1, so that a history is alive from before the first.
    let mut lifetimes: Vec<[usize; 2]> =
        chains.iter().map(|chain| [if chain.is_history { 0 } else { usize::MAX }, 0]).collect();
    for (time, step) in (1..).zip(&plan.steps) {
        for chain in reads(step).chain([step.target]) {
            lifetimes[chain] = [lifetimes[chain][0].min(time), time];
        }
    }
    let mut order: Vec<usize> = (0..chains.len()).collect();
    order.sort_by_key(|&chain| lifetimes[chain][0]);

    let mut slots = vec![0; chains.len()];
    let mut tenants: Vec<(Buffer, usize)> = Vec::new();
    for index in order {
        let (chain, [first, last]) = (&chains[index], lifetimes[index]);
        let Buffer { size, format, .. } = chain.buffer;
        let fits = |other: Buffer| other == chain.buffer || alias && (other.size, other.format) == (size, format);
        let vacant = tenants.iter().position(|&(buffer, until)| !chain.is_exclusive && until < first && fits(buffer));
        let tenant = (chain.buffer, if chain.is_exclusive || chain.is_carried { usize::MAX } else { last });
        slots[index] = vacant.unwrap_or(tenants.len());
        match vacant {
            Some(slot) => tenants[slot] = tenant,
            None => {
                tenants.push(tenant);
                plan.targets.push(Target { label: chain.label.clone(), size, format, lifetime: Lifetime::Setup });
            }
        }
    }
    slots
}

/// Swaps that leave each history's target holding what its successor's did.
fn rotation(mut moves: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
    let mut swaps = Vec::new();
    while let Some([history, next]) = moves.pop() {
        if history != next {
            swaps.push([history, next]);
            moves.iter_mut().filter(|[_, source]| *source == history).for_each(|[_, source]| *source = next);
        }
    }
    swaps
}
