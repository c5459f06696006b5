//! The reference for every behaviour of a painting: pure functions of its numbers and the clock.
//!
//! What a shader must compute is written as a GLES 3.0 shader can: in `f32` and wrapping 32-bit integers, with no
//! built-in sine, and with time as an integer [`Clock`]. What is computed once a frame for a whole layer takes `f64`
//! seconds. Lengths are canvas pixels, with y down, and colours are sRGB from 0 to 1.

pub mod alive;
mod clock;
pub mod curve;
mod knobs;
pub mod links;
pub mod look;
pub mod marks;
pub mod warp;

pub use clock::{Clock, Phase, Rate, layer_seconds};
pub use knobs::Knobs;
