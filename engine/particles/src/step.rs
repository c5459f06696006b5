//! What modules see during one step of one copy.

use emberglass_formats::particle::{CONTROL_POINTS, Operator};
use glam::{Affine3A, Mat3A, Vec3A};

use crate::Surroundings;
use crate::tuning::Tuning;

/// The length of one step.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub seconds: f32,
    /// The time that drag and force fields act for; long frames weaken them, which keeps them stable.
    pub damped: f32,
    /// How many equal parts the forces run in.
    pub parts: u8,
}

impl Interval {
    /// `frame` seconds of the scene, which the simulation lives `rate` times as fast.
    pub fn new(frame: f32, rate: f32, parts: u8) -> Self {
        let seconds = frame * rate;
        Self { seconds, damped: seconds * (0.025 / frame).min(1.0).powf(0.7), parts }
    }
}

/// The object's place in the scene.
#[derive(Clone, Copy)]
pub(crate) struct World {
    pub from_object: Affine3A,
    pub to_object: Affine3A,
}

impl World {
    pub fn new(from_object: Affine3A) -> Self {
        Self { from_object, to_object: inverse(from_object) }
    }
}

/// Inverts a transform. Flat scenes often scale z by 0, which is read as 1; other collapses give the identity.
pub(crate) fn inverse(mut transform: Affine3A) -> Affine3A {
    if transform.matrix3.z_axis == Vec3A::ZERO {
        transform.matrix3.z_axis = Vec3A::Z;
    }
    if transform.matrix3.determinant().is_normal() { transform.inverse() } else { Affine3A::IDENTITY }
}

/// What one step of the whole tree shares.
pub(crate) struct Moment<'a> {
    pub interval: Interval,
    /// Simulated seconds so far.
    pub time: f64,
    pub world: World,
    pub surroundings: &'a Surroundings,
}

/// One step of one copy. Positions and directions are in the space that its particles are simulated in.
pub(crate) struct Step<'a> {
    pub moment: &'a Moment<'a>,
    pub tuning: &'a Tuning,
    pub control_points: [Vec3A; CONTROL_POINTS],
    /// Turns a direction of the system's own space.
    pub from_system: Mat3A,
    /// Turns a direction of the scene's space.
    pub from_scene: Mat3A,
}

/// How strongly an operator acts at an age, from 0 to 1.
#[inline]
pub(crate) fn weight<T>(operator: &Operator<T>, age: f32, lifetime: f32) -> f32 {
    operator.blend.map_or(1.0, |[rise, fall]| rise.progress(age / lifetime) * (1.0 - fall.progress(age / lifetime)))
}
