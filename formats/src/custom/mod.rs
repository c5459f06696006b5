//! The pictures that a user chooses in place of a scene's own.
//!
//! A [`CustomImage`] is a still, eight-bit, sRGB PNG or JPEG. [`convert`] makes one of most other PNGs and JPEGs, and
//! a [`Token`] names one by its content.

mod color;
mod convert;
mod exif;
mod jpeg;
mod png;
mod survey;
mod token;

pub use convert::{Conversion, convert};
use glam::UVec2;
use image::metadata::Orientation;
pub use survey::Objection;
use survey::Survey;
pub use token::Token;

use crate::files::Bytes;
use crate::texture::Texture;
use crate::{Cause, Result};

/// A file whose structure and metadata meet the rules for custom images. Its pixels are not decoded yet.
#[derive(Clone, Debug)]
pub struct CustomImage {
    bytes: Bytes,
    texture: Texture,
}

impl CustomImage {
    /// Checks everything but the compressed pixels. Errors call the file `name`.
    pub fn parse(name: &str, bytes: Bytes) -> Result<Self> {
        let survey = Survey::of(&bytes).map_err(|cause| cause.in_file(name))?;
        if let Some(&objection) = survey.objections.first() {
            return Err(Cause::from(objection).in_file(name));
        }
        let orientation = survey.orientation.unwrap_or(Orientation::NoTransforms);
        Ok(Self { texture: Texture::from_strict_image(name, bytes.clone(), orientation)?, bytes })
    }

    /// Decodes the pixels, to learn whether they are sound.
    pub fn verify(&self) -> Result<()> {
        self.texture.decode(0, 0, &Default::default()).map(drop)
    }

    /// Its width and height when it is upright.
    pub fn size(&self) -> UVec2 {
        self.texture.image_size
    }

    /// The file.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// A clamped texture of one mip, which decodes upright.
    pub fn into_texture(self) -> Texture {
        self.texture
    }
}
