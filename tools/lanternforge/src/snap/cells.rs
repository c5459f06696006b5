//! The colour of each cell: sampled, freed of what its neighbours bled into it, and merged with its near twins.

use super::grid::Grid;
use super::tone::{Tone, pixel, quantile, tone};
use crate::raster::{AROUND, CORNERS, Picture, Raster, SIDES};
use glam::{IVec2, Vec2, Vec3, Vec4};

/// Cells with `None` for the background.
pub type Cells = Raster<Option<Tone>>;

/// The difference in tone under which two samples lie on the same side of an edge.
const SAME_SIDE: f32 = 60.0;
/// The difference in tone at which two neighbours are as likely as not to have been one colour.
const ALIKE: f32 = 12.0;
/// The largest difference in tone that is merged away.
const MAX_MERGE: f32 = 16.0;
/// The most pairs of neighbours that are measured.
const MAX_PAIRS: usize = 1500;
/// The most colours that are worth merging.
const MAX_SWATCHES: usize = 1024;

/// The prevailing tone of the middle of each cell.
pub fn sample(picture: &Picture, grid: &Grid) -> Raster<Tone> {
    Raster::from_fn(grid.size(), |cell| {
        let (center, size) = grid.locate(cell);
        // A cell's rim is blurred, and the smaller the cell, the more of it is rim.
        let step = ((size - 2.0) * 0.13).max(Vec2::ZERO);
        let offset = |tap: usize| Vec2::new((tap % 3) as f32, (tap / 3) as f32) - 1.0;
        prevailing(std::array::from_fn(|tap| bilinear(picture, center + step * offset(tap))))
    })
}

/// The mean of the largest group of like tones. Where a cell straddles an edge, a median would blend the two sides.
fn prevailing(tones: [Tone; 9]) -> Tone {
    let group = |center: Tone| {
        let weights = tones.map(|tone| (1.0 - tone.distance_squared(center) / (SAME_SIDE * SAME_SIDE)).max(0.0));
        let total: f32 = weights.iter().sum();
        (total, tones.iter().zip(weights).map(|(&tone, weight)| tone * weight).sum::<Tone>() / total)
    };
    let middle = group(tones[4]);
    if middle.0 > 4.5 {
        return middle.1;
    }
    tones.into_iter().map(group).fold(middle, |best, other| if other.0 > best.0 { other } else { best }).1
}

fn bilinear(picture: &Picture, at: Vec2) -> Tone {
    let corner = (at - 0.5).floor();
    let (share, corner) = (at - 0.5 - corner, corner.as_ivec2());
    let tap = |x, y| tone(picture.clamped(corner + IVec2::new(x, y)));
    tap(0, 0).lerp(tap(1, 0), share.x).lerp(tap(0, 1).lerp(tap(1, 1), share.x), share.y)
}

/// Clears the cells that jut out only because they straddle the silhouette: those whose colour is a blend of the
/// background's and a neighbour's, and is found nowhere beside them.
pub fn trim_straddlers(cells: &Cells, background: Tone) -> Cells {
    Raster::from_fn(cells.size(), |at| {
        let own = cells[at]?;
        let is_blend = |neighbor: Tone| {
            let toward = background - neighbor;
            let share = (own - neighbor).dot(toward) / toward.length_squared();
            (0.3..0.85).contains(&share) && own.distance(neighbor + toward * share) < ALIKE
        };
        let sides = cells.neighbors(at, SIDES).flatten();
        let is_alone = || cells.neighbors(at, AROUND).flatten().all(|other| other.distance(own) > SAME_SIDE);
        let straddles = sides.clone().count() <= 2 && sides.clone().any(is_blend) && is_alone();
        (!straddles).then_some(own)
    })
}

/// A cell's tone, and the directions in which blur and the background have pulled it.
#[derive(Clone, Copy)]
struct Mixture {
    seen: Tone,
    blur: Tone,
    spill: Tone,
}

impl Mixture {
    /// The tone before this much blur of luma, blur of chroma and spill.
    fn undo(&self, amounts: Vec3) -> Tone {
        self.seen - self.blur * Vec4::new(amounts.x, amounts.y, amounts.y, 0.0) - self.spill * amounts.z
    }
}

/// Takes blur and the background's spill out of the cells.
///
/// Pixel art has many neighbours of exactly one colour. So the right amounts are those that make most neighbours equal.
pub fn unmix(seen: &Raster<Tone>, cells: &Cells, background: Option<Tone>) -> Cells {
    let mixtures = Raster::from_fn(cells.size(), |at| {
        let own = cells[at]?;
        let clear =
            |offsets: [IVec2; 4]| offsets.iter().filter(|&&to| cells.get(at + to).flatten().is_none()).count() as f32;
        let exposure = clear(SIDES) + 0.2 * clear(CORNERS);
        let blur = match background {
            Some(_) => seen.neighbors(at, SIDES).map(|other| other - own).sum(),
            None => cells.neighbors(at, SIDES).flatten().map(|other| other - own).sum(),
        };
        Some(Mixture { seen: own, blur, spill: background.map_or(Tone::ZERO, |key| (key - own) * exposure) })
    });
    let differences: Vec<Mixture> = pairs(&mixtures)
        .map(|(a, b)| Mixture { seen: a.seen - b.seen, blur: a.blur - b.blur, spill: a.spill - b.spill })
        .collect();
    let noise = ALIKE * ALIKE;
    let likeness = |amounts: Vec3| -> f32 {
        differences.iter().map(|difference| noise / (noise + difference.undo(amounts).length_squared())).sum()
    };

    let mut best = (Vec3::ZERO, likeness(Vec3::ZERO));
    for step in [0.04, 0.02, 0.01, 0.005] {
        for direction in [Vec3::ONE, Vec3::Z, Vec3::Y, Vec3::X, Vec3::NEG_Z, Vec3::NEG_Y, Vec3::NEG_X].repeat(2) {
            let amounts = (best.0 + direction * step).clamp(Vec3::ZERO, Vec3::splat(0.25));
            let score = likeness(amounts);
            if score > best.1 {
                best = (amounts, score);
            }
        }
    }
    // Unmixing amplifies noise, which makes the best-scoring amounts a little too small.
    mixtures.map(|mixture| Some(tone(pixel(mixture?.undo(best.0 * 1.2)))))
}

/// An even sample of the pairs of opaque cells that share a side.
fn pairs<T: Copy>(cells: &Raster<Option<T>>) -> impl Iterator<Item = (T, T)> {
    let all = cells.points().flat_map(move |at| IVec2::AXES.map(|step| cells[at].zip(cells.get(at + step).flatten())));
    let stride = (all.clone().flatten().count() / MAX_PAIRS) | 1;
    all.flatten().step_by(stride)
}

/// Gives one colour to cells that differ only by noise, by mean shift. A picture without noise is left as it is.
pub fn merge_twins(cells: &Cells) -> Cells {
    // The most alike of neighbours were drawn in one colour, so their difference is noise.
    let noise = quantile(pairs(cells).map(|(a, b)| a.distance(b)), 0.15);
    let radius = (4.0 * noise).min(MAX_MERGE);
    // Each swatch is the first tone that it met, the sum of its tones, and their number.
    let mut swatches: Vec<(Tone, Tone, f32)> = Vec::new();
    let mut members = Vec::new();
    for &cell in cells.values().iter().flatten() {
        let near = swatches.iter().position(|swatch| swatch.0.distance_squared(cell) * 9.0 <= radius * radius);
        let index = near.unwrap_or_else(|| {
            swatches.push((cell, Tone::ZERO, 0.0));
            swatches.len() - 1
        });
        if radius == 0.0 || index == MAX_SWATCHES {
            return cells.clone();
        }
        swatches[index].1 += cell;
        swatches[index].2 += 1.0;
        members.push(index);
    }
    let means: Vec<(Tone, f32)> = swatches.iter().map(|&(_, sum, count)| (sum / count, count)).collect();
    let shift = |from: Tone| {
        let (mut sum, mut total) = (Tone::ZERO, 0.0);
        for &(mean, count) in &means {
            let weight = count * (1.0 - mean.distance_squared(from) / (radius * radius)).max(0.0);
            (sum, total) = (sum + mean * weight, total + weight);
        }
        if total > 0.0 { sum / total } else { from }
    };
    let mut modes: Vec<Tone> = Vec::new();
    for &(mean, _) in &means {
        let mode = (0..4).fold(mean, |tone, _| shift(tone));
        modes.push(modes.iter().copied().find(|other| other.distance(mode) * 4.0 < radius).unwrap_or(mode));
    }
    let mut members = members.into_iter();
    cells.map(|cell| cell.and_then(|_| Some(modes[members.next()?])))
}
