//! Shapes, lays out and rasterises the text layers of scenes, on the CPU.

mod spec;

use emberglass_formats::files::{Bytes, Files};
use emberglass_formats::texture::Texels;
use glam::Vec2;
pub use spec::{Outline, Shadow, TextSpec};

/// Why a text cannot be typeset.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A font cannot be used.
    #[error(transparent)]
    Font(#[from] emberglass_formats::Error),
}

/// A checked font. It is cheap to clone, and equal to another of the same bytes and namespace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Font(Bytes);

impl Font {
    /// The bytes that it keeps alive.
    pub fn held_bytes(&self) -> u64 {
        self.0.len() as u64
    }

    /// The family's name, when this is a look-alike that stands in for the font that was asked for.
    pub fn substitute(&self) -> Option<&'static str> {
        None
    }
}

/// A typeset text. Lengths are in scene units, with y up.
#[derive(Clone, Debug, PartialEq)]
pub struct TextImage {
    /// The size of the text box, without padding.
    pub size: Vec2,
    /// The size of the padded box, which `texels` covers exactly.
    pub padded_size: Vec2,
    /// Where the centre of both boxes is, from the layer's origin.
    pub offset: Vec2,
    /// Straight-alpha RGBA8, at least one pixel, from the top.
    pub texels: Texels,
    /// Whether the colours are final. Otherwise the glyphs are white, for the layer's colour to tint.
    pub baked: bool,
}

/// Turns texts into images.
#[derive(Default)]
pub struct Typesetter {}

impl Typesetter {
    /// A typesetter that may use the system's fonts.
    pub fn new() -> Self {
        Self {}
    }

    /// The font that a layer calls `name`: a file of `files`, a system font, or else a look-alike.
    pub fn font(&mut self, _files: &dyn Files, _namespace: &str, _name: &str) -> Result<Font, Error> {
        unimplemented!()
    }

    /// The most bytes that [`typeset`](Self::typeset) holds at once for these arguments, its result included.
    pub fn reservation(&mut self, _spec: &TextSpec, _font: &Font, _scale: f32) -> Result<u64, Error> {
        unimplemented!()
    }

    /// Draws a text at `scale` pixels a scene unit, or at less where the image would pass its limits.
    pub fn typeset(&mut self, _spec: &TextSpec, _font: &Font, _scale: f32) -> Result<TextImage, Error> {
        unimplemented!()
    }
}
