//! The tables of a package, as they lie in a file and in a GPU's buffers.
//!
//! A draw reads at most two buffers, so the columns are interleaved into two tables. Every bit pattern is a row, and
//! no row needs aligning.

use glam::Vec2;
use zerocopy::little_endian::{F32, U16};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::check::rounded;
use crate::{Mark, Shape};

/// The names of the float columns, and then of the byte columns.
pub const COLUMNS: [&str; 14] =
    ["x", "y", "size", "alpha", "angle", "born", "life", "seed", "red", "green", "blue", "shape", "softIdx", "glow"];

/// The eight floats of a mark: two `Float4` attributes, or two RGBA32F texels.
pub type FloatRow = [F32; 8];

/// The points of a path.
pub const PATH_POINTS: usize = 64;

/// A stroke's path, as evenly spaced points: 32 RGBA32F texels.
pub type PathRow = [[F32; 2]; PATH_POINTS];

/// The six bytes of a mark and its place: three `Unorm8x4` attributes, or three RGBA8 texels.
#[derive(Clone, Copy, Debug, PartialEq, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub struct ByteRow {
    /// Red, green, blue, shape, softness level and glow.
    pub paint: [u8; 6],
    /// The index of its stroke.
    pub stroke: U16,
    /// Its index within the stroke.
    pub index: U16,
    /// Its index among the stroke's stars: each dot after the first mark begins a new one.
    pub star: U16,
}

impl ByteRow {
    /// The row that follows `previous` in a stroke, or that begins it.
    pub(super) fn after(previous: Option<&Self>, stroke: usize, paint: [u8; 6]) -> Self {
        let begins_star = u16::from(paint[3] == Shape::Dot as u8);
        let next = |row: &Self| (row.index.get().wrapping_add(1), row.star.get().wrapping_add(begins_star));
        let (index, star) = previous.map_or((0, 0), next);
        Self { paint, stroke: (stroke as u16).into(), index: index.into(), star: star.into() }
    }
}

/// A mark with its place in its stroke, as a vertex shader sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instance {
    /// The mark.
    pub mark: Mark,
    /// See [`ByteRow::index`].
    pub index: u16,
    /// See [`ByteRow::star`].
    pub star: u16,
}

/// The rows of a package, or of one stroke, viewed in place.
#[derive(Clone, Copy, Debug)]
pub struct Columns<'a> {
    /// One for each mark.
    pub floats: &'a [FloatRow],
    /// One for each mark.
    pub bytes: &'a [ByteRow],
    /// One for each stroke whose behaviour needs a path.
    pub paths: &'a [PathRow],
}

impl<'a> Columns<'a> {
    /// The three tables as they are uploaded: floats, bytes and paths.
    pub fn as_bytes(&self) -> [&'a [u8]; 3] {
        [self.floats.as_bytes(), self.bytes.as_bytes(), self.paths.as_bytes()]
    }

    /// Each mark, decoded.
    pub fn instances(&self) -> impl ExactSizeIterator<Item = Instance> + use<'a> {
        self.floats.iter().zip(self.bytes).map(|(floats, bytes)| {
            let [x, y, size, alpha, angle, born, life, seed] = floats.map(F32::get);
            let [color @ .., shape, soft_idx, glow] = bytes.paint;
            let shape = Shape::ALL.get(usize::from(shape)).copied().unwrap_or_default();
            let mark = Mark { x, y, size, alpha, angle, born, life, seed, color, shape, soft_idx, glow };
            Instance { mark, index: bytes.index.get(), star: bytes.star.get() }
        })
    }

    /// The first path, decoded.
    pub fn path(&self) -> Option<[Vec2; PATH_POINTS]> {
        self.paths.first().map(|row| row.map(|point| Vec2::from(point.map(F32::get))))
    }
}

/// Tables that are being built.
#[derive(Default)]
pub(crate) struct Tables {
    pub floats: Vec<FloatRow>,
    pub bytes: Vec<ByteRow>,
    pub paths: Vec<PathRow>,
}

impl Tables {
    pub fn push_marks(&mut self, stroke: usize, marks: &[Mark]) {
        self.floats.extend(marks.iter().map(|mark| {
            let Mark { x, y, size, alpha, angle, born, life, seed, .. } = *mark;
            [x, y, size, alpha, angle, born, life, seed].map(|value| packed(value.into()))
        }));
        let paint = |&Mark { color: [red, green, blue], shape, soft_idx, glow, .. }: &Mark| {
            [red, green, blue, shape as u8, soft_idx, glow]
        };
        self.push_paint(stroke, marks.iter().map(paint));
    }

    pub fn push_paint(&mut self, stroke: usize, paints: impl Iterator<Item = [u8; 6]>) {
        let mut previous = None;
        self.bytes.extend(paints.map(|paint| {
            let row = ByteRow::after(previous.as_ref(), stroke, paint);
            *previous.insert(row)
        }));
    }

    pub fn push_path(&mut self, points: [[f64; 2]; PATH_POINTS]) {
        self.paths.push(points.map(|point| point.map(packed)));
    }

    pub fn columns(&self) -> Columns<'_> {
        Columns { floats: &self.floats, bytes: &self.bytes, paths: &self.paths }
    }
}

fn packed(value: f64) -> F32 {
    F32::new(rounded(value) as f32)
}
