use emberglass_formats::scene::{Alignment, TextLayer};
use emberglass_text::{Font, Outline, Shadow, TextSpec};
use glam::{Vec2, Vec3, vec2};
use serde_json::json;

use crate::{draw, draw_in, read, spec, texel};

fn left(text: &str) -> TextSpec {
    TextSpec { alignment: Alignment { x: -1, y: 0 }, ..spec(text) }
}

fn wrapped(text: &str, cells: u8) -> TextSpec {
    TextSpec { max_width: Some(50.0 * f32::from(cells)), ..left(text) }
}

#[test]
fn the_box_is_the_advances_by_the_rows() {
    let image = draw(&left("abc\na"));
    assert_eq!(image.size, vec2(150.0, 200.0));
    assert_eq!(read(&image), ["abc", "a  "]);
    assert_eq!(draw(&TextSpec { spacing: vec2(10.0, 20.0), ..left("abc\na") }).size, vec2(180.0, 220.0));
}

#[test]
fn alignment_places_the_box_and_its_rows() {
    let aligned = |x, y| draw(&TextSpec { alignment: Alignment { x, y }, ..spec("abc\na") });
    assert_eq!(aligned(-1, 1).offset, vec2(75.0, -100.0));
    assert_eq!(aligned(1, -1).offset, vec2(-75.0, 100.0));
    // The middle lies between the top and the last baseline, so the descender hangs below.
    assert_eq!(aligned(0, 0).offset, vec2(0.0, -10.0));
    assert_eq!(read(&aligned(0, 0)), ["abc", " a "]);
    assert_eq!(read(&aligned(1, 0)), ["abc", "  a"]);
}

#[test]
fn rows_wrap_between_words_and_inside_one_that_cannot_fit() {
    assert_eq!(read(&draw(&wrapped("ab c ba cc", 4))), ["ab c", "ba  ", "cc  "]);
    assert_eq!(read(&draw(&wrapped("a abcabc", 4))), ["a   ", "abca", "bc  "]);
    assert_eq!(read(&draw(&TextSpec { max_width: Some(1.0), ..left("ab") })), ["a", "b"]);
}

#[test]
fn dropped_rows_leave_an_ellipsis_that_fits() {
    let limited = |text, ellipsis| read(&draw(&TextSpec { max_rows: Some(2), ellipsis, ..wrapped(text, 3) }));
    assert_eq!(limited("aaa bbb ccc", false), ["aaa", "bbb"]);
    assert_eq!(limited("aaa bbb ccc", true), ["aaa", "bb…"]);
    assert_eq!(limited("aaa\nb\nc", true), ["aaa", "b… "]);
    assert_eq!(limited("aaa bbb", true), ["aaa", "bbb"]);
}

#[test]
fn justified_rows_fill_the_width_except_the_last() {
    assert_eq!(read(&draw(&TextSpec { justify: true, ..wrapped("a b cc c", 4) })), ["a  b", "cc c"]);
    assert_eq!(read(&draw(&TextSpec { justify: true, ..wrapped("aaaa b c", 4) })), ["aaaa", "b c "]);
}

#[test]
fn right_to_left_runs_are_reordered_row_by_row() {
    assert_eq!(read(&draw(&left("ab אב c"))), ["ab בא c"]);
    assert_eq!(read(&draw(&left("אב ab"))), ["ab בא"]);
    assert_eq!(read(&draw(&wrapped("אא בב", 2))), ["אא", "בב"]);
}

#[test]
fn pairs_are_kerned_and_accents_composed() {
    let image = |text| draw_in(&spec(text), &Font::lookalike("systemfont_arial"));
    assert!(image("AVAV").size.x < image("AAVV").size.x - 5.0);
    assert_eq!(image("e\u{301}"), image("é"));
}

#[test]
fn text_as_people_save_it_is_the_clean_text() {
    assert_eq!(draw(&left("\u{feff}a\r\nb\0\tc")), draw(&left("a\nb    c")));
}

#[test]
fn an_empty_text_is_one_clear_pixel() {
    let image = draw(&TextSpec { background: Some(Vec3::X), ..spec("") });
    assert_eq!((image.size, image.texels.bytes.len(), texel(&image, 0, 0)[3]), (Vec2::splat(2.0), 4, 0));
}

#[test]
fn a_layer_resolves_to_its_spec() {
    let layer = TextLayer::parse(&json!({
        "text": {"user": "unset", "value": "Hi"}, "pointsize": 9, "horizontalalign": "Right", "verticalalign": "top",
        "padding": "4 8", "spacing": "1 2", "limitwidth": true, "maxwidth": 70, "limitrows": false, "maxrows": 3,
        "limituseellipsis": true, "blockalign": true, "opaquebackground": true, "backgroundcolor": "0 1 0",
        "outline": true, "outlinecolor": "1 0 0", "blur": true, "blursize": 2, "dropshadow": true,
        "dropshadowoffset": "1 3", "dropshadowopacity": 0.5,
    }));
    let expected = TextSpec {
        alignment: Alignment { x: 1, y: 1 },
        padding: vec2(4.0, 8.0),
        spacing: vec2(1.0, 2.0),
        max_width: Some(70.0),
        ellipsis: true,
        justify: true,
        color: Vec3::Z,
        background: Some(Vec3::Y),
        blur: 2.0,
        outline: Some(Outline { thickness: 4.0, color: Vec3::X }),
        shadow: Some(Shadow { offset: vec2(1.0, 3.0), blur: 6.0, color: Vec3::ZERO, opacity: 0.5 }),
        ..TextSpec::new("Hi", 9.0)
    };
    assert_eq!(TextSpec::resolve(&layer, Vec3::Z, &Default::default()), expected);
}
