//! The rewriting rules. Constant folding, and all that ranges decide, happen in [`Builder::intern`].
//!
//! Only constants are gathered, and only chains that are affine in the position are regrouped freely.

use crate::{Affine, Binary, Builder, Interval, Node, Unary, Value};

/// `base * scale + offset`.
#[derive(Clone, Copy)]
struct Stretch {
    base: Value,
    scale: f32,
    offset: f32,
}

/// Whether multiplying by this number never rounds.
pub(crate) fn is_power_of_two(number: f32) -> bool {
    number.is_normal() && number.to_bits().trailing_zeros() >= f32::MANTISSA_DIGITS - 1
}

impl Builder {
    /// A function of one value.
    pub fn unary(&mut self, op: Unary, a: Value) -> Value {
        match op {
            Unary::Floor | Unary::Trunc | Unary::Round if self.is_whole(a) => a,
            Unary::Trunc if self.range(a).lo >= 0.0 => self.floor(a),
            _ => self.intern(Node::Unary(op, a)),
        }
    }

    /// A function of two values.
    pub fn binary(&mut self, op: Binary, a: Value, b: Value) -> Value {
        if let Some(affine) = self.affine(a).zip(self.affine(b)).and_then(|(a, b)| Affine::combine(op, a, b)) {
            return self.from_affine(affine);
        }
        let (a, b) = if op.commutes() { self.ordered(a, b) } else { (a, b) };
        let rewritten = match (op, self.as_const(b)) {
            (Binary::Add, Some(offset)) => {
                let stretch = self.as_stretch(a);
                self.rebuild(Stretch { offset: stretch.offset + offset, ..stretch })
            }
            (Binary::Add, None) => self.either_way(a, b, Self::rewrite_sum),
            (Binary::Mul, Some(factor)) => self.rewrite_scaling(a, b, factor),
            (Binary::Mul, None) => self.either_way(a, b, Self::rewrite_product),
            (Binary::Div | Binary::Direction, Some(divisor)) if is_power_of_two(divisor) => {
                Some(self.scale(a, divisor.recip()))
            }
            (Binary::Div, None) => self.is_component(a, b).then(|| self.intern(Node::Binary(Binary::Direction, a, b))),
            (Binary::Modulo, Some(1.0)) => Some(self.unary(Unary::Fract, a)),
            (Binary::Pow, Some(0.0)) => Some(self.constant(1.0)),
            (Binary::Pow, Some(1.0)) => Some(a),
            (Binary::Pow, Some(2.0)) => Some(self.mul(a, a)),
            (Binary::Min | Binary::Max, _) if a == b => Some(a),
            (Binary::Min, Some(1.0)) => self.with_constant(a, Binary::Max, 0.0).map(|inner| self.saturate(inner)),
            (Binary::Max, Some(0.0)) => self.with_constant(a, Binary::Min, 1.0).map(|inner| self.saturate(inner)),
            _ if op.compares() && a == b => Some(self.constant(op.apply(0.0, 0.0))),
            _ => None,
        };
        rewritten.unwrap_or_else(|| self.intern(Node::Binary(op, a, b)))
    }

    /// From `a` to `b` by the fraction `t`.
    pub fn mix(&mut self, a: Value, b: Value, t: Value) -> Value {
        let is_const = |value| self.as_const(value).is_some();
        let is_affine = [a, b, t].iter().all(|&value| self.affine(value).is_some())
            && is_const(t) != (is_const(a) && is_const(b))
            && !matches!(self.as_const(t), Some(0.0 | 1.0));
        if a == b {
            a
        } else if is_affine || self.as_const(a) == Some(0.0) {
            let span = self.sub(b, a);
            let step = self.mul(span, t);
            self.add(a, step)
        } else {
            self.intern(Node::Mix(a, b, t))
        }
    }

    /// `a` where the condition is not zero, and `b` where it is.
    pub fn select(&mut self, mut condition: Value, mut a: Value, mut b: Value) -> Value {
        while let Some(opposite) = self.with_constant(condition, Binary::Equal, 0.0) {
            (condition, a, b) = (opposite, b, a);
        }
        let arm = |value, holds| match self.node(value) {
            Node::Select(inner, a, b) if inner == condition => [b, a][usize::from(holds)],
            _ => value,
        };
        let (a, b) = (arm(a, true), arm(b, false));
        let is_comparison = matches!(self.node(condition), Node::Binary(op, ..) if op.compares());
        match (self.as_const(a), self.as_const(b)) {
            _ if a == b => a,
            (Some(1.0), Some(0.0)) if is_comparison => condition,
            _ => self.intern(Node::Select(condition, a, b)),
        }
    }

    fn either_way(&mut self, a: Value, b: Value, rule: fn(&mut Self, Value, Value) -> Option<Value>) -> Option<Value> {
        rule(self, a, b).or_else(|| rule(self, b, a))
    }

    fn rewrite_sum(&mut self, a: Value, b: Value) -> Option<Value> {
        let (left, right) = (self.as_stretch(a), self.as_stretch(b));
        if left.base == right.base {
            return self.rebuild(Stretch {
                scale: left.scale + right.scale,
                offset: left.offset + right.offset,
                ..left
            });
        }
        // a + (x - a)
        let cancels = |term| {
            let term = self.as_stretch(term);
            term.base == left.base && term.scale == -left.scale && term.offset == -left.offset
        };
        let rest = self.pairs(b, Binary::Add).find(|&(term, _)| cancels(term)).map(|(_, rest)| rest);
        rest.or_else(|| self.recognize_modulo(a, right))
    }

    /// `a - y * floor(a / y)` is bounded by `y`, which its parts do not show.
    fn recognize_modulo(&mut self, a: Value, subtrahend: Stretch) -> Option<Value> {
        let rounding = |builder: &Self, value| match builder.node(value) {
            Node::Unary(Unary::Floor, quotient) => Some((Binary::Modulo, quotient)),
            Node::Unary(Unary::Trunc, quotient) => Some((Binary::Remainder, quotient)),
            _ => None,
        };
        if subtrahend.offset != 0.0 {
            return None;
        }
        let ((op, quotient), period) = match rounding(self, subtrahend.base) {
            Some(found) => (found, self.constant(-subtrahend.scale)),
            None if subtrahend.scale == -1.0 => self
                .pairs(subtrahend.base, Binary::Mul)
                .find_map(|(turns, period)| Some((rounding(self, turns)?, period)))?,
            None => return None,
        };
        (self.div(a, period) == quotient).then(|| self.binary(op, a, period))
    }

    fn rewrite_scaling(&mut self, a: Value, constant: Value, factor: f32) -> Option<Value> {
        let Stretch { base, scale, offset } = self.as_stretch(a);
        if factor == 0.0 {
            Some(constant)
        } else if let Some(dividend) = self.with_constant(a, Binary::Div, factor) {
            Some(dividend)
        } else if offset == 0.0 || is_power_of_two(factor) {
            self.rebuild(Stretch { base, scale: scale * factor, offset: offset * factor })
        } else {
            None
        }
    }

    fn rewrite_product(&mut self, a: Value, b: Value) -> Option<Value> {
        if let Node::Binary(Binary::Div | Binary::Direction, dividend, divisor) = self.node(a) {
            // x / d * d and x / d * (d * k)
            if b == divisor {
                return Some(dividend);
            }
            let (_, factor) = self.pairs(b, Binary::Mul).find(|&(factor, _)| factor == divisor)?;
            return Some(self.intern_product(dividend, factor));
        }
        // t * t * (3 - 2 * t) stays in 0..=1, which its parts do not show.
        let (t, falling) = self
            .pairs(a, Binary::Mul)
            .find_map(|(t, other)| if t == other { Some((t, b)) } else { (t == b).then_some((t, other)) })?;
        if !self.range(t).within(Interval::UNIT) {
            return None;
        }
        let doubled = self.scale(t, -2.0);
        (self.shift(doubled, 3.0) == falling).then(|| self.unary(Unary::Ease, t))
    }

    /// `a * b` without looking for more to cancel, so that a long chain of quotients cannot exhaust the stack.
    fn intern_product(&mut self, a: Value, b: Value) -> Value {
        let has_constant = self.as_const(a).or(self.as_const(b)).is_some();
        if has_constant { self.mul(a, b) } else { self.intern(Node::Binary(Binary::Mul, a, b)) }
    }

    /// Whether `length` is the length of a vector of up to four components, of which `component` is one.
    fn is_component(&self, component: Value, length: Value) -> bool {
        fn has_square(builder: &Builder, sum: Value, component: Value, depth: u8) -> bool {
            builder.node(sum) == Node::Binary(Binary::Mul, component, component)
                || depth > 0
                    && builder.pairs(sum, Binary::Add).any(|(part, rest)| {
                        builder.range(rest).lo >= 0.0 && has_square(builder, part, component, depth - 1)
                    })
        }
        matches!(self.node(length), Node::Unary(Unary::Sqrt, sum) if has_square(self, sum, component, 3))
    }

    fn is_whole(&self, value: Value) -> bool {
        let Stretch { base, scale, offset } = self.as_stretch(value);
        let base_is_whole = match self.node(base) {
            Node::Unary(op, _) => matches!(op, Unary::Floor | Unary::Trunc | Unary::Round | Unary::Sign),
            Node::Binary(op, ..) => op.compares(),
            _ => false,
        };
        base_is_whole && scale.fract() == 0.0 && offset.fract() == 0.0
    }

    /// The operands of `value` in both orders, if it is this operation.
    fn pairs(&self, value: Value, op: Binary) -> impl Iterator<Item = (Value, Value)> + use<> {
        match self.node(value) {
            Node::Binary(found, a, b) if found == op => Some([(a, b), (b, a)]),
            _ => None,
        }
        .into_iter()
        .flatten()
    }

    /// `x` and the constant, if `value` is `op(x, constant)`.
    fn split_constant(&self, value: Value, op: Binary) -> Option<(Value, f32)> {
        let (a, b) = self.pairs(value, op).next()?;
        Some((a, self.as_const(b)?))
    }

    /// `x`, if `value` is `op(x, number)`.
    fn with_constant(&self, value: Value, op: Binary, number: f32) -> Option<Value> {
        self.split_constant(value, op).and_then(|(a, found)| (found == number).then_some(a))
    }

    fn as_stretch(&self, value: Value) -> Stretch {
        let (scaled, offset) = self.split_constant(value, Binary::Add).unwrap_or((value, 0.0));
        let (base, scale) = self.split_constant(scaled, Binary::Mul).unwrap_or((scaled, 1.0));
        Stretch { base, scale, offset }
    }

    fn rebuild(&mut self, Stretch { base, scale, offset }: Stretch) -> Option<Value> {
        (scale.is_finite() && offset.is_finite()).then(|| self.stretched(base, scale, offset))
    }
}
