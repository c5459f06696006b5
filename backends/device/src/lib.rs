//! The device interface that every Emberglass backend implements.
//!
//! It is shaped around WebGL2, and a frame travels as plain data: see [`Frame`].
//!
//! # Conventions
//!
//! - Row 0 of every texture and target is the top of the picture, and is `v = 0`. Shader code arrives ready for that:
//!   it puts the top at clip `y = -1`. Only [`Device::present`] may flip.
//! - Calls take effect in the order in which they are made. A write after a submit does not disturb that frame, and a
//!   resource may be destroyed while a frame in flight still uses it.
//! - No colour space conversion happens anywhere, presentation included.
//! - A stale handle or an out-of-range request is [`DeviceError::Invalid`], never undefined behaviour.

pub mod driver;
mod error;
mod frame;
mod info;
mod pipeline;
mod texture;

pub use error::{DeviceError, Result};
pub use frame::{Binding, Command, Draw, Frame, FrameMeasurement, Load, VertexSource};
pub use info::{Backend, DeviceInfo, Limits};
pub use pipeline::{
    Blend, BlendFactor, BlendFactors, MAX_TEXTURES, MAX_UNIFORM_BYTES, PipelineDesc, ShaderCode, ShaderLanguage, Step,
    Topology, VertexAttribute, VertexFormat, VertexLayout,
};
pub use texture::{Extent, Filter, Format, Rect, Sampler, TextureDesc, Wrap};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::sync::Arc;

slotmap::new_key_type! {
    /// A texture or render target.
    pub struct TextureId;
    /// A vertex or instance buffer.
    pub struct BufferId;
    /// Linked shaders with their fixed state.
    pub struct PipelineId;
    /// A window that can be presented to.
    pub struct SurfaceId;
    /// A readback in progress.
    pub struct ReadbackId;
}

/// A native window. A surface keeps it alive for as long as it needs it.
pub trait Window: HasWindowHandle + HasDisplayHandle {}

impl<T: HasWindowHandle + HasDisplayHandle> Window for T {}

/// One open GPU, used from one thread.
pub trait Device {
    /// What the device is and what it can do.
    fn info(&self) -> &DeviceInfo;

    /// Creates a texture. Its texels are unspecified until they are written, cleared or drawn.
    fn create_texture(&mut self, desc: &TextureDesc<'_>) -> Result<TextureId>;

    /// Replaces `region` of one mip level with tightly packed rows of texels, or of blocks.
    fn write_texture(&mut self, texture: TextureId, level: u32, region: Rect, texels: &[u8]) -> Result<()>;

    /// Releases a texture.
    fn destroy_texture(&mut self, texture: TextureId);

    /// Creates a buffer of vertices or instances, which keeps its contents from frame to frame.
    fn create_buffer(&mut self, bytes: u32) -> Result<BufferId>;

    /// Replaces part of a buffer.
    fn write_buffer(&mut self, buffer: BufferId, offset: u32, bytes: &[u8]) -> Result<()>;

    /// Releases a buffer.
    fn destroy_buffer(&mut self, buffer: BufferId);

    /// Compiles a pipeline.
    fn create_pipeline(&mut self, desc: &PipelineDesc<'_>) -> Result<PipelineId>;

    /// Releases a pipeline.
    fn destroy_pipeline(&mut self, pipeline: PipelineId);

    /// Queues a frame. Blocks only while two earlier frames are still in flight, and allocates nothing once warm.
    fn submit(&mut self, frame: &Frame) -> Result<()>;

    /// Blocks until everything queued has finished. A browser cannot block, and only flushes.
    fn wait_idle(&mut self) -> Result<()>;

    /// Fills `out` for the last frame submitted with [`Frame::measure`], waiting for that frame if need be.
    fn read_measurement(&mut self, out: &mut FrameMeasurement) -> Result<()>;

    /// Starts copying an `Rgba8` or `R8Uint` target to memory, as it stands after everything queued so far.
    fn request_readback(&mut self, texture: TextureId) -> Result<ReadbackId>;

    /// Writes the tightly packed rows into `out` and retires the request, or returns `false` if they are not ready.
    fn poll_readback(&mut self, readback: ReadbackId, out: &mut [u8]) -> Result<bool>;

    /// Abandons a readback.
    fn cancel_readback(&mut self, readback: ReadbackId);

    /// Prepares a window of `size` pixels for presentation.
    fn create_surface(&mut self, window: Arc<dyn Window>, size: Extent) -> Result<SurfaceId>;

    /// Tells the device that a window has a new size.
    fn resize_surface(&mut self, surface: SurfaceId, size: Extent) -> Result<()>;

    /// Shows an `Rgba8` target in a window, opaque, stretched if their sizes differ.
    fn present(&mut self, surface: SurfaceId, texture: TextureId) -> Result<()>;

    /// Releases a surface, and with it the window.
    fn destroy_surface(&mut self, surface: SurfaceId);
}
