//! Specialise: replaces an author's shader by one with every constant folded in.
//!
//! Uniforms were folded when the shader was traced. This adds the channels that are the same all over an image, such
//! as the alpha of a photograph, and simplifies the blend to match.

use super::{Rules, knowledge};
use crate::algebra::{self, OnSample};
use crate::blend::{KEEP, REPLACE};
use crate::blending;
use crate::{Buffer, Draw, Graph, ImageId, Op, Rate, region};
use emberglass_device::{Blend, Extent, Filter};
use emberglass_kernel::{Builder, Kernel};
use std::array::from_fn;

/// Beyond this, the author's loop compiles faster than its unrolled form and runs about as fast.
const MOST_SAMPLES: usize = 64;

pub(super) fn run(graph: &mut Graph) {
    let rates = graph.rates();
    graph.rebuild(|graph, old, mut node| {
        node.range = knowledge::range_of(graph, &node);
        if let Op::Draw { onto, draw } = &mut node.op {
            let format = node.buffer.format;
            let color = knowledge::color_of(graph, draw).clamped(format);
            if color.is_idle(graph[*onto].range, draw.blend, format) {
                return *onto;
            }
            draw.blend = color.simplify(draw.blend);
            if let Some(color) = node.range.as_point() {
                node.op = Op::Clear(color);
            } else if pays_for_a_shader(draw, node.buffer.size, &rates[old.index()])
                && let Some(rewritten) = rewrite(graph, draw, *onto, node.buffer)
            {
                **draw = rewritten;
            }
        }
        graph.push(node)
    });
}

/// Each generated shader is one more to compile, while the author's is shared by every layer that uses it.
fn pays_for_a_shader(draw: &Draw, target: Extent, rate: &Rate) -> bool {
    const SMALL_SHARE: u64 = 64;
    match rate {
        Rate::Never => draw.covers(target),
        _ if draw.placement().is_none() => draw.kernel().is_some_and(|kernel| kernel.samples().count() > 1),
        _ => region::area(&draw.reach(target)) * SMALL_SHARE >= target.area(),
    }
}

fn rewrite(graph: &Graph, draw: &Draw, onto: ImageId, target: Buffer) -> Option<Draw> {
    let kernel =
        draw.kernel().filter(|kernel| is_worth_generating(kernel) && !knowledge::is_noisy(graph, draw, target.size))?;
    let kernel = kernel.substitute(&mut OnSample(|builder: &mut Builder, texture, uv, lod| {
        let range = graph[draw.textures[texture as usize].image].range;
        let channels = builder.sample_lod(texture, uv, lod);
        from_fn(|channel| match range[channel].as_point() {
            Some(number) => builder.constant(number),
            None => {
                builder.assume(channels[channel], range[channel]);
                channels[channel]
            }
        })
    }));

    // Where the channels that a blend reads are constant, the shader can do the blending.
    let under = graph[onto].range;
    let reads_only_constants = match draw.blend {
        None => false,
        Some(Blend { color: REPLACE, alpha: KEEP }) => under[3].as_point().is_some(),
        Some(_) => under.as_point().is_some(),
    };
    if !reads_only_constants {
        return Some(Draw::rewritten(&kernel, &draw.textures, draw.blend));
    }
    let kernel = algebra::recolor(&kernel, |builder, color| {
        let under = under.0.map(|range| builder.constant(range.lo));
        blending::blended(builder, color, under, draw.blend, target.format)
    });
    Some(Draw::rewritten(&kernel, &draw.textures, None))
}

/// A generated shader has no loops, and takes both sides of every branch.
pub(super) fn is_worth_generating(kernel: &Kernel) -> bool {
    kernel.samples().count() <= MOST_SAMPLES && kernel.flattened_cost() <= 0.25 * kernel.cost()
}

/// Turns filtering off for a texture that is only ever read at the centres of its texels.
pub(super) fn drop_idle_filters(graph: &mut Graph, rules: Rules) {
    for id in graph.ids() {
        let Some(draw) = graph[id].draw() else { continue };
        let Some((kernel, placement)) = draw.kernel().zip(draw.placement()) else { continue };
        let mut is_idle = vec![true; draw.textures.len()];
        for (_, texture, uv) in kernel.samples() {
            let (source, target) = (&graph[draw.textures[texture as usize].image], graph[id].buffer.size);
            is_idle[texture as usize] &= !matches!(&source.op, Op::Texture(texture) if texture.revision.is_some());
            is_idle[texture as usize] &= algebra::fixed_uv(kernel, uv)
                .is_some_and(|uv| placement.lands_on_texels(target, uv, source.buffer.size, rules.texel_tolerance()));
        }
        if let Op::Draw { draw, .. } = &mut graph[id].op {
            for (texture, _) in draw.textures.iter_mut().zip(is_idle).filter(|(_, is_idle)| *is_idle) {
                texture.sampler.filter = Filter::Nearest;
            }
        }
    }
}
