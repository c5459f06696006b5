//! Conversions from loosely typed JSON: numbers in strings, booleans as numbers, vectors as text.

use glam::{Vec2, Vec3, Vec4};
use serde_json::Value;

/// A type that a loosely typed JSON value can stand for.
pub trait FromValue: Sized {
    /// The converted value, or `None` when it is null or its type does not fit.
    fn from_value(value: &Value) -> Option<Self>;
}

/// Reads the members of a JSON object. A member that is null, or whose type does not fit, is absent.
pub trait Fields {
    /// The member as it is written.
    fn member(&self, key: &str) -> Option<&Value>;

    /// The member, converted.
    fn field<T: FromValue>(&self, key: &str) -> Option<T> {
        self.member(key).and_then(T::from_value)
    }

    /// Whether the member is present and true.
    fn flag(&self, key: &str) -> bool {
        self.field(key).unwrap_or(false)
    }

    /// The elements of an array member, nulls included.
    fn items(&self, key: &str) -> &[Value] {
        self.member(key).and_then(Value::as_array).map_or(&[], Vec::as_slice)
    }

    /// The members of an object member in the order written, without those that are null.
    fn entries(&self, key: &str) -> impl Iterator<Item = (&str, &Value)> {
        let members = self.member(key).and_then(Value::as_object).into_iter().flatten();
        members.filter(|(_, value)| !value.is_null()).map(|(name, value)| (name.as_str(), value))
    }
}

impl Fields for Value {
    fn member(&self, key: &str) -> Option<&Value> {
        self.get(key).filter(|value| !value.is_null())
    }
}

/// Always finite.
impl FromValue for f64 {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => number.as_f64(),
            Value::Bool(on) => Some(f64::from(*on)),
            Value::String(text) => number(words(text).next()?),
            _ => None,
        }
    }
}

/// Always finite. A vector gives its first component.
impl FromValue for f32 {
    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value).map(narrow)
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        /// Truncates towards zero and saturates.
        impl FromValue for $integer {
            fn from_value(value: &Value) -> Option<Self> {
                f64::from_value(value).map(|number| number as Self)
            }
        }
    )*};
}
integers!(i32, i64, u32, usize);

impl FromValue for bool {
    fn from_value(value: &Value) -> Option<Self> {
        let spelled = value.as_str().and_then(|text| text.trim().parse().ok());
        spelled.or_else(|| f64::from_value(value).map(|number| number != 0.0))
    }
}

/// Numbers and booleans are spelled out as JavaScript would.
impl FromValue for String {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => number.as_f64().map(|number| number.to_string()),
            Value::Bool(on) => Some(on.to_string()),
            _ => None,
        }
    }
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        (!value.is_null()).then(|| value.clone())
    }
}

/// Missing components are 0, and a single number fills all of them.
impl FromValue for Vec4 {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::String(text) => vector(words(text).map(number)),
            Value::Array(items) => vector(items.iter().map(f64::from_value)),
            _ => f32::from_value(value).map(Vec4::splat),
        }
    }
}

impl FromValue for Vec3 {
    fn from_value(value: &Value) -> Option<Self> {
        Vec4::from_value(value).map(Vec4::truncate)
    }
}

impl FromValue for Vec2 {
    fn from_value(value: &Value) -> Option<Self> {
        Vec3::from_value(value).map(Vec3::truncate)
    }
}

fn vector(components: impl Iterator<Item = Option<f64>>) -> Option<Vec4> {
    let mut vector = Vec4::ZERO;
    let mut count = 0;
    for component in components.take(4) {
        vector[count] = narrow(component?);
        count += 1;
    }
    match count {
        0 => None,
        1 => Some(Vec4::splat(vector.x)),
        _ => Some(vector),
    }
}

/// Shader annotations separate components with commas as well as spaces.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}

fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite())
}

fn narrow(number: f64) -> f32 {
    (number as f32).clamp(f32::MIN, f32::MAX)
}
