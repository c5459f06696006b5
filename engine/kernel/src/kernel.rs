//! A finished expression graph.

use std::hash::{Hash, Hasher};

use crate::shape::{Degree, Shape};
use crate::{Affine, Node, Value, Varies};

/// The position and colour of a quad as functions of [`Node::Coord`], inputs and textures.
#[derive(Clone, Debug)]
pub struct Kernel {
    nodes: Vec<Node>,
    shapes: Vec<Shape>,
    position: [Value; 4],
    color: [Value; 4],
}

impl Kernel {
    pub(crate) fn new(nodes: Vec<Node>, position: [Value; 4], color: [Value; 4]) -> Self {
        let mut shapes: Vec<Shape> = Vec::with_capacity(nodes.len());
        for &node in &nodes {
            shapes.push(Shape::new(node, |operand| shapes[operand.index()]));
        }
        Self { nodes, shapes, position, color }
    }

    /// The position in clip space.
    pub fn position(&self) -> [Value; 4] {
        self.position
    }

    /// Red, green, blue and alpha.
    pub fn color(&self) -> [Value; 4] {
        self.color
    }

    /// Every node, each after its operands.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The operation that a value is.
    pub fn node(&self, value: Value) -> Node {
        self.nodes[value.index()]
    }

    /// Every sample: its value, its texture and where it reads.
    pub fn samples(&self) -> impl Iterator<Item = (Value, u32, [Value; 2])> {
        self.entries().filter_map(|(value, node)| match node {
            Node::Sample { texture, uv, .. } => Some((value, texture, uv)),
            _ => None,
        })
    }

    /// The inputs that are read, in rising order.
    pub fn inputs(&self) -> Vec<u32> {
        let mut inputs = Vec::new();
        for node in &self.nodes {
            match *node {
                Node::Input(input) => inputs.push(input),
                Node::Indexed(run, _) => inputs.extend(run.inputs()),
                _ => {}
            }
        }
        inputs.sort_unstable();
        inputs.dedup();
        inputs
    }

    /// The number, if the value is constant.
    pub fn as_const(&self, value: Value) -> Option<f32> {
        self.node(value).as_const()
    }

    /// The value as an affine function of the position, if it is one with constant coefficients.
    pub fn affine(&self, value: Value) -> Option<Affine> {
        self.shapes[value.index()].affine
    }

    /// What the value is computed from.
    pub fn varies(&self, value: Value) -> Varies {
        self.shapes[value.index()].varies
    }

    pub(crate) fn degree(&self, value: Value) -> Degree {
        self.shapes[value.index()].degree
    }

    pub(crate) fn entries(&self) -> impl DoubleEndedIterator<Item = (Value, Node)> {
        self.nodes.iter().enumerate().map(|(index, &node)| (Value(index as u32), node))
    }

    pub(crate) fn roots(&self) -> impl Iterator<Item = Value> + use<> {
        self.position.into_iter().chain(self.color)
    }

    /// Which nodes the roots need, looking no further than the values for which `is_given` holds.
    pub(crate) fn needed(&self, roots: impl IntoIterator<Item = Value>, is_given: impl Fn(Value) -> bool) -> Vec<bool> {
        let mut needed = vec![false; self.nodes.len()];
        roots.into_iter().for_each(|root| needed[root.index()] = true);
        for (value, node) in self.entries().rev() {
            if needed[value.index()] && !is_given(value) {
                node.operands().for_each(|operand| needed[operand.index()] = true);
            }
        }
        needed
    }

    fn identity(&self) -> (&[Node], [Value; 4], [Value; 4]) {
        (&self.nodes, self.position, self.color)
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Kernel {}

impl Hash for Kernel {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
