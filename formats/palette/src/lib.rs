//! The colours of a world: a [`Palette`] of eight [`Ramp`]s, the lighting [`Zones`], the [`Lut`] that lights one by the
//! other, and the [`Meta`] file that goes with a sprite.
//!
//! Parsers take a file's bytes and return a [`Cause`], which [`Cause::in_file`] turns into an error that names it.

pub mod color;
mod ink;
mod lut;
pub mod meta;
mod palette;
mod zones;

pub use emberglass_formats::Cause;
pub use ink::{Ink, Ramp};
pub use lut::Lut;
pub use meta::Meta;
pub use palette::Palette;
pub use zones::{Zone, Zones};

/// Reads a JSON file strictly, so that an error gives the key or value, and its line.
pub fn from_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    serde_json::from_str(&emberglass_formats::json::text(bytes)).map_err(|error| match error.is_data() {
        true => Cause::Invalid(error.to_string()),
        false => Cause::Json(error),
    })
}

/// Refuses a file with the message unless the condition holds.
pub fn require(condition: bool, message: impl FnOnce() -> String) -> Result<(), Cause> {
    if condition { Ok(()) } else { Err(Cause::Invalid(message())) }
}
