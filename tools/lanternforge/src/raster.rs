//! A rectangle of values, and the neighbourhoods that pixel art is reasoned about in.

use emberglass_palette::{Ink, Palette, color::Srgb};
use glam::{IVec2, ivec2};
use std::ops::{Index, IndexMut};

/// The four neighbours that share a side: below, right, above, left.
pub const SIDES: [IVec2; 4] = [ivec2(0, 1), ivec2(1, 0), ivec2(0, -1), ivec2(-1, 0)];
/// The four neighbours that share only a corner.
pub const CORNERS: [IVec2; 4] = [ivec2(1, 1), ivec2(-1, 1), ivec2(1, -1), ivec2(-1, -1)];
/// All eight neighbours.
pub const AROUND: [IVec2; 8] = [SIDES[0], SIDES[1], SIDES[2], SIDES[3], CORNERS[0], CORNERS[1], CORNERS[2], CORNERS[3]];

/// The most values that [`Raster::bounds_by_runs`] tests at once.
pub const RUN: usize = 32;

/// sRGB with straight alpha.
pub type Rgba = [u8; 4];
/// A picture in any colours.
pub type Picture = Raster<Rgba>;
/// A picture in the palette's inks, with `None` where it is transparent.
pub type Inked = Raster<Option<Ink>>;

/// The transparent pixel.
pub const CLEAR: Rgba = [0; 4];

/// Whether a pixel is at least half opaque.
pub fn is_solid(pixel: Rgba) -> bool {
    pixel[3] >= 128
}

/// A pixel without its alpha.
pub fn rgb([red, green, blue, _]: Rgba) -> Srgb {
    [red, green, blue]
}

/// A colour with an alpha.
pub fn with_alpha([red, green, blue]: Srgb, alpha: u8) -> Rgba {
    [red, green, blue, alpha]
}

/// A box of pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// Its top left pixel.
    pub origin: IVec2,
    /// Its width and height.
    pub size: IVec2,
}

impl Rect {
    /// Whether the pixel is inside.
    pub fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.origin).all() && (at - self.origin).cmplt(self.size).all()
    }

    /// Its pixels, row by row.
    pub fn points(self) -> impl Iterator<Item = IVec2> + Clone {
        (0..self.size.y).flat_map(move |y| (0..self.size.x).map(move |x| self.origin + ivec2(x, y)))
    }
}

/// Values in rows from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Raster<T> {
    size: IVec2,
    values: Vec<T>,
}

impl<T: Copy> Raster<T> {
    /// Wraps `size.x * size.y` values.
    pub fn new(size: IVec2, values: Vec<T>) -> Self {
        assert_eq!(values.len(), size.element_product() as usize);
        Self { size, values }
    }

    /// The same value everywhere.
    pub fn filled(size: IVec2, value: T) -> Self {
        Self::new(size, vec![value; size.element_product() as usize])
    }

    /// A value computed for each place.
    pub fn from_fn(size: IVec2, value: impl FnMut(IVec2) -> T) -> Self {
        Self::new(size, Rect { origin: IVec2::ZERO, size }.points().map(value).collect())
    }

    /// Its width and height.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Its values, row by row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect { origin: IVec2::ZERO, size: self.size }
    }

    /// Its places, row by row.
    pub fn points(&self) -> impl Iterator<Item = IVec2> + Clone + use<T> {
        self.rect().points()
    }

    /// The places on its four edges.
    pub fn border(&self) -> impl Iterator<Item = IVec2> + use<T> {
        let last = self.size - 1;
        let rows = (0..=last.x).flat_map(move |x| [ivec2(x, 0), ivec2(x, last.y)]);
        rows.chain((1..last.y).flat_map(move |y| [ivec2(0, y), ivec2(last.x, y)]))
    }

    /// The value at a place, or `None` outside.
    pub fn get(&self, at: IVec2) -> Option<T> {
        self.rect().contains(at).then(|| self[at])
    }

    /// The value at the nearest place inside.
    pub fn clamped(&self, at: IVec2) -> T {
        self[at.clamp(IVec2::ZERO, self.size - 1)]
    }

    /// The values at those of the offsets from `at` that lie inside.
    pub fn neighbors<const N: usize>(&self, at: IVec2, offsets: [IVec2; N]) -> impl Iterator<Item = T> + Clone {
        offsets.into_iter().filter_map(move |offset| self.get(at + offset))
    }

    /// Each value converted.
    pub fn map<U: Copy>(&self, convert: impl FnMut(T) -> U) -> Raster<U> {
        Raster::new(self.size, self.values.iter().copied().map(convert).collect())
    }

    /// A copy of a box that lies inside.
    pub fn crop(&self, rect: Rect) -> Self {
        Self::from_fn(rect.size, |at| self[rect.origin + at])
    }

    /// Copies another raster in at `origin`, where it must fit.
    pub fn paste(&mut self, other: &Self, origin: IVec2) {
        other.points().for_each(|at| self[origin + at] = other[at]);
    }

    /// Each value as a square of `scale` a side.
    pub fn enlarged(&self, scale: i32) -> Self {
        Self::from_fn(self.size * scale, |at| self[at / scale])
    }

    /// One row of values.
    pub fn row(&self, y: i32) -> &[T] {
        &self.values[(y * self.size.x) as usize..][..self.size.x as usize]
    }

    /// The smallest box that holds every value that passes the test.
    pub fn bounds(&self, test: impl Fn(T) -> bool) -> Option<Rect> {
        self.bounds_by_runs(|run| run.iter().any(|&value| test(value)))
    }

    /// [`Self::bounds`], for a test that can say quickly whether any of up to [`RUN`] values passes.
    pub fn bounds_by_runs(&self, any: impl Fn(&[T]) -> bool) -> Option<Rect> {
        let (mut min, mut max) = (IVec2::MAX, IVec2::MIN);
        for y in 0..self.size.y {
            let row = self.row(y);
            let Some(left) = row.chunks(RUN).position(&any) else { continue };
            let right = row.chunks(RUN).rposition(&any).unwrap_or(left);
            let candidates = (left * RUN) as i32..self.size.x.min(((right + 1) * RUN) as i32);
            let passes = |&x: &i32| any(&row[x as usize..][..1]);
            min.x = (candidates.start..min.x.min(candidates.end)).find(passes).unwrap_or(min.x);
            max.x = (max.x.max(candidates.start)..candidates.end).rfind(passes).unwrap_or(max.x);
            (min.y, max.y) = (min.y.min(y), y);
        }
        (min.x <= max.x).then(|| Rect { origin: min, size: max - min + 1 })
    }
}

impl Raster<bool> {
    /// Sets the seeds, and spreads from them to each unset neighbour that `passes(from, to)`. Returns the places set.
    pub fn flood(
        &mut self,
        seeds: impl IntoIterator<Item = IVec2>,
        steps: &[IVec2],
        passes: impl Fn(IVec2, IVec2) -> bool,
    ) -> Vec<IVec2> {
        let mut reached: Vec<IVec2> = seeds.into_iter().filter(|&at| !std::mem::replace(&mut self[at], true)).collect();
        let mut next = 0;
        while let Some(&from) = reached.get(next) {
            next += 1;
            for to in steps.iter().map(|&step| from + step) {
                if self.get(to) == Some(false) && passes(from, to) {
                    self[to] = true;
                    reached.push(to);
                }
            }
        }
        reached
    }
}

impl Inked {
    /// The ink at a place; `None` where it is transparent, or outside.
    pub fn ink(&self, at: IVec2) -> Option<Ink> {
        self.get(at).flatten()
    }

    /// The inks of its opaque pixels.
    pub fn inks(&self) -> impl Iterator<Item = Ink> {
        self.values.iter().flatten().copied()
    }

    /// The picture in the palette's colours.
    pub fn colored(&self, palette: &Palette) -> Picture {
        self.map(|ink| ink.map_or(CLEAR, |ink| with_alpha(palette.srgb(ink), u8::MAX)))
    }
}

impl<T> Index<IVec2> for Raster<T> {
    type Output = T;

    fn index(&self, at: IVec2) -> &T {
        &self.values[(at.y * self.size.x + at.x) as usize]
    }
}

impl<T> IndexMut<IVec2> for Raster<T> {
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        &mut self.values[(at.y * self.size.x + at.x) as usize]
    }
}
