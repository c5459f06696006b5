//! A rough model of the work for one pixel, counted in additions.

use rustc_hash::FxHashMap;

use crate::shape::Degree;
use crate::{Binary, Kernel, Node, Unary, Value};

/// A driver flattens a branch over less work than this by itself.
const CHEAP_BRANCH: f32 = 16.0;

/// Under which outcome of a condition a value is needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Never,
    When(Value, bool),
    Always,
}

impl Kernel {
    /// The cost of one texture sample.
    pub const SAMPLE_COST: f32 = 16.0;

    /// The work for one pixel, counted in additions. What is the same all over the quad is free.
    pub fn cost(&self) -> f32 {
        self.entries().map(|(value, _)| self.pixel_cost(value)).sum()
    }

    /// The part of [`cost`](Self::cost) that only one outcome of a select needs, where there is enough of it that a
    /// shader with real branches would skip it. A compiled kernel never does.
    pub fn flattened_cost(&self) -> f32 {
        let mut needs = vec![Need::Never; self.nodes().len()];
        self.roots().for_each(|root| needs[root.index()] = Need::Always);
        let mut branches = FxHashMap::<Need, f32>::default();
        for (value, node) in self.entries().rev() {
            let need = needs[value.index()];
            if need != Need::Always {
                *branches.entry(need).or_default() += self.pixel_cost(value);
            }
            let passed_on = match node {
                Node::Select(condition, ..) if need == Need::Always => {
                    [need, Need::When(condition, true), Need::When(condition, false)]
                }
                _ => [need; 3],
            };
            for (operand, need) in node.operands().zip(passed_on) {
                let known = &mut needs[operand.index()];
                *known = if *known == Need::Never || *known == need { need } else { Need::Always };
            }
        }
        branches.into_values().filter(|&cost| cost > CHEAP_BRANCH).sum()
    }

    fn pixel_cost(&self, value: Value) -> f32 {
        if self.degree(value) == Degree::Flat { 0.0 } else { self.own_cost(value) }
    }

    /// The cost of one node, without its operands.
    pub(crate) fn own_cost(&self, value: Value) -> f32 {
        match self.node(value) {
            Node::Const(_) | Node::Coord(_) | Node::Input(_) | Node::Channel(..) => 0.0,
            Node::Sample { .. } => Self::SAMPLE_COST,
            Node::Indexed(..) => 6.0,
            Node::Select(..) => 1.0,
            Node::Mix(..) => 2.0,
            Node::Unary(op, _) => match op {
                Unary::Abs | Unary::Floor | Unary::Trunc | Unary::Round | Unary::Fract | Unary::Saturate => 1.0,
                Unary::Sign | Unary::Ease => 3.0,
                Unary::Sqrt | Unary::InverseSqrt | Unary::Exp2 | Unary::Log2 | Unary::Sin | Unary::Cos => 4.0,
                Unary::Tan | Unary::Asin | Unary::Acos | Unary::Atan => 12.0,
            },
            Node::Binary(op, _, b) => match op {
                // Negation is part of the instruction that uses it.
                Binary::Mul if self.as_const(b) == Some(-1.0) => 0.0,
                Binary::Add | Binary::Mul | Binary::Min | Binary::Max | Binary::Direction => 1.0,
                Binary::Less | Binary::LessEqual | Binary::Equal => 1.0,
                Binary::Div => 4.0,
                Binary::Modulo | Binary::Remainder => 6.0,
                Binary::Pow => 9.0,
                Binary::Atan2 => 20.0,
            },
        }
    }
}
