//! Runs a scene's SceneScript within limits: a [`Request`] goes in, and an [`Output`] says what changed.
//!
//! The [`Vm`] knows nothing of GPUs or threads, and scripts see no clock but the request's. The same [`Setup`] and
//! requests always give the same outputs.

mod cursor;
mod field;
mod js;
mod output;
mod request;
mod run;
mod script;
mod setup;
mod storage;
mod vm;
mod watch;
mod world;

pub use field::{Field, Owner};
pub use output::{Change, Control, Fatal, Output, ParticleSetting, ScriptError, Wake};
pub use request::{Cursor, Fact, Hit, Request};
pub use setup::{Limits, Setup};
pub use vm::Vm;
pub use world::has_scripts;
