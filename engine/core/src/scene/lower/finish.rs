//! What follows the layers: bloom, and the bars beside a fitted scene.

use super::Lowering;
use super::uniform::{block, constants};
use crate::Cause;
use crate::scene::view::sides;
use emberglass_device::{Blend, Extent, Format, Sampler};
use emberglass_graph::{Authored, Draw, Geometry, ImageId, Op, Quad, Sampled, blend};
use glam::Vec2;

impl Lowering<'_> {
    /// A draw of one of the engine's own shaders over a whole target, with its uniforms by name.
    pub(super) fn own_draw(
        &mut self,
        fragment: &'static str,
        texture: Sampled,
        values: &[(&str, &[f32])],
        blend: Option<Blend>,
    ) -> Result<Draw, Cause> {
        let shader = self.shaders.own(fragment)?;
        let uniforms = block(&shader.program.interface, |uniform| {
            Ok(values.iter().find(|(name, _)| *name == uniform.name).map_or(Vec::new(), |(_, value)| constants(value)))
        })?;
        Ok(Draw::new(Authored { shader, uniforms }, vec![texture], Geometry::Quad(Quad::UNIT), blend))
    }

    pub(super) fn bloom(&mut self, scene: ImageId) -> Result<ImageId, Cause> {
        let (general, values) = (&self.stage.scene.general, &self.stage.values);
        let bloom = &general.bloom;
        if !bloom.enabled.resolve(values) {
            return Ok(scene);
        }
        if general.hdr.resolve(values) {
            self.note_gap("general", Cause::Unsupported("HDR bloom".into()));
        }
        let gain = bloom.tint.resolve(values) * bloom.strength.resolve(values);
        let gain_and_threshold = gain.extend(bloom.threshold.resolve(values)).to_array();
        let full = sides(self.stage.view.output);
        let [quarter, eighth] = [4.0, 8.0].map(|divisor| self.buffer_size(full / divisor, 2.0));
        let passes = [
            ("bloom_extract.frag", quarter, full.recip()),
            ("bloom_blur.frag", eighth, Vec2::X / sides(eighth)),
            ("bloom_blur.frag", eighth, Vec2::Y / sides(eighth)),
        ];

        let mut glow = Sampled { image: scene, sampler: Sampler::default() };
        for (shader, size, texel) in passes {
            let values: [(_, &[f32]); 2] = [("gain_and_threshold", &gain_and_threshold), ("texel", &texel.to_array())];
            let (onto, draw) = (self.blank("bloom", size, Format::Rgba8), self.own_draw(shader, glow, &values, None)?);
            glow.image = self.graph.draw("bloom", onto, draw);
        }
        let add = self.own_draw("sample.frag", glow, &[], Some(blend::color_only(blend::ADDITIVE)))?;
        Ok(self.graph.draw("bloom", scene, add))
    }

    /// Blacks out what lies beyond the scene's edges.
    pub(super) fn bars(&mut self, mut image: ImageId) -> Result<ImageId, Cause> {
        let margin = (0.5 - 0.5 * self.stage.view.span()).max(Vec2::ZERO);
        if (margin * sides(self.stage.view.output)).max_element() < 0.5 {
            return Ok(image);
        }
        let bar = if margin.x > margin.y { margin.with_y(1.0) } else { margin.with_x(1.0) };
        let texel = self.graph.buffer(Extent::new(1, 1), Format::Rgba8);
        let black = self.graph.add("black", texel, Op::Clear([0.0, 0.0, 0.0, 1.0]));
        for uv in [[Vec2::ZERO, bar], [Vec2::ONE - bar, Vec2::ONE]] {
            let mut draw =
                self.own_draw("sample.frag", Sampled { image: black, sampler: Sampler::default() }, &[], None)?;
            draw.geometry = Geometry::Quad(Quad { uv, ..Quad::UNIT });
            image = self.graph.draw("bar", image, draw);
        }
        Ok(image)
    }
}
