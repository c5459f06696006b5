//! `compile`.

use crate::desk::Desk;
use emberglass_painting::behavior::Behavior;
use emberglass_painting::brush::Brush;
use emberglass_painting::project::{Document, Layer, Stroke};
use emberglass_painting::{Digest, Mark, Package};
use serde_json::json;

const UNREVIEWED: &str = "const SPEED = 1;\nconst TWINKLE_RATE = 2;\nthrow new Error('never run');";

/// Writes `sky.lpp`, with a stroke from each source, and returns the name that its photograph takes.
fn paint(desk: &Desk, sources: &[&str]) -> String {
    let mut photo = Vec::new();
    png::Encoder::new(&mut photo, 3, 2).write_header().unwrap().write_image_data(&[99; 6]).unwrap();
    let mut document = Document::new("sky", 96, 64);
    document.project.stage.photo = Some(document.add_image("sky.png", photo.clone()));
    let strokes = sources.iter().map(|source| {
        let marks = vec![Mark::dot(10.0, 20.0, 4.0, [255; 3])];
        Stroke { brush: document.add_source("Comet", source), marks, ..Stroke::default() }
    });
    document.project.layers = vec![Layer { strokes: strokes.collect(), ..Layer::default() }];
    desk.write("sky.lpp", document.write().unwrap());
    format!("{}.png", Digest::of(&photo))
}

#[test]
fn a_painting_compiles_and_converts_both_ways_with_its_image() {
    let desk = Desk::new();
    let photo = paint(&desk, &[Behavior::CurveCurrent.schema().brush]);
    desk.write("out/.keep", "");
    assert_eq!(desk.run("compile sky.lpp -o sky.lpr").succeeds().messages, "");
    desk.run("compile sky.lpr -o out/sky.lpr.json").succeeds();
    desk.run("compile out/sky.lpr.json -o out/sky.lpr").succeeds();
    assert_eq!(desk.read("out/sky.lpr"), desk.read("sky.lpr"));
    desk.run("compile sky.lpp -o out/sky.lpr.json --verify").succeeds();

    desk.write(&photo, "another picture");
    desk.run("compile sky.lpr -o again.lpr").ends(1, &[&photo, "not the image \"sky.png\""]);
    std::fs::remove_file(desk.path(&photo)).unwrap();
    desk.run("compile sky.lpr -o again.lpr").ends(0, &["warning", &photo]);
}

#[test]
fn verifying_finds_what_is_stale_and_writes_nothing() {
    let desk = Desk::new();
    let photo = paint(&desk, &[Behavior::Twinkle.schema().brush]);
    desk.run("compile sky.lpp -o sky.lpr --verify").ends(1, &[&photo]);
    assert!(!desk.path("sky.lpr").exists() && !desk.path(&photo).exists());
    desk.run("compile sky.lpp -o sky.lpr").succeeds();
    let before = desk.read("sky.lpr");
    paint(&desk, &[Behavior::Firefly.schema().brush]);
    desk.run("compile sky.lpp -o sky.lpr --verify").ends(1, &["sky.lpr: it is stale"]);
    assert_eq!(desk.read("sky.lpr"), before);
}

#[test]
fn an_unreviewed_brush_is_refused_declared_or_registered() {
    let (desk, shape) = (Desk::new(), Brush::new(UNREVIEWED).shape());
    paint(&desk, &[Behavior::Twinkle.schema().brush, UNREVIEWED]);
    let outcome =
        || Package::read(&desk.path("sky.lpr")).map(|it| (it.manifest().complete, it.manifest().stats.strokes));
    desk.run("compile sky.lpp -o sky.lpr").ends(1, &["sky.lpp", "\"Comet\" (1 revision)", &shape, "--partial"]);
    assert!(outcome().is_err());
    desk.run("compile sky.lpp -o sky.lpr --partial").ends(0, &["gap: ", &shape]);
    assert_eq!(outcome().unwrap(), (false, 1));
    desk.write("mine.json", json!({ shape: { "behavior": "twinkle", "version": 1, "role": "mark" } }).to_string());
    desk.run("compile sky.lpp -o sky.lpr --registry mine.json").succeeds();
    assert_eq!(outcome().unwrap(), (true, 2));
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    paint(&desk, &[]);
    desk.write("notes.json", "[1]");
    desk.run("compile sky.lpp -o sky.png").ends(2, &[".lpr or .lpr.json"]);
    desk.run("compile sky.lpr -o sky.lpr.json --registry notes.json").ends(2, &["--registry"]);
    desk.run("compile absent.lpp -o sky.lpr").ends(1, &["absent.lpp"]);
    desk.run("compile notes.json -o sky.lpr").ends(1, &["notes.json"]);
    desk.run("compile sky.lpp -o sky.lpr --registry notes.json").ends(1, &["notes.json", "line 1"]);
    desk.run("compile sky.lpp -o nowhere/sky.lpr").ends(1, &["cannot write nowhere/"]);
}
