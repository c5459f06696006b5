//! Annotations, and the interface that a program reports.

use emberglass_shader::{Attribute, Combo, SamplerSlot};

use crate::harness::{compile, compile_fragment, defines, load, plain_vertex};

#[test]
fn combos_come_from_both_stages_and_their_headers() {
    let vertex = format!("// [COMBO] {{\"combo\":\"Mode\",\"default\":5}}\n#include \"a.h\"\n{}", plain_vertex());
    let fragment = r#"// [COMBO] {"material":"m","combo":"MODE","default":2,"options":{"a: \"b\"":1,"3":2},"require":{"default":7}}
        // [COMBO_OFF] {"combo":"OFF","default":1}
        uniform float a, b;
        void main() {
        #if MODE == 2 && !OFF
            gl_FragColor = a;
        #else
            gl_FragColor = b;
        #endif
        }// [COMBO] {combo: LOOSE "default": "1",,"#;
    let shader =
        load(&[("test.vert", &vertex), ("test.frag", fragment), ("a.h", "//[COMBO]{\"combo\":\"H\"}")]).unwrap();
    let combo = |name: &str, default, options: &[i64]| Combo { name: name.into(), default, options: options.into() };
    assert_eq!(shader.combos(), [combo("MODE", 2, &[1, 2]), combo("LOOSE", 1, &[]), combo("H", 0, &[])]);
    let read = |pairs| shader.compile(&defines(pairs)).unwrap().interface.uniforms.remove(0).name;
    assert_eq!([read(&[]), read(&[("MODE", 1)])], ["a", "b"]);
}

#[test]
fn samplers_are_listed_under_any_combos_and_numbered_as_they_are_read() {
    let fragment = r#"uniform sampler2D g_Texture0;
        uniform vec4 g_Texture1Resolution;
        #if MASK
        uniform sampler2D g_Texture2; // {"combo":"Mask","default":""}
        #endif
        uniform sampler2D g_Texture9; // {"default":"util/white","formatcombo":true}
        void main() { gl_FragColor = texSample2D(g_Texture9, 0); }"#;
    let shader = load(&[("test.vert", &plain_vertex()), ("test.frag", fragment)]).unwrap();
    let expected = [
        SamplerSlot::default(),
        SamplerSlot { slot: 2, combo: Some("MASK".into()), ..Default::default() },
        SamplerSlot { slot: 9, default: Some("util/white".into()), combo: None, format_combo: true },
    ];
    assert_eq!(shader.samplers(), expected);
    assert_eq!(shader.compile(&defines(&[])).unwrap().interface.textures, [9]);
}

#[test]
fn only_what_live_code_reads_is_listed() {
    let interface = compile(
        "attribute vec3 a_Unused; attribute vec2 a_Used; void main() { gl_Position = a_Used.xyxy; }",
        "uniform float live, dead; uniform sampler2D g_Texture0; uniform sampler3D g_Texture1;
        float never() { return texSample2D(g_Texture0, dead); }
        void main() { if (HLSL == 0) gl_FragColor = never(); gl_FragColor = live; return; gl_FragColor = dead; }",
    );
    let interface = interface.unwrap().interface;
    assert_eq!(Vec::from_iter(interface.uniforms.iter().map(|uniform| &uniform.name)), ["live"]);
    assert_eq!(interface.attributes, [Attribute { name: "a_Used".into(), location: 0, components: 2 }]);
    assert_eq!((interface.uniform_floats, interface.textures), (4, vec![]));
}

#[test]
fn uniforms_are_packed_into_vectors() {
    let program = compile_fragment(
        "uniform vec3 a; uniform vec2 b; uniform float c[6], d; uniform mat3 e; uniform bool2 f;
        void main() { gl_FragColor = a.x + b.x + c[0] + d + e[0].x + f.x; }",
    );
    let interface = program.unwrap().interface;
    let layouts = interface.uniforms.iter().map(|each| [each.offset, each.components, each.elements, each.stride]);
    let expected = [[0, 3, 1, 3], [4, 2, 1, 2], [8, 1, 6, 1], [3, 1, 1, 1], [16, 3, 3, 4], [6, 2, 1, 2]];
    assert_eq!((Vec::from_iter(layouts), interface.uniform_floats), (expected.to_vec(), 28));
}

#[test]
fn storage_is_per_key_and_the_fragment_default_wins() {
    let program = compile(
        r#"uniform float apart; // {"material":"first","default":1}
        uniform float shared; // {"material":"both","default":2}
        uniform vec3 other; // {"material":"unread","default":"3 3 3"}
        void main() { gl_Position = apart + shared + other.x; }"#,
        r#"uniform float apart; // {"material":"second","default":true}
        uniform float shared; // {"material":"both","default":.5,"range":[0,1]]
        uniform vec3 unread; // {"material":"unread","default":"7, 8"}
        uniform vec2 pair; // {"default":4}
        void main() { gl_FragColor = apart + shared + pair.x; }"#,
    );
    let uniforms = program.unwrap().interface.uniforms;
    let found = Vec::from_iter(uniforms.iter().map(|each| (&*each.name, each.key.as_deref(), &*each.default)));
    let expected: [(_, _, &[f32]); 5] = [
        ("apart", Some("second"), &[1.0]),
        ("shared", Some("both"), &[0.5]),
        ("pair", None, &[4.0, 4.0]),
        ("apart", Some("first"), &[1.0]),
        ("other", Some("unread"), &[7.0, 8.0, 0.0]),
    ];
    assert_eq!(found, expected);
}
