//! Particle files: a system, its modules with their defaults filled in, and its children.

mod capacity;
mod modules;
mod parse;
mod reader;
mod system;
mod tree;

pub use capacity::{Capacity, MAX_COPIES, MAX_QUADS};
pub use modules::*;
pub use system::*;
pub use tree::{MAX_MODULES, MAX_SYSTEMS, ParticleTree};
