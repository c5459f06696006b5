use std::f32::consts::PI;

use glam::Vec3;
use serde_json::{Value, json};

use crate::rig::{STEP, System, angle, assert_near, assert_spans};

/// The time that drag and force fields act for in a step of `dt`.
fn damped(dt: f32) -> f32 {
    dt * (0.025 / dt).min(1.0).powf(0.7)
}

/// The acceleration of a particle at rest at `x`, from a step long enough to be damped.
fn field_at(x: f32, name: &str, options: Value) -> [f32; 3] {
    let system = System::one().emitting("origin", format!("{x} 0 0")).operator(name, options).showing_velocity();
    system.play().step(0.04).first().map_or([0.0; 3], |quad| quad.along.map(|speed| speed / damped(0.04)))
}

#[test]
fn nothing_moves_or_spins_without_its_operator() {
    let system = System::one().fixed("velocityrandom", "30 -10 0").fixed("angularvelocityrandom", 2);
    let pose = |system: System| system.play().run(1.0).iter().map(|q| [q.position[0], q.position[1], angle(q)]).next();
    assert_near(pose(system.clone()).unwrap(), [0.0; 3]);
    assert_near(pose(system.clone().operator("movement", json!({}))).unwrap(), [30.0, -10.0, 0.0]);
    assert_near(pose(system.operator("angularmovement", json!({}))).unwrap(), [0.0, 0.0, 2.0]);
}

#[test]
fn gravity_and_torque_accelerate() {
    let system = System::one().operator("movement", json!({ "gravity": "0 -100 0" }));
    let quad = system.operator("angularmovement", json!({ "force": "0 0 2" })).play().run(1.0)[0];
    assert_near([quad.position[1], angle(&quad)], [-50.0 * (1.0 + STEP), 1.0 + STEP]);
}

#[test]
fn drag_weakens_in_long_steps_and_runs_twice_in_slow_ones() {
    let slow = (1.0 - 4.0 * damped(0.1) / 2.0).powi(2);
    for (drag, dt, kept) in
        [(4, STEP, 1.0 - 4.0 * STEP), (4, 0.04, 1.0 - 4.0 * damped(0.04)), (4, 0.1, slow), (999, STEP, 0.0)]
    {
        let system = System::one().fixed("velocityrandom", "100 0 0").operator("movement", json!({ "drag": drag }));
        let quads = system.showing_velocity().play().step(dt);
        assert_near([quads.iter().map(|quad| quad.along[0]).sum()], [100.0 * kept]);
    }
    let system = System::one().fixed("angularvelocityrandom", 64).operator("angularmovement", json!({ "drag": 32 }));
    assert_near([angle(&system.play().run(3.0 * STEP)[0])], [1.0 + 0.5 + 0.25]);
}

#[test]
fn a_step_is_at_most_a_quarter_of_a_second() {
    assert_near(System::one().moving("8 0 0").play().step(60.0)[0].position, [2.0, 0.0, 0.0]);
}

#[test]
fn position_oscillates_in_radians_a_second() {
    let wave = json!({ "frequencymin": PI, "frequencymax": PI, "scalemin": 10, "scalemax": 10, "phasemax": 0, "mask": "1 0 0" });
    let mut rig = System::one().operator("oscillateposition", wave).play();
    let start = rig.start()[0].position[0];
    for swing in [10.0, 0.0, -10.0, 0.0] {
        assert_near(rig.run(0.5)[0].position, [start + swing, 0.0, 0.0]);
    }
}

#[test]
fn turbulence_is_smooth_flat_bounded_and_drifting() {
    let pushes: Vec<Vec3> = (0..400).map(|x| field_at(x as f32 * 2.0, "turbulence", json!({})).into()).collect();
    assert!(pushes.iter().all(|push| push.abs().max_element() <= 1000.0 && push.z == 0.0));
    assert!(pushes.iter().any(|push| push.x > 100.0) && pushes.iter().any(|push| push.x < -100.0));
    assert!(pushes.windows(2).all(|pair| pair[0].distance(pair[1]) < 170.0));
    for (time_scale, drifts) in [(0, false), (20, true)] {
        let mut rig =
            System::one().operator("turbulence", json!({ "timescale": time_scale })).showing_velocity().play();
        let [first, second] = [1.0; 2].map(|seconds| Vec3::from(rig.run(seconds)[0].along));
        assert_eq!(second.distance(first * 2.0) > 1.0, drifts);
    }
}

#[test]
fn a_vortex_fades_between_its_two_distances() {
    for (distance, push) in [(100.0, 2500.0), (500.0, 2500.0), (575.0, 1250.0), (650.0, 0.0), (0.0, 0.0)] {
        for name in ["vortex", "vortex_v2"] {
            assert_near(field_at(distance, name, json!({})), [0.0, -push, 0.0]);
        }
    }
}

#[test]
fn attraction_fades_linearly_to_its_threshold() {
    for (distance, pull) in [(128.0, 384.0), (-256.0, -256.0), (512.0, 0.0), (0.0, 0.0)] {
        assert_near(field_at(distance, "controlpointattract", json!({})), [-pull, 0.0, 0.0]);
    }
    assert_near(field_at(5.0, "controlpointattract", json!({ "scale": -8, "threshold": 10 })), [4.0, 0.0, 0.0]);
}

#[test]
fn an_attractor_can_swallow_particles() {
    let system = System::burst(2000).emitting("distancemax", 30).operator("controlpointattract", json!({ "flags": 1 }));
    assert_spans(system.play().at_age(STEP).iter().map(|quad| Vec3::from(quad.position).length()), 15.0, 30.0);
}

#[test]
fn speed_can_be_capped_or_braked() {
    let speed = |name, options| {
        System::one().fixed("velocityrandom", "300 400 0").operator(name, options).showing_velocity().play().start()[0]
            .along
    };
    assert_near(speed("capvelocity", json!({})), [60.0, 80.0, 0.0]);
    assert_near(speed("reducemovementnearcontrolpoint", json!({ "reductioninner": 32 })), [150.0, 200.0, 0.0]);
}
