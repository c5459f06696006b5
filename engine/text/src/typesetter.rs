//! The entry point: finds fonts and turns texts into images.

use emberglass_formats::files::{Bytes, Files};
use emberglass_formats::texture::Texels;
use glam::Vec2;

use crate::font::{Fallback, FontCache};
use crate::layout::Layout;
use crate::paint::Canvas;
use crate::{Error, Font, TextSpec, limits};

const SYSTEM_PREFIX: &str = "systemfont_";

/// A typeset text. Lengths are in scene units, with y up.
#[derive(Clone, Debug, PartialEq)]
pub struct TextImage {
    /// The size of the text box, without padding.
    pub size: Vec2,
    /// The size of the padded box, which `texels` covers exactly.
    pub padded_size: Vec2,
    /// Where the centre of both boxes is, from the layer's origin.
    pub offset: Vec2,
    /// Straight-alpha RGBA8, at least one pixel, from the top. Transparent texels have the nearest visible colour.
    pub texels: Texels,
    /// Whether the colours are final. Otherwise the glyphs are white, for the layer's colour to tint.
    pub baked: bool,
}

/// Turns texts into images. It keeps the fallback fonts that it has needed.
pub struct Typesetter {
    fallback: Fallback,
    fonts: FontCache,
    max_side: u32,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new()
    }
}

impl Typesetter {
    /// A typesetter that scans the system's fonts the first time that a glyph or a family is missing.
    pub fn new() -> Self {
        Self { fallback: Fallback::new(true), fonts: FontCache::default(), max_side: limits::IMAGE_SIDE }
    }

    /// A typesetter that never looks at the system's fonts, and so draws the same on every machine.
    pub fn without_system_fonts() -> Self {
        Self { fallback: Fallback::new(false), ..Self::new() }
    }

    /// Adds a font file that is searched for missing glyphs and families before the system's. Errors call it `name`.
    pub fn supply_font(&mut self, name: &str, bytes: impl Into<Bytes>) -> Result<(), Error> {
        self.fallback.supply(name, bytes.into())
    }

    /// Keeps images within a device's largest texture, where that is below [`limits::IMAGE_SIDE`].
    pub fn limit_side(&mut self, pixels: u32) {
        self.max_side = pixels.clamp(1, limits::IMAGE_SIDE);
    }

    /// Whether it has needed the system's fonts.
    pub fn has_scanned_system(&self) -> bool {
        self.fallback.has_scanned()
    }

    /// The bytes of the fallback and system fonts that it has loaded. Any call that takes a text or a name may add some.
    pub fn held_bytes(&self) -> u64 {
        self.fallback.held_bytes()
    }

    /// The font that a layer calls `name`: a file of `files`, a system font, or else a look-alike.
    ///
    /// `namespace` names the content that `files` belongs to. A file is copied, so it keeps no mapping alive, and its
    /// bytes are shared with every living font of the same bytes and namespace.
    pub fn font(&mut self, files: &dyn Files, namespace: &str, name: &str) -> Result<Font, Error> {
        let found = match (name.to_ascii_lowercase().strip_prefix(SYSTEM_PREFIX), name) {
            (Some(family), _) => self.fallback.family(family),
            (None, "") => None,
            (None, path) => {
                files.read(path)?.map(|bytes| self.fonts.load(namespace, &files.describe(path), &bytes)).transpose()?
            }
        };
        Ok(found.unwrap_or_else(|| Font::lookalike(name)))
    }

    /// The most bytes that [`typeset`](Self::typeset) holds at once for these arguments, its result included.
    ///
    /// It lays the text out, but makes no image.
    pub fn reservation(&mut self, spec: &TextSpec, font: &Font, scale: f32) -> Result<u64, Error> {
        Ok(self.canvas(spec, font, scale)?.reservation())
    }

    /// Draws a text at `scale` pixels a scene unit, or at less where the image would pass its limits.
    pub fn typeset(&mut self, spec: &TextSpec, font: &Font, scale: f32) -> Result<TextImage, Error> {
        self.canvas(spec, font, scale)?.draw()
    }

    fn canvas(&mut self, spec: &TextSpec, font: &Font, scale: f32) -> Result<Canvas, Error> {
        limits::check("the number of characters in the text", spec.text.chars().count(), limits::CHARACTERS)?;
        let spec = spec.bounded();
        let layout = Layout::new(&spec, font, &mut self.fallback)?;
        Ok(Canvas::new(spec, layout, scale, self.max_side))
    }
}
