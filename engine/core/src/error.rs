//! Why something could not be played.

use crate::OverBudget;
use emberglass_device::{DeviceError, Extent};
use emberglass_formats::project::ChoiceError;
use emberglass_shader::ShaderError;
use std::fmt;

/// A failure, with the content that it befell.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    /// The path or name of the content.
    pub content: String,
    /// What went wrong.
    pub cause: Cause,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Cause::File(error) if error.file.starts_with(&self.content) => error.fmt(f),
            cause => write!(f, "{}: {cause}", self.content),
        }
    }
}

/// What went wrong.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// A file is missing or damaged.
    #[error(transparent)]
    File(#[from] emberglass_formats::Error),
    /// A shader does not compile.
    #[error(transparent)]
    Shader(#[from] ShaderError),
    /// A property was given a value that it cannot take.
    #[error(transparent)]
    Choice(#[from] ChoiceError),
    /// It asks for something that the engine cannot do.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The picture would be incomplete, and [`Options::partial`](crate::Options::partial) is off.
    #[error("some of it cannot be drawn:\n  {}", .0.join("\n  "))]
    Gaps(Vec<String>),
    /// The device cannot hold an image of this size.
    #[error("{what} is {size}, and each side must be from 1 to {limit} on this device")]
    Size {
        /// The image.
        what: String,
        /// Its size.
        size: Extent,
        /// The longest side that is allowed.
        limit: u32,
    },
    /// It does not fit in memory.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
    /// The device failed.
    #[error(transparent)]
    Device(#[from] DeviceError),
    /// A text cannot be typeset.
    #[error(transparent)]
    Text(#[from] emberglass_text::Error),
    /// A limit has stopped its scripts for good. The last frame can still be shown.
    #[error(transparent)]
    Script(#[from] emberglass_script::Fatal),
    /// The thread that runs its scripts could not start, or has ended.
    #[error("its worker thread failed: {0}")]
    Worker(String),
    /// An earlier failure left it half-way through a frame. It can only show the last frame that it showed.
    #[error("it has stopped for good: {0}")]
    Quarantined(String),
    /// A picture was asked for before any frame had been drawn.
    #[error("no frame has been drawn yet")]
    NoFrame,
}

impl Cause {
    pub(crate) fn of(self, content: &str) -> Error {
        Error { content: content.to_owned(), cause: self }
    }

    pub(crate) fn check_size(what: &str, size: Extent, limit: u32) -> Result<(), Self> {
        match [size.width, size.height].iter().all(|side| (1..=limit).contains(side)) {
            true => Ok(()),
            false => Err(Self::Size { what: what.to_owned(), size, limit }),
        }
    }
}
