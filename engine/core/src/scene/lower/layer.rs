//! Image layers: plain, solid, composition, full-screen and project.

use super::effect::Outcome;
use super::material::{Pass, Setting};
use super::slot::Slot;
use super::{Canvas, Lowering, blend_on_canvas};
use crate::Cause;
use crate::scene::quantity::{Lens, Transform};
use crate::scene::view::{orthographic, sides};
use emberglass_device::{Extent, Format, Sampler, Wrap};
use emberglass_formats::scene::{Blending, EffectInstance, ImageLayer, MaterialPass, Model, ObjectKind, PassInputs};
use emberglass_graph::{Draw, Geometry, ImageId, Quad, Sampled};
use glam::{Mat4, Vec2};
use std::collections::BTreeMap;

/// How far an on-screen quad keeps from the edge of its texture, in texels.
const INSET: f32 = 0.15;

/// The `colorBlendMode` that is drawn by additive blending.
const ADD: u32 = 31;

/// An image object, ready to draw on one canvas.
pub(super) struct Layer<'a> {
    pub label: String,
    image: &'a ImageLayer,
    model: Model,
    material: MaterialPass,
    /// What its material has in slot 0, unless it is a composition.
    texture: Option<Slot>,
    effects: Vec<&'a EffectInstance>,
    /// The size of its quad in its own space.
    size: Vec2,
    /// The size of the buffers that its effects work in.
    pub buffer: Extent,
    pub sampler: Sampler,
    /// The `colorBlendMode` that needs the scene behind it, if it has one.
    blend_mode: Option<u32>,
    blending: Blending,
    /// For a draw on the canvas.
    pub setting: Setting,
}

impl Layer<'_> {
    /// The setting of a draw that fills a buffer.
    pub fn offscreen(&self) -> Setting {
        Setting { draw: Transform::IDENTITY, is_offscreen: true, ..self.setting }
    }

    /// Its quad on the canvas, with uv up to `uv`, where the texture has `texels` texels.
    fn quad(&self, uv: Vec2, texels: Vec2, is_inset: bool) -> Quad {
        let is_flat = self.model.solid_layer || self.model.passthrough;
        let inset = if is_inset && !is_flat { INSET * uv / texels } else { Vec2::ZERO };
        Quad { position: Quad::UNIT.position.map(|corner| corner * 0.5 * self.size), uv: [inset, uv - inset] }
    }
}

impl<'a> Lowering<'a> {
    /// Draws an image object on a canvas.
    pub(super) fn layer(&mut self, object: usize, canvas: Canvas) -> Result<ImageId, Cause> {
        let layer = self.load_layer(object, canvas)?;
        if layer.effects.is_empty() && layer.blend_mode.is_none() && !self.members.contains_key(&Some(object)) {
            return if layer.model.passthrough { Ok(canvas.image) } else { self.draw_directly(&layer) };
        }
        let is_read = self.stage.scene.objects.iter().any(|reader| reader.dependencies.contains(&object));
        let outcome = match is_read {
            true => Outcome::Buffer(self.result_of(object, canvas)?),
            false => self.composite(&layer, layer.blend_mode.is_none())?,
        };
        match outcome {
            Outcome::Shown(image) => Ok(image),
            Outcome::Buffer(result) => self.place(&layer, result),
        }
    }

    /// A layer's buffer after all of its effects, for another layer to read.
    pub(super) fn result_of(&mut self, object: usize, canvas: Canvas) -> Result<Slot, Cause> {
        if let Some(known) = self.results.get(&object) {
            return known.clone().ok_or_else(|| Cause::Unsupported("a cycle of layers that read each other".into()));
        }
        self.results.insert(object, None);
        let outcome = self.nested(|this| {
            let layer = this.load_layer(object, canvas)?;
            this.composite(&layer, false)
        });
        self.results.remove(&object);
        let Outcome::Buffer(result) = outcome? else { unreachable!("only a layer that may be shown is shown") };
        self.results.insert(object, Some(result.clone()));
        Ok(result)
    }

    /// Draws the last pass of a layer on its canvas.
    pub(super) fn show(&mut self, layer: &Layer<'_>, label: &str, pass: Pass<'_>) -> Result<ImageId, Cause> {
        self.show_quad(layer, label, pass, layer.quad(Vec2::ONE, sides(layer.buffer), true))
    }

    fn show_quad(&mut self, layer: &Layer<'_>, label: &str, pass: Pass<'_>, quad: Quad) -> Result<ImageId, Cause> {
        let canvas = layer.setting.canvas;
        let blend = layer.blend_mode.map_or(blend_on_canvas(layer.blending, canvas), |_| None);
        let (authored, textures) = self.shade(pass)?;
        Ok(self.graph.draw(label, canvas.image, Draw::new(authored, textures, Geometry::Quad(quad), blend)))
    }

    fn load_layer(&mut self, index: usize, canvas: Canvas) -> Result<Layer<'a>, Cause> {
        let (stage, values) = (self.stage, &self.stage.values);
        let object = &stage.scene.objects[index];
        let ObjectKind::Image(image) = &object.kind else {
            return Err(Cause::Unsupported(format!("reading the {} object {object}", object.kind.name())));
        };
        let model = Model::load(&self.assets.files, &image.model)?;
        if model.puppet.is_some() {
            self.note_gap(object, Cause::Unsupported("a puppet".into()));
        }
        let material = self.material(&model.material, &image.instance)?;
        self.note_unsupported_combos(index, &material);
        let name = material.inputs.textures.first().and_then(Option::as_deref).filter(|_| !model.passthrough);
        let texture = name.map(|name| self.named(name, canvas)).transpose()?;

        let texels = texture.as_ref().filter(|_| !model.solid_layer).map(|texture| match texture {
            Slot::Texture(texture) => texture.shown_size(),
            target => self.resolution(target)[1],
        });
        let stated = object.size.as_ref().map(|size| size.resolve(values)).or(model.size);
        let size = match () {
            () if model.fullscreen => sides(stage.view.output),
            () if model.project_layer => stage.view.size(),
            () => texels.filter(|_| model.autosize).or(stated).or(texels).unwrap_or(stage.view.size()),
        };

        let shift = -0.5 * size * Vec2::new(image.alignment.x.into(), image.alignment.y.into());
        let transform = match model.fullscreen {
            true => Transform { lens: Lens::Fixed(orthographic(size)), ..Transform::IDENTITY },
            false => Transform {
                lens: canvas.lens.unwrap_or(Lens::Camera { perspective: object.perspective.resolve(values) }),
                object: Some(index),
                local: Mat4::from_translation(shift.extend(0.0)),
            },
        };
        let square = transform.after(Mat4::from_scale((0.5 * size).extend(1.0)));

        let mut sampler = texture.as_ref().filter(|_| !model.solid_layer).map_or(Sampler::default(), Slot::sampler);
        if image.clamp_uvs == Some(true) {
            sampler.wrap = Wrap::Clamp;
        }
        let mode = object.color_blend_mode.resolve(values);
        Ok(Layer {
            label: object.name.clone(),
            effects: object.effects.iter().filter(|effect| effect.visible.resolve(values)).collect(),
            buffer: self.buffer_size(texels.unwrap_or(size.abs()), 4.0),
            blend_mode: (mode != 0 && mode != ADD).then_some(mode),
            blending: if mode == ADD { Blending::Additive } else { material.blending },
            setting: Setting { object: index, canvas, draw: transform, layer: transform, square, is_offscreen: false },
            image,
            model,
            material,
            texture,
            size,
            sampler,
        })
    }

    /// The pass that draws a layer's own material, with the uv and the texels that its picture spans.
    fn base_pass<'l>(&self, layer: &'l Layer<'_>, setting: Setting) -> (Pass<'l>, Vec2, Vec2) {
        let mut pass = Pass::new(&layer.material, setting);
        let Some(texture) = &layer.texture else { return (pass, Vec2::ONE, layer.size) };
        if let Some(sheet) = texture.sheet() {
            pass.defines.insert("SPRITESHEET".to_owned(), 1);
            return (pass, Vec2::ONE, sheet.cell);
        }
        let [storage, image] = self.resolution(texture);
        (pass, image / storage, image)
    }

    fn draw_directly(&mut self, layer: &Layer<'_>) -> Result<ImageId, Cause> {
        let (pass, uv, texels) = self.base_pass(layer, layer.setting);
        self.show_quad(layer, &layer.label, pass, layer.quad(uv, texels, !layer.model.no_padding))
    }

    /// Draws a layer into a buffer, and runs its effects. With `may_show`, the last pass can go straight to the canvas.
    fn composite(&mut self, layer: &Layer<'_>, may_show: bool) -> Result<Outcome, Cause> {
        let mut image = self.blank(&layer.label, layer.buffer, Format::Rgba8);
        let mut spare = self.graph.buffer(layer.buffer, Format::Rgba8);
        if !layer.model.passthrough || layer.image.copy_background {
            let (pass, uv, _) = self.base_pass(layer, layer.offscreen());
            let (authored, textures) = self.shade(pass)?;
            let quad = Geometry::Quad(Quad { uv: [Vec2::ZERO, uv], ..Quad::UNIT });
            image = self.graph.draw(&*layer.label, image, Draw::new(authored, textures, quad, None));
        }
        let Setting { object, square, canvas, .. } = layer.setting;
        let lens = square.object.map(|object| Lens::Inside { object, frame: square.local }).or(canvas.lens);
        image = self.nested(|this| this.draw_members(Some(object), Canvas { image, lens }))?;

        for (number, effect) in layer.effects.iter().enumerate() {
            let is_last = may_show && number + 1 == layer.effects.len();
            let outcome = self.effect(layer, effect, image, &mut spare, is_last);
            match self.or_gap(format_args!("{}, {}", self.stage.scene.objects[object], effect.file), outcome)? {
                Some(Outcome::Buffer(Slot::Target(result))) => image = result.image,
                Some(shown) => return Ok(shown),
                None => {}
            }
        }
        Ok(Outcome::Buffer(Slot::Target(Sampled { image, sampler: layer.sampler })))
    }

    /// Draws a finished buffer on the canvas, in the layer's blend mode.
    fn place(&mut self, layer: &Layer<'_>, result: Slot) -> Result<ImageId, Cause> {
        let pass = Pass {
            shader: "layerblend",
            inputs: &PassInputs::default(),
            setting: layer.setting,
            slots: BTreeMap::from([(0, result)]),
            defines: [("BLENDMODE".to_owned(), layer.blend_mode.unwrap_or(0).into())].into(),
        };
        self.show(layer, &layer.label, pass)
    }
}
