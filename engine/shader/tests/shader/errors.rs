//! Where errors point, and what is refused.

use emberglass_shader::Defines;

use crate::harness::{compile, compile_fragment, emit_both, load, plain_vertex};

#[track_caller]
fn assert_refused(fragment: &str, line: Option<u32>, cause: &str) {
    let error = compile_fragment(fragment).expect_err(cause);
    assert!(error.file == "shaders/test.frag" && error.line == line && error.message.contains(cause), "{error}");
}

#[test]
fn faults_name_the_authors_line() {
    let before =
        "#include \"common.h\"\n/* two\r\nlines */\n#define BAD(x) \\\n missing(x)\nuniform float u; void main() {\n";
    for (statement, cause) in [
        ("vec3 v = vec2(1, 2);", "cannot convert float2 to float3"),
        ("BAD(1.0);", "there is no function `missing(float)`"),
        ("x = 1;", "`x` is not declared"),
        ("float x = 1 +;", "expected an expression, but found `;`"),
        ("floot x;", "expected a type, but found `floot`"),
        ("float x = 1.2q;", "a well-formed number"),
        ("vec2(1, 2).z;", "float2 has no `z`"),
        ("vec4(1, 2);", "needs 4 numbers, not 2"),
        ("u = 1;", "a uniform cannot be assigned to"),
        ("float a[u];", "a constant is needed"),
        ("float a[0];", "cannot have 0 elements"),
        ("break;", "outside any loop"),
        ("return 1;", "cannot convert int to void"),
        ("u & 1;", "needs integers"),
        ("reflect(mat2(1), 1);", "expected a vector"),
        ("sampler3D s;", "`sampler3D` is not supported"),
        ("switch (1) { case 1: case 1: break; }", "the same label"),
        ("#error stop here", "stop here"),
        ("#if 1 / 0", "has no value"),
        ("#if", "expected an expression"),
        ("#else", "has no `#if`"),
        ("#frobnicate", "not a directive"),
        ("BAD(1, 2);", "is given 2 arguments, and takes 1"),
    ] {
        assert_refused(&format!("{before}{statement}\n}}"), Some(7), cause);
    }
}

#[test]
fn faults_name_the_file() {
    let message = |files: &[(&str, &str)]| {
        load(files).and_then(|shader| shader.compile(&Defines::new())).unwrap_err().to_string()
    };
    let vertex = ("test.vert", &*plain_vertex());
    let fragment = ("test.frag", "#include \"a.h\"\nvoid main() { f(); }");
    assert_eq!(message(&[fragment]), "shaders/test.vert: the file is missing");
    assert_eq!(message(&[vertex, fragment, ("a.h", "\nvoid f() { x; }")]), "shaders/a.h:2: `x` is not declared");
    let cycle = [vertex, fragment, ("a.h", "#include \"b.h\""), ("b.h", "#include \"a.h\"")];
    assert_eq!(message(&cycle), "shaders/b.h:1: `shaders/a.h` includes itself");
    let error = compile("void main() {\ndiscard; }", "void main() {}").unwrap_err();
    assert_eq!(error.to_string(), "shaders/test.vert:2: `discard` belongs in the fragment stage");
    assert_refused("", None, "there is no `main`");
}

#[test]
fn lighting_is_refused_only_when_it_is_on() {
    compile_fragment("#define LIGHTING 0\n#require LightingV1\nvoid main() {}").unwrap();
    assert_refused("#define LIGHTING 1\n#require LightingV1\nvoid main() {}", Some(2), "when LIGHTING is on");
}

#[test]
fn recursion_is_refused() {
    assert_refused("void a() { b(); }\nvoid b() { a(); } void main() { a(); }", Some(2), "`a` calls itself");
    assert_refused("float a = b;\nfloat b = a; void main() { a; }", Some(2), "`a` depends on itself");
}

/// One line that repeats a pattern, in which `{n}` counts up and `{m}` is one more.
fn series(count: u32, pattern: &str) -> String {
    (0..count).map(|n| pattern.replace("{n}", &n.to_string()).replace("{m}", &(n + 1).to_string())).collect()
}

#[test]
fn bombs_are_refused() {
    let doubling = series(40, "#define M{m} M{n} M{n}\n");
    assert_refused(&format!("#define M0\n{doubling}M40"), Some(42), "macros expand to more than");
    let pasting = format!("#define P(x) x##x\n#define Q(x) P(x)\n{}a{}", "Q(".repeat(40), ")".repeat(40));
    assert_refused(&pasting, Some(3), "macros expand to more than");
    let calls = series(40, "void f{m}() { f{n}(); f{n}(); }");
    assert_refused(&format!("void f0() {{}} {calls} void main() {{ f40(); }}"), Some(1), "once its calls are inlined");
    assert_refused("void main() { float a[99999][99999]; }", Some(1), "more than 16384 numbers");
    assert_refused(&format!("void main() {{ {} }}", series(99, "float a{n}[16384];")), Some(1), "operations");
    assert_refused("uniform vec4 a[1025]; void main() { a[0]; }", Some(1), "more than 16384 bytes");
    let textures = (series(17, "uniform sampler2D g_Texture{n};"), series(17, "texSample2D(g_Texture{n}, 0);"));
    assert_refused(&format!("{} void main() {{ {} }}", textures.0, textures.1), Some(1), "more than 16 textures");
    assert_refused(&" ".repeat(3 << 20), None, "bytes");
    assert_refused(&series(99, "#include \"{n}.h\"\n"), None, "more than 64 files");
    let error = compile("varying float v[113]; void main() {}", "void main() { v[0]; }").unwrap_err();
    assert!(error.message.contains("floats of varyings"), "{error}");
}

/// Shaders that nest in each way that the dialect can.
fn nestings(depth: u32) -> Vec<String> {
    let wrapped = |open: &str, inside: &str, close: &str| series(depth, open) + inside + &series(depth, close);
    let statements = [
        wrapped("(", "u", ")"),
        wrapped("- ", "u", ""),
        wrapped("saturate(", "u", ")"),
        wrapped("vec2(1, ", "u", ")"),
        wrapped("", "u", ".x"),
        wrapped("u ? 1 : ", "u", ""),
        wrapped("x = ", "u", ""),
        wrapped("ID(", "u", ")"),
        wrapped("{", "", "}"),
        wrapped("if (u) x++; else ", "x++", ""),
        wrapped("while (u) ", "x++", ""),
        wrapped("switch (u) { default: ", "x++;", "}"),
        format!("float y = {}", wrapped("{", "u", "}")),
    ];
    let mut shaders = Vec::from_iter(statements.map(|each| format!("void main() {{ float x; {each}; }}")));
    shaders.push(format!(
        "{} void f{depth}() {{}} void main() {{ f0(); }}",
        series(depth / 2 * 2, "void f{n}() { f{m}(); }")
    ));
    shaders.push(format!("{} float g{depth} = u; void main() {{ g0; }}", series(depth, "float g{n} = g{m};")));
    shaders.push(format!("typedef float T0; {} void main() {{ T{depth} t; }}", series(depth, "typedef T{n} T{m};")));
    shaders.into_iter().map(|shader| format!("#define ID(x) x\nuniform float u; {shader}")).collect()
}

#[test]
fn nesting_compiles_or_is_refused_within_a_small_stack() {
    let work = || {
        for shader in nestings(60) {
            emit_both(&compile_fragment(&shader).unwrap()).unwrap();
        }
        for shader in nestings(96) {
            let outcome = compile_fragment(&shader).and_then(|program| emit_both(&program));
            assert!(outcome.is_ok() || outcome.unwrap_err().message.contains("levels deep"));
        }
        for shader in nestings(500) {
            assert_refused(&shader, Some(2), "levels deep");
        }
        let sum = format!("uniform float u; void main() {{ gl_FragColor = u{}; }}", " + u".repeat(5000));
        emit_both(&compile_fragment(&sum).unwrap()).unwrap();
    };
    // WebAssembly's stack is this size.
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}
