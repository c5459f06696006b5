//! Parents: from ids to indices, and into an order that needs no recursion.

use std::collections::HashMap;

use super::Object;
use crate::Cause;
use crate::json::{Fields, Value};

/// How many of a cycle's objects its error names.
const NAMED_IN_CYCLE: usize = 8;

/// Where ids repeat, the first object has the id.
pub(super) fn indices_by_id(objects: &[&Value]) -> HashMap<i64, usize> {
    objects.iter().enumerate().rev().filter_map(|(index, object)| Some((object.field("id")?, index))).collect()
}

pub(super) fn parents_first(objects: &[Object]) -> Result<Vec<usize>, Cause> {
    let mut order = Vec::with_capacity(objects.len());
    let mut reached_from = vec![None; objects.len()];
    for start in 0..objects.len() {
        let chain_start = order.len();
        let mut next = Some(start);
        while let Some(index) = next.filter(|index| reached_from[*index].is_none()) {
            reached_from[index] = Some(start);
            order.push(index);
            next = objects[index].parent;
        }
        let chain = &mut order[chain_start..];
        if let Some(repeated) = next.filter(|index| reached_from[*index] == Some(start)) {
            let cycle = chain.iter().skip_while(|index| **index != repeated).take(NAMED_IN_CYCLE);
            let names: Vec<_> = cycle.map(|index| objects[*index].to_string()).collect();
            return Err(Cause::Invalid(format!("parents form a cycle through {}", names.join(", "))));
        }
        chain.reverse();
    }
    Ok(order)
}
