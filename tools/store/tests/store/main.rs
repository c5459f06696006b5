//! The store, through its public interface and its folder.

mod one_process;
mod processes;

use std::fmt::Debug;
use std::fs::{self, File};
use std::path::PathBuf;

use emberglass_formats::Result;
use emberglass_formats::custom::Token;
use emberglass_formats::texture::encode_png;
use emberglass_store::Store;
use tempfile::TempDir;

/// A data folder with a store in it.
struct Home {
    folder: TempDir,
    store: Store,
}

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { store: Store::at(folder.path().join("emberglass/scene-resources")), folder }
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, contents).unwrap();
        path
    }

    fn picture(&self, shade: u8) -> PathBuf {
        self.file(&format!("{shade}.png"), png(shade))
    }

    fn add(&self, shade: u8) -> Token {
        self.store.import(&self.picture(shade)).unwrap().token
    }

    fn stored(&self, token: &Token) -> PathBuf {
        self.store.folder().join(token.digits())
    }

    /// Uses up quota with sparse files.
    fn fill(&self, files: u64, bytes_each: u64) {
        fs::create_dir_all(self.store.folder()).unwrap();
        for index in 0..files {
            File::create(self.stored(&Token::of(&index.to_le_bytes()))).unwrap().set_len(bytes_each).unwrap();
        }
    }

    /// The number and the bytes of everything in the store's folder.
    fn usage(&self) -> (u64, u64) {
        let lengths = fs::read_dir(self.store.folder()).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len());
        lengths.fold((0, 0), |(files, bytes), length| (files + 1, bytes + length))
    }
}

/// A PNG of 3 by 2 pixels, padded so that every shade has the same length.
fn png(shade: u8) -> Vec<u8> {
    let mut file = encode_png(glam::uvec2(3, 2), &[shade; 24]);
    file.resize(PNG_BYTES as usize, 0);
    file
}

const PNG_BYTES: u64 = 4096;

#[track_caller]
fn assert_refused(result: Result<impl Debug>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}
