//! Built-in functions and linear algebra, in terms of scalar operations.

use std::f32::consts::{LN_2, LOG2_E, PI};

use naga::{BinaryOperator, MathFunction as Math};

use super::flow::Tracer;
use super::item::Item;
use super::{MALFORMED, Opaque, Traced, arithmetic};
use crate::{Binary, Builder, Unary, Value};

const UNUSUAL: Opaque = Opaque("an unusual built-in function");

/// Columns of values.
type Matrix = Vec<Vec<Value>>;

impl Tracer<'_, '_> {
    pub(super) fn binary(&mut self, op: BinaryOperator, left: &Item, right: &Item) -> Traced<Item> {
        let is_linear_algebra = op == BinaryOperator::Multiply && left.list().is_ok() && right.list().is_ok();
        let (rows, columns) = match (left.is_matrix(), right.is_matrix()) {
            (true, _) if is_linear_algebra => (transpose(&matrix(left)?), right),
            (false, true) if is_linear_algebra => (vec![left.values()?], right),
            _ => return self.zip([left, right], &|builder, pair, kind| arithmetic::binary(builder, op, pair, kind)),
        };
        let mut transform = |column: &Item| {
            let column = column.values()?;
            let products: Vec<Value> = rows.iter().map(|row| dot(&mut self.draw.builder, row, &column)).collect();
            Ok(Item::floats(&products))
        };
        if columns.is_matrix() { columns.parts().iter().map(transform).collect() } else { transform(columns) }
    }

    pub(super) fn math(&mut self, function: Math, arguments: &[Item]) -> Traced<Item> {
        let builder = &mut self.draw.builder;
        match (function, arguments) {
            (Math::Transpose, [m]) => Ok(from_matrix(&transpose(&matrix(m)?))),
            (Math::Determinant, [m]) => Ok(Item::float(determinant(builder, &square(m)?))),
            (Math::Inverse, [m]) => Ok(from_matrix(&inverse(builder, &square(m)?))),
            (Math::Dot, [a, b]) => {
                let products = self.binary(BinaryOperator::Multiply, a, b)?;
                let (first, rest) = products.parts().split_first().ok_or(MALFORMED)?;
                rest.iter().try_fold(first.clone(), |sum, term| self.binary(BinaryOperator::Add, &sum, term))
            }
            (Math::Length | Math::Distance | Math::Normalize | Math::Cross | Math::Reflect | Math::Refract, _) => {
                let vectors = arguments.iter().map(Item::values).collect::<Traced<Vec<_>>>()?;
                Ok(Item::floats(&geometric(builder, function, &vectors)?))
            }
            (_, [a]) => self.zip([a], &|builder, [a], kind| Ok(Item::Scalar(of_one(builder, function, a)?, kind))),
            (_, [a, b]) => {
                self.zip([a, b], &|builder, pair, kind| Ok(Item::Scalar(of_two(builder, function, pair)?, kind)))
            }
            (_, [a, b, c]) => {
                self.zip([a, b, c], &|builder, all, kind| Ok(Item::Scalar(of_three(builder, function, all)?, kind)))
            }
            _ => Err(UNUSUAL),
        }
    }
}

fn of_one(builder: &mut Builder, function: Math, a: Value) -> Traced<Value> {
    // The function is `after * op(before * a)`.
    let (before, op, after) = match function {
        Math::Radians => return Ok(builder.scale(a, PI / 180.0)),
        Math::Degrees => return Ok(builder.scale(a, 180.0 / PI)),
        Math::Sinh | Math::Cosh => {
            let negated = builder.scale(a, -1.0);
            let (rising, falling) = (of_one(builder, Math::Exp, a)?, of_one(builder, Math::Exp, negated)?);
            let sum = if function == Math::Cosh { builder.add(rising, falling) } else { builder.sub(rising, falling) };
            return Ok(builder.scale(sum, 0.5));
        }
        Math::Tanh => {
            let doubled = builder.scale(a, 2.0);
            let growth = of_one(builder, Math::Exp, doubled)?;
            let (dividend, divisor) = (builder.constant(-2.0), builder.shift(growth, 1.0));
            let quotient = builder.div(dividend, divisor);
            return Ok(builder.shift(quotient, 1.0));
        }
        Math::Ceil => (-1.0, Unary::Floor, -1.0),
        Math::Exp => (LOG2_E, Unary::Exp2, 1.0),
        Math::Log => (1.0, Unary::Log2, LN_2),
        _ => (1.0, Unary::from_math(function).ok_or(UNUSUAL)?, 1.0),
    };
    let argument = builder.scale(a, before);
    let result = builder.unary(op, argument);
    Ok(builder.scale(result, after))
}

fn of_two(builder: &mut Builder, function: Math, [a, b]: [Value; 2]) -> Traced<Value> {
    let op = match function {
        Math::Min => Binary::Min,
        Math::Max => Binary::Max,
        Math::Pow => Binary::Pow,
        Math::Atan2 => Binary::Atan2,
        Math::Step => Binary::LessEqual,
        _ => return Err(UNUSUAL),
    };
    Ok(builder.binary(op, a, b))
}

fn of_three(builder: &mut Builder, function: Math, [a, b, c]: [Value; 3]) -> Traced<Value> {
    Ok(match function {
        Math::Clamp => builder.clamp(a, b, c),
        Math::Mix => builder.mix(a, b, c),
        Math::Fma => {
            let product = builder.mul(a, b);
            builder.add(product, c)
        }
        Math::SmoothStep => {
            let (progress, span) = (builder.sub(c, a), builder.sub(b, a));
            let fraction = builder.div(progress, span);
            let fraction = builder.saturate(fraction);
            builder.unary(Unary::Ease, fraction)
        }
        _ => return Err(UNUSUAL),
    })
}

fn geometric(builder: &mut Builder, function: Math, vectors: &[Vec<Value>]) -> Traced<Vec<Value>> {
    Ok(match (function, vectors) {
        (Math::Length, [v]) => vec![length(builder, v)],
        (Math::Distance, [a, b]) => {
            let difference: Vec<Value> = a.iter().zip(b).map(|(&a, &b)| builder.sub(a, b)).collect();
            vec![length(builder, &difference)]
        }
        (Math::Normalize, [v]) => {
            let length = length(builder, v);
            v.iter().map(|&component| builder.binary(Binary::Direction, component, length)).collect()
        }
        (Math::Cross, [a, b]) if a.len() == 3 && b.len() == 3 => {
            let columns = [a.clone(), a.clone(), b.clone()];
            (0..3).map(|row| cofactor(builder, &columns, 0, row)).collect()
        }
        (Math::Reflect, [incident, normal]) => {
            let cosine = dot(builder, normal, incident);
            let (one, push) = (builder.constant(1.0), builder.scale(cosine, -2.0));
            incident.iter().zip(normal).map(|(&i, &n)| dot(builder, &[one, push], &[i, n])).collect()
        }
        (Math::Refract, [incident, normal, ratio]) if ratio.len() == 1 => refract(builder, incident, normal, ratio[0]),
        _ => return Err(MALFORMED),
    })
}

fn refract(builder: &mut Builder, incident: &[Value], normal: &[Value], ratio: Value) -> Vec<Value> {
    let (zero, cosine) = (builder.constant(0.0), dot(builder, normal, incident));
    let (ratio_squared, cosine_squared) = (builder.mul(ratio, ratio), builder.mul(cosine, cosine));
    let deficit = builder.shift(cosine_squared, -1.0);
    let deficit = builder.mul(ratio_squared, deficit);
    let discriminant = builder.shift(deficit, 1.0);
    let (along, root) = (builder.mul(ratio, cosine), builder.unary(Unary::Sqrt, discriminant));
    let push = builder.add(along, root);
    let push = builder.scale(push, -1.0);
    let reflects = builder.binary(Binary::Less, discriminant, zero);
    let component = |(&i, &n)| {
        let bent = dot(builder, &[ratio, push], &[i, n]);
        builder.select(reflects, zero, bent)
    };
    incident.iter().zip(normal).map(component).collect()
}

fn dot(builder: &mut Builder, a: &[Value], b: &[Value]) -> Value {
    a.iter().zip(b).fold(builder.constant(0.0), |sum, (&a, &b)| {
        let product = builder.mul(a, b);
        builder.add(sum, product)
    })
}

fn length(builder: &mut Builder, vector: &[Value]) -> Value {
    let squared = dot(builder, vector, vector);
    builder.unary(Unary::Sqrt, squared)
}

fn matrix(item: &Item) -> Traced<Matrix> {
    item.list()?.iter().map(Item::values).collect()
}

fn square(item: &Item) -> Traced<Matrix> {
    let columns = matrix(item)?;
    let is_square = columns.len() <= 4 && columns.iter().all(|column| column.len() == columns.len());
    if is_square { Ok(columns) } else { Err(MALFORMED) }
}

fn from_matrix(columns: &[Vec<Value>]) -> Item {
    columns.iter().map(|column| Item::floats(column)).collect()
}

fn transpose(columns: &[Vec<Value>]) -> Matrix {
    let rows = columns.iter().map(Vec::len).min().unwrap_or(0);
    (0..rows).map(|row| columns.iter().map(|column| column[row]).collect()).collect()
}

fn determinant(builder: &mut Builder, columns: &[Vec<Value>]) -> Value {
    let Some(first) = columns.first() else { return builder.constant(1.0) };
    let cofactors: Vec<Value> = (0..first.len()).map(|row| cofactor(builder, columns, 0, row)).collect();
    dot(builder, first, &cofactors)
}

fn cofactor(builder: &mut Builder, columns: &[Vec<Value>], column: usize, row: usize) -> Value {
    let mut minor = columns.to_vec();
    minor.remove(column);
    for column in &mut minor {
        column.remove(row);
    }
    let minor = determinant(builder, &minor);
    builder.scale(minor, if (column + row).is_multiple_of(2) { 1.0 } else { -1.0 })
}

fn inverse(builder: &mut Builder, columns: &[Vec<Value>]) -> Matrix {
    let determinant = determinant(builder, columns);
    let mut entry = |column, row| {
        let cofactor = cofactor(builder, columns, row, column);
        builder.div(cofactor, determinant)
    };
    (0..columns.len()).map(|column| (0..columns.len()).map(|row| entry(column, row)).collect()).collect()
}
