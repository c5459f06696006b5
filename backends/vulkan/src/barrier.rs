//! Barriers, derived from what each resource was last used for.

use crate::convert::ALL_LEVELS;
use crate::memory::{Buffer, Image};
use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};

/// What a command does with an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Nothing,
    Sampled,
    Drawn,
    CopySource,
    CopyTarget,
    /// A swapchain image on either side of its semaphores, which are tied to the transfer stage.
    Presented,
}

impl Usage {
    fn scope(self) -> (Stage, Access, Layout) {
        match self {
            Self::Nothing => (Stage::NONE, Access::NONE, Layout::UNDEFINED),
            Self::Sampled => {
                (Stage::VERTEX_SHADER | Stage::FRAGMENT_SHADER, Access::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL)
            }
            Self::Drawn => (
                Stage::COLOR_ATTACHMENT_OUTPUT,
                Access::COLOR_ATTACHMENT_READ | Access::COLOR_ATTACHMENT_WRITE,
                Layout::COLOR_ATTACHMENT_OPTIMAL,
            ),
            Self::CopySource => (Stage::TRANSFER, Access::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL),
            Self::CopyTarget => (Stage::TRANSFER, Access::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL),
            Self::Presented => (Stage::TRANSFER, Access::NONE, Layout::PRESENT_SRC_KHR),
        }
    }

    fn writes(self) -> bool {
        matches!(self, Self::Drawn | Self::CopyTarget)
    }
}

/// Whether an image's texels survive a transition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Keep,
    Discard,
}

/// Gathers what the next command must wait for, so that it costs one barrier at most.
#[derive(Default)]
pub struct Barriers {
    images: Vec<vk::ImageMemoryBarrier2<'static>>,
    memory: Vec<vk::MemoryBarrier2<'static>>,
    /// Counts the barriers before buffer copies. Copies to different buffers share one.
    epoch: u64,
    /// Whether a buffer has been written since the last frame.
    buffers_written: bool,
}

impl Barriers {
    pub fn image(&mut self, image: &Image, usage: Usage, contents: Contents) {
        let before = image.usage.replace(usage);
        if before != usage || usage.writes() {
            self.transition(image.handle.raw, before, usage, contents);
        }
    }

    pub fn transition(&mut self, image: vk::Image, before: Usage, after: Usage, contents: Contents) {
        let (src_stage, src_access, old_layout) = before.scope();
        let (dst_stage, dst_access, new_layout) = after.scope();
        self.images.push(
            vk::ImageMemoryBarrier2::default()
                .src_stage_mask(src_stage)
                .src_access_mask(if before.writes() { src_access } else { Access::NONE })
                .dst_stage_mask(dst_stage)
                .dst_access_mask(dst_access)
                .old_layout(if contents == Contents::Keep { old_layout } else { Layout::UNDEFINED })
                .new_layout(new_layout)
                .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
                .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
                .image(image)
                .subresource_range(ALL_LEVELS),
        );
    }

    /// Orders a copy into `buffer` after earlier draws, and after earlier copies into it.
    pub fn buffer_write(&mut self, buffer: &Buffer) {
        if !self.buffers_written || buffer.written.get() == self.epoch {
            self.after_copies(Stage::VERTEX_INPUT, Stage::TRANSFER, Access::TRANSFER_WRITE);
            self.epoch += 1;
        }
        self.buffers_written = true;
        buffer.written.set(self.epoch);
    }

    /// Orders draws after the copies into their buffers.
    pub fn vertex_reads(&mut self) {
        if std::mem::take(&mut self.buffers_written) {
            self.after_copies(Stage::NONE, Stage::VERTEX_INPUT, Access::VERTEX_ATTRIBUTE_READ);
        }
    }

    /// Lets the host read what copies wrote.
    pub fn host_reads(&mut self) {
        self.after_copies(Stage::NONE, Stage::HOST, Access::HOST_READ);
    }

    fn after_copies(&mut self, also_after: Stage, stage: Stage, access: Access) {
        self.memory.push(
            vk::MemoryBarrier2::default()
                .src_stage_mask(Stage::TRANSFER | also_after)
                .src_access_mask(Access::TRANSFER_WRITE)
                .dst_stage_mask(stage)
                .dst_access_mask(access),
        );
    }

    /// Records what has been gathered.
    pub fn record(&mut self, device: &ash::Device, commands: vk::CommandBuffer) {
        if self.images.is_empty() && self.memory.is_empty() {
            return;
        }
        let info = vk::DependencyInfo::default().image_memory_barriers(&self.images).memory_barriers(&self.memory);
        // SAFETY: `commands` is recording outside a pass, and the images were live when they were just gathered.
        unsafe { device.cmd_pipeline_barrier2(commands, &info) };
        self.images.clear();
        self.memory.clear();
    }
}
