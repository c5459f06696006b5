//! Places glyphs and measures their box, in scene units with y up and the first baseline at 0.

pub mod glyph;
mod rows;
mod shape;

use glam::Vec2;
use glyph::Glyph;
use harfrust::GlyphId;
use rows::Row;
use shape::{SHAPER_BYTES, Shaper};

use crate::font::Fallback;
use crate::{Error, Font, TextSpec, limits};

/// The box of a text that has nothing in it.
const MIN_SIZE: Vec2 = Vec2::splat(2.0);
/// A glyph's cluster, run and placing, and its characters' Unicode data.
const BYTES_PER_GLYPH: u64 = 512;
/// A point and its verb, in vectors that may be half empty.
const BYTES_PER_POINT: u64 = 18;

#[derive(Default)]
pub struct Layout {
    /// Each different glyph once.
    pub glyphs: Vec<Glyph>,
    /// An index into `glyphs`, and the origin of that use of it.
    pub placed: Vec<(usize, Vec2)>,
    pub center: Vec2,
    pub size: Vec2,
    /// The point that lies on the layer's origin.
    pub origin: Vec2,
    points: usize,
}

impl Layout {
    /// `spec` is [bounded](TextSpec::bounded).
    pub fn new(spec: &TextSpec, font: &Font, fallback: &mut Fallback) -> Result<Self, Error> {
        let rows = rows::rows(spec, &mut Shaper::new(spec, font, fallback))?;
        let mut layout = Self { size: MIN_SIZE, ..Self::default() };
        if rows.is_empty() {
            return Ok(layout);
        }
        let line = Line::of(font, spec.em());
        let pitch = line.height + spec.spacing.y;
        let last_baseline = -pitch * (rows.len() - 1) as f32;
        // The font's gap between rows is shared between the top and the bottom of the box.
        let top = (line.ascender + line.descender + line.height) / 2.0;
        let (mut min, mut max) = (Vec2::new(0.0, last_baseline + top - line.height), Vec2::new(0.0, top));

        // Each row is aligned about x = 0 by its own width, which aligns the rows with each other too.
        let share = f32::from(spec.alignment.x.signum() + 1) / 2.0;
        for (index, row) in rows.iter().enumerate() {
            let first = layout.placed.len();
            let (row_min, row_max) = layout.place(row, -pitch * index as f32, spec.em())?;
            let shift = Vec2::X * -(row_min.x + (row_max.x - row_min.x) * share);
            layout.placed[first..].iter_mut().for_each(|(_, origin)| *origin += shift);
            (min, max) = (min.min(row_min + shift), max.max(row_max + shift));
        }
        layout.size = (max - min).max(MIN_SIZE);
        layout.center = (min + max) / 2.0;
        layout.origin.y = match spec.alignment.y {
            ..0 => last_baseline + line.descender,
            0 => (line.ascender + last_baseline) / 2.0,
            1.. => line.ascender,
        };
        Ok(layout)
    }

    /// A generous estimate of the most that making it held at once.
    pub fn working_bytes(&self, spec: &TextSpec) -> u64 {
        let glyphs = self.placed.len().max(spec.text.len()) as u64;
        SHAPER_BYTES + glyphs * BYTES_PER_GLYPH + self.points as u64 * BYTES_PER_POINT
    }

    /// Returns the corners of the box that holds the row's advances and its ink.
    fn place(&mut self, row: &Row, baseline: f32, em: f32) -> Result<(Vec2, Vec2), Error> {
        let mut pen = Vec2::new(0.0, baseline);
        let (mut min, mut max) = (pen, pen);
        for cluster in row.visual() {
            for &(id, offset) in &cluster.glyphs {
                let (index, origin, unit) = (self.glyph(&cluster.font, id)?, pen + offset, cluster.font.unit() * em);
                let Some(ink) = &self.glyphs[index].ink else { continue };
                min = min.min(origin + Vec2::new(ink.bounds.left(), ink.bounds.top()) * unit);
                max = max.max(origin + Vec2::new(ink.bounds.right(), ink.bounds.bottom()) * unit);
                self.placed.push((index, origin));
            }
            pen.x += cluster.advance;
            max = max.max(pen);
        }
        Ok((min, max))
    }

    fn glyph(&mut self, font: &Font, id: GlyphId) -> Result<usize, Error> {
        if let Some(index) = self.glyphs.iter().position(|glyph| glyph.id == id && glyph.font == *font) {
            return Ok(index);
        }
        let glyph = Glyph::load(font, id)?;
        self.points += glyph.points();
        self.glyphs.push(glyph);
        limits::check("the number of different glyphs in the text", self.glyphs.len(), limits::DISTINCT_GLYPHS)?;
        limits::check("the number of points in the text's glyphs", self.points, limits::TEXT_POINTS)?;
        Ok(self.glyphs.len() - 1)
    }
}

/// A font's vertical metrics, rounded to whole units as FreeType rounds them.
struct Line {
    ascender: f32,
    descender: f32,
    height: f32,
}

impl Line {
    fn of(font: &Font, em: f32) -> Self {
        let own = font.face().metrics().scaled_f32(em * font.fit.size).h_line();
        let own = own.filter(|line| line.ascender > line.descender);
        let own = own.map(|line| [line.ascender, line.descender, line.ascender - line.descender + line.line_gap]);
        let scaled = |ems: [f32; 3]| ems.map(|length| length * em);
        let [ascender, descender, height] = font.fit.line.map(scaled).or(own).unwrap_or(scaled([0.8, -0.2, 1.0]));
        Self { ascender: ascender.ceil(), descender: descender.floor(), height: height.round() }
    }
}
