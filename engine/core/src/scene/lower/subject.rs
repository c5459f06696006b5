//! What a layer shows, whether it is an image, a composition or a text.

use super::slot::Slot;
use super::{Canvas, Lowering};
use crate::Cause;
use crate::scene::stage::aligned_center;
use crate::scene::texture::TextureAsset;
use emberglass_device::{Sampler, Wrap};
use emberglass_formats::scene::{ImageLayer, MaterialPass, Model, ObjectKind, PassInputs};
use glam::{Mat4, Vec2};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A text that goes through a buffer needs a new one when its size leaves this range of the buffer's.
const STRETCHABLE: RangeInclusive<f32> = 0.6..=1.25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// With whether it keeps from the edge of its texture even when it is drawn directly.
    Image {
        is_padded: bool,
    },
    /// A flat colour or a text, which is shown edge to edge.
    Flat,
    Composition {
        is_fullscreen: bool,
        copies_background: bool,
    },
}

pub(super) struct Subject {
    pub kind: Kind,
    pub material: MaterialPass,
    /// What the material has in slot 0, unless it is a composition.
    pub texture: Option<Slot>,
    /// The corners of the part of that texture which is shown.
    pub window: [Vec2; 2],
    /// The texels in that part, which decide the size of the layer's buffers.
    pub texels: Vec2,
    /// The size of its quad.
    pub size: Vec2,
    /// From the space of that quad, which is centred, to the object's.
    pub local: Mat4,
    /// How its buffers are sampled.
    pub sampler: Sampler,
}

impl Lowering<'_> {
    /// `None` for a text that has not been laid out, or cannot be.
    pub(super) fn subject(
        &mut self,
        index: usize,
        canvas: Canvas,
        is_buffered: bool,
    ) -> Result<Option<Subject>, Cause> {
        let object = &self.stage.scene.objects[index];
        match &object.kind {
            ObjectKind::Image(image) => self.image(index, image, canvas).map(Some),
            ObjectKind::Text(_) => self.text(index, is_buffered),
            other => Err(Cause::Unsupported(format!("reading the {} object {object}", other.name()))),
        }
    }

    fn image(&mut self, object: usize, image: &ImageLayer, canvas: Canvas) -> Result<Subject, Cause> {
        let model = Model::load(self.assets.files(), &image.model)?;
        if model.puppet.is_some() {
            self.note_gap(&self.stage.scene.objects[object], Cause::Unsupported("a puppet".into()));
        }
        let material = self.material(&model.material, &image.instance)?;
        self.note_unsupported_combos(object, &material);
        let name = material.inputs.textures.first().and_then(Option::as_deref).filter(|_| !model.passthrough);
        let authored = name.map(|name| self.named(name, canvas, true)).transpose()?;
        let picture = authored.as_ref().filter(|_| !model.solid_layer).map(|texture| self.picture_in(texture));

        self.assume(move |stage| match &stage.scene.objects[object].kind {
            ObjectKind::Image(image) => Some((stage.actors[object].size, image.alignment, image.copy_background)),
            _ => None,
        });
        let size = self.stage.image_size(object, &model, picture.map(|(_, texels)| texels));
        let shift = aligned_center(image.alignment, size);
        let (mut window, mut texels) =
            picture.map_or(([Vec2::ZERO, Vec2::ONE], size.abs()), |(end, texels)| ([Vec2::ZERO, end], texels));

        // The user's picture fills the author's quad, and is cropped rather than distorted.
        let custom = self.custom_image(&material.inputs, 0)?;
        if let Some(custom) = &custom {
            let (_, whole) = self.picture_in(custom);
            texels = (size.abs() * (whole / size.abs()).min_element()).min(whole);
            window = [-0.5, 0.5].map(|side| 0.5 + side * texels / whole);
        }

        let mut sampler = authored.as_ref().filter(|_| !model.solid_layer).map_or(Sampler::default(), Slot::sampler);
        if image.clamp_uvs == Some(true) {
            sampler.wrap = Wrap::Clamp;
        }
        let kind = if model.passthrough {
            Kind::Composition { is_fullscreen: model.fullscreen, copies_background: image.copy_background }
        } else if model.solid_layer {
            Kind::Flat
        } else {
            Kind::Image { is_padded: !model.no_padding }
        };
        let local = Mat4::from_translation(shift.extend(0.0));
        Ok(Subject { kind, material, texture: custom.or(authored), window, texels, size, local, sampler })
    }

    /// The uv at which a texture's picture ends, and its texels.
    fn picture_in(&self, texture: &Slot) -> (Vec2, Vec2) {
        let [storage, image] = self.resolution(texture);
        texture.sheet().map_or((image / storage, image), |sheet| (Vec2::ONE, sheet.cell))
    }

    fn text(&mut self, object: usize, is_buffered: bool) -> Result<Option<Subject>, Cause> {
        self.assume(move |stage| stage.actors[object].text().is_some());
        let lettering = match &self.stage.actors[object].lettering {
            Some(Ok(lettering)) => lettering,
            Some(Err(fault)) => {
                self.note_gap(&self.stage.scene.objects[object], fault);
                return Ok(None);
            }
            None => return Ok(None),
        };
        let texture = TextureAsset::lettered(object, lettering);
        let size = texture.image;
        if is_buffered {
            self.assume(move |stage| {
                let stretch =
                    stage.actors[object].text().map_or(Vec2::ONE, |it| it.image.padded_size.max(Vec2::ONE) / size);
                STRETCHABLE.contains(&stretch.x) && STRETCHABLE.contains(&stretch.y)
            });
        }
        // Without a buffer nothing sees the quad's size, and one that stays the same keeps what is known of its matrix.
        let quad = if is_buffered { size } else { Vec2::ONE };
        Ok(Some(Subject {
            kind: Kind::Flat,
            material: self.material("materials/util/solidlayer.json", &PassInputs::default())?,
            texture: Some(Slot::Texture(Rc::new(texture))),
            window: [Vec2::ZERO, Vec2::ONE],
            texels: size,
            size: quad,
            local: Mat4::from_scale(quad.recip().extend(1.0)),
            sampler: Sampler::default(),
        }))
    }
}
