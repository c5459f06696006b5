//! Packages that no compiler would write.

use emberglass_painting::behavior::Behavior;
use emberglass_painting::{Package, Result};
use serde_json::{Value, json};

use crate::samples::{as_json, assert_refused, everything, package};

/// Sets the member that a pointer names, or removes it for null.
fn parse_with(original: &Value, pointer: &str, value: &Value) -> Result<Package> {
    let (mut json, (parent, key)) = (original.clone(), pointer.rsplit_once('/').unwrap());
    let members = json.pointer_mut(parent).unwrap().as_object_mut().unwrap();
    members.insert(key.into(), value.clone());
    members.retain(|_, member| !member.is_null());
    Package::parse("sample.lpr.json", json.to_string().into())
}

#[test]
fn each_broken_rule_is_named() {
    let original = as_json(&package(&everything()));
    let [nebula, looping] = [Behavior::PhotoNebulaBreath, Behavior::PhotoNebulaBreath2]
        .map(|behavior| format!("/strokes/{}/behaviorVersion", behavior as usize));
    let cases = [
        ("/format", json!("other"), "not a painting's package"),
        ("/version", json!(4), "version 4"),
        ("/script", json!("run()"), "unknown member script"),
        ("/warps/0/mask/script", json!("run()"), "unknown member warps.0.mask.script"),
        ("/complete", json!(false), "claims to be incomplete"),
        ("/refusals", json!([{ "control": "spin" }]), "claims to be complete"),
        ("/clock/unit", json!("frames"), "the clock"),
        ("/canvas/width", json!(0), "the canvas is empty"),
        ("/canvas/width", json!(4097), "over the limit of 4096"),
        ("/capabilities", json!(["marks"]), "needs the capability aliveLayer"),
        ("/capabilities", json!(["teleport"]), "unknown variant `teleport`"),
        ("/warps", json!([]), "declares the capability warpField"),
        ("/photo", Value::Null, "ripple@1 reads a photo"),
        ("/photo/sha256", json!("../x"), "64 lower-case hexadecimal"),
        ("/layers/1/blendMode", json!("xor"), "unknown variant `xor`"),
        ("/layers/0/timeScale", json!(17), "layers[0]: timeScale is 17"),
        ("/layers/0/opacity", json!(0.12345), "more than four decimal places"),
        ("/strokes/0/layer", json!(3), "no layer 3"),
        ("/strokes/0/layer", json!(1), "not in the order of their layers"),
        ("/strokes/0/behavior", json!("water-current"), "role warp, not mark"),
        ("/warps/0/behavior", json!("twinkle"), "role mark, not warp"),
        ("/strokes/1/behaviorVersion", json!(2), "no behaviour twinkle@2"),
        (&looping, json!(1), "photo-nebula-breath@1 has no parameter"),
        (&nebula, json!(2), "photo-nebula-breath@2 lacks the parameter"),
        ("/strokes/1/params/speed", json!(401), "strokes[1]: twinkle@1: speed is 401"),
        ("/strokes/2/center", Value::Null, "center"),
        ("/strokes/0/links", json!(-1), "links is -1"),
        ("/alives/0/scale", json!(10), "scale is 10"),
        ("/alives/1/layer", json!(1), "one to a layer"),
        ("/strokes/0/count", json!(4), "buffers[0]: its count is 3"),
        ("/stats/marks", json!(1), "the stats count 1 marks"),
        ("/stats/strokes", json!(1), "the stats count 1 strokes"),
        ("/buffers", json!([]), "0 buffers for 14 strokes"),
        ("/buffers/0/floats", json!("AAAA"), "floats: there are 3 bytes"),
        ("/buffers/0/bytes", json!("!!!!"), "Base64"),
        ("/buffers/0/floats", json!("/".repeat(128)), "marks[0].x is NaN"),
        ("/buffers/0/columns", json!(["x"]), "the columns"),
        ("/buffers/6/path", Value::Null, "path"),
        ("/buffers/6/path", json!("/".repeat(682) + "8="), "a point of the path is NaN"),
        ("/warps/0/mask/encoding", json!("png"), "the mask's encoding"),
        ("/warps/0/mask/data", json!([255, 6143]), "the mask covers 6143"),
        ("/warps/0/mask/data", json!([255, u32::MAX]), "the mask runs past"),
        ("/warps/0/mask/data", json!([255, 6144, 0]), "no run length"),
        ("/warps/0/mask/data", json!([256, 6144]), "coverage of 256"),
        ("/warps/0/mask/data", json!([1, 0, 1, 6144]), "empty run"),
        ("/id", json!("forged"), "wrong hash"),
        ("/hash", json!("0".repeat(64)), "wrong hash"),
    ];
    for (pointer, value, phrase) in cases {
        assert_refused(parse_with(&original, pointer, &value), &["sample.lpr.json", phrase]);
    }
}
