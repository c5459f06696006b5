//! The likeliest grid lines along one axis, by dynamic programming over its peaks.
//!
//! A chain earns the strength of each peak that it visits. It pays for each cell, so that half the true size loses; for
//! gaps that are not whole cells; and for changes in the cell's width, which may drift.

use super::edges::Peak;
use super::tone::bell;

/// How many peaks back a link may reach.
const LOOK_BACK: usize = 12;
/// What each cell costs while sizes are compared, against at most 1 that a peak earns.
const CELL_COST: f32 = 0.3;
/// The cells of one gap that are paid for, so that the space between two subjects does not end a chain.
const MAX_PAID_CELLS: f32 = 5.0;
/// How far from a grid line a peak still counts for it, in cells.
const SUPPORT_REACH: f32 = 0.35;
/// The widths that a cell may take as it drifts, and the share of the mean width between one and the next.
const RUNGS: usize = 13;
const RUNG: f32 = 0.04;
/// What the squares cost of: a gap's misfit, at a fixed width and at a drifting one; a width's distance from the mean;
/// and its change from one cell to the next. All are measured in cells.
const FIXED_MISFIT_COST: f32 = 6.0;
const DRIFTING_MISFIT_COST: f32 = 4.0;
const STRETCH_COST: f32 = 12.0;
const CHANGE_COST: f32 = 20.0;

/// The best chain that ends at one peak with one width.
#[derive(Clone, Copy)]
struct Link {
    score: f32,
    /// The state before it, and the cells between them.
    previous: Option<(usize, f32)>,
}

/// The whole number of cells nearest to a gap, and the square of the misfit, forgiven a little for each cell crossed.
fn crossing(gap: f32, width: f32) -> (f32, f32) {
    let cells = ((gap / width + 0.5) as i32).max(1) as f32;
    let misfit = gap / width - cells;
    (cells, misfit * misfit / (0.8 + 0.2 * cells))
}

/// How well cells of about this width explain the peaks.
pub fn score(peaks: &[Peak], width: f32) -> f32 {
    let mut ends: Vec<(f32, f32)> = Vec::new();
    for peak in peaks {
        let reward = support(peaks, peak.at, width);
        if reward > 0.05 {
            let earlier = ends.iter().rev().skip_while(|(at, _)| peak.at - at < 0.6 * width).take(LOOK_BACK);
            let links = earlier.map(|(at, score)| {
                let (cells, misfit) = crossing(peak.at - at, width);
                score - FIXED_MISFIT_COST * misfit - CELL_COST * cells.min(MAX_PAID_CELLS)
            });
            ends.push((peak.at, reward + links.fold(0.0, f32::max)));
        }
    }
    ends.into_iter().map(|(_, score)| score).fold(0.0, f32::max)
}

/// The evidence for a grid line at a position.
///
/// A bent or outlined line shows as several peaks, which all count for it. Peaks in mid-cell count against it, by so
/// much that evenly scattered ones cancel.
fn support(peaks: &[Peak], at: f32, width: f32) -> f32 {
    const MEAN: f32 = SUPPORT_REACH * 16.0 / 15.0;
    let near = peaks[peaks.partition_point(|peak| peak.at < at - width / 2.0)..].iter();
    let near = near.take_while(|peak| peak.at < at + width / 2.0);
    near.map(|peak| peak.strength * (bell((peak.at - at) / (SUPPORT_REACH * width)) - MEAN) / (1.0 - MEAN)).sum()
}

/// The grid lines from the first well-placed peak to the last, for cells that drift around this width.
pub fn lines(peaks: &[Peak], width: f32) -> Vec<f32> {
    let stretch = |rung: usize| (rung as f32 - (RUNGS / 2) as f32) * RUNG;
    let mut links: Vec<Link> = Vec::with_capacity(peaks.len() * RUNGS);
    for (index, peak) in peaks.iter().enumerate() {
        for rung in 0..RUNGS {
            let mut best = Link { score: 0.0, previous: None };
            for from in (index.saturating_sub(LOOK_BACK)..index).filter(|&from| peak.at - peaks[from].at > 0.45 * width)
            {
                let (cells, misfit) = crossing(peak.at - peaks[from].at, width * (1.0 + stretch(rung)));
                let cost = DRIFTING_MISFIT_COST * misfit
                    + STRETCH_COST * stretch(rung) * stretch(rung) * cells.min(MAX_PAID_CELLS);
                for before in rung.saturating_sub(2)..RUNGS.min(rung + 3) {
                    let change = stretch(rung) - stretch(before);
                    let state = from * RUNGS + before;
                    let score = links[state].score - cost - CHANGE_COST * change * change / cells;
                    if score > best.score {
                        best = Link { score, previous: Some((state, cells)) };
                    }
                }
            }
            links.push(Link { score: best.score + peak.strength, ..best });
        }
    }

    let best = (0..links.len()).max_by(|&a, &b| links[a].score.total_cmp(&links[b].score));
    let Some(mut state) = best else { return Vec::new() };
    let mut lines = vec![peaks[state / RUNGS].at];
    while let Some((before, cells)) = links[state].previous {
        let (from, to) = (peaks[before / RUNGS].at, peaks[state / RUNGS].at);
        lines.extend((0..cells as usize).rev().map(|cell| from + (to - from) * cell as f32 / cells));
        state = before;
    }
    lines.reverse();
    lines
}
