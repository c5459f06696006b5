//! Directives and macros.

use crate::harness::{check_with, compile_fragment, defines, load, plain_vertex};

/// Whether a condition holds after some definitions.
#[track_caller]
fn holds(before: &str, condition: &str) -> bool {
    let source = format!(
        "{before}\n#if {condition}\nuniform float x;\n#else\nfloat x;\n#endif\nvoid main() {{ gl_FragColor = x; }}"
    );
    !compile_fragment(&source).unwrap().interface.uniforms.is_empty()
}

#[test]
fn conditions() {
    assert!(holds("", "HLSL && HLSL_SM40 && GS_ENABLED && REVERSEDEPTH && SHADERVERSION == 69"));
    assert!(!holds("", "GLSL || HDR || defined(SCENE_ORTHO) || UNKNOWN != 0"));
    assert!(holds("#define A\n#define B(x) (x * 2)", "defined A && !defined(C) && B(3) == 6 && 7 / 2 == 3 && -1 < 0"));
    assert!(holds("#define A 1\n#define A 2", "A == 2; trailing junk"));
    assert!(holds("#endif\n#define A 1\n#undef A", "!A || 1 / A"));
    assert!(holds(
        "#if 0\n#if 1\n#bad $ \"\n#else\n#endif\n#elif 1\n#define A 1\n#elif 1\n#undef A\n#else\n#undef A\n#endif junk",
        "A"
    ));
    assert!(holds("#version 330\n#pragma once\n#require LightingV1\n# \n  #  define A 1 \\\r\n + 1", "A == 2"));
}

#[test]
fn macros_expand_as_in_c() {
    let macros = "#define JOIN(a, b) a ## b
        #define EXPANDED(a, b) JOIN(a, b)
        #define N 2
        #define SPACED (N)
        #define APPLY(f, ...) f(__VA_ARGS__)
        const float x2 = 5, xN = 6, self = 1;
        #define self self + 1
        #define NONE() 3";
    check_with(
        macros,
        "",
        "JOIN(x, N), EXPANDED(x, N), JOIN(, SPACED), APPLY(max, self, NONE())",
        &[6.0, 5.0, 2.0, 3.0],
    );
    check_with(macros, "float APPLY = 1, y = EXPANDED(1,\n#if N\n4\n#else\n5\n#endif\n);", "APPLY, y", &[1.0, 14.0]);
}

#[test]
fn a_header_is_read_once_and_only_where_it_is_reached() {
    let fragment = "#include \"a.h\"\n#define A 2\n#include \"a.h\"\n#if A != 2 || MORE\n#include \"absent.h\"\n#endif\nvoid main() {}";
    let shader = load(&[("test.vert", &plain_vertex()), ("test.frag", fragment), ("a.h", "#define A 1")]).unwrap();
    shader.compile(&defines(&[])).unwrap();
    let error = shader.compile(&defines(&[("more", 1)])).unwrap_err();
    assert_eq!(error.to_string(), "shaders/test.frag:5: the header `shaders/absent.h` is missing");
}

#[test]
fn files_as_editors_save_them_give_the_same_program() {
    let clean = "// caf\u{e9}\n#define A 1\nuniform float x; // {\"material\":\"k\"}\n/* \n */ void main() { gl_FragColor = x + A; }\n";
    let program = |source: &str| format!("{:?}", compile_fragment(source).unwrap());
    assert_eq!(program(clean), program(&format!("\u{feff}{}\0", clean.replace('\n', "\r\n"))));
    assert_eq!(program(clean), program(&clean.replace('\n', "\r").replace(' ', "\u{a0}")));
}
