//! Rectangles of pixels, and the grid of tiles over an image.

use emberglass_device::{Extent, Rect};
use glam::{UVec2, Vec2};

/// A size as a vector.
pub fn sides(size: Extent) -> Vec2 {
    UVec2::new(size.width, size.height).as_vec2()
}

/// The first pixel, and the one past the last.
pub(crate) fn corners(rect: Rect) -> [UVec2; 2] {
    [UVec2::new(rect.x, rect.y), UVec2::new(rect.x + rect.size.width, rect.y + rect.size.height)]
}

/// `None` if it would be empty.
pub(crate) fn between(from: UVec2, to: UVec2) -> Option<Rect> {
    from.cmplt(to).all().then(|| Rect { x: from.x, y: from.y, size: Extent::new(to.x - from.x, to.y - from.y) })
}

pub(crate) fn intersection(a: Rect, b: Rect) -> Option<Rect> {
    let ([a_from, a_to], [b_from, b_to]) = (corners(a), corners(b));
    between(a_from.max(b_from), a_to.min(b_to))
}

/// The smallest rectangle around them all.
pub(crate) fn hull(rects: impl IntoIterator<Item = Rect>) -> Option<Rect> {
    let [from, to] = rects.into_iter().map(corners).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    between(from, to)
}

pub(crate) fn area(rects: &[Rect]) -> u64 {
    rects.iter().map(|rect| rect.size.area()).sum()
}

/// Joins rectangles that share a whole edge. They must come row by row, from left to right.
pub(crate) fn merge(tiles: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    let mut runs: Vec<Rect> = Vec::new();
    for tile in tiles {
        match runs.last_mut() {
            Some(run) if (run.y, run.size.height, run.x + run.size.width) == (tile.y, tile.size.height, tile.x) => {
                run.size.width += tile.size.width;
            }
            _ => runs.push(tile),
        }
    }
    runs.sort_by_key(|run| (run.x, run.size.width, run.y));
    runs.dedup_by(|below, above| {
        let joins = (above.x, above.size.width, above.y + above.size.height) == (below.x, below.size.width, below.y);
        above.size.height += if joins { below.size.height } else { 0 };
        joins
    });
    runs
}

/// Square tiles over an image, numbered row by row. Those at its right and bottom edges may be cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub size: Extent,
    /// A tile's side is 2 to this power.
    pub shift: u32,
}

impl Grid {
    /// Tiles of 8 pixels or more, at most `most` along each side.
    pub fn over(size: Extent, most: u32) -> Self {
        let side = size.width.max(size.height).div_ceil(most).next_power_of_two().max(8);
        Self { size, shift: side.ilog2() }
    }

    /// Columns and rows.
    pub fn shape(self) -> UVec2 {
        ((UVec2::new(self.size.width, self.size.height) - 1) >> self.shift) + 1
    }

    pub fn len(self) -> usize {
        self.shape().element_product() as usize
    }

    pub fn tile(self, index: usize) -> Rect {
        let columns = self.shape().x;
        let from = UVec2::new(index as u32 % columns, index as u32 / columns) << self.shift;
        let size = (UVec2::new(self.size.width, self.size.height) - from).min(UVec2::splat(1 << self.shift));
        Rect { x: from.x, y: from.y, size: Extent::new(size.x, size.y) }
    }

    /// The tiles that hold any pixel of `rect`.
    pub fn touching(self, rect: Rect) -> impl Iterator<Item = usize> {
        let [from, to] = corners(rect);
        let (first, last, columns) = (from >> self.shift, (to - 1) >> self.shift, self.shape().x);
        (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| (row * columns + column) as usize))
    }
}
