//! Steps 4 and 5: from one strip of subjects to solid frames of the right size.

use super::Note;
use crate::raster::{AROUND, CLEAR, Picture, Raster, Rect, SIDES, is_solid, rgb, with_alpha};
use crate::resize::{area_average, scale_to_fit};
use crate::snap::Source;
use anyhow::{Context, Result};
use emberglass_palette::{color, meta::Anchor};
use glam::{DVec3, IVec2, UVec2, ivec2};

/// The OKLab lightness under which an edge pixel may be a drawn outline.
const OUTLINE_LIGHTNESS: f64 = 0.42;

/// Parts a cropped strip into its frames. Each is trimmed at the sides only, so that a jump stays a jump.
///
/// Figures may reach over one another, so each connected piece goes whole to the frame that holds its middle. Only
/// figures that touch are cut apart.
pub fn split(strip: &Picture, frames: usize) -> Result<Vec<Picture>> {
    let (size, solid) = (strip.size(), strip.map(is_solid));
    let pitch = size.x / frames as i32;
    let cuts: Option<Vec<i32>> =
        (1..frames as i32).map(|cut| find_cut(&solid, size.x * cut / frames as i32, pitch)).collect();
    let refusal = || format!("the spec asks for {frames} frames, and the image does not have that many side by side");
    let cuts = cuts.with_context(refusal)?;
    let frame_at = |x: i32| cuts.partition_point(|&cut| cut <= x);

    let mut owners = Raster::filled(size, usize::MAX);
    let mut seen = Raster::filled(size, false);
    for start in strip.points().filter(|&at| solid[at]) {
        let piece = seen.flood([start], &AROUND, |_, to| solid[to]);
        let (left, right) =
            piece.iter().fold((start.x, start.x), |(left, right), at| (at.x.min(left), at.x.max(right)));
        let is_one_figure = 2 * (right - left) < 3 * pitch;
        piece.into_iter().for_each(|at| owners[at] = frame_at(if is_one_figure { (left + right) / 2 } else { at.x }));
    }
    let part = |frame: usize| {
        let rect = owners.bounds(|owner| owner == frame).with_context(refusal)?;
        let origin = rect.origin.with_y(0);
        let is_own = |at: IVec2| owners[at] == frame || !solid[at];
        Ok(Picture::from_fn(
            rect.size.with_y(size.y),
            |at| if is_own(origin + at) { strip[origin + at] } else { CLEAR },
        ))
    };
    (0..frames).map(part).collect()
}

/// The column near `even` before which a cut severs least and has most room, unless any would go through a body.
fn find_cut(solid: &Raster<bool>, even: i32, pitch: i32) -> Option<i32> {
    let count = |test: &dyn Fn(i32) -> bool| (0..solid.size().y).filter(|&y| test(y)).count();
    let is_set = |x: i32, y: i32| solid.get(ivec2(x, y)) == Some(true);
    let severed = |x: i32| count(&|y| is_set(x - 1, y) && is_set(x, y));
    let crowding = |x: i32| count(&|y| is_set(x - 1, y) || is_set(x, y));
    let cut = (even - pitch / 3..=even + pitch / 3).min_by_key(|&x| (severed(x), crowding(x), (x - even).abs()))?;
    (severed(cut) * 4 <= solid.size().y as usize).then_some(cut)
}

/// Makes every part fit in `room`, all at one scale, and says how.
///
/// Pixel art that is too large only by its own dark outline gives that up, since step 8 draws another in its place.
pub fn fit(parts: Vec<Picture>, room: IVec2, source: Source, outlined: bool) -> (Vec<Picture>, Option<Note>) {
    let extent = |parts: &[Picture]| parts.iter().map(Picture::size).fold(IVec2::ONE, IVec2::max);
    let size = extent(&parts);
    let scale = scale_to_fit(size, room);
    if source != Source::Smooth && scale == 1.0 {
        return (parts, None);
    }
    let peeled = (outlined && source != Source::Smooth).then(|| peel_all(&parts)).flatten();
    if let Some(peeled) = peeled.filter(|peeled| extent(peeled).cmple(room).all()) {
        return (peeled, Some(Note::OutlineRedrawn));
    }
    let note = if source == Source::Smooth { Note::NotPixelArt } else { Note::Shrunk { size, room } };
    (parts.iter().map(|part| area_average(part, scale)).collect(), Some(note))
}

/// The parts without their outlines, trimmed as [`split`] trims them.
fn peel_all(parts: &[Picture]) -> Option<Vec<Picture>> {
    let peeled: Vec<Picture> = parts.iter().map(peel).collect();
    let boxes: Vec<Rect> = peeled.iter().map(|part| part.bounds(is_solid)).collect::<Option<_>>()?;
    let top = boxes.iter().map(|rect| rect.origin.y).min()?;
    let height = boxes.iter().map(|rect| rect.origin.y + rect.size.y).max()? - top;
    let trim = |(part, rect): (&Picture, Rect)| {
        part.crop(Rect { origin: rect.origin.with_y(top), size: rect.size.with_y(height) })
    };
    Some(peeled.iter().zip(boxes).map(trim).collect())
}

fn peel(part: &Picture) -> Picture {
    let inside = |at: IVec2| [IVec2::ZERO].iter().chain(&SIDES).all(|&to| part.get(at + to).is_some_and(is_solid));
    Picture::from_fn(part.size(), |at| {
        let is_outline = !inside(at) && AROUND.iter().any(|&to| inside(at + to));
        if is_outline && color::oklab(rgb(part[at])).x < OUTLINE_LIGHTNESS { CLEAR } else { part[at] }
    })
}

/// Step 4: the part in a frame of `size`, at the anchor and `margin` from the edges.
pub fn place(part: &Picture, size: IVec2, anchor: Anchor, margin: i32) -> Picture {
    let slack = (size - 2 * margin - part.size()).as_uvec2();
    let mut frame = Picture::filled(size, CLEAR);
    frame.paste(part, UVec2::from(anchor.within(slack.into())).as_ivec2() + margin);
    frame
}

/// Step 5: alpha becomes all or nothing, and a hole with six or more solid neighbours takes their mean colour.
pub fn solidify(frame: &Picture) -> Picture {
    Picture::from_fn(frame.size(), |at| {
        let solid = frame.neighbors(at, AROUND).filter(|&pixel| is_solid(pixel));
        let color = match solid.clone().count() {
            _ if is_solid(frame[at]) => rgb(frame[at]),
            count @ 6.. => color::srgb(solid.map(|pixel| color::linear(rgb(pixel))).sum::<DVec3>() / count as f64),
            _ => return CLEAR,
        };
        with_alpha(color, u8::MAX)
    })
}
