//! Fences, and reading a target through a pixel buffer without stalling.

use crate::convert::{self, created, take_error};
use crate::platform::IN_BROWSER;
use crate::texture::Image;
use emberglass_device::{DeviceError, Extent, Format, Result};
use glow::{HasContext, PIXEL_PACK_BUFFER};

/// Marks a point in the context's commands.
pub struct Fence(glow::Fence);

impl Fence {
    /// Also flushes, so that the GPU starts on everything before it.
    pub fn insert(gl: &glow::Context) -> Result<Self> {
        // SAFETY: no memory is passed.
        unsafe {
            let fence = created(gl, gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0))?;
            gl.flush();
            Ok(Self(fence))
        }
    }

    fn reached_within(&self, gl: &glow::Context, nanoseconds: i32) -> Result<bool> {
        // SAFETY: the fence is live.
        match unsafe { gl.client_wait_sync(self.0, 0, nanoseconds) } {
            glow::ALREADY_SIGNALED | glow::CONDITION_SATISFIED => Ok(true),
            glow::TIMEOUT_EXPIRED => Ok(false),
            _ => take_error(gl).and(Err(DeviceError::DeviceLost)),
        }
    }

    /// Blocks until the GPU has passed it, where blocking is allowed.
    pub fn wait(&self, gl: &glow::Context) -> Result<()> {
        while !IN_BROWSER && !self.reached_within(gl, i32::MAX)? {}
        Ok(())
    }

    pub fn delete(self, gl: &glow::Context) {
        // SAFETY: the fence is live, and is consumed.
        unsafe { gl.delete_sync(self.0) };
    }
}

pub struct Readback {
    buffer: glow::Buffer,
    fence: Fence,
    bytes: i32,
    /// Whether each texel came as four 32-bit integers, the only form in which every driver reads an integer target.
    widened: bool,
}

impl Readback {
    pub fn start(gl: &glow::Context, image: &Image, format: Format, size: Extent) -> Result<Self> {
        let widened = format == Format::R8Uint;
        let (channels, component, texel_bytes) =
            if widened { (glow::RGBA_INTEGER, glow::UNSIGNED_INT, 16) } else { (glow::RGBA, glow::UNSIGNED_BYTE, 4) };
        let bytes = i32::try_from(size.area() * texel_bytes).map_err(|_| DeviceError::OutOfMemory)?;
        let [x, y, width, height] = convert::rect(size.into());
        // SAFETY: the pixels go to a buffer object of their size, not to our memory.
        unsafe {
            let buffer = created(gl, gl.create_buffer())?;
            gl.bind_buffer(PIXEL_PACK_BUFFER, Some(buffer));
            gl.buffer_data_size(PIXEL_PACK_BUFFER, bytes, glow::STREAM_READ);
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, image.framebuffer);
            gl.read_pixels(x, y, width, height, channels, component, glow::PixelPackData::BufferOffset(0));
            let fence = take_error(gl).and_then(|()| Fence::insert(gl)).inspect_err(|_| gl.delete_buffer(buffer))?;
            Ok(Self { buffer, fence, bytes, widened })
        }
    }

    pub fn poll(&self, gl: &glow::Context, out: &mut [u8]) -> Result<bool> {
        if !self.fence.reached_within(gl, 0)? {
            return Ok(false);
        }
        // SAFETY: the buffer is live.
        unsafe { gl.bind_buffer(PIXEL_PACK_BUFFER, Some(self.buffer)) };
        with_pack_buffer(gl, self.bytes, |bytes| {
            if !self.widened {
                return out.copy_from_slice(bytes);
            }
            for (value, red) in out.iter_mut().zip(bytes.as_chunks().0.iter().step_by(4)) {
                *value = u32::from_ne_bytes(*red) as u8;
            }
        })?;
        Ok(true)
    }

    pub fn delete(self, gl: &glow::Context) {
        self.fence.delete(gl);
        // SAFETY: OpenGL keeps a deleted buffer for as long as queued commands need it.
        unsafe { gl.delete_buffer(self.buffer) };
    }
}

/// Lends the contents of the bound pixel buffer, which is `bytes` long. WebGL2 can only copy it, and ES only map it.
fn with_pack_buffer(gl: &glow::Context, bytes: i32, read: impl FnOnce(&[u8])) -> Result<()> {
    if IN_BROWSER {
        let mut copy = vec![0; bytes as usize];
        // SAFETY: the copy is as long as the buffer.
        unsafe { gl.get_buffer_sub_data(PIXEL_PACK_BUFFER, 0, &mut copy) };
        read(&copy);
    } else {
        // SAFETY: a mapping that succeeds has this length, and is borrowed only until it is unmapped.
        unsafe {
            let start = gl.map_buffer_range(PIXEL_PACK_BUFFER, 0, bytes, glow::MAP_READ_BIT);
            if start.is_null() {
                return take_error(gl).and(Err(DeviceError::OutOfMemory));
            }
            read(std::slice::from_raw_parts(start, bytes as usize));
            gl.unmap_buffer(PIXEL_PACK_BUFFER);
        }
    }
    take_error(gl)
}
