//! `render`: its flags and formats.

use crate::desk::{BACKENDS, Desk, Outcome, assert_filled, is_near};
use crate::scene::Scene;
use hound::{SampleFormat, WavSpec, WavWriter};
use std::process::Command;

/// Gains 50 levels of green a second.
fn clock() -> Desk {
    Scene::shaded("vec3(0.0, g_Time * 50.0 / 255.0, 0.0)").on_desk()
}

#[test]
fn every_backend_and_mode_draws_upright() {
    let desk = Scene::shaded("vec3(step(0.5, v_TexCoord.x), step(0.5, v_TexCoord.y), 0.0)").on_desk();
    for backend in BACKENDS {
        for mode in ["", "--exact", "--reference", "--limits webgl2"] {
            let picture = desk.picture(&format!("scene --backend {backend} {mode}"));
            let corners = [0, 31, 17 * 32, 18 * 32 - 1].map(|index| picture[index]);
            assert_eq!(corners, [[0, 0, 0], [255, 0, 0], [0, 255, 0], [255, 255, 0]], "{backend} {mode}");
        }
    }
}

#[test]
fn a_property_can_be_set() {
    let desk = Scene::solid().on_desk();
    assert_filled(&desk.picture("scene"), [255, 0, 0]);
    assert_filled(&desk.picture("scene --set paint=0,0,1"), [0, 0, 255]);
    desk.run("render scene -o out.png --set pain=1").ends(1, &["no property \"pain\"", "paint"]);
}

#[test]
fn only_fit_leaves_bars() {
    let desk = Scene::solid().on_desk();
    for (scaling, corner) in [("fill", [255, 0, 0]), ("stretch", [255, 0, 0]), ("fit", [0, 0, 0])] {
        desk.run(&format!("render scene -o out.png --size 32x32 --scaling {scaling}")).succeeds();
        let picture = desk.png_frames("out.png").remove(0);
        assert_eq!([picture[0], picture[16 * 32]], [corner, [255, 0, 0]], "{scaling}");
    }
}

#[test]
fn the_time_is_reached_exactly_at_any_frame_rate() {
    let desk = clock();
    for fps in [1, 7, 30] {
        assert_filled(&desk.picture(&format!("scene --time 2.5 --fps {fps}")), [0, 125, 0]);
    }
}

#[test]
fn feedback_is_drawn_at_every_step_on_the_way() {
    let desk = Scene::frame_counter().on_desk();
    for (flags, frames) in [("", 1), ("--time 0.1", 4), ("--time 0.11", 5), ("--time 3 --fps 2", 7)] {
        assert_filled(&desk.picture(&format!("scene {flags}")), [10 * frames, 0, 0]);
    }
}

#[test]
fn the_pointer_is_measured_from_the_top_left() {
    let desk = Scene::shaded("vec3(g_PointerPosition, 0.0)").on_desk();
    assert_filled(&desk.picture("scene --pointer 0.2,0.8"), [51, 204, 0]);
}

#[test]
fn a_wav_file_is_heard_until_it_ends() {
    let desk = Scene::shaded("vec3(g_AudioSpectrum64Left[32], g_AudioSpectrum64Right[32], 0.0) * 0.5").on_desk();
    let (int, float) = (SampleFormat::Int, SampleFormat::Float);
    for (channels, sample_format, bits_per_sample, right) in [(1, int, 16, 128), (2, int, 24, 0), (6, float, 32, 0)] {
        let spec = WavSpec { channels, sample_rate: 44_100, bits_per_sample, sample_format };
        let mut wav = WavWriter::create(desk.path("tone.wav"), spec).unwrap();
        for (instant, channel) in (0..2 * 44_100).flat_map(|instant| (0..channels).map(move |it| (instant, it))) {
            let tone = 0.1 * (f64::from(instant) / 44.1 * std::f64::consts::TAU).sin();
            let sample = if channel == 1 { 0.0 } else { tone };
            match sample_format {
                SampleFormat::Int => wav.write_sample((sample * f64::from(1 << (bits_per_sample - 1))) as i32),
                SampleFormat::Float => wav.write_sample(sample as f32),
            }
            .unwrap();
        }
        wav.finalize().unwrap();
        assert_filled(&desk.picture("scene --audio tone.wav --time 1.9"), [128, right, 0]);
    }
    assert_filled(&desk.picture("scene --audio tone.wav --time 2.1"), [0, 0, 0]);
}

#[test]
fn an_apng_has_every_frame_from_the_start_time() {
    let desk = clock();
    desk.run("render scene -o out.apng --size 32x18 --time 1 --seconds 1.5 --fps 2").succeeds();
    let frames = desk.png_frames("out.apng");
    assert_eq!(frames.len(), 3);
    frames.iter().zip([50, 75, 100]).for_each(|(frame, green)| assert_filled(frame, [0, green, 0]));
}

#[test]
fn a_gif_lasts_as_long_as_asked() {
    let desk = clock();
    desk.run("render scene -o out.GIF --size 32x18 --seconds 1").succeeds();
    let decoder = gif::Decoder::new(std::io::Cursor::new(desk.read("out.GIF"))).unwrap();
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum()), (30, 100_u16));
    let middle = &frames[15];
    assert_filled(&[middle.palette.as_ref().unwrap().as_chunks().0[usize::from(middle.buffer[0])]], [0, 25, 0]);
}

#[test]
fn an_mp4_keeps_its_size_length_and_colour() {
    let desk = Scene::solid().on_desk();
    for (width, height) in [(32, 18), (33, 19)] {
        desk.run(&format!(
            "render scene -o out.mp4 --size {width}x{height} --seconds 0.5 --fps 10 --set paint=0.2,0.8,0.4"
        ))
        .succeeds();
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.arg("-i").arg(desk.path("out.mp4")).args(["-f", "rawvideo", "-pix_fmt", "rgb24", "-"]);
        let video = ffmpeg.output().unwrap().stdout;
        assert_eq!(video.len(), 5 * width * height * 3);
        assert!(is_near(video.as_chunks().0[0], [51, 204, 102], 4), "{:?}", &video[..3]);
    }
    let without_ffmpeg =
        desk.command("render scene -o out.mp4 --size 32x18 --seconds 1").env("PATH", desk.path("")).output();
    Outcome::from(without_ffmpeg.unwrap()).ends(1, &["install ffmpeg"]);
}

#[test]
fn the_same_command_gives_the_same_picture() {
    let desk = Desk::new();
    let [first, second] = [(); 2].map(|()| desk.picture("hologram --partial --time 0.2"));
    assert!(first == second && first.iter().any(|&pixel| pixel != first[0]));
}
