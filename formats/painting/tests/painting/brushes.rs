//! Shapes, parameters and the registry.

use emberglass_painting::behavior::Behavior;
use emberglass_painting::brush::Brush;
use emberglass_painting::{Digest, Registry};
use serde_json::json;

use crate::samples::assert_refused;

fn shape(source: &str) -> String {
    Brush::new(source).shape()
}

#[test]
fn every_shipped_brush_is_registered_and_has_a_safe_slider_for_each_parameter() {
    let registry = Registry::built_in();
    for &behavior in Behavior::ALL {
        let (schema, brush) = (behavior.schema(), Brush::new(behavior.schema().brush));
        assert_eq!(registry.get(&brush.shape()), Some(behavior), "{}", brush.shape());
        assert_eq!(brush.unread_controls(behavior).count(), 0);
        let sliders: Vec<_> = schema.brush.lines().filter_map(|line| Some(line.split_once("@ui ")?.1)).collect();
        assert_eq!(sliders.len(), schema.params.len(), "{behavior}");
        for (param, slider) in schema.params.iter().zip(sliders) {
            for end in slider.split(' ').take(2).map(|word| word.parse().unwrap()) {
                let retuned = Brush::new(&brush.retuned(behavior, &[(param.name, end)]).unwrap());
                assert_eq!((retuned.shape(), retuned.params(behavior).unwrap()[param.name]), (brush.shape(), end));
            }
        }
    }
}

#[test]
fn a_shape_is_the_hash_of_the_source_with_its_values_blanked() {
    let blanked = "const A_1 = <v>; // é\n  const LIST = <v>;\nconst lower = 3;";
    let source = "const A_1 = -1.5; // é\n  const LIST = [\n';', 2,\n];\nconst lower = 3;";
    assert_eq!(shape(source), format!("shape:{}", Digest::of(blanked.as_bytes())));
}

#[test]
fn any_other_change_is_a_new_shape() {
    let sources = [
        "const A = 1; // #",
        "// const A = #;",
        "/*\nconst A = #;\n*/",
        "function move() {\nconst A = #;\n}",
        "const Speed = #;",
        "const text = `\nconst A = #;`;",
        "const A = 1, move = () => #;",
        "const A = 1\nmove(#);",
        "myconst A = #;",
    ];
    for source in sources {
        assert_ne!(shape(&source.replace('#', "1")), shape(&source.replace('#', "2")), "{source}");
    }
}

#[test]
fn a_parameter_is_one_plain_number_within_both_its_slider_and_the_envelope() {
    let cases = [
        ("const SPEED = 60; // @ui 0 50 Drift", "SPEED is 60, outside 0 to 50"),
        ("const SPEED = 500; // @ui 0 900", "speed is 500, outside 0 to 400"),
        ("const SPEED = 1; // @ui fast", "@ui line of SPEED"),
        ("const SPEED = NaN;", "SPEED is `NaN`"),
        ("const SPEED = fetch('x');", "not a plain, finite number"),
        ("const SPEED = 1; const SPEED = 2;", "declared 2 times"),
        ("", "SPEED is declared 0 times"),
    ];
    for (line, phrase) in cases {
        let params = Brush::new(&format!("const TWINKLE_RATE = 2;\n{line}")).params(Behavior::Twinkle);
        assert_refused(params.map_err(|cause| cause.in_file("brush")), &[phrase]);
    }
}

#[test]
fn the_heartbeat_takes_its_brushs_constants_and_not_a_speed() {
    let constants: Vec<_> = Behavior::LissajousHeartbeat.schema().params.iter().map(|it| it.constant()).collect();
    assert_eq!(constants, ["BEAT_A", "BEAT_B", "LOOP", "FLOW"]);
}

#[test]
fn any_text_can_be_scanned() {
    let pieces = ["const A =", " 1", ";", "\n", "'", "`", "\\", "/*", "*/", "//", "{", "}", "é", "c", " // @ui 0 2"];
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let source: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert_eq!(shape(&source), shape(&source.replace('\n', "\r\n")));
        assert!(Brush::new(&source).unread_controls(Behavior::Twinkle).all(|name| name == "A"));
    }
}

#[test]
fn a_registry_adds_shapes_and_cannot_change_one() {
    let extended = |shape: &str, behavior, version, role| {
        let file = json!({ shape: { "behavior": behavior, "version": version, "role": role } }).to_string();
        Registry::built_in().extended("mine.json", file.as_bytes())
    };
    let (new, known) = (shape("new"), shape(Behavior::Twinkle.schema().brush));
    assert_eq!(extended(&new, "photo-nebula-breath", 2, "mark").unwrap().get(&new), Some(Behavior::PhotoNebulaBreath2));
    assert_refused(extended(&new, "twinkle", 2, "mark"), &["mine.json", "no behaviour twinkle@2"]);
    assert_refused(extended(&new, "liquid-warp", 1, "mark"), &["has the role warp, not mark"]);
    assert_refused(extended(&known, "galaxy", 1, "mark"), &["already twinkle@1"]);
    assert_refused(extended("twinkle", "twinkle", 1, "mark"), &["\"shape:\""]);
}
