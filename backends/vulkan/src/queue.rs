//! Batches of commands, from recording to retirement.
//!
//! Every call records into the one open batch, so the order of calls is the order on the GPU. A batch keeps whatever
//! its commands need until its fence signals.

use crate::convert::OrDeviceError;
use crate::descriptors::Descriptors;
use crate::gpu::{Gpu, Owned};
use crate::staging::{ChunkPool, Staged, Staging};
use ash::vk;
use emberglass_device::Result;
use emberglass_device::driver::FRAMES_IN_FLIGHT;
use std::any::Any;
use std::collections::VecDeque;
use std::rc::Rc;

/// Each frame in flight may be followed by a readback and a presentation.
const MAX_BATCHES: usize = 3 * FRAMES_IN_FLIGHT;

/// The staging chunks that uploads may fill before they are sent ahead of their frame.
const MAX_UPLOAD_CHUNKS: usize = 4;

/// Names a submitted batch. Later batches have higher numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial(u64);

/// What ends a batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Frame,
    Transfer,
    /// Waits for [`Batch::acquired`], and signals this semaphore.
    Present(vk::Semaphore),
}

pub struct Batch {
    pub commands: vk::CommandBuffer,
    pub descriptors: Descriptors,
    /// For the swapchain image that this batch writes, if any.
    pub acquired: Owned<vk::Semaphore>,
    pool: Owned<vk::CommandPool>,
    fence: Owned<vk::Fence>,
    staging: Staging,
    garbage: Vec<Box<dyn Any>>,
    purpose: Purpose,
}

impl Batch {
    fn new(gpu: &Rc<Gpu>) -> Result<Self> {
        let info = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(gpu.adapter.family);
        // SAFETY: the family is the device's own, and the pool outlives its command buffer.
        unsafe {
            let pool = gpu.own(gpu.create_command_pool(&info, None))?;
            let info = vk::CommandBufferAllocateInfo::default().command_pool(pool.raw).command_buffer_count(1);
            Ok(Self {
                commands: gpu.allocate_command_buffers(&info).or_device_error()?[0],
                descriptors: Descriptors::default(),
                acquired: gpu.semaphore()?,
                pool,
                fence: gpu.own(gpu.create_fence(&Default::default(), None))?,
                staging: Staging::default(),
                garbage: Vec::new(),
                purpose: Purpose::Transfer,
            })
        }
    }
}

pub struct Queue {
    pub raw: vk::Queue,
    open: Option<Batch>,
    in_flight: VecDeque<Batch>,
    spare: Vec<Batch>,
    chunks: ChunkPool,
    /// The last batch that is known to have finished.
    retired: Serial,
    /// The last batch that a glut of uploads sent.
    last_upload: Serial,
    gpu: Rc<Gpu>,
}

impl Queue {
    pub fn new(gpu: &Rc<Gpu>) -> Self {
        Self {
            // SAFETY: the device was created with one queue of this family.
            raw: unsafe { gpu.get_device_queue(gpu.adapter.family, 0) },
            open: None,
            in_flight: VecDeque::with_capacity(MAX_BATCHES + 1),
            spare: Vec::with_capacity(MAX_BATCHES + 1),
            chunks: ChunkPool::default(),
            retired: Serial::default(),
            last_upload: Serial::default(),
            gpu: gpu.clone(),
        }
    }

    /// The batch that is being recorded, which is begun if there is none.
    pub fn batch(&mut self) -> Result<&mut Batch> {
        self.batch_and_chunks().map(|(batch, _)| batch)
    }

    fn batch_and_chunks(&mut self) -> Result<(&mut Batch, &mut ChunkPool)> {
        let batch = match &mut self.open {
            Some(batch) => batch,
            open @ None => {
                let batch = self.spare.pop().map_or_else(|| Batch::new(&self.gpu), Ok)?;
                let info = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
                // SAFETY: a new or spare batch's command buffer is in its initial state.
                unsafe { self.gpu.begin_command_buffer(batch.commands, &info) }.or_device_error()?;
                open.insert(batch)
            }
        };
        Ok((batch, &mut self.chunks))
    }

    /// Copies `bytes` to where the open batch can read them.
    pub fn stage(&mut self, bytes: &[u8]) -> Result<Staged> {
        let gpu = self.gpu.clone();
        let (batch, chunks) = self.batch_and_chunks()?;
        batch.staging.push(&gpu, chunks, bytes)
    }

    /// Bounds staging memory: the GPU copies from one full batch while the next is filled.
    pub fn throttle_uploads(&mut self) -> Result<()> {
        if self.open.as_ref().is_some_and(|batch| batch.staging.chunks() >= MAX_UPLOAD_CHUNKS) {
            self.wait(self.last_upload)?;
            self.last_upload = self.submit(Purpose::Transfer)?;
        }
        Ok(())
    }

    /// Waits until one more frame may be in flight.
    pub fn throttle_frames(&mut self) -> Result<()> {
        while self.in_flight.iter().filter(|batch| batch.purpose == Purpose::Frame).count() >= FRAMES_IN_FLIGHT {
            self.retire_oldest()?;
        }
        Ok(())
    }

    /// Sends the open batch, if there is one. All work so far has finished once the result has.
    pub fn submit(&mut self, purpose: Purpose) -> Result<Serial> {
        if self.in_flight.len() >= MAX_BATCHES {
            self.retire_oldest()?;
        }
        if let Some(mut batch) = self.open.take() {
            batch.purpose = purpose;
            if purpose == Purpose::Frame {
                self.chunks.note_frame();
            }
            if let Err(error) = self.send(&batch) {
                // Earlier batches may still use this one's garbage.
                self.discard(batch);
                return Err(error);
            }
            self.in_flight.push_back(batch);
        }
        Ok(Serial(self.retired.0 + self.in_flight.len() as u64))
    }

    fn send(&self, batch: &Batch) -> Result<()> {
        let at = |semaphore, stage| [vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage)];
        let commands = [vk::CommandBufferSubmitInfo::default().command_buffer(batch.commands)];
        let mut info = vk::SubmitInfo2::default().command_buffer_infos(&commands);
        let (wait, signal);
        if let Purpose::Present(drawn) = batch.purpose {
            wait = at(batch.acquired.raw, vk::PipelineStageFlags2::TRANSFER);
            signal = at(drawn, vk::PipelineStageFlags2::ALL_COMMANDS);
            info = info.wait_semaphore_infos(&wait).signal_semaphore_infos(&signal);
        }
        // SAFETY: the batch is recording outside a pass, and its fence is unsignalled.
        unsafe {
            self.gpu.end_command_buffer(batch.commands).or_device_error()?;
            self.gpu.queue_submit2(self.raw, &[info], batch.fence.raw).or_device_error()
        }
    }

    /// Drops `object` once every command recorded so far has finished.
    pub fn discard(&mut self, object: impl Any) {
        if let Some(batch) = self.open.as_mut().or(self.in_flight.back_mut()) {
            batch.garbage.push(Box::new(object));
        }
    }

    /// Whether a batch has finished. Does not block.
    pub fn poll(&mut self, serial: Serial) -> Result<bool> {
        while self.retired < serial {
            // SAFETY: the fence is live.
            if !unsafe { self.gpu.get_fence_status(self.in_flight[0].fence.raw) }.or_device_error()? {
                return Ok(false);
            }
            self.retire_oldest()?;
        }
        Ok(true)
    }

    /// Blocks until a batch has finished.
    pub fn wait(&mut self, serial: Serial) -> Result<()> {
        while self.retired < serial {
            self.retire_oldest()?;
        }
        Ok(())
    }

    /// Blocks until everything recorded so far has finished.
    pub fn finish(&mut self) -> Result<()> {
        let last = self.submit(Purpose::Transfer)?;
        self.wait(last)
    }

    fn retire_oldest(&mut self) -> Result<()> {
        let batch = &mut self.in_flight[0];
        // SAFETY: the fence was submitted, and once it signals nothing uses it or the pool.
        unsafe {
            self.gpu.wait_for_fences(&[batch.fence.raw], true, u64::MAX).or_device_error()?;
            self.gpu.reset_command_pool(batch.pool.raw, Default::default()).or_device_error()?;
            batch.descriptors.reset(&self.gpu)?;
            self.gpu.reset_fences(&[batch.fence.raw]).or_device_error()?;
        }
        batch.staging.recycle(&mut self.chunks);
        batch.garbage.clear();
        self.spare.extend(self.in_flight.pop_front());
        self.retired.0 += 1;
        Ok(())
    }

    /// Waits for presentation too. It cannot usefully fail: a lost device is idle.
    pub fn drain(&self) {
        // SAFETY: no other thread uses the queue.
        let _ = unsafe { self.gpu.queue_wait_idle(self.raw) };
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.drain();
    }
}
