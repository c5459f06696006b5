//! The arithmetic operations and what they mean on numbers.

use naga::MathFunction;

/// Beyond this angle, drivers disagree about sines by enough to show, so the driver is left to compute them.
const LARGEST_FOLDED_ANGLE: f32 = 32.0;

/// A function of one float.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    /// The magnitude.
    Abs,
    /// -1, 0 or 1.
    Sign,
    /// Rounds down.
    Floor,
    /// Rounds towards zero.
    Trunc,
    /// Rounds to the nearest whole number, and halves to the even one.
    Round,
    /// `x - floor(x)`.
    Fract,
    /// Clamps to 0..=1.
    Saturate,
    /// `x * x * (3 - 2 * x)`, the curve of `smoothstep`.
    Ease,
    /// The square root.
    Sqrt,
    /// One over the square root.
    InverseSqrt,
    /// Two to the power of the value.
    Exp2,
    /// The logarithm to base two.
    Log2,
    /// The sine.
    Sin,
    /// The cosine.
    Cos,
    /// The tangent.
    Tan,
    /// The inverse sine.
    Asin,
    /// The inverse cosine.
    Acos,
    /// The inverse tangent.
    Atan,
}

/// The functions that shaders have built in.
const BUILT_IN: [(Unary, MathFunction); 17] = [
    (Unary::Abs, MathFunction::Abs),
    (Unary::Sign, MathFunction::Sign),
    (Unary::Floor, MathFunction::Floor),
    (Unary::Trunc, MathFunction::Trunc),
    (Unary::Round, MathFunction::Round),
    (Unary::Fract, MathFunction::Fract),
    (Unary::Saturate, MathFunction::Saturate),
    (Unary::Sqrt, MathFunction::Sqrt),
    (Unary::InverseSqrt, MathFunction::InverseSqrt),
    (Unary::Exp2, MathFunction::Exp2),
    (Unary::Log2, MathFunction::Log2),
    (Unary::Sin, MathFunction::Sin),
    (Unary::Cos, MathFunction::Cos),
    (Unary::Tan, MathFunction::Tan),
    (Unary::Asin, MathFunction::Asin),
    (Unary::Acos, MathFunction::Acos),
    (Unary::Atan, MathFunction::Atan),
];

impl Unary {
    pub(crate) fn from_math(function: MathFunction) -> Option<Self> {
        BUILT_IN.iter().find(|pair| pair.1 == function).map(|pair| pair.0)
    }

    /// Only [`Ease`](Self::Ease) has none.
    pub(crate) fn to_math(self) -> Option<MathFunction> {
        BUILT_IN.iter().find(|pair| pair.0 == self).map(|pair| pair.1)
    }

    /// The function's value.
    pub fn apply(self, x: f32) -> f32 {
        match self {
            Self::Abs => x.abs(),
            Self::Sign => f32::from(i8::from(x > 0.0) - i8::from(x < 0.0)),
            Self::Floor => x.floor(),
            Self::Trunc => x.trunc(),
            Self::Round => x.round_ties_even(),
            Self::Fract => x - x.floor(),
            // GPUs saturate NaN to zero.
            Self::Saturate if x.is_nan() => 0.0,
            Self::Saturate => x.clamp(0.0, 1.0),
            Self::Ease => x * x * (3.0 - 2.0 * x),
            Self::Sqrt => x.sqrt(),
            Self::InverseSqrt => x.sqrt().recip(),
            Self::Exp2 => x.exp2(),
            Self::Log2 => x.log2(),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan => x.tan(),
            Self::Asin => x.asin(),
            Self::Acos => x.acos(),
            Self::Atan => x.atan(),
        }
    }

    /// The function's value, where a GPU can be trusted to agree.
    pub(crate) fn fold(self, x: f32) -> Option<f32> {
        let disputed = matches!(self, Self::Sin | Self::Cos | Self::Tan) && x.abs() > LARGEST_FOLDED_ANGLE;
        Some(self.apply(x)).filter(|result| result.is_finite() && !disputed)
    }
}

/// A function of two floats. Subtraction and negation are multiplications by -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// `a + b`.
    Add,
    /// `a * b`.
    Mul,
    /// `a / b`.
    Div,
    /// `a / b`, where `b` is the length of a vector and `a` one of its components, so that it lies in -1..=1.
    Direction,
    /// `a - b * floor(a / b)`.
    Modulo,
    /// `a - b * trunc(a / b)`.
    Remainder,
    /// The lesser.
    Min,
    /// The greater.
    Max,
    /// `a` to the power of `b`.
    Pow,
    /// The angle of the point (`b`, `a`).
    Atan2,
    /// 1 if `a < b`, or else 0.
    Less,
    /// 1 if `a <= b`, or else 0.
    LessEqual,
    /// 1 if `a == b`, or else 0.
    Equal,
}

impl Binary {
    /// The function's value.
    pub fn apply(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Mul => a * b,
            Self::Div | Self::Direction => a / b,
            Self::Modulo => a - b * (a / b).floor(),
            Self::Remainder => a - b * (a / b).trunc(),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Pow => a.powf(b),
            Self::Atan2 => (a + 0.0).atan2(b + 0.0),
            Self::Less => f32::from(a < b),
            Self::LessEqual => f32::from(a <= b),
            Self::Equal => f32::from(a == b),
        }
    }

    /// The function's value, where it is finite.
    pub(crate) fn fold(self, a: f32, b: f32) -> Option<f32> {
        Some(self.apply(a, b)).filter(|result| result.is_finite())
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::Min | Self::Max | Self::Equal)
    }

    pub(crate) fn compares(self) -> bool {
        matches!(self, Self::Less | Self::LessEqual | Self::Equal)
    }
}

/// The meaning of [`Node::Mix`](crate::Node::Mix), exact at both ends.
pub(crate) fn mix(a: f32, b: f32, t: f32) -> f32 {
    if a == b { a } else { a * (1.0 - t) + b * t }
}
