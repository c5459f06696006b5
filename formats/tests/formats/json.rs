use emberglass_formats::json::{self, Fields};
use glam::{Vec2, Vec3};
use serde_json::json;

use crate::assert_refused;

#[test]
fn comments_trailing_commas_and_leading_zeros_are_read() {
    let text =
        "// note\r\n{ \"a\": [01, -007.50, 0, 0.05, 100, 1e02, /* , */ ], /*/ 日本 */ \"b\": \"01 // \\\",]\", // x\n}";
    assert_eq!(json::parse(text).unwrap(), json!({ "a": [1, -7.5, 0, 0.05, 100, 100.0], "b": "01 // \",]" }));
}

#[test]
fn errors_keep_their_position() {
    assert_refused(json::parse("/* a\nb */ {\n \"x\": 01 ?}"), &["line 3 column 10"]);
}

#[test]
fn deep_nesting_is_refused() {
    assert_refused(json::parse(&"[".repeat(1_000_000)), &["recursion limit"]);
}

#[test]
fn a_prefix_may_be_followed_by_anything() {
    assert_eq!(json::parse_prefix("{\"a\": 1,}} and so on").unwrap(), json!({ "a": 1 }));
}

#[test]
fn text_is_decoded_as_editors_save_it() {
    let utf16: Vec<u8> = "\u{feff}初音".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(json::text(&utf16), "初音");
    assert_eq!(json::text("\u{feff}初音".as_bytes()), "初音");
    assert_eq!(json::text(b"caf\xe9!"), "caf\u{fffd}!");
}

#[test]
fn values_convert_loosely() {
    let object =
        json!({ "short": "1 2", "one": 3, "text": " 0.5", "on": true, "none": null, "nan": "nan", "big": 1e300 });
    assert_eq!(object.field("short"), Some(Vec3::new(1.0, 2.0, 0.0)));
    assert_eq!(object.field("one"), Some(Vec2::splat(3.0)));
    assert_eq!(object.field("one"), Some("3".to_owned()));
    assert_eq!(object.field("text"), Some(0.5_f32));
    assert_eq!(object.field("on"), Some(1_i32));
    assert_eq!(object.field("big"), Some(f32::MAX));
    assert_eq!(object.field::<f32>("none"), None);
    assert_eq!(object.field::<Vec3>("nan"), None);
    assert!(object.flag("one") && !object.flag("none"));
}
