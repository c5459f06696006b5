//! One effect: its passes, its buffers, and what those carry from frame to frame.

use super::Lowering;
use super::layer::Layer;
use super::material::Pass;
use super::slot::Slot;
use crate::Cause;
use crate::scene::stage::sides;
use crate::scene::texture::sampler;
use emberglass_device::{Blend, Format, Sampler};
use emberglass_formats::scene::{Action, Bind, Blending, Combos, Condition, Effect, Fbo, MaterialPass};
use emberglass_graph::{Buffer, Draw, Geometry, History, ImageId, Op, Quad, Sampled, blend};
use glam::Vec2;
use rustc_hash::FxBuildHasher;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::Path;

/// Where a layer stands after some of its passes.
pub(super) enum Outcome {
    /// In a buffer.
    Buffer(Sampled),
    /// On its canvas, which is now this image.
    Shown(ImageId),
}

/// One of an effect's named buffers.
struct NamedBuffer<'a> {
    name: &'a str,
    buffer: Buffer,
    sampler: Sampler,
    /// What it holds, once it has been read or written in this frame.
    contents: Option<ImageId>,
    /// What the last frame left in it, if that is read.
    previous: Option<ImageId>,
}

/// An effect, part of the way through its passes.
struct Run<'a> {
    layer: &'a Layer,
    label: String,
    combos: Combos,
    buffers: Vec<NamedBuffer<'a>>,
    composite: ImageId,
    /// The layer's other composite buffer.
    spare: &'a mut Buffer,
}

impl Run<'_> {
    fn allows(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| condition.holds(&self.combos))
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.buffers.iter().position(|buffer| buffer.name == name)
    }

    fn expect(&self, name: &str) -> Result<usize, Cause> {
        self.find(name)
            .ok_or_else(|| Cause::Unsupported(format!("writing to {name}, which the effect does not declare,")))
    }
}

impl Lowering<'_> {
    /// Runs an effect on `composite`. With `may_show`, its last pass can go straight to the canvas.
    pub(super) fn effect(
        &mut self,
        layer: &Layer,
        index: usize,
        composite: ImageId,
        spare: &mut Buffer,
        may_show: bool,
    ) -> Result<Outcome, Cause> {
        let instance = &self.stage.scene.objects[layer.setting.object].effects[index];
        let effect = Effect::load(self.assets.files(), &instance.file)?;
        let folder = Path::new(&instance.file).parent().and_then(Path::file_name).unwrap_or_default();
        let label = format!("{} / {}", layer.label, folder.display());
        let combos = instance.passes.iter().flat_map(|pass| pass.combos.clone()).collect();
        let mut run = Run { layer, label, combos, buffers: Vec::new(), composite, spare };
        for fbo in &effect.fbos {
            if run.allows(&fbo.conditions) {
                run.buffers.push(self.declare(fbo, layer)?);
            }
        }

        let draws = |action: &Action| matches!(action, Action::Draw { .. });
        let last_draw = effect.passes.iter().rposition(|pass| draws(&pass.action) && run.allows(&pass.conditions));
        let mut drawing_passes = 0..;
        let mut shown = None;
        for (number, pass) in effect.passes.iter().enumerate() {
            let place = draws(&pass.action).then(|| drawing_passes.next()).flatten();
            let overrides = place.and_then(|place| instance.passes.get(place));
            match &pass.action {
                _ if !run.allows(&pass.conditions) => {}
                Action::Copy { source, target } => self.copy(&mut run, source, target)?,
                Action::Swap { source, target } => self.swap(&mut run, source, target)?,
                Action::Draw { material, target, binds, .. } => {
                    let material = self.material(material, overrides.unwrap_or(&Default::default()))?;
                    let mut pass = self.bind(&mut run, &material, binds);
                    pass.place = place.map(|place| (index, place));
                    if may_show && target.is_none() && last_draw == Some(number) {
                        pass.setting = layer.setting;
                        shown = Some(self.show(layer, &run.label, pass)?);
                    } else {
                        self.draw_offscreen(&mut run, pass, target.as_deref(), material.blending)?;
                    }
                }
            }
        }
        self.carry_over(&run.buffers, (layer.setting.object, index));
        let buffer = Sampled { image: run.composite, sampler: layer.sampler };
        Ok(shown.map_or(Outcome::Buffer(buffer), Outcome::Shown))
    }

    fn declare<'f>(&mut self, fbo: &'f Fbo, layer: &Layer) -> Result<NamedBuffer<'f>, Cause> {
        let (format, is_float) = match fbo.format.as_str() {
            "r8" => (Format::R8, false),
            "rg88" => (Format::Rg8, false),
            "r16f" => (Format::R16Float, true),
            "rg1616f" => (Format::Rg16Float, true),
            "rgb161616f" | "rgba16161616f" => (Format::Rgba16Float, true),
            _ => (Format::Rgba8, false),
        };
        if is_float && !self.assets.library().limits.float_targets {
            return Err(Cause::Unsupported(format!("on this device, the buffer format {}", fbo.format)));
        }
        let composite = sides(layer.buffer);
        let size =
            fbo.fit.map_or(composite / fbo.scale, |side| (composite * side as f32 / composite.max_element()).round());
        let size = Vec2::new(fbo.width.map_or(size.x, |it| it as f32), fbo.height.map_or(size.y, |it| it as f32));
        let buffer = self.graph.buffer(self.buffer_size(size, 2.0), format);
        Ok(NamedBuffer { name: &fbo.name, buffer, sampler: sampler(false, fbo.repeat), contents: None, previous: None })
    }

    /// What a buffer holds now. Before it is written, that is what the last frame left.
    fn contents(&mut self, run: &mut Run<'_>, index: usize) -> ImageId {
        let named = &mut run.buffers[index];
        *named.contents.get_or_insert_with(|| {
            *named.previous.insert(self.graph.add(format!("{}: {}", run.label, named.name), named.buffer, Op::History))
        })
    }

    /// Any name that is not one of the effect's buffers means the composite.
    fn read(&mut self, run: &mut Run<'_>, name: &str) -> Sampled {
        match run.find(name) {
            Some(index) => Sampled { image: self.contents(run, index), sampler: run.buffers[index].sampler },
            None => Sampled { image: run.composite, sampler: run.layer.sampler },
        }
    }

    fn bind<'m>(&mut self, run: &mut Run<'_>, material: &'m MaterialPass, binds: &[Bind]) -> Pass<'m> {
        let mut pass = Pass::new(material, run.layer.offscreen());
        let named =
            material.inputs.textures.iter().enumerate().filter_map(|(slot, name)| Some((slot, name.as_deref()?)));
        let is_own = |name: &str| run.find(name).is_some() || self.layer_named(name) == Some(pass.setting.object);
        let bound =
            binds.iter().filter(|bind| run.allows(&bind.conditions)).map(|bind| (bind.index, bind.name.as_str()));
        let names: BTreeMap<usize, &str> = named
            .filter(|(_, name)| is_own(name))
            .chain(binds.is_empty().then_some((0, "previous")))
            .chain(bound)
            .collect();
        pass.slots.extend(names.into_iter().map(|(slot, name)| (slot, Slot::Target(self.read(run, name)))));
        pass
    }

    fn draw_offscreen(
        &mut self,
        run: &mut Run<'_>,
        pass: Pass<'_>,
        target: Option<&str>,
        blending: Blending,
    ) -> Result<(), Cause> {
        let target = target.map(|name| run.expect(name)).transpose()?;
        let (authored, textures) = self.shade(pass)?;
        let blend = target.and(match blending {
            Blending::Normal => None,
            Blending::Translucent => Some(Blend { color: blend::TRANSLUCENT, alpha: blend::TRANSLUCENT }),
            Blending::Additive => Some(Blend { color: blend::ADDITIVE, alpha: blend::ADDITIVE }),
        });
        let onto = match target {
            Some(index) if blend.is_some() => self.contents(run, index),
            Some(index) => self.graph.add(&*run.label, run.buffers[index].buffer, Op::Clear([0.0; 4])),
            None => {
                let buffer = std::mem::replace(run.spare, self.graph[run.composite].buffer);
                self.graph.add(&*run.label, buffer, Op::Clear([0.0; 4]))
            }
        };
        let image =
            self.graph.draw(&*run.label, onto, Draw::new(authored, textures, Geometry::Quad(Quad::UNIT), blend));
        match target {
            Some(index) => run.buffers[index].contents = Some(image),
            None => run.composite = image,
        }
        Ok(())
    }

    fn copy(&mut self, run: &mut Run<'_>, source: &str, target: &str) -> Result<(), Cause> {
        let (source, target) = (self.read(run, source), run.expect(target)?);
        run.buffers[target].contents = Some(self.converted(&run.label, source, run.buffers[target].buffer, true)?);
        Ok(())
    }

    fn swap(&mut self, run: &mut Run<'_>, first: &str, second: &str) -> Result<(), Cause> {
        let pairs = [(run.expect(first)?, self.read(run, second)), (run.expect(second)?, self.read(run, first))];
        for (target, source) in pairs {
            run.buffers[target].contents =
                Some(self.converted(&run.label, source, run.buffers[target].buffer, false)?);
        }
        Ok(())
    }

    /// `source` with the size and format of `buffer`. One that already has them is copied only if `must_copy`.
    fn converted(&mut self, label: &str, source: Sampled, buffer: Buffer, must_copy: bool) -> Result<ImageId, Cause> {
        let from = self.graph[source.image].buffer;
        if (from.size, from.format) != (buffer.size, buffer.format) {
            let onto = self.graph.add(label, buffer, Op::Clear([0.0; 4]));
            let draw = self.own_draw("sample.frag", &[source], &[], None)?;
            return Ok(self.graph.draw(label, onto, draw));
        }
        Ok(if must_copy { self.graph.add(label, buffer, Op::Copy(source.image)) } else { source.image })
    }

    fn carry_over(&mut self, buffers: &[NamedBuffer<'_>], owner: (usize, usize)) {
        for buffer in buffers {
            match buffer.previous.zip(buffer.contents) {
                Some((previous, next)) if previous == next => self.graph[previous].op = Op::Clear([0.0; 4]),
                Some((previous, next)) => {
                    self.graph.histories.push(History {
                        previous,
                        next,
                        key: FxBuildHasher.hash_one((owner, buffer.name)),
                    });
                }
                None => {}
            }
        }
    }
}
