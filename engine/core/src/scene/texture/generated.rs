//! Textures that the engine makes itself: look-alikes and text.

use super::identity;
use crate::Cause;
use crate::render::TexelSource;
use crate::scene::stage::Lettering;
use emberglass_device::{Extent, Format};
use emberglass_formats::files::Bytes;
use emberglass_lookalikes::Lookalike;
use image::{RgbaImage, imageops};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// A look-alike, which is painted when it is first decoded.
pub(super) struct Generated {
    name: String,
    lookalike: Lookalike,
    levels: Mutex<Option<Vec<Bytes>>>,
}

impl Generated {
    pub fn new(name: &str, lookalike: Lookalike) -> Self {
        Self { name: name.to_owned(), lookalike, levels: Mutex::default() }
    }

    fn paint(&self) -> Vec<Bytes> {
        let Lookalike { width, height, .. } = self.lookalike;
        let mut levels = Vec::from_iter(RgbaImage::from_raw(width, height, self.lookalike.generate()));
        for size in (1..self.levels()).map(|level| self.size(0, level)) {
            levels.extend(levels.last().map(|larger| imageops::thumbnail(larger, size.width, size.height)));
        }
        levels.into_iter().map(|level| level.into_raw().into()).collect()
    }
}

impl TexelSource for Generated {
    fn label(&self) -> &str {
        &self.name
    }

    fn levels(&self) -> u32 {
        if self.lookalike.mips { self.lookalike.width.min(self.lookalike.height).ilog2() + 1 } else { 1 }
    }

    fn size(&self, _: usize, level: u32) -> Extent {
        Extent::new(self.lookalike.width, self.lookalike.height).mip(level)
    }

    fn working_bytes(&self, page: usize, level: u32) -> u64 {
        Format::Rgba8.bytes(self.size(page, level))
    }

    fn decode(&self, _: usize, level: u32) -> Result<Bytes, Cause> {
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(levels.get_or_insert_with(|| self.paint())[level as usize].clone())
    }

    fn identity(&self, levels: &Range<u32>) -> Result<u128, Cause> {
        Ok(identity(("look-alike", &self.name, levels), []))
    }

    fn close(&self) {
        self.levels.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

/// A text as it was when a plan was made.
pub(super) struct Lettered(pub Arc<Lettering>);

impl TexelSource for Lettered {
    fn label(&self) -> &str {
        "text"
    }

    fn size(&self, _: usize, _: u32) -> Extent {
        Extent::new(self.0.image.texels.size.x, self.0.image.texels.size.y)
    }

    fn working_bytes(&self, _: usize, _: u32) -> u64 {
        0
    }

    fn decode(&self, _: usize, _: u32) -> Result<Bytes, Cause> {
        Ok(self.0.image.texels.bytes.clone())
    }

    fn identity(&self, _: &Range<u32>) -> Result<u128, Cause> {
        Ok(identity(("text", self.size(0, 0)), [&self.0.image.texels.bytes[..]]))
    }
}
