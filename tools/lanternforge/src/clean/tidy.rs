//! Steps 7 and 8: stray pixels go, and the outline comes.

use crate::raster::{AROUND, CORNERS, Inked, Raster, SIDES};
use emberglass_palette::Ink;
use glam::IVec2;

/// The area under which a part one pixel wide is too slight to read.
const SLIGHT_AREA: usize = 6;

/// Gives a pixel that is unlike all its neighbours the commonest ink among them, unless it is emissive.
pub fn adopt_orphans(frame: &Inked, is_emissive: impl Fn(IVec2, Ink) -> bool) -> Inked {
    Inked::from_fn(frame.size(), |at| {
        let own = frame[at]?;
        let neighbors = frame.neighbors(at, AROUND).flatten();
        if is_emissive(at, own) || neighbors.clone().any(|ink| ink == own) {
            return Some(own);
        }
        let rank = |&ink: &Ink| (neighbors.clone().filter(|&other| other == ink).count(), std::cmp::Reverse(ink));
        neighbors.clone().max_by_key(rank).or(Some(own))
    })
}

/// Removes the corner pixel wherever a drawn outline steps by an L and a diagonal would do.
pub fn remove_jaggies(frame: &mut Inked) {
    for at in frame.points() {
        if let Some(toward) = CORNERS.into_iter().find(|&toward| is_doubled_corner(frame, at, toward)) {
            frame[at] = frame.ink(at - toward.with_y(0));
        }
    }
}

/// Whether `at` is the corner of an L of outline whose arms point `toward` a diagonal neighbour.
fn is_doubled_corner(frame: &Inked, at: IVec2, toward: IVec2) -> bool {
    let Some(line) = frame[at] else { return false };
    let arms = [toward.with_y(0), toward.with_x(0)];
    let on_line = |offset: IVec2| frame.ink(at + offset) == Some(line);
    let is_fill = |offset: IVec2| frame.ink(at + offset).is_some_and(|ink| ink.shade() > line.shade());
    let is_clear = |offset: IVec2| frame.ink(at + offset).is_none();
    let outer = is_fill(toward) && arms.iter().all(|&arm| is_clear(-arm));
    let inner = is_clear(toward) && arms.iter().all(|&arm| is_fill(-arm));
    // Two long arms are a box's corner, which is meant.
    arms.into_iter().all(on_line) && !arms.iter().all(|&arm| on_line(arm * 2)) && (outer || inner)
}

/// The first pixel of each part that is under two pixels wide and under six in area.
pub fn thin_features(frame: &Inked) -> Vec<IVec2> {
    let thin = Raster::from_fn(frame.size(), |at| {
        let fills_block = |to: &IVec2| [*to, to.with_x(0), to.with_y(0)].iter().all(|&to| frame.ink(at + to).is_some());
        frame[at].is_some() && !CORNERS.iter().any(fills_block)
    });
    let mut seen = Raster::filled(frame.size(), false);
    let mut area = |at: IVec2| seen.flood([at], &AROUND, |_, to| thin[to]).len();
    frame.points().filter(|&at| thin[at] && (1..SLIGHT_AREA).contains(&area(at))).collect()
}

/// Step 8: each clear pixel beside the sprite takes a darker shade of its neighbour.
pub fn outline(frame: &Inked) -> Inked {
    // A neighbour below or to the right shows this pixel its top or left, which is the light side. Those come first.
    let beside = |at: IVec2, to: IVec2| Some(frame.ink(at + to)?.outline(to.element_sum() > 0));
    Inked::from_fn(frame.size(), |at| frame[at].or_else(|| SIDES.into_iter().find_map(|to| beside(at, to))))
}
