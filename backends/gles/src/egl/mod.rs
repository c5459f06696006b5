//! Contexts and windows on Linux, through an EGL 1.5 that is loaded at run time.

mod context;
mod display;
mod surface;
mod x11;

use crate::driver::Gles;
use context::Context;
use display::Display;
use emberglass_device::driver::{Options, checked};
use emberglass_device::{Device, DeviceError, Result};
use khronos_egl as egl;
use std::sync::LazyLock;

type Library = egl::DynamicInstance<egl::EGL1_5>;

/// Opens the best OpenGL ES device: hardware if there is any, and otherwise software.
pub fn open(options: &Options) -> Result<Box<dyn Device>> {
    open_first(options, true)
}

/// Opens a hardware device. Offscreen, failing to find one does not load a software driver.
pub fn open_hardware(options: &Options) -> Result<Box<dyn Device>> {
    let device = open_first(options, false)?;
    if device.info().software { Err(unavailable("there is no hardware device")) } else { Ok(device) }
}

fn open_first(options: &Options, allow_software: bool) -> Result<Box<dyn Device>> {
    let open_on = |display| {
        let context = Context::new(display)?;
        Ok(checked(Gles::new(context.load_functions(), context, options.validation)?, options))
    };
    if let Some(window) = &options.window {
        return open_on(Display::of_window(window)?);
    }
    let mut opened = Err(unavailable("EGL lists no device"));
    for device in display::devices(allow_software)? {
        opened = opened.or_else(|_| open_on(Display::of_device(device)?));
    }
    opened
}

/// The library is never unloaded: drivers leave threads and exit handlers behind.
fn library() -> Result<&'static Library> {
    static LIBRARY: LazyLock<Result<Library>> =
        // SAFETY: this is the system's EGL, whose initialisers are sound.
        LazyLock::new(|| unsafe { Library::load_required() }.map_err(unavailable));
    LIBRARY.as_ref().map_err(Clone::clone)
}

fn unavailable(cause: impl std::fmt::Display) -> DeviceError {
    DeviceError::Unavailable(format!(
        "OpenGL ES 3.0 is not available: {cause}. On Debian, install libegl1, libegl-mesa0 and libgl1-mesa-dri"
    ))
}

fn device_error(error: egl::Error) -> DeviceError {
    match error {
        egl::Error::ContextLost => DeviceError::DeviceLost,
        egl::Error::BadNativeWindow | egl::Error::BadSurface | egl::Error::BadCurrentSurface => {
            DeviceError::SurfaceLost
        }
        egl::Error::BadAlloc => DeviceError::OutOfMemory,
        other => DeviceError::Driver(other.to_string()),
    }
}
