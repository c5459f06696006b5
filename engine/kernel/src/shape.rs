//! How a value depends on the position, the inputs and the textures.

use crate::{Binary, Node, Value};

/// `c + a * Coord(0) + b * Coord(1)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Affine {
    /// The value at the origin.
    pub c: f32,
    /// The slope along axis 0.
    pub a: f32,
    /// The slope along axis 1.
    pub b: f32,
}

impl Affine {
    /// The same number everywhere.
    pub const fn constant(c: f32) -> Self {
        Self { c, a: 0.0, b: 0.0 }
    }

    /// The coordinate on axis 0 or 1.
    pub const fn coord(axis: u8) -> Self {
        if axis == 0 { Self { c: 0.0, a: 1.0, b: 0.0 } } else { Self { c: 0.0, a: 0.0, b: 1.0 } }
    }

    /// The value at a position.
    pub fn at(self, [x, y]: [f32; 2]) -> f32 {
        self.a * x + self.b * y + self.c
    }

    fn as_const(self) -> Option<f32> {
        (self.a == 0.0 && self.b == 0.0).then_some(self.c)
    }

    fn map(self, function: impl Fn(f32) -> f32) -> Self {
        Self { c: function(self.c), a: function(self.a), b: function(self.b) }
    }

    /// The result of an operation, if it is affine too.
    pub(crate) fn combine(op: Binary, left: Self, right: Self) -> Option<Self> {
        let result = match (op, left.as_const(), right.as_const()) {
            (Binary::Add, ..) => Self { c: left.c + right.c, a: left.a + right.a, b: left.b + right.b },
            (Binary::Mul | Binary::Div, _, Some(number)) => left.map(|term| op.apply(term, number)),
            (Binary::Mul, Some(number), _) => right.map(|term| term * number),
            _ => return None,
        };
        [result.c, result.a, result.b].iter().all(|term| term.is_finite()).then_some(result)
    }
}

/// What a value is computed from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Varies {
    /// It reads [`Node::Coord`], if only to place a sample.
    pub coord: bool,
    /// It reads inputs.
    pub inputs: bool,
    /// It reads textures.
    pub samples: bool,
}

/// How a value changes across the quad at one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Degree {
    /// Not at all.
    Flat,
    /// So that interpolating it between the corners gives the same result.
    Linear,
    /// In any way; or it needs a sample.
    Curved,
}

impl Degree {
    fn times(self, other: Self) -> Self {
        if self.min(other) == Self::Flat { self.max(other) } else { Self::Curved }
    }
}

/// All that follows from the structure of a value alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub varies: Varies,
    pub degree: Degree,
    pub affine: Option<Affine>,
}

impl Shape {
    pub fn new(node: Node, of: impl Fn(Value) -> Self) -> Self {
        let own = Varies {
            coord: matches!(node, Node::Coord(_)),
            inputs: matches!(node, Node::Input(_) | Node::Indexed(..)),
            samples: matches!(node, Node::Sample { .. }),
        };
        let varies = node.operands().map(|operand| of(operand).varies).fold(own, |a, b| Varies {
            coord: a.coord || b.coord,
            inputs: a.inputs || b.inputs,
            samples: a.samples || b.samples,
        });
        let degree = |value| of(value).degree;
        let degree = match node {
            _ if varies.samples => Degree::Curved,
            _ if !varies.coord => Degree::Flat,
            Node::Coord(_) => Degree::Linear,
            Node::Binary(Binary::Add, a, b) => degree(a).max(degree(b)),
            Node::Binary(Binary::Mul, a, b) => degree(a).times(degree(b)),
            Node::Binary(Binary::Div, a, b) if degree(b) == Degree::Flat => degree(a),
            Node::Mix(a, b, t) => degree(a).max(degree(b)).times(degree(t)),
            Node::Select(condition, a, b) if degree(condition) == Degree::Flat => degree(a).max(degree(b)),
            _ => Degree::Curved,
        };
        let affine = match node {
            Node::Const(number) => Some(Affine::constant(number.get())),
            Node::Coord(axis) => Some(Affine::coord(axis)),
            Node::Binary(op, a, b) => of(a).affine.zip(of(b).affine).and_then(|(a, b)| Affine::combine(op, a, b)),
            _ => None,
        };
        Self { varies, degree, affine }
    }
}
