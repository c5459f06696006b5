//! Finds what a scene names: in its own files, our stock code, the user's `assets` folder, and our look-alikes.

use super::stage::Stage;
use super::texture::TextureAsset;
use crate::Cause;
use crate::render::TexelSource;
use emberglass_device::Limits;
use emberglass_formats::files::{Bytes, Files, Layered, normalize};
use emberglass_formats::project::PropertyValues;
use emberglass_formats::texture::Texture;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

/// It lasts for one lowering, because its textures keep their package mapped.
pub(super) struct Assets {
    pub files: Layered,
    pub limits: Limits,
    values: Arc<PropertyValues>,
    textures: FxHashMap<String, Rc<TextureAsset>>,
    pub sources: Vec<Arc<dyn TexelSource>>,
    pub substitutes: BTreeSet<String>,
}

impl Assets {
    pub fn new(stage: &Stage, stock: Option<&Arc<dyn Files>>, limits: Limits) -> Self {
        let mut layers = vec![Arc::clone(&stage.project.files), Arc::new(StockCode)];
        layers.extend(stock.cloned());
        let (textures, sources, substitutes) = Default::default();
        Self { files: Layered(layers), limits, values: Arc::clone(&stage.values), textures, sources, substitutes }
    }

    pub fn texture(&mut self, name: &str) -> Result<Rc<TextureAsset>, Cause> {
        let key = normalize(name)?;
        if let Some(texture) = self.textures.get(&key) {
            return Ok(Rc::clone(texture));
        }
        let number = self.sources.len() as u32;
        let texture = match (Texture::load(&self.files, name)?, emberglass_lookalikes::find(name)) {
            (Some(texture), _) => TextureAsset::stored(number, texture, &self.values, self.limits)?,
            (None, Some(lookalike)) => {
                self.substitutes.extend((!lookalike.exact).then(|| key.clone()));
                TextureAsset::generated(number, name, lookalike)
            }
            (None, None) => {
                return Err(emberglass_formats::Cause::Missing.in_file(format!("materials/{name}.tex")).into());
            }
        };
        self.sources.push(Arc::clone(&texture.texels));
        Ok(Rc::clone(self.textures.entry(key).or_insert(Rc::new(texture))))
    }
}

/// Our stock shaders, headers, models and materials.
struct StockCode;

impl Files for StockCode {
    fn read(&self, path: &str) -> emberglass_formats::Result<Option<Bytes>> {
        Ok(emberglass_shaders_glsl::scene_file(&normalize(path)?).map(Bytes::from))
    }
}
