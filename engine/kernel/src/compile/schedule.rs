//! Ordering a stage's operations so that few values are alive at once.

use crate::{Kernel, Node, Value};

/// The values that `roots` need beyond the `given` ones, each after its operands.
///
/// The kernel's own order finishes red before it starts green, which would keep three channels of every sample
/// waiting. So an operation also goes as soon as it is the last user of one of its operands.
pub(super) fn schedule(kernel: &Kernel, roots: &[Value], given: &[Value]) -> Vec<Value> {
    let mut done = vec![false; kernel.nodes().len()];
    given.iter().for_each(|value| done[value.index()] = true);
    let needed = kernel.needed(roots.iter().copied(), |value| done[value.index()]);
    let wanted = kernel.entries().filter(|(value, _)| needed[value.index()] && !done[value.index()]);
    let (leaves, operations): (Vec<_>, Vec<_>) = wanted.partition(|(_, node)| node.operands().next().is_none());

    let mut order: Vec<Value> = leaves.into_iter().map(|(value, _)| value).collect();
    order.iter().for_each(|leaf| done[leaf.index()] = true);
    // Leaves and varyings are at hand throughout, so using them frees nothing.
    let at_hand = done.clone();
    let mut users = vec![Vec::new(); done.len()];
    for &(value, node) in &operations {
        for operand in node.operands().filter(|operand| !at_hand[operand.index()]) {
            if users[operand.index()].last() != Some(&value) {
                users[operand.index()].push(value);
            }
        }
    }

    for (next, _) in operations {
        let mut pending = vec![next];
        while let Some(value) = pending.pop() {
            if std::mem::replace(&mut done[value.index()], true) {
                continue;
            }
            order.push(value);
            let operands = kernel.node(value).operands();
            let mut candidates = users[value.index()].clone();
            for operand in operands {
                users[operand.index()].retain(|&user| user != value);
                if let [last] = users[operand.index()][..] {
                    candidates.push(last);
                }
            }
            pending.extend(candidates.into_iter().filter(|&candidate| {
                let node = kernel.node(candidate);
                let frees = match node {
                    Node::Channel(..) => true,
                    // Four values come of it.
                    Node::Sample { .. } => false,
                    _ => node.operands().any(|operand| users[operand.index()].len() == 1),
                };
                frees && node.operands().all(|operand| done[operand.index()])
            }));
        }
    }
    order
}
