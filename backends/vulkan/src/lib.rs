//! The Vulkan 1.3 backend.
//!
//! # Safety
//!
//! The `unsafe` blocks here call Vulkan, and rest on three facts besides the ones that each states:
//!
//! - Every argument has passed [`checked`], the only way in. Shader code is trusted to match its description.
//! - One thread uses a device, so everything is externally synchronised.
//! - An object that commands may name is destroyed only through the queue, once those commands have finished.

#![expect(unsafe_code, reason = "Vulkan is a C interface")]

mod adapter;
mod barrier;
mod convert;
mod descriptors;
mod driver;
mod gpu;
mod instance;
mod measure;
mod memory;
mod pipeline;
mod queue;
mod record;
mod staging;
mod surface;
mod timer;
mod transfer;

use emberglass_device::driver::{Options, checked};
use emberglass_device::{Device, Result};

/// Opens the best Vulkan device: hardware if there is any, and otherwise software.
pub fn open(options: &Options) -> Result<Box<dyn Device>> {
    Ok(checked(driver::Vulkan::open(options)?, options))
}
