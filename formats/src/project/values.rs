//! The current values of user properties, and the ways in which content refers to them.

use std::collections::BTreeMap;

use crate::json::{Fields, FromValue, Value};

/// The value of each user property, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PropertyValues(BTreeMap<String, Value>);

impl PropertyValues {
    /// The property's value, unless it has none.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name).filter(|value| !value.is_null())
    }

    /// Replaces a property's value.
    pub fn set(&mut self, name: impl Into<String>, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }
}

impl<N: Into<String>> FromIterator<(N, Value)> for PropertyValues {
    fn from_iter<I: IntoIterator<Item = (N, Value)>>(values: I) -> Self {
        Self(values.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

/// A reference to a user property.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserBinding {
    /// The property's name.
    pub name: String,
    /// When present, the binding gives whether the property, as a string, equals this.
    pub condition: Option<String>,
}

impl UserBinding {
    /// What the binding gives, or `None` when the property has no value or its type does not fit.
    pub fn resolve<T: FromValue>(&self, values: &PropertyValues) -> Option<T> {
        let value = values.get(&self.name)?;
        let Some(condition) = &self.condition else { return T::from_value(value) };
        let equal = match value {
            Value::String(text) => text == condition,
            Value::Number(number) => number.as_f64() == condition.parse().ok(),
            Value::Bool(on) => matches!((on, condition.as_str()), (true, "true" | "1") | (false, "false" | "0")),
            _ => false,
        };
        T::from_value(&Value::Bool(equal))
    }
}

impl FromValue for UserBinding {
    fn from_value(value: &Value) -> Option<Self> {
        let name = value.as_str().map(str::to_owned).or_else(|| value.field("name"))?;
        Some(Self { name, condition: value.field("condition") })
    }
}
