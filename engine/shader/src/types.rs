//! The dialect's types, which are HLSL's.

use std::fmt;
use std::rc::Rc;

/// What a number is. Mixed operands take the later kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u32),
    /// HLSL's rows and columns. Each row is a column in the IR, so indexing agrees and products are reversed.
    Matrix(u32, u32),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Type {
    #[default]
    Void,
    Numeric(Kind, Shape),
    Array(Rc<Type>, u32),
    Struct(Rc<Struct>),
    Sampler,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<Field>,
    pub scalars: u32,
    pub depth: u32,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    /// The scalars before it.
    pub offset: u32,
}

impl Shape {
    /// A vector, or a scalar if the width is 1.
    pub fn of_width(width: u32) -> Self {
        if width == 1 { Self::Scalar } else { Self::Vector(width) }
    }

    fn of_size(rows: u32, columns: u32) -> Self {
        if rows == 1 || columns == 1 { Self::of_width(rows * columns) } else { Self::Matrix(rows, columns) }
    }

    pub fn scalars(self) -> u32 {
        match self {
            Self::Scalar => 1,
            Self::Vector(width) => width,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }

    /// The shape in which two operands meet: scalars broadcast, and the larger is truncated.
    pub fn meet(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Scalar, shape) | (shape, Self::Scalar) => Some(shape),
            (Self::Vector(a), Self::Vector(b)) => Some(Self::Vector(a.min(b))),
            (Self::Matrix(a, b), Self::Matrix(c, d)) => Some(Self::Matrix(a.min(c), b.min(d))),
            _ => (self.scalars() == other.scalars()).then_some(self),
        }
    }
}

impl Type {
    pub const BOOL: Self = Self::scalar(Kind::Bool);
    pub const INT: Self = Self::scalar(Kind::Int);
    pub const FLOAT: Self = Self::scalar(Kind::Float);
    pub const FLOAT4: Self = Self::Numeric(Kind::Float, Shape::Vector(4));

    pub const fn scalar(kind: Kind) -> Self {
        Self::Numeric(kind, Shape::Scalar)
    }

    pub fn vector(kind: Kind, width: u32) -> Self {
        Self::Numeric(kind, Shape::of_width(width))
    }

    pub fn matrix(kind: Kind, rows: u32, columns: u32) -> Self {
        Self::Numeric(kind, Shape::of_size(rows, columns))
    }

    /// The built-in type with this HLSL or GLSL name.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "void" => return Some(Self::Void),
            "sampler2D" | "sampler2DBackBuffer" | "Texture2D" | "SamplerState" => return Some(Self::Sampler),
            _ => {}
        }
        let digit = |byte: u8| u32::from(byte - b'0');
        let (stem, size) = match *name.as_bytes() {
            [ref stem @ .., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => (stem, Some((rows, Some(columns)))),
            [ref stem @ .., width @ b'1'..=b'4'] => (stem, Some((width, None))),
            ref stem => (stem, None),
        };
        let kind = match (stem, size) {
            (b"mat", Some((rows, columns))) => {
                return Some(Self::matrix(Kind::Float, digit(rows), digit(columns.unwrap_or(rows))));
            }
            (b"float" | b"half" | b"double" | b"min16float" | b"min10float", _) | (b"vec", Some(_)) => Kind::Float,
            (b"int" | b"min16int" | b"min12int", _) | (b"ivec", Some(_)) => Kind::Int,
            (b"uint" | b"dword" | b"min16uint", _) | (b"uvec", Some(_)) => Kind::Uint,
            (b"bool", _) | (b"bvec", Some(_)) => Kind::Bool,
            _ => return None,
        };
        let (rows, columns) = size.unwrap_or((b'1', None));
        Some(Self::matrix(kind, digit(rows), columns.map_or(1, digit)))
    }

    /// The numbers in a value of this type.
    pub fn scalars(&self) -> u32 {
        match self {
            Self::Void | Self::Sampler => 0,
            Self::Numeric(_, shape) => shape.scalars(),
            Self::Array(element, length) => element.scalars().saturating_mul(*length),
            Self::Struct(definition) => definition.scalars,
        }
    }

    /// How deeply arrays and structures nest in it.
    pub fn depth(&self) -> u32 {
        match self {
            Self::Array(element, _) => 1 + element.depth(),
            Self::Struct(definition) => definition.depth,
            _ => 0,
        }
    }

    /// How many components, rows, elements or fields it has.
    pub fn parts(&self) -> u32 {
        match self {
            Self::Numeric(_, Shape::Vector(count) | Shape::Matrix(count, _)) | Self::Array(_, count) => *count,
            Self::Struct(definition) => definition.fields.len() as u32,
            _ => 0,
        }
    }

    /// The type of one of its parts.
    pub fn part(&self, index: u32) -> Self {
        match self {
            Self::Numeric(kind, Shape::Matrix(_, columns)) => Self::vector(*kind, *columns),
            Self::Numeric(kind, _) => Self::scalar(*kind),
            Self::Array(element, _) => Self::clone(element),
            Self::Struct(definition) => definition.fields[index as usize].ty.clone(),
            Self::Void | Self::Sampler => Self::Void,
        }
    }

    /// The scalars before one of its parts.
    pub fn part_offset(&self, index: u32) -> u32 {
        match self {
            Self::Struct(definition) => definition.fields[index as usize].offset,
            _ => index * self.part(index).scalars(),
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Self::Numeric(_, Shape::Scalar))
    }

    pub fn is_matrix(&self) -> bool {
        matches!(self, Self::Numeric(_, Shape::Matrix(..)))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Void => f.write_str("void"),
            Self::Sampler => f.write_str("sampler2D"),
            Self::Struct(definition) => f.write_str(&definition.name),
            Self::Array(element, length) => write!(f, "{element}[{length}]"),
            Self::Numeric(kind, shape) => {
                f.write_str(["bool", "int", "uint", "float"][*kind as usize])?;
                match shape {
                    Shape::Scalar => Ok(()),
                    Shape::Vector(width) => write!(f, "{width}"),
                    Shape::Matrix(rows, columns) => write!(f, "{rows}x{columns}"),
                }
            }
        }
    }
}
