//! The points that the compiler works out, so that no renderer has to.

use glam::DVec2;

use crate::check::{rounded, within};
use crate::package::{Canvas, PATH_POINTS};
use crate::project::Stroke;
use crate::{Cause, Mask, limits};

/// The point that a stroke with marks turns about.
pub fn center(stroke: &Stroke) -> [f64; 2] {
    let mean = || (mark_points(stroke).sum::<DVec2>() / stroke.marks.len() as f64).to_array();
    stroke.center.unwrap_or_else(mean).map(rounded)
}

/// The point that a cut-out turns about.
pub fn pivot(mask: Option<&Mask>, canvas: Canvas) -> Result<[f64; 2], Cause> {
    let painted = mask.map(Mask::decode).transpose()?.and_then(|cells| Mask::painted_box(&cells));
    let middle = painted.map_or(DVec2::splat(0.5), |[min, max]| min.midpoint(max).as_dvec2());
    Ok((middle * DVec2::new(canvas.width.into(), canvas.height.into())).to_array().map(rounded))
}

/// The path of a stroke with marks, as points that are evenly spaced along it.
pub fn path(stroke: &Stroke) -> Result<[[f64; 2]; PATH_POINTS], Cause> {
    let points: Vec<DVec2> = match stroke.path.is_empty() {
        true => mark_points(stroke).collect(),
        false => stroke.path.iter().copied().map(DVec2::from).collect(),
    };
    let mut coordinates = points.iter().flat_map(DVec2::to_array);
    coordinates.try_for_each(|value| within("a point of the path", value, &limits::COORDINATE))?;
    let mut length = 0.0;
    let mut distances = vec![0.0];
    for pair in points.windows(2) {
        length += pair[0].distance(pair[1]);
        distances.push(length);
    }
    Ok(std::array::from_fn(|index| {
        let goal = length * index as f64 / (PATH_POINTS - 1) as f64;
        let next = distances.partition_point(|&distance| distance <= goal);
        let Some(&end) = distances.get(next) else { return points[next - 1].to_array() };
        points[next - 1].lerp(points[next], (goal - distances[next - 1]) / (end - distances[next - 1])).to_array()
    }))
}

fn mark_points(stroke: &Stroke) -> impl Iterator<Item = DVec2> {
    stroke.marks.iter().map(|mark| DVec2::new(mark.x.into(), mark.y.into()))
}
