//! Compiles scene shaders and GLSL to SPIR-V and GLSL ES.
//!
//! A [`SceneShader`] is written in Wallpaper Engine's dialect, which looks like GLSL and follows HLSL's rules. It is
//! preprocessed, parsed, and lowered with its types checked to a [`Program`] of naga IR. [`Program::from_glsl`] gives
//! the same for plain GLSL 450, and [`emit`] translates either for a device.
//!
//! ```
//! use emberglass_device::ShaderLanguage;
//! use emberglass_shader::{Defines, SceneShader, emit};
//!
//! let read = |path: &str| match path {
//!     "shaders/flat.vert" => Some("attribute vec4 a_Position; void main() { gl_Position = a_Position; }".into()),
//!     "shaders/flat.frag" => Some("uniform float g_Alpha; void main() { gl_FragColor = g_Alpha; }".into()),
//!     _ => None,
//! };
//! let program = SceneShader::load("flat", &read)?.compile(&Defines::new())?;
//! assert_eq!(program.interface.uniforms[0].name, "g_Alpha");
//! let code = emit(&program.vertex, &program.fragment, ShaderLanguage::SpirV)?;
//! # Ok::<(), emberglass_shader::ShaderError>(())
//! ```

mod annotation;
mod emit;
mod error;
mod glsl;
mod limits;
mod link;
mod lower;
mod preprocess;
mod program;
mod scene;
mod source;
mod syntax;
mod ties;
mod types;

pub use emit::emit;
pub use error::ShaderError;
pub use program::{Attribute, Interface, Program, Uniform};
pub use scene::{Combo, Defines, SamplerSlot, SceneShader};
