use std::fmt;

/// Why a shader could not be compiled.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ShaderError {
    /// The file at fault, such as `shaders/effects/shake.frag`.
    pub file: String,
    /// The author's line, counted from 1, if one line is at fault.
    pub line: Option<u32>,
    /// The cause.
    pub message: String,
}

impl ShaderError {
    pub(crate) fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line: None, message: message.into() }
    }
}

impl fmt::Display for ShaderError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// A line of one of a shader's [`Sources`](crate::source::Sources).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub file: u32,
    pub line: u32,
}

/// An error on its way out of the front end. The innermost construct that knows its place supplies it.
#[derive(Debug)]
pub(crate) struct Fault {
    pub at: Option<Location>,
    pub message: Box<str>,
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(message: impl Into<Box<str>>) -> Self {
        Self { at: None, message: message.into() }
    }

    /// Places the fault, unless it has a place already.
    pub fn at(self, location: Location) -> Self {
        Self { at: self.at.or(Some(location)), ..self }
    }
}

/// Returns a [`Fault`] with a formatted message, placed if the message follows `location =>`.
macro_rules! refuse {
    ($at:expr => $($message:tt)+) => { return Err($crate::error::Fault::new(format!($($message)+)).at($at)) };
    ($($message:tt)+) => { return Err($crate::error::Fault::new(format!($($message)+))) };
}
pub(crate) use refuse;
