//! The numbers that a scene's state gives to its shaders.

use super::sprites::Sheet;
use super::stage::{Motion, Stage};
use crate::Step;
use emberglass_audio::{BANDS, Channel};
use emberglass_graph::{Clock, Domain};
use glam::{Mat4, Vec3};
use std::sync::Arc;

/// `g_Time` starts again after five days.
const TIME_PERIOD: f64 = 432_000.0;
const SECONDS_A_DAY: f64 = 86_400.0;

/// What takes the scene's space to a target's clip space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lens {
    Fixed(Mat4),
    Camera {
        perspective: bool,
    },
    /// Into the buffer of a composition layer. `frame` takes the square from -1 to 1 to that object's quad.
    Inside {
        object: usize,
        frame: Mat4,
    },
}

/// The product of a lens, an object's world matrix and a fixed matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Transform {
    pub lens: Lens,
    pub object: Option<usize>,
    pub local: Mat4,
}

impl Transform {
    pub const IDENTITY: Self = Self { lens: Lens::Fixed(Mat4::IDENTITY), object: None, local: Mat4::IDENTITY };

    /// Without the lens.
    pub fn model(self) -> Self {
        Self { lens: Self::IDENTITY.lens, ..self }
    }

    /// The lens alone.
    pub fn view_projection(self) -> Self {
        Self { lens: self.lens, ..Self::IDENTITY }
    }

    /// The same, after `inner`.
    pub fn after(self, inner: Mat4) -> Self {
        Self { local: self.local * inner, ..self }
    }

    pub fn matrix(&self, stage: &Stage) -> Mat4 {
        let lens = match self.lens {
            Lens::Fixed(matrix) => matrix,
            Lens::Camera { perspective } => stage.view.projection(perspective, stage.shake),
            Lens::Inside { object, frame } => {
                Mat4::from_scale(Vec3::ONE.with_z(0.0)) * (stage.actors[object].world * frame).inverse_or_zero()
            }
        };
        lens * self.object.map_or(Mat4::IDENTITY, |object| stage.actors[object].world) * self.local
    }

    fn motion(&self, stage: &Stage) -> Motion {
        let lens = match self.lens {
            Lens::Fixed(_) => Motion::Still,
            Lens::Camera { .. } => stage.camera_motion(),
            Lens::Inside { object, .. } => stage.motion(object),
        };
        self.object.map_or(lens, |object| lens.max(stage.motion(object)))
    }
}

/// A run of floats that is computed from the stage.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Quantity {
    Time,
    FrameTime,
    DayTime,
    Pointer,
    LastPointer,
    ParallaxPosition,
    Eye {
        perspective: bool,
    },
    Spectrum {
        channel: Channel,
        bands: usize,
    },
    Matrix(Transform),
    InverseMatrix(Transform),
    /// An object's colour and alpha.
    Tint(usize),
    /// A sheet's current [`Pose`](super::sprites::Pose).
    Sprite(Arc<Sheet>),
}

impl Quantity {
    /// The most floats in any quantity.
    pub const MOST_FLOATS: usize = BANDS;

    pub fn len(&self) -> usize {
        match self {
            Self::Time | Self::FrameTime | Self::DayTime => 1,
            Self::Pointer | Self::LastPointer | Self::ParallaxPosition => 2,
            Self::Eye { .. } => 3,
            Self::Tint(_) => 4,
            Self::Sprite(sheet) => sheet.poses[0].len(),
            Self::Matrix(_) | Self::InverseMatrix(_) => 16,
            Self::Spectrum { bands, .. } => *bands,
        }
    }

    pub fn evaluate(&self, stage: &Stage, out: &mut [f32]) {
        match self {
            Self::Time => out[0] = (stage.time % TIME_PERIOD) as f32,
            Self::FrameTime => out[0] = (stage.step.seconds as f32).max(0.0001),
            Self::DayTime => out[0] = (stage.step.local_time / SECONDS_A_DAY).rem_euclid(1.0) as f32,
            Self::Pointer => stage.pointer().write_to_slice(out),
            Self::LastPointer => stage.last_pointer.write_to_slice(out),
            Self::ParallaxPosition => stage.focus.map(|share| share.clamp(0.0, 1.0)).write_to_slice(out),
            Self::Eye { perspective } => stage.view.eye(*perspective, stage.shake).write_to_slice(out),
            Self::Spectrum { channel, .. } => stage.step.spectrum.reduce(*channel, out),
            Self::Matrix(transform) => transform.matrix(stage).write_cols_to_slice(out),
            Self::InverseMatrix(transform) => transform.matrix(stage).inverse_or_zero().write_cols_to_slice(out),
            Self::Tint(object) => stage.actors[*object].color.extend(stage.actors[*object].alpha).write_to_slice(out),
            Self::Sprite(sheet) => out.copy_from_slice(sheet.pose_at(stage.time)),
        }
    }

    /// Whether one of its floats can change while the plan lasts.
    pub fn varies(&self, stage: &Stage, float: usize) -> bool {
        match self {
            Self::Time | Self::FrameTime | Self::DayTime | Self::Pointer | Self::LastPointer => true,
            Self::ParallaxPosition => stage.focus_moves(),
            Self::Eye { .. } => stage.camera_motion() != Motion::Still,
            Self::Spectrum { .. } => stage.project.supports_audio_processing,
            Self::Matrix(transform) => transform.motion(stage) == Motion::Slides && matches!(float, 12 | 13),
            Self::InverseMatrix(transform) => transform.motion(stage) != Motion::Still,
            Self::Tint(_) => false,
            Self::Sprite(sheet) => sheet.poses.iter().any(|pose| pose[float] != sheet.poses[0][float]),
        }
    }

    /// How often it changes and what it can be, given what it is `now`.
    pub fn behavior(&self, now: &[f32]) -> (Clock, Domain) {
        let domain = match self {
            Self::Sprite(sheet) => return (Clock::Sprite, Domain::States(sheet.poses.iter().map(Vec::from).collect())),
            Self::Time => Domain::Between(0.0, TIME_PERIOD as f32),
            Self::FrameTime | Self::DayTime | Self::ParallaxPosition => Domain::Between(0.0, 1.0),
            Self::Pointer | Self::LastPointer => Domain::Between(-Step::LIMIT, Step::LIMIT),
            Self::Spectrum { .. } => Domain::Between(0.0, Step::LIMIT),
            Self::Eye { .. } | Self::Matrix(_) | Self::InverseMatrix(_) | Self::Tint(_) => Domain::Around(now.to_vec()),
        };
        (Clock::Frame, domain)
    }
}
