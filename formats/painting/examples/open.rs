//! Times mapping and validating a package at the budgets of marks and strokes.
//!
//! It leaves `marks.lpr` in the folder that it is given, and `marks.json`, which holds the same marks as objects.

use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs, hint};

use emberglass_painting::behavior::Behavior;
use emberglass_painting::package::COLUMNS;
use emberglass_painting::project::{Document, Layer, Stroke};
use emberglass_painting::{Mark, Package, Registry, compile, limits};
use rustix::time::{ClockId, clock_gettime};
use serde_json::{Map, json};

const RUNS: u32 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: open FOLDER")?);
    let package = compile("marks.lpp", &painting()?.write()?, &Registry::built_in())?.package;
    let path = folder.join("marks.lpr");
    fs::write(&path, package.as_binary())?;
    fs::write(folder.join("marks.json"), objects(&package))?;

    let cpu_time = || Duration::try_from(clock_gettime(ClockId::ProcessCPUTime));
    let start = cpu_time()?;
    for _ in 0..RUNS {
        hint::black_box(Package::map(&path)?);
    }
    println!("{:.2?} of CPU time for {} bytes", (cpu_time()? - start) / RUNS, package.as_binary().len());
    Ok(())
}

fn painting() -> Result<Document, Box<dyn Error>> {
    let mut document = Document::new("marks", 1024, 1024);
    let brush = document.add_brush(Behavior::Twinkle, &[])?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut mark = || {
        let [x, y, size, alpha, angle, born, life, seed] =
            [1024.0, 1024.0, 12.0, 1.0, 6.0, 10.0, 8.0, 1.0].map(|most| most * random.f32());
        let color = [(); 3].map(|()| random.u8(..));
        Mark { alpha, angle, born, life, seed, glow: random.u8(..), ..Mark::dot(x, y, size, color) }
    };
    let strokes = (0..limits::STROKES).map(|_| {
        let marks = (0..limits::MARKS / limits::STROKES).map(|_| mark()).collect();
        Stroke { brush: brush.clone(), marks, ..Stroke::default() }
    });
    document.project.layers.push(Layer { strokes: strokes.collect(), ..Layer::default() });
    Ok(document)
}

/// The shortest spelling of each number, with no white space, which is the quickest to parse.
fn objects(package: &Package) -> String {
    let columns = package.columns();
    let objects = columns.floats.iter().zip(columns.bytes).map(|(floats, bytes)| {
        let floats = floats.iter().map(|value| json!((f64::from(value.get()) * 1e4).round() / 1e4));
        let values = floats.chain(bytes.paint.map(Into::into));
        COLUMNS.into_iter().map(String::from).zip(values).collect::<Map<_, _>>()
    });
    json!(objects.collect::<Vec<_>>()).to_string()
}
