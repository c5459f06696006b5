//! User properties: their declarations, and the checking of a user's choice.

use glam::Vec3;

use crate::json::{Fields, FromValue, Value};

/// Something that the user may set, or a heading among such things.
#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    /// The name that bindings and choices use.
    pub name: String,
    /// Its label, which may hold HTML.
    pub text: String,
    /// Its place in the list of controls.
    pub order: i64,
    /// A JavaScript expression that hides the control when false. It never changes the picture.
    pub condition: Option<String>,
    /// Its type.
    pub kind: PropertyKind,
    /// Its default; null when it has none.
    pub value: Value,
}

/// The type of a property.
#[derive(Clone, Debug, PartialEq)]
pub enum PropertyKind {
    /// `"r g b"`, each from 0 to 1.
    Color,
    /// A number in a range.
    Slider(Slider),
    /// A switch.
    Bool,
    /// One of a list.
    Combo(Vec<ComboOption>),
    /// Free text.
    TextInput,
    /// The [`Token`](crate::custom::Token) of a picture that replaces a texture; empty for the scene's own.
    SceneTexture,
    /// The path of a file or folder.
    File,
    /// A command of the user's choosing.
    UserShortcut,
    /// A heading that starts a group.
    Group,
    /// Text with no control, or a type that is not known.
    Label,
}

/// The range of a slider.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slider {
    /// The least value.
    pub min: f64,
    /// The greatest value.
    pub max: f64,
    /// The control's increment.
    pub step: Option<f64>,
    /// The control's precision.
    pub precision: Option<u32>,
    /// Whether the control shows fractions.
    pub fraction: bool,
}

/// One entry of a combo.
#[derive(Clone, Debug, PartialEq)]
pub struct ComboOption {
    /// What the user sees.
    pub label: String,
    /// What the scene sees: a string or a number.
    pub value: Value,
}

/// Why a `NAME=VALUE` choice was refused.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChoiceError {
    /// There is no `=`.
    #[error("expected NAME=VALUE, found {0:?}")]
    Syntax(String),
    /// No property that can be set has the name.
    #[error("there is no property {name:?}; the properties are: {}", if known.is_empty() { "none".into() } else { known.join(", ") })]
    UnknownProperty {
        /// The name given.
        name: String,
        /// The names that can be set.
        known: Vec<String>,
    },
    /// The property cannot take the value.
    #[error("property {name:?} cannot be {value:?}; it takes {allowed}")]
    BadValue {
        /// The property's name.
        name: String,
        /// The value given.
        value: String,
        /// What it takes, in words.
        allowed: String,
    },
}

impl Property {
    pub(super) fn parse((name, json): (&str, &Value)) -> Option<Self> {
        json.is_object().then(|| Self {
            name: name.to_owned(),
            text: json.field("text").unwrap_or_default(),
            order: json.field("order").unwrap_or_default(),
            condition: json.field("condition").filter(|condition: &String| !condition.is_empty()),
            kind: PropertyKind::parse(json),
            value: json["value"].clone(),
        })
    }
}

impl PropertyKind {
    fn parse(json: &Value) -> Self {
        match json.field::<String>("type").unwrap_or_default().to_ascii_lowercase().as_str() {
            "color" => Self::Color,
            "slider" => Self::Slider(Slider::parse(json)),
            "bool" => Self::Bool,
            "combo" => Self::Combo(json.items("options").iter().filter_map(ComboOption::parse).collect()),
            "textinput" => Self::TextInput,
            "scenetexture" | "texture" => Self::SceneTexture,
            "file" | "directory" => Self::File,
            "usershortcut" => Self::UserShortcut,
            "group" => Self::Group,
            _ => Self::Label,
        }
    }

    /// The type's name, as `project.json` spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Color => "color",
            Self::Slider(_) => "slider",
            Self::Bool => "bool",
            Self::Combo(_) => "combo",
            Self::TextInput => "textinput",
            Self::SceneTexture => "scenetexture",
            Self::File => "file",
            Self::UserShortcut => "usershortcut",
            Self::Group => "group",
            Self::Label => "text",
        }
    }

    /// Whether a property of this type has a value to set.
    pub fn is_settable(&self) -> bool {
        !matches!(self, Self::Group | Self::Label)
    }

    /// The values that it takes, in words.
    pub fn allowed(&self) -> String {
        match self {
            Self::Color => "three numbers from 0 to 1, such as \"1 0.5 0\"".into(),
            Self::Slider(Slider { min, max, .. }) => format!("a number from {min} to {max}"),
            Self::Bool => "true or false".into(),
            Self::Combo(options) => {
                let options: Vec<_> =
                    options.iter().map(|option| format!("{} ({})", option.key(), option.label)).collect();
                format!("one of: {}", options.join(", "))
            }
            Self::TextInput | Self::UserShortcut => "any text".into(),
            Self::SceneTexture => "a picture, or nothing for the author's own".into(),
            Self::File => "a path".into(),
            Self::Group | Self::Label => "no value".into(),
        }
    }

    /// The value that `text` stands for, if it is allowed. A combo takes an option's value or its label.
    pub fn parse_value(&self, text: &str) -> Option<Value> {
        match self {
            Self::Color => parse_color(text).map(|Vec3 { x, y, z }| format!("{x} {y} {z}").into()),
            Self::Slider(slider) => text
                .trim()
                .parse::<f64>()
                .ok()
                .filter(|number| (slider.min..=slider.max).contains(number))
                .map(Value::from),
            Self::Bool => match text.trim().to_ascii_lowercase().as_str() {
                "true" | "1" => Some(true.into()),
                "false" | "0" => Some(false.into()),
                _ => None,
            },
            Self::Combo(options) => {
                let by_label = || options.iter().find(|option| option.label.eq_ignore_ascii_case(text));
                options.iter().find(|option| option.key() == text).or_else(by_label).map(|option| option.value.clone())
            }
            Self::TextInput | Self::UserShortcut | Self::SceneTexture | Self::File => Some(text.into()),
            Self::Group | Self::Label => None,
        }
    }
}

impl Slider {
    fn parse(json: &Value) -> Self {
        let (start, end): (f64, f64) = (json.field("min").unwrap_or(0.0), json.field("max").unwrap_or(100.0));
        Self {
            min: start.min(end),
            max: start.max(end),
            step: json.field("step"),
            precision: json.field("precision"),
            fraction: json.flag("fraction"),
        }
    }
}

impl ComboOption {
    fn parse(json: &Value) -> Option<Self> {
        Some(Self { label: json.field("label").unwrap_or_default(), value: json.field("value")? })
    }

    fn key(&self) -> String {
        String::from_value(&self.value).unwrap_or_default()
    }
}

fn parse_color(text: &str) -> Option<Vec3> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    let channels = words.map(|word| word.parse().ok().filter(|channel| (0.0..=1.0).contains(channel)));
    channels.collect::<Option<Vec<f32>>>()?.try_into().ok().map(Vec3::from_array)
}

pub(super) fn parse_choice(properties: &[Property], choice: &str) -> Result<(String, Value), ChoiceError> {
    let (name, text) = choice.split_once('=').ok_or_else(|| ChoiceError::Syntax(choice.into()))?;
    let settable = || properties.iter().filter(|property| property.kind.is_settable());
    let Some(Property { kind, .. }) = settable().find(|property| property.name == name) else {
        let known = settable().map(|property| property.name.clone()).collect();
        return Err(ChoiceError::UnknownProperty { name: name.into(), known });
    };
    match kind.parse_value(text) {
        Some(value) => Ok((name.into(), value)),
        None => Err(ChoiceError::BadValue { name: name.into(), value: text.into(), allowed: kind.allowed() }),
    }
}
