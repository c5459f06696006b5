//! The name of a custom image.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::Cause;

/// The SHA-256 of a file. It is written `sha256:` and 64 lower-case hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Token([u8; 32]);

impl Token {
    /// How every token starts.
    pub const PREFIX: &str = "sha256:";

    /// The token of a file with these contents.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The token that has these digits after its prefix.
    pub fn from_digits(digits: &str) -> Option<Self> {
        let mut hash = [0; 32];
        let length = base16ct::lower::decode(digits, &mut hash).ok()?.len();
        (length == hash.len()).then_some(Self(hash))
    }

    /// The digits after the prefix.
    pub fn digits(&self) -> String {
        base16ct::lower::encode_string(&self.0)
    }
}

impl FromStr for Token {
    type Err = Cause;

    fn from_str(text: &str) -> Result<Self, Cause> {
        let token = text.strip_prefix(Self::PREFIX).and_then(Self::from_digits);
        token.ok_or_else(|| Cause::Invalid("a token is \"sha256:\" and 64 lower-case hexadecimal digits".into()))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", Self::PREFIX, self.digits())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
