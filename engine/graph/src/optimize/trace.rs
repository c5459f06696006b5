//! Learns what each quad's shader computes. This changes nothing that is drawn.

use crate::{Authored, Draw, Geometry, Graph, Op, Quad, Shading};
use emberglass_kernel::{Affine, Kernel};
use rayon::prelude::*;
use std::sync::Arc;

pub(super) fn run(graph: &mut Graph) {
    let ids: Vec<_> = graph.ids().collect();
    let traced: Vec<Option<Shading>> = ids.par_iter().map(|&id| graph[id].draw().and_then(trace)).collect();
    for (id, shading) in ids.into_iter().zip(traced) {
        if let (Op::Draw { draw, .. }, Some(shading)) = (&mut graph[id].op, shading) {
            draw.shading = shading;
        }
    }
}

fn trace(draw: &Draw) -> Option<Shading> {
    let (Shading::Opaque(authored), Geometry::Quad(quad)) = (&draw.shading, &draw.geometry) else { return None };
    Some(Shading::Traced(authored.clone(), Arc::new(kernel_of(authored, quad)?)))
}

fn kernel_of(authored: &Authored, quad: &Quad) -> Option<Kernel> {
    let program = &authored.shader.program;
    let attribute = |location, component| {
        let attribute = program.interface.attributes.iter().find(|attribute| attribute.location == location);
        attribute.map_or(Affine::constant(0.0), |attribute| quad.attribute(&attribute.name, component))
    };
    Kernel::trace(&program.vertex, &program.fragment, &authored.uniforms, &attribute).ok()
}
