//! What a draw puts where.

use crate::bench::*;
use crate::shaders::{self, COVER};
use emberglass_device::*;

on_both_backends!(
    row_zero_is_the_top,
    front_faces_agree,
    blending_weighs_color_and_alpha_apart,
    a_scissor_holds_only_its_own_draw,
    instances_start_at_their_offset,
    many_draws_keep_their_own_uniforms,
    a_draw_reads_sixteen_textures,
    an_integer_target_is_cleared_drawn_and_sampled,
    each_target_format_keeps_its_channels_and_range,
);

fn row_zero_is_the_top(bench: &mut Bench) {
    assert_near(&bench.shade(1, 2, "vec4(uv.y, gl_FragCoord.y / 2.0, 0, 0)", &[]), &[[64, 64, 0, 0], [191, 191, 0, 0]]);
    let texels = [RED, GREEN, BLUE, WHITE];
    let texture = bench.texture(Format::Rgba8, 2, 2, &[texels.as_flattened()]);
    assert_eq!(bench.shade(2, 2, "texture(T0, uv)", &[(texture, NEAREST)]), texels);
}

fn front_faces_agree(bench: &mut Bench) {
    assert_eq!(bench.shade(1, 1, "vec4(gl_FrontFacing ? 1.0 : 0.0)", &[]), [WHITE]);
}

fn blending_weighs_color_and_alpha_apart(bench: &mut Bench) {
    let blend = Blend {
        color: BlendFactors { source: BlendFactor::SourceAlpha, target: BlendFactor::OneMinusSourceAlpha },
        alpha: BlendFactors { source: BlendFactor::Zero, target: BlendFactor::One },
    };
    let blended = bench.pipeline(COVER, &shaders::fragment("vec4", 0, "value"), |desc| desc.blend = Some(blend));
    let replacing = bench.cover(Format::Rgba8, 0, "value");
    let target = bench.target(Format::Rgba8, 2, 1);
    let [over, instead] = [blended, replacing].map(|pipeline| bench.draw(pipeline, [1.0, 0.0, 0.0, 0.25], &[]));
    bench.pass(target, Load::Clear([0.0, 0.0, 1.0, 0.8]), [over, Draw { scissor: Some(rect(1, 0, 1, 1)), ..instead }]);
    assert_near(&bench.read(target), &[[64, 0, 191, 204], [255, 0, 0, 64]]);
}

fn a_scissor_holds_only_its_own_draw(bench: &mut Bench) {
    let pipeline = bench.cover(Format::Rgba8, 0, "value");
    let [target, next] = [(); 2].map(|()| bench.target(Format::Rgba8, 2, 2));
    let draws =
        [(RED, Some(rect(0, 0, 1, 1))), (BLUE, None), (WHITE, Some(rect(1, 1, 0, 0))), (GREEN, Some(rect(1, 0, 1, 1)))]
            .map(|(color, scissor)| Draw { scissor, ..bench.draw(pipeline, floats(color), &[]) });
    bench.pass(target, Load::Discard, draws);
    bench.clear(next, WHITE);
    assert_eq!(bench.read(target), [BLUE, GREEN, BLUE, BLUE]);
    assert_eq!(bench.read(next), [WHITE; 4]);
}

/// Draws one column of a target four pixels wide for each instance.
pub struct Columns {
    pub pipeline: PipelineId,
    pub corners: BufferId,
}

impl Columns {
    pub fn new(bench: &mut Bench) -> Self {
        let vertex = "layout(location = 0) in vec2 corner;
            layout(location = 3) in float column;
            layout(location = 5) in vec4 tint;
            layout(location = 0) out vec4 color;
            void main() { color = tint; gl_Position = vec4((column + corner.x) / 2.0 - 1.0, corner.y, 0, 1); }";
        let fragment = "layout(location = 0) in vec4 color; layout(location = 0) out vec4 result;
            void main() { result = color; }";
        let field = |location, offset, format| VertexAttribute { location, offset, format };
        let instance = vec![field(3, 0, VertexFormat::Float), field(5, 4, VertexFormat::Unorm8x4)];
        let layouts = [
            VertexLayout { stride: 8, step: Step::Vertex, attributes: vec![field(0, 0, VertexFormat::Float2)] },
            VertexLayout { stride: 8, step: Step::Instance, attributes: instance },
        ];
        let pipeline = bench.pipeline(vertex, fragment, |desc| {
            (desc.buffers, desc.topology, desc.uniform_bytes) = (&layouts, Topology::TriangleStrip, 0);
        });
        let corners = bench.buffer(bytemuck::bytes_of(&[0.0f32, -1.0, 1.0, -1.0, 0.0, 1.0, 1.0, 1.0]));
        Self { pipeline, corners }
    }

    pub fn instances(colors: &[Pixel]) -> Vec<u8> {
        (0u8..).zip(colors).flat_map(|(column, color)| [f32::from(column).to_ne_bytes(), *color]).flatten().collect()
    }

    pub fn draw(&self, buffer: BufferId, first: u32, instances: u32) -> Draw {
        let buffers =
            [(self.corners, 0), (buffer, 8 * first)].map(|(buffer, offset)| Some(VertexSource { buffer, offset }));
        Draw {
            pipeline: self.pipeline,
            uniform_offset: 0,
            bindings: 0..0,
            buffers,
            vertices: 4,
            instances,
            scissor: None,
        }
    }
}

fn instances_start_at_their_offset(bench: &mut Bench) {
    let columns = Columns::new(bench);
    let buffer = bench.buffer(&Columns::instances(&[RED, GREEN, BLUE, WHITE]));
    let target = bench.target(Format::Rgba8, 4, 1);
    bench.pass(target, Load::Clear([0.0; 4]), [columns.draw(buffer, 1, 2), columns.draw(buffer, 4, 0)]);
    assert_eq!(bench.read(target), [CLEAR, GREEN, BLUE, CLEAR]);

    let plain = bench.cover(Format::Rgba8, 0, "value");
    let between = Draw { scissor: Some(rect(1, 0, 1, 1)), ..bench.draw(plain, floats(RED), &[]) };
    bench.pass(target, Load::Keep, [columns.draw(buffer, 3, 1), between, columns.draw(buffer, 0, 1)]);
    assert_eq!(bench.read(target), [RED, RED, BLUE, WHITE]);
}

fn many_draws_keep_their_own_uniforms(bench: &mut Bench) {
    let pipeline = bench.cover(Format::Rgba8, 1, "value * texture(T0, uv)");
    let white = bench.texture(Format::Rgba8, 1, 1, &[&WHITE]);
    let target = bench.target(Format::Rgba8, 20, 20);
    let colors = Vec::from_iter((0..400u32).map(u32::to_le_bytes));
    // More uniforms than one staging chunk holds.
    bench.frame.uniforms.resize(3 << 20, 0);
    let draws = Vec::from_iter((0..).zip(&colors).map(|(index, &color)| Draw {
        scissor: Some(rect(index % 20, index / 20, 1, 1)),
        ..bench.draw(pipeline, floats(color), &[(white, NEAREST)])
    }));
    bench.pass(target, Load::Discard, draws);
    assert_eq!(bench.read(target), colors);
}

fn a_draw_reads_sixteen_textures(bench: &mut Bench) {
    let colors: [Pixel; MAX_TEXTURES] = std::array::from_fn(|n| [n as u8 * 16, 0, 0, 255]);
    let textures = colors.map(|color| (bench.texture(Format::Rgba8, 1, 1, &[&color]), NEAREST));
    let terms = (0..MAX_TEXTURES).map(|n| format!("texture(T{n}, uv) * float(int(gl_FragCoord.x) == {n})"));
    assert_eq!(bench.shade(16, 1, &Vec::from_iter(terms).join(" + "), &textures), colors);
}

fn an_integer_target_is_cleared_drawn_and_sampled(bench: &mut Bench) {
    let target = bench.target(Format::R8Uint, 3, 2);
    let pipeline = bench.cover(Format::R8Uint, 0, "uint(value.x)");
    let draw = Draw { scissor: Some(rect(1, 1, 2, 1)), ..bench.draw(pipeline, [200.0; 4], &[]) };
    bench.pass(target, Load::Clear([7.0; 4]), [draw]);
    let shaded = bench.shade(
        3,
        2,
        "vec4(texelFetch(U0, ivec2(gl_FragCoord.xy), 0).r) / 255.0",
        &[(target.id, Sampler::default())],
    );

    let (readback, mut indices) = (bench.device.request_readback(target.id).unwrap(), [0; 6]);
    bench.collect(readback, &mut indices);
    assert_eq!(indices, [7, 7, 7, 7, 200, 200]);
    assert_eq!(shaded, indices.map(|index| [index; 4]));
}

fn each_target_format_keeps_its_channels_and_range(bench: &mut Bench) {
    for (format, expected) in [
        (Format::R8, [64, 0, 0, 64]),
        (Format::Rg8, [64, 32, 0, 64]),
        (Format::Rgb10A2, [64, 32, 64, 0]),
        (Format::R16Float, [191, 0, 0, 64]),
        (Format::Rg16Float, [191, 32, 0, 64]),
        (Format::Rgba16Float, [191, 32, 128, 0]),
    ] {
        let (target, pipeline) = (bench.target(format, 1, 1), bench.cover(format, 0, "value"));
        let draw = bench.draw(pipeline, [3.0, 0.5, 2.0, 0.0], &[]);
        bench.pass(target, Load::Discard, [draw]);
        assert_near(&bench.shade(1, 1, "texture(T0, uv) / 4.0", &[(target.id, Sampler::default())]), &[expected]);
    }
}
