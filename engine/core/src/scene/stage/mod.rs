//! Where everything in a scene is at one moment.

mod actor;
mod changes;
mod sway;
mod view;

pub(super) use actor::{Actor, ConstantPlace, Lettering, Playhead, aligned_center};
pub(super) use emberglass_graph::sides;
pub(super) use view::orthographic;

use crate::{Content, Options, Step};
use emberglass_device::Extent;
use emberglass_formats::json::Value;
use emberglass_formats::project::{Project, PropertyValues};
use emberglass_formats::scene::{Model, ObjectKind, Scene};
use glam::{Mat4, Vec2, Vec3Swizzles};
use std::sync::Arc;
use sway::Sway;
use view::View;

/// What the host says about one moment.
#[derive(Clone)]
pub(super) struct Cue {
    /// Moments count from 1.
    pub sequence: u64,
    pub step: Step,
    /// The user properties that change.
    pub properties: Vec<(String, Value)>,
}

/// A scene's state. The player has one, and its backstage has another that goes through the same moments first.
#[derive(Clone)]
pub(super) struct Stage {
    pub project: Arc<Project>,
    pub scene: Arc<Scene>,
    /// The JSON that `scene` was read from.
    pub source: Arc<Value>,
    pub values: Arc<PropertyValues>,
    pub view: View,
    /// Indexed like the scene's objects.
    pub actors: Vec<Actor>,
    /// The objects that exist, in drawing order.
    pub order: Vec<usize>,
    pub sequence: u64,
    /// Seconds since the scene began.
    pub time: f64,
    /// The last step.
    pub step: Step,
    pub last_pointer: Vec2,
    pub shake: Vec2,
    /// The point that parallax measures from, as a share of the scene's size.
    pub focus: Vec2,
    /// Counts every change but the passing of time.
    pub edition: u64,
    /// Counts the changes to which objects there are, and to their order and parents.
    pub casting: u64,
    sway: Sway,
}

impl Stage {
    pub fn new(content: &Content, values: PropertyValues, options: &Options) -> Self {
        let (scene, mut source) = (&content.scene, Arc::clone(&content.source));
        if source["objects"].as_array().is_some_and(|entries| entries.len() != scene.objects.len()) {
            Arc::make_mut(&mut source)["objects"].as_array_mut().into_iter().for_each(|it| it.retain(Value::is_object));
        }
        Self {
            project: Arc::clone(&content.project),
            scene: Arc::clone(scene),
            source,
            view: View::new(scene, &values, options.size, options.scaling),
            actors: scene.objects.iter().map(|object| Actor::new(object, &values)).collect(),
            order: (0..scene.objects.len()).collect(),
            sequence: 0,
            time: 0.0,
            step: Step::default(),
            last_pointer: Vec2::splat(0.5),
            shake: Vec2::ZERO,
            focus: Vec2::splat(0.5),
            edition: 0,
            casting: 0,
            sway: Sway::new(scene, &values),
            values: Arc::new(values),
        }
    }

    /// Moves to the next moment, as it is before scripts run.
    pub fn begin(&mut self, cue: &Cue) {
        let is_first = self.sequence == 0;
        self.last_pointer = if is_first { cue.step.pointer.into() } else { self.pointer() };
        (self.sequence, self.step) = (cue.sequence, cue.step);
        self.time += cue.step.seconds;
        self.actors.iter_mut().filter_map(|actor| actor.playhead.as_mut()).for_each(|it| it.advance(cue.step.seconds));
        if !cue.properties.is_empty() {
            let values = Arc::make_mut(&mut self.values);
            cue.properties.iter().for_each(|(name, value)| values.set(name, value.clone()));
            self.read_settings();
            self.actors
                .iter_mut()
                .zip(&self.scene.objects)
                .for_each(|(actor, object)| actor.resolve(object, &self.values));
        }
        let camera = (self.shake, self.focus);
        self.shake = self.sway.shake(self.time) * self.view.size().y;
        self.focus = self.sway.focus(self.focus, self.shake / self.view.size(), &self.step, is_first);
        if is_first || !cue.properties.is_empty() || camera != (self.shake, self.focus) {
            self.place_actors();
        }
    }

    pub fn letter(&mut self, object: usize, lettering: Result<Arc<Lettering>, String>) {
        self.actors[object].lettering = Some(lettering);
        self.edition += 1;
    }

    pub fn resize(&mut self, size: Extent) {
        self.view.output = size;
        self.place_actors();
    }

    /// From 0 to 1, with y down.
    pub fn pointer(&self) -> Vec2 {
        self.step.pointer.into()
    }

    pub fn is_shaking(&self) -> bool {
        self.shake != Vec2::ZERO
    }

    /// Whether another object lists this one among those whose results it reads.
    pub fn is_read(&self, object: usize) -> bool {
        self.scene.objects.iter().any(|reader| reader.dependencies.contains(&object))
    }

    pub fn has_scripted_text(&self, object: usize) -> bool {
        matches!(&self.scene.objects[object].kind, ObjectKind::Text(layer) if layer.text.script.is_some())
    }

    /// The size of an image object's quad, when its texture shows `texels`.
    pub fn image_size(&self, object: usize, model: &Model, texels: Option<Vec2>) -> Vec2 {
        if model.fullscreen {
            return sides(self.view.output);
        }
        let stated = self.actors[object].size.or(model.size);
        let size = texels.filter(|_| model.autosize).or(stated).or(texels);
        size.filter(|_| !model.project_layer).unwrap_or(self.view.size())
    }

    fn read_settings(&mut self) {
        self.view = View::new(&self.scene, &self.values, self.view.output, self.view.scaling);
        self.sway = Sway::new(&self.scene, &self.values);
    }

    fn place_actors(&mut self) {
        self.edition += 1;
        let parallax = if self.view.is_flat() { self.sway.parallax_amount } else { 0.0 };
        for &index in &self.scene.parents_first {
            let actor = &self.actors[index];
            let (above, is_shown) = match self.scene.objects[index].parent {
                Some(parent) => (self.actors[parent].world, self.actors[parent].is_shown),
                None => {
                    let from_focus = actor.origin.xy() - self.focus * self.view.size();
                    (Mat4::from_translation((parallax * actor.parallax_depth * from_focus).extend(0.0)), true)
                }
            };
            let anchoring = Mat4::from_translation((-actor.anchor * self.view.cropped()).extend(0.0));
            let actor = &mut self.actors[index];
            (actor.world, actor.is_shown) = (anchoring * above * actor.local(), is_shown && actor.visible);
        }
    }
}
