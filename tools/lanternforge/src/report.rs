//! Step 11: a strip that shows what `clean` did.

use crate::asset::Asset;
use crate::clean::Note;
use crate::preview::{Light, Stage, median_shade};
use crate::raster::Picture;
use crate::resize::{area_average, scale_to_fit};
use crate::sheet::on_backdrop;
use anyhow::Result;
use emberglass_palette::Palette;

/// What the name of a report ends with.
pub const SUFFIX: &str = ".report.png";
const SCALE: i32 = 4;
/// The width at which a long strip wraps.
const WIDTH: i32 = 2048;

/// The input, then the sprite, then the sprite under each light, at four times its size.
pub fn strip(before: &Picture, asset: &Asset, stage: &Stage, palette: &Palette) -> Result<Picture> {
    let lit = Light::ALL.map(|light| stage.render(&asset.image, asset.meta.emissive.flags(), light));
    let room = (lit[0].size() * SCALE).with_x(WIDTH);
    let mut panels = vec![area_average(before, scale_to_fit(before.size(), room))];
    panels.extend([&asset.image].into_iter().chain(&lit).map(|panel| panel.colored(palette).enlarged(SCALE)));
    on_backdrop(&panels, WIDTH, 2 * SCALE, palette)
}

/// A note if the sprite is within two shades of the wall behind it.
pub fn contrast(asset: &Asset, stage: &Stage) -> Option<Note> {
    let (sprite, tiles) = (median_shade(asset.image.inks()), stage.wall_shade());
    (sprite.abs_diff(tiles) < 2).then_some(Note::LowContrast { sprite, tiles })
}
