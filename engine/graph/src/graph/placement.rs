//! Where a quad lands on its target.

use crate::region;
use emberglass_device::{Extent, Rect};
use emberglass_kernel::{Affine, Kernel};
use glam::{Affine2, Vec2};

/// A difference in position, in pixels, that neither a rasteriser nor a texture filter resolves.
pub(crate) const SUBPIXEL: f32 = 1.0 / 256.0;

/// A fixed map from a quad's unit square to its target's, which runs from 0 to 1 with y down.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement(pub Affine2);

impl Placement {
    /// `None` if the quad moves, is seen in perspective, or is cut by the near or far plane.
    pub fn of(kernel: &Kernel) -> Option<Self> {
        let [x, y, z, w] = kernel.position();
        let (z, w) = (kernel.as_const(z)?, kernel.as_const(w)?);
        let clip = from_rows(kernel.affine(x)?, kernel.affine(y)?);
        let to_target = Affine2::from_translation(Vec2::splat(0.5)) * Affine2::from_scale(Vec2::new(0.5, -0.5) / w);
        let map = to_target * clip;
        (w > 0.0 && (0.0..=w).contains(&z) && map.is_finite()).then_some(Self(map))
    }

    /// Whether its edges run along the target's.
    pub fn is_upright(self) -> bool {
        let matrix = self.0.matrix2;
        matrix.x_axis.y.abs().max(matrix.y_axis.x.abs()) < 1e-7 && matrix.determinant() != 0.0
    }

    /// The pixels whose centres lie in the box around the quad, if there are any.
    pub fn pixels(self, size: Extent) -> Option<Rect> {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| self.0.transform_point2(corner));
        let scale = region::sides(size);
        let first_centre_from = |edge: Vec2| (edge * scale - 0.5).ceil().clamp(Vec2::ZERO, scale).as_uvec2();
        let from = first_centre_from(corners.into_iter().fold(Vec2::INFINITY, Vec2::min));
        let to = first_centre_from(corners.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max));
        region::between(from, to).filter(|_| self.0.matrix2.determinant() != 0.0)
    }

    /// Whether every pixel's centre lies in the quad.
    pub fn covers(self, size: Extent) -> bool {
        self.is_upright() && self.pixels(size) == Some(size.into())
    }

    /// The point of the quad's unit square at a position on the target, which is given in pixels.
    pub fn coord_at(self, pixel: Vec2, size: Extent) -> Vec2 {
        self.0.inverse().transform_point2(pixel / region::sides(size))
    }

    /// Whether a draw placed so, sampling an image of the target's size at `uv`, reads the very pixel that it writes.
    pub fn reads_own_pixel(self, uv: Affine2, size: Extent) -> bool {
        [Vec2::ZERO, Vec2::X, Vec2::Y].into_iter().all(|corner| {
            let error = (uv.transform_point2(corner) - self.0.transform_point2(corner)) * region::sides(size);
            error.abs().max_element() < SUBPIXEL
        })
    }

    /// Whether a draw placed so, sampling an image at `uv`, steps one texel for each pixel and stays within
    /// `tolerance` texels of their centres. Filtering then has nothing to do.
    pub fn lands_on_texels(self, target: Extent, uv: Affine2, image: Extent, tolerance: f32) -> bool {
        let Some(pixels) = self.pixels(target).filter(|_| self.is_upright()) else { return false };
        let [from, to] = region::corners(pixels).map(|corner| corner.as_vec2());
        let (first, last) = (from + 0.5, to - 0.5);
        let texel_at = |pixel| uv.transform_point2(self.coord_at(pixel, target)) * region::sides(image);
        let origin = texel_at(first).floor() + 0.5;
        let direction = (texel_at(last) - origin).signum();
        [first, Vec2::new(last.x, first.y), last].into_iter().all(|pixel| {
            let centre = origin + (pixel - first) * direction;
            let is_inside = centre.cmpgt(Vec2::ZERO).all() && centre.cmplt(region::sides(image)).all();
            is_inside && (texel_at(pixel) - centre).abs().max_element() < tolerance
        })
    }
}

/// The map whose two outputs are `x` and `y`.
pub(crate) fn from_rows(x: Affine, y: Affine) -> Affine2 {
    Affine2::from_cols(Vec2::new(x.a, y.a), Vec2::new(x.b, y.b), Vec2::new(x.c, y.c))
}
