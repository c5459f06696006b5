//! A device, and short ways to draw with it.

use crate::shaders::{self, COVER};
use emberglass_backends::Request;
use emberglass_device::*;

pub type Pixel = [u8; 4];

pub const RED: Pixel = [255, 0, 0, 255];
pub const GREEN: Pixel = [0, 255, 0, 255];
pub const BLUE: Pixel = [0, 0, 255, 255];
pub const WHITE: Pixel = [255; 4];
pub const CLEAR: Pixel = [0; 4];
pub const NEAREST: Sampler = Sampler { filter: Filter::Nearest, wrap: Wrap::Clamp };

pub fn floats(pixel: Pixel) -> [f32; 4] {
    pixel.map(|channel| f32::from(channel) / 255.0)
}

pub fn rect(x: u32, y: u32, width: u32, height: u32) -> Rect {
    Rect { x, y, size: Extent::new(width, height) }
}

#[track_caller]
pub fn assert_near(found: &[Pixel], expected: &[Pixel]) {
    let near = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1);
    assert!(near && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

#[derive(Clone, Copy)]
pub struct Target {
    pub id: TextureId,
    pub size: Extent,
}

pub struct Bench {
    pub device: Box<dyn Device>,
    pub frame: Frame,
}

impl Bench {
    pub fn open(backend: Backend, limits: Option<Limits>) -> Self {
        let request = Request { backend: Some(backend), limits, validation: true, window: None };
        Self {
            device: emberglass_backends::open(&request).unwrap_or_else(|error| panic!("{error}")),
            frame: Frame::default(),
        }
    }

    pub fn run(backend: Backend, case: fn(&mut Self)) {
        let mut bench = Self::open(backend, None);
        case(&mut bench);
        bench.device.wait_idle().unwrap();
    }

    pub fn target(&mut self, format: Format, width: u32, height: u32) -> Target {
        let size = Extent::new(width, height);
        let desc = TextureDesc { label: "target", size, format, levels: 1, target: true };
        Target { id: self.device.create_texture(&desc).unwrap(), size }
    }

    pub fn texture(&mut self, format: Format, width: u32, height: u32, levels: &[&[u8]]) -> TextureId {
        let size = Extent::new(width, height);
        let desc = TextureDesc { label: "texture", size, format, levels: levels.len() as u32, target: false };
        let texture = self.device.create_texture(&desc).unwrap();
        for (level, texels) in (0..).zip(levels) {
            self.device.write_texture(texture, level, size.mip(level).into(), texels).unwrap();
        }
        texture
    }

    pub fn buffer(&mut self, bytes: &[u8]) -> BufferId {
        let buffer = self.device.create_buffer(bytes.len() as u32).unwrap();
        self.device.write_buffer(buffer, 0, bytes).unwrap();
        buffer
    }

    /// A pipeline that replaces an `Rgba8` target, as changed by `adjust`.
    pub fn pipeline<'a>(
        &mut self,
        vertex: &str,
        fragment: &str,
        adjust: impl FnOnce(&mut PipelineDesc<'a>),
    ) -> PipelineId {
        let code = &shaders::translate(self.device.info().shader_language, vertex, fragment);
        let mut desc = plain_pipeline(&NO_CODE);
        adjust(&mut desc);
        self.device.create_pipeline(&PipelineDesc { code, ..desc }).unwrap()
    }

    /// A pipeline that covers a target of `format` with `expression`.
    pub fn cover(&mut self, format: Format, textures: u32, expression: &str) -> PipelineId {
        let output = if format == Format::R8Uint { "uint" } else { "vec4" };
        self.pipeline(COVER, &shaders::fragment(output, textures, expression), |desc| {
            (desc.target, desc.textures) = (format, textures);
        })
    }

    /// A draw of one triangle, whose uniform and textures are added to the frame.
    pub fn draw(&mut self, pipeline: PipelineId, value: [f32; 4], textures: &[(TextureId, Sampler)]) -> Draw {
        let Frame { uniforms, bindings, .. } = &mut self.frame;
        let uniform_offset = (uniforms.len() as u32).next_multiple_of(self.device.info().uniform_alignment);
        uniforms.resize(uniform_offset as usize, 0);
        uniforms.extend(bytemuck::bytes_of(&value));
        let first = bindings.len() as u32;
        bindings.extend(textures.iter().map(|&(texture, sampler)| Binding { texture, sampler }));
        let bindings = first..bindings.len() as u32;
        Draw { pipeline, uniform_offset, bindings, buffers: [None; 2], vertices: 3, instances: 1, scissor: None }
    }

    pub fn pass(&mut self, target: Target, load: Load, draws: impl IntoIterator<Item = Draw>) {
        let first = self.frame.draws.len() as u32;
        self.frame.draws.extend(draws);
        self.frame.commands.push(Command::Pass {
            target: target.id,
            load,
            draws: first..self.frame.draws.len() as u32,
        });
    }

    pub fn clear(&mut self, target: Target, color: Pixel) {
        self.pass(target, Load::Clear(floats(color)), []);
    }

    pub fn submit(&mut self) {
        self.device.submit(&self.frame).unwrap();
        self.frame.clear();
    }

    pub fn collect(&mut self, readback: ReadbackId, out: &mut [u8]) {
        while !self.device.poll_readback(readback, out).unwrap() {
            std::thread::yield_now();
        }
    }

    /// Submits the frame, and reads an `Rgba8` target.
    pub fn read(&mut self, target: Target) -> Vec<Pixel> {
        self.submit();
        let readback = self.device.request_readback(target.id).unwrap();
        let mut pixels = vec![CLEAR; target.size.area() as usize];
        self.collect(readback, pixels.as_flattened_mut());
        pixels
    }

    /// Evaluates `expression` over a new target.
    pub fn shade(
        &mut self,
        width: u32,
        height: u32,
        expression: &str,
        textures: &[(TextureId, Sampler)],
    ) -> Vec<Pixel> {
        let target = self.target(Format::Rgba8, width, height);
        let pipeline = self.cover(Format::Rgba8, textures.len() as u32, expression);
        let draw = self.draw(pipeline, [0.0; 4], textures);
        self.pass(target, Load::Discard, [draw]);
        self.read(target)
    }
}

static NO_CODE: ShaderCode = ShaderCode::SpirV { vertex: Vec::new(), fragment: Vec::new() };

pub fn plain_pipeline(code: &ShaderCode) -> PipelineDesc<'_> {
    PipelineDesc {
        label: "pipeline",
        code,
        uniform_bytes: 16,
        textures: 0,
        buffers: &[],
        topology: Topology::Triangles,
        blend: None,
        target: Format::Rgba8,
    }
}
