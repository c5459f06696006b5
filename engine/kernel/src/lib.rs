//! A draw as one scalar expression that can be simplified, bounded and compiled.
//!
//! [`Kernel::trace`] turns both shaders of a quad into one hash-consed graph of float operations. A [`Builder`]
//! rewrites and combines kernels, simplifying as it goes. [`Ranges`] bounds every value over a tile and drops what
//! cannot matter there. [`Kernel::compile`] makes shaders again.
//!
//! The algebra assumes that values are finite and that [`Node::Coord`] stays in the unit square. Conditions are
//! the floats 0 and 1, and integers are whole floats.

mod bound;
mod builder;
mod compile;
mod cost;
mod cycles;
mod evaluate;
mod import;
mod interval;
mod kernel;
mod node;
mod operation;
mod ranges;
mod shape;
mod simplify;
mod trace;

pub use builder::Builder;
pub use compile::Compiled;
pub use evaluate::evaluate;
pub use import::Substitute;
pub use interval::Interval;
pub use kernel::Kernel;
pub use node::{Float, Lod, Node, Run, Value};
pub use operation::{Binary, Unary};
pub use ranges::{Bounds, Ranges};
pub use shape::{Affine, Varies};
pub use trace::{Opaque, Source};
