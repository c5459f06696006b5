use super::rules::{self, MAX_COUNT, find, find_target, require, stale};
use super::{Buffer, Driver, Options, Pipeline, Resources, Texture, poison};
use crate::{
    BufferId, Device, DeviceInfo, Extent, Format, Frame, FrameMeasurement, PipelineDesc, PipelineId, ReadbackId, Rect,
    Result, SurfaceId, TextureDesc, TextureId, Window,
};
use slotmap::SlotMap;
use std::sync::Arc;

/// Makes a device of `driver`, held to the limits in `options` as well as to its own.
pub fn checked<D: Driver + 'static>(driver: D, options: &Options) -> Box<dyn Device> {
    let mut info = driver.info();
    info.limits = options.limits.map_or(info.limits, |cap| cap.intersect(info.limits));
    Box::new(Checked {
        resources: Resources {
            textures: SlotMap::default(),
            buffers: SlotMap::default(),
            pipelines: SlotMap::default(),
        },
        readbacks: SlotMap::default(),
        surfaces: SlotMap::default(),
        measured: false,
        poisoned: options.validation.then(Frame::default),
        info,
        driver: Gate(driver),
    })
}

struct Checked<D: Driver> {
    resources: Resources<D>,
    readbacks: SlotMap<ReadbackId, Readback<D>>,
    surfaces: SlotMap<SurfaceId, Surface<D>>,
    measured: bool,
    /// Under validation, the frame that the driver is really given.
    poisoned: Option<Frame>,
    info: DeviceInfo,
    driver: Gate<D>,
}

struct Readback<D: Driver> {
    raw: D::Readback,
    bytes: u64,
}

struct Surface<D: Driver> {
    raw: D::Surface,
    size: Extent,
}

/// Brackets each call with [`Driver::enter`] and [`Driver::leave`].
struct Gate<D>(D);

impl<D: Driver> Gate<D> {
    fn call<T>(&mut self, call: impl FnOnce(&mut D) -> Result<T>) -> Result<T> {
        self.0.enter()?;
        let value = call(&mut self.0)?;
        self.0.leave().map(|()| value)
    }

    /// A driver that cannot be entered has lost its objects already.
    fn release<T>(&mut self, objects: impl IntoIterator<Item = T>, destroy: impl Fn(&mut D, T)) {
        if self.0.enter().is_ok() {
            objects.into_iter().for_each(|object| destroy(&mut self.0, object));
        }
    }
}

impl<D: Driver> Device for Checked<D> {
    fn info(&self) -> &DeviceInfo {
        &self.info
    }

    fn create_texture(&mut self, desc: &TextureDesc<'_>) -> Result<TextureId> {
        rules::texture(desc, self.info.limits)?;
        let &TextureDesc { label, size, format, levels, target } = desc;
        self.driver.call(|driver| {
            let raw = driver.create_texture(desc)?;
            let id = self.resources.textures.insert(Texture { raw, size, format, label: label.into(), levels, target });
            if self.poisoned.is_some() {
                poison::fill(driver, &self.resources.textures[id])?;
            }
            Ok(id)
        })
    }

    fn write_texture(&mut self, texture: TextureId, level: u32, region: Rect, texels: &[u8]) -> Result<()> {
        let texture = find(&self.resources.textures, texture, "texture")?;
        rules::texture_write(texture, level, region, texels)?;
        if texels.is_empty() {
            return Ok(());
        }
        self.driver.call(|driver| driver.write_texture(texture, level, region, texels))
    }

    fn destroy_texture(&mut self, texture: TextureId) {
        self.driver.release(self.resources.textures.remove(texture).map(|texture| texture.raw), D::destroy_texture);
    }

    fn create_buffer(&mut self, bytes: u32) -> Result<BufferId> {
        require!((1..=MAX_COUNT).contains(&bytes), "a buffer holds 1 to {MAX_COUNT} bytes, not {bytes}");
        self.driver
            .call(|driver| Ok(self.resources.buffers.insert(Buffer { raw: driver.create_buffer(bytes)?, bytes })))
    }

    fn write_buffer(&mut self, buffer: BufferId, offset: u32, bytes: &[u8]) -> Result<()> {
        let buffer = find(&self.resources.buffers, buffer, "buffer")?;
        let end = u64::from(offset) + bytes.len() as u64;
        require!(end <= buffer.bytes.into(), "a write ends at byte {end} of a buffer of {}", buffer.bytes);
        if bytes.is_empty() {
            return Ok(());
        }
        self.driver.call(|driver| driver.write_buffer(&buffer.raw, offset, bytes))
    }

    fn destroy_buffer(&mut self, buffer: BufferId) {
        self.driver.release(self.resources.buffers.remove(buffer).map(|buffer| buffer.raw), D::destroy_buffer);
    }

    fn create_pipeline(&mut self, desc: &PipelineDesc<'_>) -> Result<PipelineId> {
        rules::pipeline(desc, &self.info)?;
        self.driver.call(|driver| {
            Ok(self.resources.pipelines.insert(Pipeline {
                raw: driver.create_pipeline(desc)?,
                uniform_bytes: desc.uniform_bytes,
                buffers: desc.buffers.to_vec(),
                label: desc.label.into(),
                textures: desc.textures,
                target: desc.target,
            }))
        })
    }

    fn destroy_pipeline(&mut self, pipeline: PipelineId) {
        let raw = self.resources.pipelines.remove(pipeline).map(|pipeline| pipeline.raw);
        self.driver.release(raw, D::destroy_pipeline);
    }

    fn submit(&mut self, frame: &Frame) -> Result<()> {
        rules::frame(frame, &self.resources, &self.info)?;
        let frame = self.poisoned.as_mut().map_or(frame, |copy| poison::spoil_discards(frame, copy));
        self.driver.call(|driver| driver.submit(frame, &self.resources))?;
        self.measured |= frame.measure;
        Ok(())
    }

    fn wait_idle(&mut self) -> Result<()> {
        self.driver.call(D::wait_idle)
    }

    fn read_measurement(&mut self, out: &mut FrameMeasurement) -> Result<()> {
        require!(self.measured, "no frame has been measured");
        out.fragments = None;
        out.commands.clear();
        self.driver.call(|driver| driver.read_measurement(out))
    }

    fn request_readback(&mut self, texture: TextureId) -> Result<ReadbackId> {
        let texture = find_target(&self.resources, texture)?;
        let format = texture.format;
        require!(matches!(format, Format::Rgba8 | Format::R8Uint), "{}: {format:?} cannot be read back", texture.label);
        let bytes = format.bytes(texture.size);
        self.driver.call(|driver| Ok(self.readbacks.insert(Readback { raw: driver.request_readback(texture)?, bytes })))
    }

    fn poll_readback(&mut self, id: ReadbackId, out: &mut [u8]) -> Result<bool> {
        let readback = find(&self.readbacks, id, "readback")?;
        require!(out.len() as u64 == readback.bytes, "the readback has {} bytes, not {}", readback.bytes, out.len());
        let ready = self.driver.call(|driver| driver.poll_readback(&readback.raw, out))?;
        if ready {
            self.cancel_readback(id);
        }
        Ok(ready)
    }

    fn cancel_readback(&mut self, readback: ReadbackId) {
        self.driver.release(self.readbacks.remove(readback).map(|readback| readback.raw), D::destroy_readback);
    }

    fn create_surface(&mut self, window: Arc<dyn Window>, size: Extent) -> Result<SurfaceId> {
        self.driver.call(|driver| Ok(self.surfaces.insert(Surface { raw: driver.create_surface(window)?, size })))
    }

    fn resize_surface(&mut self, surface: SurfaceId, size: Extent) -> Result<()> {
        self.surfaces.get_mut(surface).ok_or_else(|| stale("surface"))?.size = size;
        Ok(())
    }

    fn present(&mut self, surface: SurfaceId, texture: TextureId) -> Result<()> {
        let surface = self.surfaces.get_mut(surface).ok_or_else(|| stale("surface"))?;
        let texture = find_target(&self.resources, texture)?;
        require!(texture.format == Format::Rgba8, "{}: {:?} cannot be presented", texture.label, texture.format);
        let minimized = surface.size.area() == 0;
        if minimized {
            return Ok(());
        }
        self.driver.call(|driver| driver.present(&mut surface.raw, surface.size, texture))
    }

    fn destroy_surface(&mut self, surface: SurfaceId) {
        self.driver.release(self.surfaces.remove(surface).map(|surface| surface.raw), D::destroy_surface);
    }
}

impl<D: Driver> Drop for Checked<D> {
    fn drop(&mut self) {
        let Resources { textures, buffers, pipelines } = &mut self.resources;
        self.driver.release(self.surfaces.drain().map(|(_, surface)| surface.raw), D::destroy_surface);
        self.driver.release(self.readbacks.drain().map(|(_, readback)| readback.raw), D::destroy_readback);
        self.driver.release(pipelines.drain().map(|(_, pipeline)| pipeline.raw), D::destroy_pipeline);
        self.driver.release(buffers.drain().map(|(_, buffer)| buffer.raw), D::destroy_buffer);
        self.driver.release(textures.drain().map(|(_, texture)| texture.raw), D::destroy_texture);
    }
}
