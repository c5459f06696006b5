//! Opens the best device that this machine has.

use emberglass_device::driver::Options;
use emberglass_device::{Backend, Device, DeviceError, Limits, Result, Window};
use std::sync::Arc;

/// What is wanted of a device. The default is the best one for drawing offscreen.
#[derive(Clone, Default)]
pub struct Request {
    /// The only API to try.
    pub backend: Option<Backend>,
    /// A cap on the device's own limits, which it then enforces.
    pub limits: Option<Limits>,
    /// Whether the API's own validation runs, and turns its complaints into [`DeviceError::Driver`]. New
    /// textures and discarded targets are then filled with rubbish, as a GPU may leave them.
    pub validation: bool,
    /// A window that the device must be able to present to. Without one, it draws offscreen only.
    pub window: Option<Arc<dyn Window>>,
}

/// Opens a device. Vulkan is preferred, but hardware of either kind beats software.
pub fn open(request: &Request) -> Result<Box<dyn Device>> {
    let options = Options { limits: request.limits, validation: request.validation, window: request.window.clone() };
    match request.backend {
        Some(Backend::Vulkan) => emberglass_vulkan::open(&options),
        Some(Backend::Gles) => emberglass_gles::open(&options),
        None => match emberglass_vulkan::open(&options) {
            Ok(vulkan) if vulkan.info().software => Ok(emberglass_gles::open_hardware(&options).unwrap_or(vulkan)),
            Ok(vulkan) => Ok(vulkan),
            Err(vulkan) => {
                emberglass_gles::open(&options).map_err(|gles| DeviceError::Unavailable(format!("{vulkan}.\n{gles}")))
            }
        },
    }
}
