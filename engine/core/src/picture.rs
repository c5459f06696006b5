//! Frames copied to memory.

use crate::gpu::{Download, Gpu};
use crate::render::Output;
use crate::{Cause, Error};
use emberglass_device::Extent;
use std::sync::Arc;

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
    gpu: Gpu,
    content: Arc<str>,
    size: Extent,
    download: Option<Download>,
}

impl Readback {
    pub(crate) fn new(gpu: &Gpu, content: &Arc<str>, output: &Output) -> Result<Self, Cause> {
        let download = Some(gpu.download("the picture", output.texture.id, output.size)?);
        Ok(Self { gpu: gpu.clone(), content: Arc::clone(content), size: output.size, download })
    }

    /// The picture, if it has arrived. It is given only once.
    pub fn poll(&mut self) -> Result<Option<Picture>, Error> {
        let has_arrived = self.download.as_mut().ok_or(Cause::NoFrame).and_then(|download| Ok(download.poll()?));
        let has_arrived = has_arrived.map_err(|cause| cause.of(&self.content))?;
        Ok(self.download.take_if(|_| has_arrived).map(|Download { bytes: mut rgba, .. }| {
            rgba.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            Picture { size: self.size, rgba }
        }))
    }

    /// Blocks until the picture arrives. A browser cannot block, and must [`poll`](Self::poll).
    pub fn wait(mut self) -> Result<Picture, Error> {
        loop {
            self.gpu.wait_idle().map_err(|error| Cause::from(error).of(&self.content))?;
            if let Some(picture) = self.poll()? {
                return Ok(picture);
            }
        }
    }
}
