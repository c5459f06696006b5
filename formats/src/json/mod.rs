//! JSON as scene editors write it, and the loosely typed values inside it.

mod value;

use std::borrow::Cow;

pub use serde_json::{Error, Map, Value};
pub use value::{Fields, FromValue};

/// Decodes a text file: UTF-8, or UTF-16 with a byte order mark. Stray bytes become U+FFFD.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Parses JSON that may hold comments, trailing commas and leading zeros.
///
/// Errors give the line and column. Nesting is limited to 128 levels.
pub fn parse(text: &str) -> Result<Value, Error> {
    serde_json::from_slice(&strict(text))
}

/// Parses the value that `text` starts with, as [`parse`] does, and ignores whatever follows it.
pub fn parse_prefix(text: &str) -> Result<Value, Error> {
    serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_slice(&strict(text)))
}

/// Overwrites what strict JSON forbids with spaces, so that errors keep their positions.
fn strict(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    let mut pending_comma = None;
    let mut at = 0;
    while at < bytes.len() {
        let rest = &mut bytes[at..];
        let comma_before = pending_comma.take();
        at += match *rest {
            [b'/', b'/' | b'*', ..] => {
                pending_comma = comma_before;
                blank_comment(rest)
            }
            [b' ' | b'\t' | b'\r' | b'\n', ..] => {
                pending_comma = comma_before;
                1
            }
            [b',', ..] => {
                pending_comma = Some(at);
                1
            }
            [b']' | b'}', ..] => {
                if let Some(comma) = comma_before {
                    bytes[comma] = b' ';
                }
                1
            }
            [b'"', ..] => string_length(rest),
            [b'-' | b'0'..=b'9', ..] => blank_leading_zeros(rest),
            _ => 1,
        };
    }
    bytes
}

/// Blanks the comment that starts `rest`, keeping its line breaks, and returns its length.
fn blank_comment(rest: &mut [u8]) -> usize {
    let end: &[u8] = if rest[1] == b'/' { b"\n" } else { b"*/" };
    let length = rest[2..].windows(end.len()).position(|w| w == end).map_or(rest.len(), |at| 2 + at + end.len());
    rest[..length].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    length
}

fn string_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = rest.get(at).filter(|byte| **byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}

/// Blanks the leading zeros of the number that starts `rest`, and returns its length.
fn blank_leading_zeros(rest: &mut [u8]) -> usize {
    let sign = usize::from(rest[0] == b'-');
    let zeros = rest[sign..].windows(2).take_while(|pair| pair[0] == b'0' && pair[1].is_ascii_digit()).count();
    rest[..sign + zeros].rotate_left(sign);
    rest[..zeros].fill(b' ');
    zeros + rest[zeros..].iter().take_while(|byte| b"0123456789+-.eE".contains(byte)).count()
}
