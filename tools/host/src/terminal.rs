//! The only way to the terminal. Messages quote content, which must not be able to send it escape sequences.

use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

/// Writes text and a line break to standard output. A reader that has left, as `head` does, is no failure.
pub fn print(text: impl Display) -> Result<()> {
    match write_lines(std::io::stdout().lock(), &text.to_string()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes a message to standard error.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure here.
    let _ = write_lines(std::io::stderr().lock(), &message.to_string());
}

/// Lists what a picture is being drawn without.
pub fn note_gaps(gaps: &[String]) {
    gaps.iter().for_each(|gap| note(format_args!("gap: {}", one_line(gap))));
}

/// Reports how a command ended: 0 done, 1 refused or failed, and 2, for a [`clap::Error`], wrong usage.
pub fn conclude(outcome: Result<()>) -> ExitCode {
    match outcome.map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => {
            note(usage);
            ExitCode::from(2)
        }
        Err(Err(failure)) => {
            note(format_args!("error: {failure:#}"));
            ExitCode::FAILURE
        }
    }
}

/// An error for flags that make no sense together.
pub fn wrong_usage(message: impl Display) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).into()
}

/// `text` with line breaks, control characters and direction overrides spelt as JSON escapes, so JSON stays valid.
pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line
}

fn write_lines(mut stream: impl Write, text: &str) -> std::io::Result<()> {
    text.lines().try_for_each(|line| writeln!(stream, "{}", one_line(line)))
}
