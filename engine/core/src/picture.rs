//! Frames copied to memory.

use crate::gpu::{Gpu, Owned};
use crate::{Cause, Error};
use emberglass_device::{Extent, Format, ReadbackId, TextureId};

/// One frame in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Its size.
    pub size: Extent,
    /// Opaque RGBA, four bytes a pixel, from the top row down.
    pub rgba: Vec<u8>,
}

/// A frame on its way to memory. It keeps that frame whatever is drawn afterwards.
pub struct Readback {
    content: String,
    request: Owned<ReadbackId>,
    picture: Picture,
}

impl Readback {
    pub(crate) fn new(gpu: &Gpu, content: &str, texture: TextureId, size: Extent) -> Result<Self, Cause> {
        let bytes = Format::Rgba8.bytes(size);
        let request = gpu.readback(texture, bytes)?;
        Ok(Self { content: content.to_owned(), request, picture: Picture { size, rgba: vec![0; bytes as usize] } })
    }

    /// The picture, if it has arrived. It is given only once.
    pub fn poll(&mut self) -> Result<Option<Picture>, Error> {
        let has_arrived = self.request.device().poll_readback(self.request.id, &mut self.picture.rgba);
        if !has_arrived.map_err(|error| Cause::from(error).of(&self.content))? {
            return Ok(None);
        }
        let mut rgba = std::mem::take(&mut self.picture.rgba);
        rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
        Ok(Some(Picture { size: self.picture.size, rgba }))
    }

    /// Blocks until the picture arrives. A browser cannot block, and must [`poll`](Self::poll).
    pub fn wait(mut self) -> Result<Picture, Error> {
        loop {
            self.request.device().wait_idle().map_err(|error| Cause::from(error).of(&self.content))?;
            if let Some(picture) = self.poll()? {
                return Ok(picture);
            }
        }
    }
}
