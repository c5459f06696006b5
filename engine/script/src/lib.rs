//! Runs a scene's SceneScript within limits: a [`Request`] goes in, and an [`Output`] says what changed.
//!
//! The [`Vm`] knows nothing of GPUs or threads, and scripts see no clock but the request's. The same [`Setup`] and
//! requests always give the same outputs.

mod field;
mod output;
mod request;
mod setup;
mod vm;

pub use field::{Field, Owner};
pub use output::{Change, Control, Fatal, Output, ParticleSetting, ScriptError, Wake};
pub use request::{Cursor, Fact, Hit, Request};
pub use setup::{Limits, Setup};
pub use vm::{Vm, has_scripts};
