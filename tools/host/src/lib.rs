//! What the command-line tools share: inputs, flags, messages and outputs.

pub mod flags;
mod input;
mod output;
mod running;
pub mod steam;
pub mod terminal;

pub use input::{DEFAULT_DEMO, Input};
pub use output::OutputFile;
pub use running::Running;
