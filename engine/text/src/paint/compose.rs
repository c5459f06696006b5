//! Stacks the background, shadow, outline and glyphs into one straight-alpha image.

use glam::{UVec2, Vec3, Vec4};

use crate::TextSpec;

/// What covers each pixel, in rows from the top. A plane that the text does not have is empty.
#[derive(Default)]
pub struct Planes {
    pub shadow: Vec<u8>,
    pub outline: Vec<u8>,
    pub fill: Vec<u8>,
    /// The colour glyphs, as premultiplied RGBA.
    pub colored: Vec<u8>,
}

impl Planes {
    pub fn white(&self) -> Vec<[u8; 4]> {
        self.fill.iter().map(|&alpha| [u8::MAX, u8::MAX, u8::MAX, alpha]).collect()
    }

    pub fn bake(&self, spec: &TextSpec, size: UVec2) -> Vec<[u8; 4]> {
        let opaque = |color: Vec3| color.max(Vec3::ZERO).min(Vec3::ONE).extend(1.0);
        let background = spec.background.map_or(Vec4::ZERO, opaque);
        let planes = [
            (&self.shadow, spec.shadow.map_or(Vec4::ZERO, |shadow| opaque(shadow.color) * shadow.opacity)),
            (&self.outline, spec.outline.map_or(Vec4::ZERO, |outline| opaque(outline.color))),
            (&self.fill, opaque(spec.color)),
        ];
        let texel = |index: usize| {
            let plain = planes.iter().filter_map(|(plane, color)| Some(*color * from_byte(*plane.get(index)?)));
            let colored = self.colored.as_chunks().0.get(index).map(|texel| Vec4::from_array(texel.map(from_byte)));
            let sum = plain.chain(colored).fold(background, |below, above| above + below * (1.0 - above.w));
            let straight = if sum.w > 0.0 { (sum.truncate() / sum.w).extend(sum.w) } else { Vec4::ZERO };
            straight.to_array().map(to_byte)
        };
        let mut texels: Vec<_> = (0..self.fill.len()).map(texel).collect();
        bleed(&mut texels, size.x as usize);
        texels
    }
}

fn from_byte(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

pub fn to_byte(level: f32) -> u8 {
    (level * 255.0 + 0.5) as u8
}

/// Gives each transparent texel the colour of the nearest visible one, so that filtering makes no dark fringe.
fn bleed(texels: &mut [[u8; 4]], width: usize) {
    let mut distances: Vec<_> = texels.iter().map(|texel| if texel[3] == 0 { u16::MAX } else { 0 }).collect();
    // One sweep carries colour right and down. Reversing the image makes the next carry it left and up.
    for _ in 0..2 {
        for index in 0..texels.len() {
            let (left, above) = ((index % width > 0).then(|| index - 1), index.checked_sub(width));
            for neighbor in [left, above].into_iter().flatten() {
                if distances[neighbor].saturating_add(1) < distances[index] {
                    let [r, g, b, _] = texels[neighbor];
                    (texels[index], distances[index]) = ([r, g, b, 0], distances[neighbor] + 1);
                }
            }
        }
        texels.reverse();
        distances.reverse();
    }
}
