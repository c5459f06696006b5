//! The side of the interface that backends see.
//!
//! A backend implements [`Driver`] on a private type and hands out only [`checked`] devices. Handles, ranges, formats
//! and limits are thus checked in one place, in every build, and a driver never sees a call that breaks the rules.

mod checked;
mod poison;
mod resources;
mod rules;

pub use checked::checked;
pub use resources::{Buffer, Pipeline, Resources, SamplerState, Texture};

use crate::{DeviceInfo, Extent, Frame, FrameMeasurement, Limits, PipelineDesc, Rect, Result, TextureDesc, Window};
use std::sync::Arc;

/// How many frames may be queued before a submit blocks.
pub const FRAMES_IN_FLIGHT: usize = 2;

/// Vertex attribute locations are below this, which is the floor of both WebGL2 and Vulkan.
pub const MAX_ATTRIBUTES: usize = 16;

/// How a backend opens its device.
#[derive(Clone, Default)]
pub struct Options {
    /// A cap on the device's own limits.
    pub limits: Option<Limits>,
    /// Whether the API's own validation runs as well, and unspecified texels are made visibly wrong.
    pub validation: bool,
    /// A window that the device must be able to present to. Without one, it draws offscreen only.
    pub window: Option<Arc<dyn Window>>,
}

/// A graphics API behind [`Device`](crate::Device), whose methods these mirror. Every argument has been checked.
#[expect(missing_docs, reason = "each item is described on `Device`")]
pub trait Driver: Sized {
    type Texture;
    type Buffer;
    type Pipeline;
    type Readback;
    type Surface;

    /// Runs before every other call. A driver whose context belongs to the thread claims it here.
    fn enter(&mut self) -> Result<()> {
        Ok(())
    }

    /// Runs after every call that can fail, and reports what the API's own validation found.
    fn leave(&mut self) -> Result<()>;

    fn info(&self) -> DeviceInfo;

    fn create_texture(&mut self, desc: &TextureDesc<'_>) -> Result<Self::Texture>;
    fn write_texture(&mut self, texture: &Texture<Self>, level: u32, region: Rect, texels: &[u8]) -> Result<()>;
    fn destroy_texture(&mut self, texture: Self::Texture);

    fn create_buffer(&mut self, bytes: u32) -> Result<Self::Buffer>;
    fn write_buffer(&mut self, buffer: &Self::Buffer, offset: u32, bytes: &[u8]) -> Result<()>;
    fn destroy_buffer(&mut self, buffer: Self::Buffer);

    fn create_pipeline(&mut self, desc: &PipelineDesc<'_>) -> Result<Self::Pipeline>;
    fn destroy_pipeline(&mut self, pipeline: Self::Pipeline);

    fn submit(&mut self, frame: &Frame, resources: &Resources<Self>) -> Result<()>;
    fn wait_idle(&mut self) -> Result<()>;
    fn read_measurement(&mut self, out: &mut FrameMeasurement) -> Result<()>;

    fn request_readback(&mut self, texture: &Texture<Self>) -> Result<Self::Readback>;
    fn poll_readback(&mut self, readback: &Self::Readback, out: &mut [u8]) -> Result<bool>;
    fn destroy_readback(&mut self, readback: Self::Readback);

    fn create_surface(&mut self, window: Arc<dyn Window>) -> Result<Self::Surface>;
    /// Shows `texture` in a window that the host last said was `size`, which is never empty.
    fn present(&mut self, surface: &mut Self::Surface, size: Extent, texture: &Texture<Self>) -> Result<()>;
    fn destroy_surface(&mut self, surface: Self::Surface);
}
