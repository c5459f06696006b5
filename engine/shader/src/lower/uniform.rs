//! Reading uniforms from the block, which is one array of vectors of floats.

use std::rc::Rc;

use naga::{AddressSpace, BinaryOperator as Op, Expression};

use super::Lowerer;
use super::access::{InRange, Operand};
use super::value::Value;
use crate::error::Result;
use crate::types::{Kind, Shape, Type};

pub const BLOCK_BINDING: u32 = 0;

/// A uniform, or an element or row of one.
#[derive(Clone)]
pub struct UniformPart {
    pub ty: Type,
    /// The vector of the block in which it starts.
    vector: Value,
    /// Its first component there, which is constant unless it is a scalar.
    component: Value,
    in_range: InRange,
}

impl UniformPart {
    pub fn whole(ty: Type, offset: u32) -> Self {
        Self { ty, vector: Value::int(offset / 4), component: Value::int(offset % 4), in_range: None }
    }
}

impl Operand {
    /// Shows a uniform array of floats as the vectors that it is packed in. Anything else stays as it is.
    pub fn packed(mut self) -> Self {
        if let Self::Uniform(part) = &mut self
            && let Type::Array(element, length) = &part.ty
            && **element == Type::FLOAT
        {
            part.ty = Type::Array(Rc::new(Type::FLOAT4), length.div_ceil(4));
        }
        self
    }
}

impl Lowerer<'_, '_> {
    /// An element of an array, or a row of a matrix.
    pub(super) fn uniform_part(&mut self, whole: &UniformPart, index: &Value) -> Result<UniformPart> {
        let ty = whole.ty.part(0);
        let (index, in_range) = self.bounded(index, whole.ty.parts(), whole.in_range.clone())?;
        let (vectors, component) = match ty {
            Type::Numeric(_, Shape::Scalar) => {
                (self.binary(Op::ShiftRight, &index, &Value::int(2))?, self.binary(Op::And, &index, &Value::int(3))?)
            }
            Type::Numeric(_, Shape::Matrix(rows, _)) => {
                (self.binary(Op::Multiply, &index, &Value::int(rows))?, Value::int(0))
            }
            _ => (index, Value::int(0)),
        };
        Ok(UniformPart { ty, vector: self.binary(Op::Add, &whole.vector, &vectors)?, component, in_range })
    }

    pub(super) fn read_uniform(&mut self, part: &UniformPart) -> Result<Value> {
        let Type::Numeric(_, shape @ (Shape::Scalar | Shape::Vector(_))) = part.ty else {
            let read = |index| self.uniform_part(part, &Value::int(index)).and_then(|part| self.read_uniform(&part));
            let parts = (0..part.ty.parts()).map(read).collect::<Result<_>>()?;
            return Ok(self.compose(part.ty.clone(), parts));
        };
        // The block's length is not known until both stages are lowered, so it has a stand-in type until then.
        let stand_in = self.ir_type(&Type::FLOAT4);
        let base = self.resource(BLOCK_BINDING, AddressSpace::Uniform, stand_in);
        let vectors = self.emit(Expression::AccessIndex { base, index: 0 });
        let vector = self.step_into(vectors, &Type::FLOAT4, &part.vector);
        let floats = if shape == Shape::Scalar {
            let pointer = self.step_into(vector, &Type::FLOAT4, &part.component);
            self.compute(Type::FLOAT, Expression::Load { pointer })
        } else {
            let first = part.component.as_number().unwrap_or_default() as u32;
            let all = self.compute(Type::vector(Kind::Float, 4), Expression::Load { pointer: vector });
            self.swizzle(&all, &Vec::from_iter(first..first + shape.scalars()))?
        };
        let value = self.convert(&floats, &part.ty)?;
        self.zero_unless(&part.in_range, value)
    }
}
