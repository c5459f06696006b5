//! The interface's values in Vulkan's terms, and Vulkan's errors in the interface's.

use ash::vk;
use emberglass_device::{BlendFactor, DeviceError, Extent, Format, Rect, Result, VertexFormat};

/// Gives a Vulkan result the interface's error type.
pub trait OrDeviceError<T> {
    fn or_device_error(self) -> Result<T>;
}

impl<T> OrDeviceError<T> for ash::prelude::VkResult<T> {
    fn or_device_error(self) -> Result<T> {
        self.map_err(|error| match error {
            vk::Result::ERROR_DEVICE_LOST => DeviceError::DeviceLost,
            vk::Result::ERROR_SURFACE_LOST_KHR => DeviceError::SurfaceLost,
            vk::Result::ERROR_OUT_OF_HOST_MEMORY | vk::Result::ERROR_OUT_OF_DEVICE_MEMORY => DeviceError::OutOfMemory,
            other => DeviceError::Driver(format!("{other} ({other:?})")),
        })
    }
}

impl<T> OrDeviceError<T> for gpu_allocator::Result<T> {
    fn or_device_error(self) -> Result<T> {
        self.map_err(|error| match error {
            gpu_allocator::AllocationError::OutOfMemory => DeviceError::OutOfMemory,
            other => DeviceError::Driver(other.to_string()),
        })
    }
}

/// The one level and layer of a target.
pub const TOP_LEVEL: vk::ImageSubresourceLayers = vk::ImageSubresourceLayers {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    mip_level: 0,
    base_array_layer: 0,
    layer_count: 1,
};

/// The whole of an image.
pub const ALL_LEVELS: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: vk::REMAINING_MIP_LEVELS,
    base_array_layer: 0,
    layer_count: 1,
};

pub fn format(format: Format) -> vk::Format {
    match format {
        Format::R8 => vk::Format::R8_UNORM,
        Format::Rg8 => vk::Format::R8G8_UNORM,
        Format::Rgba8 => vk::Format::R8G8B8A8_UNORM,
        Format::R8Uint => vk::Format::R8_UINT,
        Format::Rgb10A2 => vk::Format::A2B10G10R10_UNORM_PACK32,
        Format::R16Float => vk::Format::R16_SFLOAT,
        Format::Rg16Float => vk::Format::R16G16_SFLOAT,
        Format::Rgba16Float => vk::Format::R16G16B16A16_SFLOAT,
        Format::Rgba32Float => vk::Format::R32G32B32A32_SFLOAT,
        Format::Bc1 => vk::Format::BC1_RGBA_UNORM_BLOCK,
        Format::Bc2 => vk::Format::BC2_UNORM_BLOCK,
        Format::Bc3 => vk::Format::BC3_UNORM_BLOCK,
        Format::Bc7 => vk::Format::BC7_UNORM_BLOCK,
    }
}

pub fn vertex_format(format: VertexFormat) -> vk::Format {
    match format {
        VertexFormat::Float => vk::Format::R32_SFLOAT,
        VertexFormat::Float2 => vk::Format::R32G32_SFLOAT,
        VertexFormat::Float3 => vk::Format::R32G32B32_SFLOAT,
        VertexFormat::Float4 => vk::Format::R32G32B32A32_SFLOAT,
        VertexFormat::Unorm8x4 => vk::Format::R8G8B8A8_UNORM,
    }
}

pub fn blend_factor(factor: BlendFactor) -> vk::BlendFactor {
    match factor {
        BlendFactor::Zero => vk::BlendFactor::ZERO,
        BlendFactor::One => vk::BlendFactor::ONE,
        BlendFactor::SourceAlpha => vk::BlendFactor::SRC_ALPHA,
        BlendFactor::OneMinusSourceAlpha => vk::BlendFactor::ONE_MINUS_SRC_ALPHA,
    }
}

pub fn extent(size: Extent) -> vk::Extent2D {
    vk::Extent2D { width: size.width, height: size.height }
}

pub fn origin(region: Rect) -> vk::Offset3D {
    vk::Offset3D { x: region.x as i32, y: region.y as i32, z: 0 }
}

pub fn rect(region: Rect) -> vk::Rect2D {
    vk::Rect2D { offset: vk::Offset2D { x: region.x as i32, y: region.y as i32 }, extent: extent(region.size) }
}
