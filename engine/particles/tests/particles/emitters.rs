use glam::Vec3;
use serde_json::{Value, json};

use crate::rig::{STEP, System, assert_near, assert_spans, position};

fn births(name: &str, mut options: Value) -> Vec<Vec3> {
    options["instantaneous"] = 3000.into();
    System::empty().add("emitter", name, options).play().start().iter().map(position).collect()
}

#[test]
fn ten_are_born_each_second_by_default() {
    for name in ["sphererandom", "boxrandom"] {
        let system = System::empty().add("emitter", name, json!({})).fixed("lifetimerandom", 9);
        assert_eq!(system.clone().play().run(2.0).len(), 20);
        assert_eq!(system.set("maxcount", 7).play().run(2.0).len(), 7);
    }
}

#[test]
fn a_sphere_is_a_disc_by_default() {
    let points = births("sphererandom", json!({}));
    assert_spans(points.iter().map(|point| point.length()), 0.0, 256.0);
    assert!(points.iter().all(|point| point.z == 0.0));
}

#[test]
fn a_sphere_can_be_hollow_moved_and_halved() {
    let shell = json!({ "distancemin": 50, "distancemax": 60, "origin": "9 0 0", "sign": "0 -1 0" });
    let points = births("sphererandom", shell);
    assert_spans(points.iter().map(|point| point.distance(Vec3::X * 9.0)), 50.0, 60.0);
    assert_spans(points.iter().map(|point| point.y), -60.0, 0.0);
    let ball = births("sphererandom", json!({ "directions": "1 1 1" }));
    assert_spans(ball.iter().map(|point| point.z), -256.0, 256.0);
}

#[test]
fn a_box_has_a_reach_on_each_axis() {
    assert_spans(births("boxrandom", json!({})).iter().map(|point| point.x), -256.0, 256.0);
    let points = births("boxrandom", json!({ "distancemin": "0 4 0", "distancemax": "100 10 50" }));
    assert_spans(points.iter().map(|point| point.x), -100.0, 100.0);
    assert_spans(points.iter().map(|point| point.y.abs()), 4.0, 10.0);
    assert!(points.iter().all(|point| point.z == 0.0));
}

#[test]
fn speed_is_radial() {
    let system = System::burst(500).emitting("distancemax", 9).emitting("speedmin", 10).emitting("speedmax", 30);
    let quads = system.fixed("sizerandom", 2).showing_velocity().play().start();
    assert_spans(quads.iter().map(|quad| Vec3::from(quad.along).dot(position(quad).normalize())), 10.0, 30.0);
}

#[test]
fn emission_waits_for_its_delay_and_ends_with_its_duration() {
    let system = System::stream().emitting("delay", 1).emitting("duration", 0.5).emitting("instantaneous", 5);
    let mut rig = system.fixed("lifetimerandom", 9).play();
    assert_eq!([1.0, STEP, 3.0].map(|seconds| rig.run(seconds).len()), [0, 6, 37]);
}

#[test]
fn periodic_emission_rests_between_spells() {
    let keys = ["minperiodicduration", "maxperiodicduration", "minperiodicdelay", "maxperiodicdelay"];
    let system = keys.into_iter().fold(System::stream(), |system, key| system.emitting(key, 1));
    let mut rig = system.emitting("flags", 4).emitting("maxtoemitperperiod", 10).fixed("lifetimerandom", 9).play();
    assert_eq!([1.0, 0.75, 1.0].map(|seconds| rig.run(seconds).len()), [10, 10, 20]);
}

#[test]
fn sound_scales_the_rate() {
    // Halfway through the default bounds, smoothstep gives a half, which is then squared.
    for (mode, band, expected) in [(1, 1, 16), (2, 1, 0), (3, 1, 0), (1, 2, 0)] {
        let mut rig = System::stream().emitting("audioprocessingmode", mode).play();
        rig.surroundings.spectrum_left[band] = 0.901;
        assert_eq!(rig.run(1.0).len(), expected, "mode {mode}, band {band}");
    }
}

#[test]
fn start_time_is_simulated_in_steps_that_depend_on_maxcount() {
    for (max_count, step) in [(499, 0.05), (500, 0.2)] {
        let system = System::one().set("starttime", 2).set("maxcount", max_count);
        assert_near([system.play().step(0.0)[0].phase], [(2.0 - step) / 4.0]);
    }
}

#[test]
fn a_cleared_system_starts_again() {
    let mut rig = System::stream().play();
    rig.run(0.5);
    rig.simulation.clear();
    assert_eq!(rig.start().len(), 1);
}
