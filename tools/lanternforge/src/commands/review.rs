//! `lanternforge preview` and `lanternforge sheet`

use super::{StageFlags, images, say_of};
use anyhow::Result;
use emberglass_palette::Palette;
use lanternforge::preview::Light;
use lanternforge::{asset, files, sheet};
use std::path::PathBuf;

/// Where a picture for review goes.
#[derive(clap::Args)]
struct Output {
    /// The PNG to write
    #[arg(short, long, value_name = "PNG")]
    out: PathBuf,
    /// How many times to enlarge it
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(i32).range(1..=32))]
    scale: i32,
}

#[derive(clap::Args)]
pub struct Preview {
    /// A sprite in the palette's colours. Its meta file, if it has one, says what is emissive
    sprite: PathBuf,
    /// The light [default: all three, side by side]
    #[arg(long)]
    light: Option<Light>,
    #[command(flatten)]
    stage: StageFlags,
    #[command(flatten)]
    output: Output,
}

impl Preview {
    pub fn run(self, palette: &Palette) -> Result<()> {
        let sprite = asset::read_inked(&self.sprite, palette)?;
        let emissive = asset::read_meta(&self.sprite)?.map(|meta| meta.emissive).unwrap_or_default();
        let stage = self.stage.stage(palette)?;
        let lights = Light::ALL.into_iter().filter(|&light| self.light.is_none_or(|chosen| chosen == light));
        let panels: Vec<_> = lights.map(|light| stage.render(&sprite, emissive.flags(), light)).collect();
        let scene = sheet::arrange(&panels, i32::MAX, 0, None)?;
        files::write_inked(&self.output.out, &sheet::enlarge(&scene, self.output.scale)?, palette)
    }
}

#[derive(clap::Args)]
pub struct Sheet {
    /// A folder of PNGs, which is searched to any depth
    dir: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Sheet {
    pub fn run(self, palette: &Palette) -> Result<()> {
        let mut paths = images(&self.dir, &[".png"])?;
        let earlier_sheet = self.output.out.canonicalize().ok();
        paths.retain(|path| path.canonicalize().ok() != earlier_sheet);
        let pictures: Vec<_> = paths.iter().map(|path| files::read_picture(path)).collect::<Result<_>>()?;
        let sheet = sheet::contact_sheet(&pictures, palette)?;
        files::write_picture(&self.output.out, &sheet::enlarge(&sheet, self.output.scale)?)?;
        paths.iter().zip(1..).for_each(|(path, place)| say_of(path, format_args!("number {place}")));
        Ok(())
    }
}
