//! Animation: the figure is painted once, and each frame bends it and adds the faults of a projection.

use glam::{UVec2, Vec2, Vec3, Vec4, Vec4Swizzles, vec2, vec4};
use rayon::prelude::*;

use crate::paint::math::{glow, mix, ramp, random, wave, zigzag};
use crate::paint::stroke::{Shape, paint};
use crate::paint::{Frame, bc3, quantize};

/// The colour of transparent texels, which filtering and motion blur mix in.
const BLEED: Vec3 = Vec3::new(0.3, 0.6, 1.0);
const SCAN_LINES: f32 = 180.0;

/// The colouring of a sheet.
#[derive(Clone, Copy)]
pub enum Tone {
    /// As painted.
    Natural,
    /// Magenta, and a little behind the beat.
    Warm,
    /// Teal.
    Cold,
}

/// The figure at rest, with straight alpha.
pub struct Figure {
    size: UVec2,
    pixels: Vec<Vec4>,
}

/// The bend of one frame along a row or a column. A pixel's displacement is the product of its row's and column's.
#[derive(Clone, Copy)]
struct Bend {
    beat: Vec2,
    sway: f32,
}

impl Figure {
    /// Paints the figure in a cell of `size`.
    pub fn paint(size: UVec2, shapes: &[Shape]) -> Self {
        let mut pixels = paint(size, shapes);
        pixels.par_iter_mut().for_each(|pixel| {
            *pixel = if pixel.w > 0.0 { pixel.truncate() / pixel.w } else { BLEED }.extend(pixel.w);
        });
        Self { size, pixels }
    }

    /// The BC3 blocks of a `grid` of cells, whose first `count` are one loop of the dance.
    pub fn sheet(&self, tone: Tone, grid: UVec2, count: u32) -> Vec<u8> {
        let (cell, sheet) = ((self.size / 4).as_usizevec2(), (self.size / 4 * grid).as_usizevec2());
        let mut blocks = vec![[0; 16]; sheet.x * sheet.y];
        for frame in 0..count {
            let lag = if matches!(tone, Tone::Warm) { 0.19 } else { 0.0 };
            let phase = frame as f32 / count as f32 - lag;
            let columns: Vec<_> = (0..cell.x * 4).map(|x| self.column_bend(x, phase)).collect();
            let corner = cell * UVec2::new(frame % grid.x, frame / grid.x).as_usizevec2();
            blocks.par_chunks_mut(sheet.x).skip(corner.y).take(cell.y).enumerate().for_each(|(y, blocks)| {
                let rows = [0, 1, 2, 3].map(|row| self.row(y * 4 + row, phase, tone, &columns));
                for (x, block) in blocks[corner.x..][..cell.x].iter_mut().enumerate() {
                    *block = bc3::encode_block(&std::array::from_fn(|index| rows[index / 4][x * 4 + index % 4]));
                }
            });
        }
        blocks.into_flattened()
    }

    /// Nothing moves across the cell's edges, and the body in the middle hardly moves.
    fn column_bend(&self, x: usize, phase: f32) -> Bend {
        let x = (x as f32 + 0.5) / self.size.x as f32 * 2.0 - 1.0;
        let (outward, inside) = (ramp(0.1, 0.7, x.abs()), ramp(1.0, 0.7, x.abs()));
        let lift = 0.003 * wave(phase) + 0.02 * outward * wave(phase - x.abs() * 0.6);
        Bend { beat: vec2(0.012 * (outward * inside).copysign(x), lift), sway: inside }
    }

    fn row_bend(y: f32, phase: f32) -> Bend {
        let slice = random((y * 70.0) as i32, (phase * 64.0) as i32);
        let slip = if slice > 0.98 { (slice - 0.99) * 0.8 } else { 0.0 };
        let sway = 0.012 * ramp(0.45, 1.0, y) * wave(phase - y * 1.5) + slip;
        Bend { beat: vec2(wave(phase + 0.25 - y * 0.5), wave(y / 2.0)), sway }
    }

    fn row(&self, y: usize, phase: f32, tone: Tone, columns: &[Bend]) -> Vec<[u8; 4]> {
        let height = Frame(self.size).point(0, y).y;
        let row = Self::row_bend(height, phase);
        let sweep = 1.0 + 0.18 * glow(zigzag(height + phase), 0.08);
        let line = ramp(0.1, 0.6, zigzag(height * SCAN_LINES));
        let light = Vec3::splat(sweep * mix(0.93, 1.0, line)).extend(mix(0.86, 1.0, line));
        let pixel = |(x, column): (usize, &Bend)| {
            let shift = row.beat * column.beat + Vec2::X * (row.sway * column.sway);
            let color = self.sample(vec2(x as f32, y as f32) + shift * self.size.y as f32);
            let toned = match tone {
                Tone::Natural => color,
                Tone::Warm => color.zxyw() * vec4(1.0, 0.3, 0.9, 1.0),
                Tone::Cold => color.xzyw() * vec4(0.1, 0.9, 1.0, 1.0),
            };
            quantize(if color.w > 0.0 { toned * light } else { toned })
        };
        columns.iter().enumerate().map(pixel).collect()
    }

    #[inline]
    fn sample(&self, pixel: Vec2) -> Vec4 {
        let pixel = pixel.max(Vec2::ZERO).min((self.size - 1).as_vec2());
        let corner = pixel.as_uvec2().min(self.size - 2);
        let (within, index) = (pixel - corner.as_vec2(), (corner.y * self.size.x + corner.x) as usize);
        let across = |index: usize| mix(self.pixels[index], self.pixels[index + 1], within.x);
        mix(across(index), across(index + self.size.x as usize), within.y)
    }
}
