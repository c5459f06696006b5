//! Random tiles, inputs and textures, and points among them.

use emberglass_kernel::{Bounds, Interval, Kernel};
use fastrand::Rng;

pub const INPUTS: usize = 8;

/// All that is known about a tile.
#[derive(Clone, Copy, Debug)]
pub struct World {
    pub coord: [Interval; 2],
    inputs: [Interval; INPUTS],
    channels: [Interval; 4],
}

/// One pixel at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub coord: [f32; 2],
    pub inputs: [f32; INPUTS],
    channels: [Interval; 4],
}

/// One of a few evenly spaced numbers, so that ties and exact ends are common.
fn on_grid(range: Interval, random: &mut Rng) -> f32 {
    range.lo + range.width() * f32::from(random.u8(..=8)) / 8.0
}

fn part_of(range: Interval, random: &mut Rng) -> Interval {
    let ends = [on_grid(range, random), on_grid(range, random)];
    if random.u8(..4) == 0 { Interval::point(ends[0]) } else { Interval::point(ends[0]).hull(Interval::point(ends[1])) }
}

impl World {
    pub const WHOLE: Self =
        Self { coord: [Interval::UNIT; 2], inputs: [Interval::new(-4.0, 4.0); INPUTS], channels: [Interval::UNIT; 4] };

    pub fn part(&self, random: &mut Rng) -> Self {
        Self {
            coord: self.coord.map(|range| part_of(range, random)),
            inputs: self.inputs.map(|range| part_of(range, random)),
            channels: self.channels.map(|range| part_of(range, random)),
        }
    }

    pub fn point(&self, random: &mut Rng) -> Point {
        let is_on_grid = random.bool();
        let mut choose =
            |range: Interval| if is_on_grid { on_grid(range, random) } else { range.lo + range.width() * random.f32() };
        Point { coord: self.coord.map(&mut choose), inputs: self.inputs.map(&mut choose), channels: self.channels }
    }
}

impl Bounds for World {
    fn input(&mut self, index: u32) -> Interval {
        self.inputs[index as usize]
    }

    fn sample(&mut self, _: u32, _: [Interval; 2]) -> [Interval; 4] {
        self.channels
    }
}

impl Point {
    /// A smooth picture that differs by texture and channel, and stays in the world's ranges.
    pub fn texel(&self, texture: u32, [u, v]: [f32; 2]) -> [f32; 4] {
        std::array::from_fn(|channel| {
            let (range, phase) = (self.channels[channel], texture as f32 + channel as f32);
            range.lo + range.width() * (0.5 + 0.5 * (u + 2.0 * v + phase).sin())
        })
    }

    /// The number of every value of a kernel.
    pub fn evaluate(&self, kernel: &Kernel) -> Vec<f32> {
        kernel.evaluate_all(self.coord, &self.inputs, |texture, uv| self.texel(texture, uv))
    }
}
