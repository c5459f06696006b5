//! Particle files in, quads out.

mod bounds;
mod children;
mod emitters;
mod forces;
mod initializers;
mod looks;
mod overrides;
mod renderers;
mod rig;
