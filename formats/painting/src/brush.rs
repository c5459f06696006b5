//! What can be learnt from a brush's source without running it.

use std::ops::{Range, RangeInclusive};

use crate::behavior::{Behavior, Params};
use crate::check::{ensure, rounded, within};
use crate::{Cause, Digest};

/// A brush's source, and the top-level `const UPPER_NAME = value;` statements in it.
#[derive(Clone, Debug)]
pub struct Brush {
    source: String,
    constants: Vec<Constant>,
}

#[derive(Clone, Debug)]
struct Constant {
    name: String,
    /// From after the equals sign to the semicolon.
    value: Range<usize>,
}

impl Brush {
    /// Scans a source. A byte order mark and the kind of line break make no difference.
    pub fn new(source: &str) -> Self {
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self { constants: constants(&source), source }
    }

    /// Its identity: `shape:` and the SHA-256 of the source with each constant's value blanked.
    pub fn shape(&self) -> String {
        format!("shape:{}", Digest::of(self.rewrite(|_| Some("<v>".into())).as_bytes()))
    }

    /// The source with these parameters set, by their names in a package.
    pub fn retuned(&self, behavior: Behavior, values: &[(&str, f64)]) -> Result<String, Cause> {
        let mut changes = Vec::new();
        for &(name, value) in values {
            let param = behavior.schema().params.iter().find(|param| param.name == name);
            let param = param.ok_or_else(|| Cause::Invalid(format!("{behavior} has no parameter {name:?}")))?;
            changes.push((param.constant(), rounded(value)));
        }
        let source = self.rewrite(|name| changes.iter().find(|it| it.0 == name).map(|it| it.1.to_string()));
        Self::new(&source).params(behavior).map(|_| source)
    }

    /// The behaviour's parameters, each checked against the brush's own bounds and then the safety envelope.
    pub fn params(&self, behavior: Behavior) -> Result<Params, Cause> {
        let read =
            behavior.schema().params.iter().map(|param| Ok((param.name.into(), self.number(&param.constant())?)));
        let params = read.collect::<Result<_, Cause>>()?;
        behavior.check(&params).map(|()| params)
    }

    /// The constants that have a slider in the studio, and that the behaviour does not read.
    pub fn unread_controls(&self, behavior: Behavior) -> impl Iterator<Item = &str> {
        let read: Vec<_> = behavior.schema().params.iter().map(|param| param.constant()).collect();
        let controls = self.constants.iter().filter(|constant| self.annotation(constant).is_some());
        controls.filter(move |constant| !read.contains(&constant.name)).map(|constant| constant.name.as_str())
    }

    fn number(&self, name: &str) -> Result<f64, Cause> {
        let found: Vec<_> = self.constants.iter().filter(|constant| constant.name == name).collect();
        ensure!(found.len() == 1, "the constant {name} is declared {} times, not once", found.len());
        let text = self.source[found[0].value.clone()].trim();
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite());
        let value =
            value.ok_or_else(|| Cause::Invalid(format!("{name} is `{text:.40}`, not a plain, finite number")))?;
        if let Some(annotation) = self.annotation(found[0]) {
            let unbounded = || Cause::Invalid(format!("the @ui line of {name} does not start with two numbers"));
            within(name, value, &bounds(annotation).ok_or_else(unbounded)?)?;
        }
        Ok(rounded(value))
    }

    /// What follows `// @ui` after the constant, on its line.
    fn annotation(&self, constant: &Constant) -> Option<&str> {
        let comment = self.source[constant.value.end + 1..].trim_start_matches([' ', '\t']).strip_prefix("//")?;
        comment.lines().next()?.trim_start().strip_prefix("@ui")
    }

    fn rewrite(&self, value_of: impl Fn(&str) -> Option<String>) -> String {
        let (mut text, mut copied) = (String::new(), 0);
        for Constant { name, value } in &self.constants {
            if let Some(replacement) = value_of(name) {
                text.extend([&self.source[copied..value.start], " ", &replacement]);
                copied = value.end;
            }
        }
        text + &self.source[copied..]
    }
}

fn bounds(annotation: &str) -> Option<RangeInclusive<f64>> {
    let mut numbers = annotation.split_whitespace().map(|word| word.parse().ok());
    Some(numbers.next()??..=numbers.next()??)
}

/// A value ends at its semicolon. One that reaches the end of its line first, or that goes on to declare something
/// else, is left in the shape, so that no code hides behind a blank.
fn constants(source: &str) -> Vec<Constant> {
    let (mut found, mut open) = (Vec::new(), None::<(&str, usize)>);
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(rest) = source.as_bytes().get(at..).filter(|rest| !rest.is_empty()) {
        match rest[0] {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            b';' => found.extend(open.take().map(|(name, start)| Constant { name: name.into(), value: start..at })),
            b'\n' | b',' => open = None,
            b'c' if open.is_none() => open = declaration(&source[at..]).map(|(name, length)| (name, at + length)),
            _ => {}
        }
        at += token_length(rest);
    }
    found
}

/// The name in the `const UPPER_NAME =` that starts `rest`, and the length of all that.
fn declaration(rest: &str) -> Option<(&str, usize)> {
    let named = rest.strip_prefix("const ")?.trim_start_matches(' ');
    let (name, tail) = named.split_at(named.find(|letter| !matches!(letter, 'A'..='Z' | '0'..='9' | '_'))?);
    let value = tail.trim_start_matches(' ').strip_prefix('=')?;
    name.starts_with(|letter: char| letter.is_ascii_uppercase()).then_some((name, rest.len() - value.len()))
}

/// The length of the comment, string or word that starts `rest`, or else 1.
fn token_length(rest: &[u8]) -> usize {
    let until = |is_end: fn(&u8) -> bool| rest.iter().position(is_end).unwrap_or(rest.len());
    match *rest {
        [b'/', b'/', ..] => until(|byte| *byte == b'\n'),
        [b'/', b'*', ..] => rest[2..].windows(2).position(|pair| pair == b"*/").map_or(rest.len(), |at| at + 4),
        [quote @ (b'"' | b'\'' | b'`'), ..] => {
            let mut at = 1;
            while let Some(&byte) = rest.get(at).filter(|byte| **byte != quote) {
                at += if byte == b'\\' { 2 } else { 1 };
            }
            at + 1
        }
        _ => until(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').max(1),
    }
}
