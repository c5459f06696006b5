//! The sizes that the original engine saved in real scenes.

use emberglass_formats::project::Project;
use emberglass_formats::scene::{ObjectKind, Scene};
use emberglass_text::{TextSpec, Typesetter};
use glam::Vec3;

#[test]
#[ignore = "needs EMBERGLASS_CORPUS"]
fn boxes_have_the_saved_sizes_where_a_scene_carries_its_font() {
    let corpus = std::env::var_os("EMBERGLASS_CORPUS").expect("EMBERGLASS_CORPUS names a folder of scenes");
    let (mut typesetter, mut compared) = (Typesetter::without_system_fonts(), 0);
    for folder in std::fs::read_dir(corpus).unwrap() {
        let Project { files, entry, .. } = Project::open(folder.unwrap().path()).unwrap();
        for object in Scene::load(&*files, &entry).unwrap().objects {
            let (ObjectKind::Text(layer), Some(saved)) = (&object.kind, &object.size) else { continue };
            let font = typesetter.font(&*files, "corpus", &layer.font.value).unwrap();
            let spec = TextSpec::resolve(layer, Vec3::ONE, &Default::default());
            let image = typesetter.typeset(&spec, &font, 0.1).unwrap();
            let size = if object.effects.is_empty() { image.size } else { image.padded_size };
            if font.substitute().is_none() {
                assert!(size.abs_diff_eq(saved.value, 2.0), "{object} is {size} and not {}", saved.value);
                compared += 1;
            }
        }
    }
    assert!(compared > 0);
}
