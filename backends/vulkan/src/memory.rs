//! Images and buffers, with the memory behind them.

use crate::barrier::Usage;
use crate::convert::{self, ALL_LEVELS, OrDeviceError};
use crate::gpu::{Gpu, Owned};
use ash::vk;
use emberglass_device::{Result, TextureDesc};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme};
use std::cell::Cell;
use std::rc::Rc;

struct Memory {
    allocation: Allocation,
    gpu: Rc<Gpu>,
}

impl Memory {
    fn new(
        gpu: &Rc<Gpu>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Self> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let desc = AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        Ok(Self { allocation: gpu.allocator.borrow_mut().allocate(&desc).or_device_error()?, gpu: gpu.clone() })
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        let freed = self.gpu.allocator.borrow_mut().free(std::mem::take(&mut self.allocation));
        debug_assert!(freed.is_ok(), "the allocation came from this allocator");
    }
}

pub struct Image {
    pub view: Owned<vk::ImageView>,
    pub handle: Owned<vk::Image>,
    /// What the last command recorded does with it.
    pub usage: Cell<Usage>,
    _memory: Memory,
}

impl Image {
    pub fn new(gpu: &Rc<Gpu>, desc: &TextureDesc<'_>) -> Result<Self> {
        let mut usage = vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST;
        if desc.target {
            usage |= vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
        }
        let format = convert::format(desc.format);
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(convert::extent(desc.size).into())
            .mip_levels(desc.levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        // SAFETY: Vulkan requires every format that passes the checks to support these uses, and the memory meets the
        // image's own requirements.
        unsafe {
            let handle = gpu.own(gpu.create_image(&info, None))?;
            let memory =
                Memory::new(gpu, gpu.get_image_memory_requirements(handle.raw), MemoryLocation::GpuOnly, false)?;
            gpu.bind_image_memory(handle.raw, memory.allocation.memory(), memory.allocation.offset())
                .or_device_error()?;
            let info = vk::ImageViewCreateInfo::default()
                .image(handle.raw)
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(format)
                .subresource_range(ALL_LEVELS);
            let view = gpu.own(gpu.create_image_view(&info, None))?;
            Ok(Self { view, handle, usage: Cell::new(Usage::Nothing), _memory: memory })
        }
    }
}

pub struct Buffer {
    pub handle: Owned<vk::Buffer>,
    pub bytes: usize,
    /// The barrier epoch of the last copy into it.
    pub written: Cell<u64>,
    memory: Memory,
}

impl Buffer {
    pub fn new(gpu: &Rc<Gpu>, bytes: usize, usage: vk::BufferUsageFlags, location: MemoryLocation) -> Result<Self> {
        let info = vk::BufferCreateInfo::default().size(bytes as u64).usage(usage);
        // SAFETY: the size is not zero, and the memory meets the buffer's own requirements.
        unsafe {
            let handle = gpu.own(gpu.create_buffer(&info, None))?;
            let memory = Memory::new(gpu, gpu.get_buffer_memory_requirements(handle.raw), location, true)?;
            gpu.bind_buffer_memory(handle.raw, memory.allocation.memory(), memory.allocation.offset())
                .or_device_error()?;
            Ok(Self { handle, bytes, written: Cell::new(0), memory })
        }
    }

    /// The contents of a buffer in host memory, which the allocator keeps mapped and coherent.
    pub fn mapped(&self) -> &[u8] {
        &self.memory.allocation.mapped_slice().expect("host memory is mapped")[..self.bytes]
    }

    /// As [`Self::mapped`], for writing.
    pub fn mapped_mut(&mut self) -> &mut [u8] {
        &mut self.memory.allocation.mapped_slice_mut().expect("host memory is mapped")[..self.bytes]
    }
}
