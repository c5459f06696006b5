//! One running copy of a system.

use emberglass_formats::particle::{CONTROL_POINTS, ParticleSystem};
use fastrand::Rng;
use glam::{Affine3A, Vec3A};

use crate::birth::Birth;
use crate::columns::{Columns, Particle};
use crate::emitter::EmitterClock;
use crate::forces;
use crate::step::Step;
use crate::trail::Paths;

/// What a copy is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// Free to be started.
    Idle,
    Emitting,
    /// What it followed is gone; its particles live out their time.
    Fading,
}

/// One copy of a system, with its own particles.
pub(crate) struct Swarm {
    pub state: State,
    /// From the system's own space to the object's.
    pub placement: Affine3A,
    /// The copy of the parent system that started it.
    pub parent: usize,
    /// The serial number of the particle that it moves with.
    pub leader: Option<u64>,
    /// In the space of the simulation, as of the latest step.
    pub control_points: [Vec3A; CONTROL_POINTS],
    pub particles: Columns,
    pub paths: Option<Paths>,
    pub events: Events,
    clocks: Vec<EmitterClock>,
    capacity: usize,
    /// Births since it was started.
    turn: u64,
    /// The rows that a step removes; kept for its memory.
    dead: Vec<usize>,
}

/// What happened to a copy in the latest step, for its children.
#[derive(Default)]
pub(crate) struct Events {
    pub started: bool,
    pub released: bool,
    /// How many of the last particles are new.
    pub births: usize,
    /// Where particles died.
    pub deaths: Vec<Vec3A>,
}

impl Events {
    pub fn clear(&mut self) {
        (self.started, self.released, self.births) = (false, false, 0);
        self.deaths.clear();
    }
}

impl Swarm {
    /// The memory that [`Self::new`] takes.
    pub fn bytes(system: &ParticleSystem, capacity: usize) -> usize {
        let row =
            Columns::ROW_BYTES + size_of::<usize>() + size_of::<Vec3A>() + system.trail().map_or(0, Paths::row_bytes);
        size_of::<Self>() + system.emitters.len() * size_of::<EmitterClock>() + capacity * row
    }

    pub fn new(system: &ParticleSystem, capacity: usize) -> Self {
        Self {
            state: State::Idle,
            placement: Affine3A::IDENTITY,
            parent: 0,
            leader: None,
            control_points: Default::default(),
            particles: Columns::with_capacity(capacity),
            paths: system.trail().map(|trail| Paths::new(trail, capacity)),
            events: Events { deaths: Vec::with_capacity(capacity), ..Events::default() },
            clocks: vec![EmitterClock::default(); system.emitters.len()],
            capacity,
            turn: 0,
            dead: Vec::with_capacity(capacity),
        }
    }

    /// Starts the emitters from their beginning.
    pub fn start(&mut self, parent: usize, leader: Option<u64>) {
        (self.state, self.parent, self.leader, self.turn) = (State::Emitting, parent, leader, 0);
        self.clocks.iter_mut().for_each(EmitterClock::restart);
        self.events.started = true;
    }

    /// Makes its first emitter give `count` more particles in the next step, even if it has finished.
    pub fn request(&mut self, count: usize) {
        if let Some(clock) = self.clocks.first_mut() {
            (clock.requested, self.state) = (clock.requested.saturating_add(count), State::Emitting);
        }
    }

    /// Stops emitting and lets go of the leader.
    pub fn release(&mut self) {
        (self.state, self.leader, self.events.released) = (State::Fading, None, true);
    }

    pub fn clear(&mut self) {
        (self.state, self.leader) = (State::Idle, None);
        self.particles.clear();
        self.paths.iter_mut().for_each(Paths::clear);
    }

    /// Ages and kills, emits, then moves. `serial` counts the births of all copies of the system.
    pub fn advance(&mut self, system: &ParticleSystem, step: &Step, serial: &mut u64, rng: &mut Rng) {
        let seconds = step.moment.interval.seconds;
        self.age(seconds);
        if self.state == State::Emitting {
            self.emit(system, step, serial, rng);
        }
        forces::apply(&system.forces, &mut self.particles, step);
        if let Some(paths) = &mut self.paths {
            paths.record(&self.particles.position, seconds);
        }
        let spent = || self.clocks.iter().zip(&system.emitters).all(|(clock, emitter)| clock.is_spent(emitter));
        if self.particles.len() == 0 && self.leader.is_none() && (self.state == State::Fading || spent()) {
            self.state = State::Idle;
        }
    }

    fn age(&mut self, seconds: f32) {
        self.dead.clear();
        for (index, (age, lifetime)) in self.particles.age.iter_mut().zip(&self.particles.lifetime).enumerate() {
            *age += seconds;
            if *age >= *lifetime {
                self.dead.push(index);
                self.events.deaths.push(self.particles.position[index]);
            }
        }
        self.particles.remove(&self.dead);
        self.paths.iter_mut().for_each(|paths| paths.remove(&self.dead));
    }

    fn emit(&mut self, system: &ParticleSystem, step: &Step, serial: &mut u64, rng: &mut Rng) {
        for (clock, emitter) in self.clocks.iter_mut().zip(&system.emitters) {
            let births = clock.advance(emitter, step, rng).min(self.capacity - self.particles.len());
            for _ in 0..births {
                let particle = Birth { step, rng, turn: self.turn }.particle(emitter, &system.initializers);
                self.paths.iter_mut().for_each(|paths| paths.push(particle.position));
                self.particles.push(Particle { serial: *serial, ..particle });
                self.turn += 1;
                *serial += 1;
            }
            self.events.births += births;
        }
    }
}
