//! The nodes of the expression graph.

use std::fmt;

use crate::{Binary, Interval, Unary};

/// A node of one [`Builder`](crate::Builder) or [`Kernel`](crate::Kernel); it means nothing in any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(pub(crate) u32);

impl Value {
    /// The position in [`Kernel::nodes`](crate::Kernel::nodes).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A float that compares and hashes by its bits, with one zero.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float(u32);

impl Float {
    pub(crate) fn new(number: f32) -> Self {
        Self((number + 0.0).to_bits())
    }

    /// The number.
    pub fn get(self) -> f32 {
        f32::from_bits(self.0)
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}

/// How a sample chooses its mip level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lod {
    /// From the derivatives of its coordinates.
    Auto,
    /// As `Auto`, plus a number of levels.
    Bias(Value),
    /// This level.
    Exact(Value),
}

impl Lod {
    fn operand(self) -> Option<Value> {
        match self {
            Self::Auto => None,
            Self::Bias(level) | Self::Exact(level) => Some(level),
        }
    }
}

/// Evenly spaced inputs, such as the bands of a spectrum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The first input.
    pub first: u32,
    /// The distance from each input to the next.
    pub stride: u16,
    /// How many there are; at least two.
    pub len: u16,
}

impl Run {
    /// Every input of the run, in order.
    pub fn inputs(self) -> impl Iterator<Item = u32> {
        (0..usize::from(self.len)).map(move |position| self.input(position))
    }

    pub(crate) fn input(self, position: usize) -> u32 {
        self.first + position as u32 * u32::from(self.stride)
    }

    /// The inputs that an index in this range can choose.
    pub(crate) fn reachable(self, index: Interval) -> impl Iterator<Item = u32> {
        index.positions(self.len.into()).map(move |position| self.input(position))
    }
}

/// One operation. Its operands always come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    /// A finite number.
    Const(Float),
    /// The position in the quad's unit square, on axis 0 or 1.
    Coord(u8),
    /// One float of the caller's table of changing values.
    Input(u32),
    /// The input of a run that an index chooses, rounded down and clamped to the run.
    Indexed(Run, Value),
    /// A texture read. It is no number itself: only [`Node::Channel`] uses it.
    Sample {
        /// The caller's number for the texture.
        texture: u32,
        /// Where it is read.
        uv: [Value; 2],
        /// At which level.
        lod: Lod,
    },
    /// One of the four channels of a sample.
    Channel(Value, u8),
    /// A function of one value.
    Unary(Unary, Value),
    /// A function of two values.
    Binary(Binary, Value, Value),
    /// From the first value to the second, by the fraction that the third gives.
    Mix(Value, Value, Value),
    /// The second value where the first is not zero, and the third where it is.
    Select(Value, Value, Value),
}

impl Node {
    /// The values that the node reads, with repeats.
    pub fn operands(self) -> impl Iterator<Item = Value> {
        let operands = match self {
            Self::Const(_) | Self::Coord(_) | Self::Input(_) => [None; 3],
            Self::Indexed(_, a) | Self::Channel(a, _) | Self::Unary(_, a) => [Some(a), None, None],
            Self::Binary(_, a, b) => [Some(a), Some(b), None],
            Self::Sample { uv: [u, v], lod, .. } => [Some(u), Some(v), lod.operand()],
            Self::Mix(a, b, c) | Self::Select(a, b, c) => [Some(a), Some(b), Some(c)],
        };
        operands.into_iter().flatten()
    }

    pub(crate) fn as_const(self) -> Option<f32> {
        if let Self::Const(number) = self { Some(number.get()) } else { None }
    }

    /// The same operation on other operands.
    pub(crate) fn map(self, mut replace: impl FnMut(Value) -> Value) -> Self {
        match self {
            Self::Const(_) | Self::Coord(_) | Self::Input(_) => self,
            Self::Indexed(run, index) => Self::Indexed(run, replace(index)),
            Self::Sample { texture, uv, lod } => {
                let uv = uv.map(&mut replace);
                let lod = match lod {
                    Lod::Auto => Lod::Auto,
                    Lod::Bias(level) => Lod::Bias(replace(level)),
                    Lod::Exact(level) => Lod::Exact(replace(level)),
                };
                Self::Sample { texture, uv, lod }
            }
            Self::Channel(sample, channel) => Self::Channel(replace(sample), channel),
            Self::Unary(op, a) => Self::Unary(op, replace(a)),
            Self::Binary(op, a, b) => Self::Binary(op, replace(a), replace(b)),
            Self::Mix(a, b, t) => Self::Mix(replace(a), replace(b), replace(t)),
            Self::Select(condition, a, b) => Self::Select(replace(condition), replace(a), replace(b)),
        }
    }
}
