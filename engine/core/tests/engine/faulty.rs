//! A real device with an imaginary window, which fails when it is told to.

use emberglass_engine::device::*;
use emberglass_engine::{Gpu, Surface};
use raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// What a test can tell the device, and learn from it.
#[derive(Default)]
pub struct Probe {
    /// How many more calls succeed before one fails.
    pub fuse: Cell<Option<u32>>,
    /// The kind of each call that could have failed.
    pub calls: RefCell<Vec<&'static str>>,
    /// What the window shows.
    pub window: RefCell<Vec<u8>>,
}

impl Probe {
    pub fn count(&self, kind: &str) -> usize {
        self.calls.borrow().iter().filter(|call| **call == kind).count()
    }

    fn call(&self, kind: &'static str) -> Result<()> {
        self.calls.borrow_mut().push(kind);
        let fuse = self.fuse.replace(self.fuse.get().and_then(|left| left.checked_sub(1)));
        if fuse == Some(0) { Err(DeviceError::Driver(format!("the {kind} was told to fail"))) } else { Ok(()) }
    }
}

pub fn open(real: Box<dyn Device>) -> (Gpu, Surface, Rc<Probe>) {
    let probe = Rc::new(Probe::default());
    let gpu = Gpu::new(Box::new(Faulty { real, probe: Rc::clone(&probe), sizes: HashMap::new() }));
    let surface = gpu.surface(Arc::new(Nowhere), Extent::new(1, 1)).unwrap();
    (gpu, surface, probe)
}

struct Nowhere;

impl HasWindowHandle for Nowhere {
    fn window_handle(&self) -> std::result::Result<WindowHandle<'_>, HandleError> {
        Err(HandleError::NotSupported)
    }
}

impl HasDisplayHandle for Nowhere {
    fn display_handle(&self) -> std::result::Result<DisplayHandle<'_>, HandleError> {
        Err(HandleError::NotSupported)
    }
}

struct Faulty {
    real: Box<dyn Device>,
    probe: Rc<Probe>,
    sizes: HashMap<TextureId, Extent>,
}

macro_rules! forward {
    ($($($kind:literal)? fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $name(&mut self, $($argument: $type),*) $(-> $result)? {
            $(self.probe.call($kind)?;)?
            self.real.$name($($argument),*)
        }
    )*};
}

impl Device for Faulty {
    forward! {
        "upload" fn write_texture(texture: TextureId, level: u32, region: Rect, texels: &[u8]) -> Result<()>;
        "allocation" fn create_buffer(bytes: u32) -> Result<BufferId>;
        "upload" fn write_buffer(buffer: BufferId, offset: u32, bytes: &[u8]) -> Result<()>;
        "pipeline" fn create_pipeline(desc: &PipelineDesc<'_>) -> Result<PipelineId>;
        "draw" fn submit(frame: &Frame) -> Result<()>;
        "wait" fn wait_idle() -> Result<()>;
        "readback" fn request_readback(texture: TextureId) -> Result<ReadbackId>;
        "readback" fn poll_readback(readback: ReadbackId, out: &mut [u8]) -> Result<bool>;
        fn read_measurement(out: &mut FrameMeasurement) -> Result<()>;
        fn cancel_readback(readback: ReadbackId);
        fn destroy_texture(texture: TextureId);
        fn destroy_buffer(buffer: BufferId);
        fn destroy_pipeline(pipeline: PipelineId);
    }

    fn info(&self) -> &DeviceInfo {
        self.real.info()
    }

    fn create_texture(&mut self, desc: &TextureDesc<'_>) -> Result<TextureId> {
        self.probe.call("allocation")?;
        self.real.create_texture(desc).inspect(|&id| _ = self.sizes.insert(id, desc.size))
    }

    fn create_surface(&mut self, _: Arc<dyn Window>, _: Extent) -> Result<SurfaceId> {
        Ok(SurfaceId::default())
    }

    fn resize_surface(&mut self, _: SurfaceId, _: Extent) -> Result<()> {
        Ok(())
    }

    fn present(&mut self, _: SurfaceId, texture: TextureId) -> Result<()> {
        self.probe.call("present")?;
        let mut pixels = vec![0; Format::Rgba8.bytes(self.sizes[&texture]) as usize];
        let readback = self.real.request_readback(texture)?;
        self.real.wait_idle()?;
        assert!(self.real.poll_readback(readback, &mut pixels)?);
        self.probe.window.replace(pixels);
        Ok(())
    }

    fn destroy_surface(&mut self, _: SurfaceId) {}
}
