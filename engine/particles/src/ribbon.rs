//! The `rope` and `ropetrail` renderers.

use emberglass_formats::particle::{Rope, RopeTrail};
use glam::{FloatExt, Vec3A, Vec4};

use crate::columns::Columns;
use crate::instance::{Edge, Sink};
use crate::trail::Paths;

/// A point on a ribbon's centre line.
#[derive(Clone, Copy)]
struct Knot {
    position: Vec3A,
    /// Half of the ribbon's width.
    size: f32,
    color: Vec4,
    v: f32,
}

/// One ribbon from the newest particle, at the top of the texture, to the oldest.
pub(crate) fn write_rope(rope: Rope, particles: &Columns, sink: &mut Sink) {
    let Some(last) = particles.len().checked_sub(1).filter(|last| *last > 0) else { return };
    let by_age =
        rope.smooth_uv && particles.lifetime[0] == particles.lifetime[last] && particles.age[0] > particles.age[last];
    let v = |index| if by_age { particles.life(index) } else { 1.0 - index as f32 / last as f32 };
    let pieces = rope.pieces as usize;
    write(last * pieces, sink, |knot| {
        let link = (knot / pieces).min(last - 1);
        let part = (knot - link * pieces) as f32 / pieces as f32;
        let (newer, older) = (last - link, last - link - 1);
        Knot {
            position: spline(|back| particles.position[last - back], last + 1, link, part),
            size: particles.size[newer].lerp(particles.size[older], part),
            color: particles.color[newer].lerp(particles.color[older], part),
            v: v(newer).lerp(v(older), part) * rope.uv_scale,
        }
    });
}

/// A ribbon from each particle, at the top of the texture, back along its path.
pub(crate) fn write_trails(trail: RopeTrail, particles: &Columns, paths: &Paths, sink: &mut Sink) {
    for index in (0..particles.len()).filter(|index| particles.shows(*index)) {
        let (head, size, color) = (particles.position[index], particles.size[index], particles.color[index]);
        let seconds = trail.seconds.min(particles.age[index]);
        let path = |part: f32| paths.at(index, head, seconds * part);
        let tail = path(1.0);
        // Most paths are almost straight, and a curve strays from its chords as the square of their length.
        let stray = [0.3, 0.6].map(|part| path(part).distance_squared(head.lerp(tail, part)));
        let tolerance = (size.abs() * 0.2).min(0.3);
        let needed = (stray[0].max(stray[1]).sqrt() / tolerance).sqrt();
        let pieces = (needed as usize).min((trail.segments * trail.pieces) as usize - 1) + 1;
        write(pieces, sink, |knot| {
            let part = knot as f32 / pieces as f32;
            let position = if knot == 0 {
                head
            } else if knot == pieces {
                tail
            } else {
                path(part)
            };
            Knot { position, size, color, v: part * trail.uv_scale }
        });
    }
}

/// Joins knots 0 to `pieces` with quads that share their edges.
#[inline]
fn write(pieces: usize, sink: &mut Sink, knot: impl Fn(usize) -> Knot) {
    let normal = sink.facing.normal;
    let edge = |before: Vec3A, knot: Knot, after: Vec3A| Edge {
        position: knot.position,
        across: (before - after).cross(normal).normalize_or_zero() * (2.0 * knot.size),
        color: knot.color,
        phase: knot.v,
    };
    let (first, mut next) = (knot(0), knot(1));
    let mut start = edge(first.position, first, next.position);
    for index in 1..=pieces {
        let current = next;
        if index < pieces {
            next = knot(index + 1);
        }
        let end = edge(start.position, current, next.position);
        if start.color.w.max(end.color.w) > 0.0 && (start.across != Vec3A::ZERO || end.across != Vec3A::ZERO) {
            sink.push(&start, end.position - start.position, &end);
        }
        start = end;
    }
}

/// The Catmull-Rom curve through `count` points, `part` of the way from point `index` to the next.
#[inline]
pub(crate) fn spline(point: impl Fn(usize) -> Vec3A, count: usize, index: usize, part: f32) -> Vec3A {
    let (start, end) = (point(index), point(index + 1));
    let chord = end - start;
    let leaving = if index > 0 { (end - point(index - 1)) / 2.0 } else { chord };
    let arriving = if index + 2 < count { (point(index + 2) - start) / 2.0 } else { chord };
    start + chord * part + (leaving - chord).lerp(chord - arriving, part) * (part * (1.0 - part))
}
