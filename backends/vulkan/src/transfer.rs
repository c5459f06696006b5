//! Uploads and readback.

use crate::barrier::{Contents, Usage};
use crate::convert::{self, TOP_LEVEL};
use crate::driver::Vulkan;
use crate::memory::Buffer;
use crate::queue::{Purpose, Serial};
use crate::staging::{CHUNK_BYTES, Staged};
use ash::vk;
use emberglass_device::driver::Texture;
use emberglass_device::{Extent, Rect, Result};
use gpu_allocator::MemoryLocation;

pub struct Readback {
    pub buffer: Buffer,
    /// The batch that fills the buffer.
    pub batch: Serial,
}

impl Vulkan {
    fn stage_upload(&mut self, bytes: &[u8]) -> Result<(vk::CommandBuffer, Staged)> {
        self.queue.throttle_uploads()?;
        let staged = self.queue.stage(bytes)?;
        Ok((self.queue.batch()?.commands, staged))
    }

    /// Uploads in bands of whole rows, so that staging stays small however large the texture is.
    pub fn upload_texels(&mut self, texture: &Texture<Self>, level: u32, region: Rect, texels: &[u8]) -> Result<()> {
        let row_height = if texture.format.is_compressed() { 4 } else { 1 };
        let row_bytes = texture.format.bytes(Extent::new(region.size.width, 1)) as usize;
        let rows = (CHUNK_BYTES / row_bytes).max(1);
        let band_height = rows as u32 * row_height;
        let bottom = region.y + region.size.height;
        for (index, band) in (0..).zip(texels.chunks(rows * row_bytes)) {
            let (commands, staged) = self.stage_upload(band)?;
            // The bands of one write do not overlap, so only the first has anything to wait for.
            if index == 0 {
                self.barriers.image(&texture.raw, Usage::CopyTarget, Contents::Keep);
                self.barriers.record(&self.gpu, commands);
            }
            let y = region.y + index * band_height;
            let copy = vk::BufferImageCopy::default()
                .buffer_offset(staged.offset)
                .image_subresource(TOP_LEVEL.mip_level(level))
                .image_offset(convert::origin(Rect { y, ..region }))
                .image_extent(vk::Extent3D { width: region.size.width, height: band_height.min(bottom - y), depth: 1 });
            let (image, layout) = (texture.raw.handle.raw, vk::ImageLayout::TRANSFER_DST_OPTIMAL);
            // SAFETY: the band lies inside the level and was staged whole, and the image is in this layout.
            unsafe { self.gpu.cmd_copy_buffer_to_image(commands, staged.buffer, image, layout, &[copy]) };
        }
        Ok(())
    }

    pub fn upload_bytes(&mut self, buffer: &Buffer, offset: u32, bytes: &[u8]) -> Result<()> {
        for (index, piece) in bytes.chunks(CHUNK_BYTES).enumerate() {
            let (commands, staged) = self.stage_upload(piece)?;
            if index == 0 {
                self.barriers.buffer_write(buffer);
                self.barriers.record(&self.gpu, commands);
            }
            let dst_offset = u64::from(offset) + (index * CHUNK_BYTES) as u64;
            let copy = vk::BufferCopy { src_offset: staged.offset, dst_offset, size: piece.len() as u64 };
            // SAFETY: the piece lies inside both buffers.
            unsafe { self.gpu.cmd_copy_buffer(commands, staged.buffer, buffer.handle.raw, &[copy]) };
        }
        Ok(())
    }

    pub fn download(&mut self, texture: &Texture<Self>) -> Result<Readback> {
        let bytes = texture.format.bytes(texture.size) as usize;
        let buffer = Buffer::new(&self.gpu, bytes, vk::BufferUsageFlags::TRANSFER_DST, MemoryLocation::GpuToCpu)?;
        let commands = self.queue.batch()?.commands;
        self.barriers.image(&texture.raw, Usage::CopySource, Contents::Keep);
        self.barriers.record(&self.gpu, commands);
        let copy = vk::BufferImageCopy::default()
            .image_subresource(TOP_LEVEL)
            .image_extent(convert::extent(texture.size).into());
        let (image, layout) = (texture.raw.handle.raw, vk::ImageLayout::TRANSFER_SRC_OPTIMAL);
        // SAFETY: the buffer holds the whole image, which is in this layout.
        unsafe { self.gpu.cmd_copy_image_to_buffer(commands, image, layout, buffer.handle.raw, &[copy]) };
        self.barriers.host_reads();
        self.barriers.record(&self.gpu, commands);
        Ok(Readback { buffer, batch: self.queue.submit(Purpose::Transfer)? })
    }
}
