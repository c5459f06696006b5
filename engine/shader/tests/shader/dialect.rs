//! The language, and each of its leniencies.

use crate::gpu;
use crate::harness::{Case, check, check_after, check_with, compile_fragment};

#[test]
fn wider_vectors_truncate() {
    let wide = "vec4 v = vec4(1, 2, 3, 4) * F(1);";
    check_after(&format!("{wide} vec2 a = v; float b = v.wzy; a += v;"), "a, b", &[2.0, 4.0, 4.0]);
    check_after(wide, "v * vec2(2, 3), dot(v, vec3(1, 1, 1))", &[2.0, 6.0, 6.0]);
    check_after(wide, "mix(v, vec3(0, 0, 1), v.xxxx * 0.5)", &[0.5, 1.0, 2.0]);
    check_with("vec2 f(vec3 p) { return p.zyx; }", wide, "f(v)", &[3.0, 2.0]);
}

#[test]
fn scalars_broadcast_and_swizzle() {
    check("max(0, vec2(F(-1), 2)), pow(vec2(F(2), 3), 2)", &[0.0, 2.0, 4.0, 9.0]);
    check_after("float s = F(3); vec2 v = s; s.x += 1;", "v.y, s.xx, 2.xxx.z", &[3.0, 4.0, 4.0, 2.0]);
    check("CAST3(F(2)), CAST2(vec3(5, 6, 7)).y", &[2.0, 2.0, 2.0, 6.0]);
}

#[test]
fn floats_integers_and_truths_interconvert() {
    check_after(
        "int i = F(-2.7); bool b = F(0.5); uint u = F(-3);",
        "i, b + b, u, (F(1) > 0) * 2.5",
        &[-2.0, 2.0, 0.0, 2.5],
    );
    check("I(7) / 2, I(7) / 2.0, I(-7) % 3, F(-7.5) % 2", &[3.0, 3.5, -1.0, -1.5]);
    check_after(
        "float a[3] = {4, 5, 6}; float x = 0; if (F(0.1)) x = a[F(1.9)];",
        "x, !F(2), F(0) ? 1 : 2",
        &[5.0, 0.0, 2.0],
    );
    check_after("int i = I(3); i *= 1.5;", "i, sign(F(-4)) / 2, true == I(2)", &[4.0, 0.0, 0.0]);
}

#[test]
fn numbers_take_every_spelling() {
    check("1.f + .5h + 1e1 + 25e-1F, 0x1F + 010 + 3u, 09, 4294967296 / 1e9", &[14.0, 42.0, 9.0, 4.294_967]);
}

#[test]
fn logic_works_by_component_and_evaluates_every_operand() {
    check("vec2(F(1), 5) < 3 ? vec2(1, 2) : 7, bool2(I(1), 0) || bool2(0, 0)", &[1.0, 7.0, 1.0, 0.0]);
    check("bool2(true, false) ? I(1) : int2(2, 3), all(vec2(F(1), 0)), any(vec2(F(1), 0))", &[1.0, 3.0, 0.0, 1.0]);
    check_after("int n = 0; bool b = I(0) && n++; float f = I(1) ? n++ : n++;", "n, b, f", &[3.0, 0.0, 1.0]);
}

#[test]
fn assignments_are_expressions() {
    check_after("int a = I(1), b = a++, c = ++a; a = b = (c, 9);", "a, b, c", &[9.0, 9.0, 3.0]);
    check_after("vec4 v = F(0); v.wx = vec2(1, 2); v.zyx.y = 3; v.zy[0]--; v[I(3)] *= 5;", "v", &[2.0, 3.0, -1.0, 5.0]);
    check_after("vec2 v = vec2(F(1), 2); v.xy = v.yx;", "v", &[2.0, 1.0]);
}

#[test]
fn bit_operations() {
    check("I(6) & 3, I(6) | 1, I(6) ^ 5, ~I(6)", &[2.0, 7.0, 3.0, -7.0]);
    check("I(1) << 33, I(-8) >> I(1), uint(I(-8)) >> 28, -uint(I(1)) >> 31", &[2.0, -4.0, 15.0, 1.0]);
    check(
        "countbits(I(-1)), firstbithigh(I(40)), firstbitlow(I(40)), reversebits(I(3)) >> 28",
        &[32.0, 5.0, 3.0, 12.0],
    );
    check(
        "asfloat(asint(F(1)) + 0x800000), f16tof32(I(0xc100)), f32tof16(F(-2.5)) - 0xc100, f32tof16(F(3e-7))",
        &[2.0, -2.5, 0.0, 5.0],
    );
}

#[test]
fn matrices_have_rows_and_multiply_by_component() {
    let m = "mat2 m = mat2(F(1), 2, 3, 4);";
    check_after(m, "mul(vec2(1, 10), m), mul(m, vec2(1, 10))", &[31.0, 42.0, 21.0, 43.0]);
    check_after(m, "m * m", &[1.0, 4.0, 9.0, 16.0]);
    check_after(m, "mul(m, mat2(0, 1, 2, 0))", &[4.0, 1.0, 8.0, 3.0]);
    check_after(m, "m[I(1)], m._m01_m10", &[3.0, 4.0, 2.0, 3.0]);
    check_after(&format!("{m} m._21 = 7; m[0].y = 8; m += 1;"), "transpose(m)", &[2.0, 8.0, 9.0, 5.0]);
    check_after(m, "inverse(m)[0], determinant(m), all(m > 0)", &[-2.0, 1.0, -2.0, 1.0]);
    check_after("int2x2 m = {I(1), 2, 3, 4}; m[I(1)][0] /= 2;", "I(1) ? m : 0", &[1.0, 2.0, 1.0, 4.0]);
    let oblong = "matrix<float, 2, 3> m = {{F(1), 2, 3}, {4, 5, 6}};";
    check_after(oblong, "mul(vec3(1, 1, 9), m), mul(m, vec4(1, 1, 1, 9)).y", &[5.0, 7.0, 9.0, 15.0]);
    check_with("uniform mat4 g_M;", "", "CAST3X3(g_M)[2], mul(vec4(0, 1, 0, 0), g_M).w", &[9.0, 10.0, 11.0, 8.0]);
}

#[test]
fn structures_and_arrays() {
    let ray = "struct Ray { vec2 from; float hits[2]; }; typedef Ray Pair[2];";
    check_with(
        ray,
        "Pair p = {1, 2, {3, 4}, (Ray)F(5)}; p[I(1)].hits[0] = 6;",
        "p[0].from.y, p[1].hits",
        &[2.0, 6.0, 5.0],
    );
    check_with(ray, "Ray a = (Ray)0, b = Ray(vec2(1, 2), 3, 4); Ray c = I(0) ? a : b;", "c", &[1.0, 2.0, 3.0, 4.0]);
    check_after(
        "int g[2][3] = {1, 2, 3, 4, 5, I(6)}; int row[3] = g[I(1)]; g[0] = row;",
        "g[0][I(2)], row[0]",
        &[6.0, 4.0],
    );
    check_with(
        "static const vec2 T[] = {vec2(1, 2), 3, 4};",
        "float[2] f = float[](F(7), 8);",
        "T[I(1)], f",
        &[3.0, 4.0, 7.0, 8.0],
    );
    check_with("const int N = max(1, 2) * 2;", "float a[N - 1]; a[2] = F(1);", "a", &[0.0, 0.0, 1.0]);
}

#[test]
fn functions_take_outputs_defaults_and_textures() {
    let swap = "void swap(inout float a, inout float b, out vec3 sum) { float t = a; a = b; b = t; sum = a + b; }";
    check_with(swap, "vec2 v = vec2(F(1), 2); int2 s; swap(v.x, v.y, s);", "v, s", &[2.0, 1.0, 3.0, 3.0]);
    let scale = "const float K = 3; float f(float x, float k = K); float f(float x, float k) { x *= k; return x; }";
    check_with(scale, "float K = 9, x = F(2);", "f(x), f(x, 5), x", &[6.0, 10.0, 2.0]);
    let tap = "uniform sampler2D g_Texture3, other; float tap(sampler2D s) { return texSample2D(s, vec4(F(0.75), 0.75, 0, 0)).b; }";
    check_with(tap, "", "tap(g_Texture3), tap(other)", &[0.6, 0.0]);
    check_with("int next() { static int n = 4; return ++n; }", "", "next(), next()", &[5.0, 6.0]);
}

#[test]
fn calls_choose_the_closest_overload() {
    let f = "int f(float x) { return 1; } int f(int x) { return 2; } int f(vec2 x) { return 3; } int f(vec3 x) { return 4; }";
    check_with(f, "", "f(1.0), f(true), f(int2(1, 1)), f(CAST4(0))", &[1.0, 2.0, 3.0, 4.0]);
    let own = "float frac(float x) { return 7 + frac(x); } float mod(float a, float b) { return 9; }";
    check_with(own, "", "frac(F(1.5)), frac(vec2(F(1.5), 0.25)), mod(F(-1), 3)", &[7.5, 0.5, 0.25, 2.0]);
    check_with("#include \"common.h\"\nfloat greyscale(vec3 c) { return 5; }", "", "greyscale(F(1))", &[5.0]);
}

#[test]
fn control_flow() {
    let count = "int n = 0; for (int i = 0; i < I(9); i++) { if (i == 2) continue; if (i == 5) break; n += i; }";
    check_after(count, "n, i", &[8.0, 5.0]);
    check_after(
        "int a = 0, b = 0; do { a++; continue; } while (a < I(0)); [loop] while (b < I(3)) b += 2;",
        "a, b",
        &[1.0, 4.0],
    );
    let pick = "int pick(int k) { int n = 0;
        switch (k) { case 0: case 1: n += 1; case 2: n += 2; break; default: return 9; case 1 + 3: n = 4; } return n; }";
    check_with(pick, "", "pick(I(1)), pick(I(2)), pick(I(3)), pick(I(4))", &[3.0, 2.0, 9.0, 4.0]);
    check_after(
        "int n = 0; [unroll(3)] for (int i = 0; i < 3; ++i) { switch (i * I(1)) { case 1: continue; } n++; }",
        "n",
        &[2.0],
    );
}

#[test]
fn a_loops_header_may_call_functions_and_have_effects() {
    let globals = "int calls = 0; int limit() { calls++; return I(3); }";
    check_with(
        globals,
        "for (int i = 0; i < limit(); i++); for (static int j = 0; j < 2; j++);",
        "calls, j",
        &[4.0, 2.0],
    );
}

#[test]
fn discard_and_clip_leave_the_target_alone() {
    let source =
        "void main() { gl_FragColor = 1; if (gl_FragCoord.x < 1) discard; clip(vec2(1, 1 - gl_FragCoord.y)); }";
    assert_eq!(gpu::draw(&compile_fragment(source).unwrap(), &[]), [[[0; 4], [255; 4], [0; 4], [0; 4]]; 2]);
}

#[test]
fn globals_are_hoisted_and_may_depend_on_uniforms() {
    let globals =
        "float f() { return late * twice; } const float twice = F(2); float seed = twice + 1; const float late = 4;";
    check_with(globals, "seed++;", "f(), seed", &[8.0, 4.0]);
}

#[test]
fn reserved_words_of_other_languages_are_names() {
    check_after(
        "vec2 sample = F(1); float input = 2, linear = 3, texture = 4; sample.x += input;",
        "sample, linear, texture",
        &[3.0, 1.0, 3.0, 4.0],
    );
}

#[test]
fn uniform_floats_look_packed_before_main() {
    let globals = "uniform float g_A[16]; float early(int i) { return g_A[i / 4][i % 4] + g_A[1].y; }
        float whole(float all[16], int i) { return all[i]; }";
    check_with(globals, "", "early(I(9)), g_A[I(9)], g_A[I(2)][1], whole(g_A, I(14))", &[16.0, 10.0, 10.0, 15.0]);
    check_with(
        "uniform vec2 g_V[3]; uniform mat4x3 g_M[2];",
        "",
        "g_V[I(2)], g_M[I(1)][2].xz",
        &[5.0, 6.0, 19.0, 21.0],
    );
}

#[test]
fn the_vertex_stage_alone_defines_varyings() {
    Case {
        vertex: "varying vec4 a.xy; varying int n; varying mat2 m; void main() { COVER; a = vec4(1, 2, 3, F(4)); n = 7; m = 2; }",
        globals: "varying vec2 a; varying float absent;",
        statements: "a.w += 1;",
        result: "a.zw, n / 2 + m[1][1], absent",
        expected: &[3.0, 5.0, 5.0, 0.0],
    }
    .check();
}

#[test]
fn varying_arrays_of_wide_vectors_keep_a_quarter() {
    Case {
        vertex: "varying vec4 wide[5]; varying vec2 narrow[13];
            void main() { COVER; for (int i = 0; i < 13; i++) { wide[i] = i + 1; narrow[i] = F(i); } }",
        result: "wide[1].x, wide[I(2)].x, narrow[I(12)].y",
        expected: &[2.0, 0.0, 12.0],
        ..Case::default()
    }
    .check();
}

#[test]
fn textures_have_methods() {
    let texture = "uniform sampler2D g_Texture0;\n#define GRAD(s, uv) s.SampleGrad(s ## SamplerState, uv, 0, 0)";
    let samples = "GRAD(g_Texture0, F(0.75)).r, texSample2DLod(g_Texture0, vec2(0.75, 0), 0).g";
    check_with(
        texture,
        "uint w, h; g_Texture0.GetDimensions(w, h);",
        &format!("{samples}, w, h"),
        &[0.2, 1.0, 2.0, 2.0],
    );
    let loads =
        "texLoad2D(g_Texture0, F(0.75), vec2(2, 2)).a, g_Texture0.Load(int3(I(2), 0, 0)).a, g_Texture0.Load(I(-1)).a";
    check_with(texture, "", loads, &[0.8, 0.0, 0.0]);
}

#[test]
fn intrinsics() {
    check("frac(F(-0.25)), mod(F(-1), 4), fmod(F(-5), 4), round(F(2.5))", &[0.75, 3.0, -1.0, 2.0]);
    check("log10(F(100)), rsqrt(F(4)), rcp(F(4)), atan2(F(1), 0) / radians(90)", &[2.0, 0.5, 0.25, 1.0]);
    check("ldexp(F(3), 2), mad(I(2), 3, 4) / 4, saturate(F(3)), lerp(F(2), 4, 1.5)", &[12.0, 2.0, 1.0, 5.0]);
    check_after(
        "float s, c, w, e; sincos(F(0), s, c); float f = modf(F(-2.5), w), m = frexp(F(12), e);",
        "s + c, w * f, m, e",
        &[1.0, 1.0, 0.75, 4.0],
    );
    check(
        "distance(vec2(F(3), 4), 0), length(F(-2)), normalize(F(-2)), dot(int2(I(1), 2), 3) / 2",
        &[5.0, 2.0, -1.0, 4.0],
    );
    check(
        "reflect(vec2(F(1), -1), vec2(0, 1)), refract(vec2(F(0.6), -0.8), vec2(0, 1), 0.5)",
        &[1.0, 1.0, 0.3, -0.953_939],
    );
    check("cross(vec4(F(1), 0, 0, 9), vec3(0, 1, 0)), faceforward(F(2), 1, 1)", &[0.0, 0.0, 1.0, -2.0]);
    check("lit(F(0.5), 0.5, 2)", &[1.0, 0.5, 0.25, 1.0]);
    check(
        "isnan(asfloat(I(0x7fc00000))), isinf(asfloat(I(0x7f800000))), isfinite(F(1)), abs(uint(I(3)))",
        &[1.0, 1.0, 1.0, 3.0],
    );
    check("ddx(gl_FragCoord.x), ddy(gl_FragCoord.y), fwidth(gl_FragCoord.x * 3)", &[1.0, 1.0, 3.0]);
}
