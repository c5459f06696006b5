//! A scene's textures: what lowering needs to know of them, and how they decode.

mod cells;
mod generated;
mod stored;

use super::sprites::Sheet;
use super::stage::Lettering;
use crate::Cause;
use crate::render::TexelSource;
use cells::Cells;
use emberglass_device::{Filter, Limits, Sampler, Wrap};
use emberglass_formats::project::{PropertyValues, UserBinding};
use emberglass_formats::texture::{StoredFormat, Texture};
use emberglass_lookalikes::Lookalike;
use generated::{Generated, Lettered};
use glam::{UVec2, Vec2};
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;
use stored::{Reopen, Stored};

/// A texture whose header has been read.
pub(super) struct TextureAsset {
    pub texels: Arc<dyn TexelSource>,
    pub sampler: Sampler,
    pub stored_format: StoredFormat,
    /// Its size with padding.
    pub storage: Vec2,
    /// The part of that which holds the picture.
    pub image: Vec2,
    pub sheet: Option<Arc<Sheet>>,
    /// See [`Texture::is_reducible`](emberglass_graph::Texture::is_reducible).
    pub is_reducible: bool,
    /// The stock texture that it only looks like.
    pub substituted: Option<String>,
    /// The condition of each variant, and whether it held.
    pub variants: Vec<(UserBinding, Option<bool>)>,
    /// The object whose text it is.
    pub text_of: Option<usize>,
}

impl TextureAsset {
    fn plain(texels: Arc<dyn TexelSource>, sampler: Sampler, size: Vec2) -> Self {
        Self {
            texels,
            sampler,
            stored_format: StoredFormat::Rgba8,
            storage: size,
            image: size,
            sheet: None,
            is_reducible: false,
            substituted: None,
            variants: Vec::new(),
            text_of: None,
        }
    }

    pub fn stored(
        texture: Texture,
        reopen: Reopen,
        values: &PropertyValues,
        limits: Limits,
        is_timed: bool,
    ) -> Result<Self, Cause> {
        if texture.is_video() {
            return Err(Cause::Unsupported(format!("the video in {}", texture.name)));
        }
        let (stored, sampling) = (Arc::new(Stored::new(texture.clone(), reopen, values, limits)), texture.sampling);
        let sampler = sampler(sampling.nearest, !(sampling.clamp || sampling.border));
        let conditions = texture.variants.iter().map(|variant| &variant.condition);
        let mut asset = Self {
            stored_format: texture.stored_format,
            image: texture.image_size.as_vec2(),
            sheet: Sheet::of(&texture).map(Arc::new),
            variants: conditions.map(|condition| (condition.clone(), condition.resolve(values))).collect(),
            ..Self::plain(stored.clone(), sampler, texture.storage_size.as_vec2())
        };
        if let Some(sheet) = asset.sheet.as_deref().filter(|_| is_timed && stored.expands) {
            let (cells, sheet) = Cells::cut(stored, &texture, sheet);
            (asset.is_reducible, asset.sampler.wrap) = (cells.levels() == 1, Wrap::Clamp);
            (asset.texels, asset.sheet) = (Arc::new(cells), Some(Arc::new(sheet)));
        }
        Ok(asset)
    }

    pub fn generated(name: &str, lookalike: Lookalike) -> Self {
        let size = UVec2::new(lookalike.width, lookalike.height).as_vec2();
        Self {
            sheet: lookalike.sheet.map(|(columns, rows)| Arc::new(Sheet::grid(size, columns, rows))),
            substituted: (!lookalike.exact).then(|| name.to_owned()),
            ..Self::plain(Arc::new(Generated::new(name, lookalike)), sampler(false, lookalike.repeat), size)
        }
    }

    pub fn lettered(object: usize, lettering: &Arc<Lettering>) -> Self {
        let (texels, size) = (Arc::new(Lettered(Arc::clone(lettering))), lettering.image.padded_size.max(Vec2::ONE));
        Self {
            substituted: lettering.substituted.clone(),
            text_of: Some(object),
            ..Self::plain(texels, Sampler::default(), size)
        }
    }

    /// Whether it has the variants that `values` choose.
    pub fn suits(&self, values: &PropertyValues) -> bool {
        self.variants.iter().all(|(condition, held)| condition.resolve(values) == *held)
    }

    /// The size of the picture that a layer shows of it.
    pub fn shown_size(&self) -> Vec2 {
        self.sheet.as_ref().map_or(self.image, |sheet| sheet.cell)
    }
}

pub(super) fn sampler(nearest: bool, repeat: bool) -> Sampler {
    Sampler {
        filter: if nearest { Filter::Nearest } else { Filter::Linear },
        wrap: if repeat { Wrap::Repeat } else { Wrap::Clamp },
    }
}

/// A hash of some bytes and of whatever says what they mean.
fn identity<'a>(meaning: impl Hash, parts: impl IntoIterator<Item = &'a [u8]>) -> u128 {
    let mut hasher = twox_hash::XxHash3_128::with_seed(rustc_hash::FxBuildHasher.hash_one(meaning));
    parts.into_iter().for_each(|part| hasher.write(part));
    hasher.finish_128()
}
