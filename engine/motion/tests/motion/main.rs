//! The reference motions, driven by compiled paintings.

mod alive;
mod clock;
mod links;
mod look;
mod marks;
mod sky;
mod studio;
mod warp;
