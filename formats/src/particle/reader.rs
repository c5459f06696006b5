//! Reads the options of one module and remembers which were understood.

use std::cell::{Cell, RefCell};

use glam::Vec3;

use super::{Audio, CONTROL_POINTS, Random, Span};
use crate::json::{Fields, FromValue, Value};

/// The options of one module. Whatever is never asked for becomes a gap.
pub(super) struct Options<'a> {
    module: &'a Value,
    understood: RefCell<Vec<&'static str>>,
    known_flags: Cell<u32>,
}

impl<'a> Options<'a> {
    pub fn new(module: &'a Value) -> Self {
        Self { module, understood: RefCell::new(vec!["id", "name", "flags"]), known_flags: Cell::new(0) }
    }

    pub fn name(&self) -> String {
        self.get("name", String::new()).to_ascii_lowercase()
    }

    /// Accepts options that do not change the picture.
    pub fn ignore(&self, keys: &[&'static str]) {
        self.understood.borrow_mut().extend(keys);
    }

    pub fn get<T: FromValue>(&self, key: &'static str, default: T) -> T {
        self.ignore(&[key]);
        self.peek(key).unwrap_or(default)
    }

    /// Reads an option without counting it as understood.
    pub fn peek<T: FromValue>(&self, key: &str) -> Option<T> {
        self.member(key).and_then(T::from_value)
    }

    /// A bound option stands for its stored value.
    fn member(&self, key: &str) -> Option<&Value> {
        self.module.member(key).map(|value| value.member("value").unwrap_or(value))
    }

    pub fn flag(&self, bit: u32) -> bool {
        self.flag_or(bit, false)
    }

    /// A bit of `flags`, or `default` where the module has none.
    pub fn flag_or(&self, bit: u32, default: bool) -> bool {
        self.known_flags.update(|known| known | bit);
        self.module.field::<u32>("flags").map_or(default, |flags| flags & bit != 0)
    }

    pub fn span<T: FromValue>(&self, keys: [&'static str; 2], from: T, to: T) -> Span<T> {
        Span { from: self.get(keys[0], from), to: self.get(keys[1], to) }
    }

    pub fn speed<T: FromValue>(&self, from: T, to: T) -> Span<T> {
        self.span(["speedmin", "speedmax"], from, to)
    }

    pub fn random<T: FromValue>(&self, from: T, to: T) -> Random<T> {
        Random { span: self.span(["min", "max"], from, to), exponent: self.get("exponent", 1.0f32).max(0.0) }
    }

    /// A range of angles, in which a bare number turns about z alone.
    pub fn random_angles(&self, from: f32, to: f32) -> Random<Vec3> {
        let mut random = self.random(Vec3::Z * from, Vec3::Z * to);
        for (key, end) in [("min", &mut random.span.from), ("max", &mut random.span.to)] {
            if self.member(key).is_some_and(Value::is_number) {
                *end *= Vec3::Z;
            }
        }
        random
    }

    /// Two numbers written as one vector.
    pub fn bounds(&self, key: &'static str, from: f32, to: f32) -> Span<f32> {
        let bounds = self.get(key, Vec3::new(from, to, 0.0));
        Span { from: bounds.x, to: bounds.y }
    }

    pub fn axis(&self, key: &'static str) -> Vec3 {
        self.get(key, Vec3::Z).normalize_or(Vec3::Z)
    }

    pub fn control_point(&self, key: &'static str, default: usize) -> usize {
        self.get(key, default).min(CONTROL_POINTS - 1)
    }

    pub fn audio(&self) -> Option<Audio> {
        let bands = self.span(["audioprocessingfrequencystart", "audioprocessingfrequencyend"], 0usize, 1);
        let bands = Span { from: bands.from.min(bands.to).min(15), to: bands.from.max(bands.to).min(15) };
        let bounds = self.bounds("audioprocessingbounds", 0.8, 1.0);
        let exponent = self.get("audioprocessingexponent", 2.0f32).max(0.0);
        let balance = match self.get("audioprocessingmode", 0u32) {
            0 => return None,
            1 => 0.0,
            2 => 1.0,
            _ => 0.5,
        };
        Some(Audio { balance, bands, bounds, exponent })
    }

    /// Describes each option that is set and was not asked for, and each that is bound to something.
    pub fn leftovers(&self) -> Vec<String> {
        let understood = self.understood.borrow();
        let mut leftovers = Vec::new();
        for (key, value) in self.module.as_object().into_iter().flatten() {
            if ["user", "script", "animation"].iter().any(|binding| value.member(binding).is_some()) {
                leftovers.push(format!("binding on `{key}`"));
            } else if !understood.contains(&key.as_str()) && !matches!(value, Value::Null | Value::Bool(false)) {
                leftovers.push(format!("option `{key}`"));
            }
        }
        let flags = self.module.field::<u32>("flags").unwrap_or(0) & !self.known_flags.get();
        leftovers.extend((flags != 0).then(|| format!("flags {flags}")));
        leftovers
    }
}
