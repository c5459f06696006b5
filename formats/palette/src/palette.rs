//! `palette.hex`, and images indexed by it.

use crate::color::{self, Srgb};
use crate::{Cause, Ink, require};
use glam::DVec3;

/// 64 different colours, one for each [`Ink`]. The default is Emberglass's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Palette {
    colors: [Srgb; Ink::COUNT],
    oklab: [DVec3; Ink::COUNT],
}

impl Default for Palette {
    fn default() -> Self {
        Self::parse(include_bytes!("../data/palette.hex")).expect("the built-in palette is valid")
    }
}

impl Palette {
    /// Reads 64 lines of `rrggbb`. Blank lines and a leading `#` are allowed.
    pub fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        let text = emberglass_formats::json::text(bytes).replace("\r\n", "\n");
        let mut colors = Vec::new();
        for (line, number) in text.split(['\n', '\r']).map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()) {
            let refusal = |why| format!("line {number}: `{line:.40}` {why}");
            let color = color::parse_hex(line).ok_or_else(|| Cause::Invalid(refusal("is not a colour as rrggbb")))?;
            require(colors.len() < Ink::COUNT, || refusal("is one more than a palette's 64 colours"))?;
            // A pixel's colour has to tell its ramp and shade.
            require(!colors.contains(&color), || refusal("is in the palette twice"))?;
            colors.push(color);
        }
        let colors = <[Srgb; Ink::COUNT]>::try_from(colors)
            .map_err(|colors| Cause::Invalid(format!("a palette has 64 colours, and this has {}", colors.len())))?;
        Ok(Self { colors, oklab: colors.map(color::oklab) })
    }

    /// Every colour, by index.
    pub fn colors(&self) -> &[Srgb; Ink::COUNT] {
        &self.colors
    }

    /// An ink's colour.
    pub fn srgb(&self, ink: Ink) -> Srgb {
        self.colors[usize::from(ink.index())]
    }

    /// An ink's lightness, a and b.
    pub fn oklab(&self, ink: Ink) -> DVec3 {
        self.oklab[usize::from(ink.index())]
    }

    /// The ink of exactly this colour.
    pub fn find(&self, color: Srgb) -> Option<Ink> {
        Ink::all().find(|&ink| self.srgb(ink) == color)
    }

    /// An indexed PNG of the 64 colours and a transparent 65th, from one index for each pixel.
    pub fn encode_png(&self, [width, height]: [u32; 2], indices: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette([self.colors.as_flattened(), &[0; 3]].concat());
        encoder.set_trns([&[u8::MAX; Ink::COUNT][..], &[0]].concat());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(indices)?;
        writer.finish()?;
        Ok(bytes)
    }
}
