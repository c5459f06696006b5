//! A quick BC3 encoder: each block's end points are corners of the box around its colours.

use glam::IVec3;

/// Encodes 4 by 4 RGBA8 pixels, given in rows.
pub fn encode_block(pixels: &[[u8; 4]; 16]) -> [u8; 16] {
    (u128::from(encode_alpha(pixels)) | u128::from(encode_color(pixels)) << 64).to_le_bytes()
}

fn encode_alpha(pixels: &[[u8; 4]; 16]) -> u64 {
    /// The index of each seventh of the way from the low end to the high one.
    const INDEX: [u64; 8] = [1, 7, 6, 5, 4, 3, 2, 0];
    let (low, high) = pixels.iter().fold((u8::MAX, 0), |(low, high), pixel| (pixel[3].min(low), pixel[3].max(high)));
    let scale = 7.0 / f32::from((high - low).max(1));
    let step = |pixel: &[u8; 4]| (f32::from(pixel[3] - low) * scale + 0.5) as usize;
    // Equal ends select the other palette, where index 1 still means the low end.
    let indices = pixels.iter().rev().fold(0, |bits, pixel| bits << 3 | INDEX[step(pixel)]);
    u64::from(high) | u64::from(low) << 8 | indices << 16
}

fn encode_color(pixels: &[[u8; 4]; 16]) -> u64 {
    /// The index of each third of the way from the second end to the first.
    const INDEX: [u64; 4] = [1, 3, 2, 0];
    let colors = || pixels.iter().map(|&[r, g, b, _]| IVec3::new(r.into(), g.into(), b.into()));
    let (low, high) = colors().fold((IVec3::MAX, IVec3::MIN), |(low, high), color| (low.min(color), high.max(color)));

    // Channels that fall as the widest one rises take the box's other diagonal.
    let widest = (high - low).max_position();
    let trend: IVec3 = colors().map(|color| color * 2 - low - high).map(|offset| offset * offset[widest]).sum();
    let rises = trend.cmpge(IVec3::ZERO);
    let ends = [IVec3::select(rises, high, low), IVec3::select(rises, low, high)].map(to_565);
    // Some GPUs treat ends in ascending order as BC1 does, so the greater comes first.
    let (first, second) = if ends[0].0 >= ends[1].0 { (ends[0], ends[1]) } else { (ends[1], ends[0]) };

    let axis = first.1 - second.1;
    let scale = 3.0 / axis.length_squared().max(1) as f32;
    let step = |color: IVec3| (((color - second.1).dot(axis) as f32 * scale + 0.5) as usize).min(3);
    let indices = colors().rev().fold(0, |bits, color| bits << 2 | INDEX[step(color)]);
    first.0 | second.0 << 16 | indices << 32
}

/// The nearest 16-bit colour, and the colour that it decodes to.
fn to_565(color: IVec3) -> (u64, IVec3) {
    let levels = IVec3::new(31, 63, 31);
    let packed = (color * levels + 127) / 255;
    ((packed.x << 11 | packed.y << 5 | packed.z) as u64, (packed * 255 + levels / 2) / levels)
}

#[cfg(test)]
mod tests {
    use emberglass_formats::texture::{TexelFormat, Texels};
    use glam::{UVec2, Vec4};

    use crate::paint::math::{mix, random};
    use crate::paint::quantize;

    #[test]
    fn four_steps_between_any_two_colours_survive() {
        for seed in 0..500 {
            let [a, b] = [0, 4].map(|first| Vec4::from([0, 1, 2, 3].map(|channel| random(seed, first + channel))));
            let pixels = std::array::from_fn(|index| quantize(mix(a, b, (index % 4) as f32 / 3.0)));
            let size = UVec2::splat(4);
            let block = Texels { format: TexelFormat::Bc3, size, bytes: super::encode_block(&pixels).to_vec().into() };
            let decoded = block.decompress(UVec2::ZERO, size).unwrap().bytes;
            for (index, (decoded, source)) in decoded.iter().zip(pixels.as_flattened()).enumerate() {
                let tolerance = if index % 4 == 3 { 255 / 14 } else { 8 };
                assert!(decoded.abs_diff(*source) <= tolerance, "seed {seed}: {decoded} for {source}");
            }
        }
    }
}
