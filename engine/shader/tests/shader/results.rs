//! The results that GLSL leaves undefined.

use crate::harness::{check, check_after, check_with, compile_fragment, trace};

#[test]
fn powers() {
    check("pow(F(-3), 2), pow(F(-2), 5), pow(F(-2), -2), pow(F(-2), 0)", &[9.0, -32.0, 0.25, 1.0]);
    check("pow(F(-4), F(0.5)), pow(F(0), F(0)), pow(F(0), F(0.01)), pow(F(4), F(1.5))", &[0.0, 1.0, 0.0, 8.0]);
}

#[test]
fn smoothstep_with_edges_in_any_order() {
    check(
        "smoothstep(F(1), F(0), 0.25), smoothstep(F(0), F(1), 0.25), smoothstep(F(1), 0.0, 2)",
        &[0.843_75, 0.156_25, 0.0],
    );
    check("smoothstep(F(2), F(2), vec3(1, 2, 3))", &[0.0, 0.0, 1.0]);
    check_after("float silence = F(0);", "smoothstep(silence, 0.0, vec3(-1, 0, 0.5))", &[1.0, 0.0, 0.0]);
}

#[test]
fn clamp_prefers_its_upper_bound() {
    check("clamp(F(0), 3, 2), clamp(I(5), 3, 2)", &[2.0, 2.0]);
}

#[test]
fn an_index_out_of_range_reads_zero_and_writes_nothing() {
    check_after("float a[2] = {1, 2}; a[I(2)] = 7; a[I(-1)] = 7;", "a, a[I(2)], a[I(-1)]", &[1.0, 2.0, 0.0, 0.0]);
    check_after(
        "vec2 v = 3; mat2 m = 4; m[I(2)].x = 9; v[I(5)]++;",
        "v[I(2)], m[I(2)][0], m[1][0], v.y",
        &[0.0, 0.0, 4.0, 3.0],
    );
    let tables = "uniform float g_A[5]; const float T[2] = {1, 2};";
    check_with(tables, "", "g_A[I(4)], g_A[I(5)], g_A[I(-1)], T[I(2)]", &[5.0, 0.0, 0.0, 0.0]);
}

#[test]
fn what_is_unset_is_zero() {
    check_after(
        "float sum = 0; for (int i = 0; i < I(3); i++) { float x; x += 1; sum += x; } float y = y + 1;",
        "sum, y",
        &[3.0, 1.0],
    );
    check_with(
        "vec2 g; float f(out float o) { if (F(1) < 0) return 5; }",
        "float o = 3; float r = f(o);",
        "g, o, r",
        &[0.0; 4],
    );
}

#[test]
fn integer_division_by_zero_sets_every_bit() {
    check(
        "I(5) / I(0), I(5) % I(0), uint(I(5)) / 0u >> 16, (int2(4, 4) / int2(I(2), 0)).x",
        &[-1.0, -1.0, 65535.0, 2.0],
    );
}

#[test]
fn float_division_by_zero_is_left_to_the_gpu() {
    check("min(F(1) / 0.0, 7), min(1e39 * F(10), 7)", &[7.0, 7.0]);
}

#[test]
fn loops_end_when_their_shared_allowance_is_spent() {
    let ended = [1.0];
    check_after("int n = 0; while (true) n++;", "n == 32768", &ended);
    check_after("int n = 0; for (;;) do { n++; } while (I(1));", "n == 32767", &ended);
    check_after("int n = 0; for (int i = 0; i < 4; i++) { i = 0; n++; }", "n == 32768", &ended);
    check_after("int n = 0; for (uint i = 3; i >= 0; i--) n++;", "n == 32768", &ended);
    check_after("int n = 0; for (int i = 0; i < 4; i += 0.5) n++;", "n == 32768", &ended);
    // Rounding stalls this counter, though a driver may expect it to arrive.
    check_after("int n = 0; for (float x = 1e8; x < 1e8 + 64; x++) n++;", "n", &[32768.0]);
    check_after("int n = 0; for (int i = 0; i < 4; i += (i = 0, 1)) n++;", "n == 32768", &ended);
    let nested =
        "int n = 0; for (int i = 0; i < 999; i++) for (int j = 0; j < 999; j++) for (int k = 0; k < 999; k++) n++;";
    check_after(nested, "n > 30000 && n < 40000", &ended);
    check_with(
        "void zero(inout int i) { i = 0; }",
        "int n = 0; for (int i = 0; i < 4; i++) { zero(i); n++; }",
        "n == 32768",
        &ended,
    );
}

#[test]
fn the_optimiser_can_follow_the_guards() {
    let program = compile_fragment(
        "uniform float g_A[16]; uniform float g_X; uniform int g_N;
        void main() {
            int i = 0;
            while (i < 8) { if (g_A[i++] > g_X) break; gl_FragColor += pow(g_X, g_A[g_X]); }
            do { gl_FragColor *= smoothstep(g_X, 0.0, i / g_N); } while (false);
        }",
    );
    trace(&program.unwrap()).unwrap();
}
