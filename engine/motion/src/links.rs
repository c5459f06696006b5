//! The lines between a stroke's marks. They are drawn beneath the marks, and add light.
//!
//! The pairs are chosen once, from where the marks rest. A shader then poses both ends, so a frame costs the CPU nothing.

use emberglass_painting::limits::STROKE_LINKS;
use emberglass_painting::package::Columns;
use glam::{Vec2, Vec4};

use crate::marks::Pose;

/// The width of a line.
pub const WIDTH: f32 = 1.0;
/// The alpha of the shortest line between opaque marks.
pub const STRENGTH: f32 = 0.6;

/// The marks to its right that each mark looks at. It keeps the search linear.
const CANDIDATES: usize = 128;
/// The nearest of those that it is linked to.
const NEIGHBORS: usize = 3;

/// At most [`STROKE_LINKS`] pairs of a stroke's marks that rest closer than `distance`, by their indices in the stroke.
pub fn pairs(stroke: Columns, distance: f32) -> Vec<[u16; 2]> {
    let mut marks: Vec<_> = stroke.instances().map(|it| (Vec2::new(it.mark.x, it.mark.y), it.index)).collect();
    marks.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let (mut pairs, mut near) = (Vec::new(), Vec::new());
    for (place, &(point, index)) in marks.iter().enumerate() {
        let candidates = marks[place + 1..].iter().take(CANDIDATES).take_while(|it| it.0.x - point.x < distance);
        near.extend(candidates.map(|&(other, index)| (point.distance(other), index)).filter(|it| it.0 < distance));
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        pairs.extend(near.drain(..).take(NEIGHBORS).map(|(_, other)| [index, other]));
    }
    // Thinned evenly, so that one end of a dense stroke does not take every line.
    let kept = pairs.len().min(STROKE_LINKS);
    (0..kept).map(|number| pairs[number * pairs.len() / kept]).collect()
}

/// The colour of the line between two poses, multiplied by its alpha, which falls to 0 at `distance`.
pub fn light(from: &Pose, to: &Pose, distance: f32) -> Vec4 {
    let nearness = (1.0 - from.position.distance(to.position) / distance).max(0.0);
    from.color.midpoint(to.color).extend(1.0) * (STRENGTH * nearness * from.alpha.min(to.alpha))
}
