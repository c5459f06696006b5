//! Histories beyond the frame: emptied, inherited by a new plan, and sealed in memory.

use super::Renderer;
use crate::Cause;
use crate::gpu::Download;
use emberglass_device::{
    Binding, Command, Draw, Format, Frame, Load, PipelineDesc, Sampler, Step, Topology, VertexAttribute, VertexFormat,
    VertexLayout, VertexSource,
};
use emberglass_graph::Shader;

/// Copies of a plan's histories, each with its target, that are on their way to memory.
pub(crate) struct Sealing(Vec<(usize, Download)>);

/// The same, once all have arrived. Nothing can change them.
pub(crate) struct Snapshots(Vec<(usize, Download)>);

impl Sealing {
    pub fn poll(&mut self) -> Result<Option<Snapshots>, Cause> {
        for (_, download) in &mut self.0 {
            if !download.poll()? {
                return Ok(None);
            }
        }
        Ok(Some(Snapshots(std::mem::take(&mut self.0))))
    }
}

impl Renderer {
    pub(super) fn clear_histories(&mut self) -> Result<(), Cause> {
        let clear =
            |target| Command::Pass { target: self.targets.id(target), load: Load::Clear([0.0; 4]), draws: 0..0 };
        let frame =
            Frame { commands: self.plan.histories.iter().map(|it| clear(it.target)).collect(), ..Frame::default() };
        if !frame.commands.is_empty() {
            self.gpu.device().submit(&frame)?;
        }
        Ok(())
    }

    /// Takes over the pixels of each history that `old` also has, resampled by `shader` to their new size.
    pub fn inherit(&mut self, old: &Self, shader: &Shader) -> Result<(), Cause> {
        const CORNERS: [f32; 8] = [0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0, 1.0];
        for history in &self.plan.histories {
            let Some(source) = old.plan.histories.iter().find(|old| old.key == history.key) else { continue };
            let corners = self.gpu.buffer("vertices", size_of_val(&CORNERS) as u64)?;
            let uv = VertexAttribute { location: 0, offset: 0, format: VertexFormat::Float2 };
            let pipeline = self.gpu.pipeline(&PipelineDesc {
                label: &shader.name,
                code: shader.code(self.gpu.info().shader_language).map_err(Clone::clone)?,
                uniform_bytes: 0,
                textures: 1,
                buffers: &[VertexLayout { stride: 8, step: Step::Vertex, attributes: vec![uv] }],
                topology: Topology::TriangleStrip,
                blend: None,
                target: self.plan.targets[history.target].format,
            })?;
            let frame = Frame {
                commands: vec![Command::Pass {
                    target: self.targets.id(history.target),
                    load: Load::Discard,
                    draws: 0..1,
                }],
                draws: vec![Draw {
                    pipeline: pipeline.id,
                    uniform_offset: 0,
                    bindings: 0..1,
                    buffers: [Some(VertexSource { buffer: corners.id, offset: 0 }), None],
                    vertices: 4,
                    instances: 1,
                    scissor: None,
                }],
                bindings: vec![Binding { texture: old.targets.id(source.target), sampler: Sampler::default() }],
                ..Frame::default()
            };
            self.gpu.device().write_buffer(corners.id, 0, bytemuck::cast_slice(&CORNERS))?;
            self.gpu.device().submit(&frame)?;
        }
        Ok(())
    }

    /// Devices read back only RGBA8, so a history of another format stays where it is.
    pub(super) fn can_seal(&self, target: usize) -> bool {
        self.plan.targets[target].format == Format::Rgba8
    }

    pub fn seal(&self) -> Result<Sealing, Cause> {
        let targets = self.plan.histories.iter().map(|history| history.target).filter(|&target| self.can_seal(target));
        let download = |target: usize| {
            let planned = &self.plan.targets[target];
            Ok((target, self.gpu.download(&planned.label, self.targets.id(target), planned.size)?))
        };
        targets.map(download).collect::<Result<_, _>>().map(Sealing)
    }

    /// Makes the targets that were released, and fills the histories again. On failure, none of them is kept.
    pub fn restore(&mut self, snapshots: &Snapshots) -> Result<(), Cause> {
        let mut restore = || {
            self.targets.create_all()?;
            for (target, snapshot) in &snapshots.0 {
                let region = self.plan.targets[*target].size.into();
                self.gpu.device().write_texture(self.targets.id(*target), 0, region, &snapshot.bytes)?;
            }
            Ok(self.gpu.wait_idle()?)
        };
        restore().inspect_err(|_| self.release_scratch(true))
    }
}
