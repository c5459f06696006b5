//! `store`.

use crate::desk::{Desk, assert_filled};
use crate::scene::Scene;
use emberglass_engine::formats::custom::Token;
use emberglass_store::Store;
use serde_json::json;

const FOLDER: &str = ".local/share/emberglass/scene-resources";

fn png(depth: png::BitDepth) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 2);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(&vec![99; 6 * depth as usize / 8]).unwrap();
    file
}

#[test]
fn an_image_is_added_listed_and_removed_once_it_is_not_in_use() {
    let (desk, file) = (Desk::new(), png(png::BitDepth::Eight));
    let token = Token::of(&file);
    desk.write("picture.png", &file);
    let added = desk.run("store add picture.png").succeeds();
    assert_eq!((added.output, added.messages), (format!("{token}\n"), String::new()));
    assert_eq!(desk.run("store list").succeeds().output, format!("{token} 3x2 {}\n", file.len()));

    let lease = Store::at(desk.path(FOLDER)).lease(&token).unwrap();
    desk.run(&format!("store remove {token}")).ends(1, &["in use"]);
    drop(lease);
    desk.write(&format!("{FOLDER}/{}", token.digits()), "changed");
    assert_eq!(desk.run("store list").ends(0, &["has changed"]).output, format!("{token} damaged -\n"));
    desk.run(&format!("store remove {token}")).succeeds();
    assert_eq!(desk.run("store list").succeeds().output, "");
}

#[test]
fn a_conversion_is_announced() {
    let desk = Desk::new();
    desk.write("deep.png", png(png::BitDepth::Sixteen));
    let added = desk.run("store add deep.png").ends(0, &["deep.png: converted to 8-bit sRGB", "16-bit"]);
    Store::at(desk.path(FOLDER)).load(&added.output.trim().parse().unwrap()).unwrap();
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    desk.write("notes.png", "words");
    desk.run("store add notes.png").ends(1, &["notes.png", "neither a PNG nor a JPEG"]);
    desk.run("store add absent.png").ends(1, &["absent.png", "no such file"]);
    desk.run(&format!("store remove {}", Token::of(b""))).ends(1, &["no such image"]);
    desk.run("store remove notes.png").ends(2, &["sha256:"]);
}

#[test]
fn set_takes_a_file_or_its_token_for_an_image_property() {
    let mut scene = Scene::solid();
    scene.project["general"]["properties"]["photo"] = json!({ "type": "scenetexture", "value": "" });
    scene.objects[0]["instance"] = json!({ "usertextures": ["photo"] });
    let desk = scene.on_desk();
    desk.write("deep.png", png(png::BitDepth::Sixteen));
    desk.run("inspect scene --set photo=deep.png").ends(0, &["converted to 8-bit sRGB"]);
    let token = Store::at(desk.path(FOLDER)).tokens().unwrap()[0];
    std::fs::remove_file(desk.path("deep.png")).unwrap();
    assert_filled(&desk.picture(&format!("scene --set photo={token}")), [99, 0, 0]);
    assert_filled(&desk.picture("scene --set photo="), [255, 0, 0]);
    desk.run("inspect scene --set photo=deep.png").ends(1, &["deep.png", "no such file"]);
}
