//! A driver that does nothing, so that the checks can be tested without a GPU.

use emberglass_device::driver::{Driver, Options, Resources, Texture, checked};
use emberglass_device::*;
use std::sync::Arc;

struct Null;

pub fn device(cap: Option<Limits>) -> Box<dyn Device> {
    checked(Null, &Options { limits: cap, ..Default::default() })
}

#[rustfmt::skip]
impl Driver for Null {
    type Texture = ();
    type Buffer = ();
    type Pipeline = ();
    type Readback = ();
    type Surface = ();

    fn info(&self) -> DeviceInfo {
        DeviceInfo {
            backend: Backend::Gles,
            name: "null".into(),
            driver: "null".into(),
            software: true,
            shader_language: ShaderLanguage::GlslEs,
            limits: Limits::DESKTOP,
            uniform_alignment: 256,
        }
    }

    fn leave(&mut self) -> Result<()> { Ok(()) }
    fn create_texture(&mut self, _: &TextureDesc<'_>) -> Result<()> { Ok(()) }
    fn write_texture(&mut self, _: &Texture<Self>, _: u32, _: Rect, _: &[u8]) -> Result<()> { Ok(()) }
    fn destroy_texture(&mut self, (): ()) {}
    fn create_buffer(&mut self, _: u32) -> Result<()> { Ok(()) }
    fn write_buffer(&mut self, (): &(), _: u32, _: &[u8]) -> Result<()> { Ok(()) }
    fn destroy_buffer(&mut self, (): ()) {}
    fn create_pipeline(&mut self, _: &PipelineDesc<'_>) -> Result<()> { Ok(()) }
    fn destroy_pipeline(&mut self, (): ()) {}
    fn submit(&mut self, _: &Frame, _: &Resources<Self>) -> Result<()> { Ok(()) }
    fn wait_idle(&mut self) -> Result<()> { Ok(()) }
    fn read_measurement(&mut self, _: &mut FrameMeasurement) -> Result<()> { Ok(()) }
    fn request_readback(&mut self, _: &Texture<Self>) -> Result<()> { Ok(()) }
    fn poll_readback(&mut self, (): &(), _: &mut [u8]) -> Result<bool> { Ok(true) }
    fn destroy_readback(&mut self, (): ()) {}
    fn create_surface(&mut self, _: Arc<dyn Window>) -> Result<()> { Ok(()) }
    fn present(&mut self, (): &mut (), _: Extent, _: &Texture<Self>) -> Result<()> { Ok(()) }
    fn destroy_surface(&mut self, (): ()) {}
}
