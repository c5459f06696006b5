//! Seeded damage to good files. Whatever is accepted must keep its promises, and nothing may panic.

use std::sync::Arc;

use emberglass_formats::files::{Files, MemoryFiles, Package, write_package};
use emberglass_formats::json;
use emberglass_formats::project::{Project, PropertyValues};
use emberglass_formats::scene::{Effect, Material, Scene};
use fastrand::Rng;
use glam::UVec2;
use serde_json::{Value, json};

use crate::{particle, project, scene, texture};

fn damaged(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Rng::with_seed(file.len() as u64);
    (0..3000).map(move |_| {
        let mut file = file.to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..file.len() - 4);
            match rng.u8(..3) {
                0 => file[at] = rng.u8(..),
                1 => file[at] ^= 1 << rng.u8(..8),
                _ => file[at..at + 4].fill([0, 0xff][rng.usize(..2)]),
            }
        }
        file
    })
}

/// Replaces one value, at any depth, with one of another type.
fn retype(value: &mut Value, rng: &mut Rng) {
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter_mut().collect(),
        Value::Object(members) => members.values_mut().collect(),
        _ => Vec::new(),
    };
    match rng.choice(children).filter(|_| rng.u8(..8) > 0) {
        Some(child) => retype(child, rng),
        None => *value = rng.choice([json!(null), json!(-1e300), json!(5), json!(""), json!([[]]), json!({})]).unwrap(),
    }
}

#[test]
fn damaged_textures_decode_to_their_stated_size_or_fail() {
    let values = PropertyValues::from_iter([("on", json!(true))]);
    let mut decoded = 0;
    for sample in texture::samples() {
        for texture in damaged(&sample).filter_map(|file| texture::parse(file).ok()) {
            let Ok(texels) = texture.decode(0, 0, &values) else { continue };
            assert_eq!(texels.bytes.len() as u64, texture.format.bytes(texture.storage_size));
            assert_eq!(texels.decompress(UVec2::ZERO, texels.size).is_ok(), texels.format.is_compressed());
            decoded += 1;
        }
    }
    assert!(decoded > 1000, "only {decoded} files reached the decoders");
}

#[test]
fn every_entry_of_a_damaged_package_that_opens_can_be_read() {
    let sample = write_package(&[("a/b", "first"), ("c", "second")]);
    let packages: Vec<_> = damaged(&sample).filter_map(|file| Package::parse("a.pkg", file.into()).ok()).collect();
    assert!(!packages.is_empty());
    for package in packages {
        assert!(package.paths().all(|path| !matches!(package.read(path), Ok(None))));
    }
}

#[test]
fn leniency_never_changes_strict_json() {
    for file in damaged(scene::scene_json().to_string().as_bytes()) {
        let text = json::text(&file);
        let lenient = json::parse(&text).ok();
        assert!(serde_json::from_str::<Value>(&text).ok().is_none_or(|strict| Some(strict) == lenient), "{text}");
    }
}

#[test]
fn values_of_the_wrong_type_are_survived() {
    let manifest = json::parse(&json::text(project::MANIFEST.as_bytes())).unwrap();
    let mut rng = Rng::with_seed(1);
    for sample in [scene::scene_json(), scene::material_json(), scene::effect_json(), particle::system_json(), manifest]
    {
        for _ in 0..1000 {
            let mut json = sample.clone();
            retype(&mut json, &mut rng);
            assert!(Scene::parse(&json).ok().is_none_or(|scene| scene.parents_first.len() == scene.objects.len()));
            assert!(Material::parse(&json).ok().is_none_or(|material| !material.passes.is_empty()));
            assert!(Effect::parse(&json).iter().flat_map(|effect| &effect.fbos).all(|fbo| fbo.scale > 0.0));
            assert!(particle::load([json.clone()]).ok().is_none_or(|tree| tree.capacities(1.0).len() == 1));
            let files = MemoryFiles::from_iter(["project.json", "scene.json"].map(|path| (path, json.to_string())));
            assert_eq!(Project::from_files(Arc::new(files)).is_ok(), json.is_object());
        }
    }
}
