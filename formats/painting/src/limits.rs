//! The budgets past which paintings are refused.

use std::ops::RangeInclusive;

/// The marks of a painting.
pub const MARKS: usize = 20_000;
/// The strokes of a painting.
pub const STROKES: usize = 400;
/// The layers of a painting.
pub const LAYERS: usize = 8;
/// The warp fields of a painting.
pub const WARPS: usize = 16;
/// The pixels along one side of the canvas.
pub const CANVAS_SIDE: usize = 4096;
/// The distinct behaviours of a painting. The whole table is smaller, so no painting can pass it.
pub const BEHAVIORS: usize = 64;
/// The lines that one stroke draws between its marks.
pub const STROKE_LINKS: usize = 256;
/// The gaps that one package declares.
pub const GAPS: usize = 512;
/// The size of a cut-out, relative to how it was cut.
pub const ALIVE_SCALE: RangeInclusive<f64> = 0.05..=4.0;
/// A coordinate, in canvas pixels. Marks may lie off the canvas.
pub const COORDINATE: RangeInclusive<f64> = -4096.0..=8192.0;

/// The bytes of an archive, both as it is and unpacked.
pub const ARCHIVE_BYTES: usize = 384 << 20;
/// The entries of an archive.
pub const ARCHIVE_ENTRIES: usize = 4096;
/// The bytes of a package, a registry, or a JSON file in an archive.
pub const FILE_BYTES: usize = 16 << 20;
/// The bytes of an image's file.
pub const IMAGE_BYTES: usize = emberglass_formats::limits::CUSTOM_FILE_BYTES as usize;
