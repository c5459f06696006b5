//! Typed values, and how they are taken apart and put together. Constants stay constants through all of it.

use std::rc::Rc;

use naga::{Expression, Literal, SwizzleComponent};

use super::typing::{ir_size, wraps_its_parts};
use super::{Lowerer, Node};
use crate::error::{Result, refuse};
use crate::types::{Kind, Shape, Type};

#[derive(Clone)]
pub struct Value {
    pub ty: Type,
    form: Form,
}

#[derive(Clone)]
enum Form {
    /// Every scalar in order. A sampler has its slot, or nothing if no texture can be bound to it.
    Constant(Rc<[f64]>),
    Computed(Node),
}

impl Value {
    pub fn constant(ty: Type, numbers: impl IntoIterator<Item = f64>) -> Self {
        Self { ty, form: Form::Constant(numbers.into_iter().collect()) }
    }

    pub fn computed(ty: Type, node: Node) -> Self {
        Self { ty, form: Form::Computed(node) }
    }

    /// A value whose scalars are all the same number.
    pub fn filled(ty: &Type, number: f64) -> Self {
        Self::constant(ty.clone(), std::iter::repeat_n(number, ty.scalars() as usize))
    }

    pub fn zero(ty: &Type) -> Self {
        Self::filled(ty, 0.0)
    }

    pub fn int(number: impl Into<f64>) -> Self {
        Self::constant(Type::INT, [number.into()])
    }

    pub fn float(number: f32) -> Self {
        Self::constant(Type::FLOAT, [number.into()])
    }

    pub fn as_constant(&self) -> Option<&[f64]> {
        if let Form::Constant(numbers) = &self.form { Some(numbers) } else { None }
    }

    /// The number, if every scalar is that one constant.
    pub fn as_number(&self) -> Option<f64> {
        let (&first, rest) = self.as_constant()?.split_first()?;
        (matches!(self.ty, Type::Numeric(..)) && rest.iter().all(|&number| number == first)).then_some(first)
    }

    /// The kind and shape of a scalar, vector or matrix.
    pub fn numeric(&self) -> Result<(Kind, Shape)> {
        let Type::Numeric(kind, shape) = self.ty else { refuse!("expected numbers, but found {}", self.ty) };
        Ok((kind, shape))
    }
}

impl Lowerer<'_, '_> {
    /// The expression for a value of a storable type.
    pub(super) fn node(&mut self, value: &Value) -> Node {
        let numbers = match &value.form {
            Form::Computed(node) => return *node,
            Form::Constant(numbers) => numbers,
        };
        match value.ty {
            Type::Numeric(kind, Shape::Scalar) => self.emit(Expression::Literal(match kind {
                Kind::Bool => Literal::Bool(numbers[0] != 0.0),
                Kind::Int => Literal::I32(numbers[0] as i32),
                Kind::Uint => Literal::U32(numbers[0] as u32),
                Kind::Float => Literal::F32(numbers[0] as f32),
            })),
            _ if numbers.iter().all(|number| number.to_bits() == 0) => {
                self.operations += numbers.len();
                let ty = self.ir_type(&value.ty);
                self.emit(Expression::ZeroValue(ty))
            }
            _ => {
                let parts = self.parts(value);
                self.compose_node(&value.ty, &parts)
            }
        }
    }

    pub(super) fn compute(&mut self, ty: Type, expression: Expression) -> Value {
        Value::computed(ty, self.emit(expression))
    }

    /// A component, row, element or field, which must exist.
    pub(super) fn part(&mut self, whole: &Value, index: u32) -> Value {
        let ty = whole.ty.part(index);
        match &whole.form {
            Form::Constant(numbers) => {
                let numbers = &numbers[whole.ty.part_offset(index) as usize..][..ty.scalars() as usize];
                self.operations += numbers.len();
                Value::constant(ty, numbers.iter().copied())
            }
            Form::Computed(base) => Value::computed(ty, self.step_into(*base, &whole.ty, &Value::int(index))),
        }
    }

    pub(super) fn parts(&mut self, whole: &Value) -> Vec<Value> {
        (0..whole.ty.parts()).map(|index| self.part(whole, index)).collect()
    }

    /// The part of a value, or the pointer to the part of a variable, at an index that is in range.
    pub(super) fn step_into(&mut self, base: Node, whole: &Type, index: &Value) -> Node {
        let access = match index.as_number() {
            Some(index) => Expression::AccessIndex { base, index: index as u32 },
            None => Expression::Access { base, index: self.node(index) },
        };
        let base = self.emit(access);
        if wraps_its_parts(whole) { self.emit(Expression::AccessIndex { base, index: 0 }) } else { base }
    }

    /// Joins parts that have exactly the right types.
    pub(super) fn compose(&mut self, ty: Type, mut parts: Vec<Value>) -> Value {
        if ty.is_scalar() {
            return parts.swap_remove(0);
        }
        self.operations += ty.scalars() as usize;
        match parts.iter().map(Value::as_constant).collect::<Option<Vec<_>>>() {
            Some(constants) => Value::constant(ty, constants.concat()),
            None => {
                let node = self.compose_node(&ty, &parts);
                Value::computed(ty, node)
            }
        }
    }

    fn compose_node(&mut self, ty: &Type, parts: &[Value]) -> Node {
        let mut components: Vec<Node> = parts.iter().map(|part| self.node(part)).collect();
        if wraps_its_parts(ty) {
            let wrapper = self.ir_wrapper(&ty.part(0));
            for part in &mut components {
                *part = self.emit(Expression::Compose { ty: wrapper, components: vec![*part] });
            }
        }
        let ty = self.ir_type(ty);
        self.emit(Expression::Compose { ty, components })
    }

    /// Appends the scalars of a value in order.
    pub(super) fn flatten(&mut self, value: &Value, scalars: &mut Vec<Value>) -> Result<()> {
        if value.ty.parts() == 0 {
            value.numeric()?;
            scalars.push(value.clone());
        }
        self.spend(0)?;
        self.parts(value).iter().try_for_each(|part| self.flatten(part, scalars))
    }

    /// Builds a value from the first of these scalars, which must be enough, converting each.
    pub(super) fn assemble(&mut self, ty: &Type, scalars: &[Value]) -> Result<Value> {
        if ty.parts() == 0 {
            return self.convert(&scalars[0], ty);
        }
        let part = |index| self.assemble(&ty.part(index), &scalars[ty.part_offset(index) as usize..]);
        let parts = (0..ty.parts()).map(part).collect::<Result<_>>()?;
        Ok(self.compose(ty.clone(), parts))
    }

    /// One to four of the scalars of a scalar, vector or matrix, by their positions.
    pub(super) fn swizzle(&mut self, value: &Value, positions: &[u32]) -> Result<Value> {
        let (kind, shape) = value.numeric()?;
        let (width, ty) = (positions.len() as u32, Type::vector(kind, positions.len() as u32));
        let expression = match (&value.form, shape) {
            _ if ty == value.ty && positions.iter().copied().eq(0..width) => return Ok(value.clone()),
            (Form::Constant(numbers), _) => {
                return Ok(Value::constant(ty, positions.iter().map(|&position| numbers[position as usize])));
            }
            (_, Shape::Matrix(_, columns)) => {
                let scalar = |&position: &u32| {
                    let row = self.part(value, position / columns);
                    self.part(&row, position % columns)
                };
                let scalars = positions.iter().map(scalar).collect();
                return Ok(self.compose(ty, scalars));
            }
            (&Form::Computed(value), Shape::Scalar) => Expression::Splat { size: ir_size(width), value },
            (&Form::Computed(base), _) if width == 1 => Expression::AccessIndex { base, index: positions[0] },
            (&Form::Computed(vector), _) => {
                let pattern =
                    std::array::from_fn(|at| SwizzleComponent::XYZW[*positions.get(at).unwrap_or(&0) as usize]);
                Expression::Swizzle { size: ir_size(width), vector, pattern }
            }
        };
        Ok(self.compute(ty, expression))
    }
}
