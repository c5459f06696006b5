//! Where colours change along one axis, to a fraction of a pixel.

use super::tone::{Tone, bell, quantile, tone};
use crate::raster::{Picture, Rect};
use glam::{IVec2, Vec4};

/// The bins to a pixel in a profile of edges.
const BINS: f32 = 4.0;
/// About how many scan lines cross a large picture.
const SCANS: i32 = 64;
/// The slope, in levels a pixel, that is as likely as not to be a cell's edge.
const FIRM_SLOPE: f32 = 9.0;
/// The steepest slope that is put down to noise.
const MAX_NOISE: f32 = 6.0;
/// How many pixels from an edge it may ring.
const RINGING_REACH: usize = 3;
/// The share of a typical peak's height that is as likely as not to be a grid line.
const FIRM_PEAK: f32 = 0.15;

/// A place on a scan line where the colour changes fastest.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Its position along the axis, in pixels.
    pub along: f32,
    /// The position of its scan line.
    pub across: f32,
    /// By how much its slope is steeper than noise, in levels a pixel.
    slope: f32,
    /// How surely it is a cell's edge, from 0 to 1.
    pub weight: f32,
}

/// A position where the edges of many scan lines agree.
#[derive(Clone, Copy, Debug)]
pub struct Peak {
    /// Its position along the axis, in pixels.
    pub at: f32,
    /// How surely it is a grid line, from 0 to 1.
    pub strength: f32,
}

/// The edges met when crossing `area` along an axis (0 for x, 1 for y).
pub fn scan(picture: &Picture, area: Rect, axis: usize) -> Vec<Edge> {
    let (forward, sideways) = (IVec2::AXES[axis], IVec2::AXES[1 - axis]);
    let (length, breadth) = (area.size[axis], area.size[1 - axis]);
    // JPEG keeps chroma at half the resolution, so it places an edge less well than luma does.
    let emphasis = Vec4::new(1.0, 0.5, 0.5, 1.0) / 2.0;
    let mut edges = Vec::new();
    let (mut tones, mut slopes) = (Vec::<Tone>::new(), Vec::new());
    for line in (0..breadth - 1).step_by((breadth / SCANS).max(2) as usize) {
        let start = area.origin + sideways * line;
        let pixels = (0..length).map(|step| start + forward * step);
        tones.clear();
        tones.extend(pixels.map(|at| (tone(picture[at]) + tone(picture[at + sideways])) * emphasis));
        slopes.clear();
        // A little of the wider difference steadies a blurred edge against noise.
        slopes.extend(tones.array_windows().map(|&[a, b, c, d]| ((c - b).lerp(d - a, 0.15)).length()));
        for (&[before, slope, after], step) in slopes.array_windows().zip(3..) {
            // Without short circuits, noise costs one unpredictable branch and not three.
            let is_steepest = (slope > before) & (slope >= after) & (slope > 1.0);
            if is_steepest && !is_ringing(&slopes, step as usize - 2) {
                let along = (start[axis] + step) as f32 + vertex(before, slope, after);
                edges.push(Edge { along, across: (start[1 - axis] + 1) as f32, slope, weight: 0.0 });
            }
        }
    }
    // In a noisy picture most maxima are noise, which tells its level. In a clean one, all are edges.
    let noise = MAX_NOISE.min(1.5 * quantile(edges.iter().map(|edge| edge.slope), 0.25));
    edges.iter_mut().for_each(|edge| edge.slope -= noise);
    edges.retain(|edge| edge.slope > 0.0);
    weigh(&mut edges, FIRM_SLOPE);
    edges
}

/// Sets the weights so that an edge with this slope has half.
pub fn weigh(edges: &mut [Edge], slope: f32) {
    edges.iter_mut().for_each(|edge| edge.weight = saturate(edge.slope, slope));
}

/// An S-curve from 0 to 1, which is a half at `half`.
fn saturate(value: f32, half: f32) -> f32 {
    value * value / (value * value + half * half)
}

/// Whether a slope is only the echo of a much steeper one nearby, as sharpening, JPEG and fringes leave.
fn is_ringing(slopes: &[f32], index: usize) -> bool {
    let near = &slopes[index.saturating_sub(RINGING_REACH)..slopes.len().min(index + RINGING_REACH + 1)];
    near.iter().fold(false, |rings, &other| rings | (other > 3.0 * slopes[index]))
}

/// The offset of the top of the parabola through three evenly spaced values, of which the middle is highest.
fn vertex(before: f32, top: f32, after: f32) -> f32 {
    0.5 * (after - before) / (2.0 * top - before - after)
}

/// The positions where edges gather, in order. Edges much closer than `radius` pixels make one peak.
pub fn peaks(edges: &[Edge], radius: f32) -> Vec<Peak> {
    let reach = (radius * BINS) as usize;
    let bin = |edge: &Edge| (edge.along * BINS + 0.5) as usize + 2 * reach;
    let mut bins = vec![0.0; edges.iter().map(bin).max().unwrap_or(0) + 2 * reach + 2];
    edges.iter().for_each(|edge| bins[bin(edge)] += edge.weight);
    let kernel = (0..=2 * reach).map(|tap| bell((tap as f32 - reach as f32) / (radius * BINS)));
    let mut profile = vec![0.0_f32; bins.len() - 2 * reach];
    for (offset, tap) in kernel.enumerate() {
        profile.iter_mut().zip(&bins[offset..]).for_each(|(sum, bin)| *sum += bin * tap);
    }

    let mut peaks = Vec::new();
    for (index, &[before, top, after]) in profile.array_windows().enumerate() {
        if top > before && top >= after {
            let at = ((index + 1) as f32 - reach as f32 + vertex(before, top, after)) / BINS;
            peaks.push(Peak { at, strength: top });
        }
    }
    // The height of the peak that a typical edge belongs to, which a crowd of faint peaks hardly moves.
    let typical = peaks.iter().map(|peak| peak.strength * peak.strength).sum::<f32>()
        / peaks.iter().map(|peak| peak.strength).sum::<f32>();
    let half = FIRM_PEAK * typical;
    for peak in &mut peaks {
        peak.strength = saturate(peak.strength, half);
    }
    peaks.retain(|peak| peak.strength > 0.02);
    peaks
}

/// How common runs of about each length are between one edge and the next, where 1 is the commonest.
pub fn run_lengths<'a>(edges: impl Iterator<Item = &'a Edge> + Clone, lengths: &[f32]) -> Vec<f32> {
    let mut bins = vec![0.0; (2.0 * BINS * lengths.last().unwrap_or(&0.0)) as usize];
    let firm = edges.filter(|edge| edge.weight > 0.5);
    for (from, to) in firm.clone().zip(firm.skip(1)).filter(|(from, to)| from.across == to.across) {
        if let Some(bin) = bins.get_mut(((to.along - from.along) * BINS + 0.5) as usize) {
            *bin += 1.0;
        }
    }
    let near = |&length: &f32| {
        let (middle, reach) = (length * BINS, (0.5 + 0.25 * length) * BINS);
        let near = (middle - reach) as usize..=(middle + reach) as usize;
        near.map(|bin| bins[bin] * bell((bin as f32 - middle) / reach)).sum()
    };
    let counts: Vec<f32> = lengths.iter().map(near).collect();
    // Starting each count at 1 makes all lengths equal when there are no firm edges.
    let most = counts.iter().copied().fold(0.0, f32::max);
    counts.iter().map(|count| (count + 1.0) / (most + 1.0)).collect()
}
