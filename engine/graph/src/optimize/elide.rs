//! Elide: readers of a copy read the original.
//!
//! That is always right, because no image is ever written twice. The plan copies again only where a draw would
//! otherwise overwrite something that is still needed, and a copy into a history becomes a swap of two targets.

use crate::{Graph, Op};

pub(super) fn run(graph: &mut Graph) {
    graph.rebuild(|graph, _, node| {
        let original = match &node.op {
            Op::Copy(source) => Some(*source),
            Op::Draw { draw, .. } if draw.covers(node.buffer.size) => graph.copied_by(draw, node.buffer),
            _ => None,
        };
        original.unwrap_or_else(|| graph.push(node))
    });
}
