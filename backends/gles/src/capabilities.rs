//! What a context says about itself.

use emberglass_device::{Backend, DeviceInfo, Limits, ShaderLanguage};
use glow::HasContext;

/// OpenGL has no other way to tell that the CPU draws.
const SOFTWARE_RENDERERS: [&str; 3] = ["llvmpipe", "softpipe", "SwiftShader"];

/// Looks an extension up by its WebGL name, to which OpenGL ES adds a prefix.
pub fn has_extension(gl: &glow::Context, name: &str) -> bool {
    gl.supported_extensions().iter().any(|extension| extension.trim_start_matches("GL_") == name)
}

pub fn describe(gl: &glow::Context) -> DeviceInfo {
    // SAFETY: these parameters are all in OpenGL ES 3.0.
    let (name, driver, max_texture_side, uniform_alignment) = unsafe {
        (
            gl.get_parameter_string(glow::RENDERER),
            gl.get_parameter_string(glow::VERSION),
            gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32,
            gl.get_parameter_i32(glow::UNIFORM_BUFFER_OFFSET_ALIGNMENT) as u32,
        )
    };
    let has = |name| has_extension(gl, name);
    let s3tc = has("EXT_texture_compression_s3tc") || has("WEBGL_compressed_texture_s3tc");
    DeviceInfo {
        backend: Backend::Gles,
        software: SOFTWARE_RENDERERS.iter().any(|renderer| name.contains(renderer)),
        name,
        driver,
        shader_language: ShaderLanguage::GlslEs,
        limits: Limits {
            max_texture_side,
            block_compression: s3tc && has("EXT_texture_compression_bptc"),
            float_targets: has("EXT_color_buffer_float") || has("EXT_color_buffer_half_float"),
        },
        uniform_alignment,
    }
}
