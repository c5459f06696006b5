//! Shapes made of tapering strokes, shaded by their signed distance.

use glam::{UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;

use super::Frame;
use super::math::{mix, ramp, spline};

/// How far outside a shape its ink may glow.
pub const GLOW_REACH: f32 = 0.006;
const BAND_ROWS: usize = 16;

/// Where a pixel lies on the nearest stroke of a shape.
#[derive(Clone, Copy)]
pub struct Hit {
    /// The pixel's centre.
    pub point: Vec2,
    /// The distance to the outline; negative inside.
    pub distance: f32,
    /// From 0 at the stroke's start to 1 at its end.
    pub along: f32,
    /// From -1 on one edge of the stroke to 1 on the other.
    pub across: f32,
}

/// The colours that a shape gives a pixel, with straight alpha.
pub struct Ink {
    /// Inside the outline.
    pub fill: Vec4,
    /// Just outside it.
    pub glow: Vec4,
}

/// A union of strokes and their ink.
pub struct Shape {
    segments: Vec<Segment>,
    ink: Box<dyn Fn(Hit) -> Ink + Sync>,
}

/// A straight piece of a stroke. Each end is a point, with the radius in z.
struct Segment {
    ends: [Vec3; 2],
    along: [f32; 2],
}

impl Shape {
    /// A shape with no stroke yet.
    pub fn new(ink: impl Fn(Hit) -> Ink + Sync + 'static) -> Self {
        Self { segments: Vec::new(), ink: Box::new(ink) }
    }

    /// Adds a stroke that follows `curve` from 0 to 1. The curve gives a point, with the radius in z.
    pub fn curve(mut self, steps: usize, curve: impl Fn(f32) -> Vec3) -> Self {
        self.segments.extend((0..steps).map(|step| {
            let along = [step, step + 1].map(|step| step as f32 / steps as f32);
            Segment { ends: along.map(&curve), along }
        }));
        self
    }

    /// Adds a smooth stroke through points, each an x, a y and a radius.
    pub fn through(self, points: &[[f32; 3]]) -> Self {
        let points: Vec<_> = points.iter().copied().map(Vec3::from).collect();
        self.curve(6 * (points.len() - 1), |t| spline(&points, t))
    }
}

impl Segment {
    /// The corners of the box that it can paint.
    fn bounds(&self) -> [Vec2; 2] {
        let [a, b] = self.ends;
        let reach = a.z.max(b.z) + GLOW_REACH;
        [a.min(b).truncate() - reach, a.max(b).truncate() + reach]
    }

    #[inline]
    fn hit(&self, point: Vec2) -> Hit {
        let [a, b] = self.ends;
        let (axis, offset) = ((b - a).truncate(), point - a.truncate());
        let t = (offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let (gap, radius) = ((offset - axis * t).length(), mix(a.z, b.z, t).max(1e-5));
        let across = (gap / radius).copysign(axis.perp_dot(offset));
        Hit { point, distance: gap - radius, along: mix(self.along[0], self.along[1], t), across }
    }
}

/// Paints shapes in order over a transparent picture, and gives its premultiplied pixels.
pub fn paint(size: UVec2, shapes: &[Shape]) -> Vec<Vec4> {
    let (frame, width) = (Frame(size), size.x as usize);
    let boxes = |shape: &Shape| -> Vec<_> {
        shape.segments.iter().map(|segment| segment.bounds().map(|corner| frame.pixel(corner).as_usizevec2())).collect()
    };
    let boxes: Vec<_> = shapes.iter().map(boxes).collect();
    let mut pixels = vec![Vec4::ZERO; width * size.y as usize];
    pixels.par_chunks_mut(width * BAND_ROWS).enumerate().for_each(|(band, pixels)| {
        let top = band * BAND_ROWS;
        let mut nearest: Vec<Option<Hit>> = vec![None; pixels.len()];
        let mut touched = Vec::new();
        for (shape, boxes) in shapes.iter().zip(&boxes) {
            for (segment, [min, max]) in shape.segments.iter().zip(boxes) {
                for y in min.y.max(top)..(max.y + 1).min(top + BAND_ROWS) {
                    for x in min.x..max.x + 1 {
                        let (hit, index) = (segment.hit(frame.point(x, y)), (y - top) * width + x);
                        let is_nearer = hit.distance < nearest[index].map_or(GLOW_REACH, |best| best.distance);
                        if is_nearer && nearest[index].replace(hit).is_none() {
                            touched.push(index);
                        }
                    }
                }
            }
            for (index, hit) in touched.drain(..).filter_map(|index| Some((index, nearest[index].take()?))) {
                let color = shade(&(shape.ink)(hit), hit.distance, size.y as f32);
                pixels[index] = color + pixels[index] * (1.0 - color.w);
            }
        }
    });
    pixels
}

/// The premultiplied colour at a distance from the outline, which is smoothed over one pixel.
#[inline]
fn shade(ink: &Ink, distance: f32, pixels_per_unit: f32) -> Vec4 {
    let premultiplied = |color: Vec4| color.with_w(1.0) * color.w;
    let fade = ramp(GLOW_REACH, -GLOW_REACH, distance) * 2.0;
    mix(
        premultiplied(ink.glow) * fade.min(1.0),
        premultiplied(ink.fill),
        (0.5 - distance * pixels_per_unit).clamp(0.0, 1.0),
    )
}
