//! Short ways to compile a shader and to learn what it computes.

use emberglass_device::ShaderLanguage;
use emberglass_kernel::{Affine, Kernel, Opaque, Source, evaluate};
use emberglass_shader::{Defines, Program, SceneShader, ShaderError, emit};

use crate::gpu;

/// What makes a vertex stage cover the target.
pub const COVER: &str =
    "attribute vec2 a_TexCoord;\n#define COVER gl_Position = vec4(a_TexCoord * vec2(2, -2) + vec2(-1, 1), 0, 1)\n";

pub fn plain_vertex() -> String {
    format!("{COVER} void main() {{ COVER; }}")
}

/// Loads the shader `test` from these files, named from `shaders/`, and the stock ones.
pub fn load(files: &[(&str, &str)]) -> Result<SceneShader, ShaderError> {
    SceneShader::load("test", &|path| {
        let own = files.iter().find(|(name, _)| path.strip_prefix("shaders/") == Some(name)).map(|(_, text)| *text);
        own.or_else(|| emberglass_shaders_glsl::scene_file(path)).map(str::to_owned)
    })
}

pub fn defines(pairs: &[(&str, i64)]) -> Defines {
    pairs.iter().map(|&(name, value)| (name.to_owned(), value)).collect()
}

pub fn compile(vertex: &str, fragment: &str) -> Result<Program, ShaderError> {
    load(&[("test.vert", vertex), ("test.frag", fragment)])?.compile(&Defines::new())
}

pub fn compile_fragment(fragment: &str) -> Result<Program, ShaderError> {
    compile(&plain_vertex(), fragment)
}

pub fn emit_both(program: &Program) -> Result<(), ShaderError> {
    let languages = [ShaderLanguage::SpirV, ShaderLanguage::GlslEs];
    languages.into_iter().try_for_each(|language| emit(&program.vertex, &program.fragment, language).map(drop))
}

/// The uniform block. A uniform without a default counts up from 1 through its elements.
pub fn block(program: &Program) -> Vec<f32> {
    let mut floats = vec![0.0; program.interface.uniform_floats as usize];
    for uniform in &program.interface.uniforms {
        for index in 0..uniform.elements * uniform.components {
            let (element, component) = (index / uniform.components, index % uniform.components);
            let number = uniform.default.get(component as usize).copied().unwrap_or((index + 1) as f32);
            floats[(uniform.offset + element * uniform.stride + component) as usize] = number;
        }
    }
    floats
}

/// The optimiser's view of a program whose uniforms all change, on a quad.
pub fn trace(program: &Program) -> Result<Kernel, Opaque> {
    let sources: Vec<Source> = (0..program.interface.uniform_floats).map(Source::Input).collect();
    Kernel::trace(&program.vertex, &program.fragment, &sources, &|_, component| Affine::coord(component as u8))
}

/// A computation, and the floats that it must give.
///
/// It runs twice: with `F(x)` and `I(x)` as a constant float and integer, and with them hidden behind uniforms, so
/// that both the compiler's arithmetic and the drivers' are checked.
#[derive(Default)]
pub struct Case<'a> {
    /// The vertex stage after [`COVER`], if it is not the plain one.
    pub vertex: &'a str,
    pub globals: &'a str,
    pub statements: &'a str,
    pub result: &'a str,
    pub expected: &'a [f32],
}

const OPENLY: &str = "#define F(x) float(x)\n#define I(x) int(x)\n";
const HIDDEN: &str =
    "uniform float u_One;\nuniform int u_Unit;\n#define F(x) ((x) * u_One)\n#define I(x) ((x) * u_Unit)\n";

/// Each pixel holds the bytes of one component.
const ENCODE: &str = "uint bits = asuint(outcome[int(gl_FragCoord.x) + 2 * int(gl_FragCoord.y)]);
    gl_FragColor = (bits >> uint4(0, 8, 16, 24) & 255) / 255.0;";

impl Case<'_> {
    #[track_caller]
    pub fn check(&self) {
        for operands in [OPENLY, HIDDEN] {
            let program = self.program(operands, ENCODE);
            for pixels in gpu::draw(&program, &block(&program)) {
                self.compare(pixels.map(f32::from_le_bytes), operands);
            }
            // The optimiser may decline a shader, but must not misread one.
            let program = self.program(operands, "gl_FragColor = outcome;");
            if let Ok(kernel) = trace(&program) {
                let texel = |_, uv: [f32; 2]| gpu::TEXELS[usize::from(uv[0] >= 0.5) + 2 * usize::from(uv[1] >= 0.5)];
                let sampler = |texture, uv| texel(texture, uv).map(|byte| f32::from(byte) / 255.0);
                self.compare(evaluate(&kernel, [0.5; 2], &block(&program), sampler), "the kernel");
            }
        }
    }

    #[track_caller]
    fn program(&self, operands: &str, output: &str) -> Program {
        let Self { vertex, globals, statements, result, .. } = self;
        let vertex = if vertex.is_empty() { plain_vertex() } else { format!("{operands}{COVER}{vertex}") };
        let fragment = format!(
            "{operands}{globals}\nvoid main() {{\n{statements}\nfloat4 outcome = float4({result}, 0, 0, 0);\n{output} }}"
        );
        compile(&vertex, &fragment).unwrap_or_else(|error| panic!("{error}\nin {result}"))
    }

    #[track_caller]
    fn compare(&self, found: [f32; 4], context: &str) {
        let near = self.expected.iter().zip(found).all(|(a, b)| (a - b).abs() <= 2e-4 * a.abs().max(1.0));
        assert!(near, "{} gave {found:?}, not {:?}, with {context}", self.result, self.expected);
    }
}

/// Checks up to four floats from a list of expressions.
#[track_caller]
pub fn check(result: &str, expected: &[f32]) {
    check_with("", "", result, expected);
}

#[track_caller]
pub fn check_after(statements: &str, result: &str, expected: &[f32]) {
    check_with("", statements, result, expected);
}

#[track_caller]
pub fn check_with(globals: &str, statements: &str, result: &str, expected: &[f32]) {
    Case { globals, statements, result, expected, ..Case::default() }.check();
}
