//! Bad content, bad flags and bad outputs.

use crate::desk::{Desk, assert_filled};
use crate::scene::Scene;
use emberglass_engine::formats::texture::{StoredFormat, TextureWriter};
use serde_json::json;

/// Checks that `render scene` fails with one message, and leaves the folder as it was.
#[track_caller]
fn assert_refused(desk: &Desk, flags: &str, phrases: &[&str]) {
    desk.write("out/picture.png", "precious");
    let outcome = desk.run(&format!("render scene -o out/picture.png {flags}")).ends(1, phrases);
    assert_eq!(outcome.messages.matches("error: ").count(), 1, "{outcome:#?}");
    assert!(outcome.output.is_empty() && !outcome.messages.contains("panicked"), "{outcome:#?}");
    assert_eq!(desk.read("out/picture.png"), b"precious");
    assert_eq!(desk.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn a_truncated_package() {
    let desk = Scene::solid().on_desk();
    let package = desk.read("scene/scene.pkg");
    for length in [0, 10, 30, package.len() - 1] {
        desk.write("scene/scene.pkg", &package[..length]);
        assert_refused(&desk, "--partial", &["scene.pkg"]);
    }
}

#[test]
fn a_texture_that_lies_about_its_size() {
    let mut scene = Scene::textured();
    scene
        .files
        .push(("materials/art.tex", TextureWriter::new(StoredFormat::Rgba8, (4096, 4096)).image(&[0; 64]).finish()));
    assert_refused(&scene.on_desk(), "", &["materials/art.tex", "4096"]);
}

#[test]
fn a_missing_file() {
    assert_refused(&Scene::textured().on_desk(), "", &["materials/art.tex", "no such file"]);
    assert_refused(&Desk::new(), "", &["scene: no such file", "hologram"]);
}

#[test]
fn a_cycle_of_parents() {
    let mut scene = Scene::solid();
    scene.objects[0]["parent"] = 2.into();
    scene.objects.push(json!({ "id": 2, "name": "Egg", "parent": 1 }));
    assert_refused(&scene.on_desk(), "--partial", &["scene.json", "cycle", "Egg"]);
}

#[test]
fn a_scene_over_the_budget() {
    let mut scene = Scene::frame_counter();
    scene.objects[0]["size"] = "8192 8192".into();
    scene.objects[0]["scale"] = "0.002 0.002 1".into();
    let effect = scene.objects[0]["effects"][0].take();
    scene.objects[0]["effects"] = json!([effect, effect, effect]);
    assert_refused(&scene.on_desk(), "--exact --partial", &["scene: over the GPU memory budget", "512.0 MiB"]);
}

#[test]
fn a_picture_too_large_for_the_device() {
    assert_refused(&Scene::solid().on_desk(), "--size 4000000000x4000000000", &["4000000000x4000000000"]);
}

#[test]
fn sound_that_is_not_a_whole_wav_file() {
    let desk = Scene::solid().on_desk();
    assert_refused(&desk, "--audio scene/project.json", &["project.json", "WAV"]);

    let spec =
        hound::WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 8, sample_format: hound::SampleFormat::Int };
    let mut wav = hound::WavWriter::create(desk.path("cut.wav"), spec).unwrap();
    (0..8000).for_each(|_| wav.write_sample(0_i8).unwrap());
    wav.finalize().unwrap();
    desk.write("cut.wav", &desk.read("cut.wav")[..4000]);
    assert_refused(&desk, "--audio cut.wav --time 1", &["cut.wav", "WAV"]);
}

#[test]
fn gaps_are_listed_whether_refused_or_not() {
    let desk = Scene::with_gap("Broken").on_desk();
    assert_refused(&desk, "", &["Broken", "shade.frag", "--partial"]);
    desk.run("render scene --partial --size 32x18 -o out.png").ends(0, &["gap: ", "Broken"]);
    assert_filled(&desk.png_frames("out.png")[0], [255, 0, 0]);
}

#[test]
fn an_output_that_cannot_be_written() {
    let desk = Scene::solid().on_desk();
    desk.write("folder.png/file", "");
    desk.run("render scene -o nowhere/out.png").ends(1, &["cannot write nowhere/out.png"]);
    desk.run("render scene -o folder.png").ends(1, &["folder.png: it is a folder"]);
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Scene::solid().on_desk();
    for (flags, phrase) in [
        ("", "--output"),
        ("-o out.bmp", ".png"),
        ("-o out.png --seconds 1", "one picture"),
        ("-o out.gif", "--seconds"),
        ("-o out.mp4 --seconds 0", "above 0"),
        ("-o out.gif --seconds 1 --fps 60", "50"),
        ("-o out.png --size 0x10", "--size"),
        ("-o out.png --time NaN", "--time"),
        ("-o out.png --fps 0", "--fps"),
        ("-o out.png --pointer 2,0", "--pointer"),
        ("-o out.png --set paint", "NAME=VALUE"),
        ("-o out.png --backend metal", "vulkan"),
        ("-o out.png --exact --reference", "--exact"),
    ] {
        desk.run(&format!("render scene {flags}")).ends(2, &[phrase]);
    }
}

#[test]
fn content_cannot_send_escapes_to_the_terminal() {
    let hostile = "\u{1b}[2J\u{9b}31m\u{7}\r\u{202e}";
    let mut scene = Scene::with_gap(hostile);
    scene.project["title"] = hostile.into();
    scene.project["general"]["properties"][hostile] = json!({ "type": "textinput", "value": hostile });
    let desk = scene.on_desk();
    let render = "render scene --size 32x18 -o out.png";
    let renders = ["", "--partial", "--set other=1"].map(|flags| format!("{render} {flags}"));
    for arguments in renders.iter().map(String::as_str).chain(["inspect scene --plan", "inspect scene --json"]) {
        let outcome = desk.run(arguments);
        let text = outcome.output + &outcome.messages;
        assert!(text.contains("[2J"), "{arguments}: {text}");
        assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7}', '\r', '\u{202e}']), "{arguments}: {text:?}");
    }
    assert_eq!(desk.run("inspect scene --json").json()["title"], hostile);
}

#[test]
fn a_script_that_throws_is_a_warning_and_one_that_never_ends_is_a_failure() {
    let desk = Scene::scripted("export function update() { console.log('hello'); nothing(); }").on_desk();
    desk.run("render scene --size 32x18 --console -o out.png").ends(0, &["warning:", "nothing", "console: hello"]);
    let desk = Scene::scripted("export function update() { for (;;); }").on_desk();
    desk.run("render scene --size 32x18 -o out.png").ends(1, &["script", "ran past the limit"]);
    assert!(!desk.path("out.png").exists());
}
