use std::f32::consts::{PI, TAU};

use emberglass_particles::Instance;
use glam::Vec3;
use serde_json::{Value, json};

use crate::rig::{STEP, System, angle, assert_near, assert_spans, position, width};

fn crowd(name: &str, options: Value) -> System {
    System::burst(2000).add("initializer", name, options)
}

fn velocities(system: System) -> Vec<Vec3> {
    system.fixed("sizerandom", 2).showing_velocity().play().start().iter().map(|quad| quad.along.into()).collect()
}

#[test]
fn lifetimes_are_even_up_to_a_second() {
    let mut rig = crowd("lifetimerandom", json!({})).play();
    assert!((1400..1600).contains(&rig.at_age(0.25).len()));
    assert_eq!(rig.run(0.75).len(), 0);
}

#[test]
fn a_quad_is_half_as_wide_as_its_size() {
    assert_spans(crowd("sizerandom", json!({})).play().start().iter().map(width), 2.5, 25.0);
}

#[test]
fn an_exponent_favours_the_low_end() {
    let quads = crowd("sizerandom", json!({ "min": 0, "max": 2, "exponent": 3 })).play().start();
    let mean = quads.iter().map(width).sum::<f32>() / quads.len() as f32;
    assert!((mean - 0.25).abs() < 0.02, "{mean}");
}

#[test]
fn one_random_number_picks_a_colour() {
    assert_spans(crowd("colorrandom", json!({})).play().start().iter().map(|quad| quad.color[0]), 0.0, 1.0);
    for Instance { color, .. } in crowd("colorrandom", json!({ "min": "0 255 51", "max": "255 0 51" })).play().start() {
        assert_near(color, [color[0], 1.0 - color[0], 0.2, 1.0]);
    }
}

#[test]
fn alpha_starts_at_a_twentieth() {
    assert_spans(crowd("alpharandom", json!({})).play().start().iter().map(|quad| quad.color[3]), 0.05, 1.0);
}

#[test]
fn each_axis_of_velocity_is_picked_alone() {
    let velocities = velocities(crowd("velocityrandom", json!({})));
    assert_spans(velocities.iter().map(|velocity| velocity.x), -32.0, 32.0);
    assert_spans(velocities.iter().map(|velocity| velocity.y * velocity.x.signum()), -32.0, 32.0);
    assert!(velocities.iter().all(|velocity| velocity.z == 0.0));
}

#[test]
fn rotation_covers_the_circle_and_spin_five_radians_each_way() {
    assert_spans(crowd("rotationrandom", json!({})).play().start().iter().map(angle), -PI, PI);
    let spinning = crowd("angularvelocityrandom", json!({})).operator("angularmovement", json!({}));
    assert_spans(spinning.play().start().iter().map(|quad| angle(quad) / STEP), -5.0, 5.0);
}

#[test]
fn a_gust_is_shared_by_neighbours_and_wanders() {
    assert_spans(velocities(crowd("turbulentvelocityrandom", json!({}))).iter().map(|v| v.length()), 100.0, 250.0);
    let steady = json!({ "scale": 0, "offset": TAU / 4.0, "speedmin": 7, "speedmax": 7 });
    assert_near(velocities(crowd("turbulentvelocityrandom", steady))[0].into(), [-7.0, 0.0, 0.0]);

    let system = System::stream().add("initializer", "turbulentvelocityrandom", json!({ "phasemax": 0 }));
    let quads = system.fixed("lifetimerandom", 9).showing_velocity().play().run(4.0);
    let turn = |a: &Instance, b: &Instance| Vec3::from(a.along).angle_between(b.along.into());
    assert!(quads.windows(2).all(|pair| turn(&pair[0], &pair[1]) < 0.3));
    assert!(quads.iter().any(|quad| turn(quad, &quads[0]) > 0.5));
}

#[test]
fn a_sequence_goes_clockwise_around_a_control_point() {
    let system = System::burst(5).emitting("origin", "3 4 0");
    let quads = system.add("initializer", "mapsequencearoundcontrolpoint", json!({ "count": 4 })).play().start();
    for (index, [x, y]) in [[0.0, 5.0], [5.0, 0.0], [0.0, -5.0], [-5.0, 0.0], [0.0, 5.0]].into_iter().enumerate() {
        assert_near(quads[index].position, [x, y, 0.0]);
    }
}

#[test]
fn a_sequence_between_control_points_repeats_or_mirrors() {
    for (limit, expected) in [("repeat", [0.0, 5.0, 10.0, 0.0, 5.0]), ("mirror", [0.0, 5.0, 10.0, 5.0, 0.0])] {
        let system = System::burst(5).set("controlpoint", json!([null, { "offset": "10 0 0" }]));
        let options = json!({ "count": 3, "limitbehavior": limit });
        let quads = system.add("initializer", "mapsequencebetweencontrolpoints", options).play().start();
        assert_near(std::array::from_fn(|index| position(&quads[index]).x), expected);
    }
}
