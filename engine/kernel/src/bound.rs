//! What the ranges of its operands say about a node.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use crate::operation::mix;
use crate::{Binary, Interval, Node, Unary, Value};

/// The range of a node. Inputs and samples are unbounded: only the caller knows better.
#[inline]
pub(crate) fn bound(node: Node, of: impl Fn(Value) -> Interval) -> Interval {
    match node {
        Node::Const(number) => Interval::point(number.get()),
        Node::Coord(_) => Interval::UNIT,
        Node::Input(_) | Node::Indexed(..) | Node::Sample { .. } | Node::Channel(..) => Interval::ALL,
        Node::Unary(op, a) => unary(op, of(a)),
        Node::Binary(Binary::Add, a, b) => of(a) + of(b),
        Node::Binary(Binary::Mul, a, b) if a == b => of(a).abs().rising(|x| x * x),
        Node::Binary(Binary::Mul, a, b) => of(a) * of(b),
        Node::Binary(op, a, b) => binary(op, of(a), of(b)),
        Node::Mix(a, b, t) => between(of(a), of(b), of(t)),
        Node::Select(condition, a, b) => match truth(of(condition)) {
            Some(true) => of(a),
            Some(false) => of(b),
            None => of(a).hull(of(b)),
        },
    }
    .sane()
}

/// The operand that the node always equals, if the ranges single one out.
#[inline]
pub(crate) fn winner(node: Node, of: impl Fn(Value) -> Interval) -> Option<Value> {
    let choose = |first: bool, a, second: bool, b| if first { Some(a) } else { second.then_some(b) };
    match node {
        Node::Unary(Unary::Saturate, a) => of(a).within(Interval::UNIT).then_some(a),
        Node::Unary(Unary::Abs, a) => (of(a).lo >= 0.0).then_some(a),
        Node::Unary(Unary::Fract, a) => (of(a).lo >= 0.0 && of(a).hi < 1.0).then_some(a),
        Node::Binary(Binary::Min, a, b) => choose(of(a).hi <= of(b).lo, a, of(b).hi <= of(a).lo, b),
        Node::Binary(Binary::Max, a, b) => choose(of(a).lo >= of(b).hi, a, of(b).lo >= of(a).hi, b),
        Node::Mix(a, b, t) => of(t).as_point().and_then(|t| choose(t == 0.0, a, t == 1.0, b)),
        Node::Select(condition, a, b) => truth(of(condition)).map(|holds| if holds { a } else { b }),
        _ => None,
    }
}

fn truth(condition: Interval) -> Option<bool> {
    if condition.contains(0.0) { condition.as_point().map(|_| false) } else { Some(true) }
}

fn unary(op: Unary, x: Interval) -> Interval {
    if let Some(result) = x.as_point().and_then(|x| op.fold(x)) {
        return Interval::point(result);
    }
    let apply = |x| op.apply(x);
    match op {
        Unary::Abs => x.abs(),
        Unary::Sign | Unary::Floor | Unary::Trunc | Unary::Round | Unary::Saturate | Unary::Exp2 | Unary::Atan => {
            x.rising(apply)
        }
        Unary::Fract if x.lo.floor() == x.hi.floor() => x.rising(apply),
        Unary::Fract => Interval::UNIT,
        Unary::Ease if x.within(Interval::UNIT) => x.rising(apply).clamped(Interval::UNIT),
        Unary::Ease => x.abs() * x.abs() * x.falling(|x| 3.0 - 2.0 * x),
        // Outside its domain a function gives NaN, and a bound would remove the clamp that the author put there for it.
        Unary::Sqrt | Unary::InverseSqrt | Unary::Log2 if x.lo < 0.0 || x.hi == 0.0 => Interval::ALL,
        Unary::Asin | Unary::Acos if !x.within(Interval::SIGNED_UNIT) => Interval::ALL,
        // The magnitude only turns a negative zero into a positive one.
        Unary::Sqrt | Unary::Log2 => x.rising(|x| apply(x.abs())),
        Unary::InverseSqrt => x.falling(|x| apply(x.abs())),
        Unary::Asin => x.rising(apply),
        Unary::Acos => x.falling(apply),
        Unary::Sin => wave(x, FRAC_PI_2, apply),
        Unary::Cos => wave(x, 0.0, apply),
        Unary::Tan if x.magnitude() < 1.57 => x.rising(apply),
        Unary::Tan => Interval::ALL,
    }
}

/// A sinusoid with a crest at `crest`, widened by the error of reducing its angle.
fn wave(angle: Interval, crest: f32, function: impl Fn(f32) -> f32) -> Interval {
    let error = 1e-6 * (1.0 + angle.magnitude());
    if angle.width() + error >= TAU {
        return Interval::SIGNED_UNIT;
    }
    let passes = |phase: f32| ((angle.lo - error - phase) / TAU).ceil() <= (angle.hi + error - phase) / TAU;
    let (first, last) = (function(angle.lo), function(angle.hi));
    let lo = if passes(crest + PI) { -1.0 } else { first.min(last) - error };
    let hi = if passes(crest) { 1.0 } else { first.max(last) + error };
    Interval::new(lo, hi).clamped(Interval::SIGNED_UNIT)
}

fn binary(op: Binary, a: Interval, b: Interval) -> Interval {
    if let Some(result) = a.as_point().zip(b.as_point()).and_then(|(a, b)| op.fold(a, b)) {
        return Interval::point(result);
    }
    let apply = |a, b| op.apply(a, b);
    match op {
        Binary::Add => a + b,
        Binary::Mul => a * b,
        Binary::Div => a / b,
        Binary::Direction => (a / b).sane().clamped(a.hull(Interval::point(0.0)).rising(|x| Unary::Sign.apply(x))),
        Binary::Modulo => wrapped(Unary::Floor, a, b, b.hull(Interval::point(0.0))),
        Binary::Remainder => {
            let signs = a.hull(Interval::point(0.0)).rising(|x| Unary::Sign.apply(x));
            wrapped(Unary::Trunc, a, b, signs * b.abs())
        }
        Binary::Min | Binary::Max => Interval::new(apply(a.lo, b.lo), apply(a.hi, b.hi)),
        Binary::Pow => {
            let magnitude = a.abs().corners(b, |base, power| base.abs().powf(power));
            if a.lo < 0.0 { magnitude.hull(-magnitude) } else { magnitude }
        }
        Binary::Atan2 if b.lo > 0.0 || !a.contains(0.0) => a.corners(b, apply),
        Binary::Atan2 => Interval::new(-PI, PI),
        Binary::Less | Binary::LessEqual => Interval::new(apply(a.hi, b.lo), apply(a.lo, b.hi)),
        Binary::Equal if a.hi < b.lo || b.hi < a.lo => Interval::point(0.0),
        Binary::Equal => Interval::UNIT,
    }
}

/// `a - b * rounding(a / b)`, which lies in `period`.
fn wrapped(rounding: Unary, a: Interval, b: Interval, period: Interval) -> Interval {
    match unary(rounding, (a / b).sane()).as_point() {
        Some(turns) => a + b * Interval::point(-turns),
        None => period,
    }
}

fn between(a: Interval, b: Interval, t: Interval) -> Interval {
    if a == b && a.as_point().is_some() {
        a
    } else if t.within(Interval::UNIT) && a.hull(b).width().is_finite() {
        // The result rises with `a` and with `b`, and is linear in `t`.
        let at = |t| Interval::new(mix(a.lo, b.lo, t), mix(a.hi, b.hi, t));
        at(t.lo).hull(at(t.hi)).clamped(a.hull(b))
    } else {
        let sum = (a * t.falling(|t| 1.0 - t) + b * t).sane();
        if t.within(Interval::UNIT) { sum.clamped(a.hull(b)) } else { sum }
    }
}
