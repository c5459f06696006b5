//! Finding fine patterns, such as scan lines and hash noise.

use std::f32::consts::{PI, TAU};

use crate::interval::product;
use crate::ranges::Fate;
use crate::{Binary, Interval, Kernel, Node, Ranges, Unary, Value};

impl Ranges {
    /// The most periods or steps that any sine, cosine, tangent, fraction, rounding or modulo goes through across the
    /// box at one instant. A sample counts as the same everywhere, and what cannot matter in the box is left out.
    /// The result is infinite where an unbounded input or sample multiplies the position.
    pub fn cycles(&self, kernel: &Kernel) -> f32 {
        let mut spreads = vec![0.0; kernel.nodes().len()];
        let mut most = 0.0_f32;
        for (value, fate) in self.survivors(kernel) {
            let spread = |value: Value| spreads[value.index()];
            spreads[value.index()] = match fate {
                Fate::Constant(_) => 0.0,
                Fate::Operand(operand) => spread(operand),
                Fate::Kept => {
                    let node = kernel.node(value);
                    most = most.max(self.periods(node, spread));
                    self.spread(node, spread).min(self.of(value).width())
                }
            };
        }
        most
    }

    fn periods(&self, node: Node, spread: impl Fn(Value) -> f32) -> f32 {
        match node {
            Node::Unary(Unary::Sin | Unary::Cos, a) => spread(a) / TAU,
            Node::Unary(Unary::Tan, a) => spread(a) / PI,
            Node::Unary(Unary::Fract | Unary::Floor | Unary::Trunc | Unary::Round, a) => spread(a),
            Node::Binary(Binary::Modulo | Binary::Remainder, a, b) => self.quotient_spread(a, b, spread),
            _ => 0.0,
        }
    }

    /// A bound on the difference between the node's values at two positions, with the inputs held still.
    fn spread(&self, node: Node, spread: impl Fn(Value) -> f32) -> f32 {
        let scaled = |value, factor: Interval| product(spread(value), factor.magnitude());
        match node {
            Node::Coord(_) => f32::INFINITY,
            Node::Sample { .. } => 0.0,
            _ if node.operands().all(|operand| spread(operand) == 0.0) => 0.0,
            Node::Unary(Unary::Abs | Unary::Saturate | Unary::Sin | Unary::Cos | Unary::Atan, a) => spread(a),
            Node::Unary(Unary::Floor | Unary::Trunc | Unary::Round, a) => spread(a) + 1.0,
            Node::Unary(Unary::Sqrt, a) => spread(a).sqrt(),
            Node::Binary(Binary::Add, a, b) => spread(a) + spread(b),
            Node::Binary(Binary::Mul, a, b) => scaled(a, self.of(b)) + scaled(b, self.of(a)),
            Node::Binary(Binary::Div, a, b) => self.quotient_spread(a, b, &spread),
            Node::Binary(Binary::Min | Binary::Max, a, b) => spread(a).max(spread(b)),
            Node::Mix(a, b, t) => {
                let rest = self.of(t).falling(|t| 1.0 - t);
                scaled(a, rest) + scaled(b, self.of(t)) + scaled(t, self.of(b) + -self.of(a))
            }
            Node::Select(condition, a, b) if spread(condition) == 0.0 => spread(a).max(spread(b)),
            _ => f32::INFINITY,
        }
    }

    fn quotient_spread(&self, a: Value, b: Value, spread: impl Fn(Value) -> f32) -> f32 {
        let gain = self.of(b).abs().lo.abs().recip();
        product(spread(a), gain) + product(product(spread(b), self.of(a).magnitude()), gain * gain)
    }
}
