//! Windows and their swapchains.

use crate::barrier::{Contents, Usage};
use crate::convert::{self, OrDeviceError, TOP_LEVEL};
use crate::driver::Vulkan;
use crate::gpu::{Gpu, Owned};
use crate::queue::{Purpose, Queue};
use ash::{khr, vk};
use emberglass_device::driver::Texture;
use emberglass_device::{DeviceError, Extent, Result, Window};
use std::rc::Rc;
use std::sync::Arc;

/// A compositor may keep every image of a hidden window. The picture is then dropped, so that the host stays alive.
const ACQUIRE_TIMEOUT_NS: u64 = 250_000_000;

/// It may be dropped only while the queue is drained.
pub struct Surface {
    swapchain: Option<Swapchain>,
    raw: vk::SurfaceKHR,
    functions: khr::surface::Instance,
    gpu: Rc<Gpu>,
    _window: Arc<dyn Window>,
}

struct Swapchain {
    raw: vk::SwapchainKHR,
    /// Each image, with the semaphore that its presentation waits for.
    images: Vec<(vk::Image, Owned<vk::Semaphore>)>,
    extent: vk::Extent2D,
    /// The size that the host asked for, until the driver says that the swapchain no longer suits the window.
    suits: Option<Extent>,
    functions: khr::swapchain::Device,
}

impl Surface {
    pub fn new(gpu: &Rc<Gpu>, window: Arc<dyn Window>) -> Result<Self> {
        // SAFETY: the window is kept until after the surface is destroyed.
        let (functions, raw) = unsafe { gpu.instance.create_surface(&*window) }?;
        let surface = Self { swapchain: None, raw, functions, gpu: gpu.clone(), _window: window };
        let adapter = &gpu.adapter;
        // SAFETY: the adapter and the surface belong to one instance.
        let supported =
            unsafe { surface.functions.get_physical_device_surface_support(adapter.raw, adapter.family, raw) };
        if !supported.or_device_error()? {
            return Err(DeviceError::Unavailable(format!("{} cannot present to this window", adapter.info.name)));
        }
        Ok(surface)
    }

    /// The swapchain for a window of `size`, rebuilt if need be. A minimised window has none.
    fn swapchain(&mut self, queue: &Queue, size: Extent) -> Result<Option<&mut Swapchain>> {
        if self.swapchain.as_ref().is_none_or(|swapchain| swapchain.suits != Some(size)) {
            queue.drain();
            let old = self.swapchain.take();
            self.swapchain = self.build(size, old.as_ref().map_or_else(Default::default, |old| old.raw))?;
        }
        Ok(self.swapchain.as_mut())
    }

    fn build(&self, size: Extent, old: vk::SwapchainKHR) -> Result<Option<Swapchain>> {
        let adapter = self.gpu.adapter.raw;
        // SAFETY: the adapter supports the surface.
        let (offer, formats) = unsafe {
            (
                self.functions.get_physical_device_surface_capabilities(adapter, self.raw).or_device_error()?,
                self.functions.get_physical_device_surface_formats(adapter, self.raw).or_device_error()?,
            )
        };
        let (least, most) = (offer.min_image_extent, offer.max_image_extent);
        let extent = vk::Extent2D {
            width: size.width.max(least.width).min(most.width),
            height: size.height.max(least.height).min(most.height),
        };
        if extent.width == 0 || extent.height == 0 {
            return Ok(None);
        }
        let usage = vk::ImageUsageFlags::TRANSFER_DST;
        let format = formats
            .into_iter()
            .filter(|offered| offered.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .find(|offered| matches!(offered.format, vk::Format::B8G8R8A8_UNORM | vk::Format::R8G8B8A8_UNORM))
            .filter(|_| offer.supported_usage_flags.contains(usage))
            .ok_or_else(|| DeviceError::Unavailable("the window cannot take a copy of an 8-bit picture".into()))?;
        // X11 offers only `INHERIT` for some visuals.
        let opaque = offer.supported_composite_alpha.contains(vk::CompositeAlphaFlagsKHR::OPAQUE);
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(self.raw)
            .min_image_count(offer.min_image_count)
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(extent)
            .image_array_layers(1)
            .image_usage(usage)
            .pre_transform(vk::SurfaceTransformFlagsKHR::IDENTITY)
            .composite_alpha(if opaque {
                vk::CompositeAlphaFlagsKHR::OPAQUE
            } else {
                vk::CompositeAlphaFlagsKHR::INHERIT
            })
            .present_mode(vk::PresentModeKHR::FIFO)
            .clipped(true)
            .old_swapchain(old);

        let functions = khr::swapchain::Device::new(&self.gpu.instance.raw, &self.gpu);
        // SAFETY: the settings are among those that the surface just offered, or that every desktop surface has.
        let raw = unsafe { functions.create_swapchain(&info, None) }.or_device_error()?;
        let mut swapchain = Swapchain { raw, images: Vec::new(), extent, suits: Some(size), functions };
        // SAFETY: the swapchain is live.
        for image in unsafe { swapchain.functions.get_swapchain_images(raw) }.or_device_error()? {
            swapchain.images.push((image, self.gpu.semaphore()?));
        }
        Ok(Some(swapchain))
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.swapchain = None;
        // SAFETY: its swapchain has gone, and its window has not.
        unsafe { self.functions.destroy_surface(self.raw, None) };
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // SAFETY: the queue has been drained since its images were last used.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
    }
}

impl Vulkan {
    pub fn show(&mut self, surface: &mut Surface, size: Extent, texture: &Texture<Self>) -> Result<()> {
        // A swapchain that turns out to be stale is rebuilt once, since a still picture is not presented again.
        for _ in 0..2 {
            let Some(swapchain) = surface.swapchain(&self.queue, size)? else { break };
            match self.show_on(swapchain, texture)? {
                Fit::Good => break,
                Fit::Stale => swapchain.suits = None,
            }
        }
        Ok(())
    }

    fn show_on(&mut self, swapchain: &Swapchain, texture: &Texture<Self>) -> Result<Fit> {
        let batch = self.queue.batch()?;
        let (commands, acquired) = (batch.commands, batch.acquired.raw);
        // SAFETY: the semaphore is unsignalled, because the last batch to wait for it has finished.
        let next = unsafe {
            swapchain.functions.acquire_next_image(swapchain.raw, ACQUIRE_TIMEOUT_NS, acquired, vk::Fence::null())
        };
        let index = match next {
            Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => return Ok(Fit::Good),
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(Fit::Stale),
            other => other.or_device_error()?.0,
        };
        let (image, drawn) = &swapchain.images[index as usize];
        self.blit(commands, texture, *image, swapchain.extent);
        self.queue.submit(Purpose::Present(drawn.raw))?;

        let (wait, swapchains, indices) = ([drawn.raw], [swapchain.raw], [index]);
        let info = vk::PresentInfoKHR::default().wait_semaphores(&wait).swapchains(&swapchains).image_indices(&indices);
        // SAFETY: the batch just sent leaves the acquired image presentable, and signals the semaphore.
        match unsafe { swapchain.functions.queue_present(self.queue.raw, &info) } {
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => Ok(Fit::Stale),
            other => other.or_device_error().map(|_| Fit::Good),
        }
    }

    fn blit(&mut self, commands: vk::CommandBuffer, texture: &Texture<Self>, image: vk::Image, extent: vk::Extent2D) {
        self.barriers.image(&texture.raw, Usage::CopySource, Contents::Keep);
        self.barriers.transition(image, Usage::Presented, Usage::CopyTarget, Contents::Discard);
        self.barriers.record(&self.gpu, commands);
        let source = convert::extent(texture.size);
        let corners = |extent: vk::Extent2D| {
            [vk::Offset3D::default(), vk::Offset3D { x: extent.width as i32, y: extent.height as i32, z: 1 }]
        };
        let blit = vk::ImageBlit {
            src_subresource: TOP_LEVEL,
            src_offsets: corners(source),
            dst_subresource: TOP_LEVEL,
            dst_offsets: corners(extent),
        };
        // SAFETY: both formats can always be blitted, and the images were just put in these layouts.
        unsafe {
            self.gpu.cmd_blit_image(
                commands,
                texture.raw.handle.raw,
                vk::ImageLayout::TRANSFER_SRC_OPTIMAL,
                image,
                vk::ImageLayout::TRANSFER_DST_OPTIMAL,
                &[blit],
                if source == extent { vk::Filter::NEAREST } else { vk::Filter::LINEAR },
            );
        }
        self.barriers.transition(image, Usage::CopyTarget, Usage::Presented, Contents::Keep);
        self.barriers.record(&self.gpu, commands);
    }
}

/// Whether a swapchain still matches its window.
enum Fit {
    Good,
    Stale,
}
