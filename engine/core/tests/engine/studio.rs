//! Devices, and the pictures taken on them.

use crate::compare::assert_nearly_equal;
use crate::sketch::{Color, Sketch};
use emberglass_backends::Request;
use emberglass_engine::audio::Spectrum;
use emberglass_engine::device::{Backend, Device, Extent, Limits};
use emberglass_engine::{Content, Gpu, Options, Picture, Player, Rules, Step};
use std::array::from_fn;

pub const BACKENDS: [Backend; 2] = [Backend::Vulkan, Backend::Gles];

/// With feedback, this many frames are drawn up to each picture. Earlier ones are stepped through.
const RUN_UP: u32 = 20;

pub const FRAME: f64 = 1.0 / 30.0;

pub fn device(backend: Backend, limits: Option<Limits>) -> Box<dyn Device> {
    let request = Request { backend: Some(backend), limits, validation: true, window: None };
    emberglass_backends::open(&request).unwrap_or_else(|error| panic!("{error}"))
}

pub fn gpu(backend: Backend) -> Gpu {
    Gpu::new(device(backend, None))
}

pub fn options([width, height]: [u32; 2], rules: Rules) -> Options {
    Options { size: Extent::new(width, height), rules, ..Default::default() }
}

pub fn start(gpu: &Gpu, content: &Content, options: &Options) -> Player {
    Player::new(gpu, content, options).unwrap_or_else(|error| panic!("{error}"))
}

/// The step that leads to a frame, with music playing.
pub fn step_to(frame: u32) -> Step {
    let level = |band: usize| 0.5 + 0.4 * (frame as f32 * 0.3 + band as f32 * 0.7).sin();
    let spectrum = Spectrum { left: from_fn(level), right: from_fn(|band| level(band + 3)) };
    Step { seconds: if frame == 0 { 0.0 } else { FRAME }, spectrum, ..Default::default() }
}

pub fn picture(player: &Player) -> Picture {
    player.readback().unwrap().wait().unwrap()
}

/// Plays from frame 0, and returns the frames that are asked for, in order.
pub fn film(mut player: Player, frames: &[u32]) -> Vec<Picture> {
    let mut pictures = Vec::new();
    for frame in 0..=frames[frames.len() - 1] {
        player.advance(&step_to(frame)).unwrap();
        let leads_up = |&wanted: &u32| (frame..frame + RUN_UP).contains(&wanted);
        if frames.contains(&frame) || player.has_feedback() && frames.iter().any(leads_up) {
            player.draw().unwrap();
        }
        pictures.extend(frames.contains(&frame).then(|| picture(&player)));
    }
    pictures
}

/// One frame as the reference draws it, once both backends and the exact optimiser have been seen to agree.
pub fn frame_with(sketch: &Sketch, options: &Options, frame: u32) -> Picture {
    let content = sketch.content();
    let mut pictures = BACKENDS.into_iter().flat_map(|backend| {
        let gpu = gpu(backend);
        [Rules::REFERENCE, Rules::EXACT].map(|rules| {
            let player = start(&gpu, &content, &Options { rules, ..options.clone() });
            (format!("{backend} with {rules:?}"), film(player, &[frame]).remove(0))
        })
    });
    let (_, reference) = pictures.next().unwrap();
    pictures.for_each(|(what, picture)| assert_nearly_equal(&picture, &reference, &what));
    reference
}

pub fn frame(sketch: &Sketch, frame: u32) -> Picture {
    frame_with(sketch, &options(sketch.size, Rules::EXACT), frame)
}

pub fn pixel(picture: &Picture, [x, y]: [u32; 2]) -> Color {
    picture.rgba.as_chunks().0[(y * picture.size.width + x) as usize]
}

/// Each position, from the top left, has its colour to within a level.
#[track_caller]
pub fn assert_pixels(picture: &Picture, expected: &[([u32; 2], Color)]) {
    for &(position, color) in expected {
        let found = pixel(picture, position);
        assert!(found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 1), "{found:?} at {position:?}, not {color:?}");
    }
}

/// Plays one frame, and says whether anything was drawn.
pub fn play(player: &mut Player, frame: u32) -> bool {
    player.advance(&step_to(frame)).unwrap();
    player.draw().unwrap().is_some()
}
