//! How fast a draw moves across the images that it samples.

use crate::{Domain, Draw, Inputs, region};
use emberglass_device::Extent;
use emberglass_kernel::Kernel;
use glam::{Mat2, Vec2};

/// Not mid-grey, which a normal map decodes to a vector with no direction.
const ORDINARY_TEXEL: [f32; 4] = [0.52, 0.54, 0.9, 0.6];

/// The change in one sample's uv from one side of the target to the other, along each of its axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gradient {
    pub texture: usize,
    pub uv_per_target: Mat2,
}

impl Gradient {
    /// The step in texels of `image` for one pixel of `target`, along each of the target's axes.
    pub fn texels_per_pixel(self, image: Extent, target: Extent) -> Mat2 {
        Mat2::from_diagonal(region::sides(image))
            * self.uv_per_target
            * Mat2::from_diagonal(region::sides(target).recip())
    }

    /// The mip level that a GPU would choose. It is negative where the image is magnified.
    pub fn level(self, image: Extent, target: Extent) -> f32 {
        let step = self.texels_per_pixel(image, target);
        step.x_axis.length().max(step.y_axis.length()).log2()
    }
}

/// The gradient of each of a draw's samples, at a few moments.
///
/// They are differences across half of the quad, with one colour for every texel: the scale at which an image is shown,
/// and not the ripples in it. An opaque draw has none.
pub(crate) fn of(draw: &Draw, inputs: &Inputs) -> Vec<Gradient> {
    const MOMENTS: u64 = 4;
    let Some(kernel) = draw.kernel() else { return Vec::new() };
    let moments = if kernel.inputs().is_empty() { 1 } else { MOMENTS };
    (0..moments).flat_map(|seed| at_moment(kernel, &plausible_inputs(inputs, seed))).collect()
}

/// The share of its target that a quad spans at an ordinary moment, wherever it then lies.
pub(crate) fn usual_share(kernel: &Kernel, inputs: &Inputs) -> f32 {
    let probes = Probes::of(kernel, &plausible_inputs(inputs, 0));
    (4.0 * probes.across_target(kernel).determinant().abs()).min(1.0)
}

/// Every value of a kernel, at the left, right, top and bottom of the middle half of its quad.
struct Probes([Vec<f32>; 4]);

impl Probes {
    fn of(kernel: &Kernel, inputs: &[f32]) -> Self {
        let places = [[0.25, 0.5], [0.75, 0.5], [0.5, 0.25], [0.5, 0.75]];
        Self(places.map(|coord| kernel.evaluate_all(coord, inputs, |_, _| ORDINARY_TEXEL)))
    }

    fn slope(&self, of: impl Fn(&[f32]) -> Vec2) -> Mat2 {
        let [left, right, top, bottom] = self.0.each_ref().map(|values| of(values));
        Mat2::from_cols(right - left, bottom - top)
    }

    fn across_target(&self, kernel: &Kernel) -> Mat2 {
        let [x, y, _, w] = kernel.position().map(|value| value.index());
        self.slope(|values| Vec2::new(values[x], -values[y]) / (2.0 * values[w]))
    }
}

fn at_moment(kernel: &Kernel, inputs: &[f32]) -> Vec<Gradient> {
    let probes = Probes::of(kernel, inputs);
    let target = probes.across_target(kernel);
    let gradients = kernel.samples().map(|(_, texture, [u, v])| Gradient {
        texture: texture as usize,
        uv_per_target: probes.slope(|values| Vec2::new(values[u.index()], values[v.index()])) * target.inverse(),
    });
    gradients.filter(|gradient| gradient.uv_per_target.is_finite()).collect()
}

/// An input table of ordinary values: each is in its domain, and not far from 0..1.
fn plausible_inputs(inputs: &Inputs, seed: u64) -> Vec<f32> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut table = Vec::with_capacity(inputs.floats() as usize);
    for input in inputs.all() {
        match &input.domain {
            Domain::Between(lo, hi) => table.extend(input.floats.clone().map(|_| random.f32().clamp(*lo, *hi))),
            Domain::Around(usual) => table.extend(usual),
            Domain::Any => table.extend(input.floats.clone().map(|_| f32::NAN)),
            Domain::States(states) => table.extend(&states[random.usize(..states.len())]),
        }
    }
    table
}
