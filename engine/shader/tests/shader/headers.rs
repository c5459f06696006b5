//! What the stock headers compute.

use crate::harness::check_with;

#[track_caller]
fn check_header(before: &str, header: &str, result: &str, expected: &[f32]) {
    check_with(&format!("{before}\n#include \"{header}\"\nuniform sampler2D g_Texture0;"), "", result, expected);
}

const BASE: [f32; 3] = [0.2, 0.6, 0.9];
const SOURCE: [f32; 3] = [0.7, 0.3, 0.55];

/// The textbook formulas of the modes that treat each channel alone.
fn separable(mode: u32, a: f32, b: f32) -> f32 {
    let burn = |b: f32| (1.0 - (1.0 - a) / b).max(0.0);
    let dodge = |b: f32| (a / (1.0 - b)).min(1.0);
    let overlay = |a: f32, b: f32| if a < 0.5 { 2.0 * a * b } else { 1.0 - 2.0 * (1.0 - a) * (1.0 - b) };
    let dark = b < 0.5;
    match mode {
        0 => b,
        1 | 5 => a.min(b),
        2 => a * b,
        3 => burn(b),
        4 | 20 => (a + b - 1.0).max(0.0),
        6 | 10 => a.max(b),
        7 => 1.0 - (1.0 - a) * (1.0 - b),
        8 => dodge(b),
        9 => (a + b).min(1.0),
        11 => overlay(a, b),
        12 if dark => 2.0 * a * b + a * a * (1.0 - 2.0 * b),
        12 => 2.0 * a * (1.0 - b) + a.sqrt() * (2.0 * b - 1.0),
        13 => overlay(b, a),
        14 if dark => burn(2.0 * b),
        14 => dodge(2.0 * b - 1.0),
        15 => (a + 2.0 * b - 1.0).clamp(0.0, 1.0),
        16 => a.clamp(2.0 * b - 1.0, 2.0 * b),
        17 => f32::from(a + b >= 1.0),
        18 => (a - b).abs(),
        19 => a + b - 2.0 * a * b,
        21 => (a * a / (1.0 - b)).min(1.0),
        22 => separable(21, b, a),
        23 => 1.0 - (a - b).abs(),
        24 => a.midpoint(b),
        25 => 1.0 - (1.0 - a - b).abs(),
        30 => b * BASE[2],
        31 => a + b,
        _ => a + a * b,
    }
}

#[test]
fn every_blend_mode() {
    for mode in 0..=32 {
        let full = match mode {
            // The base has lightness 0.55 and saturation 7/9, and the source 0.5 and 0.4.
            26 => [0.9, 0.2, 0.6375],
            27 => [0.37, 0.575_714, 0.73],
            28 => [0.73, 0.37, 0.595],
            29 => [0.111_111, 0.555_556, 0.888_889],
            _ => std::array::from_fn(|channel| separable(mode, BASE[channel], SOURCE[channel])),
        };
        let opacity = if matches!(mode, 5 | 10) { 1.0 } else { 0.75 };
        let expected: [f32; 3] =
            std::array::from_fn(|channel| BASE[channel] + (full[channel] - BASE[channel]) * opacity);
        let call = format!("ApplyBlending({mode}, vec3(F(0.2), 0.6, 0.9), vec3(0.7, 0.3, F(0.55)), 0.75)");
        check_header(&format!("#define BLENDMODE {mode}"), "common_blending.h", &call, &expected);
    }
}

#[test]
fn colours_and_directions() {
    check_header("", "common.h", "rgb2hsv(vec3(F(0.2), 0.6, 0.8)), M_PI_2 / M_PI", &[0.555_556, 0.75, 0.8, 2.0]);
    check_header(
        "",
        "common.h",
        "hsv2rgb(rgb2hsv(vec3(F(0.9), 0.1, 0.4)) + vec3(2, 0, 0)), greyscale(vec3(F(1), 0.5, 0))",
        &[0.9, 0.1, 0.4, 0.405],
    );
    check_header("", "common.h", "rotateVec2(vec2(F(2), 1), M_PI_HALF), rgb2hsv(F(0)).xy", &[-1.0, 2.0, 0.0, 0.0]);
    let named =
        "BlendOpacity(CAST3(F(0.5)), 0.75, BlendLinearDodge, 0.5).x, ContrastSaturationBrightness(F(0.2), 2, 0, 2).x";
    check_header("", "common_blending.h", &format!("{named}, RGBToHSL(F(1)).yz"), &[0.75, 0.3, 0.0, 1.0]);
}

#[test]
fn the_square_maps_to_the_quad_and_back() {
    let globals = "#include \"common_perspective.h\"\nvec2 map(vec2 p, mat3 m) { vec3 q = mul(vec3(p, 1), m); return q.xy / q.z; }";
    let matrix = "mat3 m = squareToQuad(vec2(F(1), 1), vec2(5, 0), vec2(4, 3), vec2(0, 2));";
    check_with(globals, matrix, "map(vec2(1, 0), m), map(vec2(1, 1), m)", &[5.0, 0.0, 4.0, 3.0]);
    check_with(globals, matrix, "map(vec2(0, 2), inverse(m)), map(vec2(1, 1), inverse(m))", &[0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn blurs_keep_brightness() {
    check_header(
        "",
        "common_blur.h",
        "blur13a(F(0.75), 0).a, blur7(0.75, 0).r, blurRadial3a(0.75, 0.75, 9).g",
        &[0.8, 0.2, 0.4],
    );
    check_header("", "common_blur.h", "blur3a(vec2(F(0.25), 0.25), vec2(0.5, 0))", &[0.75, 0.25, 0.0, 1.0]);
}

#[test]
fn texels_and_tangents() {
    let (texel, header) = ("vec4(F(0.8), 0.5, 0.1, 0.2)", "common_fragment.h");
    check_header("#define TEX0FORMAT 9", header, &format!("ConvertTexture0Format({texel})"), &[1.0, 1.0, 1.0, 0.8]);
    check_header("#define TEX0FORMAT 8", header, &format!("ConvertTexture0Format({texel})"), &[0.8, 0.8, 0.8, 0.5]);
    check_header("#define TEX1FORMAT 8", header, &format!("DecompressNormal({texel})"), &[0.6, 0.0, 0.8]);
    check_header("", header, &format!("DecompressNormalWithMask({texel})"), &[-0.6, 0.0, 0.8, 0.8]);
    check_header(
        "",
        "common_vertex.h",
        "BuildTangentSpace(mat3(F(2)), vec3(0, 0, 1), vec4(1, 0, 0, -1))[1]",
        &[0.0, -2.0, 0.0],
    );
}

#[test]
fn every_composite_mode() {
    for (mode, expected) in [[1.0, 0.5], [0.5, 0.5], [0.75, 0.4375], [1.0, 0.375]].iter().enumerate() {
        let call = "ApplyComposite(vec4(0, 0, 0, F(0.25)), vec4(1, 1, 1, 0.5)).ra";
        check_header(&format!("#define COMPOSITE {mode}"), "common_composite.h", call, expected);
    }
}
