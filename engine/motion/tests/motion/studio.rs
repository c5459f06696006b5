//! Small paintings, compiled from the shipped brushes.

use std::io::Cursor;

use emberglass_motion::Clock;
use emberglass_motion::marks::{Pose, StrokeMotion};
use emberglass_painting::behavior::Behavior;
use emberglass_painting::project::{Document, Layer, Stroke};
use emberglass_painting::{Mark, Package, Registry, compile};
use glam::{Vec2, Vec3};

pub const SIZE: Vec2 = Vec2::new(960.0, 640.0);
pub const THIRTY_DAYS: f64 = 30.0 * 86_400.0;

/// A painting of one layer, which is made from the key of a brush and the path of an image.
pub fn painting(behavior: Behavior, values: &[(&str, f64)], layer: impl FnOnce(String, String) -> Layer) -> Package {
    let mut document = Document::new("test", SIZE.x as u32, SIZE.y as u32);
    let mut file = Cursor::new(Vec::new());
    image::RgbImage::new(2, 2).write_to(&mut file, image::ImageFormat::Png).unwrap();
    let image = document.add_image("photo.png", file.into_inner());
    document.project.stage.photo = Some(image.clone());
    let brush = document.add_brush(behavior, values).unwrap();
    document.project.layers.push(layer(brush, image));
    compile("test.lpp", &document.write().unwrap(), &Registry::built_in()).unwrap().package
}

/// A painting of these strokes, all with one brush.
pub fn strokes(behavior: Behavior, values: &[(&str, f64)], strokes: impl IntoIterator<Item = Stroke>) -> Package {
    painting(behavior, values, |brush, _| Layer {
        strokes: strokes.into_iter().map(|stroke| Stroke { brush: brush.clone(), ..stroke }).collect(),
        ..Layer::default()
    })
}

pub fn stroke(behavior: Behavior, values: &[(&str, f64)], marks: impl IntoIterator<Item = Mark>) -> Package {
    strokes(behavior, values, [Stroke { marks: marks.into_iter().collect(), ..Stroke::default() }])
}

pub fn dot(x: f32, y: f32) -> Mark {
    Mark::dot(x, y, 10.0, [200, 100, 50])
}

/// Red and green are the point's place on the canvas.
pub fn photo(point: Vec2) -> Vec3 {
    (point / SIZE).clamp(Vec2::ZERO, Vec2::ONE).extend(0.0)
}

/// Every mark of every stroke.
pub fn poses(package: &Package, seconds: f64) -> Vec<Pose> {
    let motions = StrokeMotion::all(package);
    let strokes = package.strokes().zip(&motions);
    strokes
        .flat_map(|((_, own), motion)| own.instances().map(|it| motion.pose(&it, Clock::at(seconds), photo)))
        .collect()
}

/// So many evenly spaced times, from one up to another.
pub fn times(from: f64, to: f64, count: u32) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |step| from + (to - from) * f64::from(step) / f64::from(count))
}

pub fn extremes(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    values.into_iter().fold([f32::MAX, f32::MIN], |[least, most], value| [least.min(value), most.max(value)])
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
