//! Where everything in a scene is at one moment.

use super::view::View;
use crate::{Content, Options, Step};
use emberglass_formats::project::{Project, PropertyValues};
use emberglass_formats::scene::{Object, Scene};
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec3Swizzles};
use std::sync::Arc;

/// How much of a transform changes while the scene plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Motion {
    Still,
    /// Only its translation.
    Slides,
}

/// One object's state.
pub(super) struct Actor {
    pub origin: Vec3,
    pub angles: Vec3,
    pub scale: Vec3,
    pub color: Vec3,
    pub alpha: f32,
    pub visible: bool,
    pub parallax_depth: Vec2,
    /// From its own space to the scene's, parallax included.
    pub world: Mat4,
    /// It and all its ancestors are visible.
    pub is_shown: bool,
    /// The index of its oldest ancestor, or its own.
    root: usize,
}

impl Actor {
    fn new(index: usize, object: &Object, values: &PropertyValues) -> Self {
        Self {
            origin: object.origin.resolve(values),
            angles: object.angles.resolve(values),
            scale: object.scale.resolve(values),
            color: object.color.resolve(values),
            alpha: object.alpha.resolve(values),
            visible: object.visible.resolve(values),
            parallax_depth: object.parallax_depth.resolve(values),
            world: Mat4::IDENTITY,
            is_shown: true,
            root: index,
        }
    }

    fn local(&self) -> Mat4 {
        let rotation = Quat::from_euler(EulerRot::ZYX, self.angles.z, self.angles.y, self.angles.x);
        Mat4::from_scale_rotation_translation(self.scale, rotation, self.origin)
    }
}

/// The settings of the camera's two motions. One that is off has no amount or amplitude.
struct Sway {
    parallax_amount: f32,
    parallax_delay: f32,
    pointer_influence: f32,
    shake_speed: f32,
    shake_amplitude: f32,
    shake_roughness: f32,
}

impl Sway {
    fn new(scene: &Scene, values: &PropertyValues) -> Self {
        let (parallax, shake) = (&scene.general.parallax, &scene.general.shake);
        let has_parallax = f32::from(parallax.enabled.resolve(values));
        Self {
            parallax_amount: has_parallax * parallax.amount.resolve(values),
            parallax_delay: parallax.delay.resolve(values),
            pointer_influence: has_parallax * parallax.mouse_influence.resolve(values),
            shake_speed: shake.speed.resolve(values),
            shake_amplitude: f32::from(shake.enabled.resolve(values)) * shake.amplitude.resolve(values),
            shake_roughness: shake.roughness.resolve(values),
        }
    }

    /// The camera's offset, in heights of the scene.
    fn shake(&self, time: f64) -> Vec2 {
        let phase = f64::from(self.shake_speed).powi(2) * time;
        let path = Vec2::new(phase.cos() as f32, (1.333 * phase).sin() as f32);
        let exponent = self.shake_roughness.powi(3);
        let path = if exponent > 0.001 { path.normalize_or_zero() * path.length().powf(exponent) } else { path };
        0.01 * self.shake_amplitude * path
    }
}

/// A scene's state.
pub(super) struct Stage {
    pub project: Arc<Project>,
    pub scene: Arc<Scene>,
    pub values: Arc<PropertyValues>,
    pub view: View,
    /// Indexed like the scene's objects.
    pub actors: Vec<Actor>,
    /// Seconds since the scene began.
    pub time: f64,
    /// The last step.
    pub step: Step,
    pub last_pointer: Vec2,
    pub shake: Vec2,
    /// The point that parallax measures from, as a share of the scene's size.
    pub focus: Vec2,
    sway: Sway,
}

impl Stage {
    pub fn new(content: &Content, values: PropertyValues, options: &Options) -> Self {
        let scene = &content.scene;
        let mut stage = Self {
            project: Arc::clone(&content.project),
            scene: Arc::clone(scene),
            view: View::new(scene, &values, options),
            actors: scene
                .objects
                .iter()
                .enumerate()
                .map(|(index, object)| Actor::new(index, object, &values))
                .collect(),
            time: 0.0,
            step: Step::default(),
            last_pointer: Vec2::splat(0.5),
            shake: Vec2::ZERO,
            focus: Vec2::splat(0.5),
            sway: Sway::new(scene, &values),
            values: Arc::new(values),
        };
        stage.advance(&Step::default());
        stage
    }

    pub fn advance(&mut self, step: &Step) {
        let is_first = self.time == 0.0;
        self.last_pointer = if is_first { step.pointer.into() } else { self.pointer() };
        self.step = *step;
        self.time += step.seconds;
        if !self.project.supports_audio_processing {
            self.step.spectrum = Default::default();
        }
        self.move_camera(is_first);
        self.place_actors();
    }

    /// From 0 to 1, with y down.
    pub fn pointer(&self) -> Vec2 {
        self.step.pointer.into()
    }

    pub fn camera_motion(&self) -> Motion {
        if self.sway.shake_amplitude != 0.0 && self.view.is_flat() { Motion::Slides } else { Motion::Still }
    }

    pub fn focus_moves(&self) -> bool {
        self.sway.pointer_influence != 0.0 || self.sway.parallax_amount != 0.0 && self.camera_motion() != Motion::Still
    }

    pub fn motion(&self, object: usize) -> Motion {
        if self.focus_moves() && self.parallax_gain(object) != Vec2::ZERO { Motion::Slides } else { Motion::Still }
    }

    fn parallax_gain(&self, object: usize) -> Vec2 {
        f32::from(self.view.is_flat())
            * self.sway.parallax_amount
            * self.actors[self.actors[object].root].parallax_depth
    }

    fn move_camera(&mut self, snap: bool) {
        /// A focus that only ever approached its target would never let the picture rest.
        const ARRIVED: f32 = 1e-5;
        let (sway, size) = (&self.sway, self.view.size());
        self.shake = sway.shake(self.time) * size.y;
        if self.focus_moves() {
            let pointer = (self.pointer().clamp(Vec2::ZERO, Vec2::ONE) - 0.5) * Vec2::new(1.0, -1.0);
            let target = self.shake / size + 0.5 + pointer * sway.pointer_influence;
            let share = (10.0 * self.step.seconds as f32 * (1.0 - sway.parallax_delay / 3.0)).clamp(0.0, 1.0);
            let snaps = snap || sway.parallax_delay <= 0.0 || self.focus.abs_diff_eq(target, ARRIVED);
            self.focus = if snaps { target } else { self.focus.lerp(target, share) };
        }
    }

    fn place_actors(&mut self) {
        for &index in &self.scene.parents_first {
            let (above, is_shown, root) = match self.scene.objects[index].parent.map(|parent| &self.actors[parent]) {
                Some(parent) => (parent.world, parent.is_shown, parent.root),
                None => {
                    let from_focus = self.actors[index].origin.xy() - self.focus * self.view.size();
                    (Mat4::from_translation((self.parallax_gain(index) * from_focus).extend(0.0)), true, index)
                }
            };
            let actor = &mut self.actors[index];
            (actor.world, actor.is_shown, actor.root) = (above * actor.local(), is_shown && actor.visible, root);
        }
    }
}
