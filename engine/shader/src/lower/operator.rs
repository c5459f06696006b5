//! Operators. As in HLSL, every one works component by component, on matrices too.

use naga::{BinaryOperator as Op, Expression, UnaryOperator};

use super::value::Value;
use super::{Lowerer, fold};
use crate::error::{Result, refuse};
use crate::types::{Kind, Shape, Type};

/// An operation on scalars or vectors of one shape.
type Componentwise<'f, L> = &'f dyn Fn(&mut L, &[Value]) -> Result<Value>;

/// The kind to which mixed operands are promoted, which is at least `least`.
pub fn common_kind(values: &[&Value], least: Kind) -> Result<Kind> {
    values.iter().try_fold(least, |kind, value| Ok(kind.max(value.numeric()?.0)))
}

impl Lowerer<'_, '_> {
    /// Brings operands to one shape and to this kind.
    pub(super) fn unify(&mut self, values: &[&Value], kind: Kind) -> Result<Vec<Value>> {
        let mut shape = Shape::Scalar;
        for value in values {
            let Some(met) = shape.meet(value.numeric()?.1) else {
                refuse!("{} and {} do not combine", Type::Numeric(kind, shape), value.ty);
            };
            shape = met;
        }
        values.iter().map(|value| self.convert(value, &Type::Numeric(kind, shape))).collect()
    }

    /// Unifies operands and applies an operation to them, or to each of their rows if they are matrices.
    pub(super) fn componentwise(&mut self, values: &[&Value], kind: Kind, apply: Componentwise<Self>) -> Result<Value> {
        let values = self.unify(values, kind)?;
        self.by_rows(&values, apply)
    }

    fn by_rows(&mut self, values: &[Value], apply: Componentwise<Self>) -> Result<Value> {
        let (_, shape @ Shape::Matrix(rows, _)) = values[0].numeric()? else { return apply(self, values) };
        let row = |index| {
            let operands: Vec<Value> = values.iter().map(|value| self.part(value, index)).collect();
            apply(self, &operands)
        };
        let rows = (0..rows).map(row).collect::<Result<Vec<_>>>()?;
        Ok(self.compose(Type::Numeric(rows[0].numeric()?.0, shape), rows))
    }

    pub(super) fn unary(&mut self, op: UnaryOperator, value: &Value) -> Result<Value> {
        let kind = match (op, common_kind(&[value], Kind::Int)?) {
            (UnaryOperator::LogicalNot, _) => Kind::Bool,
            (UnaryOperator::BitwiseNot, Kind::Float) => refuse!("`~` needs an integer"),
            (UnaryOperator::Negate, Kind::Uint) => return self.binary(Op::Subtract, &Value::int(0), value),
            (_, kind) => kind,
        };
        self.componentwise(&[value], kind, &|lowerer, values| {
            let ty = values[0].ty.clone();
            if let Some(numbers) = values[0].as_constant() {
                return Ok(Value::constant(ty, numbers.iter().map(|&number| fold::unary(op, kind, number))));
            }
            let expr = lowerer.node(&values[0]);
            Ok(lowerer.compute(ty, Expression::Unary { op, expr }))
        })
    }

    pub(super) fn binary(&mut self, op: Op, left: &Value, right: &Value) -> Result<Value> {
        let kind = match (op, common_kind(&[left, right], Kind::Int)?) {
            (Op::LogicalAnd | Op::LogicalOr, _) => Kind::Bool,
            (Op::And | Op::InclusiveOr | Op::ExclusiveOr | Op::ShiftLeft | Op::ShiftRight, Kind::Float) => {
                refuse!("a bit operation needs integers")
            }
            (Op::ShiftLeft | Op::ShiftRight, _) => common_kind(&[left], Kind::Int)?,
            (_, kind) => kind,
        };
        self.componentwise(&[left, right], kind, &|lowerer, values| match (op, values) {
            (Op::Divide | Op::Modulo, [a, b]) if kind != Kind::Float => lowerer.integer_division(op, kind, a, b),
            (Op::ShiftLeft | Op::ShiftRight, [a, b]) => {
                let distance = lowerer.binary(Op::And, b, &Value::int(31))?;
                let distance = lowerer.convert_kind(&distance, Kind::Uint)?;
                lowerer.apply(op, a, &distance)
            }
            _ => lowerer.apply(op, &values[0], &values[1]),
        })
    }

    /// Applies an operator to operands that the IR accepts as they are.
    fn apply(&mut self, op: Op, a: &Value, b: &Value) -> Result<Value> {
        let (kind, shape) = a.numeric()?;
        let compares =
            matches!(op, Op::Equal | Op::NotEqual | Op::Less | Op::LessEqual | Op::Greater | Op::GreaterEqual);
        let ty = Type::Numeric(if compares { Kind::Bool } else { kind }, shape);
        if let (Some(a), Some(b)) = (a.as_constant(), b.as_constant())
            && let Some(numbers) =
                a.iter().zip(b).map(|(&a, &b)| fold::binary(op, kind, a, b)).collect::<Option<Vec<_>>>()
        {
            return Ok(Value::constant(ty, numbers));
        }
        let op = match (op, shape) {
            (Op::LogicalAnd, Shape::Vector(_)) => Op::And,
            (Op::LogicalOr, Shape::Vector(_)) => Op::InclusiveOr,
            _ => op,
        };
        let (left, right) = (self.node(a), self.node(b));
        Ok(self.compute(ty, Expression::Binary { op, left, right }))
    }

    /// Division by zero sets every bit of the quotient and of the remainder, as in Direct3D.
    fn integer_division(&mut self, op: Op, kind: Kind, a: &Value, b: &Value) -> Result<Value> {
        let is_zero = self.apply(Op::Equal, b, &Value::zero(&b.ty))?;
        let divisor = self.select(&is_zero, &Value::filled(&b.ty, 1.0), b)?;
        let mut result = self.apply(Op::Divide, a, &divisor)?;
        if op == Op::Modulo {
            // Neither API defines the remainder of a negative number.
            let multiple = self.apply(Op::Multiply, &result, &divisor)?;
            result = self.apply(Op::Subtract, a, &multiple)?;
        }
        self.select(&is_zero, &Value::filled(&b.ty, fold::wrap(-1, kind)), &result)
    }

    /// `condition ? accept : reject`. A vector of conditions chooses component by component.
    pub(super) fn select(&mut self, condition: &Value, accept: &Value, reject: &Value) -> Result<Value> {
        if !matches!(accept.ty, Type::Numeric(..)) {
            return self.select_whole(condition, accept, reject);
        }
        let kind = common_kind(&[accept, reject], Kind::Bool)?;
        let mut values = self.unify(&[accept, reject, &Value::zero(&condition.ty)], kind)?;
        values[2] = self.convert_kind(condition, Kind::Bool)?;
        if let Some(number) = values[2].as_number() {
            return Ok(values.swap_remove(usize::from(number == 0.0)));
        }
        if !condition.ty.is_scalar() || values[0].ty.is_matrix() {
            values[2] = self.convert(&values[2], &Type::Numeric(Kind::Bool, values[0].numeric()?.1))?;
        }
        self.by_rows(&values, &|lowerer, values| {
            let ty = values[0].ty.clone();
            if let Some(truths) = values[2].as_constant() {
                let choose = |(index, &truth): (u32, &f64)| lowerer.part(&values[usize::from(truth == 0.0)], index);
                if truths.len() > 1 {
                    let parts = (0..).zip(truths).map(choose).collect();
                    return Ok(lowerer.compose(ty, parts));
                }
            }
            let [accept, reject, condition] = [0, 1, 2].map(|index| lowerer.node(&values[index]));
            Ok(lowerer.compute(ty, Expression::Select { condition, accept, reject }))
        })
    }

    /// The IR cannot select an array or a structure, so it goes through a variable.
    fn select_whole(&mut self, condition: &Value, accept: &Value, reject: &Value) -> Result<Value> {
        let (condition, reject) = (self.convert(condition, &Type::BOOL)?, self.convert(reject, &accept.ty)?);
        if let Some(number) = condition.as_number() {
            return Ok(if number == 0.0 { reject } else { accept.clone() });
        }
        let chosen = self.variable(&reject)?;
        self.branch(&condition, &|lowerer, holds| if holds { lowerer.write(&chosen, accept) } else { Ok(()) })?;
        self.read(&chosen)
    }
}
