//! What scripts do to the stage.

use super::{Actor, Playhead, Stage};
use crate::Cause;
use emberglass_formats::json::Value;
use emberglass_script::{Change, Field, Owner};
use std::sync::Arc;

/// Sets a key's value in a short list.
fn put<K: PartialEq, V>(list: &mut Vec<(K, V)>, key: K, value: V) {
    match list.iter_mut().find(|(known, _)| *known == key) {
        Some((_, known)) => *known = value,
        None => list.push((key, value)),
    }
}

impl Stage {
    pub fn apply(&mut self, changes: &[Change]) -> Result<(), Cause> {
        for change in changes {
            self.change_cast(change)?;
            if let Some(layer) = self.edit(change) {
                self.actors[layer].resolve(&self.scene.objects[layer], &self.values);
            }
        }
        if !changes.is_empty() {
            self.place_actors();
        }
        Ok(())
    }

    fn change_cast(&mut self, change: &Change) -> Result<(), Cause> {
        match change {
            Change::Create { layer, object } => {
                Arc::make_mut(&mut self.scene).push_object(object);
                match &mut Arc::make_mut(&mut self.source)["objects"] {
                    Value::Array(objects) => objects.push(object.clone()),
                    none => *none = [object.clone()].into(),
                }
                self.actors.push(Actor::new(&self.scene.objects[*layer], &self.values));
                self.order.push(*layer);
            }
            Change::Destroy { layer } => {
                self.order.retain(|other| other != layer);
                let scene = Arc::make_mut(&mut self.scene);
                scene.update_object(*layer, &Value::Null);
                scene.parents_first.retain(|other| other != layer);
                Arc::make_mut(&mut self.source)["objects"][*layer] = Value::Null;
                self.actors[*layer] = Actor::default();
                self.actors[*layer].edits.visible = Some(false);
            }
            Change::SetParent { layer, parent } => {
                Arc::make_mut(&mut self.scene)
                    .set_parent(*layer, *parent)
                    .map_err(|it| it.in_file(&self.project.entry))?;
            }
            Change::Order(order) => self.order.clone_from(order),
            _ => return Ok(()),
        }
        self.casting += 1;
        Ok(())
    }

    /// Returns the object whose fields have to be worked out again, if there is one.
    fn edit(&mut self, change: &Change) -> Option<usize> {
        macro_rules! set {
            ($layer:ident, $field:ident, $value:expr) => {{
                self.actors[*$layer].edits.$field = Some($value);
                return Some(*$layer);
            }};
        }
        match change {
            Change::Origin { layer, value } => set!(layer, origin, *value),
            Change::Angles { layer, value } => set!(layer, angles, *value),
            Change::Scale { layer, value } => set!(layer, scale, *value),
            Change::Size { layer, value } => set!(layer, size, *value),
            Change::Color { layer, value } => set!(layer, color, *value),
            Change::Alpha { layer, value } => set!(layer, alpha, *value),
            Change::Visible { layer, value } => set!(layer, visible, *value),
            Change::ParallaxDepth { layer, value } => set!(layer, parallax_depth, *value),
            Change::Text { layer, value } => set!(layer, text, value.clone()),
            Change::EffectVisible { layer, effect, value } => {
                put(&mut self.actors[*layer].edits.effects_visible, *effect, *value)
            }
            Change::EffectConstant { layer, effect, pass, key, value } => {
                put(&mut self.actors[*layer].edits.constants, (Some((*effect, *pass)), key.clone()), *value);
            }
            Change::MaterialConstant { layer, key, value, .. } => {
                put(&mut self.actors[*layer].edits.constants, (None, key.clone()), *value)
            }
            Change::Sprite { layer, control } => {
                let playhead = &mut self.actors[*layer].playhead;
                *playhead = Playhead::after(*playhead, *control, self.time);
            }
            Change::Set { field, value } => return self.rewrite(field, value),
            _ => {}
        }
        None
    }

    /// Changes a field in the scene's JSON, and reads its owner again.
    fn rewrite(&mut self, Field { owner, key }: &Field, value: &Value) -> Option<usize> {
        let source = Arc::make_mut(&mut self.source);
        let json = match *owner {
            Owner::General => source.get_mut("general")?,
            Owner::Layer { layer } => source.get_mut("objects")?.get_mut(layer)?,
            _ => return None,
        };
        json.as_object_mut()?.insert(key.clone(), value.clone());
        match owner.layer() {
            Some(layer) => Arc::make_mut(&mut self.scene).update_object(layer, json),
            None => {
                Arc::make_mut(&mut self.scene).update_general(json);
                self.read_settings();
            }
        }
        owner.layer()
    }
}
