//! Effect files: buffers, and the passes that fill them.

use glam::Vec4;

use super::{Combos, keyword, name, required_name};
use crate::files::Files;
use crate::json::{Fields, FromValue, Value};
use crate::{Cause, Result};

/// An effect file.
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// The buffers that its passes share.
    pub fbos: Vec<Fbo>,
    /// Its passes, in order.
    pub passes: Vec<EffectPass>,
}

/// A buffer of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct Fbo {
    /// The name that passes know it by.
    pub name: String,
    /// Its format in lower case, such as `rgba8888`, `r16f` or `rgba_backbuffer`.
    pub format: String,
    /// The positive divisor of the layer's composite size.
    pub scale: f32,
    /// A fixed width.
    pub width: Option<u32>,
    /// A fixed height.
    pub height: Option<u32>,
    /// A fixed length for its longer side.
    pub fit: Option<u32>,
    /// Whether it belongs to one use of the effect, and so keeps its pixels between frames.
    pub unique: bool,
    /// The colour that it is cleared to.
    pub clear: Option<Vec4>,
    /// Whether it repeats when sampled outside its edges.
    pub repeat: bool,
    /// It exists only when all of these hold.
    pub conditions: Vec<Condition>,
}

/// One step of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct EffectPass {
    /// What it does.
    pub action: Action,
    /// It runs only when all of these hold.
    pub conditions: Vec<Condition>,
}

/// What a step of an effect does.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Draws a material.
    Draw {
        /// The path of the [`Material`](super::Material).
        material: String,
        /// The buffer that it writes; `None` for the layer's next composite.
        target: Option<String>,
        /// The slots that it sets. With none, slot 0 is the current composite.
        binds: Vec<Bind>,
        /// The file's `compose` switch.
        compose: bool,
    },
    /// Duplicates a buffer's pixels.
    Copy {
        /// The buffer that is read.
        source: String,
        /// The buffer that is written.
        target: String,
    },
    /// Exchanges the names of two buffers, for later frames too.
    Swap {
        /// One buffer.
        source: String,
        /// The other.
        target: String,
    },
}

/// A buffer in a texture slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Bind {
    /// The buffer. A name that is not one of the effect's means the current composite.
    pub name: String,
    /// The slot.
    pub index: usize,
    /// It is bound only when all of these hold.
    pub conditions: Vec<Condition>,
}

/// A test of one combo.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The combo, in upper case.
    pub combo: String,
    /// How it must compare with `value`.
    pub comparison: Comparison,
    /// What it is compared with.
    pub value: i32,
}

/// The `op` of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// No `op`, or `eq`.
    Equal,
    /// `ne`.
    NotEqual,
    /// `lt`.
    Less,
    /// `le`.
    LessOrEqual,
    /// `gt`.
    Greater,
    /// `ge`.
    GreaterOrEqual,
}

impl Effect {
    /// Reads the effect at `path`.
    pub fn load(files: &dyn Files, path: &str) -> Result<Self> {
        super::load(files, path, Self::parse)
    }

    /// Reads an effect from its JSON.
    pub fn parse(json: &Value) -> Result<Self, Cause> {
        Ok(Self { fbos: list(json, "fbos", Fbo::parse)?, passes: list(json, "passes", EffectPass::parse)? })
    }
}

impl Fbo {
    fn parse(json: &Value) -> Result<Self, Cause> {
        let pixels = |key| json.field(key).filter(|pixels: &u32| *pixels > 0);
        Ok(Self {
            name: required_name(json, "name", "a buffer")?,
            format: name(json, "format").map_or("rgba8888".into(), |format| format.to_ascii_lowercase()),
            scale: json.field("scale").filter(|scale| *scale > 0.0).unwrap_or(1.0),
            width: pixels("width"),
            height: pixels("height"),
            fit: pixels("fit"),
            unique: json.flag("unique"),
            clear: json.field("clear"),
            repeat: keyword(json, "uvs") == "repeat",
            conditions: Condition::list(json)?,
        })
    }
}

impl EffectPass {
    fn parse(json: &Value) -> Result<Self, Cause> {
        let buffer = |key| required_name(json, key, "a command");
        let action = match keyword(json, "command").as_str() {
            "" => Action::Draw {
                material: required_name(json, "material", "a pass")?,
                target: name(json, "target"),
                binds: list(json, "bind", Bind::parse)?,
                compose: json.flag("compose"),
            },
            "copy" => Action::Copy { source: buffer("source")?, target: buffer("target")? },
            "swap" => Action::Swap { source: buffer("source")?, target: buffer("target")? },
            other => return Err(Cause::Unsupported(format!("command {other:?}"))),
        };
        Ok(Self { action, conditions: Condition::list(json)? })
    }
}

impl Bind {
    fn parse(json: &Value) -> Result<Self, Cause> {
        Ok(Self {
            name: required_name(json, "name", "a bind")?,
            index: json.field("index").unwrap_or(0),
            conditions: Condition::list(json)?,
        })
    }
}

impl Condition {
    /// Whether it holds. A combo that is not set is 0.
    pub fn holds(&self, combos: &Combos) -> bool {
        let order = combos.get(&self.combo).unwrap_or(&0).cmp(&self.value);
        match self.comparison {
            Comparison::Equal => order.is_eq(),
            Comparison::NotEqual => order.is_ne(),
            Comparison::Less => order.is_lt(),
            Comparison::LessOrEqual => order.is_le(),
            Comparison::Greater => order.is_gt(),
            Comparison::GreaterOrEqual => order.is_ge(),
        }
    }

    /// Reads `"conditions": [{"COMBO": 1}, {"OTHER": {"op": "ge", "value": 2}}]`, or one such object alone.
    fn list(owner: &Value) -> Result<Vec<Self>, Cause> {
        let groups = owner.items("conditions").iter().chain([&owner["conditions"]]);
        groups.filter_map(Value::as_object).flatten().map(|(combo, test)| Self::parse(combo, test)).collect()
    }

    fn parse(combo: &str, test: &Value) -> Result<Self, Cause> {
        let comparison = match keyword(test, "op").as_str() {
            "" | "eq" => Comparison::Equal,
            "ne" => Comparison::NotEqual,
            "lt" => Comparison::Less,
            "le" => Comparison::LessOrEqual,
            "gt" => Comparison::Greater,
            "ge" => Comparison::GreaterOrEqual,
            other => return Err(Cause::Unsupported(format!("comparison {other:?}"))),
        };
        let value = i32::from_value(super::bound::stored(test)).unwrap_or(0);
        Ok(Self { combo: combo.to_ascii_uppercase(), comparison, value })
    }
}

fn list<T>(json: &Value, key: &str, parse: fn(&Value) -> Result<T, Cause>) -> Result<Vec<T>, Cause> {
    json.items(key).iter().filter(|item| !item.is_null()).map(parse).collect()
}
