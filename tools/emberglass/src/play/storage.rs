//! What a scene's scripts keep in `localStorage` from one run to the next.

use anyhow::{Context, Result};
use emberglass_engine::formats::custom::Token;
use emberglass_host::{Input, OutputFile, terminal};
use emberglass_store::Store;
use std::fs::DirBuilder;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A script may store something in every frame, and the disk need not follow.
const LEAST_INTERVAL: Duration = Duration::from_secs(5);

/// One scene's file. Whatever is unsaved is written when this is dropped.
pub struct Storage {
    path: PathBuf,
    unsaved: Option<String>,
    saved_at: Option<Instant>,
}

impl Storage {
    /// The file for an input, beside the image store, with its text.
    pub fn open(input: &Input) -> Result<(Self, String)> {
        let name = Token::of(input.identity()?.as_encoded_bytes()).digits();
        let path = Store::of_user()?.folder().with_file_name("script-storage").join(name).with_extension("json");
        let text = match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            text => text.with_context(|| format!("cannot read {}", path.display()))?,
        };
        Ok((Self { path, unsaved: None, saved_at: None }, text))
    }

    pub fn update(&mut self, text: Option<String>) {
        self.unsaved = text.or(self.unsaved.take());
        if self.saved_at.is_none_or(|saved_at| saved_at.elapsed() >= LEAST_INTERVAL) {
            self.save();
        }
    }

    fn save(&mut self) {
        let Some(text) = self.unsaved.take() else { return };
        self.saved_at = Some(Instant::now());
        if let Err(failure) = self.write(&text) {
            terminal::note(format_args!("warning: {failure:#}"));
        }
    }

    fn write(&self, text: &str) -> Result<()> {
        let folder = self.path.with_file_name("");
        DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let output = OutputFile::create(&self.path)?;
        output.file().write_all(text.as_bytes()).with_context(|| output.failure())?;
        output.commit()
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.save();
    }
}
