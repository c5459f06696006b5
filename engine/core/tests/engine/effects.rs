//! Effects: their uniforms, masks, buffers, commands and conditions.

use crate::sketch::*;
use crate::studio::*;
use serde_json::{Value, json};

/// The centre of a white layer with these effects.
fn center(mut sketch: Sketch, effects: Value, number: u32) -> Color {
    sketch.special("solidlayer", json!({ "effects": effects }));
    pixel(&frame(&sketch, number), sketch.size.map(|side| side / 2))
}

#[test]
fn effects_run_in_order_and_hidden_ones_do_not() {
    let mut sketch = Sketch::new(8, 8);
    let [scale, add] = ["* vec4(0.2, 0.2, 0.2, 1.0)", "+ vec4(0.4, 0.0, 0.0, 0.0)"]
        .map(|change| sketch.effect(&format!("texSample2D(g_Texture0, uv) {change}")));
    let hidden = with(add.clone(), json!({ "visible": false }));
    assert_eq!(center(sketch, json!([scale, add, hidden]), 0), [153, 51, 51, 255]);
}

#[test]
fn a_constant_beats_its_default_and_the_engine_gives_the_rest() {
    let mut sketch = Sketch::new(16, 8);
    let declarations = r#"uniform float g_A; // {"material":"a","default":1}
        uniform float g_B; // {"material":"b","default":0.4}
        uniform vec4 g_Texture0Resolution;"#;
    let color = "vec4(g_A, g_B, g_Time * g_Texture0Resolution.x / 16.0, 1.0)";
    let effect = sketch.effect_with(declarations, color, json!({ "constantshadervalues": { "a": 0.2 } }));
    assert_eq!(center(sketch, json!([effect]), 18), [51, 102, 153, 255]);
}

#[test]
fn the_spectrum_reaches_shaders_at_each_resolution() {
    let mut sketch = Sketch::new(8, 8);
    let declarations = "uniform float g_AudioSpectrum64Left[64];\nuniform float g_AudioSpectrum16Right[16];";
    let effect =
        sketch.effect_with(declarations, "vec4(g_AudioSpectrum64Left[9], g_AudioSpectrum16Right[2], 0, 1)", json!({}));
    let spectrum = step_to(2).spectrum;
    let [left, right] = [spectrum.left[9], spectrum.right[8..12].iter().copied().fold(0.0, f32::max)];
    assert_eq!(center(sketch, json!([effect]), 2), [left, right, 0.0, 1.0].map(|level| (level * 255.0).round() as u8));
}

#[test]
fn a_mask_sets_its_combo_and_an_open_slot_reads_zero() {
    let declarations = "uniform sampler2D g_Texture2; // {\"combo\":\"MASK\"}\n#if MASK\n#define GREEN 1.0\n#else\n#define GREEN 0.0\n#endif";
    let mut sketch = Sketch::new(8, 8);
    let mask = sketch.texture([4; 2], |_, _| [51; 4]);
    for (textures, color) in [(json!([null, null, mask]), [51, 255, 0, 255]), (json!([]), BLACK)] {
        let effect = sketch.effect_with(
            declarations,
            "vec4(texSample2D(g_Texture2, uv).a, GREEN, 0, 1)",
            json!({ "textures": textures }),
        );
        assert_eq!(center(sketch.clone(), json!([effect]), 0), color);
    }
}

#[test]
fn a_copied_buffer_is_there_in_the_next_frame() {
    let mut sketch = Sketch::new(8, 8);
    let effects = json!([sketch.trail(), sketch.effect("vec4(texSample2D(g_Texture0, uv).rgb, 1.0)")]);
    for (number, level) in [(0, 128), (1, 191), (2, 223)] {
        assert!(center(sketch.clone(), effects.clone(), number)[0].abs_diff(level) <= 1);
    }
}

#[test]
fn a_swap_lasts_into_later_frames_and_floats_keep_their_range() {
    let mut sketch = Sketch::new(8, 8);
    let count = sketch.material("", "texSample2D(g_Texture0, uv) + 1.0");
    let show = sketch.material(
        "uniform vec4 g_Texture0Resolution;",
        "vec4(texSample2D(g_Texture0, uv).r / 5.0, g_Texture0Resolution.x / 10.0, 0, 1)",
    );
    let [old, new] = ["old", "new"].map(|name| json!({ "name": name, "scale": 2, "format": "r16f" }));
    let passes = json!([
        { "material": count, "target": "new", "bind": [{ "name": "old", "index": 0 }] },
        { "command": "swap", "source": "old", "target": "new" },
        { "material": show, "bind": [{ "name": "old", "index": 0 }] },
    ]);
    let effect = json!({ "file": sketch.json("effects", json!({ "fbos": [old, new], "passes": passes })) });
    assert_eq!(center(sketch, json!([effect]), 2), [153, 102, 0, 255]);
}

#[test]
fn a_pass_runs_only_when_its_conditions_hold() {
    let mut sketch = Sketch::new(8, 8);
    let [red, green] = ["vec4(1, 0, 0, 1)", "vec4(0, 1, 0, 1)"].map(|color| sketch.material("", color));
    let file = sketch.json(
        "effects",
        json!({ "passes": [{ "material": red }, { "material": green, "conditions": [{ "MORE": 1 }] }] }),
    );
    for (more, color) in [(0, RED), (1, GREEN)] {
        let effect = json!({ "file": file, "passes": [{ "combos": { "MORE": more } }] });
        assert_eq!(center(sketch.clone(), json!([effect]), 0), color);
    }
}

#[test]
fn a_mean_that_lies_between_two_levels_rounds_up_on_every_driver() {
    let mut sketch = Sketch::new(256, 4);
    let texture = sketch.texture([256, 4], |x, y| [(x.min(254) + y % 2) as u8, 0, 0, 255]);
    let rows = [0.125, 0.375, 0.625, 0.875].map(|v| format!("texSample2D(g_Texture0, vec2(uv.x, {v}))"));
    let effects =
        [sketch.effect(&format!("({}) / 4.0", rows.join(" + "))), sketch.effect("texSample2D(g_Texture0, uv)")];
    sketch.layer(&texture, json!({ "effects": effects }));
    let picture = frame(&sketch, 0);
    assert_eq!((0..255).map(|x| pixel(&picture, [x, 1])[0]).collect::<Vec<_>>(), (1..=255).collect::<Vec<u8>>());
}
