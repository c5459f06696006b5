//! Cull: drops draws that miss their target, what lies wholly under an opaque draw, and whatever nothing reads.

use crate::{Graph, Op};

pub(super) fn run(graph: &mut Graph) {
    graph.rebuild(|graph, _, mut node| {
        if let Op::Draw { onto, draw } = &mut node.op {
            let size = node.buffer.size;
            if draw.reach(size).is_empty() {
                return *onto;
            }
            if draw.blend.is_none() && draw.covers(size) {
                *onto = graph.add(node.label.clone(), node.buffer, Op::Undefined);
            }
        }
        graph.push(node)
    });
    drop_unread(graph);
}

/// A history is read only if its previous frame is.
pub(super) fn drop_unread(graph: &mut Graph) {
    let mut is_read = vec![false; graph.len()];
    let mut pending = vec![graph.output];
    while let Some(image) = pending.pop() {
        if !std::mem::replace(&mut is_read[image.index()], true) {
            pending.extend(graph[image].reads());
            pending
                .extend(graph.histories.iter().filter(|history| history.previous == image).map(|history| history.next));
        }
    }
    graph.retain(&is_read);
}
