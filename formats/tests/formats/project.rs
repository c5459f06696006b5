use std::sync::Arc;

use emberglass_formats::files::{MemoryFiles, write_package};
use emberglass_formats::project::{Project, ProjectKind};
use serde_json::json;
use tempfile::tempdir;

use crate::{assert_refused, write_file};

const SCENE: &str = r#"{"objects": []}"#;
pub const MANIFEST: &str = "\u{feff}{\r\n\"title\": \"夜の街\", \"type\": \"Scene\", \"file\": \"scene.json\",\r\n\
    \"general\": {\"supportsaudioprocessing\": true, \"properties\": {\r\n\
    \"speed\": {\"type\": \"slider\", \"min\": 0, \"max\": 2.5, \"value\": 1, \"order\": 3},\r\n\
    \"tint\": {\"type\": \"color\", \"value\": \"1 0 0\", \"order\": 2, \"condition\": \"rain.value\"},\r\n\
    \"rain\": {\"type\": \"bool\", \"value\": true, \"order\": 1}, \"note\": {\"text\": \"Hello\"},\r\n\
    \"sky\": {\"type\": \"combo\", \"value\": 1, \"order\": 4,\r\n\
    \"options\": [{\"label\": \"Day\", \"value\": 1}, {\"label\": \"Night\", \"value\": \"n\"}]},\r\n}}}";

fn in_memory(manifest: &'static str) -> Project {
    Project::from_files(Arc::new(MemoryFiles::from_iter([("project.json", manifest), ("scene.json", SCENE)]))).unwrap()
}

#[test]
fn every_path_to_an_item_opens_it_with_loose_files_first() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "Project.JSON", MANIFEST);
    write_file(folder.path(), "Scene.PKG", write_package(&[("scene.json", SCENE), ("a", "packed"), ("b", "packed")]));
    write_file(folder.path(), "a", "loose");
    for path in ["", "Project.JSON", "Scene.PKG"] {
        let project = Project::open(folder.path().join(path)).unwrap();
        assert_eq!((project.title.as_str(), project.entry.as_str()), ("夜の街", "scene.json"));
        assert!(project.kind == ProjectKind::Scene && project.supports_audio_processing);
        assert_eq!(["a", "b"].map(|path| project.files.read(path).unwrap().unwrap()), ["loose", "packed"]);
    }
}

#[test]
fn a_lone_package_sees_nothing_beside_it() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "download.pkg", write_package(&[("gifscene.json", SCENE)]));
    write_file(folder.path(), "letter.txt", "private");
    let project = Project::open(folder.path().join("download.pkg")).unwrap();
    assert_eq!(project.entry, "gifscene.json");
    assert_eq!(project.files.read("letter.txt").unwrap(), None);
}

#[test]
fn a_loose_scene_file_is_the_entry() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "other.json", SCENE);
    assert_eq!(Project::open(folder.path().join("other.json")).unwrap().entry, "other.json");
    assert_refused(Project::open(folder.path()), &["no scene.json"]);
    assert_refused(Project::open(folder.path().join("absent")), &["absent"]);
}

#[test]
fn a_host_can_supply_a_package() {
    let files = MemoryFiles::from_iter([("gifscene.pkg", write_package(&[("gifscene.json", SCENE)]))]);
    assert_eq!(Project::from_files(Arc::new(files)).unwrap().entry, "gifscene.json");
}

#[test]
fn other_types_are_recognised() {
    let project = in_memory(r#"{"type": "Video", "file": "sea.mp4"}"#);
    assert_eq!((project.kind, project.entry.as_str()), (ProjectKind::Video, "sea.mp4"));
    assert_eq!(in_memory(r#"{"type": "Hologram"}"#).kind.to_string(), "hologram");
}

#[test]
fn a_preset_sets_the_values_of_its_sibling() {
    let folder = tempdir().unwrap();
    write_file(folder.path(), "12/project.json", MANIFEST);
    write_file(folder.path(), "12/scene.json", SCENE);
    let open = |item| {
        write_file(folder.path(), "34/project.json", json!({"dependency": item, "preset": {"speed": 2}}).to_string());
        Project::open(folder.path().join("34"))
    };
    assert_eq!(open("12").unwrap().default_values().get("speed"), Some(&json!(2)));
    assert_refused(open("56"), &["preset", "56"]);
    assert_refused(open("34/../12"), &["preset"]);
}

#[test]
fn properties_come_in_display_order() {
    let project = in_memory(MANIFEST);
    let kinds: Vec<_> = project.properties.iter().map(|property| property.kind.name()).collect();
    assert_eq!(kinds, ["text", "bool", "color", "slider", "combo"]);
    assert_eq!(project.properties[2].condition.as_deref(), Some("rain.value"));
}

#[test]
fn choices_are_checked_and_errors_say_what_is_allowed() {
    let project = in_memory(MANIFEST);
    let chosen = ["speed=2.5", "rain=0", "tint=0,0.5,1", "sky=1", "sky=night"];
    let values = chosen.map(|choice| project.parse_choice(choice).unwrap().1);
    assert_eq!(values, [json!(2.5), json!(false), json!("0 0.5 1"), json!(1), json!("n")]);
    for (choice, words) in [
        ("speed=3", "from 0 to 2.5"),
        ("speed=nan", "from 0 to 2.5"),
        ("rain=maybe", "true or false"),
        ("tint=255 0 0", "from 0 to 1"),
        ("sky=dusk", "1 (Day), n (Night)"),
        ("note=x", "rain, tint, speed, sky"),
        ("speed", "NAME=VALUE"),
    ] {
        assert_refused(project.parse_choice(choice), &[words]);
    }
}
