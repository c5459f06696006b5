//! Part of Hoist: a still texture that a changing draw always shrinks in the same way is shrunk once.
//!
//! The draw then reads one texel for each pixel, and the texture itself can be released.

use crate::algebra::{self, OnSample};
use crate::{Draw, Graph, Op, Rate, Sampled, region};
use emberglass_device::{Extent, Format, Sampler};
use emberglass_kernel::{Builder, Lod, Node};
use glam::Affine2;

/// The least texels for each pixel that are worth it.
const LEAST_DENSITY: f32 = 2.0;

pub(super) fn run(graph: &mut Graph) {
    let rates = graph.rates();
    graph.rebuild(|graph, old, mut node| {
        if let Op::Draw { draw, .. } = &mut node.op
            && rates[old.index()] != Rate::Never
        {
            // Each success replaces one texture by a target.
            while let Some(shrunk) =
                (0..draw.textures.len()).find_map(|it| shrink(graph, &node.label, draw, it as u32, node.buffer.size))
            {
                **draw = shrunk;
            }
        }
        graph.push(node)
    });
}

/// The draw with one of its textures shrunk beforehand, if that is possible and takes no more memory.
fn shrink(graph: &mut Graph, label: &str, draw: &Draw, number: u32, target: Extent) -> Option<Draw> {
    let (kernel, placement) = (draw.rewritable()?, draw.placement().filter(|placement| placement.is_upright())?);
    let (sampled, pixels) = (draw.textures[number as usize], placement.pixels(target)?);
    let source = &graph[sampled.image];
    let mut samples = kernel.samples().filter(|&(_, texture, _)| texture == number);
    let (Op::Texture(texture), Some((sample, _, uv)), None) = (&source.op, samples.next(), samples.next()) else {
        return None;
    };
    let is_still = texture.page.input().is_none() && texture.revision.is_none();
    let is_plain = matches!(kernel.node(sample), Node::Sample { lod: Lod::Auto, .. });

    let [from, to] = region::corners(pixels).map(|corner| corner.as_vec2() / region::sides(target));
    let quad_of_buffer = placement.0.inverse() * Affine2::from_scale_angle_translation(to - from, 0.0, from);
    let uv = algebra::fixed_uv(kernel, uv)? * quad_of_buffer;
    let density = uv.matrix2.determinant().abs() * source.buffer.size.area() as f32 / pixels.size.area() as f32;
    let format = match source.buffer.format {
        format @ (Format::R8 | Format::Rg8 | Format::Rgba8) => format,
        format => format.is_compressed().then_some(Format::Rgba8)?,
    };
    let is_smaller = format.bytes(pixels.size) <= source.buffer.format.bytes(source.buffer.size);
    if !(is_still && is_plain && density >= LEAST_DENSITY && is_smaller) {
        return None;
    }

    let (range, buffer) = (source.range, graph.buffer(pixels.size, format));
    let blank = graph.add(label, buffer, Op::Undefined);
    let image = graph.draw(label, blank, Draw::rewritten(&algebra::cover(uv), &[sampled], None));
    graph[image].range = range;

    let mut textures = draw.textures.clone();
    textures[number as usize] = Sampled { image, sampler: Sampler::default() };
    let kernel = kernel.substitute(&mut OnSample(|builder: &mut Builder, texture, uv, lod| {
        let uv = if texture == number { algebra::transformed_coord(builder, quad_of_buffer.inverse()) } else { uv };
        builder.sample_lod(texture, uv, lod)
    }));
    Some(Draw::rewritten(&kernel, &textures, draw.blend))
}
