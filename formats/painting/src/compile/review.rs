//! From the brushes that a project uses to behaviours, or to gaps.

use std::collections::{BTreeMap, BTreeSet};

use crate::behavior::{Behavior, Params, Role};
use crate::brush::Brush;
use crate::check::Place;
use crate::package::Gap;
use crate::project::{BRUSHES, Revision};
use crate::{Cause, Registry};

/// A behaviour with its parameters.
pub type Tuned = (Behavior, Params);

/// Looks at each revision once, however many strokes use it.
pub struct Review<'a> {
    registry: &'a Registry,
    revisions: &'a BTreeMap<String, Revision>,
    verdicts: BTreeMap<&'a str, Option<Tuned>>,
    /// For each shape, the name of each revision.
    unreviewed: BTreeMap<String, Vec<&'a str>>,
    unknown_controls: BTreeSet<String>,
}

impl<'a> Review<'a> {
    pub fn new(registry: &'a Registry, revisions: &'a BTreeMap<String, Revision>, unknown: BTreeSet<String>) -> Self {
        Self { registry, revisions, verdicts: BTreeMap::new(), unreviewed: BTreeMap::new(), unknown_controls: unknown }
    }

    /// What a brush does in this role, or `None` when it is a gap.
    pub fn resolve(&mut self, key: &'a str, role: Role) -> Result<Option<Tuned>, Cause> {
        let revision = self.revisions.get(key).ok_or_else(|| Cause::Invalid(format!("{BRUSHES} lacks {key:?}")))?;
        let brush = format_args!("the brush {:?}", revision.name);
        if !self.verdicts.contains_key(key) {
            let verdict = self.examine(revision).at(brush)?;
            self.verdicts.insert(key, verdict);
        }
        let verdict = self.verdicts[key].clone();
        verdict.map(|tuned| tuned.0.require_role(role).map(|()| tuned)).transpose().at(brush)
    }

    fn examine(&mut self, Revision { name, source }: &'a Revision) -> Result<Option<Tuned>, Cause> {
        let brush = Brush::new(source);
        let shape = brush.shape();
        let Some(behavior) = self.registry.get(&shape) else {
            self.unreviewed.entry(shape).or_default().push(name);
            return Ok(None);
        };
        self.unknown_controls.extend(brush.unread_controls(behavior).map(|it| format!("the brush {name:?}: {it}")));
        Ok(Some((behavior, brush.params(behavior)?)))
    }

    pub fn into_gaps(self) -> Vec<Gap> {
        let unreviewed = self.unreviewed.into_iter().map(|(shape, names)| Gap::Unreviewed {
            revisions: names.len(),
            brushes: names.into_iter().map(String::from).collect(),
            shape,
        });
        unreviewed.chain(self.unknown_controls.into_iter().map(|control| Gap::Control { control })).collect()
    }
}
