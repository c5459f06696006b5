//! What is known about content once it has been read.

use emberglass_formats::project::Property;

/// What content is, and how faithfully it plays.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// `scene`.
    pub kind: &'static str,
    /// Its title, which may be empty.
    pub title: String,
    /// Whatever would change the picture and cannot be drawn, each with its place.
    pub gaps: Vec<String>,
    /// The stock files that look-alikes stand in for.
    pub substitutes: Vec<String>,
    /// What its user may set.
    pub properties: Vec<Property>,
}

impl Report {
    /// Whether it has no gaps.
    pub fn is_complete(&self) -> bool {
        self.gaps.is_empty()
    }
}

/// Something that content had to say while it played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// A line that a script logged.
    Console(String),
    /// An exception that a script did not catch, with its place. The callback that threw is never called again.
    ScriptError(String),
}
