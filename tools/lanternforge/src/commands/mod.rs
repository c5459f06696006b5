//! The subcommands, and the flags and messages that they share.

mod check;
mod clean;
mod lut;
mod review;
mod snap;

pub use check::Check;
pub use clean::Clean;
pub use lut::Lut;
pub use review::{Preview, Sheet};
pub use snap::Snap;

use anyhow::{Context, Result, ensure};
use emberglass_palette::{Cause, Palette, Zones};
use lanternforge::{asset, files, preview::Stage};
use std::fmt::Display;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Where a sprite is shown.
#[derive(clap::Args)]
struct StageFlags {
    /// An atlas of 8x8 tiles for the floor and the wall [default: bricks]
    #[arg(long, value_name = "ATLAS")]
    tiles: Option<PathBuf>,
    /// The zone, by name [default: the first]
    #[arg(long, value_name = "NAME")]
    zone: Option<String>,
    /// Seven zones, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
}

impl StageFlags {
    fn stage(&self, palette: &Palette) -> Result<Stage> {
        let zones = read_or_default(self.zones.as_deref(), Zones::parse)?;
        let names = zones.each_ref().map(|zone| zone.name.as_str());
        let name = self.zone.as_deref().unwrap_or(names[0]);
        let zone = names.iter().position(|&known| known == name);
        let zone = zone.with_context(|| format!("unknown zone `{name}`, expected one of {}", names.join(", ")))?;
        let Some(path) = &self.tiles else { return Stage::new(palette, &zones, zone, None) };
        let atlas = asset::read_inked(path, palette)?;
        Stage::new(palette, &zones, zone, Some(&atlas)).with_context(|| path.display().to_string())
    }
}

/// Parses the file, if one is given.
pub fn read_or_default<T: Default>(path: Option<&Path>, parse: fn(&[u8]) -> Result<T, Cause>) -> Result<T> {
    path.map_or_else(|| Ok(T::default()), |path| files::parse(path, parse))
}

/// The images at or below a path. It is a mistake for there to be none.
fn images(root: &Path, suffixes: &[&str]) -> Result<Vec<PathBuf>> {
    let paths = files::find(root, suffixes)?;
    ensure!(!paths.is_empty(), "{}: no {} files here", root.display(), suffixes.join(" or "));
    Ok(paths)
}

/// Writes a line to standard error. A closed pipe is no reason to stop work.
fn say(line: impl Display) {
    let _ = std::io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Says something about a file.
fn say_of(path: &Path, what: impl Display) {
    say(format_args!("{}: {what}", path.display()));
}

/// Reports an error with its causes.
pub fn complain(error: &anyhow::Error) {
    say(format_args!("error: {error:#}"));
}
