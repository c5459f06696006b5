use emberglass_formats::Result;
use emberglass_formats::files::MemoryFiles;
use emberglass_formats::particle::{Anchor, Capacity, ParticleTree, Style, Trigger};
use serde_json::{Value, json};

use crate::assert_refused;

/// Loads the first of `systems`, which are the files `0`, `1` and so on.
pub fn load(systems: impl IntoIterator<Item = Value>) -> Result<ParticleTree> {
    let files = systems.into_iter().enumerate().map(|(index, system)| (index.to_string(), system.to_string()));
    ParticleTree::load(&MemoryFiles::from_iter(files), "0")
}

pub fn system_json() -> Value {
    json!({
        "material": "m.json", "maxcount": 500, "starttime": null,
        "emitter": [{ "name": "BoxRandom", "rate": 8, "instantaneous": 3 }],
        "initializer": [{ "name": "lifetimerandom", "max": 1.75 }],
        "operator": [{ "name": "movement", "drag": 1 }, { "name": "alphafade" }],
        "controlpoint": [null, { "flags": 1 }, { "locktopointer": true }],
    })
}

fn parent_of(children: Value) -> Value {
    json!({ "material": "m.json", "children": children })
}

#[test]
fn absent_and_null_members_take_their_defaults() {
    let tree = load([system_json()]).unwrap();
    let system = &tree.systems()[0];
    assert_eq!(tree.gaps(), [""; 0]);
    assert_eq!((system.renderers[0].style, system.start_time), (Style::Sprite, 0.0));
    assert_eq!(system.control_points.map(|point| point.anchor)[..3], [Anchor::System, Anchor::Pointer, Anchor::System]);
}

#[test]
fn room_follows_rate_and_lifetime_up_to_maxcount() {
    let children = json!([{ "name": "1", "type": "eventdeath", "maxcount": 6 }, { "name": "1" }]);
    let tree = load([parent_of(children), system_json()]).unwrap();
    let triggers: Vec<_> = tree.systems().iter().map(|system| system.link.map(|link| link.trigger)).collect();
    assert_eq!(triggers, [None, Some(Trigger::Death), Some(Trigger::Static)]);
    assert_eq!(tree.capacities(1.0)[1], Capacity { copies: 6, particles: 8 * 2 * 4 + 3 });
    assert_eq!(tree.capacities(100.0)[2], Capacity { copies: 1, particles: 500 });
}

#[test]
fn whatever_is_not_played_is_a_gap() {
    let operators =
        json!([{ "name": "boids" }, { "name": "movement", "wind": 1, "flags": 6, "drag": { "user": "d" } }]);
    assert_eq!(
        load([json!({ "material": "m.json", "operator": operators })]).unwrap().gaps(),
        [
            "0: operator `boids`",
            "0: operator `movement`: binding on `drag`",
            "0: operator `movement`: flags 6",
            "0: operator `movement`: option `wind`",
        ]
    );
}

#[test]
fn broken_trees_are_refused() {
    assert_refused(load([json!({})]), &["0: ", "no material"]);
    assert_refused(load([parent_of(json!([{ "name": "absent" }]))]), &["absent: no such file"]);
    assert_refused(load(["1", "./0"].map(|name| parent_of(json!([{ "name": name }])))), &["contains itself"]);
}

#[test]
fn trees_past_a_limit_are_refused() {
    let generations = |count, child: Value| {
        let parent = move |index: usize| {
            let mut child = child.clone();
            child["name"] = (index + 1).into();
            parent_of(json!([child, child]))
        };
        load((0..count).map(parent).chain([system_json()]))
    };
    assert_refused(generations(60, json!({})), &["systems in one object", "limit of 256"]);
    assert_refused(generations(2, json!({ "type": "eventspawn", "maxcount": 1e30 })), &["at once", "limit of 16384"]);
    assert_refused(load([parent_of(vec![json!({}); 65].into())]), &["65", "limit of 64"]);
    let flood = json!({ "material": "m.json", "maxcount": 1e30, "emitter": [{ "name": "boxrandom", "rate": 1e30 }] });
    assert_refused(load([flood]), &["quads", "limit of 2000000"]);
}
