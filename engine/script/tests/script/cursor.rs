//! Cursor events and `input`.

use emberglass_script::{Cursor, Hit};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};

use crate::stage::{NOTHING, Stage, director, steps};

fn listener(name: &str) -> Value {
    let events = ["Enter", "Leave", "Move", "Down", "Up", "Click"];
    director(
        &events.map(|event| format!("export function cursor{event}() {{ console.log('{name} {event}'); }}")).concat(),
    )
}

/// Moves the cursor to `x`, over `layers`, and gives what scripts log.
fn point(stage: &mut Stage, x: f32, left_down: bool, layers: &[usize]) -> Vec<String> {
    stage.request.cursor = Cursor { screen: Vec2::new(x, 1.0), world: Vec3::new(x, 2.0, 0.0), left_down };
    stage.request.hits = layers.iter().map(|&layer| Hit { layer, local: Vec3::new(x, 3.0, 0.0) }).collect();
    stage.console()
}

#[test]
fn a_click_reaches_each_layer_under_the_cursor_topmost_first() {
    let stage = &mut Stage::of(json!([listener("low"), listener("top")]));
    assert_eq!(point(stage, 0.0, false, &[]), NOTHING);
    assert_eq!(point(stage, 1.0, false, &[1, 0]), ["top Enter", "top Move", "low Enter", "low Move"]);
    assert_eq!(point(stage, 1.0, false, &[1, 0]), NOTHING);
    assert_eq!(point(stage, 1.0, true, &[1, 0]), ["top Down", "low Down"]);
    assert_eq!(point(stage, 1.0, false, &[1, 0]), ["top Up", "top Click", "low Up", "low Click"]);
    assert_eq!(point(stage, 2.0, false, &[0]), ["low Move", "top Leave"]);
}

#[test]
fn a_pressed_layer_keeps_the_cursor_until_the_button_comes_up() {
    let stage = &mut Stage::of(json!([listener("held"), listener("other")]));
    assert_eq!(point(stage, 0.0, true, &[0]), ["held Enter", "held Down"]);
    assert_eq!(point(stage, 5.0, true, &[1]), ["held Move"]);
    assert_eq!(point(stage, 5.0, false, &[1]), ["other Enter", "other Up", "held Up", "held Leave"]);
}

#[test]
fn events_skip_layers_that_are_not_solid_and_stop_where_propagation_does() {
    let mut layers = ["covered", "cover", "ghost"].map(listener);
    layers[1]["disablepropagation"] = json!(true);
    layers[2]["solid"] = json!(false);
    assert_eq!(point(&mut Stage::of(json!(layers)), 0.0, false, &[99, 2, 1, 0]), ["cover Enter"]);
}

#[test]
fn events_and_input_carry_the_positions() {
    let source = "export function cursorDown(event) {
        console.log(event.worldPosition, event.localPosition, input.cursorScreenPosition, input.cursorWorldPosition, input.cursorLeftDown);
    }";
    assert_eq!(point(&mut Stage::of(json!([director(source)])), 7.0, true, &[0]), ["7 2 0 7 3 0 7 1 7 2 0 true"]);
}

#[test]
fn the_output_says_whether_the_cursor_matters() {
    assert!(Stage::of(json!([listener("any")])).step().uses_cursor);
    let mut stage = Stage::of(json!([steps(&["", "input.cursorLeftDown"])]));
    assert_eq!([stage.step().uses_cursor, stage.step().uses_cursor], [false, true]);
}
