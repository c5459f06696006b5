//! Turning a frame into commands.

use crate::barrier::{Barriers, Contents, Usage};
use crate::convert::{self, TOP_LEVEL};
use crate::descriptors::{UNIFORM_BINDING, texture_bindings};
use crate::driver::Vulkan;
use crate::gpu::{Gpu, Owned};
use crate::staging::Staged;
use ash::vk;
use emberglass_device::driver::{Resources, Texture};
use emberglass_device::{Binding, Command, Draw, Format, Frame, Load, MAX_TEXTURES, Rect, Result};
use std::rc::Rc;
use std::slice;

/// Records the commands of one frame.
pub struct Recorder<'a> {
    pub gpu: &'a Rc<Gpu>,
    pub commands: vk::CommandBuffer,
    pub barriers: &'a mut Barriers,
    pub frame: &'a Frame,
    pub resources: &'a Resources<Vulkan>,
    /// The descriptor set of each of the frame's draws that is in a pass and binds anything.
    pub sets: &'a [vk::DescriptorSet],
}

fn bindings<'a>(frame: &'a Frame, draw: &Draw) -> &'a [Binding] {
    &frame.bindings[draw.bindings.start as usize..draw.bindings.end as usize]
}

impl Recorder<'_> {
    pub fn command(&mut self, command: &Command) {
        let textures = &self.resources.textures;
        match *command {
            Command::Pass { target, load, ref draws } => {
                let draws = draws.start as usize..draws.end as usize;
                self.pass(&textures[target], load, &self.frame.draws[draws.clone()], &self.sets[draws]);
            }
            Command::Copy { source, target, region } => self.copy(&textures[source], &textures[target], region),
        }
    }

    fn pass(&mut self, target: &Texture<Vulkan>, load: Load, draws: &[Draw], sets: &[vk::DescriptorSet]) {
        for binding in draws.iter().flat_map(|draw| bindings(self.frame, draw)) {
            self.barriers.image(&self.resources.textures[binding.texture].raw, Usage::Sampled, Contents::Keep);
        }
        self.barriers.vertex_reads();
        let contents = if load == Load::Keep { Contents::Keep } else { Contents::Discard };
        self.barriers.image(&target.raw, Usage::Drawn, contents);
        self.barriers.record(self.gpu, self.commands);

        let whole = Rect::from(target.size);
        let attachments = [attachment(target, load)];
        let info = vk::RenderingInfo::default()
            .render_area(convert::rect(whole))
            .layer_count(1)
            .color_attachments(&attachments);
        let (width, height) = (target.size.width as f32, target.size.height as f32);
        let viewport = vk::Viewport { width, height, max_depth: 1.0, ..Default::default() };
        // SAFETY: the barrier above put the target in the attachment's layout.
        unsafe {
            self.gpu.cmd_begin_rendering(self.commands, &info);
            self.gpu.cmd_set_viewport(self.commands, 0, &[viewport]);
        }
        let mut previous = None;
        for (draw, &set) in draws.iter().zip(sets).filter(|(draw, _)| draw.vertices > 0 && draw.instances > 0) {
            self.draw(draw, previous, set, whole);
            previous = Some(draw);
        }
        // SAFETY: the pass began above.
        unsafe { self.gpu.cmd_end_rendering(self.commands) };
    }

    /// Sets only the state that differs from the previous draw's.
    fn draw(&self, draw: &Draw, previous: Option<&Draw>, set: vk::DescriptorSet, whole: Rect) {
        const GRAPHICS: vk::PipelineBindPoint = vk::PipelineBindPoint::GRAPHICS;
        let (gpu, commands) = (self.gpu, self.commands);
        let pipeline = &self.resources.pipelines[draw.pipeline].raw;
        // SAFETY: a pass of the pipeline's format is open, and the checks found the buffers long enough.
        unsafe {
            if previous.is_none_or(|previous| previous.pipeline != draw.pipeline) {
                gpu.cmd_bind_pipeline(commands, GRAPHICS, pipeline.handle.raw);
            }
            if previous.is_none_or(|previous| previous.scissor != draw.scissor) {
                gpu.cmd_set_scissor(commands, 0, &[convert::rect(draw.scissor.unwrap_or(whole))]);
            }
            if previous.is_none_or(|previous| previous.buffers != draw.buffers) {
                for (binding, source) in (0..).zip(draw.buffers.iter().flatten()) {
                    let buffer = self.resources.buffers[source.buffer].raw.handle.raw;
                    gpu.cmd_bind_vertex_buffers(commands, binding, &[buffer], &[source.offset.into()]);
                }
            }
            if set != vk::DescriptorSet::null() {
                gpu.cmd_bind_descriptor_sets(commands, GRAPHICS, pipeline.layout.raw, 0, &[set], &[]);
            }
            gpu.cmd_draw(commands, draw.vertices, draw.instances, 0, 0);
        }
    }

    fn copy(&mut self, source: &Texture<Vulkan>, target: &Texture<Vulkan>, region: Rect) {
        if region.size.area() == 0 {
            return;
        }
        let contents = if region.size == target.size { Contents::Discard } else { Contents::Keep };
        self.barriers.image(&source.raw, Usage::CopySource, Contents::Keep);
        self.barriers.image(&target.raw, Usage::CopyTarget, contents);
        self.barriers.record(self.gpu, self.commands);
        let copy = vk::ImageCopy {
            src_subresource: TOP_LEVEL,
            src_offset: convert::origin(region),
            dst_subresource: TOP_LEVEL,
            dst_offset: convert::origin(region),
            extent: convert::extent(region.size).into(),
        };
        // SAFETY: the images are distinct, alike, hold the region, and were just put in these layouts.
        unsafe {
            self.gpu.cmd_copy_image(
                self.commands,
                source.raw.handle.raw,
                vk::ImageLayout::TRANSFER_SRC_OPTIMAL,
                target.raw.handle.raw,
                vk::ImageLayout::TRANSFER_DST_OPTIMAL,
                &[copy],
            );
        }
    }
}

fn attachment(target: &Texture<Vulkan>, load: Load) -> vk::RenderingAttachmentInfo<'static> {
    let info = vk::RenderingAttachmentInfo::default()
        .image_view(target.raw.view.raw)
        .image_layout(vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL)
        .store_op(vk::AttachmentStoreOp::STORE);
    match load {
        Load::Keep => info.load_op(vk::AttachmentLoadOp::LOAD),
        Load::Discard => info.load_op(vk::AttachmentLoadOp::DONT_CARE),
        Load::Clear(float32) => {
            let color = match target.format {
                Format::R8Uint => vk::ClearColorValue { uint32: [(float32[0] as u8).into(), 0, 0, 0] },
                _ => vk::ClearColorValue { float32 },
            };
            info.load_op(vk::AttachmentLoadOp::CLEAR).clear_value(vk::ClearValue { color })
        }
    }
}

impl Vulkan {
    /// Fills `self.sets` for a frame. Doing all that can fail first means that a frame is never half recorded.
    pub fn describe(&mut self, frame: &Frame, resources: &Resources<Self>) -> Result<()> {
        let uniforms = if frame.uniforms.is_empty() { Staged::default() } else { self.queue.stage(&frame.uniforms)? };
        let descriptors = &mut self.queue.batch()?.descriptors;
        self.sets.clear();
        self.sets.resize(frame.draws.len(), vk::DescriptorSet::null());
        for command in &frame.commands {
            let Command::Pass { draws, .. } = command else { continue };
            for index in draws.start as usize..draws.end as usize {
                let draw = &frame.draws[index];
                let (pipeline, bindings) = (&resources.pipelines[draw.pipeline], bindings(frame, draw));
                if pipeline.uniform_bytes == 0 && bindings.is_empty() {
                    continue;
                }
                let set = descriptors.allocate(&self.gpu, pipeline.raw.set_layout.raw, bindings.len() as u32)?;
                let block = vk::DescriptorBufferInfo {
                    buffer: uniforms.buffer,
                    offset: uniforms.offset + u64::from(draw.uniform_offset),
                    range: pipeline.uniform_bytes.into(),
                };
                write_set(&self.gpu, set, &block, bindings, resources, &self.samplers);
                self.sets[index] = set;
            }
        }
        Ok(())
    }
}

fn write_set(
    gpu: &Gpu,
    set: vk::DescriptorSet,
    block: &vk::DescriptorBufferInfo,
    bindings: &[Binding],
    resources: &Resources<Vulkan>,
    samplers: &[Owned<vk::Sampler>],
) {
    let mut images = [vk::DescriptorImageInfo::default(); MAX_TEXTURES];
    for (image, binding) in images.iter_mut().zip(bindings) {
        let texture = &resources.textures[binding.texture];
        image.image_view = texture.raw.view.raw;
        image.image_layout = vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL;
        image.sampler = samplers[texture.sampler_index(binding.sampler)].raw;
    }

    // Each write sits at the index of its binding.
    let write =
        |binding, kind| vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding).descriptor_type(kind);
    let uniforms = write(UNIFORM_BINDING, vk::DescriptorType::UNIFORM_BUFFER).buffer_info(slice::from_ref(block));
    let mut writes = [uniforms; 1 + 2 * MAX_TEXTURES];
    for (texture, info) in (0..).zip(images[..bindings.len()].chunks(1)) {
        let (image, sampler) = texture_bindings(texture);
        writes[image as usize] = write(image, vk::DescriptorType::SAMPLED_IMAGE).image_info(info);
        writes[sampler as usize] = write(sampler, vk::DescriptorType::SAMPLER).image_info(info);
    }
    let used = usize::from(block.range == 0)..=2 * bindings.len();
    // SAFETY: the set is new, its layout has exactly these bindings, and the block lies inside the staged uniforms.
    unsafe { gpu.update_descriptor_sets(&writes[used], &[]) };
}
