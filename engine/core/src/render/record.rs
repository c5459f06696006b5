//! Decides which of a plan's steps are due, and writes them into a frame.

use super::{Feed, PreparedTexture, Renderer};
use crate::Cause;
use crate::profile::zone;
use emberglass_device::{Binding, Command, Draw, Load, VertexSource};
use emberglass_graph::{Action, Place, Rate};
use std::sync::Arc;

/// The work in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    /// Render passes and copies.
    pub passes: u32,
    /// Draw calls.
    pub draws: u32,
    /// A model of the bytes moved: for each draw the pixels written times their bytes, twice when blending, plus the
    /// bytes touched in each texture. Copies, clears and instance uploads count.
    pub traffic_bytes: u64,
}

impl Renderer {
    /// Makes the next frame, or returns `None` if it would be the same picture as the last.
    pub fn record(&mut self, feed: &mut dyn Feed) -> Result<Option<FrameStats>, Cause> {
        zone!("record");
        let mut stats = FrameStats::default();
        let inputs_changed = self.take_inputs(feed.inputs());
        let instances_changed = self.refill_streams(feed, &mut stats)?;
        self.recording.is_pending = !self.is_warm || inputs_changed || instances_changed || self.plan.restless;
        if !self.recording.is_pending {
            return Ok(None);
        }
        if !self.is_warm {
            self.targets.create_all()?;
        }
        stats.traffic_bytes += self.revise_textures(feed)?;

        self.recording.frame.clear();
        self.recording.labels.clear();
        if let Some(copy) = self.targets.protect_output()? {
            self.recording.frame.commands.push(copy);
            self.recording.labels.push("second picture".into());
        }
        for index in 0..self.plan.steps.len() {
            let is_due = match &self.plan.steps[index].rate {
                Rate::Never => false,
                Rate::On(inputs) => !self.is_warm || inputs.iter().any(|input| self.recording.changed[input.index()]),
                Rate::Frame => true,
            };
            if is_due {
                stats.traffic_bytes += self.record_step(index);
            }
        }
        let frame = &self.recording.frame;
        Ok(Some(FrameStats { passes: frame.commands.len() as u32, draws: frame.draws.len() as u32, ..stats }))
    }

    /// Notes which inputs differ from those last shown, and says whether any that is read does.
    fn take_inputs(&mut self, table: &[f32]) -> bool {
        let recording = &mut self.recording;
        table.clone_into(&mut recording.inputs);
        recording.changed.clear();
        recording.changed.extend(
            self.plan
                .inputs
                .all()
                .iter()
                .zip(&self.is_read)
                .map(|(input, &is_read)| is_read && self.shown[input.span()] != table[input.span()]),
        );
        recording.changed.contains(&true)
    }

    fn refill_streams(&mut self, feed: &mut dyn Feed, stats: &mut FrameStats) -> Result<bool, Cause> {
        let mut changed = false;
        for (step, prepared) in self.plan.steps.iter().zip(&mut self.calls) {
            if let Action::Draw(call) = &step.action
                && let Some(stream) = call.stream
                && let Some(buffer) = prepared.as_mut().and_then(|prepared| prepared.stream.as_mut())
            {
                let instances = feed.instances(stream.source);
                stats.traffic_bytes += instances.bytes.len() as u64;
                changed |= buffer.refill(&instances)?;
            }
        }
        Ok(changed)
    }

    /// Uploads the textures whose revision has changed, and returns their bytes.
    fn revise_textures(&mut self, feed: &dyn Feed) -> Result<u64, Cause> {
        let mut bytes = 0;
        for (planned, prepared) in self.plan.textures.iter().zip(&mut self.textures) {
            if let Some(float) = planned.revision
                && (!self.is_warm || self.recording.changed[self.plan.inputs.holding(float).index()])
                && let Some((size, texels)) = feed.texels(planned.upload.source)
            {
                PreparedTexture::revise(prepared, &self.gpu, size, texels)?;
                bytes += texels.len() as u64;
            }
        }
        Ok(bytes)
    }

    /// Returns the step's traffic.
    pub(super) fn record_step(&mut self, index: usize) -> u64 {
        let step = &self.plan.steps[index];
        let (target, traffic) = (self.targets.id(step.target), step.traffic);
        let next_draw = self.recording.frame.draws.len() as u32;
        let pass = |load| Command::Pass { target, load, draws: next_draw..next_draw };
        match step.action {
            Action::Begin(load) => self.begin(index, pass(load)),
            Action::Copy { source, region } => {
                self.begin(index, Command::Copy { source: self.targets.id(source), target, region });
            }
            Action::Draw(_) => {
                let stream = self.calls[index].as_ref().and_then(|call| call.stream.as_ref());
                let (instances, pixels) = stream.map_or((1, 0), |stream| (stream.instances, stream.pixels));
                if instances == 0 {
                    return 0;
                }
                let open = self.recording.frame.commands.last();
                if !matches!(open, Some(Command::Pass { target: open, .. }) if *open == target) {
                    self.begin(index, pass(Load::Keep));
                }
                self.record_draw(index, instances);
                return traffic.bytes(pixels);
            }
        }
        traffic.bytes(0)
    }

    fn begin(&mut self, step: usize, command: Command) {
        self.recording.frame.commands.push(command);
        self.recording.labels.push(Arc::clone(&self.plan.steps[step].label));
    }

    /// Adds a draw to the pass that is open.
    fn record_draw(&mut self, step: usize, instances: u32) {
        let Action::Draw(call) = &self.plan.steps[step].action else { return };
        let first_binding = self.recording.frame.bindings.len() as u32;
        for &(place, sampler) in &call.textures {
            let texture = match place {
                Place::Target(target) => self.targets.id(target),
                Place::Texture(index) => {
                    let page = self.plan.textures[index].page.value(&self.recording.inputs);
                    self.textures[index].as_ref().expect("a released texture is not used again").page(page as usize)
                }
            };
            self.recording.frame.bindings.push(Binding { texture, sampler });
        }

        let prepared = self.calls[step].as_mut().expect("a released call is not made again");
        let frame = &mut self.recording.frame;
        let uniform_offset = (frame.uniforms.len() as u32).next_multiple_of(self.gpu.info().uniform_alignment);
        frame.uniforms.resize(uniform_offset as usize, 0);
        frame.uniforms.extend_from_slice(prepared.uniforms(&self.recording.inputs));
        frame.draws.push(Draw {
            pipeline: prepared.pipeline.id,
            uniform_offset,
            bindings: first_binding..frame.bindings.len() as u32,
            buffers: [
                Some(VertexSource { buffer: self.vertices.id, offset: 4 * call.first_float }),
                prepared.stream.as_ref().map(|stream| VertexSource { buffer: stream.buffer.id, offset: 0 }),
            ],
            vertices: call.vertices,
            instances,
            scissor: call.scissor,
        });
        if let Some(Command::Pass { draws, .. }) = frame.commands.last_mut() {
            draws.end += 1;
        }
    }
}
