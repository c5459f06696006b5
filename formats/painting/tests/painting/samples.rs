//! Small documents.

use std::fmt::Debug;
use std::io::{Cursor, Write};

use emberglass_painting::behavior::{Behavior, Role};
use emberglass_painting::package::BlendMode;
use emberglass_painting::project::{Alive, Document, Layer, Stroke, Warp};
use emberglass_painting::{Compiled, Mark, Mask, Package, Registry, Result, Shape, compile};
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

pub fn png(shade: u8) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(3, 2, [shade; 3].into()).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

pub fn stroke(brush: &str) -> Stroke {
    let mark = |(shape, x)| Mark { shape, soft_idx: 3, glow: 9, ..Mark::dot(x, 20.0, 4.0, [1, 2, 3]) };
    let marks = Shape::ALL.into_iter().zip([10.123_456, 20.0, 30.0]).map(mark).collect();
    Stroke { brush: brush.into(), marks, ..Stroke::default() }
}

/// One layer, with one stroke of three marks.
pub fn twinkle() -> Document {
    let mut document = Document::new("sample", 960, 640);
    let brush = document.add_brush(Behavior::Twinkle, &[]).unwrap();
    document.project.layers.push(Layer { strokes: vec![stroke(&brush)], ..Layer::default() });
    document
}

/// Every behaviour and capability. Strokes and warps are on the first layer, and each alive is on one of its own.
pub fn everything() -> Document {
    let mut document = Document::new("everything", 960, 640);
    document.project.stage.photo = Some(document.add_image("photo.png", png(1)));
    let image = document.add_image("rain.png", png(2));
    let mask = Mask::from_fn(|cell| u8::from(cell.y < 32) * 255);
    let mut layers = vec![Layer::default()];
    for &behavior in Behavior::ALL {
        let brush = document.add_brush(behavior, &[]).unwrap();
        match behavior.schema().role {
            Role::Mark => layers[0].strokes.push(Stroke { links: 40.0, seed: 0.25, ..stroke(&brush) }),
            Role::Warp => layers[0].warps.push(Warp { brush, mask: mask.clone() }),
            Role::Alive => {
                let alive = Some(Alive { brush, image: image.clone(), ..Alive::default() });
                layers.push(Layer { alive, blend_mode: BlendMode::Screen, ..Layer::default() });
            }
        }
    }
    document.project.layers = layers;
    document
}

pub fn compile_file(file: &[u8]) -> Result<Compiled> {
    compile("sample.lpp", file, &Registry::built_in())
}

pub fn try_compile(document: &Document) -> Result<Compiled> {
    compile_file(&document.write().unwrap())
}

pub fn package(document: &Document) -> Package {
    try_compile(document).unwrap().package
}

pub fn as_json(package: &Package) -> Value {
    serde_json::from_slice(&package.to_json()).unwrap()
}

/// A deflated archive, as other programs write.
pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        let options = SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
        zip.start_file(path, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The archive of [`twinkle`], with the text of its project changed.
pub fn edited(edit: impl FnOnce(String) -> String) -> Vec<u8> {
    let document = twinkle();
    let (project, brushes) = (serde_json::to_string(&document.project).unwrap(), json!(document.brushes).to_string());
    zip(&[("project.json", edit(project).as_bytes()), ("brushes.json", brushes.as_bytes())])
}

#[track_caller]
pub fn assert_refused<T: Debug>(outcome: Result<T>, phrases: &[&str]) {
    let message = outcome.expect_err(&format!("expected {phrases:?}")).to_string();
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message:?} lacks one of {phrases:?}");
}
