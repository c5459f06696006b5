//! The unit in which times compare across machines: one pass that samples a 1920x1080 texture into a target of that size.
//!
//! It always runs on GLES, so that it is the same yardstick for both backends and for other players.

use crate::figures::milliseconds;
use emberglass_backends::Request;
use emberglass_engine::device::*;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::{Duration, Instant};

const SIZE: Extent = Extent::new(1920, 1080);
const WARM_UP: Duration = Duration::from_millis(200);
const TIMED: Duration = Duration::from_millis(800);

/// The slight zoom keeps samples off texel centres, or a driver could make the pass a copy.
const VERTEX: &str = "#version 300 es
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    uv = 0.5 + 0.4995 * corner;
    gl_Position = vec4(corner, 0.0, 1.0);
}";

const FRAGMENT: &str = "#version 300 es
precision highp float;
uniform highp sampler2D noise;
in vec2 uv;
out vec4 color;
void main() {
    color = texture(noise, uv);
}";

/// The pass's mean time in milliseconds, or `None` on a machine without GLES.
pub fn measure() -> Result<Option<f64>> {
    let mut device = match emberglass_backends::open(&Request { backend: Some(Backend::Gles), ..Request::default() }) {
        Err(DeviceError::Unavailable(_)) => return Ok(None),
        device => device?,
    };
    let frame = prepare(device.as_mut())?;
    mean_time(device.as_mut(), &frame, WARM_UP)?;
    Ok(Some(milliseconds(mean_time(device.as_mut(), &frame, TIMED)?)))
}

fn prepare(device: &mut dyn Device) -> Result<Frame> {
    let desc = TextureDesc { label: "unit", size: SIZE, format: Format::Rgba8, levels: 1, target: false };
    let (texture, target) =
        (device.create_texture(&desc)?, device.create_texture(&TextureDesc { target: true, ..desc })?);
    // Noise, which no GPU's memory compression can make cheaper.
    let hasher = BuildHasherDefault::<DefaultHasher>::new();
    let noise = Vec::from_iter((0..desc.bytes() / 8).map(|index| hasher.hash_one(index).to_le_bytes()));
    device.write_texture(texture, 0, SIZE.into(), noise.as_flattened())?;

    let (vertex, fragment, samplers) = (VERTEX.into(), FRAGMENT.into(), vec![("noise".into(), 0)]);
    let pipeline = device.create_pipeline(&PipelineDesc {
        label: "unit",
        code: &ShaderCode::GlslEs { vertex, fragment, uniform_blocks: Vec::new(), samplers },
        uniform_bytes: 0,
        textures: 1,
        buffers: &[],
        topology: Topology::Triangles,
        blend: None,
        target: Format::Rgba8,
    })?;
    let draw = Draw {
        pipeline,
        uniform_offset: 0,
        bindings: 0..1,
        buffers: [None; 2],
        vertices: 3,
        instances: 1,
        scissor: None,
    };
    Ok(Frame {
        commands: vec![Command::Pass { target, load: Load::Keep, draws: 0..1 }],
        draws: vec![draw],
        bindings: vec![Binding { texture, sampler: Sampler { filter: Filter::Linear, wrap: Wrap::Clamp } }],
        ..Frame::default()
    })
}

/// Draws the frame for `duration`, waiting for the GPU each time.
fn mean_time(device: &mut dyn Device, frame: &Frame, duration: Duration) -> Result<Duration> {
    let (start, mut frames) = (Instant::now(), 0);
    while frames == 0 || start.elapsed() < duration {
        device.submit(frame)?;
        device.wait_idle()?;
        frames += 1;
    }
    Ok(start.elapsed() / frames)
}
