//! What a package asks of a renderer.

use std::collections::BTreeSet;

use super::{Animated, Capability, Manifest, Stroke};
use crate::behavior::{Behavior, Needs, Role};

impl Stroke {
    fn needs(&self) -> Option<Needs> {
        Behavior::find(&self.behavior, self.behavior_version, Role::Mark).ok().map(|it| it.schema().needs)
    }

    /// Whether it has a row in [`Columns::paths`](super::Columns::paths).
    pub fn has_path(&self) -> bool {
        self.needs() == Some(Needs::Path)
    }
}

impl Manifest {
    pub(crate) fn needed_capabilities(&self) -> BTreeSet<Capability> {
        let any_stroke = |test: fn(&Stroke) -> bool| self.strokes.iter().any(test);
        let uses = [
            (Capability::AliveLayer, !self.alives.is_empty()),
            (Capability::BlendModes, self.layers.iter().any(|layer| !layer.blend_mode.is_default())),
            (Capability::Marks, !self.strokes.is_empty()),
            (Capability::PathBuffer, any_stroke(Stroke::has_path)),
            (Capability::PhotoSample, any_stroke(|stroke| stroke.needs() == Some(Needs::Photo))),
            (Capability::StrokeLinks, any_stroke(|stroke| stroke.links.is_some())),
            (Capability::WarpField, !self.warps.is_empty()),
        ];
        uses.into_iter().filter_map(|(capability, is_used)| is_used.then_some(capability)).collect()
    }

    /// Every behaviour that it uses.
    pub fn behaviors(&self) -> BTreeSet<Behavior> {
        let strokes = self.strokes.iter().map(Animated::resolve);
        let warps = self.warps.iter().map(Animated::resolve);
        strokes.chain(warps).chain(self.alives.iter().map(Animated::resolve)).flatten().collect()
    }

    /// A line for each thing that a renderer with these abilities would leave out, the compiler's gaps first.
    /// A renderer refuses the package unless there are none, or a partial picture was asked for.
    pub fn gaps_for(&self, capabilities: &[Capability], behaviors: &[Behavior]) -> Vec<String> {
        let lacking = self.capabilities.iter().filter(|it| !capabilities.contains(it));
        let unknown = self.behaviors().into_iter().filter(|it| !behaviors.contains(it));
        (self.refusals.iter().map(ToString::to_string))
            .chain(lacking.map(|it| format!("the renderer lacks the capability {it}")))
            .chain(unknown.map(|it| format!("the renderer lacks the behaviour {it}")))
            .collect()
    }
}
