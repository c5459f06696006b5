use crate::Format;

/// The most textures that one draw can read, which is WebGL2's floor.
pub const MAX_TEXTURES: usize = 16;

/// The largest uniform block, which is the floor of both WebGL2 and Vulkan.
pub const MAX_UNIFORM_BYTES: u32 = 16384;

/// The form in which a device takes shaders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShaderLanguage {
    /// [`ShaderCode::SpirV`].
    SpirV,
    /// [`ShaderCode::GlslEs`].
    GlslEs,
}

/// A vertex and a fragment shader, whose entry points are named `main`. They share at most one uniform block.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ShaderCode {
    /// All in set 0: the uniform block at binding 0, texture `n` at `1 + 2n`, and its sampler at `2 + 2n`.
    SpirV {
        /// The vertex module.
        vertex: Vec<u32>,
        /// The fragment module.
        fragment: Vec<u32>,
    },
    /// GLSL ES 3.00, which cannot state its bindings, so they travel beside it.
    GlslEs {
        /// The vertex source.
        vertex: String,
        /// The fragment source.
        fragment: String,
        /// The names that the two stages give to the uniform block.
        uniform_blocks: Vec<String>,
        /// Each sampler uniform, with the number of the texture that it reads.
        samplers: Vec<(String, u32)>,
    },
}

/// A pipeline to create. Faces are never culled.
#[derive(Clone, Copy, Debug)]
pub struct PipelineDesc<'a> {
    /// A name for error messages and debuggers.
    pub label: &'a str,
    /// The shaders.
    pub code: &'a ShaderCode,
    /// The size of the uniform block, or 0.
    pub uniform_bytes: u32,
    /// How many textures each draw binds.
    pub textures: u32,
    /// The layouts of at most two buffers, in the order of [`Draw::buffers`](crate::Draw::buffers).
    pub buffers: &'a [VertexLayout],
    /// How vertices form triangles.
    pub topology: Topology,
    /// How the result meets the target. `None` replaces it.
    pub blend: Option<Blend>,
    /// The format of the targets that it draws to.
    pub target: Format,
}

/// How vertices form triangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Topology {
    /// Three vertices each.
    Triangles,
    /// Each vertex with the two before it.
    TriangleStrip,
}

/// The layout of one buffer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct VertexLayout {
    /// Bytes from one element to the next: a multiple of 4, and at most 252 for WebGL2's sake.
    pub stride: u32,
    /// What an element belongs to.
    pub step: Step,
    /// The fields that the shader reads.
    pub attributes: Vec<VertexAttribute>,
}

/// What an element of a buffer belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// One vertex.
    Vertex,
    /// One instance.
    Instance,
}

/// One field of a vertex or instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VertexAttribute {
    /// The shader's input location.
    pub location: u32,
    /// Bytes from the start of the element.
    pub offset: u32,
    /// How it is stored.
    pub format: VertexFormat,
}

/// How an attribute is stored. The shader sees floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the graphics APIs' own")]
pub enum VertexFormat {
    Float,
    Float2,
    Float3,
    Float4,
    Unorm8x4,
}

impl VertexFormat {
    /// The bytes of one attribute.
    pub const fn bytes(self) -> u32 {
        match self {
            Self::Float | Self::Unorm8x4 => 4,
            Self::Float2 => 8,
            Self::Float3 => 12,
            Self::Float4 => 16,
        }
    }
}

/// The result is `source * factors.source + target * factors.target`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blend {
    /// For red, green and blue.
    pub color: BlendFactors,
    /// For alpha.
    pub alpha: BlendFactors,
}

/// The two weights of a blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlendFactors {
    /// Of what the shader wrote.
    pub source: BlendFactor,
    /// Of what was there.
    pub target: BlendFactor,
}

/// One weight of a blend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are the graphics APIs' own")]
pub enum BlendFactor {
    Zero,
    One,
    SourceAlpha,
    OneMinusSourceAlpha,
}
