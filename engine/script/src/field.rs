//! Addresses of the values in a scene.

use serde::{Deserialize, Serialize};

/// Something that has fields.
///
/// A `layer` is an index into `Scene::objects`. Created layers take the next numbers, and no number is used twice.
/// Every other index also counts the entries that `emberglass_formats` reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the indices are described above")]
pub enum Owner {
    /// The scene's `general` block.
    General,
    /// The scene's `camera` block.
    Camera,
    /// An object.
    Layer { layer: usize },
    /// One of an object's `effects`.
    Effect { layer: usize, effect: usize },
    /// The constants of one of an effect's drawing passes.
    Pass { layer: usize, effect: usize, pass: usize },
    /// The constants of an object's own material: 0 for an image, or an index into [`Fact::Materials`](crate::Fact).
    Material { layer: usize, material: usize },
    /// An object's `instanceoverride`.
    Particles { layer: usize },
    /// One of an object's `animationlayers`.
    Clip { layer: usize, clip: usize },
}

impl Owner {
    /// The layer that it is, or is part of.
    pub fn layer(self) -> Option<usize> {
        match self {
            Self::General | Self::Camera => None,
            Self::Layer { layer }
            | Self::Effect { layer, .. }
            | Self::Pass { layer, .. }
            | Self::Material { layer, .. }
            | Self::Particles { layer }
            | Self::Clip { layer, .. } => Some(layer),
        }
    }
}

/// One value of a scene. For a layer, `general` and `camera`, the key is the whole path within that JSON object.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field {
    /// What has it.
    pub owner: Owner,
    /// Its key, as `scene.json` spells it.
    pub key: String,
}
