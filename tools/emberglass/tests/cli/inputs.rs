//! The things that INPUT can name, and what is found through Steam.

use crate::desk::{Desk, assert_filled};
use crate::scene::Scene;
use emberglass_engine::formats::texture::{StoredFormat, TextureWriter};

const ITEMS: &str = "steamapps/workshop/content/431960";

#[track_caller]
fn title(desk: &Desk, input: &str) -> serde_json::Value {
    desk.run(&format!("inspect {input} --json")).json()["title"].take()
}

#[test]
fn a_project_is_named_by_its_folder_or_either_file() {
    let desk = Scene::solid().on_desk();
    for input in ["scene", "scene/", "scene/project.json", "scene/scene.pkg"] {
        assert_eq!(title(&desk, input), "Sample");
    }
}

#[test]
fn a_path_that_exists_comes_before_a_demo() {
    let desk = Desk::new();
    assert_eq!(title(&desk, "hologram"), "Hologram");
    Scene::solid().save(&desk, "hologram");
    assert_eq!(title(&desk, "hologram"), "Sample");
}

#[test]
fn a_workshop_item_is_found_in_every_steam_root() {
    let sandboxed = [".var/app/com.valvesoftware.Steam/.local/share/Steam", "snap/steam/common/.local/share/Steam"];
    for root in [".steam/steam", ".local/share/Steam"].iter().chain(&sandboxed) {
        let desk = Desk::new();
        Scene::solid().save(&desk, &format!("{root}/{ITEMS}/123"));
        assert_eq!(title(&desk, "123"), "Sample");
        desk.run("inspect 124").ends(1, &["124", "Workshop"]);
    }
}

#[test]
fn items_and_assets_are_found_in_another_library() {
    let desk = Desk::new();
    let texture = |texel: [u8; 4]| TextureWriter::new(StoredFormat::Rgba8, (1, 1)).image(&texel).finish();
    let libraries = format!("\"libraryfolders\"\r\n{{\r\n\"0\" {{ \"path\" {:?} }}\r\n}}\r\n", desk.path("big disk"));
    desk.write(".steam/steam/steamapps/libraryfolders.vdf", libraries);
    Scene::textured().save(&desk, &format!("big disk/{ITEMS}/123"));

    desk.write("big disk/steamapps/common/wallpaper_engine/assets/materials/art.tex", texture([0, 255, 0, 255]));
    assert_filled(&desk.picture("123"), [0, 255, 0]);
    desk.write("mine/materials/art.tex", texture([0, 0, 255, 255]));
    assert_filled(&desk.picture("123 --assets-dir mine"), [0, 0, 255]);
    desk.run("inspect 123 --assets-dir absent").ends(1, &["absent"]);
}

#[test]
fn a_preset_finds_its_item_in_a_steam_library() {
    let desk = Desk::new();
    desk.write("preset/project.json", r#"{ "dependency": "123", "preset": { "paint": "0 0 1" } }"#);
    desk.run("inspect preset").ends(1, &["123", "not installed"]);
    Scene::solid().save(&desk, &format!(".steam/steam/{ITEMS}/123"));
    assert_filled(&desk.picture("preset"), [0, 0, 255]);
}
