//! Opening devices, and what they refuse.

use crate::bench::*;
use crate::shaders;
use emberglass_backends::Request;
use emberglass_device::*;

on_both_backends!(
    a_cap_on_the_limits_is_enforced,
    a_refused_frame_draws_nothing,
    devices_share_a_thread,
    validation_spoils_unspecified_texels,
    a_discard_works_without_validation,
    validation_catches_a_shader_that_belies_its_description,
);

#[test]
fn the_default_is_vulkan_unless_only_gles_has_hardware() {
    let info = |backend| emberglass_backends::open(&Request { backend, ..Default::default() }).unwrap().info().clone();
    let (vulkan, gles) = (info(Some(Backend::Vulkan)), info(Some(Backend::Gles)));
    assert_eq!(info(None).backend, if vulkan.software && !gles.software { Backend::Gles } else { Backend::Vulkan });
}

#[test]
fn a_shader_that_does_not_compile_is_reported_in_the_drivers_words() {
    let source = "#version 300 es\nvoid main() { undeclared = 1; }".to_owned();
    let code =
        ShaderCode::GlslEs { vertex: source.clone(), fragment: source, uniform_blocks: vec![], samplers: vec![] };
    let error = Bench::open(Backend::Gles, None).device.create_pipeline(&plain_pipeline(&code)).unwrap_err();
    assert!(matches!(&error, DeviceError::Shader { log, .. } if log.contains("undeclared")), "{error}");
}

/// The loaders read the environment once, so this test runs itself again in a process that can find no driver.
#[test]
fn a_missing_driver_says_what_to_install() {
    const NOWHERE: &str = "/nonexistent.json";
    const DRIVER_LISTS: [&str; 3] = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    if std::env::var(DRIVER_LISTS[0]).as_deref() == Ok(NOWHERE) {
        let Err(DeviceError::Unavailable(advice)) = emberglass_backends::open(&Request::default()) else {
            panic!("a device opened, or failed for another reason")
        };
        return println!("{advice}");
    }
    let child = std::process::Command::new(std::env::current_exe().unwrap())
        .args(["a_missing_driver_says_what_to_install", "--nocapture"])
        .envs(DRIVER_LISTS.map(|name| (name, NOWHERE)))
        .output()
        .unwrap();
    let advice = String::from_utf8_lossy(&child.stdout);
    assert!(advice.contains("mesa-vulkan-drivers") && advice.contains("libegl-mesa0"), "{child:?}");
}

fn validation_spoils_unspecified_texels(bench: &mut Bench) {
    let target = bench.target(Format::Rgba8, 1, 1);
    assert_ne!(bench.read(target), [CLEAR]);
    bench.clear(target, GREEN);
    bench.pass(target, Load::Discard, []);
    assert_ne!(bench.read(target), [GREEN]);
}

/// Under validation a driver sees neither a discard nor an untouched texture.
fn a_discard_works_without_validation(bench: &mut Bench) {
    let request = Request { backend: Some(bench.device.info().backend), ..Default::default() };
    bench.device = emberglass_backends::open(&request).unwrap();
    assert_eq!(bench.shade(2, 1, "vec4(1)", &[]), [WHITE; 2]);
}

fn a_cap_on_the_limits_is_enforced(bench: &mut Bench) {
    let mut device = Bench::open(bench.device.info().backend, Some(Limits::WEBGL2)).device;
    assert_eq!(device.info().limits, Limits::WEBGL2);
    for (width, format) in [(8196, Format::R8), (4, Format::Bc1)] {
        let desc = TextureDesc { label: "beyond", size: Extent::new(width, 4), format, levels: 1, target: false };
        assert!(matches!(device.create_texture(&desc), Err(DeviceError::Invalid(_))));
        bench.device.create_texture(&desc).unwrap();
    }
}

fn a_refused_frame_draws_nothing(bench: &mut Bench) {
    let (target, pipeline) = (bench.target(Format::Rgba8, 1, 1), bench.cover(Format::Rgba8, 1, "texture(T0, uv)"));
    bench.clear(target, GREEN);
    bench.submit();
    bench.clear(target, RED);
    let feedback = bench.draw(pipeline, [0.0; 4], &[(target.id, NEAREST)]);
    bench.pass(target, Load::Keep, [feedback]);
    assert!(matches!(bench.device.submit(&bench.frame), Err(DeviceError::Invalid(_))));
    bench.frame.clear();
    assert_eq!(bench.read(target), [GREEN]);
}

fn devices_share_a_thread(bench: &mut Bench) {
    let mut other = Bench::open(bench.device.info().backend, None);
    let (mine, theirs) = (bench.target(Format::Rgba8, 1, 1), other.target(Format::Rgba8, 1, 1));
    bench.clear(mine, RED);
    bench.submit();
    other.clear(theirs, BLUE);
    assert_eq!(other.read(theirs), [BLUE]);
    drop(other);
    assert_eq!(bench.read(mine), [RED]);
}

/// Vulkan objects to an input that no buffer feeds, and OpenGL to a sampler that is really a vector.
fn validation_catches_a_shader_that_belies_its_description(bench: &mut Bench) {
    let vertex = "layout(location = 0) in vec4 position; void main() { gl_Position = position; }";
    let fragment = "layout(location = 0) out vec4 result; void main() { result = vec4(1); }";
    let mut code = shaders::translate(bench.device.info().shader_language, vertex, fragment);
    if let ShaderCode::GlslEs { vertex, samplers, .. } = &mut code {
        *vertex = "#version 300 es\nuniform vec4 position; void main() { gl_Position = position; }".into();
        samplers.push(("position".into(), 0));
    }
    let created = bench.device.create_pipeline(&PipelineDesc { textures: 1, ..plain_pipeline(&code) });
    assert!(matches!(created, Err(DeviceError::Driver(_))), "{created:?}");
}
