//! The table that makes a texture an animation.

use glam::{UVec2, Vec2};

use super::parse::tag;
use crate::binary::{Reader, Writer};
use crate::error::ensure;
use crate::{Cause, limits};

/// The frames of a sprite sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct SpriteTable {
    /// The size of one frame in pixels.
    pub cell_size: UVec2,
    /// At least one frame, in the order of play.
    pub frames: Vec<SpriteFrame>,
}

/// One frame: its point (u, v) lies at `origin + u * u_axis + v * v_axis`, in pixels of its image's first mip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpriteFrame {
    /// The index of an image that exists.
    pub image: usize,
    /// How long it shows. It may be 0, even for every frame.
    pub seconds: f32,
    /// Its top left corner.
    pub origin: Vec2,
    /// Its top edge.
    pub u_axis: Vec2,
    /// Its left edge.
    pub v_axis: Vec2,
}

impl SpriteTable {
    /// `count` frames of `cell` pixels, filling one image after another in rows. An image holds `grid` of them.
    pub fn grid(cell: Vec2, grid: UVec2, count: u32, seconds: f32) -> Self {
        let frame = |index: u32| SpriteFrame {
            image: (index / grid.x / grid.y) as usize,
            seconds,
            origin: cell * UVec2::new(index % grid.x, index / grid.x % grid.y).as_vec2(),
            u_axis: cell * Vec2::X,
            v_axis: cell * Vec2::Y,
        };
        Self { cell_size: cell.round().as_uvec2(), frames: (0..count).map(frame).collect() }
    }

    pub(super) fn read(reader: &mut Reader, image_count: usize) -> Result<Self, Cause> {
        let version = tag(reader, "TEXS", 1..=3)?;
        let count = reader.count("the number of sprite frames", limits::TEXTURE_PARTS)?;
        ensure!(count > 0, "the sprite table has no frame");
        let stated_size = if version >= 3 { reader.pair("the cell size")? } else { UVec2::ZERO };
        let frames: Vec<_> =
            (0..count).map(|_| SpriteFrame::read(reader, version, image_count)).collect::<Result<_, _>>()?;
        let measured_size = Vec2::new(frames[0].u_axis.length(), frames[0].v_axis.length()).round().as_uvec2();
        let cell_size = if stated_size.min_element() > 0 { stated_size } else { measured_size.max(UVec2::ONE) };
        limits::check("a cell's longer side in pixels", cell_size.max_element().into(), limits::TEXTURE_SIDE)?;
        Ok(Self { cell_size, frames })
    }

    pub(super) fn write(&self, version: u32, file: &mut Vec<u8>) {
        file.put_cstr(&format!("TEXS{version:04}"));
        file.put_count(self.frames.len());
        if version >= 3 {
            file.put_words(&self.cell_size.to_array());
        }
        let word = |pixels: f32| if version == 1 { pixels as i32 as u32 } else { pixels.to_bits() };
        for frame in &self.frames {
            file.put_count(frame.image);
            file.put_words(&[frame.seconds.to_bits()]);
            file.put_words([frame.origin, frame.u_axis, frame.v_axis].map(|xy| xy.to_array().map(word)).as_flattened());
        }
    }
}

impl SpriteFrame {
    fn read(reader: &mut Reader, version: u32, image_count: usize) -> Result<Self, Cause> {
        let [image, seconds] = reader.pair("a sprite frame")?.to_array();
        let (image, seconds) = (image as usize, f32::from_bits(seconds));
        let pixels = |word: u32| if version == 1 { word as i32 as f32 } else { f32::from_bits(word) };
        let mut vector = || reader.pair("a sprite frame").map(|words| Vec2::from(words.to_array().map(pixels)));
        let (origin, u_axis, v_axis) = (vector()?, vector()?, vector()?);
        ensure!(image < image_count, "a sprite frame is in image {image}, but there are {image_count}");
        let finite = seconds.is_finite() && [origin, u_axis, v_axis].iter().all(|vector| vector.is_finite());
        ensure!(finite, "a sprite frame holds a number that is not finite");
        Ok(Self { image, seconds: seconds.max(0.0), origin, u_axis, v_axis })
    }
}
