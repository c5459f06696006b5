//! The difference between the world and what the host was last told.

use std::mem::take;

use glam::{Vec4, Vec4Swizzles};

use super::{Datum, World, slot};
use crate::{Change, Field, Owner, ParticleSetting};

impl World {
    pub fn take_changes(&mut self) -> Vec<Change> {
        let mut changes = take(&mut self.created);
        self.take_parents(&mut changes);
        for handle in self.touched.drain(..) {
            let Some(part) = self.parts.get_mut(&handle) else { continue };
            part.touched = false;
            for slot in part.slots.iter_mut().filter(|slot| slot.sent.as_ref() != Some(&slot.value)) {
                slot.sent = Some(slot.value.clone());
                slot.overridden = true;
                changes.push(change(part.owner, &slot.key, slot::outward(part.owner, &slot.key, slot.value.clone())));
            }
            part.playbacks.iter_mut().for_each(|playback| playback.flush(part.owner, &mut changes));
        }
        changes.extend(self.destroyed.drain(..).map(|layer| Change::Destroy { layer }));
        if self.order != self.host_order {
            self.host_order.clone_from(&self.order);
            changes.push(Change::Order(self.order.clone()));
        }
        changes
    }

    /// Ancestors go first, so that no step on the way forms a cycle.
    fn take_parents(&mut self, changes: &mut Vec<Change>) {
        let mut moved = take(&mut self.reparented);
        moved.sort_by_cached_key(|layer| (self.lineage(*layer).count(), *layer));
        for number in moved {
            if let Some(layer) = self.layers.get_mut(&number).filter(|layer| layer.parent != layer.host_parent) {
                layer.host_parent = layer.parent;
                changes.push(Change::SetParent { layer: number, parent: layer.parent });
            }
        }
    }
}

fn change(owner: Owner, key: &str, datum: Datum) -> Change {
    use Datum::{Flag, Numbers, Text};
    if let (Owner::Particles { layer }, Some(setting)) = (owner, datum.vector().and_then(|value| setting(key, value))) {
        return Change::ParticleOverride { layer, setting };
    }
    match (owner, key, datum) {
        (Owner::Layer { layer }, "origin", Numbers(value, _)) => Change::Origin { layer, value: value.xyz() },
        (Owner::Layer { layer }, "angles", Numbers(value, _)) => Change::Angles { layer, value: value.xyz() },
        (Owner::Layer { layer }, "scale", Numbers(value, _)) => Change::Scale { layer, value: value.xyz() },
        (Owner::Layer { layer }, "size", Numbers(value, _)) => Change::Size { layer, value: value.xy() },
        (Owner::Layer { layer }, "color", Numbers(value, _)) => Change::Color { layer, value: value.xyz() },
        (Owner::Layer { layer }, "alpha", Numbers(value, _)) => Change::Alpha { layer, value: value.x },
        (Owner::Layer { layer }, "parallaxDepth", Numbers(value, _)) => {
            Change::ParallaxDepth { layer, value: value.xy() }
        }
        (Owner::Layer { layer }, "visible", Flag(value)) => Change::Visible { layer, value },
        (Owner::Layer { layer }, "text", Text(value)) => Change::Text { layer, value },
        (Owner::Effect { layer, effect }, "visible", Flag(value)) => Change::EffectVisible { layer, effect, value },
        (Owner::Pass { layer, effect, pass }, _, Numbers(value, _)) => {
            Change::EffectConstant { layer, effect, pass, key: key.into(), value }
        }
        (Owner::Material { layer, material }, _, Numbers(value, _)) => {
            Change::MaterialConstant { layer, material, key: key.into(), value }
        }
        (_, _, datum) => Change::Set { field: Field { owner, key: key.into() }, value: datum.into_json() },
    }
}

fn setting(key: &str, value: Vec4) -> Option<ParticleSetting> {
    Some(match key {
        "alpha" => ParticleSetting::Alpha(value.x),
        "size" => ParticleSetting::Size(value.x),
        "speed" => ParticleSetting::Speed(value.x),
        "lifetime" => ParticleSetting::Lifetime(value.x),
        "count" => ParticleSetting::Count(value.x),
        "rate" => ParticleSetting::Rate(value.x),
        "brightness" => ParticleSetting::Brightness(value.x),
        "colorn" => ParticleSetting::Color(value.xyz()),
        "color" => ParticleSetting::Color(value.xyz() / 255.0),
        _ => {
            let index = key.strip_prefix("controlpoint")?.parse().ok().filter(|index| *index < 8)?;
            ParticleSetting::ControlPoint(index, value.xyz())
        }
    })
}
