//! A frame as images computed from images. Each is written once, so drawing on an image makes a new one.

mod draw;
mod inputs;
pub(crate) mod placement;

pub use draw::{Authored, Draw, Geometry, InstanceAttribute, Quad, Sampled, Shader, Shading, Stream, blend};
pub use inputs::{Clock, Domain, Input, InputId, Inputs, Rate};
pub(crate) use placement::Placement;

use crate::Summary;
use crate::blending::ColorRange;
use emberglass_device::{Extent, Format, Rect};
use emberglass_kernel::Source;
use std::ops::{Index, IndexMut, Range};
use std::sync::Arc;

/// One image of a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ImageId(u32);

impl ImageId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A buffer as its author declared it. Without aliasing, only versions of the same buffer share memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    /// Its size, which Fit may reduce.
    pub size: Extent,
    /// How its texels are stored.
    pub format: Format,
    id: u32,
}

/// An image and how it is computed.
#[derive(Clone, Debug)]
pub struct Node {
    /// A name for plans, profiles and errors.
    pub label: Arc<str>,
    /// Where it lives.
    pub buffer: Buffer,
    /// What it holds.
    pub op: Op,
    /// Whether it is kept between frames and redrawn only when its inputs change.
    pub(crate) cached: bool,
    /// If Bound has found one, a rectangle outside which nothing reads it.
    pub(crate) visible: Option<Rect>,
    /// What its channels can be, anywhere and at any time. Specialise narrows it.
    pub(crate) range: ColorRange,
}

/// How an image is computed.
#[derive(Clone, Debug)]
pub enum Op {
    /// Texels from a file.
    Texture(Texture),
    /// Anything: no reader can tell.
    Undefined,
    /// One colour.
    Clear([f32; 4]),
    /// What [`History::next`] was in the frame before, and zero in the first.
    History,
    /// The same pixels as another image.
    Copy(ImageId),
    /// Another image with something drawn on it.
    Draw {
        /// What is underneath.
        onto: ImageId,
        /// What is drawn.
        draw: Box<Draw>,
    },
}

/// One use of a texture that the graph's owner can load.
#[derive(Clone, Debug)]
pub struct Texture {
    /// What to load.
    pub upload: Upload,
    /// Which page is read, for a sprite sheet in several images.
    pub page: Source,
    /// For a texture whose texels and size the owner replaces: a float of the input table that changes when it does.
    pub revision: Option<u32>,
    /// Whether the owner can make it smaller by any power of two, when it has no mip levels.
    pub is_reducible: bool,
    /// The range of its texels, once loaded.
    pub summary: Option<Arc<Summary>>,
}

/// The part of a texture that goes to the GPU.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Upload {
    /// The owner's name for the texture.
    pub source: u32,
    /// The mip levels needed.
    pub levels: Range<u32>,
}

/// An image that is carried from each frame to the next.
#[derive(Clone, Copy, Debug)]
pub struct History {
    /// The [`Op::History`] node.
    pub previous: ImageId,
    /// What it will hold in the next frame.
    pub next: ImageId,
    /// The owner's name for it, by which a later plan finds its pixels.
    pub key: u64,
}

/// Everything that one frame computes. Nodes come after the nodes that they read.
#[derive(Clone, Debug)]
pub struct Graph {
    nodes: Vec<Node>,
    buffers: u32,
    /// The finished picture.
    pub output: ImageId,
    /// The images that outlive the frame.
    pub histories: Vec<History>,
    /// The numbers that change between frames.
    pub inputs: Inputs,
}

impl Graph {
    /// A graph whose output is one colour.
    pub fn new(size: Extent, color: [f32; 4]) -> Self {
        let mut graph = Self {
            nodes: Vec::new(),
            buffers: 0,
            output: ImageId(0),
            histories: Vec::new(),
            inputs: Inputs::default(),
        };
        let buffer = graph.buffer(size, Format::Rgba8);
        graph.add("picture", buffer, Op::Clear(color));
        graph
    }

    /// Declares a buffer.
    pub fn buffer(&mut self, size: Extent, format: Format) -> Buffer {
        self.buffers += 1;
        Buffer { size, format, id: self.buffers }
    }

    /// Adds an image.
    pub fn add(&mut self, label: impl Into<Arc<str>>, buffer: Buffer, op: Op) -> ImageId {
        let range = ColorRange::of_format(buffer.format);
        self.push(Node { label: label.into(), buffer, op, cached: false, visible: None, range })
    }

    /// Adds the image that results from drawing on `onto`.
    pub fn draw(&mut self, label: impl Into<Arc<str>>, onto: ImageId, draw: Draw) -> ImageId {
        self.add(label, self[onto].buffer, Op::Draw { onto, draw: Box::new(draw) })
    }

    /// Every image, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ImageId> + use<> {
        (0..self.nodes.len() as u32).map(ImageId)
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn push(&mut self, node: Node) -> ImageId {
        self.nodes.push(node);
        ImageId(self.nodes.len() as u32 - 1)
    }

    /// The images that are read after the frame ends.
    pub(crate) fn results(&self) -> impl Iterator<Item = ImageId> {
        self.histories.iter().map(|history| history.next).chain([self.output])
    }

    /// How many times each image is read, by nodes or as a result.
    pub(crate) fn reader_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.len()];
        for image in self.nodes.iter().flat_map(Node::reads).chain(self.results()) {
            counts[image.index()] += 1;
        }
        counts
    }

    /// Builds the graph anew. `replace` is given each node, with its old id and with its reads already renumbered. It
    /// pushes whatever it likes, and returns the image that stands for the node.
    pub(crate) fn rebuild(&mut self, mut replace: impl FnMut(&mut Self, ImageId, Node) -> ImageId) {
        let mut renumbered: Vec<ImageId> = Vec::with_capacity(self.len());
        for (old, mut node) in self.ids().zip(std::mem::take(&mut self.nodes)) {
            node.redirect(|image| renumbered[image.index()]);
            renumbered.push(replace(self, old, node));
        }
        self.output = renumbered[self.output.index()];
        for History { previous, next, .. } in &mut self.histories {
            (*previous, *next) = (renumbered[previous.index()], renumbered[next.index()]);
        }
    }

    /// Drops the images that are not marked, which no marked image may read.
    pub(crate) fn retain(&mut self, marked: &[bool]) {
        self.histories.retain(|history| marked[history.previous.index()]);
        self.rebuild(|graph, old, node| if marked[old.index()] { graph.push(node) } else { ImageId(u32::MAX) });
    }
}

impl Index<ImageId> for Graph {
    type Output = Node;

    fn index(&self, image: ImageId) -> &Node {
        &self.nodes[image.index()]
    }
}

impl IndexMut<ImageId> for Graph {
    fn index_mut(&mut self, image: ImageId) -> &mut Node {
        &mut self.nodes[image.index()]
    }
}

impl Node {
    pub(crate) fn draw(&self) -> Option<&Draw> {
        match &self.op {
            Op::Draw { draw, .. } => Some(draw),
            _ => None,
        }
    }

    /// The image whose pixels this one starts from.
    pub(crate) fn base(&self) -> Option<ImageId> {
        match self.op {
            Op::Copy(base) | Op::Draw { onto: base, .. } => Some(base),
            _ => None,
        }
    }

    pub(crate) fn sampled(&self) -> impl Iterator<Item = ImageId> {
        self.draw().into_iter().flat_map(|draw| &draw.textures).map(|texture| texture.image)
    }

    pub(crate) fn reads(&self) -> impl Iterator<Item = ImageId> {
        self.base().into_iter().chain(self.sampled())
    }

    /// Whether a pass can start from it without any memory having been written.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self.op, Op::Clear(_) | Op::Undefined)
    }

    fn redirect(&mut self, to: impl Fn(ImageId) -> ImageId) {
        match &mut self.op {
            Op::Copy(source) => *source = to(*source),
            Op::Draw { onto, draw } => {
                *onto = to(*onto);
                draw.textures.iter_mut().for_each(|texture| texture.image = to(texture.image));
            }
            Op::Texture(_) | Op::Undefined | Op::Clear(_) | Op::History => {}
        }
    }
}
