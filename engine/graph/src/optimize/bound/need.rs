//! The backward half of Bound: which tiles of each image can reach the picture.

use super::grid;
use super::survey::Survey;
use crate::{Graph, ImageId, Op};

/// For each image, whether each tile is needed. All of a history is, because a later plan may inherit it.
pub(super) fn tiles(graph: &Graph, survey: &Survey) -> Vec<Vec<bool>> {
    let mut needed: Vec<Vec<bool>> = graph.ids().map(|id| vec![false; grid(graph[id].buffer.size).len()]).collect();
    graph.results().for_each(|image| needed[image.index()].fill(true));
    graph.ids().rev().for_each(|id| pass_on(graph, survey, id, &mut needed));
    needed
}

fn pass_on(graph: &Graph, survey: &Survey, id: ImageId, needed: &mut [Vec<bool>]) {
    let (earlier, own) = needed.split_at_mut(id.index());
    let (node, Some(base)) = (&graph[id], graph[id].base()) else { return };
    let mut last_marked = vec![None; node.sampled().count()];
    for tile in (0..own[0].len()).filter(|&tile| own[0][tile]) {
        let visit = survey.visits[id.index()].get(tile).and_then(Option::as_ref).filter(|visit| !visit.is_idle);
        earlier[base.index()][tile] |= !visit.is_some_and(|visit| visit.hides);
        let footprints = visit.into_iter().flat_map(|visit| &visit.footprints);
        for ((image, &footprint), last) in node.sampled().zip(footprints).zip(&mut last_marked) {
            if let Some(texels) = footprint.filter(|_| footprint != *last && !matches!(graph[image].op, Op::Texture(_)))
            {
                grid(graph[image].buffer.size).touching(texels).for_each(|tile| earlier[image.index()][tile] = true);
                *last = footprint;
            }
        }
    }
}
