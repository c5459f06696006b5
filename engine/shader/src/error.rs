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
