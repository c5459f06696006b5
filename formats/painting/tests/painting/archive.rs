//! The ZIP and the JSON in it.

use emberglass_painting::project::Document;
use emberglass_painting::{Package, limits};
use serde_json::json;

use crate::samples::{assert_refused, compile_file, edited, everything, package, try_compile, twinkle, zip};

/// Changes the unpacked size that the central directory states for the last entry.
fn stating(mut file: Vec<u8>, size: usize) -> Vec<u8> {
    let record = file.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[record + 24..record + 28].copy_from_slice(&(size as u32).to_le_bytes());
    file
}

#[test]
fn a_document_is_read_as_it_was_written() {
    let document = everything();
    assert_eq!(Document::read("sample.lpp", &document.write().unwrap()).unwrap(), document);
}

#[test]
fn a_zipped_folder_from_windows_gives_the_same_painting() {
    let mut document = twinkle();
    document.brushes.values_mut().for_each(|it| it.source = format!("\u{feff}{}", it.source.replace('\n', "\r\n")));
    let saved = |value| format!("\u{feff}{value:#}").replace('\n', "\r\n").into_bytes();
    let (project, brushes) = (saved(json!(document.project)), saved(json!(document.brushes)));
    let file = zip(&[("My sky\\Project.json", &project), ("My sky\\brushes.json", &brushes)]);
    let painting = |it: &Package| (it.manifest().strokes.clone(), it.columns().as_bytes().concat());
    assert_eq!(painting(&compile_file(&file).unwrap().package), painting(&package(&twinkle())));
}

#[test]
fn bombs_are_refused_whether_or_not_they_state_their_size() {
    let file = zip(&[("project.json", &[b' '; 100_000])]);
    let over = |limit| compile_file(&stating(file.clone(), limit + 1));
    assert_refused(over(limits::ARCHIVE_BYTES), &["sample.lpp", "archive's unpacked size", "over the limit"]);
    assert_refused(over(limits::FILE_BYTES), &["project.json", "entry's unpacked size", "over the limit"]);
    assert_refused(over(99), &["sample.lpp: project.json"]);
}

#[test]
fn paths_that_leave_the_archive_are_refused() {
    for path in ["../up.png", "/root.png", "images/../../up.png", "C:/drive.png"] {
        assert_refused(compile_file(&zip(&[(path, b"")])), &["sample.lpp", path, "leaves the archive"]);
        let mut document = twinkle();
        document.project.stage.photo = Some(path.into());
        assert_refused(try_compile(&document), &[path, "leaves the archive"]);
    }
}

#[test]
fn broken_archives_are_named() {
    assert_refused(compile_file(b"not an archive"), &["sample.lpp", "Zip"]);
    assert_refused(compile_file(&zip(&[("a", b"")])), &["sample.lpp: project.json: no such file"]);
    assert_refused(compile_file(&zip(&[("a.png", b""), ("A.png", b"")])), &["two entries", "A.png"]);
    let mut document = twinkle();
    document.project.stage.photo = Some(document.add_image("photo.png", &b"words"[..]));
    assert_refused(try_compile(&document), &["sample.lpp: images/photo.png", "neither a PNG nor a JPEG"]);
}

#[test]
fn bad_values_are_named() {
    let cases = [
        ("\"y\":20.0", "\"y\":NaN", "\"y\":NaN"),
        ("\"y\":20.0", "\"y\":null", "\"y\":null"),
        ("\"y\":20.0", "\"y\":1e39", "layers[0]: strokes[0]: marks[0].y is inf"),
        ("\"softIdx\":3", "\"softIdx\":255", "softIdx is 255"),
        ("\"ring\"", "\"square\"", "unknown variant `square`"),
        ("source-over", "destination-out", "unknown variant `destination-out`"),
        ("\"opacity\":1.0", "\"opacity\":2", "opacity is 2"),
        ("\"version\":1", "\"version\":2", "version 2"),
        ("\"brush\":\"", "\"brush\":\"lost", "brushes.json lacks \"lost"),
    ];
    for (from, to, phrase) in cases {
        assert_refused(compile_file(&edited(|text| text.replace(from, to))), &["sample.lpp: project.json", phrase]);
    }
    let deep = edited(|text| text.replace("\"version\":1", &format!("\"editor\":{}", "[".repeat(100_000))));
    assert_refused(compile_file(&deep), &["invalid JSON"]);
}

#[test]
fn a_damaged_archive_never_panics_or_changes_the_painting() {
    let (file, mut random) = (twinkle().write().unwrap(), fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let mut damaged = file.clone();
        damaged[random.usize(..file.len())] = random.u8(..);
        if let Ok(document) = Document::read("sample.lpp", &damaged) {
            assert_eq!(document, twinkle());
        }
    }
}
