use std::f32::consts::FRAC_PI_2;

use emberglass_particles::Instance;
use glam::{Mat4, Vec3};
use serde_json::json;

use crate::rig::{STEP, System, assert_near, assert_spans, position};

fn end(piece: &Instance) -> Vec3 {
    position(piece) + Vec3::from(piece.along)
}

#[track_caller]
fn assert_joined(pieces: &[Instance]) {
    for pair in pieces.windows(2) {
        assert_near(end(&pair[0]).into(), pair[1].position);
        assert_eq!((pair[0].end_across, pair[0].end_phase), (pair[1].across, pair[1].phase));
    }
}

#[test]
fn the_default_renderer_is_a_sprite_that_turns_clockwise() {
    let quad = System::one().fixed("rotationrandom", FRAC_PI_2).play().start()[0];
    assert_near(quad.across, [0.0, -1.0, 0.0]);
    assert_near(quad.along, [1.0, 0.0, 0.0]);
}

#[test]
fn orientation_decides_what_a_sprite_faces() {
    let tilt = Mat4::from_rotation_x(0.5) * Mat4::from_rotation_y(0.5);
    let axes = |options| {
        let mut rig = System::one().add("renderer", "sprite", options).play();
        rig.surroundings.world = tilt;
        let quad = rig.start()[0];
        [Vec3::from(quad.along), Vec3::from(quad.across).cross(quad.along.into())]
    };
    let [_, normal] = axes(json!({ "orientation": "screen" }));
    assert_near(tilt.transform_vector3(normal).into(), [0.0, 0.0, 1.0]);
    let [up, normal] = axes(json!({ "orientation": "upright" }));
    assert_near(up.into(), [0.0, 1.0, 0.0]);
    assert_near([tilt.transform_vector3(normal).x], [0.0]);
    let [_, normal] = axes(json!({ "orientation": "fixed", "axis": "0 2 0" }));
    assert_near(normal.into(), [0.0, 1.0, 0.0]);
}

#[test]
fn frames_follow_age_or_are_fixed_at_birth() {
    assert_near([System::one().set("sequencemultiplier", 3).play().at_age(3.0)[0].phase], [0.25]);
    let mut rig = System::burst(500).set("animationmode", "randomframe").play();
    let quads = rig.start();
    assert_spans(quads.iter().map(|quad| quad.phase), 0.0, 1.0);
    assert_eq!(rig.run(0.5), quads);
}

#[test]
fn a_sprite_trail_stretches_with_speed_between_limits() {
    for (speed, stretch) in [(10, 2.0), (30, 3.0), (90, 5.0)] {
        let options = json!({ "length": 0.1, "minlength": 2, "maxlength": 5 });
        let system = System::one().moving(&format!("{speed} 0 0")).add("renderer", "spritetrail", options);
        let quad = system.play().start()[0];
        assert_near(quad.along, [stretch, 0.0, 0.0]);
        assert_near(quad.across, [0.0, -1.0, 0.0]);
    }
}

#[test]
fn a_rope_joins_particles_from_newest_to_oldest() {
    let system = System::stream().moving("640 0 0").add("renderer", "rope", json!({ "subdivision": 1 }));
    let mut rig = system.play();
    assert_eq!(rig.start(), []);
    let pieces = rig.run(3.0 * STEP);
    assert_eq!(pieces.len(), 6);
    assert_joined(&pieces);
    assert_near([pieces[0].position[0], pieces[1].position[0], end(&pieces[5]).x], [10.0, 15.0, 40.0]);
}

#[test]
fn a_rope_trail_follows_the_path_for_its_length_in_seconds() {
    let system =
        System::one().fixed("velocityrandom", "100 0 0").operator("movement", json!({ "gravity": "0 -200 0" }));
    let mut rig = system.add("renderer", "ropetrail", json!({ "length": 0.5, "segments": 8 })).play();
    let pieces = rig.run(1.0);
    assert!(pieces.len() > 4);
    assert_joined(&pieces);
    let last = pieces.last().unwrap();
    assert_near([pieces[0].position[0], pieces[0].phase, end(last).x, last.end_phase], [100.0, 0.0, 50.0, 1.0]);
    for [x, y, _] in pieces.iter().map(|piece| piece.position) {
        assert!((y + x * (x / 100.0 + STEP)).abs() < 0.2, "{x}, {y} is off the parabola");
    }
}

#[test]
fn each_renderer_is_a_batch() {
    let system = System::burst(3).add("renderer", "sprite", json!({})).add("renderer", "rope", json!({}));
    let described = |system: System| -> Vec<_> {
        system.play().simulation.batches().iter().map(|b| (b.capacity, b.defines.concat(), b.perspective)).collect()
    };
    assert_eq!(described(system.clone()), [(3, "FRAMEBLEND".into(), false), (15, "RIBBON".into(), false)]);
    assert_eq!(described(system.set("flags", 2 | 4))[0], (3, String::new(), true));
}
