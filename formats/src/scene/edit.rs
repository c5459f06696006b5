//! Changes to a scene that is playing.

use std::collections::HashMap;

use super::{General, Object, Scene, hierarchy};
use crate::Cause;
use crate::json::Value;

impl Scene {
    /// Reads the `general` block again.
    pub fn update_general(&mut self, json: &Value) {
        self.general = General::parse(json);
    }

    /// Reads an object again. It keeps its parent and its dependencies.
    pub fn update_object(&mut self, index: usize, json: &Value) {
        let object = &mut self.objects[index];
        let dependencies = std::mem::take(&mut object.dependencies);
        *object = Object { parent: object.parent, dependencies, ..Object::parse(json, &HashMap::new()) };
    }

    /// Adds an object after all the others.
    pub fn push_object(&mut self, json: &Value) {
        let ids = self.objects.iter().enumerate().rev().filter_map(|(index, object)| Some((object.id?, index)));
        let object = Object::parse(json, &ids.collect());
        self.parents_first.push(self.objects.len());
        self.objects.push(object);
    }

    /// Gives an object another parent, unless that would form a cycle.
    pub fn set_parent(&mut self, index: usize, parent: Option<usize>) -> Result<(), Cause> {
        let before = std::mem::replace(&mut self.objects[index].parent, parent);
        self.parents_first =
            hierarchy::parents_first(&self.objects).inspect_err(|_| self.objects[index].parent = before)?;
        Ok(())
    }
}
