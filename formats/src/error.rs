//! Why a file was refused.

/// The result of reading a named file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A file that cannot be used, and the reason.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct Error {
    /// Where the file is, as a user would look for it. An entry of a package follows the package's path.
    pub file: String,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// It does not exist.
    #[error("no such file")]
    Missing,
    /// Its path leads out of the content's folder.
    #[error("the path leaves the content's folder")]
    Escapes,
    /// The system could not read it.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is not JSON, even leniently read.
    #[error("invalid JSON: {0}")]
    Json(serde_json::Error),
    /// It ends too early.
    #[error("the file ends inside {what}, at byte {offset}")]
    Truncated {
        /// The field that was being read.
        what: &'static str,
        /// Where that field starts.
        offset: usize,
    },
    /// It breaks its format's rules.
    #[error("{0}")]
    Invalid(String),
    /// It is well formed, but of a kind that cannot be read.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// It passes one of the [`limits`](crate::limits).
    #[error("{what} is {amount}, over the limit of {limit}")]
    Limit {
        /// The quantity, with its unit.
        what: &'static str,
        /// What the file asks for.
        amount: u64,
        /// The most that is allowed.
        limit: u64,
    },
}

impl From<serde_json::Error> for Cause {
    fn from(error: serde_json::Error) -> Self {
        Self::Json(error)
    }
}

impl Cause {
    /// Names the file that has this fault.
    pub fn in_file(self, file: impl std::fmt::Display) -> Error {
        Error { file: file.to_string(), cause: self }
    }
}

/// Returns [`Cause::Invalid`] with a formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::Cause::Invalid(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;
