//! What scripts do reaches the picture, and what they cannot do does not reach the host.

use crate::faulty;
use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::formats::texture::{SpriteTable, StoredFormat, TextureWriter};
use emberglass_engine::{Cause, Message, Options, Player, Rules, Step};
use glam::{UVec2, Vec2};
use serde_json::{Value, json};

fn square(fields: Value) -> Sketch {
    let mut sketch = Sketch::new(32, 32);
    sketch.special("solidlayer", with(json!({ "size": "8 8" }), fields));
    sketch
}

fn player(sketch: &Sketch) -> Player {
    start(&gpu(BACKENDS[0]), &sketch.content(), &options(sketch.size, Rules::DEFAULT))
}

/// The colour at the centre in each of the first frames, which both backends and the reference agree on.
fn centers(sketch: &Sketch, frames: u32) -> Vec<Color> {
    let runs = [(BACKENDS[0], Rules::DEFAULT), (BACKENDS[1], Rules::DEFAULT), (BACKENDS[1], Rules::REFERENCE)];
    let [colors, others @ ..] = runs.map(|(backend, rules)| {
        let mut player = start(&gpu(backend), &sketch.content(), &options(sketch.size, rules));
        let colors = (0..frames).map(|frame| {
            if frame > 0 {
                player.advance(&step_to(frame)).unwrap();
            }
            player.draw().unwrap();
            assert_eq!(player.take_messages(), []);
            pixel(&picture(&player), sketch.size.map(|side| side / 2))
        });
        colors.collect::<Vec<_>>()
    });
    others.iter().for_each(|other| assert_eq!(*other, colors));
    colors
}

const FRAME_NUMBER: &str = "const frame = Math.round(engine.runtime * 30);";

fn each_frame(value: impl Into<Value>, body: &str) -> Value {
    scripted(value, &format!("{FRAME_NUMBER} {body}"))
}

#[test]
fn a_value_that_starts_to_change_late_is_followed() {
    let sketch = square(
        json!({ "origin": each_frame("16 16 0", "return new Vec3(frame == 5 || frame == 7 ? 0 : 16, 16, 0);") }),
    );
    assert_eq!(centers(&sketch, 9), [WHITE, WHITE, WHITE, WHITE, WHITE, BLACK, WHITE, BLACK, WHITE]);
}

#[test]
fn a_layer_and_an_effect_can_flicker() {
    let blink = each_frame(true, "return frame % 2 == 0;");
    assert_eq!(centers(&square(json!({ "visible": blink })), 6), [WHITE, BLACK].repeat(3));

    let mut sketch = square(json!({}));
    sketch.objects[0]["effects"] = json!([with(sketch.effect("vec4(1, 0, 0, 1)"), json!({ "visible": blink }))]);
    assert_eq!(centers(&sketch, 6), [RED, WHITE].repeat(3));
}

#[test]
fn scripts_drive_constants_and_the_scenes_own_fields() {
    let mut sketch = square(json!({}));
    let constants = json!({ "constantshadervalues": { "level": each_frame(0, "return frame / 5;") } });
    let effect =
        sketch.effect_with(r#"uniform float g_Level; // {"material":"level"}"#, "vec4(g_Level, 0, 0, 1)", constants);
    sketch.objects[0]["effects"] = json!([effect]);
    assert_eq!(centers(&sketch, 3), [BLACK, [51, 0, 0, 255], [102, 0, 0, 255]]);

    let mut sketch = Sketch::new(8, 8);
    sketch.general["clearcolor"] = each_frame("0 0 0", "return new Vec3(0, frame % 2, 0);");
    assert_eq!(centers(&sketch, 4), [BLACK, GREEN].repeat(2));
}

#[test]
fn scripts_create_sort_and_destroy_layers() {
    let body = "if (frame == 1) shared.made = thisScene.createLayer({ image: 'models/util/solidlayer.json',
                    origin: new Vec3(16, 16, 0), size: new Vec2(4, 4), color: new Vec3(0, 0, 1) });
        if (frame == 2) thisScene.sortLayer(shared.made, 0);
        if (frame == 3) thisScene.sortLayer(shared.made, 1);
        if (frame == 4) thisScene.destroyLayer(shared.made);";
    assert_eq!(centers(&square(json!({ "alpha": each_frame(1, body) })), 6), [WHITE, BLUE, WHITE, BLUE, WHITE, WHITE]);
}

#[test]
fn a_script_takes_a_sprite_off_the_shared_clock() {
    let mut sketch = Sketch::new(16, 16);
    let sheet = texels([48, 16], |x, _| [RED, GREEN, BLUE][x as usize / 16]);
    let table = SpriteTable::grid(Vec2::splat(16.0), UVec2::new(3, 1), 3, 0.04);
    let texture = sketch.stored(&TextureWriter::new(StoredFormat::Rgba8, [48, 16]).image(&sheet).sprites(3, table));
    let body = "const sprite = thisLayer.getTextureAnimation();
        if (frame == 1) { sprite.pause(); sprite.setFrame(sprite.frameCount - 1); }
        if (frame == 4) sprite.join();";
    sketch.layer(&texture, json!({ "alpha": each_frame(1, body) }));
    assert_eq!(centers(&sketch, 6), [RED, BLUE, BLUE, BLUE, RED, GREEN]);
}

#[test]
fn scripts_and_shaders_hear_the_same_spectrum() {
    let script = "const audio = engine.registerAudioBuffers(64);
        export function update() { return new Vec3(audio.left[7], 0, 0); }";
    let mut sketch = square(json!({ "color": { "value": "0 0 0", "script": script } }));
    let color = "vec4(texSample2D(g_Texture0, uv).r, g_AudioSpectrum64Left[7], 0, 1)";
    sketch.objects[0]["effects"] =
        json!([sketch.effect_with("uniform float g_AudioSpectrum64Left[64];", color, json!({}))]);
    for (frame, [red, green, ..]) in centers(&sketch, 4).into_iter().enumerate().skip(1) {
        assert_eq!([red, green], [(step_to(frame as u32).spectrum.left[7] * 255.0).round() as u8; 2]);
    }
}

#[test]
fn setting_the_same_value_again_costs_no_redraw() {
    let mut player = player(&square(json!({ "alpha": each_frame(1, "return frame < 3 ? 1 : 0.5;") })));
    assert_eq!((0..8).filter(|&frame| play(&mut player, frame)).collect::<Vec<_>>(), [0, 3]);
}

#[test]
fn a_value_that_keeps_changing_needs_no_new_resources() {
    let (gpu, _, probe) = faulty::open(device(BACKENDS[1], None));
    let angles = each_frame("0 0 0", "return new Vec3(0, 0, 10 * frame);");
    let sketch = square(json!({ "angles": angles, "size": each_frame("8 8", "return new Vec2(8 + frame / 9, 8);") }));
    let mut player = start(&gpu, &sketch.content(), &options(sketch.size, Rules::DEFAULT));
    (0..2).for_each(|frame| _ = play(&mut player, frame));
    probe.calls.take();
    (2..12).for_each(|frame| _ = play(&mut player, frame));
    assert_eq!(probe.calls.take(), ["draw"; 10]);
}

#[test]
fn a_click_reaches_the_layer_under_the_pointer() {
    let script = "export function cursorClick() { thisLayer.color = new Vec3(1, 0, 0); }";
    let mut player = player(&square(json!({ "visible": { "value": true, "script": script } })));
    for (pointer, color) in [([0.1, 0.1], WHITE), ([0.55, 0.45], RED)] {
        for is_pressed in [false, true, false] {
            player.advance(&Step { pointer, is_pressed, ..step_to(1) }).unwrap();
        }
        player.draw().unwrap();
        assert_pixels(&picture(&player), &[([16, 16], color)]);
    }
}

#[test]
fn a_property_set_while_playing_reaches_bindings_and_scripts() {
    let script = "export function applyUserProperties(changed) { if ('tint' in changed) console.log(changed.tint.y); }";
    let mut sketch =
        square(json!({ "color": { "user": "tint", "value": "1 1 1" }, "alpha": { "value": 1, "script": script } }));
    sketch.properties = json!({ "tint": { "type": "color", "value": "1 0 0" } });
    let mut player = player(&sketch);
    assert!(player.set("tint=loud").unwrap_err().to_string().contains("three numbers from 0 to 1"));
    for (choice, color) in [("tint=0 1 0", GREEN), ("tint=0 0 1", BLUE)] {
        player.set(choice).unwrap();
        play(&mut player, 1);
        assert_pixels(&picture(&player), &[([16, 16], color)]);
    }
    assert_eq!(player.take_messages(), ["0", "1", "0"].map(|line| Message::Console(line.into())));
}

#[test]
fn storage_passes_from_one_generation_to_the_next() {
    let script = "export function init() { const runs = (localStorage.get('runs') ?? 0) + 1; localStorage.set('runs', runs); console.log(runs); }";
    let content = square(json!({ "alpha": { "value": 1, "script": script } })).content();
    let mut options = options([32; 2], Rules::DEFAULT);
    for runs in ["1", "2"] {
        let mut player = start(&gpu(BACKENDS[1]), &content, &options);
        assert_eq!(player.take_messages(), [Message::Console(runs.into())]);
        options = Options { storage: player.take_storage().unwrap(), ..options };
    }
}

#[test]
fn an_exception_is_reported_and_the_scene_plays_on() {
    let mut player = player(&square(json!({ "alpha": scripted(1, "nothing();") })));
    assert!(play(&mut player, 1));
    assert!(
        matches!(&player.take_messages()[..], [Message::ScriptError(error)] if error.contains("alpha") && error.contains("nothing"))
    );
}

#[test]
fn a_runaway_script_stops_its_generation_for_good_and_the_last_frame_stays() {
    let uninterruptible = "const [a, b] = ['x', 'x'].map(x => x.repeat(1e7) + frame); for (let n = 0; n < 3e3; n++) shared.same = a == b;";
    for runaway in ["for (;;);", uninterruptible, "const hoard = []; for (;;) hoard.push(new Array(100000).fill(0));"] {
        let body = format!("thisLayer.color = new Vec3(frame, 1, 0); if (frame == 1) {{ {runaway} }}");
        let mut player = player(&square(json!({ "alpha": each_frame(1, &body) })));
        player.draw().unwrap();
        assert!(matches!(player.advance(&step_to(1)).unwrap_err().cause, Cause::Script(_)));
        assert!(matches!(player.draw().unwrap_err().cause, Cause::Quarantined(_)));
        assert_pixels(&picture(&player), &[([16, 16], GREEN)]);
    }
}

#[test]
fn an_opaque_layer_that_moves_over_a_still_picture_leaves_no_trail() {
    let mut sketch = Sketch::new(32, 32);
    let texture = sketch.texture([32; 2], |x, _| if x < 4 { RED } else { BLUE });
    sketch.layer(&texture, json!({}));
    sketch.special(
        "solidlayer",
        json!({ "size": "8 8", "origin": each_frame("16 16 0", "return new Vec3(16 + 8 * frame, 16, 0);") }),
    );
    assert_eq!(centers(&sketch, 3), [WHITE, BLUE, BLUE]);
}

#[test]
fn a_kept_image_survives_a_change_that_only_its_neighbor_sees() {
    let mut sketch = Sketch::new(32, 32);
    let late =
        |frame: u32| each_frame("1 1 1", &format!("return new Vec3(1, frame < {frame} ? 1 : 0.5 - frame % 2 / 4, 1);"));
    let texture = sketch.texture([32; 2], |x, y| [x as u8 * 8, 200, y as u8 * 8, 255]);
    sketch.layer(&texture, json!({ "color": each_frame("1 1 1", "return new Vec3(frame < 12 ? 1 : 0.5, 1, 1);") }));
    let turn = sketch.effect("texSample2D(g_Texture0, uv.yx)");
    sketch.special("composelayer", json!({ "size": "16 16", "color": late(14), "alpha": 0.5, "effects": [turn] }));
    let [exact, reference] = [Rules::EXACT, Rules::REFERENCE].map(|rules| {
        film(start(&gpu(BACKENDS[1]), &sketch.content(), &options([32; 2], rules)), &Vec::from_iter(0..18))
    });
    exact.iter().zip(&reference).for_each(|(a, b)| crate::compare::assert_nearly_equal(a, b, "a frame"));
}

#[test]
fn a_layer_that_grows_is_as_sharp_as_one_that_was_always_large() {
    let mut sketch = Sketch::new(128, 128);
    let (texture, effect) = (
        sketch.texture([128; 2], |x, y| [RED, BLUE][(x / 2 + y / 2) as usize % 2]),
        sketch.effect("texSample2D(g_Texture0, uv).bgra"),
    );
    sketch.layer(
        &texture,
        json!({ "effects": [effect], "scale": each_frame("1 1 1", "return Math.min(1, 0.05 + frame / 20);") }),
    );
    let [fitted, reference] = [Rules::DEFAULT, Rules::REFERENCE]
        .map(|rules| film(start(&gpu(BACKENDS[1]), &sketch.content(), &options([128; 2], rules)), &[25]).remove(0));
    crate::compare::assert_similar(&fitted, &reference, "the grown layer");
}

#[test]
fn what_a_script_shows_late_starts_then_even_if_frames_are_skipped() {
    let mut sketch = square(json!({ "visible": each_frame(false, "return frame >= 30;") }));
    sketch.objects[0]["effects"] = json!([sketch.trail()]);
    assert!(pixel(&film(player(&sketch), &[40]).remove(0), [16, 16])[0] > 250);
}
