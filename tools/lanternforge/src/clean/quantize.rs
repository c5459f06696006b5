//! Step 6: from any colours to a few inks of the allowed ramps.

use super::kmeans::{Weighted, cluster};
use crate::raster::{Inked, Picture, is_solid, rgb};
use crate::spec::Spec;
use emberglass_palette::{Ink, Palette, Ramp, color};
use std::collections::BTreeMap;

/// The difference in OKLab lightness under which two clusters on one ink are one colour, and are not pushed apart.
const DISTINCT_LIGHTNESS: f64 = 0.045;

/// The frames in inks that they share, and the number of clusters that were found. There must be a solid pixel.
pub fn quantize(frames: &[Picture], spec: &Spec, palette: &Palette) -> (Vec<Inked>, usize) {
    let colors = tally(frames.iter().flat_map(Picture::values).copied().filter(|&pixel| is_solid(pixel)).map(rgb));
    let points: Vec<Weighted> =
        colors.iter().map(|(&color, &count)| Weighted { oklab: color::oklab(color), weight: count as f64 }).collect();
    let (clusters, members) = cluster(&points, spec.max_colors);

    let allowed = Ink::all().filter(|ink| spec.ramps.contains(&ink.ramp()));
    let nearest = |cluster: &Weighted| {
        let distance = |ink: &Ink| palette.oklab(*ink).distance(cluster.oklab);
        allowed.clone().min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("a spec allows a ramp")
    };
    let mut inks: Vec<Ink> = clusters.iter().map(nearest).collect();
    spec.ramps.iter().for_each(|&ramp| keep_order(&mut inks, &clusters, ramp, palette));

    let ink_of: BTreeMap<_, Ink> = colors.into_keys().zip(members.into_iter().map(|member| inks[member])).collect();
    let mut frames: Vec<Inked> =
        frames.iter().map(|frame| frame.map(|pixel| is_solid(pixel).then(|| ink_of[&rgb(pixel)]))).collect();
    for &ramp in &spec.ramps {
        while census(&frames).keys().filter(|ink| ink.ramp() == ramp).count() > spec.max_shades_per_ramp {
            merge_closest(&mut frames, palette, Some(ramp));
        }
    }
    (frames, clusters.len())
}

/// Ramp coherence: gives the clusters on one ramp shades that rise with their lightness, at the least error.
///
/// Clusters share a shade only if they are about equally light, or if the ramp has too few.
fn keep_order(inks: &mut [Ink], clusters: &[Weighted], ramp: Ramp, palette: &Palette) {
    let mut order: Vec<usize> = (0..inks.len()).filter(|&index| inks[index].ramp() == ramp).collect();
    order.sort_by(|&a, &b| clusters[a].oklab.x.total_cmp(&clusters[b].oklab.x));
    let collision = clusters.iter().map(|cluster| cluster.weight).sum::<f64>();
    let cheapest =
        |paths: Vec<(f64, Vec<u8>)>| paths.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();

    // For each shade, the cheapest shades for the clusters so far that end on it.
    let mut paths: Vec<(f64, Vec<u8>)> = vec![(0.0, Vec::new()); 8];
    let mut previous_lightness = None;
    for cluster in order.iter().map(|&index| clusters[index]) {
        let previous = previous_lightness.replace(cluster.oklab.x);
        let distinct = previous.is_some_and(|lightness| cluster.oklab.x - lightness > DISTINCT_LIGHTNESS);
        let extend = |shade: u8| {
            let mut options = paths[..=usize::from(shade)].to_vec();
            options[usize::from(shade)].0 += if distinct { collision } else { 0.0 };
            let (cost, shades) = cheapest(options);
            let error = cluster.weight * palette.oklab(ramp.shade(shade)).distance_squared(cluster.oklab);
            (cost + error, [shades, vec![shade]].concat())
        };
        paths = (0..8).map(extend).collect();
    }
    for (index, shade) in order.into_iter().zip(cheapest(paths).1) {
        inks[index] = ramp.shade(shade);
    }
}

/// Repaints the rarer of the two closest inks, in one ramp or in any, with the other.
pub fn merge_closest(frames: &mut [Inked], palette: &Palette, ramp: Option<Ramp>) {
    let mut counts = census(frames);
    counts.retain(|ink, _| ramp.is_none_or(|ramp| ink.ramp() == ramp));
    let pairs = counts.keys().flat_map(|&a| counts.keys().map(move |&b| (a, b)));
    let distance = |&(a, b): &(Ink, Ink)| palette.oklab(a).distance(palette.oklab(b));
    let closest = pairs
        .filter(|(rare, common)| rare != common && counts[rare] <= counts[common])
        .min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let (rare, common) = closest.expect("a spec's budget has room for one ink and its outlines");
    for frame in frames {
        *frame = frame.map(|ink| if ink == Some(rare) { Some(common) } else { ink });
    }
}

/// How many pixels each ink has.
pub fn census(frames: &[Inked]) -> BTreeMap<Ink, usize> {
    tally(frames.iter().flat_map(Inked::inks))
}

fn tally<T: Ord>(values: impl Iterator<Item = T>) -> BTreeMap<T, usize> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts
}
