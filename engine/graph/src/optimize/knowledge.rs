//! What the graph knows about a kernel's inputs and textures, in the form that interval arithmetic asks for.

use crate::blending::ColorRange;
use crate::{Domain, Draw, Geometry, Graph, Input, Inputs, Node, Op};
use emberglass_device::{Extent, Format};
use emberglass_kernel::{Bounds, Interval, Kernel, Ranges};
use std::array::from_fn;

/// `sample` bounds a texture, by its number, inside a range of uv.
pub(super) struct Knowledge<'a, F> {
    pub inputs: &'a Inputs,
    /// An input that is held at one of its states.
    pub held: Option<(&'a Input, &'a [f32])>,
    pub sample: F,
}

impl<F: FnMut(usize, [Interval; 2]) -> ColorRange> Bounds for Knowledge<'_, F> {
    fn input(&mut self, float: u32) -> Interval {
        if let Some((input, state)) = self.held.filter(|(input, _)| input.floats.contains(&float)) {
            return Interval::point(state[(float - input.floats.start) as usize]);
        }
        let input = &self.inputs.all()[self.inputs.holding(float).index()];
        match &input.domain {
            Domain::Between(lo, hi) => Interval::new(*lo, *hi),
            Domain::Around(_) | Domain::Any => Interval::ALL,
            Domain::States(states) => {
                let values = states.iter().map(|state| Interval::point(state[(float - input.floats.start) as usize]));
                values.reduce(Interval::hull).unwrap_or(Interval::ALL)
            }
        }
    }

    fn sample(&mut self, texture: u32, uv: [Interval; 2]) -> [Interval; 4] {
        (self.sample)(texture as usize, uv).0
    }
}

/// Bounds a draw's kernel over its whole quad.
pub(super) fn over_quad(graph: &Graph, draw: &Draw, kernel: &Kernel) -> Ranges {
    let sample = |texture: usize, _| graph[draw.textures[texture].image].range;
    let mut ranges = Ranges::new();
    ranges.evaluate(kernel, [Interval::UNIT; 2], &mut Knowledge { inputs: &graph.inputs, held: None, sample });
    ranges
}

/// Bounds on the colour that a draw's shader writes, anywhere.
pub(super) fn color_of(graph: &Graph, draw: &Draw) -> ColorRange {
    draw.kernel().map_or(ColorRange::ANY, |kernel| {
        let ranges = over_quad(graph, draw, kernel);
        ColorRange(kernel.color().map(|value| ranges.of(value)))
    })
}

/// Bounds on an image, from those on the images that it reads.
pub(super) fn range_of(graph: &Graph, node: &Node) -> ColorRange {
    let format = node.buffer.format;
    match &node.op {
        Op::Texture(texture) => texture.summary.as_ref().map_or(node.range, |summary| summary.whole()),
        Op::Clear(color) => ColorRange::point(*color).stored(format),
        Op::Copy(source) => graph[*source].range,
        Op::Undefined | Op::History => node.range,
        Op::Draw { onto, draw } => {
            let (under, any) = (graph[*onto].range, ColorRange::of_format(format));
            let drawn = color_of(graph, draw).clamped(format).drawn_on(under, draw.blend, format);
            match draw.geometry {
                Geometry::Quad(_) if draw.covers(node.buffer.size) => drawn,
                Geometry::Quad(_) => drawn.hull(under),
                // Instances overlap, so only a channel that one of them leaves alone is known after many.
                Geometry::Instances(_) => ColorRange(from_fn(|it| {
                    if drawn[it].within(under[it]) && under[it].width() == 0.0 { under[it] } else { any[it] }
                })),
            }
        }
    }
}

/// Bounds on the alpha that each draw writes, without knowing any texel. A history's bound is raised, an eighth at a
/// time, until what comes round to it stays within it.
pub(super) fn greatest_alphas(graph: &Graph) -> Vec<f32> {
    let mut graph = graph.clone();
    let histories: Vec<_> =
        graph.histories.iter().filter(|it| graph[it.previous].buffer.format == Format::Rgba8).copied().collect();
    histories.iter().for_each(|history| graph[history.previous].range.0[3] = Interval::point(0.0));
    let mut has_risen = true;
    while std::mem::take(&mut has_risen) {
        graph.ids().for_each(|id| graph[id].range = range_of(&graph, &graph[id]));
        for history in &histories {
            let found = graph[history.next].range[3].hi;
            let assumed = &mut graph[history.previous].range.0[3].hi;
            has_risen |= found > *assumed;
            *assumed = assumed.max((found * 8.0).ceil() / 8.0);
        }
    }
    graph.ids().map(|id| graph[id].draw().map_or(1.0, |draw| color_of(&graph, draw)[3].hi)).collect()
}

/// The most periods that any pattern in a draw goes through across its quad.
pub(super) fn cycles(graph: &Graph, draw: &Draw) -> f32 {
    draw.kernel().map_or(0.0, |kernel| over_quad(graph, draw, kernel).cycles(kernel))
}

/// Whether a draw has more periods than pixels. Such hash noise turns the last bit of its arithmetic into its whole
/// result, so only the author's own code and vertices reproduce it.
pub(super) fn is_noisy(graph: &Graph, draw: &Draw, target: Extent) -> bool {
    cycles(graph, draw) > target.width.max(target.height) as f32
}
