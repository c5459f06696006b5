//! Small constructions on kernels that several passes need.

use crate::graph::placement::from_rows;
use crate::{Buffer, Draw, Graph, ImageId, Op, Sampled};
use emberglass_device::Format;
use emberglass_kernel::{Affine, Builder, Kernel, Lod, Node, Substitute, Value};
use glam::Affine2;

/// A substitution that replaces only samples.
pub(crate) struct OnSample<F>(pub F);

impl<F: FnMut(&mut Builder, u32, [Value; 2], Lod) -> [Value; 4]> Substitute for OnSample<F> {
    fn sample(&mut self, builder: &mut Builder, texture: u32, uv: [Value; 2], lod: Lod) -> [Value; 4] {
        self.0(builder, texture, uv, lod)
    }
}

/// The number of `texture` in `textures`, to which it is added if it is new.
pub(crate) fn number_of(texture: Sampled, textures: &mut Vec<Sampled>) -> u32 {
    textures.iter().position(|&known| known == texture).unwrap_or_else(|| {
        textures.push(texture);
        textures.len() - 1
    }) as u32
}

/// The kernel with only the textures that it reads, each listed once.
pub(crate) fn compact(kernel: &Kernel, textures: &[Sampled]) -> (Kernel, Vec<Sampled>) {
    let mut used = Vec::new();
    let kernel = kernel.substitute(&mut OnSample(|builder: &mut Builder, texture, uv, lod| {
        builder.sample_lod(number_of(textures[texture as usize], &mut used), uv, lod)
    }));
    (kernel, used)
}

/// The kernel with its colour passed through `change`.
pub(crate) fn recolor(kernel: &Kernel, change: impl FnOnce(&mut Builder, [Value; 4]) -> [Value; 4]) -> Kernel {
    let mut builder = Builder::new();
    let position = import(&mut builder, kernel, kernel.position(), &mut ());
    let color = import(&mut builder, kernel, kernel.color(), &mut ());
    let color = change(&mut builder, color);
    builder.finish(position, color)
}

pub(crate) fn import(
    builder: &mut Builder,
    kernel: &Kernel,
    roots: [Value; 4],
    hook: &mut dyn Substitute,
) -> [Value; 4] {
    let values = builder.import(kernel, &roots, hook);
    std::array::from_fn(|index| values[index])
}

/// Where a sample lies, if that is a fixed affine function of the position in the quad.
pub(crate) fn fixed_uv(kernel: &Kernel, [u, v]: [Value; 2]) -> Option<Affine2> {
    Some(from_rows(kernel.affine(u)?, kernel.affine(v)?))
}

/// `map` applied to the position in the quad.
pub(crate) fn transformed_coord(builder: &mut Builder, map: Affine2) -> [Value; 2] {
    let (x, y, origin) = (map.matrix2.x_axis, map.matrix2.y_axis, map.translation);
    [0, 1].map(|axis| builder.from_affine(Affine { c: origin[axis], a: x[axis], b: y[axis] }))
}

/// A kernel that fills the whole target from texture 0, at `uv` of the position on the target.
pub(crate) fn cover(uv: Affine2) -> Kernel {
    let mut builder = Builder::new();
    let position = [
        Affine { c: -1.0, a: 2.0, b: 0.0 },
        Affine { c: 1.0, a: 0.0, b: -2.0 },
        Affine::constant(0.0),
        Affine::constant(1.0),
    ]
    .map(|axis| builder.from_affine(axis));
    let uv = transformed_coord(&mut builder, uv);
    let color = builder.sample(0, uv);
    builder.finish(position, color)
}

/// The number of channels that a format stores.
pub(crate) fn channels(format: Format) -> usize {
    match format {
        Format::R8 | Format::R8Uint | Format::R16Float => 1,
        Format::Rg8 | Format::Rg16Float => 2,
        _ => 4,
    }
}

/// What sampling gives for a channel that the format lacks.
pub(crate) const MISSING: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// The steps from 0 to 1 in each channel, or `None` for a format that is not normalised.
pub(crate) fn steps(format: Format) -> Option<[f32; 4]> {
    match format {
        Format::R8 | Format::Rg8 | Format::Rgba8 | Format::Bc1 | Format::Bc2 | Format::Bc3 | Format::Bc7 => {
            Some([255.0; 4])
        }
        Format::Rgb10A2 => Some([1023.0, 1023.0, 1023.0, 3.0]),
        Format::R8Uint | Format::R16Float | Format::Rg16Float | Format::Rgba16Float | Format::Rgba32Float => None,
    }
}

impl Graph {
    /// The target whose pixels a draw reproduces unchanged on another like `like`, if that is all that it does.
    pub(crate) fn copied_by(&self, draw: &Draw, like: Buffer) -> Option<ImageId> {
        let kernel = draw.kernel()?;
        let (sample, texture, uv) = kernel.samples().next()?;
        let image = draw.textures[texture as usize].image;
        let source = &self[image];
        let passes_through = |(channel, value): (usize, Value)| {
            kernel.node(value) == Node::Channel(sample, channel as u8)
                || kernel.as_const(value).is_some_and(|number| source.range[channel].as_point() == Some(number))
        };
        let is_copy = draw.blend.is_none()
            && !matches!(source.op, Op::Texture(_))
            && (source.buffer.size, source.buffer.format) == (like.size, like.format)
            && kernel.color().into_iter().enumerate().take(channels(like.format)).all(passes_through)
            && draw.placement()?.reads_own_pixel(fixed_uv(kernel, uv)?, like.size);
        is_copy.then_some(image)
    }
}
