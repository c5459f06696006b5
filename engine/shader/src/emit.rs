//! From naga's IR to what a device takes.

use emberglass_device::{ShaderCode, ShaderLanguage};
use naga::back::{glsl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use crate::ShaderError;

/// Translates a pair of modules, laid out as [`Program`](crate::Program) describes, for a device.
///
/// The modules have Direct3D's clip space, with the top at `y = 1`. The result has the top at `y = -1`, so that both
/// backends put it in row 0.
///
/// # Errors
///
/// A module that is not valid, or that needs more than the language has.
pub fn emit(vertex: &Module, fragment: &Module, language: ShaderLanguage) -> Result<ShaderCode, ShaderError> {
    let in_vertex = |message| ShaderError::in_file("the vertex stage", message);
    let in_fragment = |message| ShaderError::in_file("the fragment stage", message);
    Ok(match language {
        ShaderLanguage::SpirV => ShaderCode::SpirV {
            vertex: write_spirv(vertex).map_err(in_vertex)?,
            fragment: write_spirv(fragment).map_err(in_fragment)?,
        },
        ShaderLanguage::GlslEs => {
            let mut names = BoundNames::default();
            let vertex = write_glsl(vertex, ShaderStage::Vertex, &mut names).map_err(in_vertex)?;
            let fragment = write_glsl(fragment, ShaderStage::Fragment, &mut names).map_err(in_fragment)?;
            // Equal programs must give equal code, whatever the order of naga's tables.
            names.samplers.sort();
            ShaderCode::GlslEs { vertex, fragment, uniform_blocks: names.uniform_blocks, samplers: names.samplers }
        }
    })
}

/// Checks a module against what every device can do.
pub(crate) fn validate(module: &Module) -> Result<ModuleInfo, String> {
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(|error| {
        let causes = std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |cause| cause.source());
        causes.map(ToString::to_string).collect::<Vec<_>>().join(": ")
    })
}

fn write_spirv(module: &Module) -> Result<Vec<u32>, String> {
    let options = spv::Options {
        flags: spv::WriterFlags::ADJUST_COORDINATE_SPACE,
        // The front end guards these itself, so that both backends agree.
        force_loop_bounding: false,
        emit_int_div_checks: false,
        ..Default::default()
    };
    spv::write_vec(module, &validate(module)?, &options, None).map_err(|error| error.to_string())
}

/// The names by which OpenGL finds a program's resources.
#[derive(Default)]
struct BoundNames {
    uniform_blocks: Vec<String>,
    samplers: Vec<(String, u32)>,
}

fn write_glsl(module: &Module, shader_stage: ShaderStage, names: &mut BoundNames) -> Result<String, String> {
    let info = validate(module)?;
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        writer_flags: glsl::WriterFlags::ADJUST_COORDINATE_SPACE,
        ..Default::default()
    };
    let entry = glsl::PipelineOptions { shader_stage, entry_point: "main".into(), multiview: None };
    let mut source = String::new();
    let reflection = glsl::Writer::new(&mut source, module, &info, &options, &entry, Default::default())
        .and_then(|mut writer| writer.write())
        .map_err(|error| error.to_string())?;
    names.uniform_blocks.extend(reflection.uniforms.into_values());
    for (name, mapping) in reflection.texture_mapping {
        let binding = module.global_variables[mapping.texture].binding.ok_or("a texture has no binding")?;
        names.samplers.push((name, binding.binding / 2));
    }
    Ok(source)
}
