//! Copying expressions from a kernel into a builder.

use crate::{Builder, Kernel, Lod, Node, Value};

/// Replacements for the leaves of a kernel. By default each stays as it is, which is all that `()` does.
pub trait Substitute {
    /// The position on one axis. It must stay in 0..=1, because the kernel was simplified on that assumption.
    fn coord(&mut self, builder: &mut Builder, axis: u8) -> Value {
        builder.coord(axis)
    }

    /// One input.
    fn input(&mut self, builder: &mut Builder, index: u32) -> Value {
        builder.input(index)
    }

    /// The four channels of a sample, whose `uv` and `lod` are already in the builder.
    fn sample(&mut self, builder: &mut Builder, texture: u32, uv: [Value; 2], lod: Lod) -> [Value; 4] {
        builder.sample_lod(texture, uv, lod)
    }
}

impl Substitute for () {}

/// Where the values of a kernel went in a builder.
pub(crate) struct Transfer {
    /// A sample fills all four places, and anything else the first.
    copies: Vec<[Value; 4]>,
}

impl Transfer {
    pub fn new(kernel: &Kernel) -> Self {
        Self { copies: vec![[Value(0); 4]; kernel.nodes().len()] }
    }

    pub fn get(&self, value: Value) -> Value {
        self.copies[value.index()][0]
    }

    pub fn set(&mut self, value: Value, copy: Value) {
        self.copies[value.index()][0] = copy;
    }

    /// Copies a node whose operands have been copied.
    pub fn copy(&mut self, builder: &mut Builder, value: Value, node: Node, hook: &mut dyn Substitute) {
        if let Node::Channel(sample, channel) = node {
            return self.set(value, self.copies[sample.index()][usize::from(channel)]);
        }
        let copy = match node.map(|operand| self.get(operand)) {
            Node::Sample { texture, uv, lod } => {
                self.copies[value.index()] = hook.sample(builder, texture, uv, lod);
                return;
            }
            Node::Coord(axis) => hook.coord(builder, axis),
            Node::Input(index) => hook.input(builder, index),
            Node::Indexed(run, index) => {
                let table: Vec<Value> = run.inputs().map(|input| hook.input(builder, input)).collect();
                builder.lookup(&table, index)
            }
            Node::Unary(op, a) => builder.unary(op, a),
            Node::Binary(op, a, b) => builder.binary(op, a, b),
            Node::Mix(a, b, t) => builder.mix(a, b, t),
            Node::Select(condition, a, b) => builder.select(condition, a, b),
            leaf @ (Node::Const(_) | Node::Channel(..)) => builder.intern(leaf),
        };
        self.set(value, copy);
    }
}

impl Builder {
    /// Rebuilds `roots` of a kernel here, simplifying them again. The hook is asked once about each sample that they
    /// need, and may itself import.
    pub fn import(&mut self, kernel: &Kernel, roots: &[Value], hook: &mut dyn Substitute) -> Vec<Value> {
        let needed = kernel.needed(roots.iter().copied(), |_| false);
        let mut transfer = Transfer::new(kernel);
        for (value, node) in kernel.entries().filter(|(value, _)| needed[value.index()]) {
            transfer.copy(self, value, node, hook);
        }
        roots.iter().map(|&root| transfer.get(root)).collect()
    }
}

impl Kernel {
    /// The whole kernel, with its leaves replaced and simplified again.
    pub fn substitute(&self, hook: &mut dyn Substitute) -> Self {
        let mut builder = Builder::new();
        let roots = builder.import(self, &self.roots().collect::<Vec<_>>(), hook);
        builder.finish(std::array::from_fn(|axis| roots[axis]), std::array::from_fn(|channel| roots[4 + channel]))
    }
}
