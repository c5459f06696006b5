//! What a VM starts from.

use std::sync::Arc;
use std::time::Duration;

use emberglass_formats::files::Files;
use emberglass_formats::project::{Property, PropertyValues};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Fact;

/// A scene and its surroundings. Unlike a [`Vm`](crate::Vm), it can be sent to another thread.
#[derive(Clone)]
pub struct Setup {
    /// `scene.json` as written, bindings and all.
    pub scene: Value,
    /// The project's user properties.
    pub properties: Vec<Property>,
    /// Their current values.
    pub values: PropertyValues,
    /// The scene's files, for its models, materials and effects. Scripts cannot read them.
    pub files: Arc<dyn Files>,
    /// What the host knows of the layers.
    pub facts: Vec<Fact>,
    /// The output's size in pixels.
    pub screen: Vec2,
    /// The scene's size in its own units.
    pub canvas: Vec2,
    /// The seed of `Math.random`.
    pub seed: u64,
    /// The last [`Output::storage`](crate::Output::storage), or nothing. Text that is not valid counts as nothing.
    pub storage: String,
    /// What scripts may use.
    pub limits: Limits,
}

/// What a scene's scripts may use between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// The processor time of one run.
    pub time: Duration,
    /// The bytes of the JavaScript heap.
    pub memory: usize,
    /// The bytes of stack. The thread that runs the VM needs this much free, and 256 KiB more.
    pub stack: usize,
}

impl Default for Limits {
    fn default() -> Self {
        // Most of a WebAssembly frame lies on the browser's own stack, which QuickJS cannot see filling.
        let stack = if cfg!(target_family = "wasm") { 128 << 10 } else { 512 << 10 };
        Self { time: Duration::from_millis(500), memory: 32 << 20, stack }
    }
}
