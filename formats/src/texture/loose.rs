//! Pictures that the editor has not compiled to `.tex`, and the `.tex-json` settings beside them.

use glam::{UVec2, Vec2};
use image::metadata::Orientation;

use super::pixels::Pixels;
use super::{Image, Mip, Sampling, SpriteTable, StoredFormat, Texture};
use crate::files::{Bytes, Files};
use crate::json::{Fields, Value};
use crate::{Cause, Result, limits};

impl Texture {
    /// A PNG or JPEG file as a clamped texture of one mip. Errors call it `name`.
    pub fn from_image_file(name: &str, bytes: Bytes) -> Result<Self> {
        Self::from_pixels(name, Pixels::picture(bytes))
    }

    pub(crate) fn from_strict_image(name: &str, bytes: Bytes, orientation: Orientation) -> Result<Self> {
        Self::from_pixels(name, Pixels::strict_picture(bytes, orientation))
    }

    fn from_pixels(name: &str, pixels: Result<Pixels, Cause>) -> Result<Self> {
        let mip = Mip::new(pixels.map_err(|cause| cause.in_file(name))?);
        Ok(Self {
            name: name.to_owned(),
            stored_format: StoredFormat::Rgba8,
            format: mip.format(),
            sampling: Sampling { clamp: true, ..Sampling::default() },
            storage_size: mip.size(),
            image_size: mip.size(),
            images: vec![Image { mips: vec![mip] }],
            sprites: None,
            variants: Vec::new(),
        })
    }
}

pub(super) fn load(files: &dyn Files, name: &str) -> Result<Option<Texture>> {
    for extension in ["png", "jpg", "jpeg"] {
        let path = format!("materials/{name}.{extension}");
        let Some(bytes) = files.read(&path)? else { continue };
        let mut texture = Texture::from_image_file(&files.describe(&path), bytes)?;
        let settings_path = format!("materials/{name}.tex-json");
        if files.locate(&settings_path).is_some() {
            let settings = files.read_json(&settings_path)?;
            texture.sampling.nearest = settings.flag("nointerpolation");
            texture.sampling.clamp = settings.flag("clampuvs");
            texture.sprites = sprite_grid(&settings["spritesheetsequences"][0], texture.image_size);
        }
        return Ok(Some(texture));
    }
    Ok(None)
}

fn sprite_grid(sequence: &Value, sheet: UVec2) -> Option<SpriteTable> {
    let cell = Vec2::new(sequence.field("width")?, sequence.field("height")?).clamp(Vec2::ONE, sheet.as_vec2());
    // Cells may have fractional sizes, which the settings round.
    let grid = ((sheet.as_vec2() + 0.5) / cell).as_uvec2();
    let count = sequence.field::<u32>("frames")?.clamp(1, grid.element_product().min(limits::TEXTURE_PARTS as u32));
    Some(SpriteTable::grid(cell, grid, count, sequence.field("duration").unwrap_or(1.0_f32).max(0.0) / count as f32))
}
