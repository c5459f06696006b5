//! Linked programs, with the fixed state that OpenGL keeps outside them.

use crate::convert::{created, take_error};
use emberglass_device::{Blend, DeviceError, PipelineDesc, Result, ShaderCode, Topology};
use glow::HasContext;

/// The binding point of every program's uniform block.
pub const UNIFORM_BINDING: u32 = 0;

pub struct Program {
    pub handle: glow::Program,
    pub mode: u32,
    pub blend: Option<Blend>,
}

impl Program {
    pub fn new(gl: &glow::Context, desc: &PipelineDesc<'_>) -> Result<Self> {
        // SAFETY: takes no arguments.
        let handle = created(gl, unsafe { gl.create_program() })?;
        // SAFETY: the program is live, and is not used again.
        link(gl, handle, desc).inspect_err(|_| unsafe { gl.delete_program(handle) })?;
        let mode = match desc.topology {
            Topology::Triangles => glow::TRIANGLES,
            Topology::TriangleStrip => glow::TRIANGLE_STRIP,
        };
        Ok(Self { handle, mode, blend: desc.blend })
    }
}

fn link(gl: &glow::Context, program: glow::Program, desc: &PipelineDesc<'_>) -> Result<()> {
    let ShaderCode::GlslEs { vertex, fragment, uniform_blocks, samplers } = desc.code else {
        unreachable!("the language has been checked")
    };
    // SAFETY: glow passes each string with its length or a terminator, and the shaders live until they are deleted.
    unsafe {
        let mut shaders = Vec::new();
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = created(gl, gl.create_shader(stage))?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
            shaders.push(shader);
        }
        gl.link_program(program);
        let log = (!gl.get_program_link_status(program)).then(|| {
            let logs = shaders.iter().map(|&shader| gl.get_shader_info_log(shader));
            logs.chain([gl.get_program_info_log(program)]).collect::<String>()
        });
        for shader in shaders {
            gl.detach_shader(program, shader);
            gl.delete_shader(shader);
        }
        if let Some(log) = log {
            take_error(gl)?;
            return Err(DeviceError::Shader { label: desc.label.into(), log: log.trim_end().into() });
        }

        // The linker drops what a program does not read, so a name may be missing.
        for block in uniform_blocks.iter().filter_map(|name| gl.get_uniform_block_index(program, name)) {
            gl.uniform_block_binding(program, block, UNIFORM_BINDING);
        }
        gl.use_program(Some(program));
        for (name, texture) in samplers {
            gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), *texture as i32);
        }
    }
    Ok(())
}
