//! Running a kernel on the CPU.

use crate::operation::mix;
use crate::{Interval, Kernel, Node, Value};

/// The colour at one position. Inputs beyond the table are zero, and `sampler` gives a texture's channels at a place.
pub fn evaluate(
    kernel: &Kernel,
    coord: [f32; 2],
    inputs: &[f32],
    sampler: impl FnMut(u32, [f32; 2]) -> [f32; 4],
) -> [f32; 4] {
    let numbers = kernel.evaluate_all(coord, inputs, sampler);
    kernel.color().map(|channel| numbers[channel.index()])
}

impl Kernel {
    /// As [`evaluate`], but the number of every value, by [`Value::index`].
    pub fn evaluate_all(
        &self,
        coord: [f32; 2],
        inputs: &[f32],
        mut sampler: impl FnMut(u32, [f32; 2]) -> [f32; 4],
    ) -> Vec<f32> {
        let input = |index: u32| inputs.get(index as usize).copied().unwrap_or(0.0);
        let mut numbers = Vec::with_capacity(self.nodes().len());
        let mut texels = vec![[0.0; 4]; self.nodes().len()];
        for (value, node) in self.entries() {
            let of = |operand: Value| -> f32 { numbers[operand.index()] };
            let number = match node {
                Node::Const(number) => number.get(),
                Node::Coord(axis) => coord[usize::from(axis)],
                Node::Input(index) => input(index),
                Node::Indexed(run, index) => run.reachable(Interval::point(of(index))).next().map_or(0.0, input),
                Node::Sample { texture, uv, .. } => {
                    texels[value.index()] = sampler(texture, uv.map(of));
                    0.0
                }
                Node::Channel(sample, channel) => texels[sample.index()][usize::from(channel)],
                Node::Unary(op, a) => op.apply(of(a)),
                Node::Binary(op, a, b) => op.apply(of(a), of(b)),
                Node::Mix(a, b, t) => mix(of(a), of(b), of(t)),
                Node::Select(condition, a, b) => of(if of(condition) != 0.0 { a } else { b }),
            };
            numbers.push(number);
        }
        numbers
    }
}
