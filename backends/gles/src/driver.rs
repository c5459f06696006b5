//! The backend's state, and its side of the device interface.

use crate::capabilities;
use crate::convert::{self, created, take_error};
use crate::measure::Clock;
use crate::pipeline::Program;
use crate::platform::{IN_BROWSER, Platform};
use crate::readback::{Fence, Readback};
use crate::replay::Replay;
use crate::texture::{Image, create_sampler};
use emberglass_device::driver::{Driver, FRAMES_IN_FLIGHT, Resources, SamplerState, Texture};
use emberglass_device::{DeviceInfo, Extent, Frame, FrameMeasurement, PipelineDesc, Rect, Result, TextureDesc, Window};
use glow::HasContext;
use std::collections::VecDeque;
use std::sync::Arc;

pub struct Gles<P: Platform> {
    gl: glow::Context,
    platform: P,
    validation: bool,
    samplers: Vec<glow::Sampler>,
    uniforms: glow::Buffer,
    /// The end of each frame in flight, oldest first.
    frames: VecDeque<Fence>,
    clock: Option<Clock>,
}

impl<P: Platform> Gles<P> {
    /// The context is current, and in its initial state.
    pub fn new(gl: glow::Context, platform: P, validation: bool) -> Result<Self> {
        // SAFETY: no memory is passed.
        let uniforms = unsafe {
            gl.disable(glow::DITHER);
            gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            created(&gl, gl.create_buffer())?
        };
        let samplers = SamplerState::all().map(|state| create_sampler(&gl, state)).collect::<Result<_>>()?;
        let (frames, clock) = (VecDeque::with_capacity(FRAMES_IN_FLIGHT), Clock::new(&gl));
        Ok(Self { gl, platform, validation, samplers, uniforms, frames, clock })
    }

    fn throttle_frames(&mut self) -> Result<()> {
        if self.frames.len() == FRAMES_IN_FLIGHT
            && let Some(oldest) = self.frames.pop_front()
        {
            let waited = oldest.wait(&self.gl);
            oldest.delete(&self.gl);
            waited?;
        }
        // Once a frame is often enough to notice a lost context. A browser tells its host instead.
        if IN_BROWSER { Ok(()) } else { take_error(&self.gl) }
    }
}

impl<P: Platform> Driver for Gles<P> {
    type Texture = Image;
    type Buffer = glow::Buffer;
    type Pipeline = Program;
    type Readback = Readback;
    type Surface = P::Surface;

    fn enter(&mut self) -> Result<()> {
        self.platform.activate()
    }

    fn leave(&mut self) -> Result<()> {
        if self.validation { take_error(&self.gl) } else { Ok(()) }
    }

    fn info(&self) -> DeviceInfo {
        capabilities::describe(&self.gl)
    }

    fn create_texture(&mut self, desc: &TextureDesc<'_>) -> Result<Image> {
        Image::new(&self.gl, desc)
    }

    fn write_texture(&mut self, texture: &Texture<Self>, level: u32, region: Rect, texels: &[u8]) -> Result<()> {
        texture.raw.write(&self.gl, texture.format, level, region, texels);
        Ok(())
    }

    fn destroy_texture(&mut self, texture: Image) {
        texture.delete(&self.gl);
    }

    fn create_buffer(&mut self, bytes: u32) -> Result<glow::Buffer> {
        let gl = &self.gl;
        // SAFETY: no memory is passed.
        unsafe {
            let buffer = created(gl, gl.create_buffer())?;
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_size(glow::ARRAY_BUFFER, bytes as i32, glow::DYNAMIC_DRAW);
            take_error(gl).inspect_err(|_| gl.delete_buffer(buffer)).map(|()| buffer)
        }
    }

    fn write_buffer(&mut self, buffer: &glow::Buffer, offset: u32, bytes: &[u8]) -> Result<()> {
        // SAFETY: glow passes the slice with its length.
        unsafe {
            self.gl.bind_buffer(glow::ARRAY_BUFFER, Some(*buffer));
            self.gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, offset as i32, bytes);
        }
        Ok(())
    }

    fn destroy_buffer(&mut self, buffer: glow::Buffer) {
        // SAFETY: between frames no enabled attribute points into it.
        unsafe { self.gl.delete_buffer(buffer) };
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc<'_>) -> Result<Program> {
        Program::new(&self.gl, desc)
    }

    fn destroy_pipeline(&mut self, pipeline: Program) {
        // SAFETY: OpenGL keeps a deleted program for as long as queued commands need it.
        unsafe { self.gl.delete_program(pipeline.handle) };
    }

    fn submit(&mut self, frame: &Frame, resources: &Resources<Self>) -> Result<()> {
        self.throttle_frames()?;
        let gl = &self.gl;
        let mut clock = self.clock.as_mut().filter(|_| frame.measure);
        if let Some(clock) = &mut clock {
            clock.begin(gl, frame.commands.len())?;
        }
        let mut replay = Replay::new(gl, frame, resources, &self.samplers, self.uniforms);
        for command in &frame.commands {
            replay.command(command);
            if let Some(clock) = &mut clock {
                clock.stamp(gl);
            }
        }
        replay.finish();
        self.frames.push_back(Fence::insert(gl)?);
        Ok(())
    }

    fn wait_idle(&mut self) -> Result<()> {
        // SAFETY: neither call takes arguments.
        unsafe {
            if IN_BROWSER {
                self.gl.flush();
                return Ok(());
            }
            self.gl.finish();
        }
        take_error(&self.gl)
    }

    fn read_measurement(&mut self, out: &mut FrameMeasurement) -> Result<()> {
        if let Some(clock) = &self.clock {
            clock.read(&self.gl, out);
        }
        Ok(())
    }

    fn request_readback(&mut self, texture: &Texture<Self>) -> Result<Readback> {
        Readback::start(&self.gl, &texture.raw, texture.format, texture.size)
    }

    fn poll_readback(&mut self, readback: &Readback, out: &mut [u8]) -> Result<bool> {
        readback.poll(&self.gl, out)
    }

    fn destroy_readback(&mut self, readback: Readback) {
        readback.delete(&self.gl);
    }

    fn create_surface(&mut self, window: Arc<dyn Window>) -> Result<P::Surface> {
        self.platform.create_surface(window)
    }

    fn present(&mut self, surface: &mut P::Surface, size: Extent, texture: &Texture<Self>) -> Result<()> {
        let filter = if size == texture.size { glow::NEAREST } else { glow::LINEAR };
        // A window's row 0 is its bottom.
        let [_, _, width, height] = convert::rect(size.into());
        let (whole, flipped) = (convert::rect(texture.size.into()), [0, height, width, 0]);
        self.platform.present(surface, size, || texture.raw.blit(&self.gl, whole, None, flipped, filter))
    }

    fn destroy_surface(&mut self, surface: P::Surface) {
        drop(surface);
    }
}

impl<P: Platform> Drop for Gles<P> {
    /// A host's context outlives the device, so everything is deleted by name.
    fn drop(&mut self) {
        if self.platform.activate().is_err() {
            return;
        }
        let gl = &self.gl;
        self.frames.drain(..).for_each(|fence| fence.delete(gl));
        if let Some(clock) = self.clock.take() {
            clock.delete(gl);
        }
        // SAFETY: the context was just made current, and these objects are not used again.
        unsafe {
            self.samplers.iter().for_each(|&sampler| gl.delete_sampler(sampler));
            gl.delete_buffer(self.uniforms);
        }
    }
}
