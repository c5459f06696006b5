//! The shapes of glyphs, in their fonts' own units with y up.

use glam::Vec2;
use harfrust::GlyphId;
use read_fonts::model::glyph::GlyphSourceOrder;
use read_fonts::model::glyph::outline::{DrawOptions, PathSink};
use tiny_skia::{Path, PathBuilder, Rect};

use crate::{Error, Font, limits};

/// Ink that lies further than this many ems from a glyph's origin is a font's mistake.
const MAX_EMS: f32 = 64.0;

pub struct Glyph {
    pub font: Font,
    pub id: GlyphId,
    /// `None` for a blank glyph, such as a space.
    pub ink: Option<Ink>,
}

pub struct Ink {
    /// Its `top` is the least y, and so the lowest edge.
    pub bounds: Rect,
    pub kind: InkKind,
}

pub enum InkKind {
    Outline(Path),
    /// Painted from the font's `COLR` table.
    Layers,
    Bitmap,
}

impl Glyph {
    pub fn load(font: &Font, id: GlyphId) -> Result<Self, Error> {
        let face = font.face();
        let bitmaps = face.bitmap_strikes_with(GlyphSourceOrder::COLOR_BITMAPS);
        let colored = if let Some(layers) = face.color_glyphs().get(id) {
            layers.extents().ok().map(|extents| (extents, InkKind::Layers))
        } else if bitmaps.select_bitmap(id, None).is_some() {
            let metrics = face.glyph_metrics().with_extents_source_order(GlyphSourceOrder::COLOR_BITMAPS);
            metrics.extents(id).map(|extents| (extents, InkKind::Bitmap))
        } else {
            None
        };
        let ink = match colored {
            Some((extents, kind)) => {
                let size = Vec2::new(extents.width, extents.height).abs();
                Rect::from_xywh(extents.x_bearing, extents.y_bearing - size.y, size.x, size.y).zip(Some(kind))
            }
            None => outline(font, id)?.and_then(|path| Some((path.compute_tight_bounds()?, InkKind::Outline(path)))),
        };
        let is_sound = |(bounds, _): &(Rect, _)| {
            let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
            bounds.width() > 0.0 && bounds.height() > 0.0 && edges.iter().all(|edge| edge.abs() * font.unit() < MAX_EMS)
        };
        Ok(Self { font: font.clone(), id, ink: ink.filter(is_sound).map(|(bounds, kind)| Ink { bounds, kind }) })
    }

    pub fn points(&self) -> usize {
        if let Some(Ink { kind: InkKind::Outline(path), .. }) = &self.ink { path.points().len() } else { 0 }
    }

    pub fn is_colored(&self) -> bool {
        matches!(self.ink, Some(Ink { kind: InkKind::Layers | InkKind::Bitmap, .. }))
    }
}

/// A glyph that cannot be read is blank, as it is in FreeType: the rest of such a font is often sound.
pub fn outline(font: &Font, id: GlyphId) -> Result<Option<Path>, Error> {
    let mut sink = BoundedPath::default();
    let drawn = font
        .face()
        .outline_glyphs()
        .get(id)
        .is_some_and(|glyph| glyph.draw(&DrawOptions::new(), Default::default(), &mut sink).is_ok());
    if sink.points as u64 > limits::GLYPH_POINTS {
        return Err(font.fault(format_args!("glyph {} has over {} points", id.to_u32(), limits::GLYPH_POINTS)));
    }
    Ok(sink.path.finish().filter(|_| drawn))
}

/// Stops growing at the limit.
#[derive(Default)]
struct BoundedPath {
    path: PathBuilder,
    points: usize,
}

impl BoundedPath {
    fn add(&mut self, points: usize, segment: impl FnOnce(&mut PathBuilder)) {
        self.points += points;
        if self.points as u64 <= limits::GLYPH_POINTS {
            segment(&mut self.path);
        }
    }
}

impl PathSink for BoundedPath {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add(1, |path| path.move_to(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add(1, |path| path.line_to(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add(2, |path| path.quad_to(x1, y1, x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add(3, |path| path.cubic_to(x1, y1, x2, y2, x, y));
    }

    fn close(&mut self) {
        self.add(0, PathBuilder::close);
    }
}
