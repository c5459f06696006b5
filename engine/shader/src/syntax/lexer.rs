//! Tokens. Any text has them: what the dialect lacks is a fault only if it survives preprocessing.

use crate::error::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    /// A name that the preprocessor met inside its own macro, and so never expands.
    SpentName,
    Number,
    /// A string, with its quotation marks.
    Text,
    /// An operator, or any other character.
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub at: Location,
    pub starts_line: bool,
    pub follows_space: bool,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::SpentName)
    }
}

#[derive(Default)]
pub struct Lexed<'a> {
    pub tokens: Vec<Token<'a>>,
    /// The text after each `//`.
    pub comments: Vec<(Location, &'a str)>,
}

pub fn lex(text: &str, file: u32) -> Lexed<'_> {
    let mut lexed = Lexed::default();
    let (mut rest, mut at) = (text, Location { file, line: 1 });
    let (mut starts_line, mut follows_space) = (true, false);
    while let Some(first) = rest.chars().next() {
        let bytes = rest.as_bytes();
        let (length, kind) = match bytes {
            [b'\n' | b'\r', ..] => {
                at.line += 1;
                starts_line = true;
                (line_break(bytes), None)
            }
            [b'\\', after @ ..] if let Some(length) = continuation(after) => {
                at.line += 1;
                (1 + length, None)
            }
            [b'/', b'/', ..] => {
                let length = run(bytes, |byte| !matches!(byte, b'\n' | b'\r'));
                lexed.comments.push((at, &rest[2..length]));
                (length, None)
            }
            [b'/', b'*', ..] => {
                let length = rest[2..].find("*/").map_or(rest.len(), |end| end + 4);
                at.line += (0..length).filter(|&index| line_break(&bytes[index..]) == 1).count() as u32;
                (length, None)
            }
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (run(bytes, is_word), Some(TokenKind::Name)),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (number(bytes), Some(TokenKind::Number)),
            [b'"', after @ ..] if let Some(length) = quoted(after) => (1 + length, Some(TokenKind::Text)),
            _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\0') => (first.len_utf8(), None),
            _ => (operator(bytes).unwrap_or(first.len_utf8()), Some(TokenKind::Symbol)),
        };
        if let Some(kind) = kind {
            lexed.tokens.push(Token { kind, text: &rest[..length], at, starts_line, follows_space });
            starts_line = false;
        }
        follows_space = kind.is_none();
        rest = &rest[length..];
    }
    lexed
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    bytes.iter().position(|&byte| !belongs(byte)).unwrap_or(bytes.len())
}

fn line_break(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// The length of the blanks and the line break after a backslash, if nothing else follows it on its line.
fn continuation(bytes: &[u8]) -> Option<usize> {
    let blanks = run(bytes, |byte| matches!(byte, b' ' | b'\t'));
    let end = line_break(&bytes[blanks..]);
    (end > 0).then_some(blanks + end)
}

fn quoted(bytes: &[u8]) -> Option<usize> {
    let length = run(bytes, |byte| !matches!(byte, b'"' | b'\n' | b'\r'));
    (bytes.get(length) == Some(&b'"')).then_some(length + 1)
}

fn number(bytes: &[u8]) -> usize {
    let digits = |start: usize| start + run(&bytes[start..], |byte| byte.is_ascii_digit());
    let mut end = digits(0);
    // In `1.xxx`, the point starts a swizzle.
    if bytes.get(end) == Some(&b'.') && !bytes.get(end + 1).is_some_and(|next| b"xr".contains(next)) {
        end = digits(end + 1);
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
        end += 2;
    }
    end + run(&bytes[end..], is_word)
}

fn operator(bytes: &[u8]) -> Option<usize> {
    match *bytes {
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] | [b'.', b'.', b'.', ..] => Some(3),
        [first, b'=', ..] if b"+-*/%&|^<>=!".contains(&first) => Some(2),
        [first, second, ..] if first == second && b"+-&|<>#".contains(&first) => Some(2),
        _ => None,
    }
}
