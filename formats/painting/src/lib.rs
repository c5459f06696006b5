//! Paintings: a [`Document`](project::Document) (`.lpp`) holds brush code, and [`compile`] turns it into a [`Package`]
//! (`.lpr` or `.lpr.json`), which holds only numbers.
//!
//! Brush code is never run. The [`Registry`] recognises it by its [shape](brush::Brush::shape) as one of the
//! [behaviours](behavior), and its constants become that behaviour's parameters.

pub mod behavior;
pub mod brush;
mod check;
mod compile;
mod digest;
pub mod limits;
mod mark;
mod mask;
pub mod package;
pub mod project;
mod registry;

pub use compile::{Compiled, compile};
pub use digest::Digest;
pub use emberglass_formats::files::Bytes;
pub use emberglass_formats::{Cause, Error, Result};
pub use mark::{Mark, Shape};
pub use mask::Mask;
pub use package::Package;
pub use registry::Registry;
