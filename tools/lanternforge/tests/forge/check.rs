//! Each rule of `check`.

use crate::art::drawn;
use emberglass_palette::{Meta, Palette};
use glam::ivec2;
use lanternforge::check::check;
use lanternforge::raster::Picture;

const GEM: [&str; 3] = [".3.", "352", ".2."];

fn failures(picture: &Picture, keys: &str) -> Vec<String> {
    let meta = Meta::parse(format!(r#"{{"id": "a", "ramps": ["STONE"], "colors": 8, {keys}}}"#).as_bytes()).unwrap();
    let mut failures = Vec::new();
    check(picture, Some(&meta), &Palette::default(), |failure| failures.push(failure.to_string()));
    failures
}

#[track_caller]
fn assert_starts(failures: &[String], starts: &[&str]) {
    let all_match = failures.iter().zip(starts).all(|(failure, start)| failure.starts_with(start));
    assert!(all_match && failures.len() == starts.len(), "{failures:#?}");
}

#[test]
fn every_bad_pixel_is_listed() {
    let (mut gem, keys) = (drawn(&GEM), r#""size": [3, 3], "frames": 1"#);
    assert_starts(&failures(&gem, keys), &[]);
    gem[ivec2(1, 0)] = [255, 0, 0, 255];
    gem[ivec2(0, 1)][3] = 200;
    gem[ivec2(1, 2)] = gem[ivec2(1, 1)];
    let expected = ["pixel (1, 0): #ff0000 is not in", "pixel (0, 1): alpha is 200", "pixel (1, 2): STONE 5 touches"];
    assert_starts(&failures(&gem, keys), &expected);
}

#[test]
fn size_and_frames_must_match() {
    assert_starts(&failures(&drawn(&GEM), r#""size": [3, 3], "frames": 2"#), &["the image is 3x3"]);
}

#[test]
fn budgets_and_declarations_hold() {
    let found = failures(&drawn(&["01234567abcde"]), r#""size": [13, 1], "frames": 1"#);
    assert_starts(
        &found,
        &["it uses 13 colours", "pixel (8, 0): EMBER is not among", "pixel (12, 0): EMBER 4 is colour 13"],
    );

    let five_ramps = Picture::from_fn(ivec2(5, 1), |at| {
        lanternforge::raster::with_alpha(Palette::default().colors()[at.x as usize * 8], 255)
    });
    assert!(failures(&five_ramps, r#""size": [5, 1], "frames": 1"#).last().unwrap().contains("VOID is ramp 5"));
}

#[test]
fn tiles_have_a_budget_each_and_lit_tops() {
    let tiles =
        |rows: &[&str], size| failures(&drawn(rows), &format!(r#""kind": "tiles", "size": {size}, "frames": 2"#));
    assert_starts(&tiles(&["....", "5522", "4411", "1100", "...."], "[2, 5]"), &[]);
    assert_starts(&tiles(&["01234550123456"], "[7, 1]"), &["pixel (13, 0): STONE 6 is colour 7"]);
}
