//! Making kernels: each expression is stored once, and simplified as it is made.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::bound::{bound, winner};
use crate::shape::Shape;
use crate::{Affine, Binary, Float, Interval, Kernel, Lod, Node, Run, Unary, Value};

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: Node,
    shape: Shape,
    range: Interval,
    /// A hash of the whole expression, the same in every builder. It orders the operands of what commutes.
    digest: u64,
    /// How many nodes the expression would have as a tree.
    weight: u32,
}

/// A growing set of expressions. Equal expressions are the same [`Value`].
#[derive(Clone, Debug, Default)]
pub struct Builder {
    entries: Vec<Entry>,
    values: FxHashMap<Node, Value>,
}

impl Builder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many nodes have been made, used or not.
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// The operation that a value is.
    pub fn node(&self, value: Value) -> Node {
        self.entries[value.index()].node
    }

    /// The number, if the value is constant.
    pub fn as_const(&self, value: Value) -> Option<f32> {
        self.node(value).as_const()
    }

    /// The value as an affine function of the position, if it is one with constant coefficients.
    pub fn affine(&self, value: Value) -> Option<Affine> {
        self.shape(value).affine
    }

    /// Bounds that hold all over the quad, whatever the inputs and textures are.
    pub fn range(&self, value: Value) -> Interval {
        self.entries[value.index()].range
    }

    /// Promises that a value stays in a range, as a channel of an 8-bit texture does. What is built from it
    /// afterwards is simplified accordingly.
    pub fn assume(&mut self, value: Value, range: Interval) {
        let known = &mut self.entries[value.index()].range;
        *known = known.clamped(range.sane());
    }

    /// A number. Infinities become the largest floats, and NaN zero.
    pub fn constant(&mut self, number: f32) -> Value {
        let finite = if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) };
        self.store(Node::Const(Float::new(finite)))
    }

    /// The position in the unit square, on axis 0 or 1.
    pub fn coord(&mut self, axis: u8) -> Value {
        self.store(Node::Coord(axis.min(1)))
    }

    /// An affine function of the position, in its one canonical form.
    pub fn from_affine(&mut self, affine: Affine) -> Value {
        let mut sum = None;
        for (axis, slope) in [(0, affine.a), (1, affine.b)] {
            if slope != 0.0 {
                let coord = self.coord(axis);
                let term = self.stretched(coord, slope, 0.0);
                sum = Some(sum.map_or(term, |sum| self.intern(Node::Binary(Binary::Add, sum, term))));
            }
        }
        match sum {
            Some(sum) => self.stretched(sum, 1.0, affine.c),
            None => self.constant(affine.c),
        }
    }

    /// One float of the caller's table of changing values.
    pub fn input(&mut self, index: u32) -> Value {
        self.store(Node::Input(index))
    }

    /// The entry that `index` chooses, rounded down and clamped to the table. An empty table gives zero.
    pub fn lookup(&mut self, table: &[Value], index: Value) -> Value {
        if table.is_empty() {
            return self.constant(0.0);
        }
        let reachable = self.range(index).positions(table.len());
        let (first, table) = (*reachable.start(), &table[reachable]);
        match self.as_run(table) {
            Some(run) => {
                let index = self.shift(index, -(first as f32));
                self.intern(Node::Indexed(run, index))
            }
            None => self.bisect(table, first, index),
        }
    }

    fn as_run(&self, table: &[Value]) -> Option<Run> {
        let (Node::Input(first), Node::Input(second)) = (self.node(table[0]), self.node(*table.get(1)?)) else {
            return None;
        };
        let run = Run { first, stride: second.checked_sub(first)?.try_into().ok()?, len: table.len().try_into().ok()? };
        first.checked_add(u32::from(run.stride) * u32::from(run.len))?;
        table.iter().zip(run.inputs()).all(|(&entry, input)| self.node(entry) == Node::Input(input)).then_some(run)
    }

    fn bisect(&mut self, table: &[Value], first: usize, index: Value) -> Value {
        if let [only] = table {
            return *only;
        }
        let (low, high) = table.split_at(table.len() / 2);
        let middle = first + low.len();
        let (low, high) = (self.bisect(low, first, index), self.bisect(high, middle, index));
        let middle = self.constant(middle as f32);
        let is_low = self.binary(Binary::Less, index, middle);
        self.select(is_low, low, high)
    }

    /// The four channels of a texture at `uv`.
    pub fn sample(&mut self, texture: u32, uv: [Value; 2]) -> [Value; 4] {
        self.sample_lod(texture, uv, Lod::Auto)
    }

    /// The four channels of a texture at `uv` and a mip level.
    pub fn sample_lod(&mut self, texture: u32, uv: [Value; 2], lod: Lod) -> [Value; 4] {
        let lod = match lod {
            Lod::Bias(levels) if self.as_const(levels) == Some(0.0) => Lod::Auto,
            other => other,
        };
        let sample = self.store(Node::Sample { texture, uv, lod });
        [0, 1, 2, 3].map(|channel| self.store(Node::Channel(sample, channel)))
    }

    /// `a + b`.
    pub fn add(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Add, a, b)
    }

    /// `a - b`.
    pub fn sub(&mut self, a: Value, b: Value) -> Value {
        let negated = self.scale(b, -1.0);
        self.add(a, negated)
    }

    /// `a * b`.
    pub fn mul(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Mul, a, b)
    }

    /// `a / b`.
    pub fn div(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Div, a, b)
    }

    /// `a * factor`.
    pub fn scale(&mut self, a: Value, factor: f32) -> Value {
        let factor = self.constant(factor);
        self.mul(a, factor)
    }

    /// `a + offset`.
    pub fn shift(&mut self, a: Value, offset: f32) -> Value {
        let offset = self.constant(offset);
        self.add(a, offset)
    }

    /// The lesser value.
    pub fn min(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Min, a, b)
    }

    /// The greater value.
    pub fn max(&mut self, a: Value, b: Value) -> Value {
        self.binary(Binary::Max, a, b)
    }

    /// `min(max(a, lo), hi)`.
    pub fn clamp(&mut self, a: Value, lo: Value, hi: Value) -> Value {
        let raised = self.max(a, lo);
        self.min(raised, hi)
    }

    /// `a` clamped to 0..=1.
    pub fn saturate(&mut self, a: Value) -> Value {
        self.unary(Unary::Saturate, a)
    }

    /// `a` rounded down.
    pub fn floor(&mut self, a: Value) -> Value {
        self.unary(Unary::Floor, a)
    }

    /// The nearest whole number.
    pub fn round(&mut self, a: Value) -> Value {
        self.unary(Unary::Round, a)
    }

    /// The kernel with this clip-space position and colour, which holds only what they need. Its order depends on
    /// the expressions alone, not on how they were made, so equal kernels compare and hash alike.
    pub fn finish(&self, position: [Value; 4], color: [Value; 4]) -> Kernel {
        let mut nodes = Vec::new();
        let mut renamed = vec![None; self.entries.len()];
        let mut pending: Vec<Value> = position.into_iter().chain(color).rev().collect();
        while let Some(&value) = pending.last() {
            let node = self.node(value);
            // The heaviest operand goes first, so that few results wait at any one time.
            let missing = node.operands().filter(|operand| renamed[operand.index()].is_none());
            if let Some(operand) = missing.max_by_key(|operand| self.entries[operand.index()].weight) {
                pending.push(operand);
                continue;
            }
            pending.pop();
            if renamed[value.index()].is_none() {
                renamed[value.index()] = Some(Value(nodes.len() as u32));
                nodes.push(node.map(|operand| renamed[operand.index()].unwrap_or(operand)));
            }
        }
        let rename = |value: Value| renamed[value.index()].unwrap_or(value);
        Kernel::new(nodes, position.map(rename), color.map(rename))
    }

    pub(crate) fn shape(&self, value: Value) -> Shape {
        self.entries[value.index()].shape
    }

    /// `base * scale + offset`, with no rewriting beyond leaving out what does nothing.
    pub(crate) fn stretched(&mut self, base: Value, scale: f32, offset: f32) -> Value {
        let mut value = base;
        for (op, number, neutral) in [(Binary::Mul, scale, 1.0), (Binary::Add, offset, 0.0)] {
            if number != neutral {
                let number = self.constant(number);
                value = self.intern(Node::Binary(op, value, number));
            }
        }
        value
    }

    /// The operands of a commutative operation in their canonical order, which has a constant last.
    pub(crate) fn ordered(&self, a: Value, b: Value) -> (Value, Value) {
        let key = |value: Value| (self.as_const(value).is_some(), self.entries[value.index()].digest);
        if key(a) <= key(b) { (a, b) } else { (b, a) }
    }

    /// The value of a node, after whatever the ranges of its operands decide.
    pub(crate) fn intern(&mut self, node: Node) -> Value {
        let node = match node {
            Node::Binary(op, a, b) if op.commutes() => {
                let (a, b) = self.ordered(a, b);
                Node::Binary(op, a, b)
            }
            other => other,
        };
        if let Some(number) = bound(node, |operand| self.range(operand)).as_point() {
            return self.constant(number);
        }
        winner(node, |operand| self.range(operand)).unwrap_or_else(|| self.store(node))
    }

    fn store(&mut self, node: Node) -> Value {
        if let Some(&value) = self.values.get(&node) {
            return value;
        }
        let entry = |value: Value| &self.entries[value.index()];
        let operator = digest(node.map(|_| Value(0)));
        let entry = Entry {
            node,
            shape: Shape::new(node, |operand| entry(operand).shape),
            range: bound(node, |operand| entry(operand).range),
            digest: node.operands().fold(operator, |hash, operand| digest((hash, digest(entry(operand).digest)))),
            weight: node.operands().fold(1, |sum: u32, operand| sum.saturating_add(entry(operand).weight)),
        };
        let value = Value(self.entries.len() as u32);
        self.entries.push(entry);
        self.values.insert(node, value);
        value
    }
}

fn digest(item: impl Hash) -> u64 {
    FxBuildHasher.hash_one(item)
}
