//! Real scenes, each in a folder beneath `EMBERGLASS_CORPUS`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use emberglass_formats::Result;
use emberglass_formats::files::{Files, Package};
use emberglass_formats::particle::ParticleTree;
use emberglass_formats::project::Project;
use emberglass_formats::scene::{Effect, Material, Model, Scene};
use emberglass_formats::texture::Texture;

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// The path of every file of an item, loose or packed.
fn paths(item: &Path, folder: &Path) -> Vec<String> {
    let within = |path: PathBuf| match path.extension() {
        _ if path.is_dir() => paths(item, &path),
        Some(extension) if extension == "pkg" => Package::open(&path).unwrap().paths().map(Into::into).collect(),
        _ => vec![path.strip_prefix(item).unwrap().to_str().unwrap().to_owned()],
    };
    children(folder).flat_map(within).collect()
}

/// Loads a JSON file as the kind that its folder holds, whether or not the scene uses it, and names that kind.
fn load_json(files: &dyn Files, path: &str) -> Result<&'static str> {
    match path.split_once('/').map(|(folder, _)| folder) {
        // The editor keeps a puppet's rig beside its model.
        Some("models") if !path.ends_with("_puppet.json") => Model::load(files, path).map(|_| "model"),
        Some("materials") if path.ends_with(".json") => Material::load(files, path).map(|_| "material"),
        Some("effects") if path.ends_with("/effect.json") => Effect::load(files, path).map(|_| "effect"),
        Some("particles") => ParticleTree::load(files, path).map(|_| "particle"),
        _ => files.read_json(path).map(|_| "other JSON"),
    }
}

fn decode_every_mip(project: &Project, name: &str) -> Result<()> {
    let texture = Texture::load(&*project.files, name)?.unwrap();
    for (index, image) in texture.images.iter().enumerate() {
        for (level, mip) in image.mips.iter().enumerate().filter(|(_, mip)| mip.video().is_none()) {
            let texels = texture.decode(index, level, &project.default_values())?;
            assert_eq!(texels.bytes.len() as u64, mip.decoded_bytes(), "{}", texture.name);
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs EMBERGLASS_CORPUS"]
fn every_file_of_every_item_loads() {
    let corpus = PathBuf::from(std::env::var_os("EMBERGLASS_CORPUS").expect("EMBERGLASS_CORPUS is not set"));
    let (mut loaded, mut errors) = (BTreeMap::<_, u32>::new(), Vec::new());
    let mut record = |outcome: Result<_>| match outcome {
        Ok(kind) => *loaded.entry(kind).or_default() += 1,
        Err(error) => errors.push(error.to_string()),
    };
    for item in children(&corpus).filter(|item| item.is_dir()) {
        let project = Project::open(&item).unwrap();
        record(Scene::load(&*project.files, &project.entry).map(|_| "scene"));
        for path in paths(&item, &item) {
            let stem = path.strip_suffix(".tex").or(path.strip_suffix(".png"));
            if let Some(name) = stem.and_then(|stem| stem.strip_prefix("materials/")) {
                record(decode_every_mip(&project, name).map(|()| "texture"));
            } else if path.ends_with("json") {
                record(load_json(&*project.files, &path));
            }
        }
    }
    println!("{loaded:?}");
    assert!(errors.is_empty(), "{errors:#?}");
    assert!(loaded.contains_key("scene"), "{} holds no scene", corpus.display());
}
