//! Where a kernel's inputs and textures are bound.

use rustc_hash::FxHashMap;

use crate::{Kernel, Node, Run};

const PADDING: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Layout {
    /// The input in each float of the uniform block.
    pub inputs: Vec<u32>,
    /// The kernel's textures, in rising order.
    pub textures: Vec<u32>,
    /// The float that holds each input.
    pub places: FxHashMap<u32, u32>,
    /// The float at which each run starts. Its inputs follow without gaps.
    pub runs: FxHashMap<Run, u32>,
}

impl Layout {
    pub fn new(kernel: &Kernel) -> Self {
        let mut layout = Self::default();
        for node in kernel.nodes() {
            if let Node::Indexed(run, _) = *node
                && !layout.runs.contains_key(&run)
            {
                layout.runs.insert(run, layout.inputs.len() as u32);
                run.inputs().for_each(|input| layout.push(input));
            }
        }
        for input in kernel.inputs() {
            if !layout.places.contains_key(&input) {
                layout.push(input);
            }
        }
        layout.inputs.resize(layout.inputs.len().next_multiple_of(4), PADDING);
        layout.textures = kernel.samples().map(|(_, texture, _)| texture).collect();
        layout.textures.sort_unstable();
        layout.textures.dedup();
        layout
    }

    fn push(&mut self, input: u32) {
        self.places.insert(input, self.inputs.len() as u32);
        self.inputs.push(input);
    }
}
