//! Compiles scene shaders and GLSL to SPIR-V and GLSL ES.
#![allow(missing_docs)]
mod emit;
mod error;
mod glsl;
mod program;
pub use emit::emit;
pub use error::ShaderError;
pub use program::{Attribute, Interface, Program, Uniform};
pub type Defines = std::collections::BTreeMap<String, i64>;
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Combo {
    pub name: String,
    pub default: i64,
    pub options: Vec<i64>,
}
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SamplerSlot {
    pub slot: u32,
    pub default: Option<String>,
    pub combo: Option<String>,
    pub format_combo: bool,
}
#[derive(Clone, Debug)]
pub struct SceneShader;
fn unfinished<T>(name: &str) -> Result<T, ShaderError> {
    Err(ShaderError::in_file(name, "the compiler is not written yet"))
}
impl SceneShader {
    pub fn load(name: &str, _read: &dyn Fn(&str) -> Option<String>) -> Result<Self, ShaderError> {
        unfinished(name)
    }
    pub fn combos(&self) -> &[Combo] {
        &[]
    }
    pub fn samplers(&self) -> &[SamplerSlot] {
        &[]
    }
    pub fn compile(&self, _defines: &Defines) -> Result<Program, ShaderError> {
        unfinished("")
    }
}
