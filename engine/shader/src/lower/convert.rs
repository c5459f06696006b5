//! Conversions, casts and constructors.

use naga::{Expression, MathFunction};

use super::typing::ir_scalar;
use super::value::Value;
use super::{Lowerer, fold};
use crate::error::{Result, refuse};
use crate::syntax::ast::{Expr, ExprKind, TypeName};
use crate::types::{Kind, Shape, Type};

/// How one shape implicitly becomes another, from the best way to the worst.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reshape {
    Keep,
    Broadcast,
    /// The same scalars in another arrangement.
    Rearrange,
    Truncate,
}

impl Reshape {
    pub fn between(from: &Type, to: &Type) -> Option<Self> {
        use Shape::{Matrix, Scalar, Vector};
        match (from, to) {
            _ if from == to => Some(Self::Keep),
            (&Type::Numeric(_, from), &Type::Numeric(_, to)) => match (from, to) {
                _ if from == to => Some(Self::Keep),
                (Scalar, _) => Some(Self::Broadcast),
                (_, Scalar) => Some(Self::Truncate),
                (Vector(have), Vector(want)) => (have > want).then_some(Self::Truncate),
                (Matrix(a, b), Matrix(rows, columns)) => (a >= rows && b >= columns).then_some(Self::Truncate),
                _ => (from.scalars() == to.scalars()).then_some(Self::Rearrange),
            },
            (Type::Array(..), Type::Array(..)) if from.scalars() == to.scalars() => Some(Self::Rearrange),
            _ => None,
        }
    }
}

impl<'a> Lowerer<'a, '_> {
    /// The conversion of assignments, arguments and returns.
    pub(super) fn convert(&mut self, value: &Value, to: &Type) -> Result<Value> {
        if value.ty == *to {
            return Ok(value.clone());
        }
        let Some(reshape) = Reshape::between(&value.ty, to) else { refuse!("cannot convert {} to {to}", value.ty) };
        match (reshape, to) {
            (Reshape::Broadcast, &Type::Numeric(_, Shape::Matrix(rows, _))) => {
                let row = self.convert(value, &to.part(0))?;
                Ok(self.compose(to.clone(), vec![row; rows as usize]))
            }
            (Reshape::Keep | Reshape::Truncate, &Type::Numeric(_, Shape::Matrix(rows, _))) => {
                let rows = self.parts(value).into_iter().take(rows as usize);
                let rows = rows.map(|row| self.convert(&row, &to.part(0))).collect::<Result<_>>()?;
                Ok(self.compose(to.clone(), rows))
            }
            (Reshape::Broadcast, &Type::Numeric(kind, shape)) => {
                let scalar = self.change_kind(value, kind)?;
                self.swizzle(&scalar, &[0; 4][..shape.scalars() as usize])
            }
            (Reshape::Keep | Reshape::Truncate, &Type::Numeric(kind, shape)) => {
                let vector = self.swizzle(value, &[0, 1, 2, 3][..shape.scalars() as usize])?;
                self.change_kind(&vector, kind)
            }
            _ => self.cast(value, to),
        }
    }

    /// Keeps the shape.
    pub(super) fn convert_kind(&mut self, value: &Value, kind: Kind) -> Result<Value> {
        self.convert(value, &Type::Numeric(kind, value.numeric()?.1))
    }

    /// Converts a scalar or vector.
    fn change_kind(&mut self, value: &Value, to: Kind) -> Result<Value> {
        let (from, shape) = value.numeric()?;
        let ty = Type::Numeric(to, shape);
        if from == to {
            return Ok(value.clone());
        }
        if let Some(numbers) = value.as_constant() {
            let wraps = matches!((from, to), (Kind::Int, Kind::Uint) | (Kind::Uint, Kind::Int));
            let convert = |&number: &f64| if wraps { fold::wrap(number as i64, to) } else { fold::convert(number, to) };
            return Ok(Value::constant(ty, numbers.iter().map(convert)));
        }
        let source = match (from, to) {
            (Kind::Float, Kind::Uint) => self.math(MathFunction::Max, &[value, &Value::float(0.0)])?,
            _ => value.clone(),
        };
        let expr = self.node(&source);
        Ok(self.compute(ty, Expression::As { expr, target: ir_scalar(to) }))
    }

    /// `(T)value`, which also fills a structure or array from a scalar, and takes the first scalars of anything.
    pub(super) fn cast(&mut self, value: &Value, to: &Type) -> Result<Value> {
        if Reshape::between(&value.ty, to).is_some_and(|reshape| reshape != Reshape::Rearrange) {
            return self.convert(value, to);
        }
        let scalars = if value.ty.is_scalar() {
            vec![value.clone(); to.scalars() as usize]
        } else {
            self.scalars(std::slice::from_ref(value))?
        };
        if to.scalars() == 0 || scalars.len() < to.scalars() as usize {
            refuse!("cannot cast {} to {to}", value.ty);
        }
        self.assemble(to, &scalars)
    }

    pub(super) fn scalars(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        let mut scalars = Vec::new();
        values.iter().try_for_each(|value| self.flatten(value, &mut scalars))?;
        Ok(scalars)
    }

    /// `T(arguments)`.
    pub(super) fn construct(&mut self, name: &TypeName<'a>, arguments: &[Expr<'a>]) -> Result<Value> {
        let arguments = self.values(arguments)?;
        let given = arguments.iter().map(|argument| argument.ty.scalars()).fold(0, u32::saturating_add);
        let ty = self.resolve(name, Some(given))?;
        match (&arguments[..], &ty) {
            // HLSL has no such constructor, so it can only be meant as GLSL's.
            ([diagonal], &Type::Numeric(_, Shape::Matrix(rows, columns))) if diagonal.ty.is_scalar() => {
                let entry = |at| if at / columns == at % columns { diagonal.clone() } else { Value::int(0) };
                self.assemble(&ty, &Vec::from_iter((0..rows * columns).map(entry)))
            }
            ([only], _) => self.cast(only, &ty),
            _ => self.fill(&ty, &arguments),
        }
    }

    /// A value that holds the scalars of `values`, whatever their own arrangement.
    pub(super) fn fill(&mut self, ty: &Type, values: &[Value]) -> Result<Value> {
        self.check_storable(ty)?;
        let scalars = self.scalars(values)?;
        let (wanted, given) = (ty.scalars() as usize, scalars.len());
        if given < wanted || given > wanted && !matches!(ty, Type::Numeric(..)) {
            refuse!("{ty} needs {wanted} numbers, not {given}");
        }
        self.assemble(ty, &scalars)
    }

    /// The first value of a variable of this type, which is zero if the author gives none.
    pub(super) fn initial_value(&mut self, name: &TypeName<'a>, initializer: Option<&Expr<'a>>) -> Result<Value> {
        let Some(initializer) = initializer else { return Ok(Value::zero(&self.resolve(name, None)?)) };
        let values = self.list_items(initializer)?;
        let given = values.iter().map(|value| value.ty.scalars()).fold(0, u32::saturating_add);
        let ty = self.resolve(name, Some(given))?;
        if matches!(initializer.kind, ExprKind::List(_)) {
            self.fill(&ty, &values)
        } else {
            self.convert(&values[0], &ty)
        }
    }

    /// The values in an initialiser, whose inner braces mean nothing.
    pub(super) fn list_items(&mut self, expr: &Expr<'a>) -> Result<Vec<Value>> {
        let ExprKind::List(items) = &expr.kind else { return Ok(vec![self.value(expr)?]) };
        self.nested(expr.at, |lowerer| {
            Ok(items.iter().map(|item| lowerer.list_items(item)).collect::<Result<Vec<_>>>()?.concat())
        })
    }
}
