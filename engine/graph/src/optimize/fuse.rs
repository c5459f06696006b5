//! Fuse: computes an image inside its only reader, when that reads one texel of it for each pixel.

use super::Rules;
use super::specialize::is_worth_generating;
use crate::algebra::{self, OnSample};
use crate::{Buffer, Draw, Graph, ImageId, Op, Placement, Sampled, blending};
use emberglass_device::{MAX_TEXTURES, Sampler};
use emberglass_kernel::{Builder, Lod, Substitute, Value};
use glam::Affine2;

pub(super) fn run(graph: &mut Graph, rules: Rules) {
    let mut readers = graph.reader_counts();
    let rates = graph.rates();
    for id in graph.ids() {
        if graph[id].base().is_some_and(|base| rules.hoist && rates[base.index()] != rates[id.index()]) {
            read_backdrop(graph, id, &mut readers);
        }
        // A slower image is better kept than computed again.
        let is_private =
            |readers: &[u32], image: ImageId| readers[image.index()] == 1 && rates[image.index()] == rates[id.index()];
        while let Some(fused) = fuse_once(graph, id, rules, |image| is_private(&readers, image)) {
            graph[fused.absorbed].reads().for_each(|image| readers[image.index()] -= 1);
            replace(graph, id, fused.op, &mut readers);
        }
    }
}

/// A draw on an image that is kept would start with a copy of it. One that covers that image can read it instead.
fn read_backdrop(graph: &mut Graph, id: ImageId, readers: &mut [u32]) {
    let (target, Op::Draw { onto, draw }) = (graph[id].buffer, &graph[id].op) else { return };
    let Some((kernel, placement)) = draw.rewritable().zip(draw.placement()) else { return };
    if draw.blend.is_none() || !draw.covers(target.size) || graph[*onto].is_blank() {
        return;
    }
    let (onto, mut textures) = (*onto, draw.textures.clone());
    let kernel = algebra::recolor(kernel, |builder, color| {
        blend_in_shader(builder, color, draw, Backdrop { image: onto, buffer: target, uv: placement.0 }, &mut textures)
    });
    let draw = Box::new(Draw::rewritten(&kernel, &textures, None));
    if is_drawable(&draw) {
        replace(graph, id, Op::Draw { onto, draw }, readers);
    }
}

/// Changes how an image is computed, and keeps the counts of readers right.
fn replace(graph: &mut Graph, id: ImageId, op: Op, readers: &mut [u32]) {
    graph[id].reads().for_each(|image| readers[image.index()] -= 1);
    graph[id].op = op;
    graph[id].reads().for_each(|image| readers[image.index()] += 1);
}

/// What a draw is blended with, and where a shader finds it.
struct Backdrop {
    image: ImageId,
    buffer: Buffer,
    uv: Affine2,
}

fn blend_in_shader(
    builder: &mut Builder,
    color: [Value; 4],
    draw: &Draw,
    backdrop: Backdrop,
    textures: &mut Vec<Sampled>,
) -> [Value; 4] {
    let number = algebra::number_of(Sampled { image: backdrop.image, sampler: Sampler::default() }, textures);
    let uv = algebra::transformed_coord(builder, backdrop.uv);
    let under = builder.sample(number, uv);
    blending::blended(builder, color, under, draw.blend, backdrop.buffer.format)
}

struct Fused {
    op: Op,
    absorbed: ImageId,
}

fn fuse_once(graph: &Graph, id: ImageId, rules: Rules, is_private: impl Fn(ImageId) -> bool) -> Option<Fused> {
    let Op::Draw { onto, draw } = &graph[id].op else { return None };
    let (target, kernel, placement) = (graph[id].buffer, draw.rewritable()?, draw.placement()?);

    // What a covering draw blends with is one more image that it reads at its own pixel.
    if draw.blend.is_some()
        && draw.covers(target.size)
        && is_private(*onto)
        && let Some(under) = Producer::of(graph, *onto).filter(|under| under.draw.blend.is_none())
    {
        let mut textures = draw.textures.clone();
        let kernel = algebra::recolor(kernel, |builder, color| {
            let below = under.color_at(builder, placement.0, &mut textures, rules);
            blending::blended(builder, color, below, draw.blend, target.format)
        });
        let draw = Box::new(Draw::rewritten(&kernel, &textures, None));
        if is_drawable(&draw) {
            return Some(Fused { op: Op::Draw { onto: under.onto, draw }, absorbed: *onto });
        }
    }

    kernel.samples().find_map(|(_, texture, uv)| {
        let image = draw.textures[texture as usize].image;
        let (producer, uv) = (Producer::of(graph, image)?, algebra::fixed_uv(kernel, uv)?);
        let is_read_once = kernel.samples().filter(|sample| sample.1 == texture).count() == 1;
        let is_aligned = placement.lands_on_texels(target.size, uv, producer.buffer.size, rules.texel_tolerance());
        if !(is_private(image) && is_read_once && is_aligned) {
            return None;
        }
        let mut textures = draw.textures.clone();
        let kernel =
            kernel.substitute(&mut OnSample(|builder: &mut Builder, number, at, lod| match number == texture {
                true => producer.color_at(builder, uv, &mut textures, rules),
                false => builder.sample_lod(number, at, lod),
            }));
        let draw = Box::new(Draw::rewritten(&kernel, &textures, draw.blend));
        is_drawable(&draw).then_some(Fused { op: Op::Draw { onto: *onto, draw }, absorbed: image })
    })
}

fn is_drawable(draw: &Draw) -> bool {
    draw.textures.len() <= MAX_TEXTURES && draw.kernel().is_some_and(is_worth_generating)
}

/// An image that one generated shader fills, so that any pixel of it can be computed anywhere.
struct Producer<'a> {
    buffer: Buffer,
    onto: ImageId,
    draw: &'a Draw,
    kernel: &'a emberglass_kernel::Kernel,
    placement: Placement,
}

impl<'a> Producer<'a> {
    fn of(graph: &'a Graph, image: ImageId) -> Option<Self> {
        let (buffer, Op::Draw { onto, draw }) = (graph[image].buffer, &graph[image].op) else { return None };
        let (kernel, placement) = (draw.rewritable()?, draw.placement()?);
        draw.covers(buffer.size).then_some(Self { buffer, onto: *onto, draw, kernel, placement })
    }

    /// Its colour where `uv` takes the reader's position. The images that this reads are added to `textures`.
    fn color_at(&self, builder: &mut Builder, uv: Affine2, textures: &mut Vec<Sampled>, rules: Rules) -> [Value; 4] {
        let coord = algebra::transformed_coord(builder, self.placement.0.inverse() * uv);
        let mut hook = Moved { coord, from: &self.draw.textures, to: textures };
        let mut color = algebra::import(builder, self.kernel, self.kernel.color(), &mut hook);
        if self.draw.blend.is_some() {
            color = blend_in_shader(
                builder,
                color,
                self.draw,
                Backdrop { image: self.onto, buffer: self.buffer, uv },
                textures,
            );
        }
        blending::stored(builder, color, self.buffer.format, !rules.lossy)
    }
}

/// Evaluates a kernel at another position, with its textures renumbered.
struct Moved<'a> {
    coord: [Value; 2],
    from: &'a [Sampled],
    to: &'a mut Vec<Sampled>,
}

impl Substitute for Moved<'_> {
    fn coord(&mut self, _: &mut Builder, axis: u8) -> Value {
        self.coord[usize::from(axis)]
    }

    fn sample(&mut self, builder: &mut Builder, texture: u32, uv: [Value; 2], lod: Lod) -> [Value; 4] {
        builder.sample_lod(algebra::number_of(self.from[texture as usize], self.to), uv, lod)
    }
}
