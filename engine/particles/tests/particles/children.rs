use emberglass_particles::Overrides;
use glam::{Mat4, Vec2, Vec3};
use serde_json::{Value, json};

use crate::rig::{Rig, STEP, System, assert_near, tree, width};

fn family(parent: System, link: Value, child: System) -> Rig {
    Rig::new(&tree([parent.add("children", "1", link), child]).unwrap(), Overrides::default(), 1)
}

/// Moves one unit in each step, for 32 steps.
fn runner() -> System {
    System::burst(1).fixed("lifetimerandom", 0.5).moving("64 0 0")
}

#[test]
fn a_static_child_has_its_own_transform() {
    let link = json!({ "origin": "10 0 0", "scale": "2 2 2", "angles": format!("0 0 {}", 90f32.to_radians()) });
    let quads = family(runner(), link, System::one().emitting("origin", "3 0 0")).run(1.0);
    assert_near(quads[0].position, [10.0, 6.0, 0.0]);
    assert_near([width(&quads[0])], [2.0]);
}

#[test]
fn a_spawned_child_stays_where_the_particle_was_born() {
    let mut rig = family(runner(), json!({ "type": "eventspawn" }), System::one());
    let born = rig.start();
    assert_near(born[0].position, [1.0, 0.0, 0.0]);
    assert_eq!(rig.run(1.0)[0].position, born[0].position);
}

#[test]
fn a_following_child_moves_with_the_particle_and_stops_emitting_with_it() {
    let mut rig = family(runner(), json!({ "type": "eventfollow" }), System::stream());
    let quads = rig.run(0.25);
    assert_eq!(quads.len(), 16);
    quads.iter().for_each(|quad| assert_near(quad.position, [16.0, 0.0, 0.0]));
    assert_eq!([0.5, 1.0].map(|seconds| rig.run(seconds).len()), [32, 0]);
}

#[test]
fn a_death_child_starts_where_the_particle_died() {
    let mut rig = family(runner(), json!({ "type": "eventdeath" }), System::one());
    assert_eq!(rig.run(0.5), []);
    assert_near(rig.step(STEP)[0].position, [32.0, 0.0, 0.0]);
}

#[test]
fn probability_and_maxcount_limit_the_copies_which_are_then_reused() {
    let copies = |link| family(System::burst(1000), link, System::one()).start().len();
    assert_eq!(copies(json!({ "type": "eventspawn" })), 10);
    assert!((200..300).contains(&copies(json!({ "type": "eventspawn", "maxcount": 1000, "probability": 0.25 }))));
    let mut rig = family(System::stream(), json!({ "type": "eventspawn", "maxcount": 2 }), System::one());
    assert_eq!(rig.run(5.0).len(), 2);
}

#[test]
fn control_points_follow_the_pointer_the_scene_or_the_parent() {
    let parent = System::empty().set("controlpoint", json!([null, null, { "offset": "7 7 0" }]));
    for (flags, expected) in [(0, [1.0, 0.0]), (1, [31.0, 40.0]), (2, [-99.0, 0.0]), (4, [7.0, 7.0])] {
        let point = json!({ "flags": flags, "offset": "1 0 0", "parentcontrolpoint": 2 });
        let child = System::one().emitting("controlpoint", 1).set("controlpoint", json!([null, point]));
        let mut rig = family(parent.clone(), json!({}), child);
        rig.surroundings.world = Mat4::from_translation(Vec3::X * 100.0);
        rig.surroundings.pointer = Vec2::new(130.0, 40.0);
        assert_near(rig.start()[0].position, [expected[0], expected[1], 0.0]);
    }
}

#[test]
fn world_space_particles_are_left_behind() {
    let mut rig = System::stream().set("flags", 1).play();
    assert!(rig.simulation.batches()[0].world_space);
    for x in [5.0, 9.0] {
        rig.surroundings.world = Mat4::from_translation(Vec3::X * x);
        rig.step(STEP);
    }
    assert_eq!(rig.step(0.0).iter().map(|quad| quad.position[0]).collect::<Vec<_>>(), [5.0, 9.0]);
}
