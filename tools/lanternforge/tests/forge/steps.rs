//! Steps 4 to 8, one at a time.

use crate::art::{drawn, inked, spec};
use emberglass_palette::{Palette, Ramp, meta::Anchor};
use glam::ivec2;
use lanternforge::clean::{Note, frames, quantize::quantize, tidy};
use lanternforge::raster::Picture;
use lanternforge::snap::Source;
use serde_json::json;

#[test]
fn frames_are_cut_between_subjects_and_keep_their_height() {
    let strip = drawn(&["3.33....3.", "3.33..4.33"]);
    assert_eq!(frames::split(&strip, 2).unwrap(), [drawn(&["3.33", "3.33"]), drawn(&["..3.", "4.33"])]);
    assert!(frames::split(&drawn(&["3333", "3333"]), 2).unwrap_err().to_string().contains("2 frames"));
}

#[test]
fn frames_may_reach_over_one_another_or_touch() {
    let parts = frames::split(&drawn(&["3333.44", "33...44", "33...44", "33.4444"]), 2).unwrap();
    assert_eq!(parts, [drawn(&["3333", "33..", "33..", "33.."]), drawn(&["..44", "..44", "..44", "4444"])]);
    let parts = frames::split(&drawn(&["33..44", "33..44", "33..44", "333444"]), 2).unwrap();
    assert_eq!(parts[1], drawn(&[".44", ".44", ".44", "444"]));
}

#[test]
fn a_drawn_outline_is_given_up_before_any_cell() {
    let part = drawn(&[".00.", "0560", "0650", ".00."]);
    let fit = |room| frames::fit(vec![part.clone()], ivec2(room, room), Source::Cells(glam::Vec2::ONE), true);
    assert_eq!(fit(4), (vec![part.clone()], None));
    assert_eq!(fit(2), (vec![drawn(&["56", "65"])], Some(Note::OutlineRedrawn)));
    assert!(matches!(fit(1).1, Some(Note::Shrunk { .. })));
}

#[test]
fn anchors_leave_room_for_the_outline() {
    let place = |anchor| frames::place(&drawn(&["3"]), ivec2(5, 4), anchor, 1);
    assert_eq!(place(Anchor::BottomCenter), drawn(&[".....", ".....", "..3..", "....."]));
    assert_eq!(place(Anchor::TopRight), drawn(&[".....", "...3.", ".....", "....."]));
}

#[test]
fn alpha_becomes_binary_and_pinholes_close() {
    let mut frame = drawn(&["3333.", "3.3.3", "333.."]);
    frame[ivec2(0, 0)][3] = 128;
    frame[ivec2(4, 1)][3] = 127;
    assert_eq!(frames::solidify(&frame), drawn(&["3333.", "333..", "333.."]));
}

#[test]
fn palette_colours_keep_their_inks() {
    let rows = ["2345", "cdeg"];
    assert_eq!(quantize(&[drawn(&rows)], &spec(json!({})), &Palette::default()).0, [inked(&rows)]);
}

#[test]
fn clusters_that_collide_shift_apart_in_order() {
    let grays = Picture::new(ivec2(3, 1), [205, 230, 255].map(|level| [level, level, level, 255]).to_vec());
    assert_eq!(quantize(&[grays], &spec(json!({"ramps": ["STONE"]})), &Palette::default()).0, [inked(&["567"])]);
}

#[test]
fn a_ramp_with_too_many_shades_merges_its_closest() {
    let spec = spec(json!({"max_shades_per_ramp": 3}));
    let (frames, clusters) = quantize(&[drawn(&["03447"])], &spec, &Palette::default());
    assert_eq!((frames, clusters), (vec![inked(&["04447"])], 4));
}

#[test]
fn orphans_join_their_neighbours_unless_emissive() {
    let tidied = tidy::adopt_orphans(&inked(&["33333", "353g3", "44333"]), |_, ink| ink.ramp() == Ramp::Ember);
    assert_eq!(tidied, inked(&["33333", "333g3", "44333"]));
}

#[test]
fn stair_corners_go_and_box_corners_stay() {
    let mut stairs = inked(&["..000", "00055", "55555"]);
    tidy::remove_jaggies(&mut stairs);
    assert_eq!(stairs, inked(&["...00", "00055", "55555"]));
    let mut corner = inked(&["000", "055", "055"]);
    tidy::remove_jaggies(&mut corner);
    assert_eq!(corner, inked(&["000", "055", "055"]));
}

#[test]
fn only_small_thin_parts_are_flagged() {
    assert_eq!(tidy::thin_features(&inked(&["33333333", "33......", "33......", "3333...."])), [ivec2(2, 3)]);
}

#[test]
fn the_outline_is_lighter_on_the_top_and_left() {
    let outlined = tidy::outline(&inked(&["....", ".5f.", ".1f.", "...."]));
    assert_eq!(outlined, inked(&[".3d.", "35fc", "01fc", ".0c."]));
}
