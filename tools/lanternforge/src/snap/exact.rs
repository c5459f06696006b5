//! Pictures that need no guessing: true pixels, or an undamaged enlargement by a whole number.

use crate::raster::{Picture, Rect, is_solid};
use glam::IVec2;
use std::collections::BTreeSet;

/// The longest side and the most colours of a picture that is taken to be at 1x.
const MAX_SIDE: i32 = 256;
const MAX_COLORS: usize = 64;

/// The side of the subject's cells, if they are all perfect squares of one size.
pub fn cell_side(picture: &Picture, subject: Rect) -> Option<i32> {
    let visible = |at: IVec2| picture.get(at).filter(|&pixel| is_solid(pixel));
    let changes = |at: IVec2, axis: usize| visible(at) != visible(at - IVec2::AXES[axis]);
    let mut side = common_divisor(subject.size.x, subject.size.y);
    for y in subject.origin.y..subject.origin.y + subject.size.y {
        if side == 1 || (y > subject.origin.y && picture.row(y) == picture.row(y - 1)) {
            continue;
        }
        for at in (Rect { origin: subject.origin.with_y(y), size: subject.size.with_y(1) }).points() {
            for axis in (0..2).filter(|&axis| changes(at, axis)) {
                side = common_divisor(side, (at - subject.origin)[axis]);
            }
        }
    }
    if side > 1 {
        return Some(side);
    }

    let mut colors = BTreeSet::new();
    let is_plain = subject.size.max_element() <= MAX_SIDE
        && subject.points().all(|at| !colors.insert(visible(at)) || colors.len() <= MAX_COLORS);
    // No enlargement by two or more changes colour at two positions in a row.
    let crowding = |axis: usize| {
        let lines: BTreeSet<i32> = subject.points().filter(|&at| changes(at, axis)).map(|at| at[axis]).collect();
        lines.iter().map(|line| if lines.contains(&(line + 1)) { 1 } else { -1 }).sum::<i32>()
    };
    (is_plain && crowding(0) + crowding(1) > 0).then_some(1)
}

fn common_divisor(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
