//! Smooth random vectors.

use glam::{UVec3, Vec3A};

/// The field repeats after this distance on each axis.
const PERIOD: f64 = 512.0;

/// Three unrelated smooth fields between -1 and 1, which change about twice in a unit of distance.
#[inline]
pub(crate) fn field(at: Vec3A) -> Vec3A {
    let cell = (at * 2.0).floor();
    let part = at * 2.0 - cell;
    let weight = part * part * (3.0 - 2.0 * part);
    let cell = cell.as_ivec3().as_uvec3();
    let row = |y, z| {
        corner(cell.wrapping_add(UVec3::new(0, y, z))).lerp(corner(cell.wrapping_add(UVec3::new(1, y, z))), weight.x)
    };
    let layer = |z| row(0, z).lerp(row(1, z), weight.y);
    layer(0).lerp(layer(1), weight.z) / 511.5 - 1.0
}

/// A smooth function of one number, between -1 and 1.
pub(crate) fn wander(at: f64) -> f32 {
    // Between two rows of the lattice, large values are as rare as in the field.
    field(Vec3A::new(wrap(at), 0.25, 0.0)).x
}

/// Brings an ever growing coordinate to where an `f32` is precise, without changing the field's value.
pub(crate) fn wrap(coordinate: f64) -> f32 {
    (coordinate % PERIOD) as f32
}

/// Three numbers from 0 to 1023 for a point of the lattice.
#[inline]
fn corner(cell: UVec3) -> Vec3A {
    let cell = cell & (2 * PERIOD as u32 - 1);
    let hash = (cell.x | cell.y << 10 | cell.z << 20 | 1 << 31).wrapping_mul(0x9e37_79b9);
    let hash = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b);
    let hash = hash ^ hash >> 16;
    (UVec3::new(hash, hash >> 10, hash >> 20) & 1023).as_ivec3().as_vec3a()
}
