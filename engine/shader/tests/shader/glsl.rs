//! The engine's own GLSL.

use emberglass_shader::Program;
use emberglass_shaders_glsl::engine_file;

use crate::gpu;

fn with_cover(fragment: &str) -> Result<Program, emberglass_shader::ShaderError> {
    Program::from_glsl("pass", engine_file("cover.vert").unwrap(), fragment)
}

#[test]
fn both_backends_put_the_top_of_clip_space_in_row_zero() {
    let program = with_cover(engine_file("sample.frag").unwrap()).unwrap();
    assert_eq!(gpu::draw(&program, &[]), [gpu::TEXELS; 2]);
}

#[test]
fn the_interface_lists_the_block_the_textures_and_the_attributes() {
    let program = with_cover(
        "#version 450
        layout(binding = 0) uniform Block { vec3 a; float b; mat4 c; vec4 d[2]; vec2 e; };
        layout(binding = 3) uniform texture2D image;
        layout(location = 0) out vec4 color;
        void main() { color = d[1]; }",
    );
    let interface = program.unwrap().interface;
    let layouts = interface.uniforms.iter().map(|each| (&*each.name, each.offset, each.components, each.elements));
    assert_eq!(
        Vec::from_iter(layouts),
        [("a", 0, 3, 1), ("b", 3, 1, 1), ("c", 4, 4, 4), ("d", 20, 4, 2), ("e", 28, 2, 1)]
    );
    assert_eq!((interface.uniform_floats, &*interface.textures), (32, &[0, 1][..]));
    assert_eq!((&*interface.attributes[0].name, interface.attributes[0].components), ("a_TexCoord", 2));
}

#[test]
fn errors_name_the_stage() {
    let error = with_cover("#version 450\nvoid main() {\nmissing = 1.0; }").unwrap_err();
    assert_eq!((&*error.file, error.line), ("pass.frag", Some(3)));
    let error = with_cover("#version 450\nlayout(binding = 0) uniform Block { int n; }; void main() {}").unwrap_err();
    assert_eq!(error.to_string(), "pass.frag: the uniform `n` is not floats");
}
