//! From a document to a package.

use emberglass_painting::behavior::Behavior;
use emberglass_painting::brush::Brush;
use emberglass_painting::package::{Capability, Gap};
use emberglass_painting::project::{Document, Layer};
use emberglass_painting::{Digest, Registry, Shape, compile};
use serde_json::json;

use crate::samples::{
    as_json, assert_refused, compile_file, edited, everything, package, png, stroke, try_compile, twinkle,
};

fn paint(document: &mut Document, name: &str, source: &str) {
    let brush = document.add_source(name, source);
    document.project.layers[0].strokes.push(stroke(&brush));
}

#[test]
fn every_behaviour_compiles_to_the_same_bytes_each_time() {
    let compiled = try_compile(&everything()).unwrap();
    let manifest = compiled.package.manifest();
    assert!(manifest.complete && manifest.capabilities.len() == 7);
    assert!(manifest.behaviors().iter().eq(Behavior::ALL));
    assert_eq!(compiled.package.as_binary(), package(&everything()).as_binary());
    assert_eq!(compiled.images.len(), 2);
    assert_eq!(compiled.images[&format!("{}.png", Digest::of(&png(1)))], png(1));
}

/// A change to the compiler that would alter existing paintings has to say so here.
#[test]
fn the_output_is_pinned() {
    let mut document = everything();
    // An encoder may change its output, so the images are a fixed PNG of one pixel.
    let pixel = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55\
        \0\0\0\nIDAT\x78\x9c\x63\x60\0\0\0\x02\0\x01\x48\xaf\xa4\x71\0\0\0\0IEND\xae\x42\x60\x82";
    document.images.values_mut().for_each(|file| *file = pixel[..].into());
    assert_eq!(
        package(&document).hash().to_string(),
        "b7a21ffb641ad436eafced079202d2ffd84afb9a99f6c60cc2bdf39f1da9ab85"
    );
}

#[test]
fn marks_keep_their_shapes_and_softness_and_floats_are_rounded() {
    let marks: Vec<_> = package(&twinkle()).columns().instances().map(|instance| instance.mark).collect();
    assert!(marks.iter().map(|mark| mark.shape).eq(Shape::ALL));
    assert_eq!((marks[0].x, marks[0].soft_idx, marks[0].glow, marks[0].color), (10.1235, 3, 9, [1, 2, 3]));
}

#[test]
fn each_revision_gives_its_own_parameters_under_any_name() {
    let mut document = twinkle();
    paint(&mut document, "Renamed", &Behavior::Twinkle.schema().brush.replace("SPEED = 30", "SPEED = 7.5"));
    let strokes = &as_json(&package(&document))["strokes"];
    assert_eq!(strokes[0]["params"], json!({ "speed": 30.0, "twinkleRate": 2.0 }));
    assert_eq!(strokes[1]["params"]["speed"], 7.5);
    paint(&mut document, "Wild", &Behavior::Twinkle.schema().brush.replace("SPEED = 30", "SPEED = -1"));
    assert_refused(try_compile(&document), &["strokes[2]", "\"Wild\"", "SPEED is -1, outside 0 to 400"]);
}

#[test]
fn an_unreviewed_shape_is_one_gap_until_a_registry_knows_it() {
    let source = |speed| format!("const SPEED = {speed};\nconst TWINKLE_RATE = 1;\nconst SPACING = 3;\nfor (;;);");
    let mut document = twinkle();
    for (name, speed) in [("Comet", 1), ("Comet", 1), ("Comet", 2), ("Meteor", 3)] {
        paint(&mut document, name, &source(speed));
    }
    let (manifest, shape) = (package(&document).into_manifest(), Brush::new(&source(0)).shape());
    let brushes = ["Comet".into(), "Meteor".into()].into();
    assert_eq!(manifest.refusals, [Gap::Unreviewed { brushes, revisions: 3, shape: shape.clone() }]);
    assert_eq!((manifest.complete, manifest.strokes.len()), (false, 1));

    let file = json!({ shape: { "behavior": "twinkle", "version": 1, "role": "mark" } }).to_string();
    let registry = Registry::built_in().extended("mine.json", file.as_bytes()).unwrap();
    let manifest = compile("sample.lpp", &document.write().unwrap(), &registry).unwrap().package.into_manifest();
    assert_eq!((manifest.complete, manifest.strokes.len()), (true, 5));
}

#[test]
fn an_unreviewed_alive_layer_or_warp_is_a_gap_and_not_a_silent_drop() {
    for behavior in [Behavior::CelestialFall, Behavior::SourceVeil] {
        let mut document = everything();
        let revision = document.brushes.values_mut().find(|it| it.name == behavior.schema().name).unwrap();
        revision.source += "// A comment.";
        let manifest = package(&document).into_manifest();
        assert!(!manifest.complete && !manifest.behaviors().contains(&behavior));
        assert!(manifest.refusals[0].to_string().contains(behavior.schema().name));
    }
}

#[test]
fn an_unknown_control_is_a_gap_and_editor_state_is_not() {
    let file = edited(|text| {
        let text = text.replace("\"glow\"", "\"spin\":1,\"glow\"").replace("\"links\"", "\"wobble\":{},\"links\"");
        text.replace("\"stage\"", "\"editor\":{\"zoom\":2},\"stage\"")
    });
    let gaps: Vec<_> = compile_file(&file).unwrap().package.manifest().refusals.iter().map(Gap::to_string).collect();
    let gap = |place| format!("unknown studio control: project.json: layers[].strokes[].{place}");
    assert_eq!(gaps, [gap("marks[].spin"), gap("wobble")]);
}

#[test]
fn a_slider_that_the_behaviour_does_not_read_is_a_gap() {
    let source = "const SPEED = 1;\nconst TWINKLE_RATE = 1;\nconst HUE = 3; // @ui 0 9 Hue";
    let file = json!({ Brush::new(source).shape(): { "behavior": "twinkle", "version": 1, "role": "mark" } });
    let registry = Registry::built_in().extended("mine.json", file.to_string().as_bytes()).unwrap();
    let mut document = twinkle();
    paint(&mut document, "Prism", source);
    let manifest = compile("sample.lpp", &document.write().unwrap(), &registry).unwrap().package.into_manifest();
    assert_eq!(manifest.refusals, [Gap::Control { control: "the brush \"Prism\": HUE".into() }]);
}

#[test]
fn a_warp_is_never_a_source_of_marks_and_sampling_needs_a_photo() {
    for (behavior, phrase) in [(Behavior::LiquidWarp, "role warp, not mark"), (Behavior::Ripple, "reads a photo")] {
        let mut document = twinkle();
        paint(&mut document, "Second", behavior.schema().brush);
        assert_refused(try_compile(&document), &["layers[0]: strokes[1]", phrase]);
    }
}

#[test]
fn optional_controls_travel_only_when_set_and_the_objects_scale_is_clamped() {
    let text = String::from_utf8(package(&twinkle()).to_json()).unwrap();
    assert!(["blendMode", "links", "alives", "warps", "photo", "center"].iter().all(|name| !text.contains(name)));
    for (drawn, carried) in [(None, None), (Some(0.3), Some(0.3)), (Some(10.0), Some(4.0)), (Some(0.0), Some(0.05))] {
        let mut document = everything();
        document.project.layers[2].alive.as_mut().unwrap().object_scale = drawn;
        let json = as_json(&package(&document));
        assert_eq!(json["alives"][1].get("scale"), carried.map(|scale| json!(scale)).as_ref());
        assert_eq!(json["layers"][2]["blendMode"], "screen");
    }
}

#[test]
fn each_budget_is_met_exactly_and_then_refused() {
    type Grow = fn(&mut Document, usize);
    let budgets: [(&str, usize, Grow); 5] = [
        ("marks", 20_000, |it, count| repeat(&mut it.project.layers[0].strokes[0].marks, count)),
        ("strokes", 400, |it, count| repeat(&mut it.project.layers[0].strokes, count)),
        ("layers", 8, |it, count| it.project.layers.resize(count, Layer::default())),
        ("warps", 16, |it, count| repeat(&mut it.project.layers[0].warps, count)),
        ("canvas", 4096, |it, side| it.project.stage.height = side as u32),
    ];
    fn repeat<T: Clone>(items: &mut Vec<T>, count: usize) {
        items.resize(count, items[0].clone());
    }
    for (what, limit, grow) in budgets {
        let mut document = if what == "warps" { everything() } else { twinkle() };
        grow(&mut document, limit);
        assert!(package(&document).manifest().complete);
        grow(&mut document, limit + 1);
        assert_refused(try_compile(&document), &[what, &format!("over the limit of {limit}")]);
    }
}

#[test]
fn a_renderer_is_told_exactly_what_it_cannot_draw() {
    assert!(package(&twinkle()).manifest().gaps_for(&[Capability::Marks], &[Behavior::Twinkle]).is_empty());
    let older: Vec<_> = Behavior::ALL.iter().copied().filter(|it| it.schema().version == 1).collect();
    let gaps = package(&everything()).manifest().gaps_for(&[Capability::Marks], &older);
    assert_eq!(gaps.len(), 7);
    assert_eq!(gaps[4], "the renderer lacks the capability strokeLinks");
    assert_eq!(gaps[6], "the renderer lacks the behaviour photo-nebula-breath@2");
}
