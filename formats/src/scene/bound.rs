//! Fields that a user property, a timeline or a script can drive.

use std::fmt;

use crate::json::{Fields, FromValue, Value};
use crate::project::{PropertyValues, UserBinding};

/// A field's stored value and whatever overrides it: the user, then an animation, then a script.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bound<T> {
    /// The stored value.
    pub value: T,
    /// The user property that replaces it.
    pub user: Option<UserBinding>,
    /// The timeline that animates it, as written.
    pub animation: Option<Box<Value>>,
    /// The script that updates it.
    pub script: Option<Box<Script>>,
}

/// A SceneScript module.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    /// Its JavaScript.
    pub source: String,
    /// The values that replace the defaults of its own properties.
    pub properties: Vec<(String, Bound<Value>)>,
}

impl<T> From<T> for Bound<T> {
    fn from(value: T) -> Self {
        Self { value, user: None, animation: None, script: None }
    }
}

impl<T: FromValue + Clone> Bound<T> {
    /// The value before animations and scripts: the user property's if its type fits, otherwise the stored one.
    pub fn resolve(&self, values: &PropertyValues) -> T {
        self.user.as_ref().and_then(|user| user.resolve(values)).unwrap_or_else(|| self.value.clone())
    }

    /// Reads a plain value or a binding. `default` stands in for a stored value that is absent or does not fit.
    pub fn parse(json: &Value, default: T) -> Self {
        Self {
            value: T::from_value(stored(json)).unwrap_or(default),
            user: json.field("user"),
            animation: animation(json).cloned().map(Box::new),
            script: script(json).map(|source| {
                Box::new(Script { source: source.to_owned(), properties: Bound::members(json, "scriptproperties") })
            }),
        }
    }
}

impl<T: FromValue + Clone + Default> Bound<T> {
    /// Reads a field that has no default. It is absent unless it has a value or something drives it.
    pub(super) fn optional(json: &Value) -> Option<Self> {
        let bound = Self::parse(json, T::default());
        let driven = bound.user.is_some() || bound.animation.is_some() || bound.script.is_some();
        (driven || T::from_value(stored(json)).is_some()).then_some(bound)
    }

    pub(super) fn members(json: &Value, key: &str) -> Vec<(String, Self)> {
        json.entries(key).filter_map(|(name, value)| Some((name.to_owned(), Self::optional(value)?))).collect()
    }
}

/// The value in a binding, or the value itself when it is plain.
pub(super) fn stored(json: &Value) -> &Value {
    if json.is_object() { &json["value"] } else { json }
}

fn script(json: &Value) -> Option<&str> {
    json["script"].as_str().filter(|source| !source.trim().is_empty())
}

fn animation(json: &Value) -> Option<&Value> {
    json.member("animation").filter(|animation| animation.is_object() && animation.member("value").is_none())
}

/// A field that changes by itself while the scene plays. It displays as `a script on origin`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DynamicField {
    /// Where it is in its owner's JSON, such as `effects[0].passes[1].constantshadervalues.speed`.
    pub path: String,
    /// What changes it.
    pub driver: Driver,
}

/// What changes a field while the scene plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// A SceneScript.
    Script,
    /// A timeline.
    Animation,
}

impl fmt::Display for DynamicField {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.driver {
            Driver::Script => write!(formatter, "a script on {}", self.path),
            Driver::Animation => write!(formatter, "an animation on {}", self.path),
        }
    }
}

impl DynamicField {
    /// No field of the format lies deeper than this.
    const MAX_DEPTH: usize = 8;

    /// Searches the JSON and not the typed data, so that fields which are not read are listed too.
    pub(super) fn list(owner: &Value) -> Vec<Self> {
        let mut fields = Vec::new();
        Self::search(owner, "", Self::MAX_DEPTH, &mut fields);
        fields
    }

    fn search(json: &Value, path: &str, depth_left: usize, fields: &mut Vec<Self>) {
        let drivers = [script(json).map(|_| Driver::Script), animation(json).map(|_| Driver::Animation)];
        let before = fields.len();
        fields.extend(drivers.into_iter().flatten().map(|driver| Self { path: path.to_owned(), driver }));
        if fields.len() > before || depth_left == 0 {
            return;
        }
        let dot = if path.is_empty() { "" } else { "." };
        for (key, member) in json.as_object().into_iter().flatten() {
            // Keys are cut short, or one long key over many fields would take quadratic memory.
            Self::search(member, &format!("{path}{dot}{key:.64}"), depth_left - 1, fields);
        }
        for (index, item) in json.as_array().into_iter().flatten().enumerate() {
            Self::search(item, &format!("{path}[{index}]"), depth_left - 1, fields);
        }
    }
}
