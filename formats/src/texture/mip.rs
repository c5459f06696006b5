//! One mip level, and the patches that variants paste over it.

use std::collections::HashMap;

use bytes::Bytes;
use glam::UVec2;

use super::pixels::Pixels;
use super::texels::check_region;
use super::{TexelFormat, Texels};
use crate::error::ensure;
use crate::{Cause, limits};

/// One level of an image, still encoded.
#[derive(Clone, Debug)]
pub struct Mip {
    pixels: Pixels,
    patches: Vec<Patch>,
}

#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub group: u32,
    pub id: u32,
    pub origin: UVec2,
    pub pixels: Pixels,
}

impl Mip {
    /// Its width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.pixels.size
    }

    /// Its pixels and then its patches, as the file holds them.
    pub fn encoded(&self) -> impl Iterator<Item = &[u8]> {
        std::iter::once(&self.pixels).chain(self.patches.iter().map(|patch| &patch.pixels)).map(|it| &it.data[..])
    }

    /// The bytes of its decoded texels.
    pub fn decoded_bytes(&self) -> u64 {
        self.pixels.decoded_bytes()
    }

    /// A generous estimate of the further bytes that decoding holds while it runs.
    pub fn working_bytes(&self) -> u64 {
        let patches = self.patches.iter().map(|patch| patch.pixels.decoded_bytes() + patch.pixels.working_bytes());
        patches.fold(self.pixels.working_bytes(), u64::max)
    }

    /// The MP4 file that a video texture holds.
    pub fn video(&self) -> Option<&Bytes> {
        self.pixels.video_file()
    }

    pub(super) fn new(pixels: Pixels) -> Self {
        Self { pixels, patches: Vec::new() }
    }

    pub(super) fn format(&self) -> TexelFormat {
        self.pixels.format()
    }

    pub(super) fn add_patch(&mut self, patch: Patch) -> Result<(), Cause> {
        let (format, origin) = (self.format(), patch.origin);
        limits::check("the number of patches", self.patches.len() as u64 + 1, limits::TEXTURE_PARTS)?;
        check_region(origin, patch.pixels.size, self.size())?;
        ensure!(patch.pixels.format() == format, "a {format:?} mip has a {:?} patch", patch.pixels.format());
        ensure!(origin % format.block_side() == UVec2::ZERO, "the patch at {origin} does not start on a block");
        self.patches.push(patch);
        Ok(())
    }

    /// `chosen` has the id of each group's variant.
    pub(super) fn decode(&self, chosen: &HashMap<u32, u32>) -> Result<Texels, Cause> {
        let format = self.format();
        let mut bytes = self.pixels.decode()?;
        for patch in self.patches.iter().filter(|patch| chosen.get(&patch.group) == Some(&patch.id)) {
            let row_bytes = |pixels: UVec2| format.blocks(pixels).x as usize * format.block_bytes();
            let mut base = Vec::from(bytes);
            let rows = base.chunks_exact_mut(row_bytes(self.size())).skip(format.blocks(patch.origin).y as usize);
            for (row, source) in rows.zip(patch.pixels.decode()?.chunks_exact(row_bytes(patch.pixels.size))) {
                row[row_bytes(patch.origin)..][..source.len()].copy_from_slice(source);
            }
            bytes = base.into();
        }
        Ok(Texels { format, size: self.size(), bytes })
    }
}
