//! A block-compressed sprite sheet on a device that cannot sample it: each frame is decoded alone, into its own page.

use super::identity;
use super::stored::Stored;
use crate::Cause;
use crate::render::TexelSource;
use crate::scene::sprites::Sheet;
use emberglass_device::{Extent, Format};
use emberglass_formats::files::Bytes;
use emberglass_formats::texture::{SpriteFrame, Texels, Texture};
use glam::{UVec2, Vec2};
use image::{ImageBuffer, Rgba, imageops};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct Cells {
    stored: Arc<Stored>,
    cells: Vec<Cell>,
    /// The blocks of the image that the last cell came from, which the next one probably does too.
    blocks: Mutex<Option<(usize, Texels)>>,
}

/// The texels around one frame.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Cell {
    image: usize,
    origin: UVec2,
    size: UVec2,
}

impl Cell {
    fn around(frame: &SpriteFrame, bounds: UVec2) -> Self {
        let [least, most] = [Vec2::min, Vec2::max]
            .map(|pick| frame.origin + pick(frame.u_axis, Vec2::ZERO) + pick(frame.v_axis, Vec2::ZERO));
        let origin = least.floor().as_uvec2().min(bounds - 1);
        Self { image: frame.image, origin, size: most.ceil().as_uvec2().clamp(origin + 1, bounds) - origin }
    }
}

impl Cells {
    /// The cells of a texture, and its sheet as it finds them.
    pub fn cut(stored: Arc<Stored>, texture: &Texture, sheet: &Sheet) -> (Self, Sheet) {
        let (mut cells, mut sheet) = (Vec::<Cell>::new(), sheet.clone());
        for (frame, pose) in texture.sprites.iter().flat_map(|table| &table.frames).zip(&mut sheet.poses) {
            let cell = Cell::around(frame, texture.images[frame.image].mips[0].size());
            let page = cells.iter().position(|known| *known == cell).unwrap_or(cells.len());
            cells.extend((page == cells.len()).then_some(cell));
            *pose = Sheet::pose(
                &SpriteFrame { image: page, origin: frame.origin - cell.origin.as_vec2(), ..*frame },
                cell.size,
            );
        }
        (Self { stored, cells, blocks: Mutex::default() }, sheet)
    }

    fn blocks_of(&self, image: usize) -> Result<Texels, Cause> {
        let mut blocks = self.blocks.lock().unwrap_or_else(PoisonError::into_inner);
        let texels = match blocks.take().filter(|(known, _)| *known == image) {
            Some((_, texels)) => texels,
            None => self.stored.texels(image, 0)?,
        };
        Ok(blocks.insert((image, texels)).1.clone())
    }
}

impl TexelSource for Cells {
    fn label(&self) -> &str {
        self.stored.label()
    }

    fn pages(&self) -> usize {
        self.cells.len()
    }

    fn levels(&self) -> u32 {
        self.cells.iter().map(|cell| cell.size.max_element().ilog2() + 1).fold(self.stored.levels(), u32::min)
    }

    fn size(&self, page: usize, level: u32) -> Extent {
        Extent::new(self.cells[page].size.x, self.cells[page].size.y).mip(level)
    }

    fn working_bytes(&self, page: usize, level: u32) -> u64 {
        let [whole, reduced] = [0, level].map(|level| Format::Rgba8.bytes(self.size(page, level)));
        self.stored.texels_bytes(self.cells[page].image, 0) + whole + u64::from(level > 0) * reduced
    }

    fn decode(&self, page: usize, level: u32) -> Result<Bytes, Cause> {
        let (Cell { image, origin, size }, reduced) = (self.cells[page], self.size(page, level));
        let whole = self.blocks_of(image)?.decompress(origin, size).map_err(|cause| cause.in_file(self.label()))?.bytes;
        let view = ImageBuffer::<Rgba<u8>, _>::from_raw(size.x, size.y, &whole[..]).filter(|_| level > 0);
        let smaller = view.map(|view| imageops::thumbnail(&view, reduced.width, reduced.height).into_raw().into());
        Ok(smaller.unwrap_or(whole))
    }

    fn identity(&self, levels: &Range<u32>) -> Result<u128, Cause> {
        Ok(identity((&self.cells, levels), [&self.stored.fingerprint(0..1)?.to_le_bytes()[..]]))
    }

    fn close(&self) {
        self.blocks.lock().unwrap_or_else(PoisonError::into_inner).take();
        self.stored.close();
    }
}
