//! Dividing the work between the stages.

use naga::Interpolation;

use crate::shape::Degree;
use crate::{Kernel, Node, Value};

/// The vectors that WebGL2 guarantees, less one that some drivers take for the position.
const MAX_VECTORS: usize = 14;
/// What a pixel pays for one float of a flat varying, and of an interpolated one, in additions.
const FLAT_COST: f32 = 1.0;
const SMOOTH_COST: f32 = 3.0;

/// The values that the vertex stage hands to the fragment stage.
#[derive(Default)]
pub(super) struct Varyings {
    smooth: Vec<Value>,
    flat: Vec<Value>,
}

impl Varyings {
    /// Takes the values that save the most work, as far as there is room.
    pub fn choose(kernel: &Kernel) -> Self {
        let savings = savings(kernel);
        let mut strictness = 1.0;
        loop {
            let varyings = Self::worth(kernel, &savings, strictness);
            if varyings.vectors().count() <= MAX_VECTORS {
                return varyings;
            }
            strictness *= 1.5;
        }
    }

    /// The contents of each location.
    pub fn vectors(&self) -> impl Iterator<Item = (&[Value], Interpolation)> {
        let smooth = self.smooth.chunks(4).map(|values| (values, Interpolation::Perspective));
        smooth.chain(self.flat.chunks(4).map(|values| (values, Interpolation::Flat)))
    }

    /// The outermost values that save at least `strictness` times their cost.
    fn worth(kernel: &Kernel, savings: &[f32], strictness: f32) -> Self {
        let pays = |value: Value| match kernel.degree(value) {
            Degree::Flat => savings[value.index()] > FLAT_COST * strictness,
            Degree::Linear => {
                matches!(kernel.node(value), Node::Coord(_)) || savings[value.index()] > SMOOTH_COST * strictness
            }
            Degree::Curved => false,
        };
        let needed = kernel.needed(kernel.color(), pays);
        let chosen = kernel.entries().map(|(value, _)| value).filter(|&value| needed[value.index()] && pays(value));
        let (flat, smooth) = chosen.partition(|&value| kernel.degree(value) == Degree::Flat);
        Self { smooth, flat }
    }
}

/// The work that each value stands for, with that of a shared operand divided among its users.
fn savings(kernel: &Kernel) -> Vec<f32> {
    let needed = kernel.needed(kernel.color(), |_| false);
    let mut users = vec![0.0_f32; needed.len()];
    for (_, node) in kernel.entries().filter(|(value, _)| needed[value.index()]) {
        node.operands().for_each(|operand| users[operand.index()] += 1.0);
    }
    let mut savings: Vec<f32> = Vec::with_capacity(needed.len());
    for (value, node) in kernel.entries() {
        let shares = node.operands().map(|operand| savings[operand.index()] / users[operand.index()].max(1.0));
        savings.push(kernel.own_cost(value) + shares.sum::<f32>());
    }
    savings
}
