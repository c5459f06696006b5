//! Small GLSL 450 shaders, translated for either backend.

use emberglass_device::{ShaderCode, ShaderLanguage};
use naga::back::{glsl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

/// One triangle over the whole target.
pub const COVER: &str = "layout(location = 0) out vec2 uv;
void main() {
    uv = vec2(float(gl_VertexIndex & 1), float(gl_VertexIndex >> 1)) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}";

/// A fragment shader for [`COVER`] that writes `expression`, which may use `uv`, the uniform `value`, and `T0` onwards.
pub fn fragment(output: &str, textures: u32, expression: &str) -> String {
    let prefix = if expression.contains("U0") { "u" } else { "" };
    let textures = String::from_iter((0..textures).map(|n| {
        format!(
            "layout(binding = {}) uniform {prefix}texture2D t{n}; layout(binding = {}) uniform sampler s{n};
            #define T{n} sampler2D(t{n}, s{n})
            #define U{n} usampler2D(t{n}, s{n})\n",
            1 + 2 * n,
            2 + 2 * n
        )
    }));
    format!(
        "layout(binding = 0) uniform Block {{ vec4 value; }};
        {textures}
        layout(location = 0) in vec2 uv;
        layout(location = 0) out {output} result;
        void main() {{ result = {expression}; }}"
    )
}

pub fn translate(language: ShaderLanguage, vertex: &str, fragment: &str) -> ShaderCode {
    let stages = [parse(ShaderStage::Vertex, vertex), parse(ShaderStage::Fragment, fragment)];
    match language {
        ShaderLanguage::SpirV => {
            let options = spv::Options { flags: spv::WriterFlags::empty(), ..Default::default() };
            let [vertex, fragment] =
                stages.map(|(module, info)| spv::write_vec(&module, &info, &options, None).unwrap());
            ShaderCode::SpirV { vertex, fragment }
        }
        ShaderLanguage::GlslEs => {
            let (mut uniform_blocks, mut samplers) = (Vec::new(), Vec::new());
            let [vertex, fragment] = stages.map(|(module, info)| {
                let (source, reflection) = write_glsl(&module, &info);
                uniform_blocks.extend(reflection.uniforms.into_values());
                samplers.extend(reflection.texture_mapping.into_iter().map(|(name, mapping)| {
                    (name, module.global_variables[mapping.texture].binding.unwrap().binding / 2)
                }));
                source
            });
            ShaderCode::GlslEs { vertex, fragment, uniform_blocks, samplers }
        }
    }
}

fn parse(stage: ShaderStage, source: &str) -> (Module, ModuleInfo) {
    let module =
        naga::front::glsl::Frontend::default().parse(&stage.into(), &format!("#version 450\n{source}")).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();
    (module, info)
}

fn write_glsl(module: &Module, info: &ModuleInfo) -> (String, glsl::ReflectionInfo) {
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::empty(),
        ..Default::default()
    };
    let entry = glsl::PipelineOptions {
        shader_stage: module.entry_points[0].stage,
        entry_point: "main".into(),
        multiview: None,
    };
    let mut source = String::new();
    let writer = glsl::Writer::new(&mut source, module, info, &options, &entry, Default::default());
    let reflection = writer.unwrap().write().unwrap();
    (source, reflection)
}
