//! The model of how many bytes each step moves.

use super::Traffic;
use crate::{Buffer, Draw, Geometry, Graph, Node, Op, gradients, region};
use emberglass_device::{Format, Rect};

pub(super) fn of_clear(buffer: Buffer) -> Traffic {
    Traffic { pixels: buffer.size.area(), bytes_per_pixel: buffer.format.block_bytes().into(), bytes_read: 0 }
}

pub(super) fn of_copy(region: Rect, format: Format) -> Traffic {
    let (pixels, bytes_per_pixel) = (region.size.area(), format.block_bytes().into());
    Traffic { pixels, bytes_per_pixel, bytes_read: pixels * bytes_per_pixel }
}

pub(super) fn of_draw(graph: &Graph, node: &Node, draw: &Draw) -> Traffic {
    let target = node.buffer.size;
    let pixels = match (draw.geometry, draw.kernel().filter(|_| draw.placement().is_none())) {
        (Geometry::Instances(_), _) => 0,
        (Geometry::Quad(_), Some(moving)) => {
            (gradients::usual_share(moving, &graph.inputs) * target.area() as f32) as u64
        }
        (Geometry::Quad(_), None) => region::area(&draw.reach(target)),
    };
    let gradients = gradients::of(draw, &graph.inputs);
    let bytes_touched = draw.textures.iter().enumerate().map(|(number, texture)| {
        let source = &graph[texture.image];
        let has_mips = matches!(&source.op, Op::Texture(texture) if texture.upload.levels.len() > 1);
        let texels_per_pixel = gradients.iter().filter(|gradient| gradient.texture == number).map(|gradient| {
            let footprint = gradient.texels_per_pixel(source.buffer.size, target).determinant().abs();
            let level = if has_mips { gradient.level(source.buffer.size, target).max(0.0).floor() } else { 0.0 };
            // A bilinear tap touches four texels, however many the pixel spans.
            (footprint / (2.0 * level).exp2()).min(4.0)
        });
        let texels = texels_per_pixel.reduce(f32::max).map_or(f64::INFINITY, |each| f64::from(each) * pixels as f64);
        let share = (texels / source.buffer.size.area() as f64).min(1.0);
        (share * source.buffer.format.bytes(source.buffer.size) as f64) as u64
    });
    let bytes_per_pixel = u64::from(node.buffer.format.block_bytes()) * if draw.blend.is_some() { 2 } else { 1 };
    Traffic { pixels, bytes_per_pixel, bytes_read: bytes_touched.sum() }
}
