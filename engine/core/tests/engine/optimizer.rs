//! Each rule saves what it claims to, and leaves the picture within its bound.

use crate::compare::{assert_nearly_equal, assert_similar};
use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::device::Limits;
use emberglass_engine::formats::texture::{SpriteTable, StoredFormat, TextureWriter};
use emberglass_engine::{FrameStats, Gpu, Memory, Rules};
use glam::{UVec2, Vec2};
use serde_json::json;

const SIZE: [u32; 2] = [512, 256];
const SCREEN_BYTES: u64 = 4 * 512 * 256;
const WOBBLE: &str = "texSample2D(g_Texture0, uv + 0.01 * sin(g_Time + 9.0 * uv.yx))";
const BREATHE: &str = "texSample2D(g_Texture0, uv) * vec4(CAST3(0.8 + 0.2 * sin(g_Time)), 1.0)";

pub fn clouds(x: f32, y: f32) -> Color {
    let wave = |a: f32, b: f32| (127.0 + 120.0 * (a * x + b * y).sin()) as u8;
    [wave(23.0, 5.0), wave(-7.0, 17.0), wave(11.0, 13.0), 255]
}

fn backdrop(sketch: &mut Sketch, scale: u32, effects: &[&str]) {
    let size = SIZE.map(|side| side * scale);
    let texture = sketch.texture(size, |x, y| clouds(x as f32 / size[0] as f32, y as f32 / size[1] as f32));
    let effects: Vec<_> = effects.iter().map(|color| sketch.effect(color)).collect();
    sketch.layer(&texture, json!({ "effects": effects }));
}

fn scene(scale: u32, effects: &[&str]) -> Sketch {
    let mut sketch = Sketch::new(SIZE[0], SIZE[1]);
    backdrop(&mut sketch, scale, effects);
    sketch
}

/// The work in the second frame, and the GPU memory held then.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Cost {
    frame: FrameStats,
    bytes: u64,
}

/// The cost under `rules`, whose picture is checked against the reference on both backends.
fn cost(sketch: &Sketch, rules: Rules) -> Cost {
    let content = sketch.content();
    let costs = BACKENDS.map(|backend| {
        let gpu = gpu(backend);
        let reference = film(start(&gpu, &content, &options(SIZE, Rules::REFERENCE)), &[1]).remove(0);
        let mut player = start(&gpu, &content, &options(SIZE, rules));
        let [_, frame] = [0, 1].map(|frame| {
            player.advance(&step_to(frame)).unwrap();
            player.draw().unwrap().unwrap_or_default()
        });
        let check = if rules.fit || rules.lossy { assert_similar } else { assert_nearly_equal };
        check(&picture(&player), &reference, &format!("{backend} with {rules:?}"));
        Cost { frame, bytes: gpu.accountant().usage(Memory::Gpu).used }
    });
    assert_eq!(costs[0], costs[1]);
    costs[0]
}

/// The costs under `base`, without a rule and with it.
fn costs(sketch: &Sketch, base: Rules, rule: fn(&mut Rules) -> &mut bool) -> [Cost; 2] {
    [false, true].map(|is_on| {
        let mut rules = base;
        *rule(&mut rules) = is_on;
        cost(sketch, rules)
    })
}

#[test]
fn cull_drops_what_is_off_screen_or_covered() {
    let mut sketch = scene(1, &[WOBBLE]);
    backdrop(&mut sketch, 1, &[]);
    let effect = sketch.effect(WOBBLE);
    sketch.layer("util/noise", json!({ "origin": "5000 0 0", "effects": [effect] }));
    let costs = costs(&sketch, Rules { specialize: true, ..Rules::REFERENCE }, |rules| &mut rules.cull);
    assert_eq!(costs.map(|cost| cost.frame.draws), [5, 1]);
}

#[test]
fn fit_shrinks_buffers_to_the_screen_and_shaders_see_the_authored_size() {
    let mut sketch = scene(4, &[WOBBLE]);
    let color = "texSample2D(g_Texture0, uv) * vec4(g_Texture0Resolution.x / 4096.0, 1, 1, 1)";
    let reader = sketch.effect_with("uniform vec4 g_Texture0Resolution;", color, json!({}));
    sketch.objects[0]["effects"].as_array_mut().unwrap().push(reader);
    let [authored, fitted] = costs(&sketch, Rules::REFERENCE, |rules| &mut rules.fit);
    assert!(authored.bytes - fitted.bytes >= 2 * 13 * SCREEN_BYTES, "{authored:?} and {fitted:?}");
}

#[test]
fn fit_leaves_a_pattern_of_single_texels_alone() {
    let sketch = scene(4, &["texSample2D(g_Texture0, uv) * (0.7 + 0.3 * sin(uv.y * 2900.0 + g_Time))", BREATHE]);
    let plan = sketch.content().plan(&options(SIZE, Rules { fit: true, ..Rules::REFERENCE }), Limits::DESKTOP).unwrap();
    assert!(plan.contains("2048x1024"), "{plan}");
    cost(&sketch, Rules::DEFAULT);
}

#[test]
fn hoist_keeps_what_is_still_and_releases_what_made_it() {
    let still = "texSample2D(g_Texture0, uv.yx)";
    let [every_frame, hoisted] = costs(&scene(1, &[still, still, WOBBLE]), Rules::REFERENCE, |rules| &mut rules.hoist);
    assert_eq!([every_frame.frame.draws, hoisted.frame.draws], [4, 1]);
    assert!(hoisted.bytes < every_frame.bytes);
    assert_eq!(cost(&scene(1, &[still]), Rules::DEFAULT).frame, FrameStats::default());
}

#[test]
fn hoist_draws_a_sprite_only_when_its_frame_changes() {
    let mut sketch = Sketch::new(16, 16);
    let sheet = texels([32, 16], |x, _| if x < 16 { RED } else { GREEN });
    let table = SpriteTable::grid(Vec2::splat(16.0), UVec2::new(2, 1), 2, 0.11);
    let texture = sketch.stored(&TextureWriter::new(StoredFormat::Rgba8, [32, 16]).image(&sheet).sprites(3, table));
    sketch.layer(&texture, json!({}));
    let mut player = start(&gpu(BACKENDS[0]), &sketch.content(), &options([16; 2], Rules::DEFAULT));
    let drawn = (0..9).filter(|&frame| player.advance(&step_to(frame)).and_then(|()| player.draw()).unwrap().is_some());
    assert_eq!(drawn.collect::<Vec<_>>(), [0, 4, 7]);
}

#[test]
fn hoist_flattens_still_layers_over_a_moving_one() {
    let mut sketch = scene(1, &[WOBBLE]);
    for seed in 1..6 {
        let texture = sketch.texture([64; 2], |x, y| [40 * seed, x as u8 * 4, y as u8 * 4, 20 + x as u8]);
        sketch.layer(&texture, json!({}));
    }
    let costs = costs(&sketch, Rules { hoist: true, ..Rules::REFERENCE }, |rules| &mut rules.lossy);
    assert_eq!(costs.map(|cost| cost.frame.draws), [6, 2]);
}

#[test]
fn bound_runs_a_masked_effect_only_where_its_mask_is_set() {
    let mut sketch = scene(1, &[]);
    let mask = sketch.texture([256, 128], |x, y| if x < 32 && y < 32 { WHITE } else { BLACK });
    let color = "texSample2D(g_Texture0, uv + 0.01 * sin(g_Time + 9.0 * uv.yx) * texSample2D(g_Texture1, uv).r)";
    sketch.objects[0]["effects"] = json!([sketch.effect_with("", color, json!({ "textures": [null, mask] }))]);
    let [whole, bounded] = costs(&sketch, Rules::EXACT, |rules| &mut rules.bound).map(|cost| cost.frame.traffic_bytes);
    assert!(bounded * 10 < whole, "{bounded} of {whole} bytes");
}

#[test]
fn specialize_sees_that_an_effect_of_no_strength_is_still() {
    let mut sketch = scene(1, &[]);
    let declarations = r#"uniform float g_Strength; // {"material":"strength","default":0}"#;
    sketch.objects[0]["effects"] =
        json!([sketch.effect_with(declarations, "texSample2D(g_Texture0, uv + g_Strength * g_Time)", json!({}))]);
    assert_eq!(cost(&sketch, Rules::EXACT).frame.draws, 0);
}

#[test]
fn specialize_stops_blending_an_opaque_layer() {
    let [blended, opaque] = costs(&scene(1, &[]), Rules::REFERENCE, |rules| &mut rules.specialize);
    assert_eq!(blended.frame.traffic_bytes - opaque.frame.traffic_bytes, SCREEN_BYTES);
}

#[test]
fn fuse_merges_passes_that_read_their_own_pixel() {
    let costs = costs(&scene(1, &[WOBBLE, BREATHE, BREATHE, BREATHE]), Rules::DEFAULT, |rules| &mut rules.fuse);
    assert_eq!(costs.map(|cost| cost.frame.draws), [4, 1]);
}

#[test]
fn elide_turns_a_copy_to_history_into_a_swap() {
    let mut sketch = scene(1, &[]);
    sketch.objects[0]["effects"] = json!([sketch.effect(WOBBLE), sketch.trail()]);
    let [copied, swapped] = costs(&sketch, Rules::REFERENCE, |rules| &mut rules.elide);
    assert_eq!(copied.frame.passes - swapped.frame.passes, 1);
}

#[test]
fn alias_shares_targets_between_layers() {
    let mut sketch = scene(1, &[WOBBLE, WOBBLE]);
    backdrop(&mut sketch, 1, &[WOBBLE, WOBBLE]);
    let [apart, shared] = costs(&sketch, Rules::REFERENCE, |rules| &mut rules.alias);
    assert_eq!(apart.bytes - shared.bytes, 2 * SCREEN_BYTES);
}

#[test]
fn blocks_stay_compressed_unless_the_device_cannot_sample_them() {
    let mut sketch = Sketch::new(256, 256);
    let blocks: Vec<u8> = (0..64 * 64).flat_map(|block| [block as u8, 0xf8, 0x1f, 0, 0x1b, 0x1b, 0xe4, 0xe4]).collect();
    let texture = sketch.stored(&TextureWriter::new(StoredFormat::Bc1, [256; 2]).image(&blocks));
    sketch.layer(&texture, json!({}));
    for backend in BACKENDS {
        let [(compressed, few), (expanded, many)] = [None, Some(Limits::WEBGL2)].map(|limits| {
            let gpu = Gpu::new(device(backend, limits));
            let picture = film(start(&gpu, &sketch.content(), &options([256; 2], Rules::EXACT)), &[0]).remove(0);
            (picture, gpu.accountant().usage(Memory::Gpu).peak)
        });
        assert_nearly_equal(&compressed, &expanded, "expanded blocks");
        assert_eq!(many - few, 256 * 256 * 4 - blocks.len() as u64);
    }
}

#[test]
fn the_hologram_demo_meets_both_bounds() {
    let options = options([640, 360], Rules::DEFAULT);
    let faults = crate::corpus::check_bounds(&content_of(emberglass_demos::hologram()), &options, None, &[0, 10]);
    assert_eq!(faults, [""; 0]);
}

#[test]
fn fit_does_not_reach_for_a_mip_level_that_the_reference_never_reads() {
    let mut sketch = Sketch::new(SIZE[0], SIZE[1]);
    let mips = [(SIZE.map(|side| 2 * side), GREEN), (SIZE, RED)].map(|(size, color)| texels(size, |_, _| color));
    let writer = TextureWriter::new(StoredFormat::Rgba8, SIZE.map(|side| 2 * side));
    let (texture, effect) =
        (sketch.stored(&writer.image_with_mips(mips.iter().map(Vec::as_slice))), sketch.effect(WOBBLE));
    sketch.layer(&texture, json!({ "effects": [effect] }));
    cost(&sketch, Rules::DEFAULT);
}

#[test]
fn a_clear_color_between_two_levels_rounds_the_same_way_when_it_is_folded_in() {
    let mut sketch = scene(1, &[]);
    (sketch.general["clearcolor"], sketch.objects[0]["colorBlendMode"]) = (json!(0.7), json!(3));
    cost(&sketch, Rules::EXACT);
}

#[test]
fn hoist_shrinks_a_still_texture_once_for_a_draw_that_changes() {
    let mut sketch = scene(2, &[]);
    sketch.objects[0]["color"] = scripted("1 1 1", "return 1 - engine.runtime;");
    let [every_frame, once] =
        costs(&sketch, Rules::DEFAULT, |rules| &mut rules.hoist).map(|cost| cost.frame.traffic_bytes);
    assert!(every_frame - once > 2 * SCREEN_BYTES, "{once} and {every_frame} bytes");
}

#[test]
fn small_layers_share_their_authors_shader() {
    let mut sketch = scene(1, &[WOBBLE]);
    let texture = sketch.texture([4; 2], |x, y| [60 * x as u8, 60 * y as u8, 0, 200]);
    (0..40).for_each(|index| {
        _ = sketch.layer(&texture, json!({ "size": "4 4", "origin": format!("{} 99 0", 9 * index + 9) }))
    });
    let (gpu, _, probe) = crate::faulty::open(device(BACKENDS[1], None));
    start(&gpu, &sketch.content(), &options(SIZE, Rules::DEFAULT));
    assert!(probe.count("pipeline") <= 5, "{} pipelines", probe.count("pipeline"));
}
