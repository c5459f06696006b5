//! A `.tex` file or a picture, which is open only while it is being uploaded.

use super::identity;
use crate::Cause;
use crate::render::TexelSource;
use emberglass_device::{Extent, Format, Limits};
use emberglass_formats::files::Bytes;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::texture::{Mip, TexelFormat, Texels, Texture};
use glam::UVec2;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Reads a texture's file again.
pub(in crate::scene) type Reopen = Box<dyn Fn() -> emberglass_formats::Result<Texture> + Send + Sync>;

pub(super) struct Stored {
    name: String,
    layout: Layout,
    open: Mutex<Option<Arc<Texture>>>,
    reopen: Reopen,
    values: PropertyValues,
    /// A hash of the levels that were first asked for.
    fingerprint: OnceLock<u128>,
    /// The leading levels that are too large for the device.
    skipped: u32,
    /// The device cannot sample its blocks, so they become RGBA8.
    pub expands: bool,
}

/// What must not differ when the file is read again.
#[derive(PartialEq)]
struct Layout {
    format: TexelFormat,
    /// The size of each level of each image, and the bytes that decoding it holds.
    mips: Vec<Vec<(UVec2, u64)>>,
    encoded_bytes: u64,
}

impl Layout {
    fn of(texture: &Texture) -> Self {
        let measure = |mip: &Mip| (mip.size(), mip.decoded_bytes() + mip.working_bytes());
        let encoded = texture.images.iter().flat_map(|image| &image.mips).flat_map(Mip::encoded);
        Self {
            format: texture.format,
            mips: texture.images.iter().map(|image| image.mips.iter().map(measure).collect()).collect(),
            encoded_bytes: encoded.map(|bytes| bytes.len() as u64).sum(),
        }
    }

    fn levels(&self) -> u32 {
        self.mips.iter().map(Vec::len).min().unwrap_or(1) as u32
    }
}

impl Stored {
    pub fn new(texture: Texture, reopen: Reopen, values: &PropertyValues, limits: Limits) -> Self {
        let layout = Layout::of(&texture);
        let sizes = |level: u32| layout.mips.iter().map(move |mips| mips[level as usize].0);
        let fits = |&level: &u32| sizes(level).all(|size| size.max_element() <= limits.max_texture_side);
        let skipped = (0..layout.levels()).find(fits).unwrap_or(0);
        let is_sampled =
            limits.block_compression && fits(&skipped) && sizes(skipped).all(|size| size % 4 == UVec2::ZERO);
        Self {
            name: texture.name.clone(),
            expands: texture.format.is_compressed() && !is_sampled,
            layout,
            values: if texture.variants.is_empty() { PropertyValues::default() } else { values.clone() },
            open: Mutex::new(Some(Arc::new(texture))),
            reopen,
            fingerprint: OnceLock::new(),
            skipped,
        }
    }

    fn texture(&self) -> Result<Arc<Texture>, Cause> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(texture) = &*open {
            return Ok(Arc::clone(texture));
        }
        let texture = (self.reopen)()?;
        if Layout::of(&texture) != self.layout {
            let cause = emberglass_formats::Cause::Invalid("the file has changed while it was playing".into());
            return Err(cause.in_file(&self.name).into());
        }
        Ok(Arc::clone(open.insert(Arc::new(texture))))
    }

    /// A level of the file, as the file stores it.
    pub fn texels(&self, image: usize, level: u32) -> Result<Texels, Cause> {
        Ok(self.texture()?.decode(image, level as usize, &self.values)?)
    }

    /// The most that [`Self::texels`] holds. That includes the file, unless it is still mapped.
    pub fn texels_bytes(&self, image: usize, level: u32) -> u64 {
        let is_closed = self.open.lock().unwrap_or_else(PoisonError::into_inner).is_none();
        self.layout.mips[image][level as usize].1 + u64::from(is_closed) * self.layout.encoded_bytes
    }

    /// An identity that is taken from these levels of the file, or from those that were asked for first.
    pub fn fingerprint(&self, levels: Range<u32>) -> Result<u128, Cause> {
        if let Some(known) = self.fingerprint.get() {
            return Ok(*known);
        }
        let texture = self.texture()?;
        let held: Vec<_> = texture.variants.iter().map(|it| it.condition.resolve::<bool>(&self.values)).collect();
        let mips = texture.images.iter().flat_map(|image| &image.mips[levels.start as usize..levels.end as usize]);
        let meaning = (texture.stored_format as u32, &self.layout.mips, &levels, held);
        Ok(*self.fingerprint.get_or_init(|| identity(meaning, mips.flat_map(Mip::encoded))))
    }
}

impl TexelSource for Stored {
    fn label(&self) -> &str {
        &self.name
    }

    fn format(&self) -> Format {
        match self.layout.format {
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
        self.layout.mips.len()
    }

    fn levels(&self) -> u32 {
        self.layout.levels() - self.skipped
    }

    fn size(&self, page: usize, level: u32) -> Extent {
        let (size, _) = self.layout.mips[page][(self.skipped + level) as usize];
        Extent::new(size.x, size.y)
    }

    fn working_bytes(&self, page: usize, level: u32) -> u64 {
        self.texels_bytes(page, self.skipped + level)
            + u64::from(self.expands) * Format::Rgba8.bytes(self.size(page, level))
    }

    fn decode(&self, page: usize, level: u32) -> Result<Bytes, Cause> {
        let texels = self.texels(page, self.skipped + level)?;
        if !self.expands {
            return Ok(texels.bytes);
        }
        Ok(texels.decompress(UVec2::ZERO, texels.size).map_err(|cause| cause.in_file(&self.name))?.bytes)
    }

    fn identity(&self, levels: &Range<u32>) -> Result<u128, Cause> {
        let in_file = self.skipped + levels.start..self.skipped + levels.end;
        Ok(identity((self.expands, &in_file), [&self.fingerprint(in_file.clone())?.to_le_bytes()[..]]))
    }

    fn close(&self) {
        self.open.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}
