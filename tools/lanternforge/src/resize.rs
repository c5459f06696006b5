//! Shrinking by area average, in linear light.

use crate::raster::{CLEAR, Picture, Rect, rgb, with_alpha};
use emberglass_palette::color;
use glam::{DVec4, IVec2};

/// The factor, at most 1, that makes `size` fit within `room`.
pub fn scale_to_fit(size: IVec2, room: IVec2) -> f64 {
    (room.as_dvec2() / size.as_dvec2()).min_element().min(1.0)
}

/// The picture at `scale` times its size. Transparent pixels lend no colour.
pub fn area_average(picture: &Picture, scale: f64) -> Picture {
    let size = (picture.size().as_dvec2() * scale).round().as_ivec2().max(IVec2::ONE);
    let step = picture.size().as_dvec2() / size.as_dvec2();
    Picture::from_fn(size, |at| {
        let (from, to) = (at.as_dvec2() * step, (at + 1).as_dvec2() * step);
        let origin = from.as_ivec2();
        let mut sum = DVec4::ZERO;
        for source in (Rect { origin, size: to.ceil().as_ivec2().min(picture.size()) - origin }).points() {
            let overlap = (to.min((source + 1).as_dvec2()) - from.max(source.as_dvec2())).element_product();
            let pixel = picture[source];
            sum += color::linear(rgb(pixel)).extend(1.0) * overlap * f64::from(pixel[3]);
        }
        match (sum.w / step.element_product()).round() as u8 {
            0 => CLEAR,
            alpha => with_alpha(color::srgb(sum.truncate() / sum.w), alpha),
        }
    })
}
