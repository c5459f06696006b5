//! A running script, and the callbacks that it can export.

use emberglass_formats::json::Value;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::Bound;
use serde_json::Map;

use crate::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callback {
    Init,
    Update,
    Destroy,
    ResizeScreen,
    ApplyUserProperties,
    ApplyGeneralSettings,
    CursorEnter,
    CursorLeave,
    CursorMove,
    CursorDown,
    CursorUp,
    CursorClick,
}

impl Callback {
    /// Each callback with the name of its export, in the order of the variants.
    pub const ALL: [(Self, &str); 12] = [
        (Self::Init, "init"),
        (Self::Update, "update"),
        (Self::Destroy, "destroy"),
        (Self::ResizeScreen, "resizeScreen"),
        (Self::ApplyUserProperties, "applyUserProperties"),
        (Self::ApplyGeneralSettings, "applyGeneralSettings"),
        (Self::CursorEnter, "cursorEnter"),
        (Self::CursorLeave, "cursorLeave"),
        (Self::CursorMove, "cursorMove"),
        (Self::CursorDown, "cursorDown"),
        (Self::CursorUp, "cursorUp"),
        (Self::CursorClick, "cursorClick"),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn is_for_cursor(self) -> bool {
        self.name().starts_with("cursor")
    }
}

pub(crate) struct Script {
    pub field: Field,
    /// Its `scriptproperties`.
    pub properties: Vec<(String, Bound<Value>)>,
    /// Those that it exports and that have not thrown.
    pub callbacks: Vec<Callback>,
}

impl Script {
    /// The values of the chosen `scriptproperties`, as a JSON object.
    pub fn settings(&self, values: &PropertyValues, chosen: impl Fn(&Bound<Value>) -> bool) -> String {
        let settings = self.properties.iter().filter(|(_, bound)| chosen(bound));
        Value::from(settings.map(|(key, bound)| (key.clone(), bound.resolve(values))).collect::<Map<_, _>>())
            .to_string()
    }
}
