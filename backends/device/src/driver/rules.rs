//! What makes a call valid. Nothing here allocates unless it refuses.

use super::{Driver, MAX_ATTRIBUTES, Pipeline, Resources, Texture};
use crate::{
    Command, DeviceError, DeviceInfo, Draw, Extent, Format, Frame, Limits, MAX_TEXTURES, MAX_UNIFORM_BYTES,
    PipelineDesc, Rect, Result, ShaderCode, ShaderLanguage, Step, TextureDesc, TextureId,
};
use slotmap::{Key, SlotMap};
use std::ops::Range;

/// OpenGL takes sizes, offsets and counts as signed 32-bit numbers.
pub const MAX_COUNT: u32 = i32::MAX as u32;

const MAX_STRIDE: u32 = 252;
const SPIRV_MAGIC: u32 = 0x0723_0203;

/// Refuses the call unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::DeviceError::Invalid(format!($($reason)+)));
        }
    };
}
pub(super) use require;

pub fn stale(kind: &str) -> DeviceError {
    DeviceError::Invalid(format!("the {kind} does not exist"))
}

pub fn find<'a, K: Key, V>(map: &'a SlotMap<K, V>, key: K, kind: &str) -> Result<&'a V> {
    map.get(key).ok_or_else(|| stale(kind))
}

pub fn find_target<D: Driver>(resources: &Resources<D>, id: TextureId) -> Result<&Texture<D>> {
    let texture = find(&resources.textures, id, "texture")?;
    require!(texture.target, "{} is not a target", texture.label);
    Ok(texture)
}

fn slice<'a, T>(items: &'a [T], range: &Range<u32>, kind: &str) -> Result<&'a [T]> {
    let found = items.get(range.start as usize..range.end as usize);
    found.ok_or_else(|| DeviceError::Invalid(format!("{kind} {range:?} are outside the frame's {}", items.len())))
}

fn inside(region: Rect, size: Extent, label: &str) -> Result<()> {
    let fits = |start: u32, length: u32, side: u32| start.checked_add(length).is_some_and(|end| end <= side);
    require!(
        fits(region.x, region.size.width, size.width) && fits(region.y, region.size.height, size.height),
        "{label}: {} at {},{} is outside its {size}",
        region.size,
        region.x,
        region.y
    );
    Ok(())
}

fn drawable(format: Format, limits: Limits, label: &str) -> Result<()> {
    let drawable = match format {
        Format::R8 | Format::Rg8 | Format::Rgba8 | Format::R8Uint | Format::Rgb10A2 => true,
        Format::R16Float | Format::Rg16Float | Format::Rgba16Float => limits.float_targets,
        Format::Rgba32Float | Format::Bc1 | Format::Bc2 | Format::Bc3 | Format::Bc7 => false,
    };
    require!(drawable, "{label}: this device cannot draw to {format:?}");
    Ok(())
}

pub fn texture(desc: &TextureDesc<'_>, limits: Limits) -> Result<()> {
    let &TextureDesc { label, size, format, levels, target } = desc;
    let side = size.width.max(size.height);
    require!(size.area() > 0, "{label}: {size} is empty");
    require!(side <= limits.max_texture_side, "{label}: {size} is over the limit of {}", limits.max_texture_side);
    require!((1..=side.ilog2() + 1).contains(&levels), "{label}: {size} cannot have {levels} levels");
    if format.is_compressed() {
        require!(limits.block_compression, "{label}: this device cannot sample {format:?}");
        require!((size.width | size.height).is_multiple_of(4), "{label}: {size} is not a whole number of blocks");
    }
    if target {
        require!(levels == 1, "{label}: a target has one level");
        drawable(format, limits, label)?;
    }
    Ok(())
}

pub fn texture_write<D: Driver>(texture: &Texture<D>, level: u32, region: Rect, texels: &[u8]) -> Result<()> {
    let label = &texture.label;
    require!(level < texture.levels, "{label} has no level {level}");
    let size = texture.size.mip(level);
    inside(region, size, label)?;
    if texture.format.is_compressed() {
        let whole = |start: u32, length: u32, side: u32| {
            start.is_multiple_of(4) && (length.is_multiple_of(4) || start + length == side)
        };
        require!(
            whole(region.x, region.size.width, size.width) && whole(region.y, region.size.height, size.height),
            "{label}: the region splits a block"
        );
    }
    let bytes = texture.format.bytes(region.size);
    require!(texels.len() as u64 == bytes, "{label}: {} takes {bytes} bytes, not {}", region.size, texels.len());
    Ok(())
}

pub fn pipeline(desc: &PipelineDesc<'_>, info: &DeviceInfo) -> Result<()> {
    let label = desc.label;
    require!(desc.uniform_bytes <= MAX_UNIFORM_BYTES, "{label}: over {MAX_UNIFORM_BYTES} bytes of uniforms");
    require!(desc.textures as usize <= MAX_TEXTURES, "{label}: over {MAX_TEXTURES} textures");
    drawable(desc.target, info.limits, label)?;
    require!(desc.blend.is_none() || desc.target != Format::R8Uint, "{label}: an integer target cannot be blended");
    shaders(desc, info.shader_language)?;
    vertex_layouts(desc)
}

fn shaders(desc: &PipelineDesc<'_>, language: ShaderLanguage) -> Result<()> {
    let label = desc.label;
    match (desc.code, language) {
        (ShaderCode::SpirV { vertex, fragment }, ShaderLanguage::SpirV) => {
            let has_magic = |words: &[u32]| words.first() == Some(&SPIRV_MAGIC);
            require!(has_magic(vertex) && has_magic(fragment), "{label}: the code is not SPIR-V");
        }
        (ShaderCode::GlslEs { uniform_blocks, samplers, .. }, ShaderLanguage::GlslEs) => {
            let mut names = uniform_blocks.iter().chain(samplers.iter().map(|(name, _)| name));
            require!(!names.any(|name| name.contains('\0')), "{label}: a uniform's name holds a NUL");
            for (name, texture) in samplers {
                require!(*texture < desc.textures, "{label}: {name} reads texture {texture}, which is not bound");
            }
        }
        _ => return Err(DeviceError::Invalid(format!("{label}: this device takes {language:?}"))),
    }
    Ok(())
}

fn vertex_layouts(desc: &PipelineDesc<'_>) -> Result<()> {
    let label = desc.label;
    require!(desc.buffers.len() <= 2, "{label}: over 2 buffers");
    let mut taken = [false; MAX_ATTRIBUTES];
    for layout in desc.buffers {
        let stride = layout.stride;
        require!(stride.is_multiple_of(4) && (4..=MAX_STRIDE).contains(&stride), "{label}: a stride of {stride}");
        for attribute in &layout.attributes {
            let location = attribute.location as usize;
            require!(taken.get(location) == Some(&false), "{label}: location {location} is repeated or too high");
            taken[location] = true;
            let end = attribute.offset.saturating_add(attribute.format.bytes());
            require!(
                attribute.offset.is_multiple_of(4) && end <= stride,
                "{label}: location {location} is misaligned or outside its element"
            );
        }
    }
    Ok(())
}

pub fn frame<D: Driver>(frame: &Frame, resources: &Resources<D>, info: &DeviceInfo) -> Result<()> {
    let most = MAX_COUNT - MAX_UNIFORM_BYTES;
    require!(frame.uniforms.len() <= most as usize, "a frame holds at most {most} bytes of uniforms");
    for command in &frame.commands {
        match command {
            Command::Pass { target, draws, .. } => {
                let texture = find_target(resources, *target)?;
                for draw in slice(&frame.draws, draws, "draws")? {
                    let pipeline = find(&resources.pipelines, draw.pipeline, "pipeline")?;
                    draw_output(draw, pipeline, texture)?;
                    draw_uniforms(draw, pipeline, frame, info.uniform_alignment)?;
                    draw_textures(draw, pipeline, frame, *target, resources)?;
                    draw_vertices(draw, pipeline, resources)?;
                }
            }
            Command::Copy { source, target, region } => {
                let (from, to) = (find_target(resources, *source)?, find_target(resources, *target)?);
                require!(source != target, "{} is copied to itself", from.label);
                require!(
                    (from.format, from.size) == (to.format, to.size),
                    "{} and {} differ in format or size",
                    from.label,
                    to.label
                );
                inside(*region, from.size, &from.label)?;
            }
        }
    }
    Ok(())
}

fn draw_output<D: Driver>(draw: &Draw, pipeline: &Pipeline<D>, target: &Texture<D>) -> Result<()> {
    require!(
        pipeline.target == target.format,
        "{} draws to {:?}, but {} is {:?}",
        pipeline.label,
        pipeline.target,
        target.label,
        target.format
    );
    draw.scissor.map_or(Ok(()), |scissor| inside(scissor, target.size, &target.label))
}

fn draw_uniforms<D: Driver>(draw: &Draw, pipeline: &Pipeline<D>, frame: &Frame, alignment: u32) -> Result<()> {
    let (label, offset) = (&pipeline.label, draw.uniform_offset);
    if pipeline.uniform_bytes > 0 {
        require!(offset.is_multiple_of(alignment), "{label}: uniforms at {offset} are not aligned to {alignment}");
        slice(&frame.uniforms, &(offset..offset.saturating_add(pipeline.uniform_bytes)), "uniform bytes")?;
    }
    Ok(())
}

fn draw_textures<D: Driver>(
    draw: &Draw,
    pipeline: &Pipeline<D>,
    frame: &Frame,
    target: TextureId,
    resources: &Resources<D>,
) -> Result<()> {
    let label = &pipeline.label;
    let bindings = slice(&frame.bindings, &draw.bindings, "bindings")?;
    let wanted = pipeline.textures as usize;
    require!(bindings.len() == wanted, "{label} takes {wanted} textures, not {}", bindings.len());
    for binding in bindings {
        let texture = find(&resources.textures, binding.texture, "texture")?;
        require!(binding.texture != target, "{label} samples its own target, {}", texture.label);
    }
    Ok(())
}

fn draw_vertices<D: Driver>(draw: &Draw, pipeline: &Pipeline<D>, resources: &Resources<D>) -> Result<()> {
    let label = &pipeline.label;
    require!(draw.vertices.max(draw.instances) <= MAX_COUNT, "{label}: over {MAX_COUNT} vertices or instances");
    let supplied = draw.buffers.map(|source| source.is_some());
    let wanted = pipeline.buffers.len();
    require!(supplied == [wanted > 0, wanted > 1], "{label} takes {wanted} buffers");
    for (layout, source) in pipeline.buffers.iter().zip(draw.buffers.iter().flatten()) {
        let bytes = find(&resources.buffers, source.buffer, "buffer")?.bytes;
        let elements = match layout.step {
            Step::Vertex => draw.vertices,
            Step::Instance => draw.instances,
        };
        let end = u64::from(source.offset) + u64::from(elements) * u64::from(layout.stride);
        require!(source.offset.is_multiple_of(4), "{label}: vertices at {} are not aligned to 4", source.offset);
        require!(end <= bytes.into(), "{label} reads to byte {end} of a buffer of {bytes}");
    }
    Ok(())
}
