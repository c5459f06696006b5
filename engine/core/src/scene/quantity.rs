//! The numbers that a scene's state gives to its shaders.

use super::sprites::Sheet;
use super::stage::{ConstantPlace, Stage, sides};
use crate::Step;
use emberglass_audio::{BANDS, Channel};
use emberglass_formats::project::UserBinding;
use emberglass_graph::{Clock, Domain};
use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};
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
    /// An object that takes the draw out of sight while it is hidden.
    pub gate: Option<usize>,
}

impl Transform {
    pub const IDENTITY: Self =
        Self { lens: Lens::Fixed(Mat4::IDENTITY), object: None, local: Mat4::IDENTITY, gate: None };

    /// Without the lens.
    pub fn model(self) -> Self {
        Self { lens: Self::IDENTITY.lens, gate: None, ..self }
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
        let placing = self.object.map_or(Mat4::IDENTITY, |object| stage.actors[object].placing());
        let mut matrix = self.lens.matrix(stage) * placing * self.local;
        if self.gate.is_some_and(|object| !stage.actors[object].is_shown) {
            matrix.w_axis.x = OUT_OF_SIGHT;
        }
        matrix
    }

    /// How large it makes things along each of their axes. What a text says does not count.
    pub fn magnification(&self, stage: &Stage) -> Vec2 {
        let matrix =
            self.lens.matrix(stage) * self.object.map_or(Mat4::IDENTITY, |object| stage.actors[object].stretched());
        let [x, y] = [matrix.x_axis, matrix.y_axis].map(|axis| (axis.xy() * sides(stage.view.output)).length());
        Vec2::new(x, y) / matrix.w_axis.w
    }
}

impl Lens {
    fn matrix(self, stage: &Stage) -> Mat4 {
        match self {
            Self::Fixed(matrix) => matrix,
            Self::Camera { perspective } => stage.view.projection(perspective, stage.shake),
            Self::Inside { object, frame } => {
                Mat4::from_scale(Vec3::ONE.with_z(0.0)) * (stage.actors[object].placing() * frame).inverse_or_zero()
            }
        }
    }
}

/// So far off the target, in clip space, that a quad there has no width either.
const OUT_OF_SIGHT: f32 = 1e12;

/// A shader constant that a material gives.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Constant {
    pub object: usize,
    pub place: ConstantPlace,
    pub key: String,
    pub user: Option<UserBinding>,
    pub authored: Vec4,
}

impl Constant {
    fn value(&self, stage: &Stage) -> Vec4 {
        let mut edits = stage.actors[self.object].edits.constants.iter();
        let edit = edits.find(|((place, key), _)| *place == self.place && key.eq_ignore_ascii_case(&self.key));
        edit.map(|(_, value)| *value).or_else(|| self.user.as_ref()?.resolve(&stage.values)).unwrap_or(self.authored)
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
    Constant(Constant),
    /// The [`Pose`](super::sprites::Pose) of a sheet, as an object shows it or else on the shared clock.
    Sprite(Arc<Sheet>, Option<usize>),
    /// The revision of an object's text.
    Text(usize),
    ClearColor,
    AmbientColor,
    SkylightColor,
    /// Bloom's gain for each channel, and its threshold.
    Bloom,
    /// Whether an object shows, as 0 or 1.
    Shown(usize),
    /// Whether one of an object's effects runs, as 0 or 1.
    EffectShown(usize, usize),
}

/// Some of a quantity's floats, one bit each.
pub(super) type Floats = u64;

impl Quantity {
    /// The most floats in any quantity.
    pub const MOST_FLOATS: usize = BANDS;

    pub fn len(&self) -> usize {
        match self {
            Self::Time | Self::FrameTime | Self::DayTime | Self::Text(_) | Self::Shown(_) | Self::EffectShown(..) => 1,
            Self::Pointer | Self::LastPointer | Self::ParallaxPosition => 2,
            Self::Eye { .. } | Self::AmbientColor | Self::SkylightColor => 3,
            Self::Tint(_) | Self::Constant(_) | Self::ClearColor | Self::Bloom => 4,
            Self::Sprite(sheet, _) => sheet.poses[0].len(),
            Self::Matrix(_) | Self::InverseMatrix(_) => 16,
            Self::Spectrum { bands, .. } => *bands,
        }
    }

    pub fn evaluate(&self, stage: &Stage, out: &mut [f32]) {
        let (general, values) = (&stage.scene.general, &stage.values);
        match self {
            Self::Time => out[0] = (stage.time % TIME_PERIOD) as f32,
            Self::FrameTime => out[0] = stage.step.frame_time() as f32,
            Self::DayTime => out[0] = (stage.step.local_time / SECONDS_A_DAY).rem_euclid(1.0) as f32,
            Self::Pointer => stage.pointer().write_to_slice(out),
            Self::LastPointer => stage.last_pointer.write_to_slice(out),
            Self::ParallaxPosition => stage.focus.max(Vec2::ZERO).min(Vec2::ONE).write_to_slice(out),
            Self::Eye { perspective } => stage.view.eye(*perspective, stage.shake).write_to_slice(out),
            Self::Spectrum { channel, .. } => stage.step.spectrum.reduce(*channel, out),
            Self::Matrix(transform) => transform.matrix(stage).write_cols_to_slice(out),
            Self::InverseMatrix(transform) => transform.matrix(stage).inverse_or_zero().write_cols_to_slice(out),
            Self::Tint(object) => stage.actors[*object].tint().write_to_slice(out),
            Self::Constant(constant) => constant.value(stage).write_to_slice(out),
            Self::Sprite(sheet, object) => {
                let playhead = object.and_then(|object| stage.actors[object].playhead);
                out.copy_from_slice(&sheet.poses[sheet.frame_at(playhead, stage.time)]);
            }
            Self::Text(object) => out[0] = stage.actors[*object].text().map_or(-1.0, |text| text.revision as f32),
            Self::ClearColor => general.clear_color.resolve(values).extend(1.0).write_to_slice(out),
            Self::AmbientColor => general.ambient_color.resolve(values).write_to_slice(out),
            Self::SkylightColor => general.skylight_color.resolve(values).write_to_slice(out),
            Self::Bloom => {
                let gain = general.bloom.tint.resolve(values) * general.bloom.strength.resolve(values);
                gain.extend(general.bloom.threshold.resolve(values)).write_to_slice(out);
            }
            Self::Shown(object) => out[0] = stage.actors[*object].is_shown.into(),
            Self::EffectShown(object, effect) => {
                let edit = stage.actors[*object].edits.effects_visible.iter().find(|(edited, _)| edited == effect);
                let authored =
                    || stage.scene.objects[*object].effects.get(*effect).is_some_and(|it| it.visible.resolve(values));
                out[0] = edit.map_or_else(authored, |(_, visible)| *visible).into();
            }
        }
        // A number that is not finite would never equal itself, and the optimiser's algebra assumes that there is none.
        out.iter_mut().filter(|float| !float.is_finite()).for_each(|float| *float = 0.0);
    }

    /// The floats that are known to change before they have been seen to, and how often.
    pub fn foreseen(&self, stage: &Stage) -> Option<(Floats, Clock)> {
        match self {
            Self::Time | Self::FrameTime | Self::DayTime | Self::Pointer | Self::LastPointer => {
                Some((!0, Clock::Frame))
            }
            Self::Spectrum { .. } if stage.project.supports_audio_processing => Some((!0, Clock::Frame)),
            Self::Sprite(sheet, _) => {
                let varies = |&float: &usize| sheet.poses.iter().any(|pose| pose[float] != sheet.poses[0][float]);
                Some(((0..self.len()).filter(varies).map(|float| 1 << float).sum(), Clock::Event))
            }
            Self::Matrix(Transform { gate: Some(_), .. }) => Some((1 << 12, Clock::Event)),
            Self::Text(object) if stage.has_scripted_text(*object) => Some((!0, Clock::Event)),
            Self::Matrix(Transform { object: Some(object), .. }) if stage.has_scripted_text(*object) => {
                Some((!0, Clock::Event))
            }
            _ => None,
        }
    }

    /// The floats that are likely to change, now that these have.
    pub fn companions(&self, changed: Floats) -> Floats {
        const TRANSLATION: Floats = 0b0011 << 12;
        const ALPHA: Floats = 1 << 3;
        match self {
            Self::Matrix(_) if changed & !TRANSLATION == 0 => TRANSLATION,
            Self::Tint(_) if changed == ALPHA => ALPHA,
            Self::Tint(_) if changed & ALPHA == 0 => ALPHA - 1,
            _ => !0,
        }
    }

    /// What it can be, given what it is `now`.
    pub fn domain(&self, now: &[f32]) -> Domain {
        match self {
            Self::Sprite(sheet, _) => Domain::States(sheet.poses.iter().map(Vec::from).collect()),
            Self::Time => Domain::Between(0.0, TIME_PERIOD as f32),
            Self::FrameTime | Self::DayTime | Self::ParallaxPosition | Self::EffectShown(..) => {
                Domain::Between(0.0, 1.0)
            }
            Self::Pointer | Self::LastPointer => Domain::Between(-Step::LIMIT, Step::LIMIT),
            Self::Spectrum { .. } => Domain::Between(0.0, Step::LIMIT),
            _ => Domain::Around(now.to_vec()),
        }
    }
}
