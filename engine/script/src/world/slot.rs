//! Reading and writing fields. Each is taken from the JSON when it is first touched.

use emberglass_formats::project::UserBinding;
use emberglass_formats::scene::Bound;
use glam::Vec4;
use serde_json::Value;

use super::{Datum, Handle, Type, World, assets, schema};
use crate::{Field, Owner};

/// The bytes of a text field. The rest is cut off.
pub(crate) const MAX_TEXT: usize = 64 << 10;

pub(super) struct Slot {
    pub key: String,
    /// In the units of scripts, so that writing back what was read changes nothing.
    pub value: Datum,
    /// What the host has, when that is known.
    pub sent: Option<Datum>,
    /// Whether the host was ever sent a change of it.
    pub overridden: bool,
    /// Whether its type is only a guess from its spelling: `1` can stand for a vector.
    guessed: bool,
    user: Option<UserBinding>,
    /// The length of the longest text that it has held, which is what it is charged for.
    longest: usize,
}

fn is_angle(owner: Owner, key: &str) -> bool {
    matches!(owner, Owner::Layer { .. }) && key == "angles"
}

fn is_constant(owner: Owner) -> bool {
    matches!(owner, Owner::Pass { .. } | Owner::Material { .. })
}

/// From the units of files to those of scripts.
fn inward(owner: Owner, key: &str, datum: Datum) -> Datum {
    if is_angle(owner, key) { datum.map(|angle| angle.to_degrees().clamp(f32::MIN, f32::MAX)) } else { datum }
}

/// From the units of scripts to those of files.
pub(super) fn outward(owner: Owner, key: &str, datum: Datum) -> Datum {
    if is_angle(owner, key) { datum.map(f32::to_radians) } else { datum }
}

impl Slot {
    fn new(key: &str, value: Datum, guessed: bool, user: Option<UserBinding>) -> Self {
        Self { key: key.into(), sent: Some(value.clone()), value, overridden: false, guessed, user, longest: 0 }
    }
}

impl World {
    /// The keys that scripts can use on an owner. A constant can have any key.
    pub fn keys(&self, owner: Owner) -> impl Iterator<Item = &str> {
        let json = self.json(owner);
        let known = move |key: &str| schema::rows(owner, json).any(|row| row.0 == key);
        let is_value = |json: &Value| Type::of(json.get("value").unwrap_or(json)).is_some();
        let written = json.as_object().into_iter().flatten().filter(move |(key, json)| is_value(json) && !known(key));
        schema::rows(owner, json).map(|row| row.0).chain(written.map(|(key, _)| key.as_str()))
    }

    pub fn get(&mut self, handle: Handle, key: &str) -> Option<&Datum> {
        self.slot(handle, key).map(|slot| &slot.value)
    }

    pub fn flag(&mut self, layer: usize, key: &str) -> bool {
        self.handle(Owner::Layer { layer }).is_some_and(|handle| self.get(handle, key) == Some(&Datum::Flag(true)))
    }

    /// The type that a field takes. `Numbers(0)` is for a constant whose width is unknown, which takes any.
    pub fn accepts(&mut self, handle: Handle, key: &str) -> Option<Type> {
        let constant = is_constant(self.owner(handle)?);
        match self.slot(handle, key) {
            Some(Slot { guessed: true, value: Datum::Numbers(_, 1), .. }) | None if constant => Some(Type::Numbers(0)),
            slot => slot.map(|slot| slot.value.kind()),
        }
    }

    /// Writes a value of the type that the field [`accepts`](Self::accepts).
    pub fn set(&mut self, handle: Handle, key: &str, value: Datum) {
        let Some(owner) = self.owner(handle) else { return };
        if value.vector().is_some_and(|vector| !vector.is_finite()) {
            return;
        }
        if !is_constant(owner) && schema::STRUCTURAL.contains(&key) {
            return;
        }
        let mut length = 0;
        if let Datum::Text(text) = &value {
            length = text.len();
            if let (Owner::Layer { layer }, "name") = (owner, key) {
                self.layers.entry(layer).and_modify(|layer| layer.name.clone_from(text));
            }
        }
        match self.slot(handle, key) {
            Some(slot) if slot.value == value => return,
            Some(slot) => {
                let growth = length.saturating_sub(slot.longest);
                slot.longest += growth;
                slot.value = value;
                self.charge(owner, 2 * growth);
            }
            None => self.insert(handle, Slot { sent: None, ..Slot::new(key, value, true, None) }),
        }
        self.touch(handle);
    }

    /// Mirrors what the host does when user properties change. Fields that scripts wrote are sent again, so the two
    /// sides agree even if the host lets a script's value outrank the property.
    pub fn rebind(&mut self, changed: impl Fn(&str) -> bool) {
        let mut resent = Vec::new();
        for (handle, part) in &mut self.parts {
            for slot in &mut part.slots {
                let user = slot.user.as_ref().filter(|user| changed(&user.name));
                let Some(value) = user.and_then(|user| slot.value.kind().resolve(user, &self.values)) else { continue };
                slot.value = inward(part.owner, &slot.key, value);
                slot.sent = (!slot.overridden).then(|| slot.value.clone());
                resent.extend(slot.overridden.then_some(*handle));
            }
        }
        resent.sort_unstable();
        resent.into_iter().for_each(|handle| self.touch(handle));
    }

    /// Takes note of numbers that the host has written itself.
    pub(super) fn observe(&mut self, owner: Owner, key: &str, vector: Vec4) {
        if let Some(slot) = self.handle(owner).and_then(|handle| self.slot(handle, key))
            && let (Type::Numbers(width), true) = (slot.value.kind(), vector.is_finite())
        {
            slot.value = inward(owner, key, Datum::numbers(vector, width));
            slot.sent = Some(slot.value.clone());
        }
    }

    /// Takes note of a constant's true type, and of its value where no file gives one.
    pub(super) fn declare(&mut self, Field { owner, key }: &Field, default: Datum) {
        let Some(handle) = self.handle(*owner).filter(|_| is_constant(*owner)) else { return };
        let known = self.parts[&handle].slots.iter().any(|slot| slot.key == *key);
        if !known && let Some(slot) = self.read_slot(*owner, key, Some(default)) {
            self.insert(handle, slot);
        }
    }

    fn slot(&mut self, handle: Handle, key: &str) -> Option<&mut Slot> {
        let part = self.parts.get(&handle)?;
        let index = part.slots.iter().position(|slot| slot.key == key).unwrap_or(part.slots.len());
        if index == part.slots.len() {
            let slot = self.read_slot(part.owner, key, self.default(part.owner, key))?;
            self.insert(handle, slot);
        }
        self.parts.get_mut(&handle)?.slots.get_mut(index)
    }

    fn insert(&mut self, handle: Handle, slot: Slot) {
        let bytes = size_of::<Slot>() + slot.key.len();
        let Some(part) = self.parts.get_mut(&handle) else { return };
        part.slots.push(slot);
        let owner = part.owner;
        self.charge(owner, bytes);
    }

    fn default(&self, owner: Owner, key: &str) -> Option<Datum> {
        let json = self.json(owner);
        let (_, kind, default) = schema::rows(owner, json).find(|row| row.0 == key)?;
        if let (Owner::Layer { .. }, "size", None, Some(model)) = (owner, key, json.get(key), json["image"].as_str())
            && let Some(size) = assets::image_size(&*self.files, model)
        {
            return Some(Datum::numbers(size.extend(0.0).extend(0.0), 2));
        }
        kind.read(&(*default).into())
    }

    fn read_slot(&self, owner: Owner, key: &str, default: Option<Datum>) -> Option<Slot> {
        let mut json = &self.json(owner)[key];
        if let (Value::Null, Owner::Pass { layer, effect, pass }) = (json, owner) {
            let defaults = self.layers.get(&layer)?.effect_defaults(&*self.files, effect);
            json = defaults.get(pass).map_or(json, |constants| &constants[key]);
        }
        let Bound { value: stored, user, .. } = Bound::parse(json, Value::Null);
        let guessed = default.is_none();
        let kind = default.as_ref().map(Datum::kind).or_else(|| Type::of(&stored))?;
        let kind = if is_constant(owner) && !matches!(kind, Type::Numbers(_)) { Type::Numbers(1) } else { kind };
        let chosen = user.as_ref().and_then(|user| kind.resolve(user, &self.values));
        let value = chosen.or_else(|| kind.read(&stored)).or(default)?;
        Some(Slot::new(key, inward(owner, key, value), guessed, user))
    }
}
