//! Turns generated images into palette-locked sprites. The `lanternforge` command is a thin layer over this library.
//!
//! [`snap`] recovers an image's true pixels, [`clean`] makes a sprite of them, and [`check`] holds sprites to the
//! palette's rules.

pub mod asset;
pub mod check;
pub mod clean;
pub mod files;
pub mod preview;
pub mod raster;
pub mod report;
pub mod resize;
pub mod sheet;
pub mod snap;
pub mod spec;
