//! Paints a `COLR` glyph: shapes filled with colours and gradients, in layers.

use glam::Vec3;
use harfrust::GlyphId;
use read_fonts::model::glyph::color::{Brush, Color as Entry, ColorStop, CompositeMode, Extend, PaintSink};
use read_fonts::types::{BoundingBox, Matrix, Point};
use tiny_skia::{
    BlendMode, Color, FillRule, GradientStop, LinearGradient, Mask, Paint, Path, PathBuilder, Pixmap, PixmapPaint,
    RadialGradient, Rect, Shader, SpreadMode, SweepGradient, Transform,
};

use super::work::Work;
use crate::layout::glyph::{Glyph, outline};
use crate::{Error, Font, limits};

/// A pixel of a colour layer costs about this many of a plain glyph.
const WORK_PER_PIXEL: f32 = 4.0;

/// Paints over `tile`, into whose pixels `transform` maps the font's units.
pub fn paint(glyph: &Glyph, color: Vec3, tile: Pixmap, transform: Transform, work: &mut Work) -> Result<Pixmap, Error> {
    let (font, face) = (&glyph.font, glyph.font.face());
    let palette = face.palettes().get(0).map_or(&[][..], |palette| palette.colors());
    let (layers, transforms) = (vec![(tile, BlendMode::SourceOver)], vec![transform]);
    let mut painter = Painter { font, palette, color, work, layers, transforms, clips: Vec::new(), failure: None };
    // What a damaged glyph has painted so far stays.
    _ = face.color_glyphs().get(glyph.id).map(|layers| layers.paint(&mut painter));
    painter.failure.map_or_else(|| Ok(painter.layers.swap_remove(0).0), Err)
}

struct Painter<'a> {
    font: &'a Font,
    palette: &'a [Entry],
    /// The text's colour, which stands for any entry that the palette lacks.
    color: Vec3,
    work: &'a mut Work,
    /// Never empty.
    layers: Vec<(Pixmap, BlendMode)>,
    transforms: Vec<Transform>,
    clips: Vec<Mask>,
    failure: Option<Error>,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn size(&self) -> (u32, u32) {
        (self.layers[0].0.width(), self.layers[0].0.height())
    }

    /// Runs a step that passes over the tile once. The sink cannot stop its caller, so steps after a failure do nothing.
    fn step(&mut self, action: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if self.failure.is_none() {
            let (open, (width, height)) = (self.layers.len() + self.clips.len(), self.size());
            self.failure = limits::check("the depth of a colour glyph", open, limits::COLOR_LAYERS)
                .and_then(|()| self.work.pixels((width * height) as f32 * WORK_PER_PIXEL))
                .and_then(|()| action(self))
                .err();
        }
    }

    fn push_clip(&mut self, path: Option<Path>) -> Result<(), Error> {
        let (width, height) = self.size();
        let Some(mut mask) = Mask::new(width, height) else { return Ok(()) };
        if let Some(path) = path.and_then(|path| path.transform(self.transform())) {
            self.work.path(&path)?;
            mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        }
        for (inner, &outer) in mask.data_mut().iter_mut().zip(self.clips.last().map_or(&[][..], Mask::data)) {
            *inner = outer.min(*inner);
        }
        self.clips.push(mask);
        Ok(())
    }

    fn color(&self, index: u16, alpha: f32) -> Color {
        let [r, g, b] = self.color.to_array().map(super::compose::to_byte);
        let mut color = match self.palette.get(usize::from(index)) {
            Some(entry) => Color::from_rgba8(entry.red, entry.green, entry.blue, entry.alpha),
            None => Color::from_rgba8(r, g, b, u8::MAX),
        };
        color.apply_opacity(alpha);
        color
    }

    fn shader(&self, brush: Brush<'_>) -> Option<Shader<'static>> {
        let point = |point: Point<f32>| tiny_skia::Point::from_xy(point.x, point.y);
        let stop = |stop: &ColorStop| GradientStop::new(stop.offset, self.color(stop.palette_index, stop.alpha));
        let stops = |stops: &[ColorStop]| stops.iter().map(stop).collect();
        let spread = |extend| match extend {
            Extend::Repeat => SpreadMode::Repeat,
            Extend::Reflect => SpreadMode::Reflect,
            _ => SpreadMode::Pad,
        };
        let transform = self.transform();
        match brush {
            Brush::Solid { palette_index, alpha } => Some(Shader::SolidColor(self.color(palette_index, alpha))),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                LinearGradient::new(point(p0), point(p1), stops(color_stops), spread(extend), transform)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => RadialGradient::new(
                point(c0),
                r0.max(0.0),
                point(c1),
                r1,
                stops(color_stops),
                spread(extend),
                transform,
            ),
            // The angles run clockwise, so the gradient is mirrored about its centre.
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let mirrored = transform.pre_translate(0.0, 2.0 * c0.y).pre_scale(1.0, -1.0);
                SweepGradient::new(point(c0), start_angle, end_angle, stops(color_stops), spread(extend), mirrored)
            }
        }
    }
}

impl PaintSink for Painter<'_> {
    fn push_transform(&mut self, matrix: Matrix<f32>) {
        let Matrix { xx, yx, xy, yy, dx, dy } = matrix;
        self.transforms.push(self.transform().pre_concat(Transform::from_row(xx, yx, xy, yy, dx, dy)));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.step(|painter| painter.push_clip(outline(painter.font, glyph)?));
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        let rect = Rect::from_ltrb(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max);
        self.step(|painter| painter.push_clip(rect.map(PathBuilder::from_rect)));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        self.step(|painter| {
            let (width, height) = painter.size();
            // The rasteriser compares each pixel with every stop of a gradient.
            if let Brush::LinearGradient { color_stops, .. }
            | Brush::RadialGradient { color_stops, .. }
            | Brush::SweepGradient { color_stops, .. } = brush
            {
                painter.work.pixels((width * height) as f32 * color_stops.len() as f32)?;
            }
            if let Some(shader) = painter.shader(brush)
                && let Some(all) = Rect::from_xywh(0.0, 0.0, width as f32, height as f32)
                && let Some((layer, _)) = painter.layers.last_mut()
            {
                let paint = Paint { shader, anti_alias: false, ..Paint::default() };
                layer.fill_rect(all, &paint, Transform::identity(), painter.clips.last());
            }
            Ok(())
        });
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.step(|painter| {
            let (width, height) = painter.size();
            painter.layers.extend(Pixmap::new(width, height).zip(Some(blend_mode(mode))));
            Ok(())
        });
    }

    fn pop_layer(&mut self) {
        self.step(|painter| {
            if let [.., (below, _), (layer, blend_mode)] = &mut painter.layers[..] {
                let paint = PixmapPaint { blend_mode: *blend_mode, ..PixmapPaint::default() };
                below.draw_pixmap(0, 0, layer.as_ref(), &paint, Transform::identity(), None);
                painter.layers.pop();
            }
            Ok(())
        });
    }
}

/// The format numbers its modes in this order.
fn blend_mode(mode: CompositeMode) -> BlendMode {
    use BlendMode::*;
    #[rustfmt::skip]
    const MODES: [BlendMode; 28] = [
        Clear, Source, Destination, SourceOver, DestinationOver, SourceIn, DestinationIn, SourceOut, DestinationOut,
        SourceAtop, DestinationAtop, Xor, Plus, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight,
        SoftLight, Difference, Exclusion, Multiply, Hue, Saturation, Color, Luminosity,
    ];
    MODES.get(mode as usize).copied().unwrap_or(SourceOver)
}
