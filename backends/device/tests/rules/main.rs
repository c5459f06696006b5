//! Each rule of the interface, broken once in an otherwise valid call.

mod null;

use emberglass_device::*;
use std::fmt::Debug;

const TARGET: TextureDesc<'_> =
    TextureDesc { label: "canvas", size: Extent::new(8, 8), format: Format::Rgba8, levels: 1, target: true };
const TEXTURE: TextureDesc<'_> = TextureDesc { label: "photo", target: false, ..TARGET };

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, reason: &str) {
    assert!(matches!(&result, Err(DeviceError::Invalid(text)) if text.contains(reason)), "{result:?}, not {reason}");
}

fn rect(x: u32, y: u32, width: u32, height: u32) -> Rect {
    Rect { x, y, size: Extent::new(width, height) }
}

fn code(samplers: &[(&str, u32)]) -> ShaderCode {
    let samplers = samplers.iter().map(|&(name, texture)| (name.into(), texture)).collect();
    ShaderCode::GlslEs { vertex: String::new(), fragment: String::new(), uniform_blocks: Vec::new(), samplers }
}

fn layout(stride: u32, step: Step, location: u32, offset: u32) -> VertexLayout {
    VertexLayout { stride, step, attributes: vec![VertexAttribute { location, offset, format: VertexFormat::Float2 }] }
}

fn pipeline<'a>(code: &'a ShaderCode, buffers: &'a [VertexLayout]) -> PipelineDesc<'a> {
    let (topology, target) = (Topology::Triangles, Format::Rgba8);
    PipelineDesc { label: "glow", code, uniform_bytes: 16, textures: 1, buffers, topology, blend: None, target }
}

#[test]
fn textures_are_held_to_their_format_and_the_limits() {
    let mut device = null::device(None);
    let sized = |width, height| TextureDesc { size: Extent::new(width, height), ..TEXTURE };
    device.create_texture(&TextureDesc { levels: 15, ..sized(16384, 1) }).unwrap();
    for (desc, reason) in [
        (sized(0, 8), "photo: 0x8 is empty"),
        (sized(1, 16385), "over the limit of 16384"),
        (TextureDesc { levels: 0, ..TEXTURE }, "0 levels"),
        (TextureDesc { levels: 5, ..TEXTURE }, "5 levels"),
        (TextureDesc { format: Format::Bc1, ..sized(8, 6) }, "whole number of blocks"),
        (TextureDesc { levels: 2, ..TARGET }, "one level"),
        (TextureDesc { format: Format::Bc7, ..TARGET }, "cannot draw to Bc7"),
        (TextureDesc { format: Format::Rgba32Float, ..TARGET }, "cannot draw to Rgba32Float"),
    ] {
        assert_refused(device.create_texture(&desc), reason);
    }

    let mut capped = null::device(Some(Limits { float_targets: false, ..Limits::WEBGL2 }));
    assert_refused(capped.create_texture(&sized(8193, 1)), "over the limit of 8192");
    assert_refused(capped.create_texture(&TextureDesc { format: Format::Bc3, ..TEXTURE }), "cannot sample Bc3");
    assert_refused(capped.create_texture(&TextureDesc { format: Format::R16Float, ..TARGET }), "cannot draw");
}

#[test]
fn writes_stay_inside_their_resource() {
    let mut device = null::device(None);
    let blocks = device.create_texture(&TextureDesc { format: Format::Bc1, levels: 3, ..TEXTURE }).unwrap();
    device.write_texture(blocks, 2, rect(0, 0, 2, 2), &[0; 8]).unwrap();
    for (level, region, reason) in [
        (3, rect(0, 0, 1, 1), "no level 3"),
        (1, rect(4, 0, 4, 4), "outside its 4x4"),
        (0, rect(0, u32::MAX - 3, 4, 4), "outside"),
        (0, rect(2, 0, 4, 4), "splits a block"),
        (0, rect(0, 0, 4, 2), "splits a block"),
        (0, rect(0, 0, 8, 4), "takes 16 bytes, not 8"),
    ] {
        assert_refused(device.write_texture(blocks, level, region, &[0; 8]), reason);
    }

    let buffer = device.create_buffer(8).unwrap();
    device.write_buffer(buffer, 4, &[0; 4]).unwrap();
    for offset in [5, u32::MAX] {
        assert_refused(device.write_buffer(buffer, offset, &[0; 4]), "of a buffer of 8");
    }
    for bytes in [0, u32::MAX] {
        assert_refused(device.create_buffer(bytes), "a buffer holds");
    }
}

#[test]
fn a_handle_stays_stale_when_its_slot_is_reused() {
    let mut device = null::device(None);
    let old = device.create_texture(&TARGET).unwrap();
    device.destroy_texture(old);
    let new = device.create_texture(&TARGET).unwrap();
    device.destroy_texture(old);
    assert_refused(device.request_readback(old), "texture does not exist");
    assert_refused(device.present(SurfaceId::default(), new), "surface does not exist");
    device.request_readback(new).unwrap();
}

#[test]
fn only_what_exists_can_be_read() {
    let mut device = null::device(None);
    assert_refused(device.read_measurement(&mut FrameMeasurement::default()), "no frame has been measured");
    for (desc, reason) in [(TEXTURE, "not a target"), (TextureDesc { format: Format::R8, ..TARGET }, "cannot be read")]
    {
        let texture = device.create_texture(&desc).unwrap();
        assert_refused(device.request_readback(texture), reason);
    }
    let target = device.create_texture(&TARGET).unwrap();
    let readback = device.request_readback(target).unwrap();
    assert_refused(device.poll_readback(readback, &mut [0; 255]), "256 bytes, not 255");
    assert_eq!(device.poll_readback(readback, &mut [0; 256]), Ok(true));
    assert_refused(device.poll_readback(readback, &mut [0; 256]), "readback does not exist");
}

#[test]
fn pipelines_stay_within_webgl2() {
    let mut device = null::device(None);
    let (good, spirv) = (code(&[("photo", 0)]), ShaderCode::SpirV { vertex: Vec::new(), fragment: Vec::new() });
    let plain = pipeline(&good, &[]);
    let add = BlendFactors { source: BlendFactor::One, target: BlendFactor::One };
    let at = |location| layout(8, Step::Vertex, location, 0);
    device.create_pipeline(&pipeline(&good, &[at(15), layout(252, Step::Instance, 0, 244)])).unwrap();
    for (desc, reason) in [
        (PipelineDesc { uniform_bytes: MAX_UNIFORM_BYTES + 1, ..plain }, "bytes of uniforms"),
        (PipelineDesc { textures: 17, ..plain }, "over 16 textures"),
        (PipelineDesc { target: Format::Bc1, ..plain }, "cannot draw to"),
        (PipelineDesc { target: Format::R8Uint, blend: Some(Blend { color: add, alpha: add }), ..plain }, "blended"),
        (pipeline(&spirv, &[]), "takes GlslEs"),
        (pipeline(&code(&[("photo", 1)]), &[]), "photo reads texture 1"),
        (pipeline(&code(&[("pho\0to", 0)]), &[]), "NUL"),
        (pipeline(&good, &[at(0), at(1), at(2)]), "over 2 buffers"),
        (pipeline(&good, &[at(1), at(1)]), "location 1 is repeated"),
        (pipeline(&good, &[at(16)]), "too high"),
        (pipeline(&good, &[layout(256, Step::Vertex, 0, 0)]), "stride of 256"),
        (pipeline(&good, &[layout(10, Step::Vertex, 0, 0)]), "stride of 10"),
        (pipeline(&good, &[layout(12, Step::Vertex, 0, 2)]), "misaligned"),
        (pipeline(&good, &[layout(12, Step::Vertex, 0, 8)]), "outside its element"),
    ] {
        assert_refused(device.create_pipeline(&desc), reason);
    }
}

#[test]
fn a_frame_names_only_what_exists_and_fits() {
    let mut device = null::device(None);
    let [target, photo, gray] = [TARGET, TEXTURE, TextureDesc { format: Format::R8, ..TARGET }]
        .map(|desc| device.create_texture(&desc).unwrap());
    let other = device.create_texture(&TARGET).unwrap();
    let buffer = device.create_buffer(32).unwrap();
    let layouts = [layout(8, Step::Vertex, 0, 0), layout(16, Step::Instance, 1, 0)];
    let source = |offset| Some(VertexSource { buffer, offset });
    let pass = |target, draws| Command::Pass { target, load: Load::Keep, draws };
    let copy = |source, region| Command::Copy { source, target, region };
    let valid = Frame {
        commands: vec![pass(target, 0..1), copy(other, rect(4, 4, 4, 4))],
        draws: vec![Draw {
            pipeline: device.create_pipeline(&pipeline(&code(&[]), &layouts)).unwrap(),
            uniform_offset: 256,
            bindings: 0..1,
            buffers: [source(8), source(0)],
            vertices: 3,
            instances: 2,
            scissor: Some(rect(0, 0, 8, 8)),
        }],
        bindings: vec![Binding { texture: photo, sampler: Sampler::default() }],
        uniforms: vec![0; 272],
        measure: false,
    };
    device.submit(&valid).unwrap();

    let mut refuses = |reason, spoil: &dyn Fn(&mut Frame)| {
        let mut frame = valid.clone();
        spoil(&mut frame);
        assert_refused(device.submit(&frame), reason);
    };
    refuses("photo is not a target", &|frame| frame.commands[0] = pass(photo, 0..1));
    refuses("but canvas is R8", &|frame| frame.commands[0] = pass(gray, 0..1));
    refuses("draws 0..2 are outside", &|frame| frame.commands[0] = pass(target, 0..2));
    refuses("copied to itself", &|frame| frame.commands[1] = copy(target, rect(0, 0, 1, 1)));
    refuses("differ in format", &|frame| frame.commands[1] = copy(gray, rect(0, 0, 1, 1)));
    refuses("outside its 8x8", &|frame| frame.commands[1] = copy(other, rect(5, 4, 4, 4)));
    refuses("pipeline does not exist", &|frame| frame.draws[0].pipeline = PipelineId::default());
    refuses("outside its 8x8", &|frame| frame.draws[0].scissor = Some(rect(0, 1, 8, 8)));
    refuses("not aligned to 256", &|frame| frame.draws[0].uniform_offset = 16);
    refuses("uniform bytes 256..272", &|frame| frame.uniforms.truncate(271));
    refuses("bindings 1..2 are outside", &|frame| frame.draws[0].bindings = 1..2);
    refuses("takes 1 textures, not 0", &|frame| frame.draws[0].bindings = 0..0);
    refuses("texture does not exist", &|frame| frame.bindings[0].texture = TextureId::default());
    refuses("glow samples its own target", &|frame| frame.bindings[0].texture = target);
    refuses("takes 2 buffers", &|frame| frame.draws[0].buffers[0] = None);
    refuses("not aligned to 4", &|frame| frame.draws[0].buffers[0] = source(2));
    refuses("byte 40 of a buffer of 32", &|frame| frame.draws[0].vertices = 4);
    refuses("byte 48 of a buffer of 32", &|frame| frame.draws[0].instances = 3);
    refuses("vertices or instances", &|frame| frame.draws[0].instances = u32::MAX);
}
