//! What the VM tells the host after one frame.

use std::time::Duration;

use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Field;

/// The result of one run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Output {
    /// What changed since the previous output, to be applied in order. Every number in it is finite.
    pub changes: Vec<Change>,
    /// What scripts logged.
    pub console: Vec<String>,
    /// What scripts threw. Each error is reported once.
    pub errors: Vec<ScriptError>,
    /// The text to save for [`Setup::storage`](crate::Setup::storage), when it changed.
    pub storage: Option<String>,
    /// When the VM next has something to do.
    pub wake: Wake,
    /// Whether a script has asked for the spectrum.
    pub uses_audio: bool,
    /// Whether a script has a cursor callback or has read `input`. Until then, the cursor and hits do not matter.
    pub uses_cursor: bool,
}

/// When the VM needs its next request.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Wake {
    /// On every frame: a script has an `update`.
    EveryFrame,
    /// At this runtime, for a timer, or on an event before that.
    At(f64),
    /// Only when the cursor, a property or the screen changes.
    #[default]
    OnEvent,
}

/// One thing that scripts did to the scene. [`Owner`](crate::Owner) says how layers and their parts are numbered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Change {
    /// A layer's position.
    Origin { layer: usize, value: Vec3 },
    /// A layer's rotation in radians.
    Angles { layer: usize, value: Vec3 },
    /// A layer's scale.
    Scale { layer: usize, value: Vec3 },
    /// A layer's size.
    Size { layer: usize, value: Vec2 },
    /// A layer's tint.
    Color { layer: usize, value: Vec3 },
    /// A layer's opacity.
    Alpha { layer: usize, value: f32 },
    /// Whether a layer shows.
    Visible { layer: usize, value: bool },
    /// How strongly parallax moves a layer.
    ParallaxDepth { layer: usize, value: Vec2 },
    /// What a text layer says.
    Text { layer: usize, value: String },
    /// Whether an effect runs.
    EffectVisible { layer: usize, effect: usize, value: bool },
    /// A constant of an effect's drawing pass. One number fills the vector. The shader may have no such key.
    EffectConstant { layer: usize, effect: usize, pass: usize, key: String, value: Vec4 },
    /// A constant of a layer's own material, likewise. `material` is 0 for an image.
    MaterialConstant { layer: usize, material: usize, key: String, value: Vec4 },
    /// One of a particle system's overrides.
    ParticleOverride { layer: usize, setting: ParticleSetting },
    /// Any other field of a layer, a clip, `general` or `camera`, with its value as `scene.json` would spell it.
    Set { field: Field, value: Value },
    /// Controls a layer's sprite sheet, which leaves the shared clock until [`Control::Join`].
    Sprite { layer: usize, control: Control },
    /// Controls the timeline of a field.
    Timeline { field: Field, control: Control },
    /// Plays, pauses or stops a particle system's emission, or emits at once.
    Particles { layer: usize, control: Control },
    /// Plays, pauses or stops a sound.
    Sound { layer: usize, control: Control },
    /// Adds a layer on top, from an entry such as those of `objects`. It has an `id` of its own.
    Create { layer: usize, object: Value },
    /// Removes a layer. Its children are destroyed too, each by a change of its own and before it.
    Destroy { layer: usize },
    /// Gives a layer another parent, or none. It never forms a cycle.
    SetParent { layer: usize, parent: Option<usize> },
    /// Every living layer, in drawing order. It comes last, and only when a layer was moved.
    Order(Vec<usize>),
}

/// A command to something that plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Control {
    /// Starts or continues.
    Play,
    /// Holds the current state.
    Pause,
    /// Returns to the start and holds. Particles are cleared.
    Stop,
    /// Goes to this frame. Sprites and timelines only.
    Frame(f32),
    /// Multiplies the speed by this. Sprites and timelines only.
    Rate(f32),
    /// Returns to the texture's shared clock, playing at rate 1. Sprites only.
    Join,
    /// Emits this many at once. Particles only.
    Emit(u32),
}

/// A new value for one member of `instanceoverride`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ParticleSetting {
    /// Multiplies opacity.
    Alpha(f32),
    /// Multiplies size.
    Size(f32),
    /// Multiplies speed.
    Speed(f32),
    /// Multiplies lifetime.
    Lifetime(f32),
    /// Multiplies emission.
    Count(f32),
    /// Multiplies simulated time.
    Rate(f32),
    /// Multiplies colour in high dynamic range.
    Brightness(f32),
    /// The colour, from 0 to 1.
    Color(Vec3),
    /// The position of a control point, of which there are eight.
    ControlPoint(usize, Vec3),
}

/// An exception that no script caught. The callback that threw is never called again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{script}{}: {message}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct ScriptError {
    /// The field that the script is on.
    pub field: Field,
    /// The same in words, such as `the script on origin of "Clock" (id 7)`.
    pub script: String,
    /// The line of that script, from 1, where it is known.
    pub line: Option<u32>,
    /// The exception, such as `TypeError: not a function`.
    pub message: String,
}

/// Why a VM has stopped for good. `script` is worded as in [`ScriptError`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Fatal {
    /// A run passed its time limit.
    #[error("{script} ran past the limit of {} ms a frame", limit.as_millis())]
    Time { script: String, limit: Duration },
    /// The scripts passed their memory limit.
    #[error("{script} needed more than the limit of {limit} bytes of memory")]
    Memory { script: String, limit: usize },
    /// The JavaScript engine itself failed.
    #[error("the script engine failed: {0}")]
    Engine(String),
}
