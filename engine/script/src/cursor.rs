//! From where the cursor is to what happened to each layer.

use glam::Vec3;

use crate::script::Callback;
use crate::world::World;
use crate::{Cursor, Hit};

/// Remembers the previous frame's cursor.
#[derive(Default)]
pub(crate) struct Tracker {
    last: Option<Cursor>,
    hovered: Vec<Hit>,
    /// The layers on which the button went down. They keep the cursor until it comes up.
    pressed: Vec<Hit>,
}

fn find(hits: &[Hit], layer: usize) -> Option<Hit> {
    hits.iter().copied().find(|hit| hit.layer == layer)
}

/// The hits that count: solid layers, down to the first visible one that keeps events from those below.
pub(crate) fn solid_hits(world: &mut World, hits: &[Hit]) -> Vec<Hit> {
    let mut solid = Vec::new();
    for hit in hits {
        if world.flag(hit.layer, "solid") {
            solid.push(*hit);
            let lineage: Vec<_> = world.lineage(hit.layer).collect();
            if world.flag(hit.layer, "disablepropagation") && lineage.iter().all(|layer| world.flag(*layer, "visible"))
            {
                break;
            }
        }
    }
    solid
}

impl Tracker {
    /// One frame's events, with all of one layer's before the next one's.
    pub fn advance(&mut self, cursor: Cursor, hits: Vec<Hit>) -> Vec<(Callback, Hit)> {
        let last = self.last.replace(cursor).unwrap_or(Cursor { left_down: false, ..cursor });
        let moved = (last.screen, last.world) != (cursor.screen, cursor.world);
        let (went_down, went_up) = (cursor.left_down && !last.left_down, last.left_down && !cursor.left_down);
        if moved {
            self.follow(cursor.world - last.world);
        }
        if cursor.left_down && !self.pressed.is_empty() {
            self.pressed.iter_mut().for_each(|held| *held = find(&hits, held.layer).unwrap_or(*held));
            return self.pressed.iter().filter(|_| moved).map(|held| (Callback::CursorMove, *held)).collect();
        }
        let mut events = Vec::new();
        for hit in &hits {
            let happened = [
                (Callback::CursorEnter, find(&self.hovered, hit.layer).is_none()),
                (Callback::CursorMove, moved),
                (Callback::CursorDown, went_down),
                (Callback::CursorUp, went_up),
                (Callback::CursorClick, went_up && find(&self.pressed, hit.layer).is_some()),
            ];
            events.extend(happened.into_iter().filter(|(_, happened)| *happened).map(|(callback, _)| (callback, *hit)));
        }
        let missed = |hit: &&Hit| find(&hits, hit.layer).is_none();
        events.extend(self.pressed.iter().filter(missed).map(|hit| (Callback::CursorUp, *hit)));
        events.extend(self.hovered.iter().filter(missed).map(|hit| (Callback::CursorLeave, *hit)));
        self.pressed = if went_down { hits.clone() } else { Vec::new() };
        self.hovered = hits;
        events
    }

    /// The host says nothing of a layer that the cursor has left, so the local position is carried along.
    fn follow(&mut self, step: Vec3) {
        self.hovered.iter_mut().chain(&mut self.pressed).for_each(|hit| hit.local += step);
    }
}
