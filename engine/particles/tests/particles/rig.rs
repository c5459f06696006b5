//! Builds small systems and plays them.

use emberglass_formats::files::MemoryFiles;
use emberglass_formats::particle::ParticleTree;
use emberglass_particles::{Instance, Overrides, Simulation, Surroundings};
use glam::Vec3;
use serde_json::{Value, json};

/// Short enough that forces act in full, and exact in binary.
pub const STEP: f32 = 1.0 / 64.0;

/// A particle file under construction.
#[derive(Clone)]
pub struct System(pub Value);

impl System {
    /// No modules at all.
    pub fn empty() -> Self {
        Self(json!({ "material": "m.json", "maxcount": 5000 }))
    }

    /// `count` particles at the origin, at once.
    pub fn burst(count: u32) -> Self {
        Self::empty().add("emitter", "sphererandom", json!({ "rate": 0, "instantaneous": count, "distancemax": 0 }))
    }

    /// One particle, a unit wide, that lives for 4 s.
    pub fn one() -> Self {
        Self::burst(1).fixed("sizerandom", 2).fixed("lifetimerandom", 4)
    }

    /// A particle at the origin in every step.
    pub fn stream() -> Self {
        Self::empty().add("emitter", "sphererandom", json!({ "rate": 1.0 / STEP, "distancemax": 0 }))
    }

    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0[key] = value.into();
        self
    }

    /// Sets an option of the first emitter.
    pub fn emitting(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0["emitter"][0][key] = value.into();
        self
    }

    pub fn add(self, list: &str, name: &str, mut options: Value) -> Self {
        options["name"] = name.into();
        let mut modules = self.0[list].as_array().cloned().unwrap_or_default();
        modules.push(options);
        self.set(list, modules)
    }

    /// Adds a range initializer that always gives `value`.
    pub fn fixed(self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.add("initializer", name, json!({ "min": value, "max": value }))
    }

    pub fn operator(self, name: &str, options: Value) -> Self {
        self.add("operator", name, options)
    }

    pub fn moving(self, velocity: &str) -> Self {
        self.fixed("velocityrandom", velocity).operator("movement", json!({}))
    }

    /// Makes each quad's `along` its particle's velocity times its width.
    pub fn showing_velocity(self) -> Self {
        self.add("renderer", "spritetrail", json!({ "length": 1, "maxlength": 1e9 }))
    }

    pub fn play(self) -> Rig {
        self.play_with(Overrides::default())
    }

    pub fn play_with(self, overrides: Overrides) -> Rig {
        Rig::new(&tree([self]).unwrap(), overrides, 1)
    }
}

/// Loads the first of `systems`, which are the files `0`, `1` and so on.
pub fn tree(systems: impl IntoIterator<Item = System>) -> emberglass_formats::Result<ParticleTree> {
    let files = systems.into_iter().enumerate().map(|(index, system)| (index.to_string(), system.0.to_string()));
    ParticleTree::load(&MemoryFiles::from_iter(files), "0")
}

/// A simulation and the scene around it.
pub struct Rig {
    pub simulation: Simulation,
    pub surroundings: Surroundings,
}

impl Rig {
    pub fn new(tree: &ParticleTree, overrides: Overrides, seed: u64) -> Self {
        assert_eq!(tree.gaps(), [""; 0]);
        Self { simulation: Simulation::new(tree, &overrides, seed), surroundings: Surroundings::default() }
    }

    /// Takes one step, and gives the quads of the last batch.
    pub fn step(&mut self, seconds: f32) -> Vec<Instance> {
        self.simulation.step(seconds, &self.surroundings);
        let mut quads = Vec::new();
        self.simulation.write(self.simulation.batches().len() - 1, &mut quads);
        quads
    }

    /// Takes the step in which bursts are born.
    pub fn start(&mut self) -> Vec<Instance> {
        self.step(STEP)
    }

    /// Takes `seconds` of ordinary steps.
    pub fn run(&mut self, seconds: f32) -> Vec<Instance> {
        (0..(seconds / STEP).round() as u32).map(|_| self.step(STEP)).last().unwrap()
    }

    /// The quads of a burst, `seconds` after its birth.
    pub fn at_age(&mut self, seconds: f32) -> Vec<Instance> {
        self.run(STEP + seconds)
    }
}

pub fn position(quad: &Instance) -> Vec3 {
    quad.position.into()
}

pub fn width(quad: &Instance) -> f32 {
    Vec3::from(quad.across).length()
}

/// Clockwise, from -π to π.
pub fn angle(quad: &Instance) -> f32 {
    -quad.across[1].atan2(quad.across[0])
}

#[track_caller]
pub fn assert_near<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    let near = |(a, b): (&f32, f32)| (a - b).abs() <= 1e-3 + b.abs() * 1e-4;
    assert!(actual.iter().zip(expected).all(near), "{actual:?} is not {expected:?}");
}

/// Asserts that `values` stay within a range, and come within 3% of both ends.
#[track_caller]
pub fn assert_spans(values: impl IntoIterator<Item = f32>, from: f32, to: f32) {
    let (low, high) = values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), x| (low.min(x), high.max(x)));
    let fits = |inset: f32| (-1e-4..0.03).contains(&(inset / (to - from)));
    assert!(fits(low - from) && fits(to - high), "{low} to {high} is not {from} to {to}");
}
