//! Host memory that carries uploads and uniforms to the GPU, in chunks that are reused from batch to batch.

use crate::gpu::Gpu;
use crate::memory::Buffer;
use ash::vk;
use emberglass_device::Result;
use emberglass_device::driver::FRAMES_IN_FLIGHT;
use gpu_allocator::MemoryLocation;
use std::rc::Rc;

/// Uploads are cut into pieces of at most this size.
pub const CHUNK_BYTES: usize = 1 << 20;

/// Suits every texel size and every device's uniform offsets.
const ALIGNMENT: usize = 256;

/// Where staged bytes lie.
#[derive(Clone, Copy, Default)]
pub struct Staged {
    pub buffer: vk::Buffer,
    pub offset: u64,
}

/// The chunks that one batch reads.
#[derive(Default)]
pub struct Staging {
    chunks: Vec<Buffer>,
    /// Bytes taken from the last chunk.
    used: usize,
}

impl Staging {
    pub fn chunks(&self) -> usize {
        self.chunks.len()
    }

    pub fn push(&mut self, gpu: &Rc<Gpu>, pool: &mut ChunkPool, bytes: &[u8]) -> Result<Staged> {
        let mut start = self.used.next_multiple_of(ALIGNMENT);
        let chunk = match self.chunks.last_mut() {
            Some(chunk) if start + bytes.len() <= chunk.bytes => chunk,
            _ => {
                start = 0;
                self.chunks.push_mut(pool.take(gpu, bytes.len())?)
            }
        };
        self.used = start + bytes.len();
        chunk.mapped_mut()[start..self.used].copy_from_slice(bytes);
        Ok(Staged { buffer: chunk.handle.raw, offset: start as u64 })
    }

    /// Hands back the chunks of a finished batch. Those that steady frames will not need are freed.
    pub fn recycle(&mut self, pool: &mut ChunkPool) {
        let room = (pool.steady.max(1) * (FRAMES_IN_FLIGHT + 1)).saturating_sub(pool.free.len());
        pool.free.extend(self.chunks.drain(..).take(room));
    }
}

/// Chunks that no batch reads.
#[derive(Default)]
pub struct ChunkPool {
    free: Vec<Buffer>,
    /// How many have been taken since the last frame, by any batch.
    taken: usize,
    /// How many the last frame took, with the uploads before it.
    latest: usize,
    /// How many both of the last two frames took, which leaves out a burst of loading.
    steady: usize,
}

impl ChunkPool {
    pub fn note_frame(&mut self) {
        let chunks = std::mem::take(&mut self.taken);
        self.steady = self.latest.min(chunks);
        self.latest = chunks;
    }

    fn take(&mut self, gpu: &Rc<Gpu>, bytes: usize) -> Result<Buffer> {
        self.taken += 1;
        if let Some(index) = self.free.iter().rposition(|chunk| chunk.bytes >= bytes) {
            return Ok(self.free.remove(index));
        }
        // Makes way for the larger chunk, so that it is the one kept.
        self.free.pop();
        let usage = vk::BufferUsageFlags::TRANSFER_SRC | vk::BufferUsageFlags::UNIFORM_BUFFER;
        Buffer::new(gpu, bytes.next_multiple_of(CHUNK_BYTES), usage, MemoryLocation::CpuToGpu)
    }
}
