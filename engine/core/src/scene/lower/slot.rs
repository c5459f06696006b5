//! What a shader's texture slot can hold, and how names find it.

use super::{Canvas, Lowering};
use crate::Cause;
use crate::scene::quantity::Quantity;
use crate::scene::sprites::{self, Sheet};
use crate::scene::texture::TextureAsset;
use crate::scene::view::sides;
use emberglass_device::{Extent, Format, Sampler};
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
    /// The texture or scene-wide target of this name.
    pub(super) fn named(&mut self, name: &str, canvas: Canvas) -> Result<Slot, Cause> {
        if name == "_rt_FullFrameBuffer" {
            return Ok(self.snapshot(canvas));
        }
        if let Some(object) = self.layer_named(name) {
            return self.result_of(object, canvas);
        }
        if name.starts_with("_rt_") || name.starts_with("_alias_") {
            return Err(Cause::Unsupported(format!("the target {name}")));
        }
        self.assets.texture(name).map(Slot::Texture)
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

    /// An image for one draw to read. An open slot reads zero.
    pub(super) fn sampled(&mut self, slot: Option<&Slot>) -> Sampled {
        match slot {
            Some(Slot::Target(target)) => *target,
            Some(Slot::Texture(texture)) => Sampled { image: self.texture_node(texture), sampler: texture.sampler },
            None => Sampled {
                image: self.blank("open slot", Extent::new(1, 1), Format::Rgba8),
                sampler: Sampler::default(),
            },
        }
    }

    /// Each use has a node of its own, so that each can keep just the mip levels that it needs.
    fn texture_node(&mut self, texture: &TextureAsset) -> ImageId {
        let page = match self.pose(texture.sheet.as_ref())[sprites::PAGE] {
            Source::Input(float) => Some(float),
            Source::Const(_) => None,
        };
        let texels = &texture.texels;
        let buffer = self.graph.buffer(texels.size(0, 0), texels.format());
        let upload = Upload { source: texture.number, levels: 0..texels.levels() };
        self.graph.add(texels.label(), buffer, Op::Texture(Texture { upload, page, summary: None }))
    }

    /// The sources of a sheet's [`Pose`](sprites::Pose).
    pub(super) fn pose(&mut self, sheet: Option<&Arc<Sheet>>) -> Vec<Source> {
        match sheet {
            Some(sheet) => self.sources(&Quantity::Sprite(Arc::clone(sheet))),
            None => sprites::WHOLE.map(Source::Const).into(),
        }
    }
}
