//! The shaders of real scenes, each in a folder beneath `EMBERGLASS_CORPUS`.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use emberglass_device::ShaderLanguage;
use emberglass_formats::files::{Files, Package};
use emberglass_formats::project::Project;
use emberglass_formats::scene::{Action, Combos, Effect, Material, Scene};
use emberglass_shader::{Defines, SceneShader, emit};

use crate::gpu;

fn paths(item: &Path, folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    Vec::from_iter(entries.flat_map(|path| match path.extension().and_then(|extension| extension.to_str()) {
        Some("pkg") => Package::open(&path).unwrap().paths().map(str::to_owned).collect(),
        _ if path.is_dir() => paths(item, &path),
        _ => vec![path.strip_prefix(item).unwrap().to_string_lossy().into_owned()],
    }))
}

/// Each shader that an item carries, with the combos that its materials and its scene set.
fn selections(item: &Path, project: &Project) -> BTreeMap<String, BTreeSet<Combos>> {
    let (files, paths): (&dyn Files, _) = (&*project.files, paths(item, item));
    let names = paths.iter().filter_map(|path| path.strip_prefix("shaders/")?.strip_suffix(".frag"));
    let mut selections: BTreeMap<_, _> = names.map(|name| (name.to_owned(), BTreeSet::from([Combos::new()]))).collect();
    let mut select = |material: &str, overrides: Option<&Combos>| {
        for mut pass in Material::load(files, material).unwrap().passes {
            pass.inputs.combos.extend(overrides.cloned().unwrap_or_default());
            selections.entry(pass.shader).and_modify(|sets| sets.extend([pass.inputs.combos]));
        }
    };
    for material in paths.iter().filter(|path| path.starts_with("materials/") && path.ends_with(".json")) {
        select(material, None);
    }
    let scene = Scene::load(files, &project.entry).unwrap();
    for instance in scene.objects.iter().flat_map(|object| &object.effects) {
        let passes = Effect::load(files, &instance.file).unwrap().passes;
        let materials = passes.iter().filter_map(|pass| match &pass.action {
            Action::Draw { material, .. } => Some(material),
            _ => None,
        });
        for (material, overrides) in materials.zip(&instance.passes) {
            select(material, Some(&overrides.combos));
        }
    }
    selections
}

/// A selection with no optional texture, with all of them, and with each alone and each other option of a combo.
fn variants(shader: &SceneShader, selected: &Combos) -> Vec<Defines> {
    let base: Defines = selected.iter().map(|(name, &value)| (name.clone(), value.into())).collect();
    let textures: Vec<_> = shader.samplers().iter().filter_map(|slot| Some((slot.combo.clone()?, 1))).collect();
    let options = shader.combos().iter().flat_map(|combo| {
        let values = if combo.options.is_empty() { &[0, 1] } else { &combo.options[..] };
        values.iter().map(|&value| (combo.name.clone(), value))
    });
    let single = textures.iter().cloned().chain(options).map(|change| vec![change]);
    let changes = single.chain([Vec::new(), textures.clone()]);
    changes.map(|changes| base.clone().into_iter().chain(changes).collect()).collect()
}

#[test]
#[ignore = "needs EMBERGLASS_CORPUS"]
fn every_shader_links_on_both_backends() {
    let corpus = PathBuf::from(std::env::var_os("EMBERGLASS_CORPUS").expect("EMBERGLASS_CORPUS is not set"));
    let (mut distinct, mut errors, mut shaders) = (HashSet::new(), BTreeSet::new(), 0);
    for item in corpus.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|item| item.is_dir()) {
        let project = Project::open(&item).unwrap();
        let stock = |path: &str| emberglass_shaders_glsl::scene_file(path).map(str::to_owned);
        for (name, sets) in selections(&item, &project) {
            let shader =
                SceneShader::load(&name, &|path| project.files.read_text(path).unwrap().or_else(|| stock(path)));
            let shader = shader.unwrap();
            shaders += 1;
            for defines in BTreeSet::from_iter(sets.iter().flat_map(|set| variants(&shader, set))) {
                match shader.compile(&defines) {
                    Ok(program) => {
                        if distinct.insert(emit(&program.vertex, &program.fragment, ShaderLanguage::SpirV).unwrap()) {
                            gpu::assert_links(&program);
                        }
                    }
                    Err(error) => errors.extend([format!("{}: {error}, with {defines:?}", item.display())]),
                }
            }
        }
    }
    println!("{shaders} shaders gave {} distinct programs", distinct.len());
    assert!(shaders > 0 && errors.is_empty(), "{errors:#?}");
}
