//! Finding the range of each tile of a texture.

use super::TileRanges;
use crate::algebra::{MISSING, channels};
use crate::blending::ColorRange;
use crate::region::Grid;
use emberglass_device::{Extent, Format};
use emberglass_kernel::Interval;
use std::array::from_fn;

/// The least and greatest byte of each channel.
type Extremes = [[u8; 4]; 2];

const NOTHING: Extremes = [[u8::MAX; 4], [0; 4]];

/// Finer than a target's, because a mask is usually smaller than the layer that it masks.
const MOST_TILES: u32 = 128;

pub(super) fn ranges(size: Extent, format: Format, texels: &[u8]) -> TileRanges {
    let scan: fn(&[u8]) -> Extremes = match format {
        Format::R8 => plain::<1>,
        Format::Rg8 => plain::<2>,
        Format::Rgba8 => plain::<4>,
        Format::Bc1 => |row| blocks(row, bc1),
        Format::Bc2 => |row| blocks(row, bc2),
        Format::Bc3 => |row| blocks(row, bc3),
        _ => return TileRanges::new(Grid::over(size, 1), vec![ColorRange::of_format(format)]),
    };
    let grid = Grid::over(size, MOST_TILES);
    let row_bytes = |width| format.bytes(Extent::new(width, 1)) as usize;
    let rows_per_line = if format.is_compressed() { 4 } else { 1 };
    let mut tiles = vec![NOTHING; grid.len()];
    for (line, bytes) in texels.chunks_exact(row_bytes(size.width)).enumerate() {
        let first = ((line * rows_per_line) >> grid.shift) * grid.shape().x as usize;
        for (tile, run) in tiles[first..].iter_mut().zip(bytes.chunks(row_bytes(1 << grid.shift))) {
            *tile = union(*tile, scan(run));
        }
    }
    let range = |[least, most]: Extremes| {
        ColorRange(from_fn(|channel| match channel < channels(format) {
            true => Interval::new(f32::from(least[channel]) / 255.0, f32::from(most[channel]) / 255.0),
            false => Interval::point(MISSING[channel]),
        }))
    };
    TileRanges::new(grid, tiles.into_iter().map(range).collect())
}

fn union(a: Extremes, b: Extremes) -> Extremes {
    [from_fn(|channel| a[0][channel].min(b[0][channel])), from_fn(|channel| a[1][channel].max(b[1][channel]))]
}

fn plain<const CHANNELS: usize>(row: &[u8]) -> Extremes {
    // Sixteen lanes at a time, which the compiler turns into one vector minimum and maximum.
    let (mut least, mut most) = ([u8::MAX; 16], [0; 16]);
    let mut take = |lanes: &[u8]| {
        for ((least, most), &byte) in least.iter_mut().zip(&mut most).zip(lanes) {
            (*least, *most) = (byte.min(*least), byte.max(*most));
        }
    };
    let (whole, rest) = row.as_chunks::<16>();
    whole.iter().for_each(|lanes| take(lanes));
    take(rest);
    let mut extremes = NOTHING;
    for lane in 0..16 {
        extremes[0][lane % CHANNELS] = extremes[0][lane % CHANNELS].min(least[lane]);
        extremes[1][lane % CHANNELS] = extremes[1][lane % CHANNELS].max(most[lane]);
    }
    extremes
}

/// Every texel of a block lies between its endpoints, so it is bounded without being decoded.
fn blocks<const BYTES: usize>(row: &[u8], block: impl Fn(&[u8; BYTES]) -> Extremes) -> Extremes {
    row.as_chunks().0.iter().map(block).fold(NOTHING, union)
}

fn endpoints(color: &[u8], [least_alpha, most_alpha]: [u8; 2]) -> Extremes {
    let expand = |at: usize, alpha| {
        let bits = u16::from_le_bytes([color[at], color[at + 1]]);
        let (r, g, b) = ((bits >> 11) as u8, (bits >> 5) as u8 & 63, bits as u8 & 31);
        [[r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2, alpha]; 2]
    };
    union(expand(0, least_alpha), expand(2, most_alpha))
}

fn bc1(block: &[u8; 8]) -> Extremes {
    let opaque = endpoints(block, [u8::MAX; 2]);
    let has_three_colors = [block[1], block[0]] <= [block[3], block[2]];
    let uses_index_3 = block[4..].iter().any(|indices| indices & indices >> 1 & 0x55 != 0);
    if has_three_colors && uses_index_3 { union(opaque, [[0; 4]; 2]) } else { opaque }
}

fn bc2(block: &[u8; 16]) -> Extremes {
    let alphas = block[..8].iter().flat_map(|pair| [pair & 15, pair >> 4]).map(|nibble| nibble * 17);
    endpoints(&block[8..], alphas.fold([u8::MAX, 0], |[least, most], alpha| [least.min(alpha), most.max(alpha)]))
}

fn bc3(block: &[u8; 16]) -> Extremes {
    let (first, second) = (block[0], block[1]);
    let indices = u64::from_le_bytes(from_fn(|byte| block[byte])) >> 16;
    // What each index stands for, as a range. Indices 6 and 7 are 0 and 255 unless the first endpoint is greater.
    let meaning = |index| match index {
        0 => [first; 2],
        1 => [second; 2],
        6 if first <= second => [0; 2],
        7 if first <= second => [u8::MAX; 2],
        _ => [first.min(second), first.max(second)],
    };
    let texels = if indices == (indices & 7) * 0x2492_4924_9249 { 1 } else { 16 };
    let alphas = (0..texels).map(|texel| meaning(indices >> (3 * texel) & 7));
    endpoints(&block[8..], alphas.fold([u8::MAX, 0], |[least, most], [lo, hi]| [least.min(lo), most.max(hi)]))
}
