//! Pipelines and samplers.

use crate::convert;
use crate::descriptors::{UNIFORM_BINDING, texture_bindings};
use crate::gpu::{Gpu, Owned};
use ash::vk;
use emberglass_device::driver::SamplerState;
use emberglass_device::{Blend, DeviceError, PipelineDesc, Result, ShaderCode, Step, Topology};
use std::rc::Rc;

pub struct Pipeline {
    pub handle: Owned<vk::Pipeline>,
    pub layout: Owned<vk::PipelineLayout>,
    pub set_layout: Owned<vk::DescriptorSetLayout>,
}

impl Pipeline {
    pub fn new(gpu: &Rc<Gpu>, desc: &PipelineDesc<'_>) -> Result<Self> {
        let set_layout = set_layout(gpu, desc)?;
        let sets = [set_layout.raw];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        // SAFETY: the set layout is live.
        let layout = gpu.own(unsafe { gpu.create_pipeline_layout(&info, None) })?;
        let handle = compile(gpu, desc, layout.raw).map_err(|error| match error {
            DeviceError::Driver(log) => DeviceError::Shader { label: desc.label.into(), log },
            other => other,
        })?;
        Ok(Self { handle, layout, set_layout })
    }
}

fn set_layout(gpu: &Rc<Gpu>, desc: &PipelineDesc<'_>) -> Result<Owned<vk::DescriptorSetLayout>> {
    let uniforms = (desc.uniform_bytes > 0).then_some((UNIFORM_BINDING, vk::DescriptorType::UNIFORM_BUFFER));
    let textures = (0..desc.textures).map(texture_bindings).flat_map(|(image, sampler)| {
        [(image, vk::DescriptorType::SAMPLED_IMAGE), (sampler, vk::DescriptorType::SAMPLER)]
    });
    let bindings = Vec::from_iter(uniforms.into_iter().chain(textures).map(|(binding, kind)| {
        vk::DescriptorSetLayoutBinding::default()
            .binding(binding)
            .descriptor_type(kind)
            .descriptor_count(1)
            .stage_flags(vk::ShaderStageFlags::VERTEX | vk::ShaderStageFlags::FRAGMENT)
    }));
    let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
    // SAFETY: the bindings are distinct, and within Vulkan's floor of 16 textures a stage.
    gpu.own(unsafe { gpu.create_descriptor_set_layout(&info, None) })
}

fn compile(gpu: &Rc<Gpu>, desc: &PipelineDesc<'_>, layout: vk::PipelineLayout) -> Result<Owned<vk::Pipeline>> {
    let ShaderCode::SpirV { vertex, fragment } = desc.code else { unreachable!("the language has been checked") };
    let module = |code| {
        // SAFETY: shader code is trusted.
        gpu.own(unsafe { gpu.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(code), None) })
    };
    let (vertex, fragment) = (module(vertex)?, module(fragment)?);
    let stages = [(vk::ShaderStageFlags::VERTEX, vertex.raw), (vk::ShaderStageFlags::FRAGMENT, fragment.raw)]
        .map(|(stage, module)| vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"));

    let (buffers, attributes) = vertex_input(desc);
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(match desc.topology {
        Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
        Topology::TriangleStrip => vk::PrimitiveTopology::TRIANGLE_STRIP,
    });
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    // With rows in the same order, Vulkan's clockwise is OpenGL's default, so `gl_FrontFacing` agrees.
    let raster =
        vk::PipelineRasterizationStateCreateInfo::default().front_face(vk::FrontFace::CLOCKWISE).line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let attachments = [blend_state(desc.blend)];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
    let dynamic = vk::PipelineDynamicStateCreateInfo::default()
        .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
    let formats = [convert::format(desc.target)];
    let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&formats);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(&stages)
        .vertex_input_state(&input)
        .input_assembly_state(&assembly)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .color_blend_state(&blend)
        .dynamic_state(&dynamic)
        .layout(layout)
        .push_next(&mut rendering);
    // SAFETY: the modules and the layout are live, and the state has been checked.
    let created = unsafe { gpu.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
    gpu.own(created.map(|pipelines| pipelines[0]).map_err(|(_, error)| error))
}

fn vertex_input(
    desc: &PipelineDesc<'_>,
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut buffers, mut attributes) = (Vec::new(), Vec::new());
    for (binding, layout) in (0..).zip(desc.buffers) {
        let input_rate = match layout.step {
            Step::Vertex => vk::VertexInputRate::VERTEX,
            Step::Instance => vk::VertexInputRate::INSTANCE,
        };
        buffers.push(vk::VertexInputBindingDescription { binding, stride: layout.stride, input_rate });
        attributes.extend(layout.attributes.iter().map(|attribute| vk::VertexInputAttributeDescription {
            location: attribute.location,
            binding,
            format: convert::vertex_format(attribute.format),
            offset: attribute.offset,
        }));
    }
    (buffers, attributes)
}

fn blend_state(blend: Option<Blend>) -> vk::PipelineColorBlendAttachmentState {
    let state = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
    let Some(Blend { color, alpha }) = blend else { return state };
    state
        .blend_enable(true)
        .src_color_blend_factor(convert::blend_factor(color.source))
        .dst_color_blend_factor(convert::blend_factor(color.target))
        .src_alpha_blend_factor(convert::blend_factor(alpha.source))
        .dst_alpha_blend_factor(convert::blend_factor(alpha.target))
}

pub fn create_sampler(gpu: &Rc<Gpu>, state: SamplerState) -> Result<Owned<vk::Sampler>> {
    let filter = if state.linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST };
    let wrap = if state.repeat { vk::SamplerAddressMode::REPEAT } else { vk::SamplerAddressMode::CLAMP_TO_EDGE };
    let blends_levels = state.linear && state.mipmapped;
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter)
        .min_filter(filter)
        .mipmap_mode(if blends_levels { vk::SamplerMipmapMode::LINEAR } else { vk::SamplerMipmapMode::NEAREST })
        .max_lod(if state.mipmapped { vk::LOD_CLAMP_NONE } else { 0.0 })
        .address_mode_u(wrap)
        .address_mode_v(wrap)
        .address_mode_w(wrap);
    // SAFETY: none of this needs a feature.
    gpu.own(unsafe { gpu.create_sampler(&info, None) })
}
