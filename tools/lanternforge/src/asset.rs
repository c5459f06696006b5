//! An indexed image and its meta file, on disk.

use crate::files;
use crate::raster::{Inked, is_solid, rgb};
use anyhow::{Context, Result, bail};
use emberglass_palette::{Ink, Meta, Palette, Ramp, color, meta};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A finished sprite, atlas or table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// All its frames.
    pub image: Inked,
    /// Its description.
    pub meta: Meta,
}

impl Asset {
    /// Writes the PNG at `path`, and `<id>.meta.json` beside it.
    pub fn write(&self, path: &Path, palette: &Palette) -> Result<()> {
        let name = path.file_name().with_context(|| format!("{} is not a file's name", path.display()))?;
        let image = Some(name.to_string_lossy().into_owned()).filter(|name| *name != self.meta.image_name());
        let meta = Meta { image, ..self.meta.clone() };
        files::write_inked(path, &self.image, palette)?;
        files::write(&path.with_file_name(meta.id.clone() + meta::SUFFIX), meta.to_json().as_bytes())
    }
}

/// The ramps of some inks, in order.
pub fn ramps(inks: &BTreeSet<Ink>) -> Vec<Ramp> {
    Ramp::ALL.into_iter().filter(|&ramp| inks.iter().any(|ink| ink.ramp() == ramp)).collect()
}

/// Reads an image that is all in the palette's colours.
pub fn read_inked(path: &Path, palette: &Palette) -> Result<Inked> {
    let picture = files::read_picture(path)?;
    let inked = picture.map(|pixel| palette.find(rgb(pixel)).filter(|_| is_solid(pixel)));
    if let Some(at) = picture.points().find(|&at| is_solid(picture[at]) && inked[at].is_none()) {
        let color = color::hex(rgb(picture[at]));
        bail!("{}: pixel ({}, {}): {color} is not in the palette; run `clean` first", path.display(), at.x, at.y);
    }
    Ok(inked)
}

/// The meta file of an image: the one of the same name, or else one beside it whose `image` names it.
pub fn read_meta(image: &Path) -> Result<Option<Meta>> {
    let namesake = image.with_extension(&meta::SUFFIX[1..]);
    if namesake.exists() {
        return files::parse(&namesake, Meta::parse).map(Some);
    }
    let folder = files::folder_of(image);
    let entries = folder.read_dir().with_context(|| folder.display().to_string())?;
    let paths: BTreeSet<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let paths = paths.iter().filter(|path| path.to_string_lossy().ends_with(meta::SUFFIX));
    let mut metas = paths.filter_map(|path| files::parse(path, Meta::parse).ok());
    Ok(metas.find(|meta| image.file_name().is_some_and(|name| *name == *meta.image_name())))
}
