//! Rewrites each draw as a few draws, each over the tiles that one shader serves.

use super::grid;
use super::survey::{Examiner, Survey, Visit};
use crate::optimize::hoist::BLEND_COST;
use crate::optimize::knowledge;
use crate::optimize::specialize::is_worth_generating;
use crate::{Draw, Graph, ImageId, Node, Op, Rate, region};
use emberglass_device::Rect;
use emberglass_kernel::{Kernel, Ranges};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Each narrowed kernel is one more shader to compile.
const MOST_VARIANTS: usize = 3;
/// A variant must save at least this share of its draw's work,
const LEAST_SHARE: f32 = 0.05;
/// and as much as one sample in this many pixels.
const LEAST_PIXELS: f32 = 20_000.0;

/// A narrowed kernel over the whole draw's textures, with the tiles that it serves.
struct Variant {
    kernel: Kernel,
    tiles: Vec<Rect>,
}

/// How one draw is shared out.
struct Division {
    variants: Vec<Variant>,
    /// The tiles that keep the whole shader, or `None` to leave its geometry alone.
    rest: Option<Vec<Rect>>,
}

pub(super) fn apply(graph: &mut Graph, survey: &Survey, needed: &[Vec<bool>]) {
    let rates = graph.rates();
    let divide = |id: ImageId| Some(divide(graph, survey, id, graph[id].draw()?, &needed[id.index()], &rates));
    let mut divisions: Vec<Option<Division>> = graph.ids().map(divide).collect();

    let mut rates = Vec::new();
    graph.rebuild(|graph, old, mut node| {
        let (grid, needed) = (grid(node.buffer.size), &needed[old.index()]);
        let visible = region::hull((0..grid.len()).filter(|&tile| needed[tile]).map(|tile| grid.tile(tile)));
        node.visible = visible.filter(|&visible| visible != node.buffer.size.into());
        match (&node.op, divisions[old.index()].take()) {
            (Op::Draw { .. } | Op::Copy(_), _) if visible.is_none() => graph.push(Node { op: Op::Undefined, ..node }),
            (Op::Draw { onto, draw }, Some(division)) => {
                graph.extend_rates(&mut rates);
                let (mut image, mut draws) = assemble(graph, &node, *onto, draw, division);
                // Slower parts first, so that Hoist can keep them.
                draws.sort_by_key(|draw| match graph.rate_of_draw(draw, &rates) {
                    Rate::Never => 0,
                    Rate::On(_) => 1,
                    Rate::Frame => 2,
                });
                for draw in draws {
                    image = graph.push(Node { op: Op::Draw { onto: image, draw: Box::new(draw) }, ..node.clone() });
                }
                image
            }
            _ => graph.push(node),
        }
    });
}

fn divide(graph: &Graph, survey: &Survey, id: ImageId, draw: &Draw, needed: &[bool], rates: &[Rate]) -> Division {
    let reached =
        survey.visits[id.index()].iter().zip(needed).filter_map(|(visit, &needed)| Some((visit.as_ref()?, needed)));
    let mut active: Vec<&Visit> =
        reached.clone().filter(|(visit, needed)| *needed && !visit.is_idle).map(|(visit, _)| visit).collect();
    let size = graph[id].buffer.size;
    // Other vertices would move hash noise, and what is drawn once is not worth more shaders.
    let examiner = survey.examiner(graph, id, draw).filter(|_| !knowledge::is_noisy(graph, draw, size));
    let Some(examiner) = examiner else {
        return Division { variants: Vec::new(), rest: active.is_empty().then(Vec::new) };
    };
    let variants = match rates[id.index()] {
        Rate::Never => Vec::new(),
        _ => choose_variants(graph, &examiner, draw, &mut active, rates),
    };
    let rest = (active.len() < reached.count()).then(|| active.iter().map(|visit| visit.pixels).collect());
    Division { variants, rest }
}

/// Takes the tiles that they serve out of `active`.
fn choose_variants(
    graph: &Graph,
    examiner: &Examiner<'_>,
    draw: &Draw,
    active: &mut Vec<&Visit>,
    rates: &[Rate],
) -> Vec<Variant> {
    const MOST_CANDIDATES: usize = 12;
    let Some(whole) = draw.kernel() else { return Vec::new() };
    let area = |visits: &[&Visit]| visits.iter().map(|visit| visit.pixels.size.area()).sum::<u64>() as f32;
    let cost = |kernel: &Kernel| {
        let part = narrowed(graph, draw, kernel);
        let is_kept = graph.rate_of_draw(&part, rates) != graph.rate_of_draw(draw, rates);
        (kernel.cost() + if part.blend.is_some() { BLEND_COST } else { 0.0 }) * if is_kept { 0.25 } else { 1.0 }
    };
    let whole_cost = cost(whole);
    let least_saving = (LEAST_SHARE * whole_cost * area(active)).max(LEAST_PIXELS * Kernel::SAMPLE_COST);

    let mut groups: FxHashMap<u64, Vec<&Visit>> = FxHashMap::default();
    for &visit in active.iter() {
        visit.signature.into_iter().for_each(|signature| groups.entry(signature).or_default().push(visit));
    }
    let mut groups: Vec<Vec<&Visit>> = groups.into_values().collect();
    groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group[0].pixels.y, group[0].pixels.x));

    let mut ranges = Ranges::new();
    let mut candidates: Vec<Kernel> = Vec::new();
    for group in groups.iter().take(MOST_CANDIDATES) {
        let kernel = examiner.narrow(&mut ranges, whole, group[0].pixels);
        if is_worth_generating(&kernel) && cost(&kernel) < whole_cost && !candidates.contains(&kernel) {
            candidates.push(kernel);
        }
    }

    // A variant serves every tile in which it narrows to the same thing as the whole kernel does.
    let mut by_signature: FxHashMap<u64, Kernel> = FxHashMap::default();
    let mut serves = |kernel: &Kernel, visit: &Visit| {
        let Some(signature) = visit.signature else { return false };
        let own = by_signature.entry(signature).or_insert_with(|| examiner.narrow(&mut ranges, whole, visit.pixels));
        own == kernel || own.cost() < kernel.cost() && examiner.narrow(&mut ranges, kernel, visit.pixels) == *own
    };
    let mut variants = Vec::new();
    for kernel in candidates {
        let (served, others): (Vec<&Visit>, _) = active.iter().partition(|visit| serves(&kernel, visit));
        if variants.len() < MOST_VARIANTS && (whole_cost - cost(&kernel)) * area(&served) >= least_saving {
            variants.push(Variant { kernel, tiles: served.iter().map(|visit| visit.pixels).collect() });
            *active = others;
        }
    }
    variants
}

/// The draw with a narrowed kernel, and the simpler blend that this may allow.
fn narrowed(graph: &Graph, draw: &Draw, kernel: &Kernel) -> Draw {
    let mut part = Draw::rewritten(kernel, &draw.textures, draw.blend);
    part.blend = knowledge::color_of(graph, &part).simplify(part.blend);
    part
}

/// What the parts of a draw are drawn on, and those parts.
fn assemble(
    graph: &mut Graph,
    node: &Node,
    mut onto: ImageId,
    draw: &Draw,
    division: Division,
) -> (ImageId, Vec<Draw>) {
    let mut draws = Vec::new();
    for Variant { kernel, tiles } in division.variants {
        let part = narrowed(graph, draw, &kernel);
        // With nothing underneath, a part that is a copy or one colour is what the others can be drawn on.
        if matches!(graph[onto].op, Op::Undefined) && part.blend.is_none() && draw.covers(node.buffer.size) {
            if let Some(original) = graph.copied_by(&part, node.buffer) {
                onto = original;
                continue;
            }
            if let Some(color) = knowledge::color_of(graph, &part).as_point() {
                onto = graph.add(Arc::clone(&node.label), node.buffer, Op::Clear(color));
                continue;
            }
        }
        draws.push(Draw { tiles: Some(region::merge(tiles)), ..part });
    }
    let tiles = division.rest.map(region::merge);
    if tiles.as_ref().is_none_or(|tiles| !tiles.is_empty()) {
        draws.push(Draw { tiles, ..draw.clone() });
    }
    (onto, draws)
}
