//! Image layers land where the format says, in the colours that it says.

use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::formats::texture::{SpriteTable, StoredFormat, TextureWriter};
use emberglass_engine::{Options, Rules};
use glam::{UVec2, Vec2};
use serde_json::json;

fn quarters(x: u32, y: u32) -> Color {
    [[RED, GREEN], [BLUE, WHITE]][y as usize / 16][x as usize / 16]
}

#[test]
fn a_texture_stands_upright_and_its_padding_is_not_shown() {
    let mut sketch = Sketch::new(32, 32);
    let padded = texels([64; 2], |x, y| if x.max(y) < 32 { quarters(x, y) } else { BLACK });
    let texture = sketch.stored(&TextureWriter::new(StoredFormat::Rgba8, [64; 2]).image_size([32; 2]).image(&padded));
    let expected = [([4, 4], RED), ([27, 4], GREEN), ([4, 27], BLUE), ([27, 27], WHITE)];
    sketch.layer(&texture, json!({}));
    assert_pixels(&frame(&sketch, 0), &expected);
    sketch.objects[0]["effects"] = json!([sketch.effect("texSample2D(g_Texture0, uv)")]);
    assert_pixels(&frame(&sketch, 0), &expected);
}

#[test]
fn a_child_inherits_transform_and_visibility_but_not_color() {
    let mut sketch = Sketch::new(64, 64);
    sketch.special("solidlayer", json!({ "parent": 2, "origin": "10 0 0", "size": "4 2", "color": "0 1 0" }));
    sketch
        .special("solidlayer", json!({ "size": "2 2", "scale": "2 2 1", "angles": "0 0 1.5707964", "color": "1 0 0" }));
    assert_pixels(&frame(&sketch, 0), &[([32, 32], RED), ([32, 9], GREEN), ([32, 15], GREEN), ([35, 12], BLACK)]);
    sketch.objects[1]["visible"] = json!(false);
    assert_pixels(&frame(&sketch, 0), &[([32, 32], BLACK), ([32, 12], BLACK)]);
}

#[test]
fn alignment_puts_the_named_corner_on_the_origin() {
    let mut sketch = Sketch::new(32, 32);
    sketch.special("solidlayer", json!({ "size": "8 8", "alignment": "topleft" }));
    assert_pixels(&frame(&sketch, 0), &[([16, 16], WHITE), ([23, 23], WHITE), ([15, 16], BLACK), ([16, 15], BLACK)]);
}

#[test]
fn each_material_blending_meets_the_scene_as_documented() {
    for (blending, color) in
        [("normal", [200, 0, 0, 255]), ("translucent", [100, 0, 51, 255]), ("additive", [100, 0, 102, 255])]
    {
        let mut sketch = Sketch::new(8, 8);
        sketch.general["clearcolor"] = json!("0 0 0.4");
        let texture = sketch.texture([8; 2], |_, _| [200, 0, 0, 128]);
        sketch.layer_blended(&texture, blending, json!({}));
        assert_pixels(&frame(&sketch, 0), &[([4, 4], color)]);
    }
}

#[test]
fn blend_modes_read_the_scene_behind_the_layer() {
    let (a, b, opacity) = (0.8_f32, 0.4_f32, 0.6);
    let modes = [(1, a.min(b)), (2, a * b), (7, a + b - a * b), (18, (a - b).abs()), (24, (a + b) / 2.0), (31, a + b)];
    for (mode, blended) in modes {
        let mut sketch = Sketch::new(8, 8);
        sketch.general["clearcolor"] = json!(a);
        sketch.special("solidlayer", json!({ "size": "4 4", "color": b, "alpha": opacity, "colorBlendMode": mode }));
        let level = ((a + (blended - a) * opacity) * 255.0).round() as u8;
        assert_pixels(&frame(&sketch, 0), &[([4, 4], [level, level, level, 255]), ([0, 0], [204, 204, 204, 255])]);
    }
}

#[test]
fn a_composition_layer_works_on_what_is_behind_it() {
    for (kind, corner) in [("composelayer", RED), ("fullscreenlayer", [0, 255, 255, 255])] {
        let mut sketch = Sketch::new(32, 32);
        let texture = sketch.texture([32; 2], quarters);
        sketch.layer(&texture, json!({}));
        let invert = sketch.effect("vec4(1.0 - texSample2D(g_Texture0, uv).rgb, 1.0)");
        sketch.special(kind, json!({ "size": "16 16", "effects": [invert] }));
        assert_pixels(&frame(&sketch, 0), &[([1, 1], corner), ([12, 20], [255, 255, 0, 255]), ([20, 20], BLACK)]);
    }
}

#[test]
fn the_children_of_a_composition_are_clipped_and_take_its_effects() {
    let mut sketch = Sketch::new(32, 32);
    let swizzle = sketch.effect("texSample2D(g_Texture0, uv).grba");
    let parent =
        sketch.special("composelayer", json!({ "size": "16 16", "copybackground": false, "effects": [swizzle] }));
    sketch.special("solidlayer", json!({ "parent": parent, "origin": "8 4 0", "size": "16 4", "color": "1 0 0" }));
    assert_pixels(&frame(&sketch, 0), &[([20, 12], GREEN), ([26, 12], BLACK), ([20, 20], BLACK), ([12, 12], BLACK)]);
}

#[test]
fn a_layer_can_read_a_hidden_layer_that_comes_after_it() {
    let mut sketch = Sketch::new(8, 8);
    let read = sketch.effect_with(
        "",
        "texSample2D(g_Texture1, uv)",
        json!({ "textures": [null, "_rt_imageLayerComposite_2_a"] }),
    );
    sketch.special("solidlayer", json!({ "effects": [read], "dependencies": [2] }));
    let swizzle = sketch.effect("texSample2D(g_Texture0, uv).bgra");
    sketch.special("solidlayer", json!({ "visible": false, "color": "1 0 0", "effects": [swizzle] }));
    assert_pixels(&frame(&sketch, 0), &[([4, 4], BLUE)]);
}

#[test]
fn a_sprite_sheet_plays_its_frames_across_its_pages() {
    let mut sketch = Sketch::new(16, 16);
    let pages = [0, 16].map(|top| texels([32, 16], |x, y| quarters(x, y + top)));
    let table = SpriteTable::grid(Vec2::splat(16.0), UVec2::new(2, 1), 4, 0.1);
    let writer = TextureWriter::new(StoredFormat::Rgba8, [32, 16]).image(&pages[0]).image(&pages[1]).sprites(3, table);
    let texture = sketch.stored(&writer);
    sketch.layer(&texture, json!({}));
    for (number, color) in [(1, RED), (4, GREEN), (7, BLUE), (10, WHITE), (13, RED)] {
        assert_pixels(&frame(&sketch, number), &[([2, 2], color), ([13, 13], color)]);
    }
}

#[test]
fn a_sprite_sheet_whose_frames_are_all_on_one_later_page_shows_that_page() {
    let mut sketch = Sketch::new(16, 16);
    let (pages, mut table) = (
        [RED, GREEN].map(|color| texels([16; 2], |_, _| color)),
        SpriteTable::grid(Vec2::splat(16.0), UVec2::ONE, 1, 0.1),
    );
    table.frames[0].image = 1;
    let texture = sketch
        .stored(&TextureWriter::new(StoredFormat::Rgba8, [16; 2]).image(&pages[0]).image(&pages[1]).sprites(3, table));
    sketch.layer(&texture, json!({}));
    assert_pixels(&frame(&sketch, 0), &[([8, 8], GREEN)]);
}

#[test]
fn user_properties_replace_the_values_bound_to_them() {
    let mut sketch = Sketch::new(8, 8);
    sketch.properties =
        json!({ "tint": { "type": "color", "value": "0 1 0" }, "show": { "type": "bool", "value": true } });
    let [color, visible] =
        [("tint", json!("1 0 0")), ("show", json!(true))].map(|(user, value)| json!({ "user": user, "value": value }));
    sketch.special("solidlayer", json!({ "color": color, "visible": visible }));
    for (choices, color) in [(&[][..], GREEN), (&["tint=0 0 1"], BLUE), (&["show=false"], BLACK)] {
        let options =
            Options { choices: choices.iter().map(|&it| it.into()).collect(), ..options([8; 2], Rules::EXACT) };
        assert_pixels(&frame_with(&sketch, &options, 0), &[([4, 4], color)]);
    }
}

#[test]
fn a_particle_is_half_its_size_wide() {
    let mut sketch = Sketch::new(64, 64);
    let pass = json!({ "shader": "genericparticle", "textures": ["util/white"], "blending": "additive" });
    let system = json!({
        "material": sketch.json("materials", json!({ "passes": [pass] })),
        "maxcount": 1,
        "emitter": [{ "name": "boxrandom", "rate": 100, "distancemax": "0 0 0", "origin": "0 16 0" }],
        "initializer": [{ "name": "lifetimerandom", "min": 9, "max": 9 }, { "name": "sizerandom", "min": 16, "max": 16 }],
    });
    let particle = sketch.json("particles", system);
    sketch.object(json!({ "particle": particle }));
    assert_pixels(&frame(&sketch, 3), &[([28, 12], WHITE), ([35, 19], WHITE), ([27, 16], BLACK), ([32, 20], BLACK)]);
}

#[test]
fn bloom_spreads_only_what_is_over_its_threshold() {
    let mut sketch = Sketch::new(256, 128);
    sketch.general["bloom"] = json!(true);
    sketch.special("solidlayer", json!({ "origin": "48 64 0", "size": "32 32" }));
    sketch.special("solidlayer", json!({ "origin": "208 64 0", "size": "32 32", "color": 0.6 }));
    let picture = frame(&sketch, 0);
    assert!(pixel(&picture, [70, 64])[0] > 20);
    assert_pixels(&picture, &[([186, 64], BLACK), ([208, 64], [153, 153, 153, 255])]);
}
