//! Decoded pixels, and the expansion of compressed blocks for devices that cannot sample them.

use bytes::Bytes;
use glam::UVec2;

use super::TexelFormat;
use crate::error::ensure;
use crate::{Cause, limits};

/// Pixels that are ready to upload: rows of blocks from the top, with no padding between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texels {
    /// Their format.
    pub format: TexelFormat,
    /// The width and height in pixels.
    pub size: UVec2,
    /// `format.bytes(size)` bytes.
    pub bytes: Bytes,
}

impl Texels {
    /// Expands a rectangle of block-compressed texels to RGBA8, touching only the blocks beneath it.
    pub fn decompress(&self, origin: UVec2, size: UVec2) -> Result<Self, Cause> {
        let decode_block = match self.format {
            TexelFormat::Bc1 => bcdec_rs::bc1,
            TexelFormat::Bc2 => bcdec_rs::bc2,
            TexelFormat::Bc3 => bcdec_rs::bc3,
            TexelFormat::Bc7 => bcdec_rs::bc7,
            other => return Err(Cause::Invalid(format!("{other:?} is not a compressed format"))),
        };
        ensure!(self.bytes.len() as u64 == self.format.bytes(self.size), "the blocks do not fill {}", self.size);
        check_region(origin, size, self.size)?;
        let format = TexelFormat::Rgba8;
        limits::check("a mip's decoded size in bytes", format.bytes(size), limits::MIP_BYTES)?;

        let mut pixels = vec![[0_u8; 4]; size.element_product() as usize];
        let (end, columns) = (origin + size, self.format.blocks(self.size).x as usize);
        let mut block = [[0_u8; 4]; 16];
        for top in (origin.y / 4 * 4..end.y).step_by(4) {
            for left in (origin.x / 4 * 4..end.x).step_by(4) {
                let index = top as usize / 4 * columns + left as usize / 4;
                decode_block(&self.bytes[index * self.format.block_bytes()..], block.as_flattened_mut(), 16);
                let x = left.max(origin.x);
                let width = ((left + 4).min(end.x) - x) as usize;
                for y in top.max(origin.y)..(top + 4).min(end.y) {
                    let (from, to) = ((y - top) * 4 + x - left, (y - origin.y) * size.x + x - origin.x);
                    pixels[to as usize..][..width].copy_from_slice(&block[from as usize..][..width]);
                }
            }
        }
        Ok(Self { format, size, bytes: pixels.into_flattened().into() })
    }
}

pub(super) fn check_region(origin: UVec2, size: UVec2, whole: UVec2) -> Result<(), Cause> {
    let inside = (origin.as_u64vec2() + size.as_u64vec2()).cmple(whole.as_u64vec2()).all();
    ensure!(inside, "{size} pixels at {origin} do not lie within {whole}");
    Ok(())
}
