//! From a generated image to a sprite, in eleven steps. [`snap`] is the first three, and [`report`](crate::report) the
//! last.

pub mod frames;
mod kmeans;
mod note;
pub mod quantize;
pub mod tidy;

pub use note::Note;

use crate::asset::Asset;
use crate::raster::{Inked, Picture, Raster, is_solid};
use crate::snap::snap;
use crate::spec::Spec;
use anyhow::{Result, ensure};
use emberglass_palette::meta::Kind;
use emberglass_palette::{Ink, Meta, Palette, Ramp};
use glam::ivec2;
use quantize::census;
use std::collections::BTreeSet;

/// Makes the sprite that the spec describes, and lists what deserves a look.
pub fn clean(picture: &Picture, spec: &Spec, palette: &Palette) -> Result<(Asset, Vec<Note>)> {
    let (size, margin) = (spec.frame_size(), spec.margin());
    let snapped = snap(picture, spec.background)?;
    let parts = frames::split(&snapped.picture, spec.frames as usize)?;
    let (parts, fitting) = frames::fit(parts, size - 2 * margin, snapped.source, margin > 0);
    let placed: Vec<Picture> =
        parts.iter().map(|part| frames::solidify(&frames::place(part, size, spec.anchor, margin))).collect();
    ensure!(
        placed.iter().all(|frame| frame.bounds(is_solid).is_some()),
        "a frame is empty: its subject is too thin to show at {}x{}",
        size.x,
        size.y
    );

    let (mut inked, clusters) = quantize::quantize(&placed, spec, palette);
    // The outline adds colours of its own, and the budget is for them all.
    let (bodies, finished) = loop {
        let (bodies, finished): (Vec<Inked>, Vec<Inked>) = inked.iter().map(|frame| finish(frame, spec)).unzip();
        if census(&finished).len() <= spec.max_colors {
            break (bodies, finished);
        }
        quantize::merge_closest(&mut inked, palette, None);
    };
    let masks: Vec<_> = bodies.iter().zip(&finished).map(|(body, frame)| emissive_mask(body, frame, spec)).collect();

    let inks = census(&bodies).len();
    let mut notes = Vec::from_iter(fitting);
    notes.extend((inks < clusters).then_some(Note::Merged { from: clusters, to: inks }));
    notes.extend(tidy::thin_features(&strip(&bodies)).into_iter().map(Note::Thin));
    let asset = export(strip(&finished), &strip(&masks), spec);
    notes.extend(reserved_inks(&asset));
    Ok((asset, notes))
}

/// Steps 7 and 8: the frame tidied, and then also outlined.
fn finish(frame: &Inked, spec: &Spec) -> (Inked, Inked) {
    let mut body = tidy::adopt_orphans(frame, |at, ink| spec.emissive.covers(at, ink.glows()));
    tidy::remove_jaggies(&mut body);
    let finished = if spec.margin() > 0 { tidy::outline(&body) } else { body.clone() };
    (body, finished)
}

/// Step 9.
fn emissive_mask(body: &Inked, finished: &Inked, spec: &Spec) -> Raster<bool> {
    Raster::from_fn(body.size(), |at| {
        finished[at].is_some() && spec.emissive.covers(at, body[at].is_some_and(Ink::glows))
    })
}

/// Step 10.
fn export(image: Inked, emissive: &Raster<bool>, spec: &Spec) -> Asset {
    let inks: BTreeSet<Ink> = image.inks().collect();
    let meta = Meta {
        id: spec.id.clone(),
        image: None,
        kind: Kind::Sprite,
        size: spec.size,
        frames: spec.frames,
        columns: None,
        anchor: spec.anchor,
        outline: spec.outline,
        emissive: emissive.values().iter().copied().collect(),
        ramps: crate::asset::ramps(&inks),
        colors: inks.len(),
    };
    Asset { image, meta }
}

/// The inks that the palette's rules keep for signals.
fn reserved_inks(asset: &Asset) -> impl Iterator<Item = Note> {
    let pixels = asset.image.values().iter().zip(asset.meta.emissive.flags());
    let used: BTreeSet<(Ink, bool)> =
        pixels.filter_map(|(ink, emissive)| ink.map(|ink| (ink, emissive && ink.glows()))).collect();
    used.into_iter().filter_map(|(ink, emissive)| match (ink.ramp(), ink.shade()) {
        (Ramp::Void, 3..) => Some(Note::Violet(ink)),
        (Ramp::Ember | Ramp::Glim, 6..) if !emissive => Some(Note::Unlit(ink)),
        _ => None,
    })
}

/// Frames of one size, side by side.
fn strip<T: Copy>(frames: &[Raster<T>]) -> Raster<T> {
    let size = frames[0].size();
    Raster::from_fn(size * ivec2(frames.len() as i32, 1), |at| frames[(at.x / size.x) as usize][at % size])
}
