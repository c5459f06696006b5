//! Framing: scaling, zoom, perspective, parallax, shake and resizing.

use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::device::Extent;
use emberglass_engine::{Options, Picture, Rules, Scaling, Step};
use serde_json::json;
use std::ops::Range;

/// A red scene with a white square of 8 at its centre.
fn target(fields: serde_json::Value) -> Sketch {
    let mut sketch = Sketch::new(64, 64);
    sketch.general["clearcolor"] = json!("1 0 0");
    sketch.special("solidlayer", with(json!({ "size": "8 8" }), fields));
    sketch
}

/// The columns and the rows that hold white pixels.
fn white_box(picture: &Picture) -> [Range<u32>; 2] {
    let positions =
        (0..picture.size.area() as u32).map(|index| [index % picture.size.width, index / picture.size.width]);
    let white: Vec<_> = positions.filter(|&position| pixel(picture, position) == WHITE).collect();
    [0, 1].map(|axis| white[0][axis]..white[white.len() - 1][axis] + 1)
}

#[test]
fn each_scaling_frames_the_scene_its_own_way() {
    let cases = [
        (Scaling::Fill, [56..72, 24..40], RED),
        (Scaling::Fit, [60..68, 28..36], BLACK),
        (Scaling::Stretch, [56..72, 28..36], RED),
    ];
    for (scaling, square, edge) in cases {
        let picture = frame_with(&target(json!({})), &Options { scaling, ..options([128, 64], Rules::EXACT) }, 0);
        assert_eq!(white_box(&picture), square);
        assert_pixels(&picture, &[([31, 0], edge), ([32, 0], RED), ([95, 63], RED), ([96, 63], edge)]);
    }
}

#[test]
fn zoom_magnifies_about_the_center() {
    let mut sketch = target(json!({}));
    sketch.general["zoom"] = json!(2);
    assert_eq!(white_box(&frame(&sketch, 0)), [24..40, 24..40]);
}

#[test]
fn a_perspective_layer_doubles_at_half_the_distance() {
    let mut sketch = target(json!({ "perspective": true, "origin": "32 32 16" }));
    sketch.general["perspectiveoverridefov"] = json!(90);
    assert_eq!(white_box(&frame(&sketch, 0)), [24..40, 24..40]);
}

#[test]
fn parallax_moves_a_layer_against_the_pointer() {
    let mut sketch = target(json!({ "parallaxDepth": "1 0.5" }));
    let parallax = json!({ "cameraparallax": true, "cameraparallaxamount": 0.5, "cameraparallaxmouseinfluence": 1, "cameraparallaxdelay": 0 });
    sketch.general = with(sketch.general, parallax);
    for backend in BACKENDS {
        let mut player = start(&gpu(backend), &sketch.content(), &options([64; 2], Rules::DEFAULT));
        for (pointer, square) in [([0.5, 0.5], [28..36, 28..36]), ([1.0, 0.0], [12..20, 36..44])] {
            player.advance(&Step { pointer, ..step_to(1) }).unwrap();
            player.draw().unwrap();
            assert_eq!(white_box(&picture(&player)), square);
        }
    }
}

#[test]
fn shake_moves_the_picture_against_the_camera() {
    let mut sketch = target(json!({}));
    sketch.general = with(sketch.general, json!({ "camerashake": true, "camerashakeamplitude": 12.5 }));
    assert_eq!(white_box(&frame(&sketch, 0)), [20..28, 28..36]);
}

#[test]
fn a_resize_reframes_and_a_refused_one_changes_nothing() {
    for backend in BACKENDS {
        let mut player = start(&gpu(backend), &target(json!({})).content(), &options([64; 2], Rules::DEFAULT));
        player.resize(Extent::new(128, 128)).unwrap();
        assert!(player.resize(Extent::new(0, 128)).unwrap_err().to_string().contains("0x128"));
        player.draw().unwrap();
        assert_eq!(white_box(&picture(&player)), [56..72, 56..72]);
    }
}
