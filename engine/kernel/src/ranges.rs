//! Bounding a kernel over a tile, and simplifying it there.

use std::cell::Cell;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::bound::{bound, winner};
use crate::import::Transfer;
use crate::shape::Degree;
use crate::{Builder, Float, Interval, Kernel, Node, Value};

/// What the caller knows about inputs and textures. By default they are unbounded, which is all that `()` says.
pub trait Bounds {
    /// The range of an input.
    fn input(&mut self, _index: u32) -> Interval {
        Interval::ALL
    }

    /// The ranges of a texture's four channels, wherever it is read inside `uv`.
    fn sample(&mut self, _texture: u32, _uv: [Interval; 2]) -> [Interval; 4] {
        [Interval::ALL; 4]
    }
}

impl Bounds for () {}

/// What becomes of a node inside the box.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Fate {
    Kept,
    Constant(Float),
    Operand(Value),
}

/// An interval for every node of a kernel. It allocates only when it meets a larger kernel than before.
///
/// Every method describes the last [`evaluate`](Self::evaluate), and takes the same kernel.
#[derive(Clone, Debug, Default)]
pub struct Ranges {
    ranges: Vec<Interval>,
    channels: Vec<[Interval; 4]>,
    /// All false between calls.
    alive: Vec<Cell<bool>>,
}

impl Ranges {
    /// Empty scratch space.
    pub fn new() -> Self {
        Self::default()
    }

    /// Bounds every value over a box of positions, up to rounding error.
    pub fn evaluate(&mut self, kernel: &Kernel, coord: [Interval; 2], hook: &mut dyn Bounds) {
        let len = kernel.nodes().len();
        self.ranges.resize(len, Interval::ALL);
        self.channels.resize(len, [Interval::ALL; 4]);
        self.alive.resize(len, Cell::new(false));
        for (value, node) in kernel.entries() {
            self.ranges[value.index()] = match node {
                Node::Coord(axis) => coord[usize::from(axis)].sane(),
                Node::Input(index) => hook.input(index).sane(),
                Node::Indexed(run, index) => {
                    let ranges = run.reachable(self.of(index)).map(|input| hook.input(input).sane());
                    ranges.reduce(Interval::hull).unwrap_or(Interval::ALL)
                }
                Node::Sample { texture, uv, .. } => {
                    self.channels[value.index()] = hook.sample(texture, uv.map(|axis| self.of(axis)));
                    Interval::ALL
                }
                Node::Channel(sample, channel) => self.channels[sample.index()][usize::from(channel)].sane(),
                _ => bound(node, |operand| self.of(operand)),
            };
        }
    }

    /// The range of a value.
    pub fn of(&self, value: Value) -> Interval {
        self.ranges[value.index()]
    }

    /// A hash of all that [`narrow`](Self::narrow) would decide: for one kernel, equal signatures give equal results.
    pub fn signature(&self, kernel: &Kernel) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.visit_survivors(kernel, |value, fate| {
            if fate != Fate::Kept {
                (value, fate).hash(&mut hasher);
            }
        });
        hasher.finish()
    }

    /// The kernel as simplified inside the box: a value with one possible number becomes a constant, and a choice
    /// that is decided becomes its outcome. What is linear in the position stays so, even in a box of no size.
    pub fn narrow(&self, kernel: &Kernel) -> Kernel {
        let mut builder = Builder::new();
        let mut transfer = Transfer::new(kernel);
        for (value, fate) in self.survivors(kernel) {
            match fate {
                Fate::Kept => transfer.copy(&mut builder, value, kernel.node(value), &mut ()),
                Fate::Constant(number) => transfer.set(value, builder.constant(number.get())),
                Fate::Operand(operand) => transfer.set(value, transfer.get(operand)),
            }
        }
        let copy = |value| transfer.get(value);
        builder.finish(kernel.position().map(copy), kernel.color().map(copy))
    }

    /// The nodes that still matter inside the box, operands first.
    pub(crate) fn survivors(&self, kernel: &Kernel) -> impl Iterator<Item = (Value, Fate)> + use<> {
        let mut survivors = Vec::new();
        self.visit_survivors(kernel, |value, fate| survivors.push((value, fate)));
        survivors.into_iter().rev()
    }

    /// Visits the nodes that still matter inside the box, users first.
    fn visit_survivors(&self, kernel: &Kernel, mut visit: impl FnMut(Value, Fate)) {
        let keep = |value: Value| self.alive[value.index()].set(true);
        kernel.roots().for_each(keep);
        for (value, node) in kernel.entries().rev().filter(|(value, _)| self.alive[value.index()].take()) {
            let fate = match (node, self.of(value).as_point()) {
                (Node::Const(_), _) => Fate::Kept,
                (_, Some(number)) if kernel.degree(value) != Degree::Linear => Fate::Constant(Float::new(number)),
                _ => winner(node, |operand| self.of(operand)).map_or(Fate::Kept, Fate::Operand),
            };
            match fate {
                Fate::Kept => node.operands().for_each(keep),
                Fate::Operand(operand) => keep(operand),
                Fate::Constant(_) => {}
            }
            visit(value, fate);
        }
    }
}
