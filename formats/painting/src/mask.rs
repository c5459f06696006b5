//! Where a warp was painted, or an object cut out.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::Cause;
use crate::check::ensure;

const ENCODING: &str = "artlab-rle-v1";

/// A grid of coverage, stretched over the canvas, as it was authored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mask {
    /// Pairs of a coverage from 0 to 255 and a number of cells, by rows from the top left.
    pub data: Vec<u32>,
    /// `artlab-rle-v1`.
    pub encoding: String,
}

impl Mask {
    /// The columns and rows of the grid.
    pub const GRID: UVec2 = UVec2::new(96, 64);
    /// The cells of the grid.
    pub const CELLS: usize = (Self::GRID.x * Self::GRID.y) as usize;

    /// Encodes the coverage of each column and row.
    pub fn from_fn(mut coverage: impl FnMut(UVec2) -> u8) -> Self {
        let cells: Vec<u8> = (0..Self::CELLS).map(|index| coverage(Self::cell(index))).collect();
        let data = cells.chunk_by(u8::eq).flat_map(|run| [run[0].into(), run.len() as u32]).collect();
        Self { data, encoding: ENCODING.into() }
    }

    /// The column and row of the cell at this index.
    pub fn cell(index: usize) -> UVec2 {
        UVec2::new(index as u32 % Self::GRID.x, index as u32 / Self::GRID.x)
    }

    /// Every cell, or none: half a warp field is worse than no field.
    pub fn decode(&self) -> Result<Vec<u8>, Cause> {
        ensure!(self.encoding == ENCODING, "the mask's encoding is {:?}, not {ENCODING:?}", self.encoding);
        let (pairs, rest) = self.data.as_chunks();
        ensure!(rest.is_empty(), "the mask's last pair has no run length");
        let mut cells = Vec::with_capacity(Self::CELLS);
        for &[coverage, run] in pairs {
            ensure!(coverage <= 255, "the mask has a coverage of {coverage}, over 255");
            ensure!(run > 0, "the mask has an empty run");
            ensure!(run as usize <= Self::CELLS - cells.len(), "the mask runs past its {} cells", Self::CELLS);
            cells.resize(cells.len() + run as usize, coverage as u8);
        }
        ensure!(cells.len() == Self::CELLS, "the mask covers {} of its {} cells", cells.len(), Self::CELLS);
        Ok(cells)
    }

    /// The corners of the box around the painted ones of these decoded cells, from 0 to 1 across the canvas.
    pub fn painted_box(cells: &[u8]) -> Option<[Vec2; 2]> {
        let painted = (0..cells.len()).filter(|&index| cells[index] > 0).map(Self::cell);
        let corners = painted.map(|cell| [cell, cell + 1]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        Some(corners.map(|corner| corner.as_vec2() / Self::GRID.as_vec2()))
    }
}
