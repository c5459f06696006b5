//! The recent paths of a copy's particles.

use emberglass_formats::particle::RopeTrail;
use glam::Vec3A;

use crate::columns::close_gaps;
use crate::ribbon::spline;

/// A ring of positions for each particle, all sampled at the same even times.
pub(crate) struct Paths {
    rings: Vec<Vec3A>,
    /// Positions in each ring.
    width: usize,
    /// The place of the latest sample in every ring.
    latest: usize,
    /// Seconds between samples.
    spacing: f32,
    /// Seconds since the latest sample.
    since: f32,
}

impl Paths {
    pub fn row_bytes(trail: RopeTrail) -> usize {
        (trail.segments as usize + 1) * size_of::<Vec3A>()
    }

    pub fn new(trail: RopeTrail, capacity: usize) -> Self {
        let width = trail.segments as usize + 1;
        let spacing = trail.seconds / trail.segments as f32;
        Self { rings: Vec::with_capacity(capacity * width), width, latest: 0, spacing, since: 0.0 }
    }

    pub fn push(&mut self, birthplace: Vec3A) {
        self.rings.extend(std::iter::repeat_n(birthplace, self.width));
    }

    pub fn remove(&mut self, dead: &[usize]) {
        close_gaps(&mut self.rings, dead, self.width);
    }

    pub fn clear(&mut self) {
        self.rings.clear();
    }

    /// Takes the samples that fell due in a step of `seconds` which ended at `positions`.
    pub fn record(&mut self, positions: &[Vec3A], seconds: f32) {
        let elapsed = self.since + seconds;
        let due = (elapsed / self.spacing).floor();
        self.since = (elapsed - due * self.spacing).max(0.0);
        let (taken, previous) = ((due as usize).min(self.width), self.latest);
        if taken == 0 {
            return;
        }
        self.latest = (previous + taken) % self.width;
        for (ring, position) in self.rings.chunks_exact_mut(self.width).zip(positions) {
            let start = ring[previous];
            for back in 0..taken {
                ring[behind(self.latest, back, self.width)] =
                    position.lerp(start, (self.since + back as f32 * self.spacing) / elapsed);
            }
        }
    }

    /// Where particle `index`, now at `position`, was `seconds` ago.
    #[inline]
    pub fn at(&self, index: usize, position: Vec3A, seconds: f32) -> Vec3A {
        let ring = &self.rings[index * self.width..][..self.width];
        let sample = |back| ring[behind(self.latest, back, self.width)];
        if seconds < self.since {
            return position.lerp(sample(0), seconds / self.since);
        }
        let back = (seconds - self.since) / self.spacing;
        let whole = (back as usize).min(self.width - 2);
        spline(sample, self.width, whole, (back - whole as f32).min(1.0))
    }
}

/// The place `back` samples before `latest` in a ring of `width`.
#[inline]
fn behind(latest: usize, back: usize, width: usize) -> usize {
    if back <= latest { latest - back } else { latest + width - back }
}
