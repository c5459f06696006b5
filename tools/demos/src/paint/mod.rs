//! A small painter whose results do not depend on the machine.

pub mod bc3;
pub mod math;
pub mod stroke;

use glam::{UVec2, Vec2, Vec4};
use rayon::prelude::*;

/// The RGBA8 pixels of a picture. `color` is given each pixel's centre as a [`Frame`] point.
pub fn render(size: UVec2, color: impl Fn(Vec2) -> Vec4 + Sync) -> Vec<u8> {
    let frame = Frame(size);
    let mut pixels = vec![[0; 4]; size.element_product() as usize];
    pixels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
        row.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = quantize(color(frame.point(x, y))));
    });
    pixels.into_flattened()
}

/// The nearest RGBA8 value.
#[inline]
pub fn quantize(color: Vec4) -> [u8; 4] {
    let scaled = color * 255.0 + 0.5;
    [scaled.x as u8, scaled.y as u8, scaled.z as u8, scaled.w as u8]
}

/// A picture's size in pixels. Its points are in picture heights: x from the middle, y down from the top.
#[derive(Clone, Copy)]
pub struct Frame(pub UVec2);

impl Frame {
    /// The centre of a pixel.
    #[inline]
    pub fn point(self, x: usize, y: usize) -> Vec2 {
        Vec2::new(x as f32 + 0.5 - self.0.x as f32 / 2.0, y as f32 + 0.5) / self.0.y as f32
    }

    /// The pixel that holds a point, or the nearest one.
    pub fn pixel(self, point: Vec2) -> UVec2 {
        (point * self.0.y as f32 + Vec2::X * (self.0.x as f32 / 2.0)).as_uvec2().min(self.0 - 1)
    }
}
