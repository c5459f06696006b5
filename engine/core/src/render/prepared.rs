//! A plan's draw calls and textures, with what they hold on the device.

use super::{Instances, Uploaded};
use crate::Cause;
use crate::gpu::{Gpu, Owned};
use emberglass_device::{BufferId, DeviceError, Extent, Format, PipelineDesc, PipelineId, TextureDesc, TextureId};
use emberglass_graph::{Call, Source};
use std::rc::Rc;

pub(super) struct PreparedCall {
    pub pipeline: Rc<Owned<PipelineId>>,
    /// The uniform block, with its constants filled in.
    block: Vec<f32>,
    /// Each float of the block that changes, with its place in the input table.
    gathers: Vec<[u32; 2]>,
    pub stream: Option<StreamBuffer>,
}

pub(super) struct StreamBuffer {
    pub buffer: Owned<BufferId>,
    stride: u32,
    pub instances: u32,
    pub pixels: u64,
    /// Whether the last frame that was submitted had any instances.
    was_occupied: bool,
}

impl PreparedCall {
    pub fn new(gpu: &Gpu, label: &str, call: &Call, target: Format) -> Result<Self, Cause> {
        let pipeline = gpu.pipeline(&PipelineDesc {
            label: &call.shader.name,
            code: call.shader.code(gpu.info().shader_language).map_err(Clone::clone)?,
            uniform_bytes: 4 * call.uniforms.len() as u32,
            textures: call.textures.len() as u32,
            buffers: &call.layouts,
            topology: call.topology,
            blend: call.blend,
            target,
        })?;

        let (mut block, mut gathers) = (vec![0.0; call.uniforms.len()], Vec::new());
        for (index, source) in call.uniforms.iter().enumerate() {
            match *source {
                Source::Const(value) => block[index] = value,
                Source::Input(float) => gathers.push([index as u32, float]),
            }
        }

        let stream = call.stream.map(|stream| {
            let buffer = gpu.buffer(label, u64::from(stream.capacity.max(1)) * u64::from(stream.stride))?;
            Ok::<_, Cause>(StreamBuffer { buffer, stride: stream.stride, instances: 0, pixels: 0, was_occupied: false })
        });
        Ok(Self { pipeline, block, gathers, stream: stream.transpose()? })
    }

    /// The floats of the input table that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = u32> {
        self.gathers.iter().map(|&[_, float]| float)
    }

    /// Its uniform block for one frame.
    pub fn uniforms(&mut self, inputs: &[f32]) -> &[u8] {
        for &[index, float] in &self.gathers {
            self.block[index as usize] = inputs[float as usize];
        }
        bytemuck::cast_slice(&self.block)
    }

    pub fn mark_shown(&mut self) {
        if let Some(stream) = &mut self.stream {
            stream.was_occupied = stream.instances > 0;
        }
    }
}

impl StreamBuffer {
    /// Uploads this frame's instances, and says whether the picture may differ because of them.
    pub fn refill(&mut self, instances: &Instances<'_>) -> Result<bool, DeviceError> {
        (self.instances, self.pixels) = (instances.bytes.len() as u32 / self.stride, instances.pixels);
        if self.instances > 0 {
            self.buffer.device().write_buffer(self.buffer.id, 0, instances.bytes)?;
        }
        Ok(self.instances > 0 || self.was_occupied)
    }
}

pub(super) enum PreparedTexture {
    /// It never changes, and may be shared.
    Loaded(Rc<Uploaded>),
    Revised(Owned<TextureId>, Extent),
}

impl PreparedTexture {
    pub fn page(&self, page: usize) -> TextureId {
        match self {
            Self::Loaded(uploaded) => uploaded.page(page),
            Self::Revised(texture, _) => texture.id,
        }
    }

    pub fn revise(slot: &mut Option<Self>, gpu: &Gpu, size: Extent, texels: &[u8]) -> Result<(), Cause> {
        let texture = match slot.take() {
            Some(Self::Revised(texture, known)) if known == size => texture,
            _ => gpu.texture(&TextureDesc { label: "text", size, format: Format::Rgba8, levels: 1, target: false })?,
        };
        gpu.device().write_texture(texture.id, 0, size.into(), texels)?;
        *slot = Some(Self::Revised(texture, size));
        Ok(())
    }
}
