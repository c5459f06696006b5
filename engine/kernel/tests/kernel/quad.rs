//! A quad over the whole target, whose colour a test supplies.

use emberglass_kernel::{Affine, Builder, Compiled, Kernel, Lod, Opaque, Source, Substitute, Value};
use emberglass_shader::Program;

/// The uniform block of every source: `gain`, `table` and `turn`.
#[rustfmt::skip]
pub const UNIFORMS: [f32; 32] = [
    0.5, 2.0, -1.25, 3.0,
    0.1, 0.2, 0.3, 0.4, 0.9, 0.8, 0.7, 0.6, 0.0, 1.0, 0.25, 0.75, 0.5, 0.125, 0.375, 0.625,
    0.8, 0.1, -0.2, 0.0, 0.3, 0.9, 0.1, 0.0, -0.1, 0.2, 0.7, 0.0,
];

const HEADER: &str = "#version 450
    layout(binding = 0) uniform Block { vec4 gain; vec4 table[4]; mat3 turn; };";

/// The kernel with this colour.
pub fn finish(builder: &mut Builder, color: [Value; 4]) -> Kernel {
    let position = [(-1.0, 2.0, 0.0), (1.0, 0.0, -2.0), (0.0, 0.0, 0.0), (1.0, 0.0, 0.0)];
    let position = position.map(|(c, a, b)| builder.from_affine(Affine { c, a, b }));
    builder.finish(position, color)
}

/// The vertex stage ends with `vertex`, which may change `extra`. The fragment stage has `functions`, and then runs
/// `body`, which reads `uv`, `extra` and `PHOTO` and writes `color`.
pub fn program(vertex: &str, functions: &str, body: &str) -> Program {
    let vertex = format!(
        "{HEADER}
        layout(location = 0) in vec2 corner;
        layout(location = 0) out vec2 uv;
        layout(location = 1) out vec4 extra;
        void main() {{
            uv = corner;
            extra = vec4(turn * vec3(corner, 1), sin(gain.x));
            gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0, 1);
            {vertex}
        }}"
    );
    let fragment = format!(
        "{HEADER}
        layout(binding = 1) uniform texture2D photo;
        layout(binding = 2) uniform sampler photo_sampler;
        #define PHOTO sampler2D(photo, photo_sampler)
        layout(location = 0) in vec2 uv;
        layout(location = 1) in vec4 extra;
        layout(location = 0) out vec4 color;
        {functions}
        void main() {{ {body} }}"
    );
    Program::from_glsl("quad", &vertex, &fragment).unwrap_or_else(|error| panic!("{error}\n{fragment}"))
}

fn corner(_location: u32, component: u32) -> Affine {
    Affine::coord(component as u8)
}

/// Traces a program in which each uniform is the input of the same number.
pub fn trace(program: &Program) -> Result<Kernel, Opaque> {
    trace_with(program, &Vec::from_iter((0..UNIFORMS.len() as u32).map(Source::Input)))
}

pub fn trace_with(program: &Program, uniforms: &[Source]) -> Result<Kernel, Opaque> {
    Kernel::trace(&program.vertex, &program.fragment, uniforms, &corner)
}

/// Compiles a kernel and traces the result, with its inputs and textures numbered as before.
pub fn retrace(kernel: &Kernel) -> Kernel {
    struct Renumber(Vec<u32>);

    impl Substitute for Renumber {
        fn sample(&mut self, builder: &mut Builder, texture: u32, uv: [Value; 2], lod: Lod) -> [Value; 4] {
            builder.sample_lod(self.0[texture as usize], uv, lod)
        }
    }

    let Compiled { vertex, fragment, inputs, textures } = kernel.compile();
    let source = |input| if input == u32::MAX { Source::Const(f32::MAX) } else { Source::Input(input) };
    let traced = Kernel::trace(&vertex, &fragment, &Vec::from_iter(inputs.into_iter().map(source)), &corner);
    traced.unwrap_or_else(|reason| panic!("{reason}: {:?}", kernel.nodes())).substitute(&mut Renumber(textures))
}
