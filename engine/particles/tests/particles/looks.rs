use std::f32::consts::TAU;

use emberglass_particles::Instance;
use serde_json::{Value, json};

use crate::rig::{System, assert_near, assert_spans, width};

fn alpha(quad: &Instance) -> f32 {
    quad.color[3]
}

/// A particle at one, four and seven eighths of its life.
fn through_life(system: System) -> [Instance; 3] {
    [0.5, 2.0, 3.5].map(|age| system.clone().play().at_age(age)[0])
}

fn measured(name: &str, options: Value, measure: fn(&Instance) -> f32) -> [f32; 3] {
    through_life(System::one().operator(name, options)).each_ref().map(measure)
}

#[test]
fn fades_are_fractions_of_a_life() {
    assert_near(measured("alphafade", json!({}), alpha), [0.25, 1.0, 0.25]);
    assert_near(measured("alphafade", json!({ "fadeintime": 0, "fadeouttime": 0.75 }), alpha), [1.0, 1.0, 0.5]);
}

#[test]
fn changes_run_from_start_to_end_and_hold_outside() {
    let red: fn(&Instance) -> f32 = |quad| quad.color[0];
    for (name, measure) in [("colorchange", red), ("sizechange", width), ("alphachange", alpha)] {
        assert_near(measured(name, json!({}), measure), [0.875, 0.5, 0.125]);
        let options = json!({ "starttime": 0.25, "endtime": 0.75, "startvalue": 0.2, "endvalue": 0.6 });
        assert_near(measured(name, options, measure), [0.2, 0.4, 0.6]);
    }
}

#[test]
fn operators_multiply_the_birth_values_and_each_other() {
    let system = System::one().fixed("alpharandom", 0.8).fixed("colorrandom", "255 51 0");
    let system =
        ["alphachange", "alphachange", "colorchange"].iter().fold(system, |s, name| s.operator(name, json!({})));
    assert_near(through_life(system)[1].color, [0.5, 0.1, 0.0, 0.2]);
}

#[test]
fn an_operator_can_act_in_part_of_a_life() {
    let options = json!({ "startvalue": 3, "endvalue": 3, "blendinstart": 0.25, "blendinend": 0.75 });
    assert_near(measured("sizechange", options, width), [1.0, 2.0, 3.0]);
}

#[test]
fn oscillations_stay_within_their_scales() {
    let crowd = |name| System::burst(4000).fixed("sizerandom", 2).operator(name, json!({})).play().at_age(0.5);
    assert_spans(crowd("oscillatealpha").iter().map(alpha), 0.0, 1.0);
    assert_spans(crowd("oscillatesize").iter().map(width), 0.8, 1.2);
}

#[test]
fn one_random_number_drives_frequency_phase_and_swing() {
    for (name, measure) in [("oscillatealpha", alpha as fn(&Instance) -> f32), ("oscillatesize", width)] {
        let wave = json!({ "frequencymin": 2, "frequencymax": 6, "scalemin": 0.5, "scalemax": 1 });
        // A random frame reveals the number.
        let system = System::burst(50).fixed("sizerandom", 2).set("animationmode", "randomframe");
        let quads = system.operator(name, wave).play().at_age(0.5);
        assert_eq!(quads.len(), 50);
        for quad in quads {
            let sine = ((2.0 + 4.0 * quad.phase) * (0.5 + TAU * quad.phase)).sin();
            assert_near([measure(&quad)], [0.5 + 0.5 * quad.phase * (sine + 1.0) / 2.0]);
        }
    }
}
