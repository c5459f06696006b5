//! The rules that every asset keeps.

use crate::asset::ramps;
use crate::raster::{AROUND, Inked, Picture, Rect, SIDES, is_solid, rgb};
use emberglass_palette::meta::{Kind, Outline};
use emberglass_palette::{Ink, Meta, Palette, color};
use glam::{IVec2, UVec2};
use std::collections::BTreeSet;
use std::fmt;

/// One broken rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The pixel at fault, if it is not the file as a whole.
    pub pixel: Option<IVec2>,
    /// What is wrong.
    pub cause: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(at) = self.pixel {
            write!(out, "pixel ({}, {}): ", at.x, at.y)?;
        }
        out.write_str(&self.cause)
    }
}

/// Passes every failure of an image to `report`. Without a meta file, it is judged as a sprite of one frame.
pub fn check(picture: &Picture, meta: Option<&Meta>, palette: &Palette, mut report: impl FnMut(Failure)) {
    let mut fail = |pixel, cause| report(Failure { pixel, cause });
    let image = Inked::from_fn(picture.size(), |at| {
        let (pixel, alpha) = (picture[at], picture[at][3]);
        let ink = palette.find(rgb(pixel));
        if alpha > 0 && ink.is_none() {
            fail(Some(at), format!("{} is not in the palette", color::hex(rgb(pixel))));
        }
        if alpha > 0 && alpha < u8::MAX {
            fail(Some(at), format!("alpha is {alpha}, neither 0 nor 255"));
        }
        ink.filter(|_| is_solid(pixel))
    });

    let mut frames = vec![image.rect()];
    if let Some(meta) = meta {
        let (size, [width, height]) = (image.size(), meta.image_size());
        if size.as_uvec2() == UVec2::new(width, height) {
            frames = frames_of(meta).collect();
        } else {
            let declared = format!("its declared size and frames make {width}x{height}");
            fail(None, format!("the image is {}x{}, and {declared}", size.x, size.y));
        }
        declarations(&image, meta, &mut fail);
    }

    let kind = meta.map_or(Kind::Sprite, |meta| meta.kind);
    match kind {
        Kind::Tiles => frames.iter().for_each(|&tile| budget(&image, tile, kind, &mut fail)),
        Kind::Sprite | Kind::Lut => budget(&image, image.rect(), kind, &mut fail),
    }
    if meta.is_none_or(|meta| meta.outline == Outline::Selective) {
        frames.iter().for_each(|&frame| outline(&picture.crop(frame), &image.crop(frame), frame, kind, &mut fail));
    }
}

/// The boxes of an asset's frames.
pub fn frames_of(meta: &Meta) -> impl Iterator<Item = Rect> {
    let signed = |pair: [u32; 2]| UVec2::from(pair).as_ivec2();
    (0..meta.frames).map(move |frame| Rect { origin: signed(meta.frame_origin(frame)), size: signed(meta.size) })
}

/// The image uses no more than its meta file admits to.
fn declarations(image: &Inked, meta: &Meta, fail: &mut impl FnMut(Option<IVec2>, String)) {
    let inks: BTreeSet<Ink> = image.inks().collect();
    if inks.len() > meta.colors {
        fail(None, format!("it uses {} colours, and declares {}", inks.len(), meta.colors));
    }
    for ramp in ramps(&inks).into_iter().filter(|ramp| !meta.ramps.contains(ramp)) {
        let first = image.points().find(|&at| image[at].is_some_and(|ink| ink.ramp() == ramp));
        fail(first, format!("{ramp} is not among its declared ramps"));
    }
}

/// Names the first pixel of each colour and ramp past the budget.
fn budget(image: &Inked, area: Rect, kind: Kind, fail: &mut impl FnMut(Option<IVec2>, String)) {
    let (mut inks, mut ramps) = (BTreeSet::new(), BTreeSet::new());
    for (at, ink) in area.points().filter_map(|at| Some((at, image[at]?))) {
        if inks.insert(ink) && inks.len() > kind.max_colors() {
            fail(Some(at), format!("{ink} is colour {}, over the budget of {}", inks.len(), kind.max_colors()));
        }
        if ramps.insert(ink.ramp()) && ramps.len() > kind.max_ramps() {
            fail(Some(at), format!("{} is ramp {}, over the budget of {}", ink.ramp(), ramps.len(), kind.max_ramps()));
        }
    }
}

/// Each pixel that touches transparency is the outline of one beside it that does not, or a tile's lit top edge.
fn outline(picture: &Picture, image: &Inked, frame: Rect, kind: Kind, fail: &mut impl FnMut(Option<IVec2>, String)) {
    let is_clear = |at: IVec2| picture.get(at).is_some_and(|pixel| !is_solid(pixel));
    let is_exposed = |at: IVec2| SIDES.iter().any(|&to| is_clear(at + to));
    for (at, ink) in image.points().filter(|&at| is_exposed(at)).filter_map(|at| Some((at, image[at]?))) {
        let is_top = kind == Kind::Tiles && is_clear(at - IVec2::Y);
        let edges = |inner: Ink| {
            [inner.outline(true), inner.outline(false)].contains(&ink) || (is_top && inner.highlight() == ink)
        };
        if !AROUND.iter().filter(|&&to| !is_exposed(at + to)).filter_map(|&to| image.ink(at + to)).any(edges) {
            fail(
                Some(frame.origin + at),
                format!("{ink} touches transparency, and is not an outline of what it borders"),
            );
        }
    }
}
