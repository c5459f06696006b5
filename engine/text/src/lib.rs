//! Shapes, lays out and rasterises the text layers of scenes, on the CPU.
//!
//! ```
//! use emberglass_text::{Font, TextSpec, Typesetter};
//!
//! let font = Font::lookalike("fonts/Atami-Regular.otf");
//! let image = Typesetter::new().typeset(&TextSpec::new("12:34", 32.0), &font, 0.5)?;
//! assert!(image.size.x > image.size.y && !image.baked);
//! # Ok::<(), emberglass_text::Error>(())
//! ```

mod font;
mod layout;
pub mod limits;
mod paint;
mod spec;
mod typesetter;

pub use font::Font;
pub use spec::{Outline, Shadow, TextSpec};
pub use typesetter::{TextImage, Typesetter};

/// Why a text cannot be typeset.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A font cannot be used.
    #[error(transparent)]
    Font(#[from] emberglass_formats::Error),
    /// The text passes one of the [`limits`].
    #[error("{what} is over the limit of {limit}")]
    Limit {
        /// The quantity.
        what: &'static str,
        /// The most that is allowed.
        limit: u64,
    },
}
