//! What the graph knows about a kernel's inputs and textures, in the form that interval arithmetic asks for.

use crate::blending::ColorRange;
use crate::{Domain, Draw, Graph, Input, Inputs};
use emberglass_device::Extent;
use emberglass_kernel::{Bounds, Interval, Kernel, Ranges};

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
            Domain::Around(_) => Interval::ALL,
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

/// The most periods that any pattern in a draw goes through across its quad.
pub(super) fn cycles(graph: &Graph, draw: &Draw) -> f32 {
    draw.kernel().map_or(0.0, |kernel| over_quad(graph, draw, kernel).cycles(kernel))
}

/// Whether a draw has more periods than pixels. Such hash noise turns the last bit of its arithmetic into its whole
/// result, so only the author's own code and vertices reproduce it.
pub(super) fn is_noisy(graph: &Graph, draw: &Draw, target: Extent) -> bool {
    cycles(graph, draw) > target.width.max(target.height) as f32
}
