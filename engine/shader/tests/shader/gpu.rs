//! Drawing a program on each backend.

use std::cell::RefCell;

use emberglass_backends::Request;
use emberglass_device::*;
use emberglass_shader::{Program, emit};

/// Every texture is these four texels, in two rows.
pub const TEXELS: [[u8; 4]; 4] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [51, 102, 153, 204]];
/// Every attribute runs from (0, 0) at the first corner of a quad to (1, 1) at the last.
const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
const SIZE: Extent = Extent::new(2, 2);

thread_local! {
    static DEVICES: RefCell<[Box<dyn Device>; 2]> = RefCell::new([Backend::Vulkan, Backend::Gles].map(|backend| {
        let request = Request { backend: Some(backend), validation: true, ..Request::default() };
        emberglass_backends::open(&request).unwrap_or_else(|error| panic!("{error}"))
    }));
}

/// Fails unless both drivers accept the program.
pub fn assert_links(program: &Program) {
    DEVICES.with_borrow_mut(|devices| {
        for device in devices {
            let pipeline = pipeline(&mut **device, program);
            device.destroy_pipeline(pipeline);
        }
    });
}

/// The pixels of a target of two by two, from each backend.
pub fn draw(program: &Program, uniforms: &[f32]) -> [[[u8; 4]; 4]; 2] {
    DEVICES
        .with_borrow_mut(|devices| devices.each_mut().map(|device| draw_on(&mut **device, program, uniforms).unwrap()))
}

fn pipeline(device: &mut dyn Device, program: &Program) -> PipelineId {
    let Program { vertex, fragment, interface } = program;
    let corner = |location| VertexAttribute { location, offset: 0, format: VertexFormat::Float2 };
    let attributes = interface.attributes.iter().map(|attribute| corner(attribute.location)).collect();
    let desc = PipelineDesc {
        label: "test",
        code: &emit(vertex, fragment, device.info().shader_language).unwrap(),
        uniform_bytes: 4 * interface.uniform_floats,
        textures: interface.textures.len() as u32,
        buffers: &[VertexLayout { stride: 8, step: Step::Vertex, attributes }],
        topology: Topology::TriangleStrip,
        blend: None,
        target: Format::Rgba8,
    };
    device.create_pipeline(&desc).unwrap_or_else(|error| panic!("{error}"))
}

fn draw_on(device: &mut dyn Device, program: &Program, uniforms: &[f32]) -> Result<[[u8; 4]; 4]> {
    let desc = |target| TextureDesc { label: "test", size: SIZE, format: Format::Rgba8, levels: 1, target };
    let (texture, target) = (device.create_texture(&desc(false))?, device.create_texture(&desc(true))?);
    device.write_texture(texture, 0, SIZE.into(), TEXELS.as_flattened())?;
    let buffer = device.create_buffer(size_of_val(&CORNERS) as u32)?;
    device.write_buffer(buffer, 0, bytemuck::bytes_of(&CORNERS))?;

    let (mut frame, textures) = (Frame::default(), program.interface.textures.len());
    frame.uniforms.extend(bytemuck::cast_slice::<f32, u8>(uniforms));
    frame
        .bindings
        .resize(textures, Binding { texture, sampler: Sampler { filter: Filter::Nearest, wrap: Wrap::Clamp } });
    frame.draws.push(Draw {
        pipeline: pipeline(device, program),
        uniform_offset: 0,
        bindings: 0..textures as u32,
        buffers: [Some(VertexSource { buffer, offset: 0 }), None],
        vertices: 4,
        instances: 1,
        scissor: None,
    });
    frame.commands.push(Command::Pass { target, load: Load::Clear([0.0; 4]), draws: 0..1 });
    device.submit(&frame)?;

    let (readback, mut pixels) = (device.request_readback(target)?, [[0; 4]; 4]);
    device.wait_idle()?;
    while !device.poll_readback(readback, pixels.as_flattened_mut())? {
        std::thread::yield_now();
    }
    Ok(pixels)
}
