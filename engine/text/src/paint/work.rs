//! Counts the work of drawing before it is done, so that no font or text can take long.

use tiny_skia::{Path, Rect};

use crate::{Error, limits};

/// The rasteriser visits an edge four times in each row of pixels, and each visit costs a few pixels' work.
const WORK_PER_EDGE_ROW: f32 = 16.0;

#[derive(Default)]
pub struct Work(usize);

impl Work {
    pub fn pixels(&mut self, count: f32) -> Result<(), Error> {
        self.0 = self.0.saturating_add(count as usize);
        limits::check("the work of drawing the text", self.0, limits::DRAWING_WORK)
    }

    pub fn area(&mut self, rect: Rect) -> Result<(), Error> {
        let side = |length: f32| length.min(limits::IMAGE_SIDE as f32) + 1.0;
        self.pixels(side(rect.width()) * side(rect.height()))
    }

    /// `path` is in pixels.
    pub fn path(&mut self, path: &Path) -> Result<(), Error> {
        let rows: f32 = path.points().windows(2).map(|pair| (pair[0].y - pair[1].y).abs() + 1.0).sum();
        // Edges are kept in order by insertion, which is quadratic when they all cross.
        let crossings = (path.points().len() as f32).powi(2) / 16.0;
        self.pixels(rows * WORK_PER_EDGE_ROW + crossings)?;
        self.area(path.bounds())
    }
}
