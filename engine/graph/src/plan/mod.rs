//! A graph made flat: which target each image lives in, and the steps that a frame replays.

mod call;
mod schedule;
mod slots;
mod text;
mod traffic;

use crate::{Graph, Inputs, Rate, Rules, Shader, Stream, Upload};
use emberglass_device::{Blend, Extent, Format, Load, Rect, Sampler, Topology, VertexLayout};
use emberglass_kernel::Source;
use std::sync::Arc;

/// Everything that is decided before the first frame. Its `Display` is the table that `inspect --plan` prints.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The render targets. Steps name them by index.
    pub targets: Vec<Target>,
    /// The textures. Calls name them by index.
    pub textures: Vec<PlannedTexture>,
    /// Run in order, each when its rate says so. Those that run only once come first.
    pub steps: Vec<Step>,
    /// The vertices of every call.
    pub vertices: Vec<f32>,
    /// The target that holds the picture.
    pub output: usize,
    /// The targets that start as zeros and carry pixels from frame to frame.
    pub histories: Vec<Carried>,
    /// Pairs of targets that trade places after each frame, in this order.
    pub swaps: Vec<[usize; 2]>,
    /// The layout of the input table.
    pub inputs: Inputs,
    /// Whether a frame is drawn even when no input has changed.
    pub restless: bool,
}

impl Plan {
    /// Schedules a graph that has been through [`optimize`](crate::optimize) under the same rules.
    pub fn new(graph: &Graph, rules: Rules) -> Self {
        schedule::schedule(graph, rules)
    }
}

/// A render target.
#[derive(Clone, Debug)]
pub struct Target {
    /// The name of the first image that lives in it.
    pub label: Arc<str>,
    /// Its size.
    pub size: Extent,
    /// How its texels are stored.
    pub format: Format,
    /// How long its pixels matter.
    pub lifetime: Lifetime,
}

/// How long a target's pixels matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// Until the steps that run only once have run.
    Setup,
    /// For good: nothing that runs again could make them.
    Kept,
    /// Running all the other steps makes them again, unless it holds a history.
    Scratch,
}

/// Where a [`History`](crate::History) is between frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carried {
    /// Its key.
    pub key: u64,
    /// Its target.
    pub target: usize,
}

/// A texture that calls read.
#[derive(Clone, Debug)]
pub struct PlannedTexture {
    /// What was loaded.
    pub upload: Upload,
    /// Which page is read.
    pub page: Source,
    /// See [`Texture::revision`](crate::Texture::revision).
    pub revision: Option<u32>,
    /// Whether only steps that run once read it.
    pub setup_only: bool,
}

/// One thing done to one target.
#[derive(Clone, Debug)]
pub struct Step {
    /// A name for plans and profiles.
    pub label: Arc<str>,
    /// When it runs.
    pub rate: Rate,
    /// What it writes.
    pub target: usize,
    /// What it does.
    pub action: Action,
    /// What it costs.
    pub traffic: Traffic,
}

/// What a step does.
#[derive(Clone, Debug)]
pub enum Action {
    /// Begins a target afresh.
    Begin(Load),
    /// Copies part of another target.
    Copy {
        /// The target that is read.
        source: usize,
        /// The pixels that are copied.
        region: Rect,
    },
    /// Draws over what is there.
    Draw(Box<Call>),
}

/// Something that a call samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// An index into [`Plan::textures`].
    Texture(usize),
    /// An index into [`Plan::targets`].
    Target(usize),
}

/// One draw call, ready to record.
#[derive(Clone, Debug)]
pub struct Call {
    /// The code.
    pub shader: Arc<Shader>,
    /// A source for each float of the uniform block.
    pub uniforms: Vec<Source>,
    /// The shader's textures, by number.
    pub textures: Vec<(Place, Sampler)>,
    /// The layout of its vertices, and then of its instances if it has any.
    pub layouts: Vec<VertexLayout>,
    /// How vertices form triangles.
    pub topology: Topology,
    /// How it meets the target.
    pub blend: Option<Blend>,
    /// Where its vertices start in [`Plan::vertices`], in floats.
    pub first_float: u32,
    /// How many vertices it has.
    pub vertices: u32,
    /// Where its instances come from.
    pub stream: Option<Stream>,
    /// The only pixels that it may touch.
    pub scissor: Option<Rect>,
}

/// A model of the bytes that a step moves: those written, twice when blending, and those touched in each texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// The pixels written, unless instances decide that.
    pub pixels: u64,
    /// The bytes moved for each pixel written.
    pub bytes_per_pixel: u64,
    /// The bytes read from other images.
    pub bytes_read: u64,
}

impl Traffic {
    /// The total, given the pixels that its instances cover.
    pub fn bytes(self, instance_pixels: u64) -> u64 {
        (self.pixels + instance_pixels) * self.bytes_per_pixel + self.bytes_read
    }
}
