//! What an expression can name, and reading and writing it. Out of range, a read gives zero and a write does nothing.

use naga::{BinaryOperator as Op, Expression, MathFunction, Statement};

use super::uniform::UniformPart;
use super::value::Value;
use super::{Lowerer, Node};
use crate::error::{Result, refuse};
use crate::types::{Shape, Type};

#[derive(Clone)]
pub enum Operand {
    Value(Value),
    Place(Place),
    /// Scalars of a place, by their positions.
    Swizzle(Place, Vec<u32>),
    Uniform(Box<UniformPart>),
}

/// A variable, or a part of one.
#[derive(Clone)]
pub struct Place {
    pub ty: Type,
    pub pointer: Node,
    pub variable: Node,
    in_range: InRange,
}

/// Whether every index on the way to a part is in range. Absent when that is certain.
pub type InRange = Option<Value>;

impl Place {
    pub fn new(ty: Type, variable: Node) -> Self {
        Self { ty, pointer: variable, variable, in_range: None }
    }
}

impl Operand {
    pub fn ty(&self) -> Type {
        match self {
            Self::Swizzle(Place { ty: Type::Numeric(kind, _), .. }, positions) => {
                Type::vector(*kind, positions.len() as u32)
            }
            Self::Value(Value { ty, .. }) | Self::Place(Place { ty, .. }) | Self::Swizzle(Place { ty, .. }, _) => {
                ty.clone()
            }
            Self::Uniform(part) => part.ty.clone(),
        }
    }
}

/// The positions that `xyzw`, `rgba`, `_m00` or `_11` select in a shape.
fn positions(selector: &str, shape: Shape) -> Option<Vec<u32>> {
    let positions: Option<Vec<u32>> = match shape {
        Shape::Matrix(rows, columns) => {
            let entry = |name: &str| {
                let (row, column) = match *name.as_bytes() {
                    [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] => (row - b'0', column - b'0'),
                    [row @ b'1'..=b'4', column @ b'1'..=b'4'] => (row - b'1', column - b'1'),
                    _ => return None,
                };
                let (row, column) = (u32::from(row), u32::from(column));
                (row < rows && column < columns).then_some(row * columns + column)
            };
            selector.strip_prefix('_')?.split('_').map(entry).collect()
        }
        _ => {
            let component = |letter| "xyzwrgbastpq".find(letter).map(|index| index as u32 % 4);
            selector.chars().map(|letter| component(letter).filter(|&position| position < shape.scalars())).collect()
        }
    };
    positions.filter(|positions| positions.len() <= 4)
}

impl Lowerer<'_, '_> {
    pub(super) fn load(&mut self, operand: &Operand) -> Result<Value> {
        match operand {
            Operand::Value(value) => Ok(value.clone()),
            Operand::Place(place) => self.read(place),
            Operand::Swizzle(place, positions) => self.read(place).and_then(|whole| self.swizzle(&whole, positions)),
            Operand::Uniform(part) => self.read_uniform(part),
        }
    }

    pub(super) fn read(&mut self, place: &Place) -> Result<Value> {
        let value = self.compute(place.ty.clone(), Expression::Load { pointer: place.pointer });
        self.zero_unless(&place.in_range, value)
    }

    pub(super) fn zero_unless(&mut self, in_range: &InRange, value: Value) -> Result<Value> {
        match in_range {
            Some(in_range) => self.select(in_range, &value, &Value::zero(&value.ty)),
            None => Ok(value),
        }
    }

    /// Stores a value, and gives it back as converted.
    pub(super) fn assign(&mut self, target: &Operand, value: &Value) -> Result<Value> {
        let value = self.convert(value, &target.ty())?;
        match target {
            Operand::Place(place) => self.write(place, &value)?,
            Operand::Swizzle(place, positions) => {
                for (&position, scalar) in positions.iter().zip(self.scalars(std::slice::from_ref(&value))?) {
                    let place = self.scalar_place(place.clone(), position)?;
                    self.write(&place, &scalar)?;
                }
            }
            Operand::Value(_) => refuse!("only a variable can be assigned to"),
            Operand::Uniform(_) => refuse!("a uniform cannot be assigned to"),
        }
        Ok(value)
    }

    /// Stores a value of exactly the place's type.
    pub(super) fn write(&mut self, place: &Place, value: &Value) -> Result<()> {
        *self.body.stores.entry(place.variable).or_default() += 1;
        let store = Statement::Store { pointer: place.pointer, value: self.node(value) };
        self.branch(place.in_range.as_ref().unwrap_or(&Value::int(1)), &|lowerer, in_range| {
            if in_range {
                lowerer.push(store.clone());
            }
            Ok(())
        })
    }

    fn scalar_place(&mut self, mut place: Place, mut position: u32) -> Result<Place> {
        while !place.ty.is_scalar() {
            let stride = place.ty.part(0).scalars();
            place = self.place_part(place, &Value::int(position / stride))?;
            position %= stride;
        }
        Ok(place)
    }

    fn place_part(&mut self, whole: Place, index: &Value) -> Result<Place> {
        let (index, in_range) = self.bounded(index, whole.ty.parts(), whole.in_range)?;
        let ty = whole.ty.part(index.as_number().unwrap_or_default() as u32);
        Ok(Place { ty, pointer: self.step_into(whole.pointer, &whole.ty, &index), variable: whole.variable, in_range })
    }

    /// An index made safe for a length, and whether it and those before it were in range.
    pub(super) fn bounded(&mut self, index: &Value, length: u32, before: InRange) -> Result<(Value, InRange)> {
        let index = self.convert(index, &Type::INT)?;
        let raised = self.math(MathFunction::Max, &[&index, &Value::int(0)])?;
        let safe = self.math(MathFunction::Min, &[&raised, &Value::int(length - 1)])?;
        let unchanged = self.binary(Op::Equal, &safe, &index)?;
        let in_range = match before {
            _ if unchanged.as_number() == Some(1.0) => before,
            Some(before) => Some(self.binary(Op::LogicalAnd, &before, &unchanged)?),
            None => Some(unchanged),
        };
        Ok((safe, in_range))
    }

    /// `base[index]`.
    pub(super) fn index(&mut self, base: Operand, index: &Value) -> Result<Operand> {
        match (base.ty(), base) {
            (Type::Numeric(_, Shape::Scalar), base) if index.as_number() == Some(0.0) => Ok(base),
            (Type::Array(..) | Type::Numeric(_, Shape::Matrix(..)), Operand::Uniform(whole)) => {
                Ok(Operand::Uniform(Box::new(self.uniform_part(&whole, index)?)))
            }
            (Type::Array(..) | Type::Numeric(_, Shape::Matrix(..) | Shape::Vector(_)), base) => self.pick(base, index),
            (ty, _) => refuse!("{ty} cannot be indexed"),
        }
    }

    fn pick(&mut self, base: Operand, index: &Value) -> Result<Operand> {
        if let Operand::Place(whole) = base {
            return Ok(Operand::Place(self.place_part(whole, index)?));
        }
        let whole = self.load(&base)?;
        let (index, in_range) = self.bounded(index, whole.ty.parts(), None)?;
        let part = match (index.as_number(), base) {
            (Some(index), Operand::Swizzle(place, positions)) if in_range.is_none() => {
                return Ok(Operand::Swizzle(place, vec![positions[index as usize]]));
            }
            (Some(index), _) => self.part(&whole, index as u32),
            (None, _) => {
                let base = self.node(&whole);
                Value::computed(whole.ty.part(0), self.step_into(base, &whole.ty, &index))
            }
        };
        Ok(Operand::Value(self.zero_unless(&in_range, part)?))
    }

    /// `base.name`: a field or a swizzle.
    pub(super) fn member(&mut self, base: Operand, name: &str) -> Result<Operand> {
        match base.ty() {
            Type::Struct(definition)
                if let Some(index) = definition.fields.iter().position(|field| field.name == name) =>
            {
                self.spend(index / 16)?;
                self.pick(base, &Value::int(index as u32))
            }
            Type::Numeric(_, shape) if let Some(chosen) = positions(name, shape) => Ok(match base {
                Operand::Place(place) => Operand::Swizzle(place, chosen),
                Operand::Swizzle(place, earlier) => {
                    Operand::Swizzle(place, chosen.iter().map(|&position| earlier[position as usize]).collect())
                }
                other => Operand::Value(self.load(&other).and_then(|whole| self.swizzle(&whole, &chosen))?),
            }),
            ty => refuse!("{ty} has no `{name}`"),
        }
    }
}
