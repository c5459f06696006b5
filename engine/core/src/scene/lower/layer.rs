//! How a layer reaches its canvas: directly, or through buffers and effects.

use super::effect::Outcome;
use super::material::{Pass, Setting};
use super::slot::Slot;
use super::subject::{Kind, Subject};
use super::{Canvas, Lowering, blend_on_canvas};
use crate::Cause;
use crate::scene::quantity::{Lens, Quantity, Transform};
use crate::scene::stage::{orthographic, sides};
use emberglass_device::{Extent, Format, Sampler};
use emberglass_formats::scene::{Blending, PassInputs};
use emberglass_graph::{Draw, Geometry, ImageId, Quad, Sampled};
use glam::{Mat4, Vec2};
use std::collections::BTreeMap;

/// How far an on-screen quad keeps from the edge of its texture, in texels.
const INSET: f32 = 0.15;

/// The `colorBlendMode` that is drawn by additive blending.
const ADD: u32 = 31;

/// An image or a text, ready to draw on one canvas.
pub(super) struct Layer {
    pub label: String,
    subject: Subject,
    /// The effects that may run, each with whether it always does.
    effects: Vec<(usize, bool)>,
    /// The size of the buffers that its effects work in.
    pub buffer: Extent,
    pub sampler: Sampler,
    /// The `colorBlendMode` that needs the scene behind it, if it has one.
    blend_mode: Option<u32>,
    blending: Blending,
    /// For a draw on the canvas.
    pub setting: Setting,
}

impl Layer {
    /// The setting of a draw that fills a buffer.
    pub fn offscreen(&self) -> Setting {
        Setting { draw: Transform::IDENTITY, is_offscreen: true, ..self.setting }
    }

    /// Its quad on the canvas. If `uv` spans `texels`, the quad keeps from their edge.
    fn quad(&self, [from, to]: [Vec2; 2], texels: Option<Vec2>) -> Quad {
        let inset = texels.map_or(Vec2::ZERO, |texels| INSET * (to - from) / texels);
        Quad {
            position: Quad::UNIT.position.map(|corner| corner * 0.5 * self.subject.size),
            uv: [from + inset, to - inset],
        }
    }

    /// The pass that draws its own material.
    fn base_pass(&self, setting: Setting) -> Pass<'_> {
        let mut pass = Pass::new(&self.subject.material, setting);
        let texture = self.subject.texture.as_ref();
        pass.defines.extend(texture.and_then(Slot::sheet).map(|_| ("SPRITESHEET".to_owned(), 1)));
        pass.slots.extend(texture.map(|texture| (0, texture.clone())));
        pass
    }
}

impl Lowering<'_> {
    /// Draws an image or a text on a canvas.
    pub(super) fn layer(&mut self, object: usize, canvas: Canvas) -> Result<ImageId, Cause> {
        let Some(layer) = self.load_layer(object, canvas, false)? else { return Ok(canvas.image) };
        if layer.effects.is_empty() && layer.blend_mode.is_none() && !self.members.contains_key(&Some(object)) {
            return self.draw_directly(&layer);
        }
        let outcome = match self.stage.is_read(object) {
            true => Outcome::Buffer(self.result_of(object, canvas)?),
            false => self.composite(&layer, layer.blend_mode.is_none())?,
        };
        match outcome {
            Outcome::Shown(image) => Ok(image),
            Outcome::Buffer(result) => self.place(&layer, result),
        }
    }

    /// A layer's buffer after all of its effects, for another layer to read.
    pub(super) fn result_of(&mut self, object: usize, canvas: Canvas) -> Result<Sampled, Cause> {
        if let Some(known) = self.results.get(&object) {
            return known.ok_or_else(|| Cause::Unsupported("a cycle of layers that read each other".into()));
        }
        self.results.insert(object, None);
        let outcome = self.nested(|this| match this.load_layer(object, canvas, true)? {
            Some(layer) => this.composite(&layer, false),
            None => Ok(Outcome::Buffer(this.sampled(None, None))),
        });
        self.results.remove(&object);
        let Outcome::Buffer(result) = outcome? else { unreachable!("only a layer that may be shown is shown") };
        self.results.insert(object, Some(result));
        Ok(result)
    }

    /// Draws the last pass of a layer on its canvas.
    pub(super) fn show(&mut self, layer: &Layer, label: &str, pass: Pass<'_>) -> Result<ImageId, Cause> {
        let texels = matches!(layer.subject.kind, Kind::Image { .. }).then(|| sides(layer.buffer));
        self.show_quad(layer, label, pass, layer.quad(Quad::UNIT.uv, texels))
    }

    pub(super) fn is_in_perspective(&mut self, object: usize) -> bool {
        self.assume(move |stage| stage.scene.objects[object].perspective.resolve(&stage.values))
    }

    fn show_quad(&mut self, layer: &Layer, label: &str, pass: Pass<'_>, quad: Quad) -> Result<ImageId, Cause> {
        let canvas = layer.setting.canvas;
        let blend = layer.blend_mode.map_or(blend_on_canvas(layer.blending, canvas), |_| None);
        let (authored, textures) = self.shade(pass)?;
        Ok(self.graph.draw(label, canvas.image, Draw::new(authored, textures, Geometry::Quad(quad), blend)))
    }

    fn load_layer(&mut self, index: usize, canvas: Canvas, is_read: bool) -> Result<Option<Layer>, Cause> {
        let object = &self.stage.scene.objects[index];
        let switches =
            (0..object.effects.len()).map(|effect| (effect, self.switch(Quantity::EffectShown(index, effect))));
        let effects: Vec<_> =
            switches.filter(|(_, is_on)| *is_on != Some(false)).map(|(it, is_on)| (it, is_on.is_some())).collect();
        let mode = self.assume(move |stage| stage.scene.objects[index].color_blend_mode.resolve(&stage.values));
        let blend_mode = (mode != 0 && mode != ADD).then_some(mode);
        let is_buffered = is_read || !effects.is_empty() || blend_mode.is_some();
        let Some(subject) = self.subject(index, canvas, is_buffered)? else { return Ok(None) };

        let layer = match subject.kind {
            Kind::Composition { is_fullscreen: true, .. } => {
                Transform { lens: Lens::Fixed(orthographic(subject.size)), ..Transform::IDENTITY }
            }
            _ => {
                let lens = canvas.lens.unwrap_or(Lens::Camera { perspective: self.is_in_perspective(index) });
                Transform { lens, object: Some(index), local: subject.local, gate: None }
            }
        };
        let draw = Transform { gate: self.switch(Quantity::Shown(index)).is_none().then_some(index), ..layer };
        let square = layer.after(Mat4::from_scale((0.5 * subject.size).extend(1.0)));
        Ok(Some(Layer {
            label: object.name.clone(),
            effects,
            buffer: self.buffer_size(subject.texels, 4.0),
            sampler: subject.sampler,
            blend_mode,
            blending: if mode == ADD { Blending::Additive } else { subject.material.blending },
            setting: Setting { object: index, canvas, draw, layer, square, is_offscreen: false },
            subject,
        }))
    }

    fn draw_directly(&mut self, layer: &Layer) -> Result<ImageId, Cause> {
        let texels = match layer.subject.kind {
            Kind::Composition { .. } => return Ok(layer.setting.canvas.image),
            Kind::Image { is_padded } => is_padded.then_some(layer.subject.texels),
            Kind::Flat => None,
        };
        self.show_quad(layer, &layer.label, layer.base_pass(layer.setting), layer.quad(layer.subject.window, texels))
    }

    /// Draws a layer into a buffer, and runs its effects. With `may_show`, the last pass can go straight to the canvas.
    fn composite(&mut self, layer: &Layer, may_show: bool) -> Result<Outcome, Cause> {
        let mut image = self.blank(&layer.label, layer.buffer, Format::Rgba8);
        let mut spare = self.graph.buffer(layer.buffer, Format::Rgba8);
        if !matches!(layer.subject.kind, Kind::Composition { copies_background: false, .. }) {
            let (authored, textures) = self.shade(layer.base_pass(layer.offscreen()))?;
            let quad = Geometry::Quad(Quad { uv: layer.subject.window, ..Quad::UNIT });
            image = self.graph.draw(&*layer.label, image, Draw::new(authored, textures, quad, None));
        }
        let Setting { object, square, canvas, .. } = layer.setting;
        let lens = square.object.map(|object| Lens::Inside { object, frame: square.local }).or(canvas.lens);
        image = self.nested(|this| this.draw_members(Some(object), Canvas { image, lens }))?;

        let place = &self.stage.scene.objects[object];
        for (number, &(effect, is_always_on)) in layer.effects.iter().enumerate() {
            let is_last = may_show && is_always_on && number + 1 == layer.effects.len();
            let outcome = self.effect(layer, effect, image, &mut spare, is_last);
            match self.or_gap(format_args!("{place}, {}", place.effects[effect].file), outcome)? {
                Some(Outcome::Buffer(result)) if is_always_on => image = result.image,
                Some(Outcome::Buffer(result)) => image = self.choose(layer, effect, [image, result.image])?,
                Some(shown) => return Ok(shown),
                None => {}
            }
        }
        Ok(Outcome::Buffer(Sampled { image, sampler: layer.sampler }))
    }

    /// The layer without an effect or with it, as the effect's switch stands in each frame.
    fn choose(&mut self, layer: &Layer, effect: usize, images: [ImageId; 2]) -> Result<ImageId, Cause> {
        let is_on = self.sources(Quantity::EffectShown(layer.setting.object, effect));
        let textures = images.map(|image| Sampled { image, sampler: Sampler::default() });
        let draw = self.own_draw("choose.frag", &textures, &[("is_second", &is_on)], None)?;
        let onto = self.blank(&layer.label, layer.buffer, Format::Rgba8);
        Ok(self.graph.draw(&*layer.label, onto, draw))
    }

    /// Draws a finished buffer on the canvas, in the layer's blend mode.
    fn place(&mut self, layer: &Layer, result: Sampled) -> Result<ImageId, Cause> {
        let pass = Pass {
            shader: "layerblend",
            inputs: &PassInputs::default(),
            setting: layer.setting,
            slots: BTreeMap::from([(0, Slot::Target(result))]),
            defines: [("BLENDMODE".to_owned(), layer.blend_mode.unwrap_or(0).into())].into(),
            place: None,
        };
        self.show(layer, &layer.label, pass)
    }
}
