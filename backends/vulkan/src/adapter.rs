//! Choosing a physical device.

use crate::convert::OrDeviceError;
use crate::instance::{Instance, unavailable};
use crate::timer::Timer;
use ash::vk;
use emberglass_device::{Backend, DeviceInfo, Limits, Result, ShaderLanguage, Window};
use std::ffi::CStr;

/// A physical device and the queue family that does all of its work.
pub struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub family: u32,
    pub info: DeviceInfo,
    /// The optional features that it has and that the backend uses.
    pub features: vk::PhysicalDeviceFeatures,
    /// How to read its timestamps, if it has them.
    pub timer: Option<Timer>,
}

impl Adapter {
    /// Takes the first hardware device in the loader's order, which is the user's preference, or else a software one.
    pub fn choose(instance: &Instance, window: Option<&dyn Window>) -> Result<Self> {
        // SAFETY: the instance is live.
        let devices = unsafe { instance.raw.enumerate_physical_devices() }.map_err(unavailable)?;
        // SAFETY: the surface is destroyed below, while the window is still borrowed.
        let probe = window.map(|window| unsafe { instance.create_surface(window) }).transpose()?;
        let presents = |device, family| match &probe {
            // SAFETY: the device, its family and the surface belong to this instance.
            Some((functions, surface)) => unsafe {
                functions.get_physical_device_surface_support(device, family, *surface).or_device_error() == Ok(true)
            },
            None => true,
        };
        let usable = devices.into_iter().filter_map(|device| Self::inspect(&instance.raw, device, presents));
        let best = usable.min_by_key(|adapter| adapter.info.software);
        if let Some((functions, surface)) = probe {
            // SAFETY: nothing was made from the surface.
            unsafe { functions.destroy_surface(surface, None) };
        }
        best.ok_or_else(|| match window {
            Some(_) => unavailable("no device can present to this window"),
            None => unavailable("no device supports it"),
        })
    }

    fn inspect(
        instance: &ash::Instance,
        raw: vk::PhysicalDevice,
        presents: impl Fn(vk::PhysicalDevice, u32) -> bool,
    ) -> Option<Self> {
        // SAFETY: the instance listed this device.
        let (properties, features, families) = unsafe {
            (
                instance.get_physical_device_properties(raw),
                instance.get_physical_device_features(raw),
                instance.get_physical_device_queue_family_properties(raw),
            )
        };
        if properties.api_version < vk::API_VERSION_1_3 {
            return None;
        }
        let (family, queues) = (0..)
            .zip(families)
            .find(|(family, queues)| queues.queue_flags.contains(vk::QueueFlags::GRAPHICS) && presents(raw, *family))?;

        let mut driver = vk::PhysicalDeviceDriverProperties::default();
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
        // SAFETY: driver properties are part of the version checked above.
        unsafe { instance.get_physical_device_properties2(raw, &mut chain) };

        let text = |text: Option<&CStr>| text.unwrap_or_default().to_string_lossy().into_owned();
        let limits = properties.limits;
        let info = DeviceInfo {
            backend: Backend::Vulkan,
            name: text(properties.device_name_as_c_str().ok()),
            driver: format!(
                "{} {}",
                text(driver.driver_name_as_c_str().ok()),
                text(driver.driver_info_as_c_str().ok())
            ),
            software: properties.device_type == vk::PhysicalDeviceType::CPU,
            shader_language: ShaderLanguage::SpirV,
            limits: Limits {
                max_texture_side: (limits.max_image_dimension2_d)
                    .min(limits.max_framebuffer_width)
                    .min(limits.max_framebuffer_height),
                block_compression: features.texture_compression_bc == vk::TRUE,
                float_targets: true,
            },
            uniform_alignment: limits.min_uniform_buffer_offset_alignment as u32,
        };
        let features = vk::PhysicalDeviceFeatures {
            texture_compression_bc: features.texture_compression_bc,
            pipeline_statistics_query: features.pipeline_statistics_query,
            ..Default::default()
        };
        let timer = Timer::new(queues.timestamp_valid_bits, limits.timestamp_period);
        Some(Self { raw, family, info, features, timer })
    }
}
