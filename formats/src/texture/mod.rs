//! `.tex` textures. Parsing reads headers and checks that their sizes are true; pixels are decoded one mip at a time.

mod format;
mod loose;
mod mip;
mod parse;
pub(crate) mod picture;
mod pixels;
mod sprites;
mod texels;
mod write;

use std::collections::HashMap;

pub use format::{StoredFormat, TexelFormat};
use glam::UVec2;
pub use mip::Mip;
pub use sprites::{SpriteFrame, SpriteTable};
pub use texels::Texels;
pub use write::{Packing, TextureWriter, encode_png};

use crate::files::{Bytes, Files};
use crate::project::{PropertyValues, UserBinding};
use crate::{Cause, Result};

/// A texture whose pixels are not decoded yet. It shares the bytes of its file, and so keeps a mapping alive.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The file's name, for messages.
    pub name: String,
    /// The format that the header declares.
    pub stored_format: StoredFormat,
    /// The format that every mip decodes to.
    pub format: TexelFormat,
    /// How it is sampled.
    pub sampling: Sampling,
    /// The size of the first image's first mip, padding included.
    pub storage_size: UVec2,
    /// The part of that which holds the picture, from the top left.
    pub image_size: UVec2,
    /// One image, or for a sprite sheet one or more.
    pub images: Vec<Image>,
    /// The frames, if it is a sprite sheet.
    pub sprites: Option<SpriteTable>,
    /// The alternatives that user properties choose between.
    pub variants: Vec<Variant>,
}

/// How a texture is sampled. The default is linear and repeating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sampling {
    /// Take the nearest texel.
    pub nearest: bool,
    /// Clamp coordinates to the edge.
    pub clamp: bool,
    /// Clamp coordinates to a border.
    pub border: bool,
}

/// One picture of a texture.
#[derive(Clone, Debug)]
pub struct Image {
    /// At least one level, each half the size of the one before, rounded down.
    pub mips: Vec<Mip>,
}

/// Patches that are pasted over a texture while a condition holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Of each group, the first variant whose condition holds applies.
    pub group: u32,
    /// Its number within the group.
    pub id: u32,
    /// The condition.
    pub condition: UserBinding,
}

/// The bits of the header's flags.
mod flag {
    pub const NEAREST: u32 = 1;
    pub const CLAMP: u32 = 2;
    pub const SPRITES: u32 = 4;
    pub const BORDER: u32 = 8;
    pub const VIDEO: u32 = 32;
}

/// The FreeImage id of pixels that are not in a picture file.
const RAW_ENCODING: u32 = -1_i32 as u32;

impl Texture {
    /// Finds the texture that materials call `name`: `materials/<name>.tex`, or else a PNG or JPEG of that name.
    pub fn load(files: &dyn Files, name: &str) -> Result<Option<Self>> {
        let path = format!("materials/{name}.tex");
        match files.read(&path)? {
            Some(bytes) => Self::parse(&files.describe(&path), bytes).map(Some),
            None => loose::load(files, name),
        }
    }

    /// Reads the headers of a `.tex` file. Errors call it `name`.
    pub fn parse(name: &str, bytes: Bytes) -> Result<Self> {
        parse::texture(name, bytes).map_err(|cause| cause.in_file(name))
    }

    /// Whether it holds an MP4 file in place of pixels.
    pub fn is_video(&self) -> bool {
        self.images.iter().flat_map(|image| &image.mips).any(|mip| mip.video().is_some())
    }

    /// Decodes one mip of one image, with the variants that `values` choose.
    ///
    /// It allocates at most [`Mip::decoded_bytes`] for the result and [`Mip::working_bytes`] meanwhile.
    pub fn decode(&self, image: usize, level: usize, values: &PropertyValues) -> Result<Texels> {
        let mut chosen = HashMap::new();
        for variant in self.variants.iter().filter(|variant| variant.condition.resolve(values) == Some(true)) {
            chosen.entry(variant.group).or_insert(variant.id);
        }
        let mip = self.images.get(image).and_then(|image| image.mips.get(level));
        mip.ok_or_else(|| Cause::Invalid(format!("there is no mip {level} of image {image}")))
            .and_then(|mip| mip.decode(&chosen))
            .map_err(|cause| cause.in_file(&self.name))
    }
}
