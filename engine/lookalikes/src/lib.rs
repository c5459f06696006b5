//! Generated stand-ins for the stock textures that scenes expect.
//!
//! Each is a small function of the position in a cell, with the size, proportions and brightness that scenes assume.

mod catalog;
mod light;
mod nature;
mod shapes;
mod vapor;
mod water;

use glam::{Vec2, Vec4};

use shapes::{Spot, ramp};

/// The stand-in for a texture name as materials give it, such as `particle/halo`. Case is ignored.
///
/// An unlisted name under `particle/` or `gradient/` gets its family's stand-in.
pub fn find(name: &str) -> Option<Lookalike> {
    catalog::find(&name.to_ascii_lowercase().replace('\\', "/"))
}

/// A texture that can be generated.
#[derive(Clone, Copy, Debug)]
pub struct Lookalike {
    /// Texels across.
    pub width: u32,
    /// Texels down.
    pub height: u32,
    /// It repeats; otherwise it is clamped.
    pub repeat: bool,
    /// It is drawn small enough to need mip levels.
    pub mips: bool,
    /// The columns and rows of its sprite sheet, every cell of which is a frame.
    pub sheet: Option<(u32, u32)>,
    /// It equals the stock texture; otherwise it is a substitute.
    pub exact: bool,
    /// Alpha fades to exactly zero at the edge of each cell.
    framed: bool,
    paint: fn(Spot) -> Vec4,
}

impl Lookalike {
    /// Straight-alpha RGBA8, top row first. Transparent texels keep the colour of their surroundings.
    pub fn generate(&self) -> Vec<u8> {
        let (columns, rows) = self.sheet.unwrap_or((1, 1));
        let (width, height) = (self.width / columns, self.height / rows);
        let cell = Vec2::new(width as f32, height as f32);
        let mut texels = Vec::with_capacity((self.width * self.height) as usize);
        for y in 0..self.height {
            texels.extend((0..self.width).map(|x| {
                let texel = Vec2::new((x % width) as f32, (y % height) as f32);
                let frame = y / height * columns + x / width;
                let time = frame as f32 / (columns * rows) as f32;
                let mut color = (self.paint)(Spot::new((texel + 0.5) / cell, frame, time));
                if self.framed {
                    color.w = color.w.min(1.0) * ramp(0.0, 2.0, texel.min(cell - 1.0 - texel).min_element());
                }
                (color * 255.0 + 0.5).to_array().map(|channel| channel as u8)
            }));
        }
        texels.into_flattened()
    }
}
