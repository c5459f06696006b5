//! Fit: shrinks each target, and trims each mip chain, to what its readers resolve.
//!
//! Demand flows backwards from the picture: a draw asks for one texel of what it samples for each pixel that it writes.
//! Uniforms are already fixed, so shaders still see the authored resolutions.

use super::knowledge;
use crate::gradients::{self, Gradient};
use crate::{Draw, Geometry, Graph, ImageId, Op, algebra, region};
use emberglass_device::{BlendFactor, Extent, Filter};
use glam::Vec2;

/// The texels for each pixel when the two grids do not line up, so that resampling twice does not blur.
const OVERSAMPLING: f32 = 1.5;
/// At this opacity, an error counts for a quarter in SSIM.
const FAINT: f32 = 0.5;
/// A target keeps its size unless it would shrink to this share of its area.
const WORTHWHILE_SHARE: f32 = 0.8;
/// A computed pattern needs this many pixels in each period to look the same at another size.
const PIXELS_PER_CYCLE: f32 = 8.0;
/// The share of a mip level in a trilinear sample that is not worth fetching.
const NEGLIGIBLE_LEVEL: f32 = 0.05;

pub(super) fn run(graph: &mut Graph) {
    let gradients: Vec<Vec<Gradient>> =
        graph.ids().map(|id| graph[id].draw().map_or(Vec::new(), |draw| gradients::of(draw, &graph.inputs))).collect();
    let sizes = fitted_sizes(graph, &gradients, &oversampling(graph));
    trim_mips(graph, &gradients);
    reduce(graph, &gradients);
    for id in graph.ids() {
        if !matches!(graph[id].op, Op::Texture(_)) {
            graph[id].buffer.size = sizes[id.index()];
        }
    }
}

/// For each draw, how finely it needs what it samples. Blur does not show in a layer that is faint.
fn oversampling(graph: &Graph) -> Vec<f32> {
    let is_weighted = |draw: &Draw| draw.blend.is_some_and(|blend| blend.color.source == BlendFactor::SourceAlpha);
    let is_faint = |(id, alpha): (ImageId, f32)| alpha <= FAINT && graph[id].draw().is_some_and(is_weighted);
    graph.ids().zip(knowledge::greatest_alphas(graph)).map(|it| if is_faint(it) { 1.0 } else { OVERSAMPLING }).collect()
}

/// For each image, the first of those that must have the same size: it is drawn on them, or follows them as a history.
fn families(graph: &Graph) -> Vec<usize> {
    let mut family: Vec<usize> = Vec::with_capacity(graph.len());
    for id in graph.ids() {
        family.push(graph[id].base().map_or(id.index(), |base| family[base.index()]));
    }
    for history in &graph.histories {
        let (from, to) = (family[history.next.index()], family[history.previous.index()]);
        family.iter_mut().filter(|first| **first == from).for_each(|first| *first = to);
    }
    family
}

fn fitted_sizes(graph: &Graph, gradients: &[Vec<Gradient>], oversampling: &[f32]) -> Vec<Extent> {
    let family = families(graph);
    let mut demand = vec![Vec2::ONE; graph.len()];
    for id in graph.ids() {
        let own = &mut demand[family[id.index()]];
        *own = own.max(own_demand(graph, id, &family));
    }
    let size_of = |demand: &[Vec2], id: ImageId| shrink(graph[id].buffer.size, demand[family[id.index()]]);

    // Sizes only grow, and never past the authored ones, so this ends. Only histories need a second round.
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for id in graph.ids().rev() {
            let Some(draw) = graph[id].draw() else { continue };
            let target = size_of(&demand, id);
            for (number, texture) in draw.textures.iter().enumerate() {
                let before = size_of(&demand, texture.image);
                let asked = &mut demand[family[texture.image.index()]];
                *asked = asked.max(demand_on(draw, number, &gradients[id.index()], target, oversampling[id.index()]));
                has_grown |= size_of(&demand, texture.image) != before;
            }
        }
    }
    graph.ids().map(|id| size_of(&demand, id)).collect()
}

fn shrink(authored: Extent, demand: Vec2) -> Extent {
    let fitted = demand.min(region::sides(authored)).ceil();
    match fitted.element_product() <= WORTHWHILE_SHARE * authored.area() as f32 {
        true => Extent::new(fitted.x as u32, fitted.y as u32),
        false => authored,
    }
}

/// The size that an image needs because of how it is drawn, whoever reads it.
fn own_demand(graph: &Graph, id: ImageId, family: &[usize]) -> Vec2 {
    let node = &graph[id];
    let Some(draw) = node.draw().filter(|_| id != graph.output) else {
        return if id == graph.output { Vec2::INFINITY } else { Vec2::ZERO };
    };
    let Some(kernel) = draw.kernel() else {
        return if matches!(draw.geometry, Geometry::Quad(_)) { Vec2::INFINITY } else { Vec2::ZERO };
    };
    // Feedback that spreads from texel to texel would spread at another speed.
    let has_history =
        |image: ImageId| graph.histories.iter().any(|it| family[it.next.index()] == family[image.index()]);
    let spreads = kernel.samples().any(|(_, texture, uv)| {
        let own_pixel = || Some(draw.placement()?.reads_own_pixel(algebra::fixed_uv(kernel, uv)?, node.buffer.size));
        has_history(draw.textures[texture as usize].image) && own_pixel() != Some(true)
    });
    if has_history(id) && spreads {
        Vec2::INFINITY
    } else {
        Vec2::splat(PIXELS_PER_CYCLE * knowledge::cycles(graph, draw))
    }
}

/// The size that a draw on a target of `target` pixels asks of one of its textures.
fn demand_on(draw: &Draw, texture: usize, gradients: &[Gradient], target: Extent, oversampling: f32) -> Vec2 {
    if draw.kernel().is_none() || draw.textures[texture].sampler.filter == Filter::Nearest {
        return Vec2::INFINITY;
    }
    let span = whole_pixel_span(draw, target);
    let demands = gradients.iter().filter(|gradient| gradient.texture == texture).map(|gradient| {
        let uv_per_pixel = gradient.texels_per_pixel(Extent::new(1, 1), target);
        let texels = Vec2::new(uv_per_pixel.row(0).length(), uv_per_pixel.row(1).length()).recip();
        // An effect that only nudges its samples still shows the image at the size of its quad.
        span.filter(|&span| (texels / span - 1.0).abs().max_element() < 0.15).unwrap_or(texels * oversampling)
    });
    demands.reduce(Vec2::max).unwrap_or(Vec2::INFINITY)
}

/// The size of a quad in pixels, if its edges lie on the edges of pixels.
fn whole_pixel_span(draw: &Draw, target: Extent) -> Option<Vec2> {
    let placement = draw.placement().filter(|placement| placement.is_upright())?;
    let [from, to] = [Vec2::ZERO, Vec2::ONE].map(|corner| placement.0.transform_point2(corner) * region::sides(target));
    [from, to].iter().all(|edge| edge.abs_diff_eq(edge.round(), 0.1)).then(|| (to - from).abs().round())
}

/// Keeps only the levels that each texture is sampled from at the authored size. A smaller target must not reach for a
/// smaller level, because files filter and compress each level in their own way.
fn trim_mips(graph: &mut Graph, gradients: &[Vec<Gradient>]) {
    let mut wanted = vec![[f32::INFINITY, f32::NEG_INFINITY]; graph.len()];
    for id in graph.ids() {
        let (node, Some(draw)) = (&graph[id], graph[id].draw()) else { continue };
        let mut want = |image: ImageId, level: f32| {
            let [finest, coarsest] = &mut wanted[image.index()];
            (*finest, *coarsest) = (finest.min(level), coarsest.max(level));
        };
        for gradient in &gradients[id.index()] {
            let image = draw.textures[gradient.texture].image;
            want(image, gradient.level(graph[image].buffer.size, node.buffer.size).max(0.0));
        }
        let is_unknown = |number| !gradients[id.index()].iter().any(|gradient| gradient.texture == number);
        let names_levels = draw.kernel().is_some_and(chooses_levels);
        for (_, texture) in draw.textures.iter().enumerate().filter(|&(number, _)| names_levels || is_unknown(number)) {
            want(texture.image, 0.0);
            want(texture.image, f32::INFINITY);
        }
    }
    for id in graph.ids() {
        let (node, [finest, coarsest]) = (&mut graph[id], wanted[id.index()]);
        let Op::Texture(texture) = &mut node.op else { continue };
        let levels = &mut texture.upload.levels;
        let last = ((coarsest - NEGLIGIBLE_LEVEL).ceil() as u32).min(levels.len() as u32 - 1);
        let can_lead =
            |size: Extent| !node.buffer.format.is_compressed() || (size.width | size.height).is_multiple_of(4);
        let mut candidates = 0..=((finest + NEGLIGIBLE_LEVEL).floor() as u32).min(last);
        let first = candidates.rfind(|&level| can_lead(node.buffer.size.mip(level))).unwrap_or(0);
        *levels = levels.start + first..levels.start + last + 1;
        node.buffer.size = node.buffer.size.mip(first);
    }
}

/// Halves each reducible texture for as long as it still has a texel for each pixel of the screen.
fn reduce(graph: &mut Graph, gradients: &[Vec<Gradient>]) {
    if !graph.ids().any(|id| matches!(&graph[id].op, Op::Texture(texture) if texture.is_reducible)) {
        return;
    }
    let on_screen = fitted_sizes(graph, gradients, &vec![1.0; graph.len()]);
    let mut finest: Vec<Option<f32>> = vec![None; graph.len()];
    for id in graph.ids() {
        for (number, image) in graph[id].sampled().enumerate() {
            let levels = gradients[id.index()].iter().filter(|gradient| gradient.texture == number).map(|gradient| {
                let step = gradient.texels_per_pixel(graph[image].buffer.size, on_screen[id.index()]);
                step.x_axis.length().min(step.y_axis.length()).log2()
            });
            let level = levels.reduce(f32::min).unwrap_or(0.0);
            finest[image.index()] = Some(finest[image.index()].map_or(level, |finest| finest.min(level)));
        }
    }
    for id in graph.ids() {
        let node = &mut graph[id];
        if let (Op::Texture(texture), Some(finest)) = (&mut node.op, finest[id.index()])
            && texture.is_reducible
        {
            let level = ((finest + NEGLIGIBLE_LEVEL).floor() as u32).min(node.buffer.size.width.ilog2());
            (texture.upload.levels, node.buffer.size) = (level..level + 1, node.buffer.size.mip(level));
        }
    }
}

/// Whether a kernel names mip levels itself, so that their numbers must not change.
fn chooses_levels(kernel: &emberglass_kernel::Kernel) -> bool {
    use emberglass_kernel::{Lod, Node};
    kernel.nodes().iter().any(|node| matches!(node, Node::Sample { lod: Lod::Bias(_) | Lod::Exact(_), .. }))
}
