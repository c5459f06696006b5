//! A scene's textures: what lowering needs to know of them, and how they decode.

use super::sprites::Sheet;
use crate::Cause;
use crate::render::TexelSource;
use emberglass_device::{Extent, Filter, Format, Limits, Sampler, Wrap};
use emberglass_formats::files::Bytes;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::texture::{Mip, StoredFormat, TexelFormat, Texture};
use emberglass_lookalikes::Lookalike;
use glam::{UVec2, Vec2};
use image::{RgbaImage, imageops};
use std::sync::{Arc, OnceLock};

/// A texture whose header has been read.
pub(super) struct TextureAsset {
    /// Its [`Upload::source`](emberglass_graph::Upload::source).
    pub number: u32,
    pub texels: Arc<dyn TexelSource>,
    pub sampler: Sampler,
    pub stored_format: StoredFormat,
    /// Its size with padding.
    pub storage: Vec2,
    /// The part of that which holds the picture.
    pub image: Vec2,
    pub sheet: Option<Arc<Sheet>>,
}

impl TextureAsset {
    pub fn stored(number: u32, texture: Texture, values: &Arc<PropertyValues>, limits: Limits) -> Result<Self, Cause> {
        if texture.is_video() {
            return Err(Cause::Unsupported(format!("the video in {}", texture.name)));
        }
        let sampling = texture.sampling;
        Ok(Self {
            number,
            sampler: sampler(sampling.nearest, !(sampling.clamp || sampling.border)),
            stored_format: texture.stored_format,
            storage: texture.storage_size.as_vec2(),
            image: texture.image_size.as_vec2(),
            sheet: Sheet::of(&texture).map(Arc::new),
            texels: Arc::new(Stored::new(texture, Arc::clone(values), limits)),
        })
    }

    pub fn generated(number: u32, name: &str, lookalike: Lookalike) -> Self {
        let size = UVec2::new(lookalike.width, lookalike.height).as_vec2();
        Self {
            number,
            sampler: sampler(false, lookalike.repeat),
            stored_format: StoredFormat::Rgba8,
            storage: size,
            image: size,
            sheet: lookalike.sheet.map(|(columns, rows)| Arc::new(Sheet::grid(size, columns, rows))),
            texels: Arc::new(Generated { name: name.to_owned(), lookalike, levels: OnceLock::new() }),
        }
    }

    /// The size of the picture that a layer shows of it.
    pub fn shown_size(&self) -> Vec2 {
        self.sheet.as_ref().map_or(self.image, |sheet| sheet.cell)
    }
}

pub(super) fn sampler(nearest: bool, repeat: bool) -> Sampler {
    Sampler {
        filter: if nearest { Filter::Nearest } else { Filter::Linear },
        wrap: if repeat { Wrap::Repeat } else { Wrap::Clamp },
    }
}

/// A `.tex` file, or a picture.
struct Stored {
    texture: Texture,
    values: Arc<PropertyValues>,
    /// The leading levels that are too large for the device.
    skipped: u32,
    levels: u32,
    /// The device cannot sample its blocks, so they become RGBA8.
    expands: bool,
}

impl Stored {
    fn new(texture: Texture, values: Arc<PropertyValues>, limits: Limits) -> Self {
        let levels = texture.images.iter().map(|image| image.mips.len()).min().unwrap_or(1);
        let sizes = |level: usize| texture.images.iter().map(move |image| image.mips[level].size());
        let fits = |&level: &usize| sizes(level).all(|size| size.max_element() <= limits.max_texture_side);
        let skipped = (0..levels).find(fits).unwrap_or(0);
        let is_whole_blocks = sizes(skipped).all(|size| size % 4 == UVec2::ZERO);
        let expands = texture.format.is_compressed() && !(limits.block_compression && is_whole_blocks);
        Self { texture, values, skipped: skipped as u32, levels: (levels - skipped) as u32, expands }
    }

    fn mip(&self, page: usize, level: u32) -> &Mip {
        &self.texture.images[page].mips[(self.skipped + level) as usize]
    }
}

impl TexelSource for Stored {
    fn label(&self) -> &str {
        &self.texture.name
    }

    fn format(&self) -> Format {
        match self.texture.format {
            _ if self.expands => Format::Rgba8,
            TexelFormat::R8 => Format::R8,
            TexelFormat::Rg8 => Format::Rg8,
            TexelFormat::Rgba8 => Format::Rgba8,
            TexelFormat::Rgb10A2 => Format::Rgb10A2,
            TexelFormat::R16Float => Format::R16Float,
            TexelFormat::Rg16Float => Format::Rg16Float,
            TexelFormat::Rgba16Float => Format::Rgba16Float,
            TexelFormat::Bc1 => Format::Bc1,
            TexelFormat::Bc2 => Format::Bc2,
            TexelFormat::Bc3 => Format::Bc3,
            TexelFormat::Bc7 => Format::Bc7,
        }
    }

    fn pages(&self) -> usize {
        self.texture.images.len()
    }

    fn levels(&self) -> u32 {
        self.levels
    }

    fn size(&self, page: usize, level: u32) -> Extent {
        let size = self.mip(page, level).size();
        Extent::new(size.x, size.y)
    }

    fn working_bytes(&self, page: usize, level: u32) -> u64 {
        let expanded = if self.expands { Format::Rgba8.bytes(self.size(page, level)) } else { 0 };
        self.mip(page, level).decoded_bytes() + self.mip(page, level).working_bytes() + expanded
    }

    fn decode(&self, page: usize, level: u32) -> Result<Bytes, Cause> {
        let texels = self.texture.decode(page, (self.skipped + level) as usize, &self.values)?;
        if !self.expands {
            return Ok(texels.bytes);
        }
        Ok(texels.decompress(UVec2::ZERO, texels.size).map_err(|cause| cause.in_file(self.label()))?.bytes)
    }
}

/// A look-alike, which is painted when it is first decoded.
struct Generated {
    name: String,
    lookalike: Lookalike,
    levels: OnceLock<Vec<Bytes>>,
}

impl Generated {
    fn paint(&self) -> Vec<Bytes> {
        let Lookalike { width, height, .. } = self.lookalike;
        let mut levels = Vec::from_iter(RgbaImage::from_raw(width, height, self.lookalike.generate()));
        for size in (1..self.levels()).map(|level| self.size(0, level)) {
            levels.extend(levels.last().map(|larger| imageops::thumbnail(larger, size.width, size.height)));
        }
        levels.into_iter().map(|level| level.into_raw().into()).collect()
    }
}

impl TexelSource for Generated {
    fn label(&self) -> &str {
        &self.name
    }

    fn format(&self) -> Format {
        Format::Rgba8
    }

    fn pages(&self) -> usize {
        1
    }

    fn levels(&self) -> u32 {
        if self.lookalike.mips { self.lookalike.width.min(self.lookalike.height).ilog2() + 1 } else { 1 }
    }

    fn size(&self, _: usize, level: u32) -> Extent {
        Extent::new(self.lookalike.width, self.lookalike.height).mip(level)
    }

    fn working_bytes(&self, page: usize, level: u32) -> u64 {
        Format::Rgba8.bytes(self.size(page, level))
    }

    fn decode(&self, _: usize, level: u32) -> Result<Bytes, Cause> {
        Ok(self.levels.get_or_init(|| self.paint())[level as usize].clone())
    }
}
