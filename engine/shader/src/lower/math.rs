//! Mathematical intrinsics, with HLSL's results wherever GLSL's are undefined.

use naga::{BinaryOperator as Op, Expression, MathFunction as Math, UnaryOperator};

use super::operator::common_kind;
use super::value::Value;
use super::{Lowerer, fold};
use crate::error::{Result, refuse};
use crate::types::{Kind, Shape, Type};

/// The largest constant whole exponent that becomes multiplications, and so accepts a negative base.
const LARGEST_EXPANDED_EXPONENT: f64 = 128.0;
/// The distance between edges of `smoothstep` that are equal.
const NARROWEST_STEP: f32 = 1e-20;

impl Lowerer<'_, '_> {
    /// A function that works component by component.
    pub(super) fn math(&mut self, function: Math, arguments: &[&Value]) -> Result<Value> {
        let keeps_integers = matches!(function, Math::Min | Math::Max | Math::Abs);
        let kind = common_kind(arguments, if keeps_integers { Kind::Int } else { Kind::Float })?;
        self.componentwise(arguments, kind, &|lowerer, values| {
            let ty = values[0].ty.clone();
            let fold = |index| {
                let numbers = values.iter().map(|value| value.as_constant().map(|numbers| numbers[index]));
                fold::math(function, kind, &numbers.collect::<Option<Vec<f64>>>()?)
            };
            Ok(match (0..ty.scalars() as usize).map(fold).collect::<Option<Vec<_>>>() {
                Some(numbers) => Value::constant(ty, numbers),
                None if (function, kind) == (Math::Abs, Kind::Uint) => values[0].clone(),
                None => lowerer.call_math(ty, function, values),
            })
        })
    }

    fn call_math(&mut self, ty: Type, fun: Math, arguments: &[Value]) -> Value {
        let arg = self.node(&arguments[0]);
        let [arg1, arg2] = [1, 2].map(|index| arguments.get(index).map(|argument| self.node(argument)));
        self.compute(ty, Expression::Math { fun, arg, arg1, arg2, arg3: None })
    }

    /// `dot`, `length`, `normalize` or `cross`.
    pub(super) fn geometric(&mut self, function: Math, arguments: &[&Value]) -> Result<Value> {
        let kind = common_kind(arguments, if function == Math::Dot { Kind::Int } else { Kind::Float })?;
        let mut values = self.unify(arguments, kind)?;
        let ty = match (function, values[0].numeric()?.1) {
            (_, Shape::Matrix(..)) => refuse!("expected a vector, but found {}", values[0].ty),
            (Math::Cross, _) => {
                let ty = Type::vector(kind, 3);
                values = values.iter().map(|value| self.convert(value, &ty)).collect::<Result<_>>()?;
                ty
            }
            (Math::Dot, Shape::Scalar) => return self.binary(Op::Multiply, &values[0], &values[1]),
            (Math::Normalize, Shape::Scalar) => return self.math(Math::Sign, &[&values[0]]),
            (Math::Normalize, _) => values[0].ty.clone(),
            _ => Type::scalar(kind),
        };
        Ok(self.call_math(ty, function, &values))
    }

    /// `transpose`, `determinant` or `inverse`.
    pub(super) fn of_matrix(&mut self, function: Math, matrix: &Value) -> Result<Value> {
        let ty = match (function, matrix.numeric()?.1) {
            (Math::Transpose, Shape::Matrix(rows, columns)) => Type::matrix(Kind::Float, columns, rows),
            (Math::Determinant, Shape::Matrix(rows, columns)) if rows == columns => Type::FLOAT,
            (Math::Inverse, Shape::Matrix(rows, columns)) if rows == columns => Type::matrix(Kind::Float, rows, rows),
            _ => refuse!("expected a square matrix, but found {}", matrix.ty),
        };
        let matrix = self.convert_kind(matrix, Kind::Float)?;
        Ok(self.call_math(ty, function, &[matrix]))
    }

    /// `mul`. A vector is a row on the left and a column on the right, and the longer inner side is truncated.
    pub(super) fn product(&mut self, a: &Value, b: &Value) -> Result<Value> {
        use Shape::{Matrix, Scalar, Vector};
        let (rows, inner, columns) = match (a.numeric()?.1, b.numeric()?.1) {
            (Scalar, _) | (_, Scalar) => return self.binary(Op::Multiply, a, b),
            (Vector(_), Vector(_)) => return self.geometric(Math::Dot, &[a, b]),
            (Vector(width), Matrix(height, columns)) => (1, width.min(height), columns),
            (Matrix(rows, width), Vector(height)) => (rows, width.min(height), 1),
            (Matrix(rows, width), Matrix(height, columns)) => (rows, width.min(height), columns),
        };
        let a = self.convert(a, &Type::matrix(Kind::Float, rows, inner))?;
        let b = self.convert(b, &Type::matrix(Kind::Float, inner, columns))?;
        let product = Expression::Binary { op: Op::Multiply, left: self.node(&b), right: self.node(&a) };
        Ok(self.compute(Type::matrix(Kind::Float, rows, columns), product))
    }

    /// `all` or `any`.
    pub(super) fn reduce(&mut self, op: Op, value: &Value) -> Result<Value> {
        let first = Value::filled(&Type::BOOL, (op == Op::LogicalAnd).into());
        let scalars = self.scalars(std::slice::from_ref(value))?;
        scalars.iter().try_fold(first, |result, scalar| self.binary(op, &result, scalar))
    }

    /// Direct3D multiplies out a constant whole exponent. Otherwise a negative base gives NaN there, which `saturate`,
    /// `max` and the target all turn into the zero that it gives here.
    pub(super) fn power(&mut self, base: &Value, exponent: &Value) -> Result<Value> {
        let values = self.unify(&[base, exponent], Kind::Float)?;
        let (base, exponent, one) = (&values[0], &values[1], Value::filled(&values[0].ty, 1.0));
        match exponent.as_number() {
            Some(0.0) => Ok(one),
            Some(whole) if whole.fract() == 0.0 && whole.abs() <= LARGEST_EXPANDED_EXPONENT => {
                let (mut result, times) = (base.clone(), whole.abs() as u32);
                for bit in (0..times.ilog2()).rev() {
                    result = self.binary(Op::Multiply, &result, &result)?;
                    if times >> bit & 1 == 1 {
                        result = self.binary(Op::Multiply, &result, base)?;
                    }
                }
                if whole < 0.0 { self.binary(Op::Divide, &one, &result) } else { Ok(result) }
            }
            _ => {
                // GLSL leaves zero to the power of zero undefined.
                let is_zeroth = self.binary(Op::Equal, exponent, &Value::float(0.0))?;
                let base = self.math(Math::Max, &[base, &Value::float(0.0)])?;
                let power = self.math(Math::Pow, &[&base, exponent])?;
                self.select(&is_zeroth, &one, &power)
            }
        }
    }

    /// Edges in either order give the ramp between them, and equal edges give a step.
    pub(super) fn smoothstep(&mut self, low: &Value, high: &Value, x: &Value) -> Result<Value> {
        if low.as_number().zip(high.as_number()).is_some_and(|(low, high)| low < high) {
            return self.math(Math::SmoothStep, &[low, high, x]);
        }
        let (low, high) = (self.convert_kind(low, Kind::Float)?, self.convert_kind(high, Kind::Float)?);
        // Direct3D's compiler writes `0 - low` as `-low`, and dividing by that negative zero turns the step round.
        let (span, narrowest) = if high.as_number() == Some(0.0) && low.as_constant().is_none() && high.ty.is_scalar() {
            (self.unary(UnaryOperator::Negate, &low)?, -NARROWEST_STEP)
        } else {
            (self.binary(Op::Subtract, &high, &low)?, NARROWEST_STEP)
        };
        let span = self.select(&span, &span, &Value::float(narrowest))?;
        let progress = self.binary(Op::Subtract, x, &low)?;
        let fraction = self.binary(Op::Divide, &progress, &span)?;
        self.math(Math::SmoothStep, &[&Value::float(0.0), &Value::float(1.0), &fraction])
    }
}
