//! Steps 1 to 3: from an enlarged, damaged picture to its true pixels.

mod cells;
mod chain;
mod edges;
mod exact;
mod grid;
mod key;
mod tone;

pub use key::Background;

use crate::raster::{CLEAR, Picture, Raster, is_solid};
use anyhow::{Context, Result};
use glam::Vec2;
use grid::Grid;
use key::Key;

const EMPTY: &str = "the image is empty: it holds nothing but background";

/// What a picture turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    /// Pixel art with cells of this mean size in pixels.
    Cells(Vec2),
    /// Not pixel art. It is still at its own resolution, and wants an area average.
    Smooth,
}

/// A picture's subject, keyed and cropped.
pub struct Snapped {
    /// One pixel for each cell.
    pub picture: Picture,
    /// What it was recovered from.
    pub source: Source,
}

/// Keys out the background, crops, and recovers the cells if there are any. Fails if nothing is left.
pub fn snap(picture: &Picture, background: Background) -> Result<Snapped> {
    let key = Key::find(picture, background);
    let subject = key.map_or_else(|| picture.bounds(is_solid), |key| key.subject(picture)).context(EMPTY)?;
    let cut_out = |picture: &Picture| key.map_or_else(|| picture.clone(), |key| key.cut_out(picture));

    let (picture, source) = if let Some(side) = exact::cell_side(picture, subject) {
        let cells = Picture::from_fn(subject.size / side, |at| picture[subject.origin + at * side]);
        (cut_out(&cells), Source::Cells(Vec2::splat(side as f32)))
    } else if let Some(grid) = Grid::find(picture, subject).filter(Grid::is_convincing) {
        (read_cells(picture, &grid, key), Source::Cells(grid.cell))
    } else {
        let mut picture = cut_out(picture);
        key.inspect(|key| key.despill(&mut picture));
        (picture, Source::Smooth)
    };
    Ok(Snapped { picture: picture.crop(picture.bounds(is_solid).context(EMPTY)?), source })
}

fn read_cells(picture: &Picture, grid: &Grid, key: Option<Key>) -> Picture {
    let seen = cells::sample(picture, grid);
    // Blur reaches a pixel or two, whatever the size of a cell.
    let leak = (3.0 / grid.cell.element_product()).min(0.14);
    let clear = key.map_or_else(|| seen.map(|cell| cell.w < 127.5), |key| key.mask(&seen, leak));
    let cells = Raster::from_fn(seen.size(), |at| (!clear[at]).then(|| tone::solid(seen[at])));
    let background = key.map(|key| key.tone());
    let mut cells = cells::unmix(&seen, &cells, background);
    if let Some(background) = background {
        cells = cells::trim_straddlers(&cells, background);
    }
    cells::merge_twins(&cells).map(|cell| cell.map_or(CLEAR, tone::pixel))
}
