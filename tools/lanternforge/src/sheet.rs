//! Pictures laid out together for a person to look at.

use crate::raster::{Picture, Raster, Rgba, is_solid, with_alpha};
use anyhow::{Result, ensure};
use emberglass_palette::{Palette, Ramp};
use glam::{IVec2, ivec2};

/// The most pixels in a picture for review.
const MAX_PIXELS: i64 = 1 << 28;

/// Panels in rows no wider than `width`, standing on a common line, with `gap` between and around them.
pub fn arrange<T: Copy>(panels: &[Raster<T>], width: i32, gap: i32, fill: T) -> Result<Raster<T>> {
    let mut origins = Vec::new();
    let mut size = IVec2::splat(gap);
    let mut rest = panels;
    while !rest.is_empty() {
        let mut right = gap;
        let lefts = rest.iter().map_while(|panel| {
            let (left, next) = (right, right + panel.size().x + gap);
            right = if left == gap || next <= width { next } else { return None };
            Some(left)
        });
        let lefts: Vec<i32> = lefts.collect();
        let row;
        (row, rest) = rest.split_at(lefts.len());
        let bottom = size.y + row.iter().map(|panel| panel.size().y).max().unwrap_or(0);
        origins.extend(row.iter().zip(lefts).map(|(panel, left)| ivec2(left, bottom - panel.size().y)));
        size = ivec2(size.x.max(right), bottom + gap);
    }
    check_size(size, 1)?;
    let mut sheet = Raster::filled(size, fill);
    panels.iter().zip(origins).for_each(|(panel, origin)| sheet.paste(panel, origin));
    Ok(sheet)
}

/// Enlarges a picture for review, unless that would make it absurd.
pub fn enlarge<T: Copy>(picture: &Raster<T>, scale: i32) -> Result<Raster<T>> {
    check_size(picture.size(), scale)?;
    Ok(picture.enlarged(scale))
}

fn check_size(size: IVec2, scale: i32) -> Result<()> {
    let [width, height] = (size.as_i64vec2() * i64::from(scale)).to_array();
    ensure!(
        width * height <= MAX_PIXELS,
        "the output would be {width}x{height}, over the limit of {MAX_PIXELS} pixels"
    );
    Ok(())
}

/// A contact sheet: the pictures in order and without labels, in rows that make it about 3:2.
pub fn contact_sheet(pictures: &[Picture], palette: &Palette) -> Result<Picture> {
    const GAP: i32 = 4;
    let area: f64 = pictures.iter().map(|picture| (picture.size() + GAP).as_dvec2().element_product()).sum();
    let widest = pictures.iter().map(|picture| picture.size().x + 2 * GAP).max().unwrap_or(0);
    on_backdrop(pictures, widest.max((2.0 * area).sqrt() as i32), GAP, palette)
}

/// [`arrange`], on a middle tone that both dark outlines and lights stand out from.
pub fn on_backdrop(panels: &[Picture], width: i32, gap: i32, palette: &Palette) -> Result<Picture> {
    let backdrop: Rgba = with_alpha(palette.srgb(Ramp::Moon.shade(2)), u8::MAX);
    Ok(arrange(panels, width, gap, backdrop)?.map(|pixel| if is_solid(pixel) { pixel } else { backdrop }))
}
