//! The scene as scripts see it, and how it differs from what the host was last told.

mod assets;
mod changes;
mod datum;
mod layer;
mod playback;
mod schema;
mod slot;
mod structure;

use std::sync::Arc;

use emberglass_formats::files::Files;
use emberglass_formats::json::Fields;
use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::{Bound, Script};
use rustc_hash::FxHashMap;
use serde_json::Value;

pub(crate) use assets::locate;
pub(crate) use datum::{Datum, Type};
use layer::Layer;
use playback::Playback;
pub(crate) use playback::Subject;
pub(crate) use slot::MAX_TEXT;
use slot::Slot;

use crate::{Change, Fact, Field, Owner};

/// The passes of one effect that scripts can reach.
const MAX_PASSES: usize = 256;

/// How JavaScript refers to an owner. One whose layer is gone refers to nothing.
pub(crate) type Handle = u32;

/// An owner that a script or a fact has touched.
struct Part {
    owner: Owner,
    slots: Vec<Slot>,
    playbacks: Vec<Playback>,
    /// Whether it is listed in [`World::touched`].
    touched: bool,
}

pub(crate) struct World {
    pub files: Arc<dyn Files>,
    pub values: PropertyValues,
    /// Scripts that have yet to start, in order.
    pub unstarted: Vec<(Field, Script)>,
    general: Value,
    camera: Value,
    layers: FxHashMap<usize, Layer>,
    next_layer: usize,
    next_id: i64,
    /// The living layers in drawing order.
    order: Vec<usize>,
    /// The order that the host has, or will have once it has created and destroyed layers.
    host_order: Vec<usize>,
    /// The constants of each image model's material. Many layers can share one.
    image_constants: FxHashMap<String, Value>,
    parts: FxHashMap<Handle, Part>,
    handles: FxHashMap<Owner, Handle>,
    next_handle: Handle,
    /// The parts that may have changed since the last output.
    touched: Vec<Handle>,
    created: Vec<Change>,
    reparented: Vec<usize>,
    /// The layers that go at the end of the frame.
    doomed: Vec<usize>,
    destroyed: Vec<usize>,
    /// An estimate of the bytes that scripts have made this side of the VM hold.
    pub bytes: usize,
}

/// Whether `scene.json`, or the material of one of its images, has a script.
pub fn has_scripts(scene: &Value, files: &dyn Files) -> bool {
    fn within(json: &Value) -> bool {
        let mut children = json
            .as_array()
            .into_iter()
            .flatten()
            .chain(json.as_object().into_iter().flat_map(|members| members.values()));
        script(json).is_some() || children.any(within)
    }
    let mut models: Vec<_> = scene.items("objects").iter().filter_map(|object| object["image"].as_str()).collect();
    models.sort_unstable();
    models.dedup();
    within(scene) || models.into_iter().any(|model| within(&assets::image_constants(files, model)))
}

fn script(json: &Value) -> Option<Script> {
    json.get("script")?;
    Bound::parse(json, false).script.map(|script| *script)
}

impl World {
    pub fn new(mut scene: Value, files: Arc<dyn Files>, values: PropertyValues, facts: &[Fact]) -> Self {
        let mut take = |key| scene.get_mut(key).map(Value::take).unwrap_or_default();
        let mut world = Self {
            files,
            values,
            unstarted: Vec::new(),
            general: take("general"),
            camera: take("camera"),
            layers: FxHashMap::default(),
            next_layer: 0,
            next_id: 1,
            order: Vec::new(),
            host_order: Vec::new(),
            image_constants: FxHashMap::default(),
            parts: FxHashMap::default(),
            handles: FxHashMap::default(),
            next_handle: 1,
            touched: Vec::new(),
            created: Vec::new(),
            reparented: Vec::new(),
            doomed: Vec::new(),
            destroyed: Vec::new(),
            bytes: 0,
        };
        if let Value::Array(objects) = take("objects") {
            world.add_authored(objects);
        }
        for fact in facts {
            if let Fact::Materials { layer, paths } = fact
                && let Some(layer) = world.layers.get_mut(layer)
            {
                layer.materials = paths.iter().map(|path| assets::material_constants(&*world.files, path)).collect();
            }
        }
        world.queue_scripts(Owner::General);
        (0..world.next_layer).for_each(|layer| world.queue_layer_scripts(layer));
        facts.iter().for_each(|fact| world.learn(fact));
        world
    }

    /// The handle of an owner, unless its layer is gone.
    pub fn handle(&mut self, owner: Owner) -> Option<Handle> {
        if let Some(handle) = self.handles.get(&owner) {
            return Some(*handle);
        }
        if owner.layer().is_some_and(|layer| !self.layers.contains_key(&layer)) {
            return None;
        }
        let handle = self.next_handle;
        self.next_handle = handle.checked_add(1)?;
        self.handles.insert(owner, handle);
        self.parts.insert(handle, Part { owner, slots: Vec::new(), playbacks: Vec::new(), touched: false });
        self.charge(owner, size_of::<Part>());
        Some(handle)
    }

    pub fn owner(&self, handle: Handle) -> Option<Owner> {
        self.parts.get(&handle).map(|part| part.owner)
    }

    /// The object that holds an owner's fields as written; null where there is none.
    pub fn json(&self, owner: Owner) -> &Value {
        match (owner, owner.layer().and_then(|layer| self.layers.get(&layer))) {
            (Owner::General, _) => &self.general,
            (Owner::Camera, _) => &self.camera,
            (_, Some(layer)) => layer.json(owner),
            (_, None) => &Value::Null,
        }
    }

    /// A layer and every owner within it.
    pub fn owners(&self, layer: usize) -> Vec<Owner> {
        self.layers.get(&layer).map(|found| found.owners(layer)).unwrap_or_default()
    }

    /// The drawing passes of an effect.
    pub fn passes(&self, layer: usize, effect: usize) -> impl Iterator<Item = Owner> + use<> {
        let count = self.layers.get(&layer).map_or(0, |layer| layer.pass_count(&*self.files, effect));
        (0..count).map(move |pass| Owner::Pass { layer, effect, pass })
    }

    /// How messages name the script on a field.
    pub fn describe(&self, Field { owner, key }: &Field) -> String {
        let path = match owner {
            Owner::General => "general.".into(),
            Owner::Camera => "camera.".into(),
            Owner::Layer { .. } => String::new(),
            Owner::Effect { effect, .. } => format!("effects[{effect}]."),
            Owner::Pass { effect, pass, .. } => format!("effects[{effect}].passes[{pass}].constantshadervalues."),
            Owner::Material { .. } => "the material constant ".into(),
            Owner::Particles { .. } => "instanceoverride.".into(),
            Owner::Clip { clip, .. } => format!("animationlayers[{clip}]."),
        };
        let layer = owner.layer().and_then(|layer| self.layers.get(&layer));
        format!("the script on {path}{key:.64}{}", layer.map(|layer| format!(" of {layer}")).unwrap_or_default())
    }

    pub fn learn(&mut self, fact: &Fact) {
        match *fact {
            Fact::Size { layer, size } => self.observe(Owner::Layer { layer }, "size", size.extend(0.0).extend(0.0)),
            Fact::Constant { ref field, width, default } => {
                self.declare(field, Datum::numbers(default, width.clamp(1, 4)))
            }
            Fact::Timeline { ref field, value, .. } => self.observe(field.owner, &field.key, value),
            _ => {}
        }
        self.learn_playback(fact);
    }

    fn queue_layer_scripts(&mut self, layer: usize) {
        self.owners(layer).into_iter().for_each(|owner| self.queue_scripts(owner));
    }

    fn queue_scripts(&mut self, owner: Owner) {
        let members = self.json(owner).as_object().into_iter().flatten();
        let scripts = members.filter_map(|(key, json)| Some((Field { owner, key: key.clone() }, script(json)?)));
        let scripts: Vec<_> = scripts.collect();
        self.unstarted.extend(scripts);
    }

    /// Counts memory until the owner's layer is destroyed.
    fn charge(&mut self, owner: Owner, bytes: usize) {
        self.bytes += bytes;
        if let Some(layer) = owner.layer().and_then(|layer| self.layers.get_mut(&layer)) {
            layer.bytes += bytes;
        }
    }

    fn touch(&mut self, handle: Handle) {
        if self.parts.get_mut(&handle).is_some_and(|part| !std::mem::replace(&mut part.touched, true)) {
            self.touched.push(handle);
        }
    }
}
