//! The `sprite` and `spritetrail` renderers.

use emberglass_formats::particle::{Animation, Orientation, Renderer, Span};
use glam::{EulerRot, Mat3A, Vec3A};

use crate::columns::Columns;
use crate::instance::{Edge, Facing, Sink};

impl Facing {
    /// `from_scene` turns directions of the scene, which is seen along its z axis, into the simulation's space.
    pub fn new(renderer: &Renderer, from_scene: Mat3A) -> Self {
        let axes = if renderer.world_oriented { from_scene } else { Mat3A::IDENTITY };
        let viewer = from_scene.z_axis.normalize_or(Vec3A::Z);
        let upright = axes.y_axis.normalize_or(Vec3A::Y);
        let normal = match renderer.orientation {
            Orientation::Screen => viewer,
            Orientation::Upright => viewer.reject_from_normalized(upright).normalize_or(Vec3A::Z),
            Orientation::Fixed(axis) => (axes * axis.to_vec3a()).normalize_or(Vec3A::Z),
        };
        let right = upright.cross(normal).normalize_or(Vec3A::X);
        Self { right, up: normal.cross(right), normal }
    }
}

/// A quad for each particle. Positive angles turn it clockwise.
pub(crate) fn write_sprites(particles: &Columns, animation: Animation, sink: &mut Sink) {
    let Facing { right, up, normal } = sink.facing;
    let facing = Mat3A::from_cols(right, up, normal);
    write(particles, animation, sink, |index| {
        let angles = -particles.rotation[index];
        if angles == Vec3A::ZERO {
            (right, up)
        } else if angles.x == 0.0 && angles.y == 0.0 {
            let (sin, cos) = angles.z.sin_cos();
            (right * cos + up * sin, up * cos - right * sin)
        } else {
            let turn = Mat3A::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z);
            (facing * turn.x_axis, facing * turn.y_axis)
        }
    });
}

/// A quad for each particle, with the top of its texture leading.
pub(crate) fn write_streaks(
    particles: &Columns,
    animation: Animation,
    length: f32,
    limits: Span<f32>,
    sink: &mut Sink,
) {
    let Facing { right, up, normal } = sink.facing;
    write(particles, animation, sink, |index| {
        let (heading, speed) = particles.velocity[index].normalize_and_length();
        let heading = if speed > 0.0 { heading } else { up };
        (heading.cross(normal).normalize_or(right), heading * (speed * length).min(limits.to).max(limits.from))
    });
}

/// `axes` gives a particle's right and up for a size of 1.
#[inline]
fn write(particles: &Columns, animation: Animation, sink: &mut Sink, axes: impl Fn(usize) -> (Vec3A, Vec3A)) {
    for index in (0..particles.len()).filter(|index| particles.shows(*index)) {
        let (right, up) = axes(index);
        let phase = match animation {
            Animation::RandomFrame => particles.random[index],
            Animation::Sequence { repeats, .. } => {
                let played = particles.life(index) * repeats;
                if (0.0..1.0).contains(&played) { played } else { played - played.floor() }
            }
        };
        let size = particles.size[index];
        let edge =
            Edge { position: particles.position[index], across: right * size, color: particles.color[index], phase };
        if up != Vec3A::ZERO {
            sink.push(&edge, up * size, &edge);
        }
    }
}
