use crate::ShaderLanguage;
use std::fmt;

/// A graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Backend {
    /// Vulkan 1.3.
    Vulkan,
    /// OpenGL ES 3.0, or WebGL2.
    Gles,
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Vulkan => "vulkan",
            Self::Gles => "gles",
        })
    }
}

/// What an open device is.
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    /// The API in use.
    pub backend: Backend,
    /// The device's name.
    pub name: String,
    /// The driver's name and version.
    pub driver: String,
    /// Whether the CPU does the drawing.
    pub software: bool,
    /// The form in which it takes shaders.
    pub shader_language: ShaderLanguage,
    /// What it can do. The device refuses anything beyond these.
    pub limits: Limits,
    /// Offsets into [`Frame::uniforms`](crate::Frame::uniforms) are multiples of this many bytes.
    pub uniform_alignment: u32,
}

/// The capabilities that differ between devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The longest side of a texture, in texels.
    pub max_texture_side: u32,
    /// Whether BC1, BC2, BC3 and BC7 textures can be sampled.
    pub block_compression: bool,
    /// Whether 16-bit float formats can be drawn to.
    pub float_targets: bool,
}

impl Limits {
    /// What a desktop GPU of the last ten years offers.
    pub const DESKTOP: Self = Self { max_texture_side: 16384, block_compression: true, float_targets: true };

    /// WebGL2 as an iPad offers it.
    pub const WEBGL2: Self = Self { max_texture_side: 8192, block_compression: false, float_targets: true };

    /// What both allow.
    pub fn intersect(self, other: Self) -> Self {
        Self {
            max_texture_side: self.max_texture_side.min(other.max_texture_side),
            block_compression: self.block_compression && other.block_compression,
            float_targets: self.float_targets && other.float_targets,
        }
    }
}
