//! Closed ranges of floats.
//!
//! Ends are rounded as the values themselves are. Rounding is monotonic, so this loses nothing on the CPU, and an
//! exact result such as an alpha of 1 stays exact. A GPU may stray by its own rounding error.

use std::ops::{Add, Div, Mul, Neg, RangeInclusive};

/// The floats from `lo` to `hi`. An infinite end means that there is no bound, not that the value may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The least value.
    pub lo: f32,
    /// The greatest value.
    pub hi: f32,
}

impl Interval {
    /// Any finite number.
    pub const ALL: Self = Self::new(f32::NEG_INFINITY, f32::INFINITY);
    /// From 0 to 1.
    pub const UNIT: Self = Self::new(0.0, 1.0);
    pub(crate) const SIGNED_UNIT: Self = Self::new(-1.0, 1.0);

    /// From `lo` to `hi`.
    pub const fn new(lo: f32, hi: f32) -> Self {
        Self { lo, hi }
    }

    /// One number.
    pub const fn point(number: f32) -> Self {
        Self::new(number, number)
    }

    /// The number, if there is only one.
    pub fn as_point(self) -> Option<f32> {
        (self.lo == self.hi).then_some(self.lo)
    }

    /// Whether the number is inside.
    pub fn contains(self, number: f32) -> bool {
        self.lo <= number && number <= self.hi
    }

    /// Whether all of this is inside `outer`.
    pub fn within(self, outer: Self) -> bool {
        outer.lo <= self.lo && self.hi <= outer.hi
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self::new(self.lo.min(other.lo), self.hi.max(other.hi))
    }

    /// Both ends moved into `limits`.
    pub fn clamped(self, limits: Self) -> Self {
        self.rising(|end| end.max(limits.lo).min(limits.hi))
    }

    /// `hi - lo`.
    pub fn width(self) -> f32 {
        self.hi - self.lo
    }

    /// The greatest distance from zero.
    pub fn magnitude(self) -> f32 {
        self.hi.max(-self.lo)
    }

    pub(crate) fn abs(self) -> Self {
        Self::new(self.lo.max(-self.hi).max(0.0), self.magnitude())
    }

    /// The image under a function that never falls.
    pub(crate) fn rising(self, function: impl Fn(f32) -> f32) -> Self {
        Self::new(function(self.lo), function(self.hi))
    }

    /// The image under a function that never rises.
    pub(crate) fn falling(self, function: impl Fn(f32) -> f32) -> Self {
        Self::new(function(self.hi), function(self.lo))
    }

    /// The image under a function whose extremes lie at the corners. Corners without a value are left out.
    pub(crate) fn corners(self, other: Self, function: impl Fn(f32, f32) -> f32) -> Self {
        let [a, b, c, d] = [(self.lo, other.lo), (self.lo, other.hi), (self.hi, other.lo), (self.hi, other.hi)]
            .map(|(x, y)| function(x, y));
        Self::new(a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
    }

    /// Unbounded if the ends are NaN or out of order, and never a point at infinity.
    pub(crate) fn sane(self) -> Self {
        if self.lo <= self.hi { Self::new(self.lo.min(f32::MAX), self.hi.max(f32::MIN)) } else { Self::ALL }
    }

    /// The positions that an index in this range reaches in a list that is not empty.
    pub(crate) fn positions(self, len: usize) -> RangeInclusive<usize> {
        (self.lo as usize).min(len - 1)..=(self.hi as usize).min(len - 1)
    }
}

/// `a * b`, where an infinity stands for a large finite number.
pub(crate) fn product(a: f32, b: f32) -> f32 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.lo + other.lo, self.hi + other.hi)
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        self.falling(f32::neg)
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.corners(other, product)
    }
}

impl Div for Interval {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if self.as_point() == Some(0.0) {
            self
        } else if other.contains(0.0) {
            Self::ALL
        } else {
            self.corners(other, f32::div)
        }
    }
}
