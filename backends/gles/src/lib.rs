//! The OpenGL ES 3.0 and WebGL2 backend.
//!
//! # Safety
//!
//! The `unsafe` blocks here call OpenGL, and rest on two facts besides the ones that each states:
//!
//! - Every argument has passed [`checked`], the only way in.
//! - The device's context is current, because `checked` enters the driver before each call.

#![expect(unsafe_code, reason = "OpenGL and EGL are C interfaces")]

mod capabilities;
mod convert;
mod driver;
#[cfg(not(target_arch = "wasm32"))]
mod egl;
mod measure;
mod pipeline;
mod platform;
mod readback;
mod replay;
mod texture;

#[cfg(not(target_arch = "wasm32"))]
pub use egl::{open, open_hardware};
pub use glow;

use emberglass_device::driver::{Options, checked};
use emberglass_device::{Device, Result};

/// Makes a device of a host's context, such as a canvas's. Every surface stands for the default framebuffer, which
/// must have neither alpha nor multisampling, and which the host swaps.
///
/// # Safety
///
/// `gl` is an OpenGL ES 3.0 or WebGL2 context in its initial state. It is current whenever the device is used or
/// dropped, and nothing else changes its state meanwhile.
pub unsafe fn from_context(gl: glow::Context, options: &Options) -> Result<Box<dyn Device>> {
    Ok(checked(driver::Gles::new(gl, platform::Hosted, options.validation)?, options))
}
