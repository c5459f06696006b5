//! What surrounds the layers: the clear colour, bloom, and the bars beside a fitted scene.

use super::Lowering;
use super::uniform::{block, constants};
use crate::Cause;
use crate::scene::quantity::Quantity;
use crate::scene::stage::sides;
use emberglass_device::{Blend, Format, Sampler};
use emberglass_graph::{Authored, Draw, Geometry, ImageId, Quad, Sampled, Source, blend};
use glam::Vec2;

impl Lowering<'_> {
    /// A draw of one of the engine's own shaders over a whole target, with its uniforms by name.
    pub(super) fn own_draw(
        &mut self,
        fragment: &'static str,
        textures: &[Sampled],
        values: &[(&str, &[Source])],
        blend: Option<Blend>,
    ) -> Result<Draw, Cause> {
        let shader = self.shaders.own(fragment)?;
        let uniforms = block(&shader.program.interface, |uniform| {
            Ok(values.iter().find(|(name, _)| *name == uniform.name).map_or(Vec::new(), |(_, value)| value.to_vec()))
        })?;
        Ok(Draw::new(Authored { shader, uniforms }, textures.to_vec(), Geometry::Quad(Quad::UNIT), blend))
    }

    /// A clear colour that keeps changing has to be drawn.
    pub(super) fn backdrop(&mut self, cleared: ImageId) -> Result<ImageId, Cause> {
        let color = self.sources(Quantity::ClearColor);
        if matches!(color[0], Source::Const(_)) {
            return Ok(cleared);
        }
        let fill = self.own_draw("fill.frag", &[], &[("fill", &color)], None)?;
        Ok(self.graph.draw("clear colour", cleared, fill))
    }

    pub(super) fn bloom(&mut self, scene: ImageId) -> Result<ImageId, Cause> {
        if !self.assume(|stage| stage.scene.general.bloom.enabled.resolve(&stage.values)) {
            return Ok(scene);
        }
        if self.stage.scene.general.hdr.resolve(&self.stage.values) {
            self.note_gap("general", Cause::Unsupported("HDR bloom".into()));
        }
        let gain_and_threshold = self.sources(Quantity::Bloom);
        let full = sides(self.stage.view.output);
        let [quarter, eighth] = [4.0, 8.0].map(|divisor| self.buffer_size(full / divisor, 2.0));
        let passes = [
            ("bloom / extract", "bloom_extract.frag", quarter, full.recip()),
            ("bloom / across", "bloom_blur.frag", eighth, Vec2::X / sides(eighth)),
            ("bloom / down", "bloom_blur.frag", eighth, Vec2::Y / sides(eighth)),
        ];

        let mut glow = Sampled { image: scene, sampler: Sampler::default() };
        for (label, shader, size, texel) in passes {
            let values = [("gain_and_threshold", &gain_and_threshold[..]), ("texel", &constants(&texel.to_array()))];
            let (onto, draw) = (self.blank(label, size, Format::Rgba8), self.own_draw(shader, &[glow], &values, None)?);
            glow.image = self.graph.draw(label, onto, draw);
        }
        let add = self.own_draw("sample.frag", &[glow], &[], Some(blend::color_only(blend::ADDITIVE)))?;
        Ok(self.graph.draw("bloom / add", scene, add))
    }

    /// Blacks out what lies beyond the scene's edges.
    pub(super) fn bars(&mut self, mut image: ImageId) -> Result<ImageId, Cause> {
        let margin = (0.5 - 0.5 * self.stage.view.span()).max(Vec2::ZERO);
        if (margin * sides(self.stage.view.output)).max_element() < 0.5 {
            return Ok(image);
        }
        let bar = if margin.x > margin.y { margin.with_y(1.0) } else { margin.with_x(1.0) };
        for uv in [[Vec2::ZERO, bar], [Vec2::ONE - bar, Vec2::ONE]] {
            let mut draw = self.own_draw("fill.frag", &[], &[("fill", &constants(&[0.0, 0.0, 0.0, 1.0]))], None)?;
            draw.geometry = Geometry::Quad(Quad { uv, ..Quad::UNIT });
            image = self.graph.draw("bar", image, draw);
        }
        Ok(image)
    }
}
