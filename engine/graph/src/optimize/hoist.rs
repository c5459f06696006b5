//! Hoist: keeps each image that changes less often than one of its readers, and flattens still layers over moving ones.

use crate::blend::{ADDITIVE, KEEP, OVER, TRANSLUCENT};
use crate::{Draw, Graph, ImageId, Op, Rate, Sampled, algebra, region};
use emberglass_device::{Blend, Format, Sampler};
use emberglass_kernel::Kernel;
use glam::Affine2;

/// The cost of blending one pixel, in the units of [`Kernel::cost`].
pub(super) const BLEND_COST: f32 = 8.0;

pub(super) fn mark_cached(graph: &mut Graph) {
    let (rates, readers) = (graph.rates(), graph.reader_counts());
    // A stack of layers that each change now and then is kept once, and not after every layer.
    let is_worth_keeping = |image: ImageId, reader: ImageId| match [&rates[image.index()], &rates[reader.index()]] {
        [Rate::On(_), Rate::On(_)] if graph[reader].base() == Some(image) && readers[image.index()] == 1 => false,
        [own, of_reader] => own != of_reader,
    };
    let readings = graph.ids().flat_map(|id| graph[id].reads().map(move |image| (image, id)));
    let carried = graph.histories.iter().map(|history| (history.next, history.previous));
    let kept: Vec<_> = readings.chain(carried).filter(|&(image, reader)| is_worth_keeping(image, reader)).collect();
    for (image, _) in kept {
        graph[image].cached = true;
    }
}

/// Draws each costly run of slow layers once, into a transparent sheet, and lays that sheet over the moving picture.
pub(super) fn flatten(graph: &mut Graph) {
    let runs = worthwhile_runs(graph);
    let mut backdrop = vec![graph.output; runs.len()];
    graph.rebuild(|graph, old, mut node| {
        let Some(run) = runs.iter().position(|run| run.contains(&old)) else { return graph.push(node) };
        let (label, buffer, range) = (node.label.clone(), node.buffer, node.range);
        if let Op::Draw { onto, .. } = &mut node.op
            && runs[run][0] == old
        {
            backdrop[run] = std::mem::replace(onto, graph.add(label.clone(), buffer, Op::Clear([0.0; 4])));
        }
        let sheet = graph.add(label.clone(), buffer, node.op);
        if runs[run].last() != Some(&old) {
            return sheet;
        }
        let textures = [Sampled { image: sheet, sampler: Sampler::default() }];
        let over =
            Draw::rewritten(&algebra::cover(Affine2::IDENTITY), &textures, Some(Blend { color: OVER, alpha: OVER }));
        let result = graph.draw(format!("still layers up to {label}"), backdrop[run], over);
        graph[result].range = range;
        result
    });
}

fn worthwhile_runs(graph: &Graph) -> Vec<Vec<ImageId>> {
    let (rates, readers) = (graph.rates(), graph.reader_counts());
    let mut runs: Vec<(Rate, Vec<ImageId>)> = Vec::new();
    for id in graph.ids().filter(|&id| graph[id].buffer.format == Format::Rgba8) {
        let Op::Draw { onto, draw } = &graph[id].op else { continue };
        let rate = graph.rate_of_draw(draw, &rates);
        let Some(layering) = Layering::of(draw).filter(|_| rate != rates[id.index()] && draw.placement().is_some())
        else {
            continue;
        };
        // Light that has saturated the picture would not have saturated the sheet, so nothing may cover it there.
        let can_follow = readers[onto.index()] == 1
            && (layering == Layering::Adds || graph[*onto].draw().and_then(Layering::of) == Some(Layering::Covers));
        match runs.iter_mut().find(|(run_rate, run)| can_follow && *run_rate == rate && run.last() == Some(onto)) {
            Some((_, run)) => run.push(id),
            None => runs.push((rate, vec![id])),
        }
    }
    runs.into_iter().map(|(_, run)| run).filter(|run| is_worthwhile(graph, run)).collect()
}

/// The blends that give the same result on a transparent sheet as on the picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layering {
    Covers,
    Adds,
}

impl Layering {
    fn of(draw: &Draw) -> Option<Self> {
        let is_opaque = || draw.kernel().is_some_and(|kernel| kernel.as_const(kernel.color()[3]) == Some(1.0));
        match draw.blend {
            Some(Blend { color: TRANSLUCENT, alpha: OVER }) => Some(Self::Covers),
            Some(Blend { color: ADDITIVE, alpha: KEEP }) => Some(Self::Adds),
            None if is_opaque() => Some(Self::Covers),
            _ => None,
        }
    }
}

/// Whether the run costs half as much again as the sheet would, which pays for the sheet's memory.
fn is_worthwhile(graph: &Graph, run: &[ImageId]) -> bool {
    let size = graph[run[0]].buffer.size;
    let draws = run.iter().filter_map(|&id| graph[id].draw());
    let (mut cost, mut reach) = (0.0, Vec::new());
    for draw in draws {
        let pixels = draw.reach(size);
        cost += region::area(&pixels) as f32 * (draw.kernel().map_or(Kernel::SAMPLE_COST, Kernel::cost) + BLEND_COST);
        reach.extend(pixels);
    }
    let sheet_pixels = region::area(&reach).min(region::hull(reach).map_or(0, |rect| rect.size.area()));
    let sheet_cost = sheet_pixels as f32 * (Kernel::SAMPLE_COST + BLEND_COST);
    cost > 1.5 * sheet_cost && cost - sheet_cost > size.area() as f32
}
