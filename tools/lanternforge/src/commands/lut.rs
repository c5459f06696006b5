//! `lanternforge lut`

use super::read_or_default;
use anyhow::Result;
use emberglass_palette::meta::{Anchor, Kind, Outline, Runs};
use emberglass_palette::{Ink, Meta, Palette, Ramp, Zones};
use glam::UVec2;
use lanternforge::{asset::Asset, raster::Inked};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Lut {
    /// Seven zones, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    zones: Option<PathBuf>,
    /// The indexed PNG to write. It gets a meta file, so that it can live among checked assets
    #[arg(short, long, value_name = "PNG")]
    out: PathBuf,
}

impl Lut {
    pub fn run(self, palette: &Palette) -> Result<()> {
        let zones = read_or_default(self.zones.as_deref(), Zones::parse)?;
        let size = emberglass_palette::Lut::SIZE;
        let inks = emberglass_palette::Lut::new(palette, &zones).indices().into_iter().map(Ink::new).collect();
        let meta = Meta {
            id: self.out.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            image: None,
            kind: Kind::Lut,
            size,
            frames: 1,
            columns: None,
            anchor: Anchor::TopLeft,
            outline: Outline::None,
            emissive: Runs::default(),
            ramps: Ramp::ALL.to_vec(),
            colors: Ink::COUNT,
        };
        Asset { image: Inked::new(UVec2::from(size).as_ivec2(), inks), meta }.write(&self.out, palette)
    }
}
