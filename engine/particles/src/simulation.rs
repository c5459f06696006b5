//! One scene object's tree of systems.

use emberglass_formats::particle::{Animation, Capacity, ParticleSystem, ParticleTree, Renderer, Style, Trigger};
use fastrand::Rng;
use glam::Affine3A;

use crate::node::Node;
use crate::step::{Interval, Moment, World};
use crate::tuning::{Tuning, factor};
use crate::{Batch, Instance, Overrides, Surroundings};

/// The longest step, in seconds of the scene.
const MAX_FRAME: f32 = 0.25;

/// From this many seconds a frame, forces run in two halves.
const SLOW_FRAME: f32 = 0.05;

/// The largest `rate` override.
const MAX_RATE: f32 = 1000.0;

/// The most steps spent on `starttime`.
const MAX_START_STEPS: u64 = 4000;

/// The most work spent on `starttime`, in steps of one module on one particle.
const MAX_START_WORK: u64 = 100_000_000;

/// The work of placing one copy and its control points, in the same unit.
const COPY_WORK: usize = 32;

/// Plays one scene object's tree of particle systems.
pub struct Simulation {
    nodes: Vec<Node>,
    batches: Vec<Batch>,
    /// The node and the renderer of each batch.
    sources: Vec<(usize, Renderer)>,
    /// How many steps of `starttime` the size of the tree allows.
    start_steps: u64,
    rate: f32,
    time: f64,
    world: World,
    started: bool,
}

impl Simulation {
    /// Takes all the memory that it will need. `overrides` decide how much room is kept for particles.
    pub fn new(tree: &ParticleTree, overrides: &Overrides, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (mut nodes, mut batches, mut sources) = (Vec::with_capacity(tree.systems().len()), Vec::new(), Vec::new());
        for (index, (system, capacity)) in sized(tree, overrides).enumerate() {
            nodes.push(Node::new(system, capacity, overrides, rng.fork()));
            batches.extend(system.renderers.iter().map(|renderer| batch(system, renderer, capacity)));
            sources.extend(system.renderers.iter().map(|renderer| (index, *renderer)));
        }
        Self {
            nodes,
            batches,
            sources,
            start_steps: (MAX_START_WORK / step_work(tree, overrides)).min(MAX_START_STEPS),
            rate: rate(overrides),
            // Objects that play the same file must not share their gusts.
            time: rng.f64() * 1000.0,
            world: World::new(Affine3A::IDENTITY),
            started: false,
        }
    }

    /// The memory that [`Self::new`] takes for these arguments, at most.
    pub fn bytes(tree: &ParticleTree, overrides: &Overrides) -> u64 {
        /// A batch, its defines and its source, in vectors that may be only partly full.
        const BATCH: usize = 4 * (size_of::<Batch>() + size_of::<&str>() * 2 + size_of::<(usize, Renderer)>());
        let each = sized(tree, overrides).map(|(system, capacity)| {
            Node::bytes(system, capacity) + (system.renderers.len() * (BATCH + system.material.len())) as u64
        });
        each.sum()
    }

    /// One draw each, in drawing order.
    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    /// Takes new overrides, from the next step on.
    pub fn set_overrides(&mut self, overrides: &Overrides) {
        self.rate = rate(overrides);
        self.nodes.iter_mut().for_each(|node| node.tuning = Tuning::new(&node.system, overrides));
    }

    /// Emits `count` more particles of the root system in the next step, as far as there is room.
    pub fn emit(&mut self, count: u32) {
        self.nodes[0].request(count as usize);
    }

    /// Removes every particle, as when the object is hidden. The next step starts it again.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.started) {
            self.nodes.iter_mut().for_each(Node::clear);
        }
    }

    /// Advances by `seconds` of the scene, at most a quarter. The first step runs `starttime` beforehand.
    pub fn step(&mut self, seconds: f32, surroundings: &Surroundings) {
        self.world = World::new(Affine3A::from_mat4(surroundings.world));
        if !self.started {
            self.run_start_time(surroundings);
        }
        if seconds * self.rate > 0.0 {
            let frame = seconds.min(MAX_FRAME);
            let parts = if frame >= SLOW_FRAME { 2 } else { 1 };
            self.advance(Interval::new(frame, self.rate, parts), surroundings, 0.0);
        }
        self.nodes.iter_mut().for_each(Node::dress);
    }

    /// Appends the quads of a batch to `out`, at most its capacity, leaving out those that cannot be seen.
    pub fn write(&self, batch: usize, out: &mut Vec<Instance>) {
        let (node, renderer) = &self.sources[batch];
        self.nodes[*node].write(renderer, &self.world, out);
    }

    fn run_start_time(&mut self, surroundings: &Surroundings) {
        let systems = self.nodes.iter().map(|node| &node.system);
        let Some(longest) = systems.rev().max_by(|a, b| a.start_time.total_cmp(&b.start_time)) else { return };
        let frame = if longest.max_count >= 500 { 0.2 } else { 0.05 };
        for steps_left in (1..=((longest.start_time / frame).round() as u64).min(self.start_steps)).rev() {
            self.advance(Interval::new(frame, 1.0, 1), surroundings, (steps_left as f32 - 0.5) * frame);
        }
    }

    /// Runs one step. A system with a `starttime` below `lead`, the time left before the first frame, waits.
    fn advance(&mut self, interval: Interval, surroundings: &Surroundings, lead: f32) {
        self.time += f64::from(interval.seconds);
        let moment = Moment { interval, time: self.time, world: self.world, surroundings };
        for index in 0..self.nodes.len() {
            let (earlier, rest) = self.nodes.split_at_mut(index);
            let node = &mut rest[0];
            node.react(earlier, &self.world, !self.started);
            if node.system.start_time >= lead || node.system.link.is_some_and(|link| link.trigger != Trigger::Static) {
                node.advance(earlier, &moment);
            }
        }
        self.started = true;
    }
}

fn rate(overrides: &Overrides) -> f32 {
    factor(overrides.rate).clamp(0.0, MAX_RATE)
}

fn sized<'a>(tree: &'a ParticleTree, overrides: &Overrides) -> impl Iterator<Item = (&'a ParticleSystem, Capacity)> {
    let growth = factor(overrides.count).max(1.0) * factor(overrides.lifetime).max(1.0);
    tree.systems().iter().zip(tree.capacities(growth))
}

/// The most work in one step. Each child counts as a module, because it looks through its parent's events.
fn step_work(tree: &ParticleTree, overrides: &Overrides) -> u64 {
    let each = sized(tree, overrides).enumerate().map(|(index, (system, capacity))| {
        let children = tree.systems().iter().filter(|other| other.link.is_some_and(|link| link.parent == index));
        let modules = 1 + system.emitters.len() + system.initializers.len() + system.forces.len() + children.count();
        capacity.copies as u64 * (COPY_WORK + (capacity.particles + 1) * modules) as u64
    });
    each.sum()
}

fn batch(system: &ParticleSystem, renderer: &Renderer, capacity: Capacity) -> Batch {
    let is_ribbon = matches!(renderer.style, Style::Rope(_) | Style::RopeTrail(_));
    let defines = [
        ("RIBBON", is_ribbon),
        ("FRAMEBLEND", !is_ribbon && matches!(system.animation, Animation::Sequence { blend: true, .. })),
        ("FACEEYE", system.perspective && matches!(renderer.style, Style::SpriteTrail { .. })),
    ];
    Batch {
        material: system.material.clone(),
        capacity: (capacity.copies * capacity.particles) as u32 * renderer.style.quads(),
        defines: defines.into_iter().filter_map(|(name, on)| on.then_some(name)).collect(),
        perspective: system.perspective,
        world_space: system.world_space,
    }
}
