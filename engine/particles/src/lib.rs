//! Simulates scene particle systems in columns.
//!
//! A [`Simulation`] plays one scene object's tree of systems. It takes all of its memory when it is made, gives the
//! same particles for the same seed and steps, and turns them into [`Instance`]s for the `genericparticle` shader.

mod birth;
mod columns;
mod emitter;
mod forces;
mod inputs;
mod instance;
mod looks;
mod node;
mod noise;
mod ribbon;
mod simulation;
mod sprite;
mod step;
mod swarm;
mod trail;
mod tuning;

pub use inputs::{Overrides, Surroundings};
pub use instance::{ATTRIBUTES, Batch, Instance};
pub use simulation::Simulation;
