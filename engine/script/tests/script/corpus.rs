//! The demo, and real scenes, each in a folder beneath `EMBERGLASS_CORPUS`.

use emberglass_formats::json::Fields;
use emberglass_formats::project::Project;
use emberglass_script::{Change, Cursor, Fact, Hit, has_scripts};
use glam::Vec2;

use crate::stage::{Stage, project, setup_of};

/// The materials that a mesh file names.
fn materials(mesh: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(mesh);
    let paths = text.match_indices("materials/").filter_map(|(start, _)| text[start..].split('\0').next());
    paths.map(Into::into).collect()
}

/// Plays 300 frames with sound, a cursor that clicks on everything, and a resize. Gives the changes and the errors.
fn play(project: &Project) -> (Vec<Change>, Vec<String>) {
    let mut setup = setup_of(project);
    let layers = setup.scene.items("objects").len();
    for (layer, object) in setup.scene.items("objects").iter().enumerate() {
        let mesh = object["model"].as_str().and_then(|path| setup.files.read(path).unwrap());
        setup.facts.extend(mesh.map(|mesh| Fact::Materials { layer, paths: materials(&mesh) }));
    }
    let mut stage = Stage::new(setup);
    stage.request.frame_time = 1.0 / 25.0;
    let (mut changes, mut errors) = (Vec::new(), Vec::new());
    for frame in 0..300 {
        let (request, screen) = (&mut stage.request, Vec2::splat(frame as f32));
        request.spectrum.left.fill((frame % 7) as f32 / 7.0);
        request.cursor = Cursor { screen, world: screen.extend(0.0), left_down: frame % 20 > 15 };
        request.hits = (0..layers)
            .rev()
            .filter(|_| frame % 100 > 50)
            .map(|layer| Hit { layer, local: screen.extend(0.0) })
            .collect();
        request.screen = (frame == 200).then_some(Vec2::new(1080.0, 1920.0));
        let output = stage.try_step().unwrap();
        changes.extend(output.changes);
        errors.extend(output.errors.iter().map(|error| format!("{}, frame {frame}: {error}", project.title)));
    }
    (changes, errors)
}

#[test]
fn the_demos_scripts_all_take_effect() {
    let (changes, errors) = play(&project(emberglass_demos::hologram()));
    assert_eq!(errors, [""; 0]);
    assert!(changes.iter().any(|change| matches!(change, Change::Text { value, .. } if value == "25 FPS")));
    assert!(changes.iter().any(|change| matches!(change, Change::Alpha { .. })));
    assert!(changes.iter().any(|change| matches!(change, Change::Color { .. })));
    assert!(changes.iter().any(|change| matches!(change, Change::Origin { .. })));
}

#[test]
#[ignore = "needs EMBERGLASS_CORPUS"]
fn every_script_runs_without_an_error() {
    let corpus = std::env::var("EMBERGLASS_CORPUS").expect("EMBERGLASS_CORPUS names a folder of scenes");
    let folders = std::fs::read_dir(corpus).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir());
    let projects = folders.map(|folder| Project::open(folder).unwrap());
    let scripted: Vec<_> = projects.filter(|project| has_scripts(&setup_of(project).scene, &*project.files)).collect();
    assert!(!scripted.is_empty());
    let errors: Vec<_> = scripted.iter().flat_map(|project| play(project).1).collect();
    assert!(errors.is_empty(), "{}", errors.join("\n"));
}
