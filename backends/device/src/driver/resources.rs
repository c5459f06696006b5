use super::Driver;
use crate::{BufferId, Extent, Filter, Format, PipelineId, Sampler, TextureId, VertexLayout, Wrap};
use slotmap::SlotMap;

/// Everything that a frame can name. Indexing by a checked frame's handles cannot fail.
pub struct Resources<D: Driver> {
    /// Textures and targets.
    pub textures: SlotMap<TextureId, Texture<D>>,
    /// Vertex and instance buffers.
    pub buffers: SlotMap<BufferId, Buffer<D>>,
    /// Pipelines.
    pub pipelines: SlotMap<PipelineId, Pipeline<D>>,
}

/// A driver's texture, with what it was created from.
pub struct Texture<D: Driver> {
    /// The driver's part.
    pub raw: D::Texture,
    /// The size of level 0.
    pub size: Extent,
    /// How texels are stored.
    pub format: Format,
    pub(super) label: String,
    pub(super) levels: u32,
    pub(super) target: bool,
}

impl<D: Driver> Texture<D> {
    /// The place in [`SamplerState::all`] of the state that reads this texture as `sampler` asks.
    /// A format that cannot be filtered is read at the nearest texel.
    pub fn sampler_index(&self, sampler: Sampler) -> usize {
        let filterable = !matches!(self.format, Format::R8Uint | Format::Rgba32Float);
        usize::from(sampler.filter == Filter::Linear && filterable)
            | usize::from(sampler.wrap == Wrap::Repeat) << 1
            | usize::from(self.levels > 1) << 2
    }
}

/// One of the few sampler objects that a driver creates up front.
#[derive(Clone, Copy, Debug)]
pub struct SamplerState {
    /// Whether texels, and levels, are blended.
    pub linear: bool,
    /// Whether the texture repeats.
    pub repeat: bool,
    /// Whether a level is chosen at all.
    pub mipmapped: bool,
}

impl SamplerState {
    /// Every state, in the order of [`Texture::sampler_index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|index| Self { linear: index & 1 != 0, repeat: index & 2 != 0, mipmapped: index & 4 != 0 })
    }
}

/// A driver's buffer, with its size.
pub struct Buffer<D: Driver> {
    /// The driver's part.
    pub raw: D::Buffer,
    pub(super) bytes: u32,
}

/// A driver's pipeline, with what its draws must supply.
pub struct Pipeline<D: Driver> {
    /// The driver's part.
    pub raw: D::Pipeline,
    /// The size of the uniform block, or 0.
    pub uniform_bytes: u32,
    /// The layouts of its buffers.
    pub buffers: Vec<VertexLayout>,
    pub(super) label: String,
    pub(super) textures: u32,
    pub(super) target: Format,
}
