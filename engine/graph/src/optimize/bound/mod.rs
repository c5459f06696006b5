//! Bound: confines each draw to the tiles where it matters, with the simplest shader that each tile allows.
//!
//! Interval arithmetic runs forwards, to find what each tile of each image can hold. Need then flows backwards from the
//! picture. A draw is dropped from the tiles where it changes nothing or nothing reads it, and split where its kernel
//! narrows to something much cheaper, as an effect's does wherever its mask is neutral.

mod need;
mod split;
mod survey;

use crate::Graph;
use crate::region::Grid;
use emberglass_device::Extent;

pub(super) fn run(graph: &mut Graph) {
    let survey = survey::Survey::of(graph);
    let needed = need::tiles(graph, &survey);
    split::apply(graph, &survey, &needed);
}

/// The tiles of a target: 32 pixels square at 1920x1080.
fn grid(size: Extent) -> Grid {
    Grid::over(size, 64)
}
