//! Pictures that need no guessing: true pixels, or an undamaged enlargement by a whole number.

use crate::raster::{Picture, Rect, Rgba, is_solid};
use glam::IVec2;
use std::collections::BTreeSet;

/// The longest side and the most colours of a picture that is taken to be at 1x.
const MAX_SIDE: i32 = 256;
const MAX_COLORS: usize = 64;

/// The side of the subject's cells, if they are all perfect squares of one size.
pub fn cell_side(picture: &Picture, subject: Rect) -> Option<i32> {
    let row = |y: i32| &picture.row(subject.origin.y + y)[subject.origin.x as usize..][..subject.size.x as usize];
    let mut side = common_divisor(subject.size.x, subject.size.y);
    for y in 0..subject.size.y {
        if side == 1 || (y > 0 && row(y) == row(y - 1)) {
            continue;
        }
        if y > 0 && row(y).iter().zip(row(y - 1)).any(|(&a, &b)| visible(a) != visible(b)) {
            side = common_divisor(side, y);
        }
        let changes = row(y).array_windows().zip(1..).filter(|&(&[a, b], _)| visible(a) != visible(b));
        side = changes.fold(side, |side, (_, x)| common_divisor(side, x));
    }
    (side > 1 || is_true_size(picture, subject)).then_some(side)
}

/// Whether the subject is small, of few colours, and changes from most pixels to the next.
fn is_true_size(picture: &Picture, subject: Rect) -> bool {
    let color = |at: IVec2| picture.get(at).and_then(visible);
    let changes = |at: IVec2, axis: usize| color(at) != color(at - IVec2::AXES[axis]);
    let mut colors = BTreeSet::new();
    let is_plain = subject.size.max_element() <= MAX_SIDE
        && subject.points().all(|at| !colors.insert(color(at)) || colors.len() <= MAX_COLORS);
    // No enlargement by two or more changes colour at two positions in a row.
    let crowding = |axis: usize| {
        let lines: BTreeSet<i32> = subject.points().filter(|&at| changes(at, axis)).map(|at| at[axis]).collect();
        lines.iter().map(|line| if lines.contains(&(line + 1)) { 1 } else { -1 }).sum::<i32>()
    };
    is_plain && crowding(0) + crowding(1) > 0
}

fn visible(pixel: Rgba) -> Option<Rgba> {
    is_solid(pixel).then_some(pixel)
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
