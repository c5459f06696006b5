//! The optimiser: a list of graph passes, each with one general rule.

mod bound;
mod cull;
mod elide;
mod fit;
mod fuse;
mod hoist;
mod knowledge;
mod prefilter;
mod specialize;
mod trace;

use crate::graph::placement::SUBPIXEL;
use crate::{Graph, Op, Summary, Upload};
use std::sync::Arc;

/// Which of the optimiser's passes run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Drop what is unread, off the target or covered.
    pub cull: bool,
    /// Shrink targets and mip chains to the pixels that they cover on screen. This changes pixels.
    pub fit: bool,
    /// Keep what does not change, and draw nothing when nothing changed.
    pub hoist: bool,
    /// Confine each draw to the tiles where it matters, with the simplest shader that each tile allows.
    pub bound: bool,
    /// Generate shaders with everything that is constant folded in.
    pub specialize: bool,
    /// Merge a draw into its only reader.
    pub fuse: bool,
    /// Drop copies, and draws that are copies.
    pub elide: bool,
    /// Reuse a target after its last reader.
    pub alias: bool,
    /// Let the passes other than Fit trade exact pixels for speed too.
    pub lossy: bool,
}

impl Rules {
    /// The graph as it was written: the oracle.
    pub const REFERENCE: Self = Self {
        cull: false,
        fit: false,
        hoist: false,
        bound: false,
        specialize: false,
        fuse: false,
        elide: false,
        alias: false,
        lossy: false,
    };

    /// Everything.
    pub const DEFAULT: Self = Self {
        cull: true,
        fit: true,
        hoist: true,
        bound: true,
        specialize: true,
        fuse: true,
        elide: true,
        alias: true,
        lossy: true,
    };

    /// Everything that leaves the pixels as they are, to within rounding.
    pub const EXACT: Self = Self { fit: false, lossy: false, ..Self::DEFAULT };

    /// How far from a texel's centre, in texels, a sample counts as being on it.
    fn texel_tolerance(self) -> f32 {
        // Scenes inset their on-screen quads by 0.15 texel.
        if self.lossy { 0.16 } else { SUBPIXEL }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Rewrites `graph` under `rules`.
///
/// Some passes need to know what is in the textures. `load` is called once, as soon as it is known which parts of which
/// textures the graph needs, and returns a summary of each.
pub fn optimize<E>(
    graph: &mut Graph,
    rules: Rules,
    load: impl FnOnce(&[Upload]) -> Result<Vec<Arc<Summary>>, E>,
) -> Result<(), E> {
    let tidy = |graph: &mut Graph| {
        run(rules.elide, graph, elide::run);
        run(rules.cull, graph, cull::run);
    };
    trace::run(graph);
    tidy(graph);
    run(rules.fit, graph, fit::run);
    summarize(graph, load)?;
    run(rules.specialize, graph, specialize::run);
    tidy(graph);
    run(rules.fuse, graph, |graph| fuse::run(graph, rules));
    tidy(graph);
    run(rules.hoist && rules.lossy, graph, hoist::flatten);
    run(rules.hoist && rules.lossy, graph, prefilter::run);
    run(rules.bound, graph, bound::run);
    run(rules.specialize, graph, |graph| specialize::drop_idle_filters(graph, rules));
    run(rules != Rules::REFERENCE, graph, cull::drop_unread);
    run(rules.hoist, graph, hoist::mark_cached);
    Ok(())
}

fn run(enabled: bool, graph: &mut Graph, pass: impl FnOnce(&mut Graph)) {
    if enabled {
        pass(graph);
    }
}

fn summarize<E>(graph: &mut Graph, load: impl FnOnce(&[Upload]) -> Result<Vec<Arc<Summary>>, E>) -> Result<(), E> {
    let mut uploads: Vec<Upload> = Vec::new();
    for id in graph.ids() {
        if let Op::Texture(texture) = &graph[id].op
            && texture.revision.is_none()
            && !uploads.contains(&texture.upload)
        {
            uploads.push(texture.upload.clone());
        }
    }
    let summaries = load(&uploads)?;
    for id in graph.ids() {
        if let Op::Texture(texture) = &mut graph[id].op {
            let index = uploads.iter().position(|upload| *upload == texture.upload);
            texture.summary = index.and_then(|index| summaries.get(index)).cloned();
        }
    }
    Ok(())
}
