//! What a shader's texture slot can hold, and how names find it.

use super::{Canvas, Lowering};
use crate::Cause;
use crate::scene::quantity::Quantity;
use crate::scene::sprites::{self, Sheet};
use crate::scene::stage::sides;
use crate::scene::texture::TextureAsset;
use emberglass_device::{Extent, Format, Sampler};
use emberglass_formats::scene::{PassInputs, UserTexture};
use emberglass_formats::texture::StoredFormat;
use emberglass_graph::{ImageId, Op, Sampled, Source, Texture, Upload};
use glam::Vec2;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone)]
pub(super) enum Slot {
    Texture(Rc<TextureAsset>),
    Target(Sampled),
}

impl Slot {
    pub fn sheet(&self) -> Option<&Arc<Sheet>> {
        match self {
            Self::Texture(texture) => texture.sheet.as_ref(),
            Self::Target(_) => None,
        }
    }

    pub fn sampler(&self) -> Sampler {
        match self {
            Self::Texture(texture) => texture.sampler,
            Self::Target(target) => target.sampler,
        }
    }

    pub fn stored_format(&self) -> StoredFormat {
        match self {
            Self::Texture(texture) => texture.stored_format,
            Self::Target(_) => StoredFormat::Rgba8,
        }
    }
}

impl Lowering<'_> {
    /// The texture or scene-wide target of this name. See [`Assets::texture`](super::Assets::texture) for `is_timed`.
    pub(super) fn named(&mut self, name: &str, canvas: Canvas, is_timed: bool) -> Result<Slot, Cause> {
        if name == "_rt_FullFrameBuffer" {
            return Ok(self.snapshot(canvas));
        }
        if let Some(object) = self.layer_named(name) {
            return self.result_of(object, canvas).map(Slot::Target);
        }
        if name.starts_with("_rt_") || name.starts_with("_alias_") {
            return Err(Cause::Unsupported(format!("the target {name}")));
        }
        let texture = self.assets.texture(name, &self.stage.values, is_timed)?;
        for (condition, _) in texture.variants.clone() {
            self.assume(move |stage| condition.resolve::<bool>(&stage.values));
        }
        Ok(Slot::Texture(texture))
    }

    /// The picture that the user has chosen for a slot, if there is one.
    pub(super) fn custom_image(&mut self, inputs: &PassInputs, slot: usize) -> Result<Option<Slot>, Cause> {
        let Some(Some(UserTexture::Property(property))) = inputs.user_textures.get(slot).cloned() else {
            return Ok(None);
        };
        let value = self.assume(move |stage| stage.values.get(&property).cloned()).unwrap_or_default();
        Ok(self.assets.custom_image(value.as_str().unwrap_or_default(), &self.stage.values)?.map(Slot::Texture))
    }

    /// The object that a name such as `_rt_imageLayerComposite_12_a` stands for.
    pub(super) fn layer_named(&self, name: &str) -> Option<usize> {
        let id = name.strip_prefix("_rt_imageLayerComposite_")?.trim_end_matches(['_', 'a', 'b']).parse().ok()?;
        self.stage.scene.objects.iter().position(|object| object.id == Some(id))
    }

    fn snapshot(&mut self, canvas: Canvas) -> Slot {
        let image = *self.snapshots.entry(canvas.image).or_insert_with(|| {
            let drawn = self.graph[canvas.image].buffer;
            let buffer = self.graph.buffer(drawn.size, drawn.format);
            self.graph.add("snapshot", buffer, Op::Copy(canvas.image))
        });
        Slot::Target(Sampled { image, sampler: Sampler::default() })
    }

    /// A slot's size with padding, and without.
    pub(super) fn resolution(&self, slot: &Slot) -> [Vec2; 2] {
        match slot {
            Slot::Texture(texture) => [texture.storage, texture.image],
            Slot::Target(target) => [sides(self.graph[target.image].buffer.size); 2],
        }
    }

    /// An image for one draw to read. An open slot reads zero. A sprite sheet follows the object `player`.
    pub(super) fn sampled(&mut self, slot: Option<&Slot>, player: Option<usize>) -> Sampled {
        match slot {
            Some(Slot::Target(target)) => *target,
            Some(Slot::Texture(texture)) => {
                Sampled { image: self.texture_node(texture, player), sampler: texture.sampler }
            }
            None => Sampled {
                image: self.blank("open slot", Extent::new(1, 1), Format::Rgba8),
                sampler: Sampler::default(),
            },
        }
    }

    /// Each use has a node of its own, so that each can keep just the mip levels that it needs.
    fn texture_node(&mut self, texture: &TextureAsset, player: Option<usize>) -> ImageId {
        let page = self.pose(texture.sheet.as_ref(), player)[sprites::PAGE];
        let revision = texture.text_of.and_then(|object| self.sources(Quantity::Text(object))[0].input());
        self.substitutes.extend(texture.substituted.clone());

        let texels = &texture.texels;
        let source = self.textures.iter().position(|known| Arc::ptr_eq(known, texels)).unwrap_or_else(|| {
            self.textures.push(Arc::clone(texels));
            self.textures.len() - 1
        }) as u32;
        texture.text_of.into_iter().for_each(|object| self.supply.add_text(source, object));

        let buffer = self.graph.buffer(texels.size(0, 0), texels.format());
        let (upload, is_reducible) = (Upload { source, levels: 0..texels.levels() }, texture.is_reducible);
        self.graph.add(
            texels.label(),
            buffer,
            Op::Texture(Texture { upload, page, revision, is_reducible, summary: None }),
        )
    }

    /// The sources of a sheet's [`Pose`](sprites::Pose).
    pub(super) fn pose(&mut self, sheet: Option<&Arc<Sheet>>, player: Option<usize>) -> Vec<Source> {
        match sheet {
            Some(sheet) => self.sources(Quantity::Sprite(Arc::clone(sheet), player)),
            None => sprites::WHOLE.map(Source::Const).into(),
        }
    }
}
