//! A scene's shaders, each compiled once.

use crate::Cause;
use crate::profile::zone;
use emberglass_formats::files::Files;
use emberglass_graph::Shader;
use emberglass_shader::{Defines, Program, SceneShader};
use emberglass_shaders_glsl::engine_file;
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Shaders {
    sources: FxHashMap<String, Rc<SceneShader>>,
    compiled: FxHashMap<(String, Defines), Arc<Shader>>,
    own: FxHashMap<&'static str, Arc<Shader>>,
}

impl Shaders {
    /// A scene shader's text and annotations.
    pub fn source(&mut self, files: &dyn Files, name: &str) -> Result<Rc<SceneShader>, Cause> {
        if let Some(source) = self.sources.get(name) {
            return Ok(Rc::clone(source));
        }
        let unreadable = Cell::new(None);
        let read = |path: &str| files.read_text(path).map_err(|error| unreadable.set(Some(error))).ok().flatten();
        let source = SceneShader::load(name, &read);
        if let Some(error) = unreadable.into_inner() {
            return Err(error.into());
        }
        Ok(Rc::clone(self.sources.entry(name.to_owned()).or_insert(Rc::new(source?))))
    }

    pub fn compile(&mut self, name: &str, source: &SceneShader, defines: Defines) -> Result<Arc<Shader>, Cause> {
        zone!("compile shader");
        Ok(Arc::clone(match self.compiled.entry((name.to_owned(), defines)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let program = source.compile(&new.key().1)?;
                new.insert(Shader::new(name, program))
            }
        }))
    }

    /// One of the engine's own fragment shaders, over a quad whose uv is its place on the target.
    pub fn own(&mut self, fragment: &'static str) -> Result<Arc<Shader>, Cause> {
        if !self.own.contains_key(fragment) {
            let [vertex, source] = ["cover.vert", fragment].map(|name| engine_file(name).unwrap_or_default());
            self.own.insert(fragment, Shader::new(fragment, Program::from_glsl(fragment, vertex, source)?));
        }
        Ok(Arc::clone(&self.own[fragment]))
    }
}
