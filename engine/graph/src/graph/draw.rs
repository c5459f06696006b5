//! One draw: what it covers, how it is shaded and what it reads.

use crate::{ImageId, Placement};
use emberglass_device::{Blend, Extent, Rect, Sampler, ShaderCode, ShaderLanguage};
use emberglass_kernel::{Affine, Kernel, Source};
use emberglass_shader::{Program, ShaderError};
use glam::Vec2;
use std::sync::{Arc, OnceLock};

/// The blends that content asks for.
pub mod blend {
    use emberglass_device::BlendFactor::{One, OneMinusSourceAlpha, SourceAlpha, Zero};
    use emberglass_device::{Blend, BlendFactors};

    /// The source replaces the target.
    pub const REPLACE: BlendFactors = BlendFactors { source: One, target: Zero };
    /// The target stays as it is.
    pub const KEEP: BlendFactors = BlendFactors { source: Zero, target: One };
    /// Straight alpha.
    pub const TRANSLUCENT: BlendFactors = BlendFactors { source: SourceAlpha, target: OneMinusSourceAlpha };
    /// Premultiplied alpha, which is also how coverage accumulates.
    pub const OVER: BlendFactors = BlendFactors { source: One, target: OneMinusSourceAlpha };
    /// Light, weighted by alpha.
    pub const ADDITIVE: BlendFactors = BlendFactors { source: SourceAlpha, target: One };

    /// Blends colour and leaves the target's alpha alone.
    pub const fn color_only(color: BlendFactors) -> Blend {
        Blend { color, alpha: KEEP }
    }
}

/// A compiled pair of shaders.
#[derive(Debug)]
pub struct Shader {
    /// A name for plans and errors.
    pub name: String,
    /// The code and what it reads.
    pub program: Program,
    emitted: [OnceLock<Result<ShaderCode, ShaderError>>; 2],
}

impl Shader {
    /// Names a program.
    pub fn new(name: impl Into<String>, program: Program) -> Arc<Self> {
        Arc::new(Self { name: name.into(), program, emitted: Default::default() })
    }

    /// The code for one backend, translated on first use.
    pub fn code(&self, language: ShaderLanguage) -> Result<&ShaderCode, &ShaderError> {
        let emit = || emberglass_shader::emit(&self.program.vertex, &self.program.fragment, language);
        self.emitted[language as usize].get_or_init(emit).as_ref()
    }
}

/// A shader as its author wrote it, with a source for each float of its uniform block.
#[derive(Clone, Debug)]
pub struct Authored {
    /// The code.
    pub shader: Arc<Shader>,
    /// As many as the block has floats.
    pub uniforms: Vec<Source>,
}

/// What computes a draw's pixels, and how much the optimiser knows about it.
#[derive(Clone, Debug)]
pub enum Shading {
    /// The author's shader, of which nothing is known but what it declares.
    Opaque(Authored),
    /// The author's shader, with a kernel that says what it computes.
    Traced(Authored, Arc<Kernel>),
    /// A kernel, from which a shader will be generated.
    Rewritten(Arc<Kernel>),
}

/// An image as a draw reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampled {
    /// What is read.
    pub image: ImageId,
    /// How it is read.
    pub sampler: Sampler,
}

/// A rectangle's attributes at its top left and bottom right corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// `a_Position`.
    pub position: [Vec2; 2],
    /// `a_TexCoord`.
    pub uv: [Vec2; 2],
}

impl Quad {
    /// From -1 to 1 with y up, and the whole of a texture.
    pub const UNIT: Self = Self { position: [Vec2::new(-1.0, 1.0), Vec2::new(1.0, -1.0)], uv: [Vec2::ZERO, Vec2::ONE] };

    /// One component of an attribute, as a function of the position in the quad's unit square.
    pub(crate) fn attribute(&self, name: &str, component: u32) -> Affine {
        let between = |[from, to]: [Vec2; 2]| match component {
            0 => Affine { c: from.x, a: to.x - from.x, b: 0.0 },
            _ => Affine { c: from.y, a: 0.0, b: to.y - from.y },
        };
        let constant = |c| Affine { c, a: 0.0, b: 0.0 };
        match (name, component) {
            (name, 0 | 1) if name.starts_with("a_Position") => between(self.position),
            ("a_TexCoord" | "a_TexCoordVec3" | "a_TexCoordVec4", 0 | 1) => between(self.uv),
            ("a_Normal", 2) | ("a_Tangent4", 0) | ("a_Color", _) | (_, 3) => constant(1.0),
            _ => constant(0.0),
        }
    }
}

/// A field of an instance: its attribute's name, its offset in bytes and its length in floats.
pub type InstanceAttribute = (&'static str, u32, u32);

/// A buffer of instances that the graph's owner refills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream {
    /// The owner's name for it.
    pub source: u32,
    /// The most instances that it will hold.
    pub capacity: u32,
    /// Bytes from one instance to the next.
    pub stride: u32,
    /// Its fields. Any other attribute comes from [`Quad::UNIT`].
    pub attributes: &'static [InstanceAttribute],
}

/// What a draw's vertex shader is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    /// One rectangle.
    Quad(Quad),
    /// A rectangle for each instance of a stream.
    Instances(Stream),
}

/// One draw call.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What computes its pixels.
    pub shading: Shading,
    /// The shader's textures, or the kernel's, by number.
    pub textures: Vec<Sampled>,
    /// What it covers.
    pub geometry: Geometry,
    /// How it meets the target. `None` replaces it.
    pub blend: Option<Blend>,
    /// If Bound has confined it, the only pixels that it touches. They lie inside its quad, which is upright.
    pub(crate) tiles: Option<Vec<Rect>>,
}

impl Draw {
    /// A draw with an author's shader.
    pub fn new(authored: Authored, textures: Vec<Sampled>, geometry: Geometry, blend: Option<Blend>) -> Self {
        Self { shading: Shading::Opaque(authored), textures, geometry, blend, tiles: None }
    }

    /// A draw with a generated shader. Textures that the kernel does not read are dropped.
    pub(crate) fn rewritten(kernel: &Kernel, textures: &[Sampled], blend: Option<Blend>) -> Self {
        let (kernel, textures) = crate::algebra::compact(kernel, textures);
        let shading = Shading::Rewritten(Arc::new(kernel));
        Self { shading, textures, geometry: Geometry::Quad(Quad::UNIT), blend, tiles: None }
    }

    pub(crate) fn kernel(&self) -> Option<&Kernel> {
        match &self.shading {
            Shading::Opaque(_) => None,
            Shading::Traced(_, kernel) | Shading::Rewritten(kernel) => Some(kernel),
        }
    }

    /// The kernel, if it is what gets drawn, so that changing it changes the draw.
    pub(crate) fn rewritable(&self) -> Option<&Kernel> {
        match &self.shading {
            Shading::Rewritten(kernel) => Some(kernel),
            _ => None,
        }
    }

    /// The floats of the input table that its pixels depend on.
    pub(crate) fn inputs(&self) -> Vec<u32> {
        match &self.shading {
            Shading::Traced(_, kernel) | Shading::Rewritten(kernel) => kernel.inputs(),
            Shading::Opaque(authored) => authored.uniforms.iter().filter_map(|source| source.input()).collect(),
        }
    }

    /// Where it lands, if that is known and never changes.
    pub(crate) fn placement(&self) -> Option<Placement> {
        Placement::of(self.kernel()?)
    }

    /// Whether it is certain to touch every pixel of a target.
    pub(crate) fn covers(&self, size: Extent) -> bool {
        self.tiles.is_none() && self.placement().is_some_and(|placement| placement.covers(size))
    }

    /// Rectangles that hold every pixel that it may touch.
    pub(crate) fn reach(&self, size: Extent) -> Vec<Rect> {
        match (&self.tiles, self.placement()) {
            (Some(tiles), _) => tiles.clone(),
            (None, Some(placement)) => placement.pixels(size).into_iter().collect(),
            (None, None) => vec![size.into()],
        }
    }
}
