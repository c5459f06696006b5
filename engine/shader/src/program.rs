/// A linked pair of validated modules, each with one entry point, `main`.
///
/// Everything is in group 0: the uniform block at binding 0, texture `n` at `1 + 2n` and its sampler at `2 + 2n`. Clip
/// space is Direct3D's.
#[derive(Clone, Debug)]
pub struct Program {
    /// The vertex stage.
    pub vertex: naga::Module,
    /// The fragment stage.
    pub fragment: naga::Module,
    /// What a draw must supply.
    pub interface: Interface,
}

/// The inputs that a program's code really reads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Interface {
    /// The contents of the uniform block.
    pub uniforms: Vec<Uniform>,
    /// The size of the uniform block in floats, a multiple of 4.
    pub uniform_floats: u32,
    /// Texture `n` reads the author's slot `textures[n]`.
    pub textures: Vec<u32>,
    /// The vertex inputs.
    pub attributes: Vec<Attribute>,
}

/// One value in the uniform block. It is stored as floats, whatever its type in the shader.
#[derive(Clone, Debug, PartialEq)]
pub struct Uniform {
    /// Its name in the source.
    pub name: String,
    /// Its key in a material's `constantshadervalues`.
    pub key: Option<String>,
    /// The annotation's default, with one number for each component, or nothing.
    pub default: Vec<f32>,
    /// Floats from the start of the block.
    pub offset: u32,
    /// Floats in one element.
    pub components: u32,
    /// The length of an array, the columns of a matrix (those of every matrix, in an array of them), or 1.
    pub elements: u32,
    /// Floats from one element to the next.
    pub stride: u32,
}

/// One vertex input, which is a vector of floats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attribute {
    /// Its name in the source.
    pub name: String,
    /// Its input location.
    pub location: u32,
    /// Its width, from 1 to 4.
    pub components: u32,
}
