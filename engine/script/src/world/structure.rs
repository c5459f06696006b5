//! Layers coming and going, their order and their parents.

use emberglass_formats::json::Fields;
use glam::{EulerRot, Mat4, Quat, Vec3, Vec4};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Map, Value};

use super::{Datum, Handle, Layer, World, assets};
use crate::{Change, Owner};

/// Scripts cannot create a layer while the scene has this many.
const MAX_LAYERS: usize = 4096;

/// Why a script cannot change the scene's structure. It is thrown as a `RangeError`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("a scene cannot have more than {MAX_LAYERS} layers")]
    TooManyLayers,
    #[error("a layer cannot be its own ancestor")]
    Cycle,
}

/// About how many bytes parsed JSON takes.
fn weight(json: &Value) -> usize {
    size_of::<Value>()
        + match json {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(members) => {
                members.iter().map(|(key, json)| size_of::<String>() + key.len() + weight(json)).sum()
            }
            _ => 0,
        }
}

impl World {
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    pub fn layer_named(&self, name: &str) -> Option<usize> {
        self.order.iter().copied().find(|layer| self.layers[layer].name == name)
    }

    pub fn layer_with_id(&self, id: i64) -> Option<usize> {
        self.layers.iter().filter(|(_, layer)| layer.id == Some(id)).map(|(number, _)| *number).min()
    }

    pub fn parent(&self, layer: usize) -> Option<usize> {
        self.layers.get(&layer)?.parent
    }

    /// A layer, then its parent, and so on up.
    pub fn lineage(&self, layer: usize) -> impl Iterator<Item = usize> {
        // The bound matters only for a file whose parents form a cycle.
        std::iter::successors(Some(layer), |layer| self.parent(*layer)).take(self.layers.len())
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.order.iter().copied().filter(move |layer| self.parent(*layer) == Some(parent))
    }

    pub fn create(&mut self, mut members: Map<String, Value>) -> Result<usize, Refusal> {
        if self.layers.len() >= MAX_LAYERS {
            return Err(Refusal::TooManyLayers);
        }
        members.insert("id".into(), self.next_id.into());
        let object = Value::Object(members);
        let parent = object.field("parent").and_then(|id| self.layer_with_id(id));
        let layer = self.add(object.clone());
        self.charge(Owner::Layer { layer }, size_of::<Layer>() + 2 * weight(&object));
        self.created.push(Change::Create { layer, object });
        self.queue_layer_scripts(layer);
        self.set_parent(layer, parent, false).map(|()| layer)
    }

    pub fn sort(&mut self, layer: usize, index: usize) {
        self.order.retain(|other| *other != layer);
        self.order.insert(index.min(self.order.len()), layer);
    }

    /// With `stay`, the layer's own transform changes so that it keeps its place in the scene.
    pub fn set_parent(&mut self, layer: usize, parent: Option<usize>, stay: bool) -> Result<(), Refusal> {
        if parent.is_some_and(|parent| self.lineage(parent).any(|ancestor| ancestor == layer)) {
            return Err(Refusal::Cycle);
        }
        if stay {
            let mut above = parent.map_or(Mat4::IDENTITY, |parent| self.transform(parent));
            if above.z_axis == Vec4::ZERO {
                // Flat scenes often scale depth by 0, which could not be undone.
                above.z_axis = Vec4::Z;
            }
            let world = self.transform(layer);
            if let Some(local) = above.try_inverse().map(|inverse| inverse * world) {
                self.place(layer, local);
            }
        }
        self.layers.entry(layer).and_modify(|layer| layer.parent = parent);
        if !self.reparented.contains(&layer) {
            self.reparented.push(layer);
        }
        Ok(())
    }

    /// From a layer's own space to the scene's.
    pub fn transform(&mut self, layer: usize) -> Mat4 {
        let lineage: Vec<_> = self.lineage(layer).collect();
        lineage
            .into_iter()
            .filter_map(|layer| self.local_transform(layer))
            .fold(Mat4::IDENTITY, |below, local| local * below)
    }

    /// Marks a layer to go at the end of the frame.
    pub fn doom(&mut self, layer: usize) {
        if !self.doomed.contains(&layer) {
            self.doomed.push(layer);
        }
    }

    /// The marked layers and their descendants, children first.
    pub fn take_doomed(&mut self) -> Vec<usize> {
        let marked = std::mem::take(&mut self.doomed);
        if marked.is_empty() {
            return marked;
        }
        let marked: FxHashSet<_> = marked.into_iter().collect();
        let mut doomed = self.order.clone();
        doomed.retain(|layer| self.lineage(*layer).any(|ancestor| marked.contains(&ancestor)));
        doomed.sort_by_cached_key(|layer| std::cmp::Reverse(self.lineage(*layer).count()));
        doomed
    }

    /// Removes layers, and gives the handles that no longer refer to anything.
    pub fn destroy(&mut self, layers: &[usize]) -> Vec<Handle> {
        for layer in layers {
            self.bytes -= self.layers.remove(layer).map_or(0, |layer| layer.bytes);
        }
        self.destroyed.extend(layers);
        // A `destroy` callback may have given a layer to one that was about to go.
        let orphans = self
            .layers
            .iter()
            .filter(|(_, layer)| layer.parent.is_some_and(|parent| !self.layers.contains_key(&parent)));
        for orphan in orphans.map(|(number, _)| *number).collect::<Vec<_>>() {
            self.layers.entry(orphan).and_modify(|layer| layer.parent = None);
            self.reparented.push(orphan);
        }
        let lives = |layer: &usize| self.layers.contains_key(layer);
        self.order.retain(lives);
        self.host_order.retain(lives);
        self.unstarted.retain(|(field, _)| field.owner.layer().as_ref().is_none_or(lives));
        self.handles.retain(|owner, _| owner.layer().as_ref().is_none_or(lives));
        self.parts.extract_if(|_, part| !self.handles.contains_key(&part.owner)).map(|(handle, _)| handle).collect()
    }

    pub(super) fn add_authored(&mut self, objects: Vec<Value>) {
        let mut by_id = FxHashMap::default();
        for object in objects.into_iter().filter(Value::is_object) {
            let layer = self.add(object);
            by_id.entry(self.layers[&layer].id).or_insert(layer);
        }
        for layer in self.layers.values_mut() {
            layer.parent = layer.config.field("parent").and_then(|id| by_id.get(&Some(id)).copied());
            layer.host_parent = layer.parent;
        }
    }

    fn add(&mut self, object: Value) -> usize {
        let material = object["image"].as_str().map(|model| {
            if !self.image_constants.contains_key(model) {
                let constants = assets::image_constants(&*self.files, model);
                self.bytes += model.len() + weight(&constants);
                self.image_constants.insert(model.into(), constants);
            }
            assets::overridden(&self.image_constants[model], &object["instance"]["constantshadervalues"])
        });
        let material_bytes = material.as_ref().map_or(0, weight);
        let layer = Layer::new(object, material.into_iter().collect());
        let number = self.next_layer;
        self.next_layer += 1;
        self.next_id = self.next_id.max(layer.id.unwrap_or(0).saturating_add(1));
        self.layers.insert(number, layer);
        self.charge(Owner::Layer { layer: number }, material_bytes);
        self.order.push(number);
        self.host_order.push(number);
        number
    }

    fn local_transform(&mut self, layer: usize) -> Option<Mat4> {
        let handle = self.handle(Owner::Layer { layer })?;
        let mut vector = |key| Some(self.get(handle, key)?.vector()?.truncate());
        let Vec3 { x, y, z } = vector("angles")?.map(f32::to_radians);
        let rotation = Quat::from_euler(EulerRot::ZYX, z, y, x);
        Some(Mat4::from_scale_rotation_translation(vector("scale")?, rotation, vector("origin")?))
    }

    fn place(&mut self, layer: usize, local: Mat4) {
        let Some(handle) = self.handle(Owner::Layer { layer }) else { return };
        let (scale, rotation, origin) = local.to_scale_rotation_translation();
        let (z, y, x) = rotation.to_euler(EulerRot::ZYX);
        for (key, value) in [("origin", origin), ("angles", Vec3::new(x, y, z).map(f32::to_degrees)), ("scale", scale)]
        {
            self.set(handle, key, Datum::numbers(value.extend(0.0), 3));
        }
    }
}
