//! Turns a paragraph's characters into clusters of glyphs, in reading order.

use std::ops::Range;

use glam::Vec2;
use harfrust::{Buffer, Direction, GlyphId, ShapeOptions, ShaperFont};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::font::{Fallback, Font};
use crate::{Error, TextSpec, limits};

/// Longer runs are shaped in pieces, because a font can make the shaper's buffer 512 times as long as its input.
const MAX_RUN_BYTES: usize = 256;
/// That buffer at its longest.
pub const SHAPER_BYTES: u64 = MAX_RUN_BYTES as u64 * 512 * 64;

/// Glyphs that a row break cannot part.
pub struct Cluster {
    /// Where it starts in its paragraph.
    pub start: usize,
    pub level: Level,
    pub is_space: bool,
    pub font: Font,
    /// Its glyphs from the left, each with its place relative to the cluster.
    pub glyphs: Vec<(GlyphId, Vec2)>,
    pub advance: f32,
}

/// Text of one font, direction and script.
struct Run {
    range: Range<usize>,
    font: Font,
    level: Level,
    script: Option<Script>,
}

pub struct Shaper<'a> {
    spec: &'a TextSpec,
    font: &'a Font,
    fallback: &'a mut Fallback,
    buffer: Buffer,
    glyph_count: usize,
}

impl<'a> Shaper<'a> {
    pub fn new(spec: &'a TextSpec, font: &'a Font, fallback: &'a mut Fallback) -> Self {
        Self { spec, font, fallback, buffer: Buffer::new(), glyph_count: 0 }
    }

    /// The clusters, and the paragraph's direction: `level`, or else that of its first strong letter.
    pub fn shape(&mut self, paragraph: &str, level: Option<Level>) -> Result<(Vec<Cluster>, Level), Error> {
        let bidi = ParagraphBidiInfo::new(paragraph, level);
        let mut clusters = Vec::new();
        for run in self.runs(paragraph, &bidi.levels) {
            self.shape_run(paragraph, &run, &mut clusters)?;
        }
        Ok((clusters, bidi.paragraph_level))
    }

    fn runs(&mut self, paragraph: &str, levels: &[Level]) -> Vec<Run> {
        let fonts = self.fallback.choose(self.font, paragraph.graphemes(true));
        let mut runs: Vec<Run> = Vec::new();
        for ((start, grapheme), font) in paragraph.grapheme_indices(true).zip(fonts) {
            let is_specific = |script: &Script| !matches!(script, Script::Common | Script::Inherited);
            let script = grapheme.chars().map(|character| character.script()).find(is_specific);
            let (level, end) = (levels[start], start + grapheme.len());
            let continues = |run: &&mut Run| {
                let same_script = script.is_none() || run.script.is_none() || script == run.script;
                run.font == font && run.level == level && same_script && end - run.range.start <= MAX_RUN_BYTES
            };
            match runs.last_mut().filter(continues) {
                Some(run) => (run.range.end, run.script) = (end, run.script.or(script)),
                None => {
                    let end = paragraph.floor_char_boundary(end.min(start + MAX_RUN_BYTES));
                    runs.push(Run { range: start..end, font, level, script });
                }
            }
        }
        runs
    }

    fn shape_run(&mut self, paragraph: &str, run: &Run, clusters: &mut Vec<Cluster>) -> Result<(), Error> {
        let buffer = &mut self.buffer;
        buffer.reset();
        buffer.set_pre_context(&paragraph[..run.range.start]);
        buffer.push_str(&paragraph[run.range.clone()]);
        buffer.set_post_context(&paragraph[run.range.end..]);
        buffer.set_direction(if run.level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        let shaped = harfrust::shape(&ShaperFont::new(run.font.face()), buffer, ShapeOptions::new());
        shaped.map_err(|error| run.font.fault(error))?;
        if !buffer.allocation_successful() {
            return Err(run.font.fault("its shaping rules run away"));
        }
        self.glyph_count += buffer.len();
        limits::check("the number of glyphs in the text", self.glyph_count, limits::GLYPHS)?;

        let (first, unit) = (clusters.len(), run.font.unit() * self.spec.em());
        let mut positions = buffer.glyph_positions().iter();
        for infos in buffer.glyph_infos().chunk_by(|left, right| left.cluster == right.cluster) {
            let start = run.range.start + infos[0].cluster as usize;
            let (mut glyphs, mut pen) = (Vec::with_capacity(infos.len()), 0.0);
            for (info, position) in infos.iter().zip(&mut positions) {
                let offset = Vec2::new(position.x_offset as f32, position.y_offset as f32) * unit;
                glyphs.push((GlyphId::new(info.glyph_id), offset + Vec2::X * pen));
                // The original advances by whole units, rounded down from 64ths.
                pen += ((position.x_advance as f32 * unit * 64.0).round() / 64.0).floor();
            }
            let is_space = paragraph.get(start..).is_some_and(|rest| rest.starts_with(char::is_whitespace));
            let advance = if pen == 0.0 { 0.0 } else { pen + self.spec.spacing.x };
            clusters.push(Cluster { start, level: run.level, is_space, font: run.font.clone(), glyphs, advance });
        }
        if run.level.is_rtl() {
            clusters[first..].reverse();
        }
        Ok(())
    }
}
