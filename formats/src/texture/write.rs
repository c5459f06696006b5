//! Writing `.tex` files.

use glam::UVec2;
use serde_json::json;

use super::{RAW_ENCODING, Sampling, SpriteTable, StoredFormat, Variant, flag};
use crate::binary::Writer;

/// How the mips that a [`TextureWriter`] is given are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    /// As they are.
    Raw,
    /// Compressed with LZ4. Needs container 2.
    Lz4,
    /// They are RGBA8, and each is encoded as a PNG. Needs container 3.
    Png,
    /// Each is a JPEG file already. Needs container 3.
    Jpeg,
    /// The one mip is an MP4 file.
    Video,
}

/// Builds a `.tex` file. It stores what it is given without judging it, so that tests can write bad files too.
#[derive(Clone, Debug)]
pub struct TextureWriter<'a> {
    format: StoredFormat,
    storage_size: UVec2,
    image_size: UVec2,
    packing: Packing,
    container: u32,
    sampling: Sampling,
    images: Vec<Vec<&'a [u8]>>,
    sprites: Option<(u32, SpriteTable)>,
    patches: Vec<Patch<'a>>,
}

#[derive(Clone, Debug)]
struct Patch<'a> {
    variant: Variant,
    origin: UVec2,
    size: UVec2,
    texels: &'a [u8],
}

impl<'a> TextureWriter<'a> {
    /// Starts a raw texture in container 4, whose first mips have `size`.
    pub fn new(format: StoredFormat, size: impl Into<UVec2>) -> Self {
        let size = size.into();
        Self {
            format,
            storage_size: size,
            image_size: size,
            packing: Packing::Raw,
            container: 4,
            sampling: Sampling::default(),
            images: Vec::new(),
            sprites: None,
            patches: Vec::new(),
        }
    }

    /// Says that only this much of the texture is picture, and the rest padding.
    pub fn image_size(self, size: impl Into<UVec2>) -> Self {
        Self { image_size: size.into(), ..self }
    }

    /// Chooses how mips are stored.
    pub fn packing(self, packing: Packing) -> Self {
        Self { packing, ..self }
    }

    /// Chooses the container's version, from 1 to 4.
    pub fn container(self, container: u32) -> Self {
        Self { container, ..self }
    }

    /// Chooses how it is sampled.
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { sampling, ..self }
    }

    /// Adds an image of one mip.
    pub fn image(self, texels: &'a [u8]) -> Self {
        self.image_with_mips([texels])
    }

    /// Adds an image whose every mip is half the size of the one before.
    pub fn image_with_mips(mut self, mips: impl IntoIterator<Item = &'a [u8]>) -> Self {
        self.images.push(mips.into_iter().collect());
        self
    }

    /// Adds a sprite table of a version from 1 to 3.
    pub fn sprites(self, version: u32, table: SpriteTable) -> Self {
        Self { sprites: Some((version, table)), ..self }
    }

    /// Adds a variant that pastes raw `texels` over each image's first mip. Needs container 4.
    pub fn variant(mut self, variant: Variant, origin: UVec2, size: UVec2, texels: &'a [u8]) -> Self {
        self.patches.push(Patch { variant, origin, size, texels });
        self
    }

    /// The file.
    pub fn finish(&self) -> Vec<u8> {
        let mut file = Vec::new();
        self.write_header(&mut file);
        for mips in &self.images {
            file.put_count(mips.len());
            for (level, texels) in mips.iter().enumerate() {
                self.write_mip((self.storage_size >> level as u32).max(UVec2::ONE), texels, &mut file);
                if !self.patches.is_empty() {
                    write_patches(if level == 0 { &self.patches } else { &[] }, &mut file);
                }
            }
        }
        if let Some((version, table)) = &self.sprites {
            table.write(*version, &mut file);
        }
        file
    }

    fn write_header(&self, file: &mut Vec<u8>) {
        let flags = [
            (flag::NEAREST, self.sampling.nearest),
            (flag::CLAMP, self.sampling.clamp),
            (flag::BORDER, self.sampling.border),
            (flag::SPRITES, self.sprites.is_some()),
            (flag::VIDEO, self.packing == Packing::Video),
        ];
        let flags = flags.into_iter().filter_map(|(bit, set)| set.then_some(bit)).sum();
        let (storage, image) = (self.storage_size, self.image_size);
        file.put_cstr("TEXV0005");
        file.put_cstr("TEXI0001");
        file.put_words(&[self.format as u32, flags, storage.x, storage.y, image.x, image.y, 0]);
        file.put_cstr(&format!("TEXB{:04}", self.container));
        file.put_count(self.images.len());
        if self.container >= 3 {
            file.put_words(&[match self.packing {
                Packing::Jpeg => 2,
                Packing::Png => 13,
                _ => RAW_ENCODING,
            }]);
        }
        if self.container >= 4 {
            file.put_count(self.patches.len());
            for Patch { variant: Variant { group, id, condition }, .. } in &self.patches {
                file.put_words(&[*group, *id, 0]);
                file.put_cstr(&json!({ "name": condition.name, "condition": condition.condition }).to_string());
            }
        }
    }

    fn write_mip(&self, size: UVec2, texels: &[u8], file: &mut Vec<u8>) {
        file.put_words(&size.to_array());
        if self.container >= 2 {
            let lz4 = self.packing == Packing::Lz4;
            file.put_words(&[lz4.into()]);
            file.put_count(if lz4 { texels.len() } else { 0 });
        }
        match self.packing {
            Packing::Lz4 => file.put_blob(&lz4_flex::block::compress(texels)),
            Packing::Png => file.put_blob(&encode_png(size, texels)),
            Packing::Raw | Packing::Jpeg | Packing::Video => file.put_blob(texels),
        }
    }
}

fn write_patches(patches: &[Patch<'_>], file: &mut Vec<u8>) {
    let groups: Vec<_> = patches.chunk_by(|a, b| a.variant.group == b.variant.group).collect();
    file.put_count(groups.len());
    for group in groups {
        file.put_count(group.len());
        for Patch { variant, origin, size, texels } in group {
            file.put_words(&[variant.group, variant.id, origin.x, origin.y, size.x, size.y, RAW_ENCODING]);
            file.put_blob(texels);
        }
    }
}

/// Encodes RGBA8 pixels as a PNG file, favouring speed over size.
///
/// # Panics
///
/// When `rgba` is empty or does not hold exactly `size` pixels.
pub fn encode_png(size: UVec2, rgba: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).expect("the pixels fill the size");
    file
}
