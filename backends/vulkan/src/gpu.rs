//! The logical device, which everything else shares.

use crate::adapter::Adapter;
use crate::convert::OrDeviceError;
use crate::instance::Instance;
use ash::{khr, vk};
use emberglass_device::driver::Options;
use emberglass_device::{Result, Window};
use gpu_allocator::AllocationSizes;
use gpu_allocator::vulkan::{Allocator, AllocatorCreateDesc};
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

/// The allocator's smallest block. Anything larger gets memory of its own, which goes back when it is freed.
const BLOCK_BYTES: u64 = 4 << 20;

/// Fields drop in order, each before what it was made from.
pub struct Gpu {
    pub allocator: RefCell<Allocator>,
    device: LogicalDevice,
    pub adapter: Adapter,
    pub instance: Instance,
    /// Drivers hold on to the window's display connection.
    _window: Option<Arc<dyn Window>>,
}

struct LogicalDevice(ash::Device);

impl Drop for LogicalDevice {
    fn drop(&mut self) {
        // SAFETY: every object holds the `Gpu`, so all of them have gone.
        unsafe { self.0.destroy_device(None) };
    }
}

impl Gpu {
    pub fn open(options: &Options) -> Result<Rc<Self>> {
        let instance = Instance::new(options)?;
        let adapter = Adapter::choose(&instance, options.window.as_deref())?;

        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.family).queue_priorities(&[1.0])];
        let extensions = Vec::from_iter(options.window.as_ref().map(|_| khr::swapchain::NAME.as_ptr()));
        // `maintenance4` lets a vertex shader write more components than the fragment shader reads.
        let mut core = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .maintenance4(true);
        let info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&adapter.features)
            .push_next(&mut core);
        // SAFETY: the adapter has these features, and a device that presents has swapchains.
        let device = LogicalDevice(unsafe { instance.raw.create_device(adapter.raw, &info, None) }.or_device_error()?);

        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: device.0.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(BLOCK_BYTES, BLOCK_BYTES),
        });
        let allocator = RefCell::new(allocator.or_device_error()?);
        Ok(Rc::new(Self { allocator, device, adapter, instance, _window: options.window.clone() }))
    }

    /// Takes charge of what a `create_*` call on this device returned.
    pub fn own<T: Destroy>(self: &Rc<Self>, created: ash::prelude::VkResult<T>) -> Result<Owned<T>> {
        Ok(Owned { raw: created.or_device_error()?, gpu: self.clone() })
    }

    pub fn semaphore(self: &Rc<Self>) -> Result<Owned<vk::Semaphore>> {
        // SAFETY: a default semaphore is always valid.
        self.own(unsafe { self.create_semaphore(&Default::default(), None) })
    }
}

impl Deref for Gpu {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.device.0
    }
}

/// A Vulkan object that is destroyed when dropped. Its holder sees to it that the GPU has finished with it by then.
pub struct Owned<T: Destroy> {
    pub raw: T,
    gpu: Rc<Gpu>,
}

impl<T: Destroy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the object came from this device, and has no other owner.
        unsafe { self.raw.destroy(&self.gpu) };
    }
}

/// A handle that one call destroys.
pub trait Destroy: Copy {
    /// # Safety
    ///
    /// The object belongs to `gpu`, and is not used again by it or by anything else.
    unsafe fn destroy(self, gpu: &Gpu);
}

macro_rules! destroyed_by {
    ($($handle:ident: $destroy:ident,)+) => {$(
        impl Destroy for vk::$handle {
            unsafe fn destroy(self, gpu: &Gpu) {
                // SAFETY: the caller's promise is Vulkan's condition.
                unsafe { gpu.$destroy(self, None) };
            }
        }
    )+};
}

destroyed_by! {
    Buffer: destroy_buffer,
    CommandPool: destroy_command_pool,
    DescriptorPool: destroy_descriptor_pool,
    DescriptorSetLayout: destroy_descriptor_set_layout,
    Fence: destroy_fence,
    Image: destroy_image,
    ImageView: destroy_image_view,
    Pipeline: destroy_pipeline,
    PipelineLayout: destroy_pipeline_layout,
    QueryPool: destroy_query_pool,
    Sampler: destroy_sampler,
    Semaphore: destroy_semaphore,
    ShaderModule: destroy_shader_module,
}
