//! `.lpr`, `.lpr.json`, and the files around them.

use std::fs;

use emberglass_formats::files::MemoryFiles;
use emberglass_painting::{Bytes, Package};
use serde_json::Value;

use crate::samples::{as_json, assert_refused, everything, package, png, try_compile, twinkle};

fn parse(file: &[u8]) -> emberglass_painting::Result<Package> {
    Package::parse("sample.lpr", Bytes::copy_from_slice(file))
}

#[test]
fn either_encoding_converts_to_the_other_without_loss() {
    let (mut document, mut random) = (everything(), fastrand::Rng::with_seed(1));
    document.brushes.values_mut().next().unwrap().source += "\n";
    for _ in 0..20 {
        for stroke in &mut document.project.layers[0].strokes {
            (stroke.seed, stroke.links) = (random.f64(), 1.0 + random.f64() * 4000.0);
            (stroke.marks[0].x, stroke.marks[1].seed) = (random.f32() * 900.0, random.f32() * 1e9);
        }
        document.project.layers[0].time_offset_ms = -random.f64() * 1e7;
        let original = package(&document);
        let (json, binary) = (original.to_json(), original.as_binary());
        assert_eq!(parse(&json).unwrap().as_binary(), binary);
        assert_eq!(parse(binary).unwrap().to_json(), json);
    }
}

#[test]
fn the_hash_ignores_how_the_json_is_laid_out() {
    let original = package(&everything());
    let Value::Object(members) = as_json(&original) else { unreachable!() };
    let reversed = Value::from_iter(members.into_iter().rev());
    let saved = format!("\u{feff}{reversed:#}").replace('\n', "\r\n").replace(".0,", ",");
    assert_eq!(parse(saved.as_bytes()).unwrap().hash(), original.hash());
}

#[test]
fn the_binary_manifest_is_json_with_sorted_keys() {
    let original = package(&everything());
    let mut sorted = serde_json::to_value(original.manifest()).unwrap();
    sorted.sort_all_objects();
    assert!(original.as_binary().ends_with(sorted.to_string().as_bytes()));
}

#[test]
fn columns_are_viewed_in_place_at_any_alignment_with_strides_that_a_gpu_takes() {
    let padded = Bytes::from([&[0], package(&everything()).as_binary()].concat());
    let opened = Package::parse("sample.lpr", padded.slice(1..)).unwrap();
    let [floats, bytes, paths] = opened.columns().as_bytes();
    assert_eq!(floats.as_ptr(), padded[1 + 96..].as_ptr());
    assert_eq!([floats.len(), bytes.len(), paths.len()], [42 * 32, 42 * 12, 512]);
    assert_eq!(bytes[5 * 12..6 * 12], [1, 2, 3, 2, 3, 9, 1, 0, 2, 0, 0, 0]);
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let file = package(&twinkle()).as_binary().to_vec();
    for at in 0..file.len() {
        assert_refused(parse(&file[..at]), &["sample.lpr"]);
        for bit in [1, 0x80] {
            let mut changed = file.clone();
            changed[at] ^= bit;
            assert_refused(parse(&changed), &["sample.lpr"]);
        }
    }
}

#[test]
fn faults_in_the_binary_are_named() {
    let file = package(&twinkle()).as_binary().to_vec();
    let with = |at: usize, bytes: &[u8]| parse(&[&file[..at], bytes, &file[at + bytes.len()..]].concat());
    assert_refused(with(8, &[6]), &["version 6", "not supported"]);
    assert_refused(with(12, &[255; 4]), &["ends inside the floats"]);
    assert_refused(with(96 + 32 + 8, &f32::NAN.to_le_bytes()), &["strokes[0]: marks[1].size is NaN"]);
    assert_refused(with(96 + 96 + 3, &[3]), &["marks[0].shape is 3"]);
    assert_refused(with(96 + 96 + 6, &[1]), &["marks[0] has the wrong stroke index"]);
    assert_refused(with(96 + 96, &[7]), &["wrong hash"]);
    assert_refused(parse(&[&file[..4], &file[5..]].concat()), &["as if it were text"]);
}

#[test]
fn a_file_that_is_cut_short_after_loading_harms_nothing() {
    let (folder, original) = (tempfile::tempdir().unwrap(), package(&everything()));
    let path = folder.path().join("sky.lpr");
    fs::write(&path, original.as_binary()).unwrap();
    let mapped = Package::map(&path).unwrap();
    assert_eq!(mapped.columns().as_bytes(), original.columns().as_bytes());
    let (manifest, read) = (mapped.into_manifest(), Package::read(&path).unwrap());
    for length in [100, 0] {
        fs::write(&path, &original.as_binary()[..length]).unwrap();
        assert_eq!((&manifest, read.as_binary()), (original.manifest(), original.as_binary()));
        assert_refused(Package::read(&path), &["sky.lpr"]);
        assert_refused(Package::map(&path), &["sky.lpr"]);
    }
    assert_refused(Package::map(folder.path()), &["not a regular file"]);
}

#[test]
fn only_the_image_that_is_named_is_accepted() {
    let compiled = try_compile(&everything()).unwrap();
    let mut photo = compiled.package.into_manifest().photo.unwrap();
    assert_eq!(photo.load(&MemoryFiles::from_iter(compiled.images)).unwrap().size().to_array(), [3, 2]);
    assert_refused(photo.load(&MemoryFiles::default()), &[&photo.file_name(), "not beside the package"]);
    let swapped = MemoryFiles::from_iter([(photo.file_name(), png(9))]);
    assert_refused(photo.load(&swapped), &["not the image \"photo.png\"", "its hash is"]);
    photo.width = 4;
    assert_refused(photo.accept("given.png", png(1).into()), &["given.png", "3x2, not 4x2"]);
}
