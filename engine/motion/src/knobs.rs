//! Parameters as a shader reads them.

use emberglass_painting::behavior::{Behavior, Params, Unit};

use crate::Rate;

/// A behaviour's parameters in the order of its schema, then zeros: three `vec4`s. One in hertz holds a [`Rate`].
pub type Knobs = [f32; 12];

/// The parameters must have been checked.
pub(crate) fn knobs(behavior: Behavior, params: &Params) -> Knobs {
    let mut knobs = Knobs::default();
    for (knob, param) in knobs.iter_mut().zip(behavior.schema().params) {
        let value = params[param.name];
        *knob = if param.unit == Unit::Hertz { Rate::hertz(value).0 as f32 } else { value as f32 };
    }
    knobs
}
