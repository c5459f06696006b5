//! The range of an image's colours, tile by tile.

mod texels;

use crate::blending::ColorRange;
use crate::graph::placement::SUBPIXEL;
use crate::region::{self, Grid};
use emberglass_device::{Extent, Filter, Format, Rect, Sampler, Wrap};
use emberglass_kernel::Interval;
use glam::UVec2;

/// What the optimiser knows about a texture's texels: their range in each tile of each level and page.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    images: Vec<TileRanges>,
}

impl Summary {
    /// Summarises one tightly packed image.
    pub fn of(size: Extent, format: Format, texels: &[u8]) -> Self {
        Self::from(texels::ranges(size, format, texels))
    }

    /// Takes in another level or page of the same texture.
    pub fn extend(&mut self, other: Self) {
        self.images.extend(other.images);
    }

    pub(crate) fn whole(&self) -> ColorRange {
        self.images.iter().map(TileRanges::whole).reduce(ColorRange::hull).unwrap_or(ColorRange::ANY)
    }

    /// Bounds on whatever a sampler can return inside `uv`.
    pub(crate) fn sample(&self, uv: [Interval; 2], sampler: Sampler) -> ColorRange {
        let ranges = self.images.iter().map(|image| image.within(footprint(uv, image.grid().size, sampler)));
        ranges.reduce(ColorRange::hull).unwrap_or(ColorRange::ANY)
    }

    /// The tiles of a target, which has only one image.
    pub(crate) fn tiles(&self) -> &[ColorRange] {
        &self.images[0].levels[0].1
    }
}

impl From<TileRanges> for Summary {
    fn from(image: TileRanges) -> Self {
        Self { images: vec![image] }
    }
}

/// A pyramid of ranges, so that a rectangle of any size is bounded by a few of them.
#[derive(Clone, Debug)]
pub(crate) struct TileRanges {
    levels: Vec<(Grid, Vec<ColorRange>)>,
}

impl TileRanges {
    pub fn new(grid: Grid, tiles: Vec<ColorRange>) -> Self {
        let mut levels = vec![(grid, tiles)];
        while let Some((fine, tiles)) = levels.last().filter(|(grid, _)| grid.len() > 1) {
            let coarse = Grid { shift: fine.shift + 1, ..*fine };
            let merged = (0..coarse.len()).map(|tile| hull_of(*fine, tiles, coarse.tile(tile))).collect();
            levels.push((coarse, merged));
        }
        Self { levels }
    }

    fn grid(&self) -> Grid {
        self.levels[0].0
    }

    fn whole(&self) -> ColorRange {
        self.within(self.grid().size.into())
    }

    fn within(&self, rect: Rect) -> ColorRange {
        const MOST_TILES_ACROSS: u32 = 4;
        let side = rect.size.width.max(rect.size.height);
        let coarsest = &self.levels[self.levels.len() - 1];
        let (grid, tiles) =
            self.levels.iter().find(|(grid, _)| side >> grid.shift < MOST_TILES_ACROSS).unwrap_or(coarsest);
        hull_of(*grid, tiles, rect)
    }
}

fn hull_of(grid: Grid, tiles: &[ColorRange], rect: Rect) -> ColorRange {
    grid.touching(rect).map(|tile| tiles[tile]).reduce(ColorRange::hull).unwrap_or(ColorRange::ANY)
}

/// A rectangle around the texels that a sampler can touch inside `uv`.
pub(crate) fn footprint(uv: [Interval; 2], size: Extent, sampler: Sampler) -> Rect {
    let span = |range: Interval, side: u32| {
        let side = side as f32;
        let (lo, hi) = (range.lo * side, range.hi * side);
        let (first, last) = match sampler.filter {
            Filter::Nearest => ((lo - SUBPIXEL).floor(), (hi + SUBPIXEL).floor()),
            Filter::Linear => ((lo - 0.5 + SUBPIXEL).floor(), (hi - 0.5 - SUBPIXEL).ceil()),
        };
        let lap = if sampler.wrap == Wrap::Repeat { (first / side).floor() * side } else { 0.0 };
        let (first, last) = (first - lap, last.max(first) - lap);
        let is_one_run = sampler.wrap == Wrap::Clamp || last < side;
        let [first, last] = if is_one_run { [first, last] } else { [0.0, side] };
        [first, last].map(|texel| texel.clamp(0.0, side - 1.0) as u32)
    };
    let (x, y) = (span(uv[0], size.width), span(uv[1], size.height));
    region::between(UVec2::new(x[0], y[0]), UVec2::new(x[1], y[1]) + 1).unwrap_or(size.into())
}
