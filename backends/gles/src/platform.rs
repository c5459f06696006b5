//! What lies around OpenGL: whose context is current, and where the default framebuffer goes.

use emberglass_device::{Extent, Result, Window};
use std::sync::Arc;

/// A browser cannot wait for the GPU, and asking it for errors stalls its pipeline.
pub const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

pub trait Platform {
    type Surface;

    /// Makes the context current on this thread.
    fn activate(&self) -> Result<()>;

    fn create_surface(&self, window: Arc<dyn Window>) -> Result<Self::Surface>;

    /// Makes a window of `size` the default framebuffer, calls `draw`, and shows the result.
    fn present(&self, surface: &mut Self::Surface, size: Extent, draw: impl FnOnce()) -> Result<()>;
}

/// A context that the host looks after.
pub struct Hosted;

impl Platform for Hosted {
    type Surface = Arc<dyn Window>;

    fn activate(&self) -> Result<()> {
        Ok(())
    }

    fn create_surface(&self, window: Arc<dyn Window>) -> Result<Self::Surface> {
        Ok(window)
    }

    fn present(&self, _: &mut Self::Surface, _: Extent, draw: impl FnOnce()) -> Result<()> {
        draw();
        Ok(())
    }
}
