//! The bounds on texts, fonts and images.

use crate::Error;

/// The characters of a text.
pub const CHARACTERS: u64 = 4096;
/// The glyphs that shaping makes of a text.
pub const GLYPHS: u64 = 4 * CHARACTERS;
/// The different glyphs of a text.
pub const DISTINCT_GLYPHS: u64 = 1024;
/// The points in the outline of one glyph.
pub const GLYPH_POINTS: u64 = 1 << 14;
/// The points in the outlines of a text's different glyphs.
pub const TEXT_POINTS: u64 = 1 << 20;
/// The work of drawing a text, in units of about one pixel filled.
pub const DRAWING_WORK: u64 = 1 << 29;
/// The layers and clips that a colour glyph has open at once.
pub const COLOR_LAYERS: u64 = 16;
/// The bytes of a font file.
pub const FONT_BYTES: u64 = 64 << 20;
/// The bytes of the fonts that a typesetter loads from one source. Past it, missing glyphs stay missing.
pub const FALLBACK_BYTES: u64 = 96 << 20;
/// The pixels along one side of an image. A larger text is drawn at a lower scale.
pub const IMAGE_SIDE: u32 = 4096;
/// The pixels of an image. A larger text is drawn at a lower scale.
pub const IMAGE_PIXELS: u32 = 1 << 23;

pub(crate) fn check(what: &'static str, amount: usize, limit: u64) -> Result<(), Error> {
    if amount as u64 > limit { Err(Error::Limit { what, limit }) } else { Ok(()) }
}
