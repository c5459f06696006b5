//! What the host tells the VM for one frame.

use emberglass_audio::Spectrum;
use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Field;

/// Everything that scripts can learn about one frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// Seconds of scene time. Timers follow it.
    pub runtime: f64,
    /// Seconds since the previous frame.
    pub frame_time: f64,
    /// Seconds since 1970 on the local clock: all that `Date` and `engine.timeOfDay` see.
    pub local_time: f64,
    /// The sound that is playing.
    #[serde(with = "channels")]
    pub spectrum: Spectrum,
    /// The pointer.
    pub cursor: Cursor,
    /// The layers whose quads are under the cursor, topmost first. The VM skips those that are not `solid`.
    pub hits: Vec<Hit>,
    /// The user properties that changed since the previous request, with their new values.
    pub properties: Vec<(String, Value)>,
    /// The output's size in pixels, if it may have changed.
    pub screen: Option<Vec2>,
    /// What the host has learnt since the previous request.
    pub facts: Vec<Fact>,
}

/// The pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    /// Pixels from the output's top left corner.
    pub screen: Vec2,
    /// Its position in the scene.
    pub world: Vec3,
    /// Whether the left button is down.
    pub left_down: bool,
}

/// A layer under the cursor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The layer.
    pub layer: usize,
    /// Where the cursor is on it, from 0 to its size.
    pub local: Vec3,
}

/// Something that only the host can know. It holds until another replaces it, and never comes back as a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Fact {
    /// A layer's size: that of its texture, or of its text as laid out.
    Size { layer: usize, size: Vec2 },
    /// A layer's texture is a sprite sheet of `duration` seconds.
    Sheet { layer: usize, frame_count: u32, duration: f32 },
    /// The frame that a layer's sprite sheet shows.
    SpriteFrame { layer: usize, frame: u32 },
    /// Whether a particle system or sound is playing.
    Playing { layer: usize, playing: bool },
    /// Where a field's timeline is, and the value that the host has just written to the field (angles in radians).
    /// Send it on every frame on which the host writes that value, so that a script's value is sent again.
    Timeline { field: Field, frame: f32, playing: bool, value: Vec4 },
    /// A shader constant has `width` components, and this value unless a file gives another.
    Constant { field: Field, width: usize, default: Vec4 },
    /// The paths of a 3D model's materials, whose scripts then run. It counts only in a [`Setup`](crate::Setup).
    Materials { layer: usize, paths: Vec<String> },
}

/// Serde stops at arrays of 32.
mod channels {
    use emberglass_audio::Spectrum;
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(spectrum: &Spectrum, serializer: S) -> Result<S::Ok, S::Error> {
        [&spectrum.left[..], &spectrum.right[..]].serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Spectrum, D::Error> {
        match <[Vec<f32>; 2]>::deserialize(deserializer)?.map(TryInto::try_into) {
            [Ok(left), Ok(right)] => Ok(Spectrum { left, right }),
            _ => Err(D::Error::custom("a channel has the wrong number of bands")),
        }
    }
}
