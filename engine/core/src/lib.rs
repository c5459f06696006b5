//! Plays living pictures on any Emberglass device.
//!
//! A host opens a device and wraps it in a [`Gpu`], opens some [`Content`], and makes a [`Player`] of the two. The engine
//! has no clock and opens no window: the host says how much time has passed, and where each frame goes.

mod accountant;
mod content;
mod error;
mod gpu;
mod options;
mod picture;
mod player;
mod profile;
mod render;
mod report;
mod scene;
mod step;
mod weak_cache;

pub use accountant::{Accountant, Charge, DEFAULT_BUDGET_BYTES, Memory, OverBudget, Usage};
pub use content::Content;
pub use emberglass_audio as audio;
pub use emberglass_device as device;
pub use emberglass_formats as formats;
pub use emberglass_graph::Rules;
pub use error::{Cause, Error};
pub use gpu::{Gpu, Surface};
pub use options::{Options, Scaling, Worker};
pub use picture::{Picture, Readback};
pub use player::{Freezing, Frozen, Player, Trial};
pub use render::FrameStats;
pub use report::{Message, Report};
pub use step::Step;
