use crate::{BufferId, PipelineId, Rect, Sampler, TextureId};
use std::ops::Range;

/// One frame's work, as flat arrays that the caller refills and a backend borrows.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// Run in order; each sees the results of those before it.
    pub commands: Vec<Command>,
    /// The draws that passes refer to.
    pub draws: Vec<Draw>,
    /// The textures that draws refer to.
    pub bindings: Vec<Binding>,
    /// The uniform blocks that draws refer to.
    pub uniforms: Vec<u8>,
    /// Whether to time each command and count fragments.
    pub measure: bool,
}

impl Frame {
    /// Empties the frame and keeps its memory.
    pub fn clear(&mut self) {
        self.commands.clear();
        self.draws.clear();
        self.bindings.clear();
        self.uniforms.clear();
    }
}

/// One step of a frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Draws into a target, with the viewport over all of it. No draw may sample that target.
    Pass {
        /// Where it draws.
        target: TextureId,
        /// What the target starts as.
        load: Load,
        /// Indices into [`Frame::draws`]; may be empty.
        draws: Range<u32>,
    },
    /// Copies a region to the same place in another target of the same format and size.
    Copy {
        /// Read.
        source: TextureId,
        /// Written.
        target: TextureId,
        /// The pixels to copy.
        region: Rect,
    },
}

/// What a target holds when a pass begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Load {
    /// What it held before.
    Keep,
    /// One colour. An integer target takes the red channel as its value.
    Clear([f32; 4]),
    /// Anything: the pass covers every pixel that will be read.
    Discard,
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    /// Shaders and fixed state.
    pub pipeline: PipelineId,
    /// Where its block starts in [`Frame::uniforms`], in bytes.
    pub uniform_offset: u32,
    /// Indices into [`Frame::bindings`]: texture 0, texture 1 and so on.
    pub bindings: Range<u32>,
    /// One for each of the pipeline's layouts.
    pub buffers: [Option<VertexSource>; 2],
    /// Vertices in each instance.
    pub vertices: u32,
    /// Instances.
    pub instances: u32,
    /// The only pixels that it may touch, inside the target; `None` is all of them.
    pub scissor: Option<Rect>,
}

/// Where a draw's vertices or instances start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VertexSource {
    /// The buffer.
    pub buffer: BufferId,
    /// Bytes from its start, a multiple of 4.
    pub offset: u32,
}

/// A texture as a draw reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    /// What is read.
    pub texture: TextureId,
    /// How it is read.
    pub sampler: Sampler,
}

/// What the driver measured of one frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrameMeasurement {
    /// Fragment shader invocations, where the driver counts them.
    pub fragments: Option<u64>,
    /// The start and end of each command, in nanoseconds on the device's clock. Empty where it has no timer.
    pub commands: Vec<Range<u64>>,
}
