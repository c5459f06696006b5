//! Operators and conversions on scalars, with truths and integers held in floats.

use naga::{BinaryOperator, Scalar, ScalarKind, UnaryOperator};

use super::item::Item;
use super::{MALFORMED, Opaque, Traced};
use crate::simplify::is_power_of_two;
use crate::{Binary, Builder, Unary, Value};

/// Up to here, floats hold every integer.
const LARGEST_INTEGER: i64 = 1 << f32::MANTISSA_DIGITS;
/// An integer of unknown size is taken to count pixels or the like, and may be multiplied by no more than this.
const LARGEST_FACTOR: f32 = 1024.0;

const TOO_LARGE: Opaque = Opaque("an integer that may wrap or lose digits");
const BITS: Opaque = Opaque("a bit operation");

pub(super) fn not(builder: &mut Builder, a: Value) -> Value {
    let never = builder.constant(0.0);
    builder.binary(Binary::Equal, a, never)
}

pub(super) fn and(builder: &mut Builder, a: Value, b: Value) -> Value {
    let never = builder.constant(0.0);
    builder.select(a, b, never)
}

pub(super) fn or(builder: &mut Builder, a: Value, b: Value) -> Value {
    let always = builder.constant(1.0);
    builder.select(a, always, b)
}

pub(super) fn integer(builder: &mut Builder, number: i64, kind: ScalarKind) -> Traced<Item> {
    if number.abs() > LARGEST_INTEGER {
        Err(TOO_LARGE)
    } else {
        Ok(Item::Scalar(builder.constant(number as f32), kind))
    }
}

/// The result of an operation, unless it is an integer that a float may get wrong.
fn checked(builder: &Builder, value: Value, kind: ScalarKind) -> Traced<Item> {
    let range = builder.range(value);
    let is_integer = matches!(kind, ScalarKind::Sint | ScalarKind::Uint);
    let is_large = range.magnitude().is_finite() && range.magnitude() >= LARGEST_INTEGER as f32;
    let wraps = is_integer && is_large || kind == ScalarKind::Uint && range.lo < 0.0;
    if wraps { Err(TOO_LARGE) } else { Ok(Item::Scalar(value, kind)) }
}

pub(super) fn unary(builder: &mut Builder, op: UnaryOperator, a: Value, kind: ScalarKind) -> Traced<Item> {
    let value = match op {
        UnaryOperator::Negate => builder.scale(a, -1.0),
        UnaryOperator::LogicalNot => not(builder, a),
        UnaryOperator::BitwiseNot => {
            let negated = builder.scale(a, -1.0);
            builder.shift(negated, -1.0)
        }
    };
    checked(builder, value, kind)
}

pub(super) fn convert(builder: &mut Builder, a: Value, from: ScalarKind, to: Scalar) -> Traced<Item> {
    let value = match (from, to) {
        (_, Scalar::BOOL) => {
            let is_zero = not(builder, a);
            not(builder, is_zero)
        }
        (ScalarKind::Float, Scalar::I32) => builder.unary(Unary::Trunc, a),
        (ScalarKind::Float, Scalar::U32) => {
            let zero = builder.constant(0.0);
            let raised = builder.max(a, zero);
            builder.floor(raised)
        }
        (_, Scalar::F32 | Scalar::I32 | Scalar::U32) => a,
        _ => return Err(MALFORMED),
    };
    checked(builder, value, to.kind)
}

pub(super) fn binary(builder: &mut Builder, op: BinaryOperator, [a, b]: [Value; 2], kind: ScalarKind) -> Traced<Item> {
    use BinaryOperator as Op;
    let truth = |value| Ok(Item::Scalar(value, ScalarKind::Bool));
    let value = match (op, kind) {
        (Op::Equal, _) => return truth(builder.binary(Binary::Equal, a, b)),
        (Op::NotEqual, _) | (Op::ExclusiveOr, ScalarKind::Bool) => {
            let equal = builder.binary(Binary::Equal, a, b);
            return truth(not(builder, equal));
        }
        (Op::Less, _) => return truth(builder.binary(Binary::Less, a, b)),
        (Op::LessEqual, _) => return truth(builder.binary(Binary::LessEqual, a, b)),
        (Op::Greater, _) => return truth(builder.binary(Binary::Less, b, a)),
        (Op::GreaterEqual, _) => return truth(builder.binary(Binary::LessEqual, b, a)),
        (Op::LogicalAnd | Op::And, ScalarKind::Bool) => and(builder, a, b),
        (Op::LogicalOr | Op::InclusiveOr, ScalarKind::Bool) => or(builder, a, b),
        (Op::Add, _) => builder.add(a, b),
        (Op::Subtract, _) => builder.sub(a, b),
        (Op::Multiply, ScalarKind::Float) => builder.mul(a, b),
        (Op::Divide, ScalarKind::Float) => builder.div(a, b),
        (Op::Modulo, ScalarKind::Float) => builder.binary(Binary::Remainder, a, b),
        (Op::Multiply, _) => integer_product(builder, a, b)?,
        (Op::Divide, _) => integer_quotient(builder, a, b)?,
        (Op::Modulo, _) => {
            let quotient = integer_quotient(builder, a, b)?;
            let multiple = builder.mul(quotient, b);
            builder.sub(a, multiple)
        }
        _ => return bitwise(builder, op, a, b, kind),
    };
    checked(builder, value, kind)
}

fn integer_product(builder: &mut Builder, a: Value, b: Value) -> Traced<Value> {
    let product = builder.mul(a, b);
    let lesser = builder.range(a).magnitude().min(builder.range(b).magnitude());
    let is_safe = builder.range(product).magnitude().is_finite() || lesser <= LARGEST_FACTOR;
    if is_safe { Ok(product) } else { Err(TOO_LARGE) }
}

fn integer_quotient(builder: &mut Builder, a: Value, b: Value) -> Traced<Value> {
    let dividend = match (builder.as_const(a), builder.as_const(b)) {
        (_, Some(0.0)) => return Err(Opaque("an integer division by zero")),
        (Some(a), Some(b)) => return Ok(builder.constant((a as i64 / b as i64) as f32)),
        (_, Some(divisor)) if is_power_of_two(divisor) => a,
        _ => {
            // A GPU's division may fall just short of a whole number, so aim half a step beyond it.
            let sign = builder.unary(Unary::Sign, a);
            let half = builder.scale(sign, 0.5);
            builder.add(a, half)
        }
    };
    let quotient = builder.div(dividend, b);
    Ok(builder.unary(Unary::Trunc, quotient))
}

/// Any bit operation on constants, and the shifts and low masks that are plain arithmetic.
fn bitwise(builder: &mut Builder, op: BinaryOperator, a: Value, b: Value, kind: ScalarKind) -> Traced<Item> {
    let right = builder.as_const(b).ok_or(BITS)? as i64;
    let value = match (op, builder.as_const(a).map(|left| left as i64)) {
        (BinaryOperator::And, Some(left)) => return integer(builder, left & right, kind),
        (BinaryOperator::InclusiveOr, Some(left)) => return integer(builder, left | right, kind),
        (BinaryOperator::ExclusiveOr, Some(left)) => return integer(builder, left ^ right, kind),
        (BinaryOperator::ShiftLeft, _) if (0..32).contains(&right) => {
            let factor = builder.constant((1_i64 << right) as f32);
            integer_product(builder, a, factor)?
        }
        (BinaryOperator::ShiftRight, _) if (0..32).contains(&right) => {
            let quotient = builder.scale(a, ((1_i64 << right) as f32).recip());
            builder.floor(quotient)
        }
        (BinaryOperator::And, None) if right > 0 && right & (right + 1) == 0 => {
            let period = builder.constant((right + 1) as f32);
            builder.binary(Binary::Modulo, a, period)
        }
        _ => return Err(BITS),
    };
    checked(builder, value, kind)
}
