//! Draws colour glyphs. Each is made as a small tile, which is then stretched over its place.

use emberglass_formats::files::Bytes;
use emberglass_formats::texture::Texture;
use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use image::imageops::{FilterType, resize};
use read_fonts::model::glyph::GlyphSourceOrder;
use read_fonts::model::glyph::bitmap::Pixels;
use tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint, Rect, Transform};

use super::layers;
use super::work::Work;
use crate::layout::glyph::{Glyph, Ink, InkKind};
use crate::{Error, limits};

const MAX_TILE_SIDE: u32 = 512;
/// The layers of a tile, which is more than decoding and resizing a bitmap takes.
pub const TILE_BYTES: u64 = (limits::COLOR_LAYERS + 2) * 4 * (MAX_TILE_SIDE as u64).pow(2);
/// Decoding or filtering a pixel costs about this many plain ones.
const WORK_PER_PIXEL: f32 = 16.0;

/// Draws the glyph at each of `places`, which map the font's units to pixels and differ only in their translation.
pub fn draw(
    target: &mut Pixmap,
    (glyph, ink): (&Glyph, &Ink),
    places: &[Transform],
    color: Vec3,
    work: &mut Work,
) -> Result<(), Error> {
    let Some(rect) = places.first().and_then(|&place| ink.bounds.transform(place)) else { return Ok(()) };
    let size = Vec2::new(rect.width(), rect.height()).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(MAX_TILE_SIDE));
    let tile = match (&ink.kind, Pixmap::new(size.x, size.y)) {
        (InkKind::Layers, Some(blank)) => {
            let to_tile = tile_to_font(&blank, ink.bounds).invert().unwrap_or_default();
            Some(layers::paint(glyph, color, blank, to_tile, work)?)
        }
        _ => bitmap(glyph, size, work)?,
    };
    let Some(tile) = tile else { return Ok(()) };
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    for place in places {
        work.pixels(rect.width() * rect.height() * WORK_PER_PIXEL)?;
        target.draw_pixmap(0, 0, tile.as_ref(), &paint, place.pre_concat(tile_to_font(&tile, ink.bounds)), None);
    }
    Ok(())
}

fn tile_to_font(tile: &Pixmap, bounds: Rect) -> Transform {
    let (x, y) = (bounds.width() / tile.width() as f32, bounds.height() / tile.height() as f32);
    Transform::from_row(x, 0.0, 0.0, -y, bounds.left(), bounds.bottom())
}

/// The glyph's PNG, premultiplied, and reduced to `size` if it is larger.
fn bitmap(glyph: &Glyph, size: UVec2, work: &mut Work) -> Result<Option<Pixmap>, Error> {
    let strikes = glyph.font.face().bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS);
    let Some(Pixels::Png(file)) = strikes.select_bitmap(glyph.id, None).map(|bitmap| bitmap.pixels()) else {
        return Ok(None);
    };
    let damaged = |error: emberglass_formats::Error| glyph.font.fault(error.cause);
    limits::check("the size in bytes of a glyph's picture", file.len(), TILE_BYTES / 4)?;
    let texture = Texture::from_image_file("", Bytes::copy_from_slice(file)).map_err(damaged)?;
    let stored = texture.image_size;
    limits::check("the side of a glyph's picture", stored.max_element() as usize, MAX_TILE_SIDE.into())?;
    work.pixels(stored.element_product() as f32 * WORK_PER_PIXEL + file.len() as f32)?;
    let mut texels = Vec::from(texture.decode(0, 0, &Default::default()).map_err(damaged)?.bytes);
    for texel in texels.as_chunks_mut().0 {
        let [r, g, b, a] = *texel;
        let color = ColorU8::from_rgba(r, g, b, a).premultiply();
        *texel = [color.red(), color.green(), color.blue(), a];
    }
    let size = size.min(stored);
    let resized = RgbaImage::from_raw(stored.x, stored.y, texels)
        .map(|picture| resize(&picture, size.x, size.y, FilterType::Triangle).into_raw());
    Ok(resized.zip(IntSize::from_wh(size.x, size.y)).and_then(|(texels, size)| Pixmap::from_vec(texels, size)))
}
