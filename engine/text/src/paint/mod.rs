//! Rasterises a layout.

mod colored;
mod compose;
mod layers;
mod work;

use compose::Planes;
use emberglass_formats::texture::{TexelFormat, Texels};
use glam::{UVec2, Vec2};
use image::{ImageBuffer, Luma, Pixel, Rgba};
use tiny_skia::{FillRule, LineJoin, Mask, Path, Pixmap, Stroke, Transform};
use work::Work;

use crate::layout::Layout;
use crate::layout::glyph::{Glyph, InkKind};
use crate::{Error, Shadow, TextImage, TextSpec, limits};

/// The coverage plane and the result; blurring the plane takes no more.
const PLAIN_BYTES_PER_PIXEL: u64 = 1 + 4;
/// Also the outline, the shadow and the distances that bleeding keeps.
const BAKED_BYTES_PER_PIXEL: u64 = PLAIN_BYTES_PER_PIXEL + 1 + 1 + 2;
/// The colour glyphs' plane, and the copies that blurring makes of it.
const COLORED_BYTES_PER_PIXEL: u64 = 4 * 3;
/// A point of the glyph that is being drawn: its copy, its stroke and their edges.
const RASTERIZER_BYTES_PER_POINT: u64 = 2048;

/// A layout, and the grid of pixels that covers its padded box.
pub struct Canvas {
    spec: TextSpec,
    layout: Layout,
    padded_size: Vec2,
    pixels: UVec2,
}

impl Canvas {
    pub fn new(spec: TextSpec, layout: Layout, scale: f32, max_side: u32) -> Self {
        let padded_size = layout.size + 2.0 * spec.padding;
        let by_side = max_side as f32 / padded_size.max_element();
        let by_area = (limits::IMAGE_PIXELS as f32 / padded_size.element_product()).sqrt();
        let scale = if layout.placed.is_empty() { 0.0 } else { scale.max(0.0).min(by_side).min(by_area) };
        let mut pixels = (padded_size * scale).round().as_uvec2().clamp(UVec2::ONE, UVec2::splat(max_side));
        pixels.y = pixels.y.min(limits::IMAGE_PIXELS / pixels.x);
        Self { spec, layout, padded_size, pixels }
    }

    pub fn reservation(&self) -> u64 {
        let pixels = u64::from(self.pixels.element_product());
        let planes = pixels * if self.is_baked() { BAKED_BYTES_PER_PIXEL } else { PLAIN_BYTES_PER_PIXEL };
        let colored =
            if self.has_colored_glyphs() { pixels * COLORED_BYTES_PER_PIXEL + colored::TILE_BYTES } else { 0 };
        let points = self.layout.glyphs.iter().map(Glyph::points).max().unwrap_or(0) as u64;
        self.layout.working_bytes(&self.spec) + planes + colored + points * RASTERIZER_BYTES_PER_POINT
    }

    pub fn draw(&self) -> Result<TextImage, Error> {
        let mut planes = self.rasterize()?;
        if let Some(shadow) = self.spec.shadow {
            planes.shadow = self.shadow(&planes, shadow);
        }
        let blur = self.spec.blur;
        planes.fill = self.soften::<Luma<u8>>(planes.fill, blur);
        planes.outline = self.soften::<Luma<u8>>(planes.outline, blur);
        planes.colored = self.soften::<Rgba<u8>>(planes.colored, blur);
        let baked = self.is_baked();
        let texels = if baked { planes.bake(&self.spec, self.pixels) } else { planes.white() };
        Ok(TextImage {
            size: self.layout.size,
            padded_size: self.padded_size,
            offset: self.layout.center - self.layout.origin,
            texels: Texels { format: TexelFormat::Rgba8, size: self.pixels, bytes: texels.into_flattened().into() },
            baked,
        })
    }

    fn has_colored_glyphs(&self) -> bool {
        self.layout.glyphs.iter().any(Glyph::is_colored)
    }

    fn is_baked(&self) -> bool {
        let TextSpec { background, outline, shadow, .. } = self.spec;
        let is_styled = background.is_some() || outline.is_some() || shadow.is_some();
        is_styled && !self.spec.text.is_empty() || self.has_colored_glyphs()
    }

    /// Pixels for each scene unit. The axes differ a little, because the grid covers the box exactly.
    fn scale(&self) -> Vec2 {
        self.pixels.as_vec2() / self.padded_size
    }

    /// The maps from the font's units to pixels, for each use of one glyph.
    fn places(&self, index: usize) -> Vec<Transform> {
        let flipped = self.scale() * Vec2::new(1.0, -1.0);
        let unit = flipped * self.layout.glyphs[index].font.unit() * self.spec.em();
        let place = |origin: Vec2| {
            let pixel = (origin - self.layout.center) * flipped + self.pixels.as_vec2() / 2.0;
            Transform::from_row(unit.x, 0.0, 0.0, unit.y, pixel.x, pixel.y)
        };
        self.layout.placed.iter().filter(|(glyph, _)| *glyph == index).map(|&(_, origin)| place(origin)).collect()
    }

    fn rasterize(&self) -> Result<Planes, Error> {
        let UVec2 { x: width, y: height } = self.pixels;
        let mut fill = Mask::new(width, height);
        let mut outline = self.spec.outline.and_then(|_| Mask::new(width, height));
        let mut colored = self.has_colored_glyphs().then(|| Pixmap::new(width, height)).flatten();
        let mut work = Work::default();
        for (index, glyph) in self.layout.glyphs.iter().enumerate() {
            let (Some(ink), places) = (&glyph.ink, self.places(index)) else { continue };
            match (&ink.kind, &mut colored) {
                (InkKind::Outline(path), _) => {
                    cover(&mut fill, path, &places, &mut work)?;
                    cover(&mut outline, path, &places, &mut work)?;
                    if let Some(stroke) = self.stroke(glyph, path) {
                        cover(&mut outline, &stroke, &places, &mut work)?;
                    }
                }
                (_, Some(plane)) => colored::draw(plane, (glyph, ink), &places, self.spec.color, &mut work)?,
                (_, None) => {}
            }
        }
        let [fill, outline] = [fill, outline].map(|mask| mask.map(Mask::take).unwrap_or_default());
        Ok(Planes { fill, outline, colored: colored.map(Pixmap::take).unwrap_or_default(), shadow: Vec::new() })
    }

    /// The band along both sides of a glyph's contours, in the font's units.
    fn stroke(&self, glyph: &Glyph, path: &Path) -> Option<Path> {
        let unit = glyph.font.unit() * self.spec.em();
        let stroke = Stroke {
            width: 2.0 * self.spec.outline?.thickness / unit,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        path.stroke(&stroke, unit * self.scale().x)
    }

    fn shadow(&self, planes: &Planes, shadow: Shadow) -> Vec<u8> {
        let offset = (shadow.offset * self.scale()).round().as_ivec2();
        let size = self.pixels.as_ivec2();
        let silhouette = |x: i32, y: i32| {
            let inside = (0..size.x).contains(&x) && (0..size.y).contains(&y);
            let index = inside.then(|| (y * size.x + x) as usize)?;
            [planes.fill.get(index), planes.outline.get(index), planes.colored.get(index * 4 + 3)].into_iter().max()?
        };
        let moved = ImageBuffer::from_fn(self.pixels.x, self.pixels.y, |x, y| {
            Luma([silhouette(x as i32 - offset.x, y as i32 - offset.y).copied().unwrap_or(0)])
        });
        self.soften::<Luma<u8>>(moved.into_raw(), shadow.blur)
    }

    /// Spreads each edge over `reach` scene units to either side.
    fn soften<P: Pixel<Subpixel = u8>>(&self, plane: Vec<u8>, reach: f32) -> Vec<u8> {
        // Three box filters reach three standard deviations, but the last half of one is too faint to see.
        let sigma = reach * self.scale().min_element() / 2.5;
        if sigma < 0.5 {
            return plane;
        }
        let picture = ImageBuffer::<P, _>::from_raw(self.pixels.x, self.pixels.y, plane);
        picture.map(|picture| image::imageops::fast_blur(&picture, sigma).into_raw()).unwrap_or_default()
    }
}

fn cover(mask: &mut Option<Mask>, path: &Path, places: &[Transform], work: &mut Work) -> Result<(), Error> {
    let Some(mask) = mask else { return Ok(()) };
    for path in places.iter().filter_map(|&place| path.clone().transform(place)) {
        work.path(&path)?;
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
    }
    Ok(())
}
