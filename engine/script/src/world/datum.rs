//! The values that fields hold.

use emberglass_formats::json::FromValue;
use emberglass_formats::project::{PropertyValues, UserBinding};
use glam::Vec4;
use serde_json::Value;

/// A field's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Flag,
    Text,
    /// A number, or a vector of up to four.
    Numbers(usize),
}

/// A field's value.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Datum {
    Flag(bool),
    Text(String),
    /// One number fills the vector, and otherwise the unused components are 0.
    Numbers(Vec4, usize),
}

impl Type {
    /// The type that a value's spelling suggests.
    pub fn of(json: &Value) -> Option<Self> {
        match json {
            Value::Bool(_) => Some(Self::Flag),
            Value::Number(_) => Some(Self::Numbers(1)),
            Value::String(text) if Vec4::from_value(json).is_some() => {
                Some(Self::Numbers(text.split_whitespace().count().clamp(1, 4)))
            }
            Value::String(_) => Some(Self::Text),
            _ => None,
        }
    }

    /// Reads a value that is not a binding.
    pub fn read(self, json: &Value) -> Option<Datum> {
        match self {
            Self::Flag => bool::from_value(json).map(Datum::Flag),
            Self::Text => String::from_value(json).map(Datum::Text),
            Self::Numbers(width) => Vec4::from_value(json).map(|vector| Datum::numbers(vector, width)),
        }
    }

    /// What a binding gives, if it fits.
    pub fn resolve(self, user: &UserBinding, values: &PropertyValues) -> Option<Datum> {
        self.read(&user.resolve(values)?)
    }
}

impl Datum {
    pub fn numbers(vector: Vec4, width: usize) -> Self {
        let kept = |index| if index < width { vector[index] } else { 0.0 };
        let vector = if width == 1 { Vec4::splat(vector.x) } else { Vec4::from_array(std::array::from_fn(kept)) };
        Self::Numbers(vector, width)
    }

    pub fn kind(&self) -> Type {
        match self {
            Self::Flag(_) => Type::Flag,
            Self::Text(_) => Type::Text,
            Self::Numbers(_, width) => Type::Numbers(*width),
        }
    }

    pub fn vector(&self) -> Option<Vec4> {
        if let Self::Numbers(vector, _) = self { Some(*vector) } else { None }
    }

    /// The same value with `change` applied to each of its numbers.
    pub fn map(self, change: fn(f32) -> f32) -> Self {
        match self {
            Self::Numbers(vector, width) => Self::Numbers(vector.map(change), width),
            other => other,
        }
    }

    /// The value as `scene.json` spells it.
    pub fn into_json(self) -> Value {
        match self {
            Self::Flag(on) => on.into(),
            Self::Text(text) => text.into(),
            Self::Numbers(vector, 1) => vector.x.into(),
            Self::Numbers(vector, width) => {
                vector.to_array().map(|number| number.to_string())[..width].join(" ").into()
            }
        }
    }
}
