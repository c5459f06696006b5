//! The formats, through the crate's public interface.

mod corpus;
mod custom;
mod files;
mod hostile;
mod json;
mod particle;
mod project;
mod scene;
mod texture;

use std::fmt::Display;
use std::fs;
use std::path::Path;

/// Asserts that `result` is an error whose message holds every one of `words`.
#[track_caller]
fn assert_refused<T>(result: Result<T, impl Display>, words: &[&str]) {
    let Err(error) = result else { panic!("accepted, but expected an error with {words:?}") };
    let message = error.to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message:?} lacks one of {words:?}");
}

fn write_file(folder: &Path, path: &str, contents: impl AsRef<[u8]>) {
    let path = folder.join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

fn noise(length: u64, seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; length as usize];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}
