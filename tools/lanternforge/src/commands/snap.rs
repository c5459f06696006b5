//! `lanternforge snap`

use super::say_of;
use anyhow::{Context, Result};
use glam::IVec2;
use lanternforge::clean::Note;
use lanternforge::files;
use lanternforge::resize::{area_average, scale_to_fit};
use lanternforge::snap::{Background, Snapped, Source, snap};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Snap {
    /// A PNG, JPEG or WebP
    input: PathBuf,
    /// The PNG to write
    #[arg(short, long, value_name = "PNG")]
    out: PathBuf,
    /// What to key out: auto, magenta, none or #rrggbb
    #[arg(long, default_value = "auto")]
    background: Background,
    /// The longest side of the result, when the image is not pixel art
    #[arg(long, default_value_t = 64, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..))]
    fit: u16,
}

impl Snap {
    pub fn run(self) -> Result<()> {
        let snapped = snap(&files::read_picture(&self.input)?, self.background);
        let Snapped { mut picture, source } = snapped.with_context(|| self.input.display().to_string())?;
        let how = match source {
            Source::Cells(cell) => format!("from cells of {:.2}x{:.2} pixels", cell.x, cell.y),
            Source::Smooth => {
                picture = area_average(&picture, scale_to_fit(picture.size(), IVec2::splat(self.fit.into())));
                Note::NotPixelArt.to_string()
            }
        };
        files::write_picture(&self.out, &picture)?;
        say_of(&self.input, format_args!("{}x{}, {how}", picture.size().x, picture.size().y));
        Ok(())
    }
}
