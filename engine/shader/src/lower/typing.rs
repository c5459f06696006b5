//! From the names of types to types, and from those to the IR's.

use std::num::NonZeroU32;
use std::rc::Rc;

use naga::{ArraySize, Binding, Handle, Scalar, Span, StructMember, TypeInner, VectorSize};

use super::Lowerer;
use crate::error::{Location, Result, refuse};
use crate::limits;
use crate::syntax::ast::{BaseType, Expr, TypeDefinition, TypeName, Variable};
use crate::types::{Field, Kind, Shape, Struct, Type};

pub fn ir_scalar(kind: Kind) -> Scalar {
    [Scalar::BOOL, Scalar::I32, Scalar::U32, Scalar::F32][kind as usize]
}

pub fn ir_size(width: u32) -> VectorSize {
    match width {
        2 => VectorSize::Bi,
        3 => VectorSize::Tri,
        _ => VectorSize::Quad,
    }
}

/// GLSL ES 3.00 has no arrays of arrays, so each inner one is the only member of a structure.
pub fn wraps_its_parts(ty: &Type) -> bool {
    let Type::Array(element, _) = ty else { return false };
    matches!(**element, Type::Array(..) | Type::Numeric(Kind::Bool | Kind::Int | Kind::Uint, Shape::Matrix(..)))
}

fn check_size(ty: Type) -> Result<Type> {
    if ty.scalars() > limits::SCALARS {
        refuse!("{ty} holds more than {} numbers", limits::SCALARS);
    } else if ty.depth() > limits::TYPE_NESTING {
        refuse!("a type nests more than {} levels deep", limits::TYPE_NESTING);
    }
    Ok(ty)
}

impl<'a> Lowerer<'a, '_> {
    /// The type with this name. An open length is the one that makes it hold `scalars`.
    pub(super) fn resolve(&mut self, name: &TypeName<'a>, scalars: Option<u32>) -> Result<Type> {
        let mut ty = match name.base {
            BaseType::BuiltIn(ref ty) => ty.clone(),
            BaseType::Defined(index) => self.defined_type(index)?,
            BaseType::Unsupported(name) => refuse!("`{name}` is not supported"),
        };
        for length in name.lengths.iter().rev() {
            self.check_storable(&ty)?;
            let length = match (length, scalars) {
                (Some(length), _) => self.constant_integer(length)?,
                (None, Some(scalars)) => (scalars / ty.scalars()).into(),
                (None, None) => refuse!("the array needs a length"),
            };
            let Ok(length @ 1..) = u32::try_from(length) else { refuse!("an array cannot have {length} elements") };
            ty = check_size(Type::Array(Rc::new(ty), length))?;
        }
        Ok(ty)
    }

    /// The type of a declaration that stands outside every function.
    pub(super) fn resolve_global(&mut self, name: &TypeName<'a>, at: Location) -> Result<Type> {
        self.nested(at, |lowerer| Ok(lowerer.in_new_body(|lowerer| lowerer.resolve(name, None))?.0))
    }

    pub(super) fn constant_integer(&mut self, expr: &Expr<'a>) -> Result<i64> {
        let Some(number) = self.value(expr)?.as_number() else { refuse!(expr.at => "a constant is needed here") };
        Ok(number as i64)
    }

    fn defined_type(&mut self, index: usize) -> Result<Type> {
        if let Some(ty) = self.defined_types.get(&index) {
            return Ok(ty.clone());
        }
        let ty = match &self.unit.types[index] {
            TypeDefinition::Alias(at, name) => self.resolve_global(name, *at)?,
            TypeDefinition::Struct(name, fields) => self.structure(name, fields)?,
        };
        self.defined_types.insert(index, ty.clone());
        Ok(ty)
    }

    fn structure(&mut self, name: &str, declared: &[Variable<'a>]) -> Result<Type> {
        let (mut fields, mut scalars, mut depth) = (Vec::new(), 0_u32, 1);
        for field in declared {
            let ty = self.resolve_global(&field.ty, field.at)?;
            self.check_storable(&ty).map_err(|fault| fault.at(field.at))?;
            let offset = scalars;
            (scalars, depth) = (scalars + ty.scalars(), depth.max(1 + ty.depth()));
            fields.push(Field { name: field.name.to_owned(), ty, offset });
        }
        check_size(Type::Struct(Rc::new(Struct { name: name.to_owned(), fields, scalars, depth })))
    }

    /// Refuses a type that no variable can have, and charges for the size of any other.
    pub(super) fn check_storable(&mut self, ty: &Type) -> Result<()> {
        if ty.scalars() == 0 {
            refuse!("a value of type {ty} cannot be stored");
        }
        self.spend(ty.scalars() as usize)
    }

    /// The IR's form of a storable type.
    pub(super) fn ir_type(&mut self, ty: &Type) -> Handle<naga::Type> {
        if let Some(&handle) = self.ir_types.get(ty) {
            return handle;
        }
        let handle = match *ty {
            Type::Numeric(kind, Shape::Scalar) => self.add_type(TypeInner::Scalar(ir_scalar(kind))),
            Type::Numeric(kind, Shape::Vector(width)) => {
                self.add_type(TypeInner::Vector { size: ir_size(width), scalar: ir_scalar(kind) })
            }
            Type::Numeric(Kind::Float, Shape::Matrix(rows, columns)) => {
                self.add_type(TypeInner::Matrix { columns: ir_size(rows), rows: ir_size(columns), scalar: Scalar::F32 })
            }
            Type::Struct(ref definition) => self.ir_struct(definition.fields.iter().map(|field| (&field.ty, None))),
            // The IR's matrices hold only floats, so others are arrays of rows.
            _ => {
                let base = if wraps_its_parts(ty) { self.ir_wrapper(&ty.part(0)) } else { self.ir_type(&ty.part(0)) };
                let size = ArraySize::Constant(NonZeroU32::new(ty.parts()).unwrap_or(NonZeroU32::MIN));
                self.add_type(TypeInner::Array { base, size, stride: self.layouts[base].to_stride() })
            }
        };
        self.ir_types.insert(ty.clone(), handle);
        handle
    }

    /// The structure whose only member has this type.
    pub(super) fn ir_wrapper(&mut self, ty: &Type) -> Handle<naga::Type> {
        self.ir_struct([(ty, None)])
    }

    pub(super) fn ir_struct<'t>(
        &mut self,
        fields: impl IntoIterator<Item = (&'t Type, Option<Binding>)>,
    ) -> Handle<naga::Type> {
        let (mut members, mut span) = (Vec::new(), 0_u32);
        for (ty, binding) in fields {
            let ty = self.ir_type(ty);
            members.push(StructMember { name: None, ty, binding, offset: span });
            // No type needs more alignment than this, and only the uniform block's layout is ever seen.
            span = (span + self.layouts[ty].size).next_multiple_of(16);
        }
        self.add_type(TypeInner::Struct { members, span })
    }

    pub(super) fn add_type(&mut self, inner: TypeInner) -> Handle<naga::Type> {
        let handle = self.module.types.insert(naga::Type { name: None, inner }, Span::UNDEFINED);
        self.layouts.update(self.module.to_ctx()).expect("the size of every type has been checked");
        handle
    }
}
