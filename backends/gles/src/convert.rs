//! The interface's values in OpenGL's terms, and OpenGL's errors in the interface's.

use emberglass_device::{BlendFactor, DeviceError, Format, Rect, Result, VertexFormat};
use glow::HasContext;

const CONTEXT_LOST_WEBGL: u32 = 0x9242;

/// Reports, and clears, the context's error.
pub fn take_error(gl: &glow::Context) -> Result<()> {
    // SAFETY: takes no arguments.
    match unsafe { gl.get_error() } {
        glow::NO_ERROR => Ok(()),
        glow::OUT_OF_MEMORY => Err(DeviceError::OutOfMemory),
        glow::CONTEXT_LOST | CONTEXT_LOST_WEBGL => Err(DeviceError::DeviceLost),
        code => Err(DeviceError::Driver(format!("OpenGL error {code:#06x}"))),
    }
}

/// Explains why an object could not be created, which is usually that the context is lost.
pub fn created<T>(gl: &glow::Context, object: std::result::Result<T, String>) -> Result<T> {
    object.map_err(|message| take_error(gl).err().unwrap_or(DeviceError::Driver(message)))
}

/// How OpenGL stores a format.
pub struct TexelFormat {
    pub internal: u32,
    /// The channels and component type of an upload, unless the format is compressed.
    pub upload: Option<(u32, u32)>,
}

pub fn format(format: Format) -> TexelFormat {
    let plain = |internal, channels, component| TexelFormat { internal, upload: Some((channels, component)) };
    let compressed = |internal| TexelFormat { internal, upload: None };
    match format {
        Format::R8 => plain(glow::R8, glow::RED, glow::UNSIGNED_BYTE),
        Format::Rg8 => plain(glow::RG8, glow::RG, glow::UNSIGNED_BYTE),
        Format::Rgba8 => plain(glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
        Format::R8Uint => plain(glow::R8UI, glow::RED_INTEGER, glow::UNSIGNED_BYTE),
        Format::Rgb10A2 => plain(glow::RGB10_A2, glow::RGBA, glow::UNSIGNED_INT_2_10_10_10_REV),
        Format::R16Float => plain(glow::R16F, glow::RED, glow::HALF_FLOAT),
        Format::Rg16Float => plain(glow::RG16F, glow::RG, glow::HALF_FLOAT),
        Format::Rgba16Float => plain(glow::RGBA16F, glow::RGBA, glow::HALF_FLOAT),
        Format::Rgba32Float => plain(glow::RGBA32F, glow::RGBA, glow::FLOAT),
        Format::Bc1 => compressed(glow::COMPRESSED_RGBA_S3TC_DXT1_EXT),
        Format::Bc2 => compressed(glow::COMPRESSED_RGBA_S3TC_DXT3_EXT),
        Format::Bc3 => compressed(glow::COMPRESSED_RGBA_S3TC_DXT5_EXT),
        Format::Bc7 => compressed(glow::COMPRESSED_RGBA_BPTC_UNORM),
    }
}

/// The number of components, their type, and whether they are normalised.
pub fn vertex_format(format: VertexFormat) -> (i32, u32, bool) {
    match format {
        VertexFormat::Float => (1, glow::FLOAT, false),
        VertexFormat::Float2 => (2, glow::FLOAT, false),
        VertexFormat::Float3 => (3, glow::FLOAT, false),
        VertexFormat::Float4 => (4, glow::FLOAT, false),
        VertexFormat::Unorm8x4 => (4, glow::UNSIGNED_BYTE, true),
    }
}

pub fn blend_factor(factor: BlendFactor) -> u32 {
    match factor {
        BlendFactor::Zero => glow::ZERO,
        BlendFactor::One => glow::ONE,
        BlendFactor::SourceAlpha => glow::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => glow::ONE_MINUS_SRC_ALPHA,
    }
}

/// The first column, the first row, the width and the height.
pub fn rect(region: Rect) -> [i32; 4] {
    [region.x, region.y, region.size.width, region.size.height].map(|value| value as i32)
}
