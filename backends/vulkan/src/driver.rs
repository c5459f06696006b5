//! The backend's state, and its side of the device interface.

use crate::barrier::Barriers;
use crate::gpu::{Gpu, Owned};
use crate::measure::Meter;
use crate::memory::{Buffer, Image};
use crate::pipeline::{Pipeline, create_sampler};
use crate::queue::{Purpose, Queue};
use crate::record::Recorder;
use crate::surface::Surface;
use crate::transfer::Readback;
use ash::vk;
use emberglass_device::driver::{Driver, Options, Resources, SamplerState, Texture};
use emberglass_device::{DeviceInfo, Extent, Frame, FrameMeasurement, PipelineDesc, Rect, Result, TextureDesc, Window};
use gpu_allocator::MemoryLocation;
use std::rc::Rc;
use std::sync::Arc;

pub struct Vulkan {
    /// First, because dropping it waits for the commands that use the other fields.
    pub queue: Queue,
    pub barriers: Barriers,
    pub samplers: Vec<Owned<vk::Sampler>>,
    /// The descriptor set of each draw of the frame being recorded.
    pub sets: Vec<vk::DescriptorSet>,
    meter: Meter,
    pub gpu: Rc<Gpu>,
}

impl Vulkan {
    pub fn open(options: &Options) -> Result<Self> {
        let gpu = Gpu::open(options)?;
        Ok(Self {
            queue: Queue::new(&gpu),
            barriers: Barriers::default(),
            samplers: SamplerState::all().map(|state| create_sampler(&gpu, state)).collect::<Result<_>>()?,
            sets: Vec::new(),
            meter: Meter::default(),
            gpu,
        })
    }
}

impl Driver for Vulkan {
    type Texture = Image;
    type Buffer = Buffer;
    type Pipeline = Pipeline;
    type Readback = Readback;
    type Surface = Surface;

    fn leave(&mut self) -> Result<()> {
        self.gpu.instance.take_complaint()
    }

    fn info(&self) -> DeviceInfo {
        self.gpu.adapter.info.clone()
    }

    fn create_texture(&mut self, desc: &TextureDesc<'_>) -> Result<Image> {
        Image::new(&self.gpu, desc)
    }

    fn write_texture(&mut self, texture: &Texture<Self>, level: u32, region: Rect, texels: &[u8]) -> Result<()> {
        self.upload_texels(texture, level, region, texels)
    }

    fn destroy_texture(&mut self, texture: Image) {
        self.queue.discard(texture);
    }

    fn create_buffer(&mut self, bytes: u32) -> Result<Buffer> {
        let usage = vk::BufferUsageFlags::VERTEX_BUFFER | vk::BufferUsageFlags::TRANSFER_DST;
        Buffer::new(&self.gpu, bytes as usize, usage, MemoryLocation::GpuOnly)
    }

    fn write_buffer(&mut self, buffer: &Buffer, offset: u32, bytes: &[u8]) -> Result<()> {
        self.upload_bytes(buffer, offset, bytes)
    }

    fn destroy_buffer(&mut self, buffer: Buffer) {
        self.queue.discard(buffer);
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc<'_>) -> Result<Pipeline> {
        Pipeline::new(&self.gpu, desc)
    }

    fn destroy_pipeline(&mut self, pipeline: Pipeline) {
        self.queue.discard(pipeline);
    }

    fn submit(&mut self, frame: &Frame, resources: &Resources<Self>) -> Result<()> {
        self.queue.throttle_frames()?;
        self.describe(frame, resources)?;
        let (gpu, commands) = (&self.gpu, self.queue.batch()?.commands);
        let mut recorder = Recorder { gpu, commands, barriers: &mut self.barriers, frame, resources, sets: &self.sets };
        if !frame.measure {
            frame.commands.iter().for_each(|command| recorder.command(command));
            return self.queue.submit(Purpose::Frame).map(drop);
        }
        self.meter.begin(gpu, &mut self.queue, frame.commands.len())?;
        for command in &frame.commands {
            recorder.command(command);
            self.meter.stamp(gpu, commands);
        }
        self.meter.end(gpu, commands);
        self.meter.pending = Some(self.queue.submit(Purpose::Frame)?);
        Ok(())
    }

    fn wait_idle(&mut self) -> Result<()> {
        self.queue.finish()
    }

    fn read_measurement(&mut self, out: &mut FrameMeasurement) -> Result<()> {
        self.meter.read(&self.gpu, &mut self.queue, out)
    }

    fn request_readback(&mut self, texture: &Texture<Self>) -> Result<Readback> {
        self.download(texture)
    }

    fn poll_readback(&mut self, readback: &Readback, out: &mut [u8]) -> Result<bool> {
        let ready = self.queue.poll(readback.batch)?;
        if ready {
            out.copy_from_slice(readback.buffer.mapped());
        }
        Ok(ready)
    }

    fn destroy_readback(&mut self, readback: Readback) {
        // Later frames never touch the buffer, so a finished one need not wait for them.
        if self.queue.poll(readback.batch) != Ok(true) {
            self.queue.discard(readback);
        }
    }

    fn create_surface(&mut self, window: Arc<dyn Window>) -> Result<Surface> {
        Surface::new(&self.gpu, window)
    }

    fn present(&mut self, surface: &mut Surface, size: Extent, texture: &Texture<Self>) -> Result<()> {
        self.show(surface, size, texture)
    }

    fn destroy_surface(&mut self, surface: Surface) {
        self.queue.drain();
        drop(surface);
    }
}
