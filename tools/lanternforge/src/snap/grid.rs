//! Step 3: the grid of cells that a picture was drawn on, which may be fractional, drifting, bent and not square.

use super::chain;
use super::edges::{self, Edge};
use super::tone::bell;
use crate::raster::{Picture, Raster, Rect};
use glam::{IVec2, Vec2};

/// The smallest and largest cells, in pixels.
const MIN_CELL: f32 = 2.0;
const MAX_CELL: f32 = 160.0;
/// The most cells along a side.
const MAX_CELLS: f32 = 1024.0;
/// The ratio from one size of cell that is tried to the next.
const SIZE_STEP: f32 = 1.04;
/// By how many of those steps a cell's width and height may differ.
const MAX_ASPECT_STEPS: usize = 10;
/// The share of its score that a size loses for each such step.
const ASPECT_COST: f32 = 0.015;
/// A size is not tried if runs of it are this rare, compared with the commonest.
const RARE_RUNS: f32 = 0.06;
/// How many cells around it decide how a line bends.
const BEND_REACH: i32 = 2;

/// The cells over a picture's subject.
pub struct Grid {
    axes: [Axis; 2],
    /// The mean width and height of a cell, in pixels.
    pub cell: Vec2,
    /// The share of the picture's edges that lie on grid lines: about 0 by chance, and 1 for a perfect grid.
    agreement: f32,
}

/// The grid lines that cross one axis.
struct Axis {
    lines: Vec<f32>,
    /// How far the lines around each cell are from their mean position.
    bends: Raster<f32>,
}

impl Grid {
    /// The likeliest grid over `subject`, if it has edges enough to suggest one.
    pub fn find(picture: &Picture, subject: Rect) -> Option<Self> {
        const MARGIN: i32 = 6;
        let origin = (subject.origin - MARGIN).max(IVec2::ZERO);
        let area = Rect { origin, size: (subject.origin + subject.size + MARGIN).min(picture.size()) - origin };
        let mut edges = [0, 1].map(|axis| edges::scan(picture, area, axis));
        let guess = cell_size(&edges, subject.size)?;

        let mut cell = Vec2::ZERO;
        let mut lines = [Vec::new(), Vec::new()];
        for axis in 0..2 {
            // Blur flattens the edges of small cells. Large cells have room for texture, whose faint edges mislead.
            edges::weigh(&mut edges[axis], (1.5 * guess[axis]).clamp(7.0, 30.0));
            let peaks = edges::peaks(&edges[axis], (0.3 * guess[axis]).max(1.0));
            let found = chain::lines(&peaks, guess[axis]);
            let [first, .., last] = found[..] else { return None };
            cell[axis] = (last - first) / (found.len() - 1) as f32;
            lines[axis] = extend(found, cell[axis], area.origin[axis], area.origin[axis] + area.size[axis]);
        }
        let (x, agreement_x) = Axis::bend(&lines[0], &lines[1], &edges[0]);
        let (y, agreement_y) = Axis::bend(&lines[1], &lines[0], &edges[1]);
        Some(Self { axes: [x, y], cell, agreement: (agreement_x + agreement_y) / 2.0 })
    }

    /// Whether the edges follow it better than a smooth picture's would. Few cells, or tiny ones, fit anything fairly
    /// well, so more is asked of them.
    pub fn is_convincing(&self) -> bool {
        self.agreement >= 0.33 + 0.8 / self.size().max_element() as f32 + 0.8 / self.cell.max_element()
    }

    /// The columns and rows.
    pub fn size(&self) -> IVec2 {
        self.axes[0].bends.size()
    }

    /// A cell's centre and its size, in pixels.
    pub fn locate(&self, cell: IVec2) -> (Vec2, Vec2) {
        let (x, width) = self.axes[0].span(cell);
        let (y, height) = self.axes[1].span(IVec2::new(cell.y, cell.x));
        (Vec2::new(x, y), Vec2::new(width, height))
    }
}

/// The width and height of cell that explain both axes best, leaning towards a square.
fn cell_size(edges: &[Vec<Edge>; 2], subject: IVec2) -> Option<Vec2> {
    let longest = subject.max_element() as f32;
    let sizes: Vec<f32> = std::iter::successors(Some(MIN_CELL.max(longest / MAX_CELLS)), |size| Some(size * SIZE_STEP))
        .take_while(|&size| size <= MAX_CELL.min(longest / 2.0))
        .collect();
    // Where each part of a picture keeps a grid of its own, chains are poor guides, but runs of one cell still abound.
    let runs = edges::run_lengths(edges.iter().flatten(), &sizes);
    let [across, down] = edges.each_ref().map(|edges| {
        let peaks = edges::peaks(edges, 1.25);
        let score = |(&size, &runs)| if runs < RARE_RUNS { 0.0 } else { chain::score(&peaks, size) };
        sizes.iter().zip(&runs).map(score).collect::<Vec<f32>>()
    });
    let pairs = (0..sizes.len()).flat_map(|x| (0..sizes.len()).map(move |y| (x, y)));
    let scored = pairs.filter(|(x, y)| x.abs_diff(*y) <= MAX_ASPECT_STEPS).map(|(x, y)| {
        let score = (across[x] + down[y]) * (0.5 + runs[x] + runs[y]) * (1.0 - ASPECT_COST * x.abs_diff(y) as f32);
        (score, Vec2::new(sizes[x], sizes[y]))
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, size)| size)
}

/// Adds evenly spaced lines at both ends, for every cell whose centre lies between `start` and `end`.
fn extend(lines: Vec<f32>, cell: f32, start: i32, end: i32) -> Vec<f32> {
    let (first, last) = (lines[0], lines[lines.len() - 1]);
    let count = |gap: f32| (gap / cell + 0.5) as usize;
    let before = (1..=count(first - start as f32)).rev().map(|step| first - step as f32 * cell);
    let after = (1..=count(end as f32 - last)).map(|step| last + step as f32 * cell);
    before.chain(lines).chain(after).collect()
}

impl Axis {
    /// Lets the lines follow the edges near them, and says how well they then agree.
    fn bend(lines: &[f32], crossing: &[f32], edges: &[Edge]) -> (Self, f32) {
        let size = IVec2::new(lines.len() as i32, crossing.len() as i32) - 1;
        let cell_of = |lines: &[f32], at: f32| lines.partition_point(|&line| line <= at).clamp(1, lines.len() - 1) - 1;
        // Each cell sums weighted offsets in x, and weights in y.
        let mut sums = Raster::filled(size, Vec2::ZERO);
        let mut offsets = Vec::with_capacity(edges.len());
        for edge in edges {
            let column = cell_of(lines, edge.along);
            let (from, to) = (lines[column], lines[column + 1]);
            let offset = edge.along - if edge.along - from < to - edge.along { from } else { to };
            let cell = IVec2::new(column as i32, cell_of(crossing, edge.across) as i32);
            sums[cell] += Vec2::new(offset, 1.0) * edge.weight * bell(2.0 * offset / (to - from));
            offsets.push((cell, offset, to - from));
        }
        for step in IVec2::AXES {
            let tap =
                |at: IVec2, tap: i32| Some(sums.get(at + step * tap)? * bell(tap as f32 / (BEND_REACH + 1) as f32));
            sums = Raster::from_fn(size, |at| (-BEND_REACH..=BEND_REACH).filter_map(|offset| tap(at, offset)).sum());
        }
        let bends = sums.map(|sum| sum.x / (sum.y + 1.0));

        let (mut on_lines, mut total) = (0.0, f32::MIN_POSITIVE);
        for (edge, (cell, offset, width)) in edges.iter().zip(offsets) {
            on_lines += edge.weight * (1.0 - 4.0 * ((offset - bends[cell]).abs() / width).min(0.5));
            total += edge.weight;
        }
        (Self { lines: lines.to_vec(), bends }, on_lines / total)
    }

    /// The middle and the width of a cell, given as its index along this axis and across it.
    fn span(&self, cell: IVec2) -> (f32, f32) {
        let (from, to) = (self.lines[cell.x as usize], self.lines[cell.x as usize + 1]);
        ((from + to) / 2.0 + self.bends[cell], to - from)
    }
}
