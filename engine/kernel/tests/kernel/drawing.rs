//! Drawing a quad with a real driver, which is the judge of what a shader means.

use emberglass_backends::Request;
use emberglass_device::*;
use emberglass_kernel::{Kernel, Source, evaluate};
use emberglass_shader::Program;

use crate::quad::{self, UNIFORMS};

const SIDE: u32 = 8;
const CORNERS: [f32; 8] = [0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 1.0, 1.0];
const PHOTO: [[u8; 4]; 4] = [[200, 10, 30, 255], [20, 180, 60, 128], [70, 40, 220, 0], [250, 240, 100, 64]];

type Picture = Vec<[u8; 4]>;

pub struct Easel {
    device: Box<dyn Device>,
    corners: BufferId,
    photo: TextureId,
    target: TextureId,
}

impl Easel {
    pub fn of_each_backend() -> [Self; 2] {
        [Backend::Vulkan, Backend::Gles].map(|backend| Self::open(backend).unwrap_or_else(|error| panic!("{error}")))
    }

    fn open(backend: Backend) -> Result<Self> {
        let mut device =
            emberglass_backends::open(&Request { backend: Some(backend), validation: true, ..Default::default() })?;
        let corners = device.create_buffer(size_of_val(&CORNERS) as u32)?;
        device.write_buffer(corners, 0, bytemuck::bytes_of(&CORNERS))?;
        let desc =
            TextureDesc { label: "photo", size: Extent::new(2, 2), format: Format::Rgba8, levels: 1, target: true };
        let photo = device.create_texture(&desc)?;
        device.write_texture(photo, 0, desc.size.into(), PHOTO.as_flattened())?;
        let target = device.create_texture(&TextureDesc { label: "target", size: Extent::new(SIDE, SIDE), ..desc })?;
        Ok(Self { device, corners, photo, target })
    }

    /// A program's kernel must give the program's own picture: evaluated, compiled, and compiled and traced again.
    #[track_caller]
    pub fn assert_traced_faithfully(&mut self, program: &Program, source: &str) {
        let expected = self.draw(&program.vertex, &program.fragment, &UNIFORMS).unwrap();
        assert!(expected.iter().any(|pixel| *pixel != expected[0]), "a flat picture proves little: {source}");
        for traced in [quad::trace(program), quad::trace_with(program, &UNIFORMS.map(Source::Const))] {
            let kernel = traced.unwrap_or_else(|reason| panic!("{reason}: {source}"));
            let compiled = kernel.compile();
            let uniforms = compiled.inputs.iter().map(|&input| UNIFORMS.get(input as usize).copied().unwrap_or(0.0));
            let drawn = self.draw(&compiled.vertex, &compiled.fragment, &Vec::from_iter(uniforms)).unwrap();
            let pictures =
                [("evaluated", paint(&kernel)), ("compiled", drawn), ("retraced", paint(&quad::retrace(&kernel)))];
            for (how, found) in pictures {
                let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 1);
                let backend = self.device.info().backend;
                assert_eq!(found.iter().zip(&expected).find(differs), None, "{how}, on {backend}: {source}");
            }
        }
    }

    fn draw(&mut self, vertex: &naga::Module, fragment: &naga::Module, uniforms: &[f32]) -> Result<Picture> {
        let Self { device, corners, photo, target } = self;
        let attributes = vec![VertexAttribute { location: 0, offset: 0, format: VertexFormat::Float2 }];
        let pipeline = device.create_pipeline(&PipelineDesc {
            label: "quad",
            code: &emberglass_shader::emit(vertex, fragment, device.info().shader_language).unwrap(),
            uniform_bytes: size_of_val(uniforms) as u32,
            textures: 1,
            buffers: &[VertexLayout { stride: 8, step: Step::Vertex, attributes }],
            topology: Topology::TriangleStrip,
            blend: None,
            target: Format::Rgba8,
        })?;
        let buffers = [Some(VertexSource { buffer: *corners, offset: 0 }), None];
        device.submit(&Frame {
            commands: vec![Command::Pass { target: *target, load: Load::Discard, draws: 0..1 }],
            draws: vec![Draw {
                pipeline,
                uniform_offset: 0,
                bindings: 0..1,
                buffers,
                vertices: 4,
                instances: 1,
                scissor: None,
            }],
            bindings: vec![Binding {
                texture: *photo,
                sampler: Sampler { filter: Filter::Nearest, wrap: Wrap::Clamp },
            }],
            uniforms: bytemuck::cast_slice(uniforms).to_vec(),
            measure: false,
        })?;
        device.destroy_pipeline(pipeline);
        let (readback, mut picture) = (device.request_readback(*target)?, vec![[0; 4]; (SIDE * SIDE) as usize]);
        device.wait_idle()?;
        assert!(device.poll_readback(readback, picture.as_flattened_mut())?);
        Ok(picture)
    }
}

/// The picture that a kernel gives on the CPU.
fn paint(kernel: &Kernel) -> Picture {
    let photo = |_, [u, v]: [f32; 2]| {
        PHOTO[usize::from(u >= 0.5) + 2 * usize::from(v >= 0.5)].map(|level| f32::from(level) / 255.0)
    };
    let pixel = |index: u32| {
        let coord = [index % SIDE, index / SIDE].map(|place| (place as f32 + 0.5) / SIDE as f32);
        evaluate(kernel, coord, &UNIFORMS, photo).map(|channel| (channel * 255.0).round() as u8)
    };
    (0..SIDE * SIDE).map(pixel).collect()
}
