//! Arithmetic on constants. An `f64` holds every value of every kind exactly.

use naga::{BinaryOperator as Op, MathFunction as Math, UnaryOperator};

use crate::types::Kind;

pub fn convert(number: f64, to: Kind) -> f64 {
    match to {
        Kind::Bool => f64::from(number != 0.0),
        Kind::Int => f64::from(number as i32),
        Kind::Uint => f64::from(number as u32),
        Kind::Float => f64::from(number as f32),
    }
}

/// The integer of this kind that has the same low 32 bits.
pub fn wrap(integer: i64, kind: Kind) -> f64 {
    if kind == Kind::Uint { f64::from(integer as u32) } else { f64::from(integer as i32) }
}

/// The IR has no literal for what is not finite, so the GPU is left to make it.
fn finite(number: f32) -> Option<f64> {
    number.is_finite().then_some(number.into())
}

pub fn unary(op: UnaryOperator, kind: Kind, a: f64) -> f64 {
    match op {
        UnaryOperator::LogicalNot => f64::from(a == 0.0),
        UnaryOperator::BitwiseNot => wrap(!(a as i64), kind),
        UnaryOperator::Negate if kind == Kind::Float => -a,
        UnaryOperator::Negate => wrap(-(a as i64), kind),
    }
}

pub fn binary(op: Op, kind: Kind, a: f64, b: f64) -> Option<f64> {
    let truth = match op {
        Op::Equal => a == b,
        Op::NotEqual => a != b,
        Op::Less => a < b,
        Op::LessEqual => a <= b,
        Op::Greater => a > b,
        Op::GreaterEqual => a >= b,
        Op::LogicalAnd => a != 0.0 && b != 0.0,
        Op::LogicalOr => a != 0.0 || b != 0.0,
        _ if kind == Kind::Float => return finite(float(op, a as f32, b as f32)?),
        _ => return Some(wrap(integer(op, a as i64, b as i64)?, kind)),
    };
    Some(truth.into())
}

fn float(op: Op, a: f32, b: f32) -> Option<f32> {
    Some(match op {
        Op::Add => a + b,
        Op::Subtract => a - b,
        Op::Multiply => a * b,
        Op::Divide => a / b,
        Op::Modulo => a % b,
        _ => return None,
    })
}

fn integer(op: Op, a: i64, b: i64) -> Option<i64> {
    Some(match op {
        Op::Add => a.wrapping_add(b),
        Op::Subtract => a.wrapping_sub(b),
        Op::Multiply => a.wrapping_mul(b),
        Op::Divide => a.checked_div(b)?,
        Op::Modulo => a.checked_rem(b)?,
        Op::And => a & b,
        Op::InclusiveOr => a | b,
        Op::ExclusiveOr => a ^ b,
        Op::ShiftLeft => a << (b & 31),
        Op::ShiftRight => a >> (b & 31),
        _ => return None,
    })
}

/// The functions that array lengths and loop bounds are made of. They are exact, so no platform differs.
pub fn math(function: Math, kind: Kind, arguments: &[f64]) -> Option<f64> {
    Some(match (function, arguments) {
        (Math::Min, &[a, b]) => a.min(b),
        (Math::Max, &[a, b]) => a.max(b),
        (Math::Abs, &[a]) if a < 0.0 => unary(UnaryOperator::Negate, kind, a),
        (Math::Abs, &[a]) => a.abs(),
        (Math::Floor, &[a]) => a.floor(),
        (Math::Ceil, &[a]) => a.ceil(),
        (Math::Trunc, &[a]) => a.trunc(),
        (Math::Round, &[a]) => a.round_ties_even(),
        (Math::Sqrt, &[a]) => finite((a as f32).sqrt())?,
        (Math::Exp2, &[a]) if a.fract() == 0.0 => finite(2_f32.powi(a as i32))?,
        (Math::Log2, &[a]) if (a as u32).is_power_of_two() && a.fract() == 0.0 => (a as u32).ilog2().into(),
        _ => return None,
    })
}
