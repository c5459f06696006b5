//! Random scenes, whose optimised frames must equal the reference.

use crate::compare::assert_nearly_equal;
use crate::optimizer::clouds;
use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::Rules;
use fastrand::Rng;
use serde_json::{Value, json};

const SIZE: [u32; 2] = [256, 128];

/// `SELF` is the layer at this pixel, and `MASK` a mask that is mostly black.
const COLORS: [&str; 9] = [
    "SELF",
    "SELF.gbra",
    "SELF * vec4(0.9, 0.7 + 0.2 * sin(g_Time * 9.0), 1.0, 1.0)",
    "vec4(SELF.rgb, SELF.a * MASK)",
    "mix(SELF, vec4(frac(g_Time * 3.0), uv, 1.0), MASK)",
    "texSample2D(g_Texture0, uv + 0.05 * MASK * sin(g_Time * 9.0 + 7.0 * uv.yx))",
    "texSample2D(g_Texture0, vec2(1.0 - uv.x, uv.y))",
    "0.5 * (texSample2D(g_Texture0, uv - 0.02) + texSample2D(g_Texture0, uv + 0.02))",
    "MASK > 0.5 ? vec4(1.0 - SELF.rgb, SELF.a) : SELF",
];

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// From 1 at a random place to 0 over most of the unit square.
fn spot(rng: &mut Rng) -> impl Fn(f32, f32) -> u8 + use<> {
    let [x, y, radius] = [rng.f32(), rng.f32(), 0.1 + 0.4 * rng.f32()];
    move |u, v| (600.0 * (1.0 - (u - x).hypot(v - y) / radius)) as u8
}

fn effect(rng: &mut Rng, sketch: &mut Sketch) -> Value {
    if rng.usize(..8) == 0 {
        return sketch.trail();
    }
    let level = spot(rng);
    let mask = sketch.texture([64; 2], |x, y| [level(x as f32 / 64.0, y as f32 / 64.0); 4]);
    let color = pick(rng, &COLORS)
        .replace("SELF", "texSample2D(g_Texture0, uv)")
        .replace("MASK", "texSample2D(g_Texture1, uv).r");
    sketch.effect_with("", &color, json!({ "textures": [null, mask] }))
}

fn add_layer(rng: &mut Rng, sketch: &mut Sketch) {
    let effects: Vec<_> = (0..rng.usize(..4)).map(|_| effect(rng, sketch)).collect();
    let mut fields = json!({ "effects": effects, "alpha": pick(rng, &[1.0, 1.0, 0.5]), "colorBlendMode": pick(rng, &[0, 0, 0, 2, 7, 31]) });
    let size = pick(rng, &[SIZE, SIZE, [96, 64], [300, 200]]);
    if size != SIZE {
        let origin = format!("{} {} 0", rng.u32(..SIZE[0]), rng.u32(..SIZE[1]));
        fields = with(
            fields,
            json!({ "origin": origin, "size": format!("{} {}", size[0], size[1]), "angles": pick(rng, &["0 0 0", "0 0 0", "0 0 0.3"]) }),
        );
    }
    let (coverage, is_opaque) = (spot(rng), rng.bool());
    match pick(rng, &["", "", "", "solidlayer", "composelayer", "fullscreenlayer"]) {
        "" => {
            let texture = sketch.texture(size, |x, y| {
                let [u, v] = [x as f32 / size[0] as f32, y as f32 / size[1] as f32];
                let [r, g, b, _] = clouds(0.3 * u, 0.3 * v);
                [r, g, b, if is_opaque { 255 } else { coverage(u, v) }]
            });
            sketch.layer_blended(&texture, pick(rng, &["translucent", "translucent", "additive", "normal"]), fields)
        }
        kind => sketch.special(kind, fields),
    };
}

#[test]
fn optimized_frames_equal_the_reference() {
    let seeds = std::env::var("EMBERGLASS_SEEDS").map_or(24, |count| count.parse().unwrap());
    let gpus = BACKENDS.map(gpu);
    for seed in 0..seeds {
        let (mut rng, mut sketch) = (Rng::with_seed(seed), Sketch::new(SIZE[0], SIZE[1]));
        (0..rng.usize(1..5)).for_each(|_| add_layer(&mut rng, &mut sketch));
        let (gpu, content) = (&gpus[seed as usize % 2], sketch.content());
        let [reference, exact] =
            [Rules::REFERENCE, Rules::EXACT].map(|rules| film(start(gpu, &content, &options(SIZE, rules)), &[0, 1, 4]));
        for (frame, (reference, exact)) in reference.iter().zip(&exact).enumerate() {
            assert_nearly_equal(exact, reference, &format!("seed {seed}, picture {frame}"));
        }
    }
}
