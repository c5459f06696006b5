//! The rules that hold for every package, however it is encoded.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use super::{Animated, ByteRow, COLUMNS, Canvas, Clock, Columns, Layer, Manifest, Stroke, Warp, binary};
use crate::behavior::{Needs, Params};
use crate::check::{Place, budget, ensure, rounded, within};
use crate::{Cause, Mark, Shape, limits};

const COORDINATE: RangeInclusive<f32> = *limits::COORDINATE.start() as f32..=*limits::COORDINATE.end() as f32;

/// The range of each float column. They keep single precision within a twentieth of a pixel.
const FLOATS: [RangeInclusive<f32>; 8] = [
    COORDINATE,
    COORDINATE,
    0.0..=4096.0,
    0.0..=1.0,
    -4.0 * TAU..=4.0 * TAU,
    -86_400.0..=86_400.0,
    0.0..=120.0,
    -1e10..=1e10,
];

pub fn package(manifest: &Manifest, columns: Columns) -> Result<(), Cause> {
    ensure!(manifest.format == Manifest::FORMAT, "the format is not {:?}", Manifest::FORMAT);
    binary::check_version(manifest.version.into())?;
    ensure!(manifest.clock == Clock::default(), "the clock does not count seconds from 0 at \"scene-enter\"");
    budgets(
        manifest.canvas,
        manifest.layers.len(),
        manifest.strokes.len(),
        manifest.warps.len(),
        columns.floats.len(),
    )?;
    completeness(manifest)?;
    counts(manifest, columns)?;
    parts(manifest)?;
    paths(manifest, columns)?;
    capabilities(manifest)?;
    let mut strokes = super::by_stroke(manifest, columns).enumerate();
    strokes.try_for_each(|(index, (_, rows))| marks(index, rows).at(format_args!("strokes[{index}]")))
}

pub fn budgets(canvas: Canvas, layers: usize, strokes: usize, warps: usize, marks: usize) -> Result<(), Cause> {
    ensure!(canvas.width > 0 && canvas.height > 0, "the canvas is empty");
    budget("the canvas's longer side in pixels", canvas.width.max(canvas.height) as usize, limits::CANVAS_SIDE)?;
    budget("the number of layers", layers, limits::LAYERS)?;
    budget("the number of strokes", strokes, limits::STROKES)?;
    budget("the number of warps", warps, limits::WARPS)?;
    budget("the number of marks", marks, limits::MARKS)
}

fn completeness(manifest: &Manifest) -> Result<(), Cause> {
    let gaps = manifest.refusals.len();
    ensure!(!manifest.complete || gaps == 0, "it claims to be complete, and lists gaps");
    ensure!(manifest.complete || gaps > 0, "it claims to be incomplete, and lists no gaps");
    budget("the number of gaps", gaps, limits::GAPS)
}

fn counts(manifest: &Manifest, columns: Columns) -> Result<(), Cause> {
    let Manifest { stats, strokes, .. } = manifest;
    let marks = columns.floats.len();
    let counted: u64 = strokes.iter().map(|stroke| u64::from(stroke.count)).sum();
    ensure!(counted == marks as u64, "the strokes count {counted} marks, and there are {marks}");
    ensure!(stats.marks == marks, "the stats count {} marks, and there are {marks}", stats.marks);
    ensure!(
        stats.strokes == strokes.len(),
        "the stats count {} strokes, and there are {}",
        stats.strokes,
        strokes.len()
    );
    Ok(())
}

fn paths(manifest: &Manifest, columns: Columns) -> Result<(), Cause> {
    let needed = manifest.strokes.iter().filter(|stroke| stroke.has_path()).count();
    ensure!(needed == columns.paths.len(), "the strokes need {needed} paths, and there are {}", columns.paths.len());
    Ok(())
}

fn parts(manifest: &Manifest) -> Result<(), Cause> {
    let Manifest { alives, layers, strokes, warps, .. } = manifest;
    each("layers", layers, layer)?;
    each("strokes", strokes, |stroke| self::stroke(manifest, stroke))?;
    each("warps", warps, |warp| self::warp(manifest, warp))?;
    each("alives", alives, |alive| {
        part(manifest, alive, alive.layer, &alive.params)?;
        alive.scale.map(|scale| number("scale", scale, limits::ALIVE_SCALE)).transpose()?;
        center(alive.center)
    })?;
    ensure!(strokes.is_sorted_by_key(|stroke| stroke.layer), "the strokes are not in the order of their layers");
    ensure!(warps.is_sorted_by_key(|warp| warp.layer), "the warps are not in the order of their layers");
    ensure!(alives.is_sorted_by(|a, b| a.layer < b.layer), "the alives are not in order, one to a layer");
    Ok(())
}

fn each<T>(name: &str, items: &[T], check: impl Fn(&T) -> Result<(), Cause>) -> Result<(), Cause> {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).at(format_args!("{name}[{index}]")))
}

fn layer(layer: &Layer) -> Result<(), Cause> {
    number("opacity", layer.opacity, 0.0..=1.0)?;
    number("timeScale", layer.time_scale, -16.0..=16.0)?;
    number("timeOffsetMs", layer.time_offset_ms, -8.64e7..=8.64e7)
}

fn part(manifest: &Manifest, part: &impl Animated, layer: usize, params: &Params) -> Result<Needs, Cause> {
    let behavior = part.resolve()?;
    let needs = behavior.schema().needs;
    params.iter().try_for_each(|(name, &value)| is_rounded(name, value))?;
    ensure!(layer < manifest.layers.len(), "there is no layer {layer}");
    ensure!(needs != Needs::Photo || manifest.photo.is_some(), "{behavior} reads a photo, and none is named");
    Ok(needs)
}

pub fn stroke(manifest: &Manifest, stroke: &Stroke) -> Result<(), Cause> {
    let needs = part(manifest, stroke, stroke.layer, &stroke.params)?;
    ensure!(stroke.count > 0, "it has no marks");
    ensure!(stroke.center.is_some() == (needs == Needs::Center), "it has a center only if its behaviour needs one");
    stroke.center.map(center).transpose()?;
    stroke.links.map(|distance| number("links", distance, 1.0..=4096.0)).transpose()?;
    number("seed", stroke.seed, 0.0..=1.0)
}

pub fn warp(manifest: &Manifest, warp: &Warp) -> Result<(), Cause> {
    part(manifest, warp, warp.layer, &warp.params)?;
    warp.mask.decode().map(drop)
}

fn center(point: [f64; 2]) -> Result<(), Cause> {
    point.into_iter().try_for_each(|value| number("center", value, limits::COORDINATE))
}

fn number(name: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), Cause> {
    within(name, value, &range).and_then(|()| is_rounded(name, value))
}

/// Longer numbers might not survive a change of encoding.
fn is_rounded(name: &str, value: f64) -> Result<(), Cause> {
    ensure!(rounded(value) == value, "{name} is {value}, which has more than four decimal places");
    Ok(())
}

fn capabilities(manifest: &Manifest) -> Result<(), Cause> {
    let needed = manifest.needed_capabilities();
    match needed.symmetric_difference(&manifest.capabilities).next() {
        Some(it) if needed.contains(it) => Err(Cause::Invalid(format!("it needs the capability {it}, undeclared"))),
        Some(it) => Err(Cause::Invalid(format!("it declares the capability {it}, and does not need it"))),
        None => Ok(()),
    }
}

pub fn marks(stroke: usize, columns: Columns) -> Result<(), Cause> {
    let mut previous = None;
    for (index, (floats, bytes)) in columns.floats.iter().zip(columns.bytes).enumerate() {
        for (column, range) in FLOATS.iter().enumerate() {
            let value = floats[column].get();
            if !range.contains(&value) {
                return within(format_args!("marks[{index}].{}", COLUMNS[column]), value, range);
            }
        }
        let [.., shape, softness, _] = bytes.paint;
        ensure!(usize::from(shape) < Shape::ALL.len(), "marks[{index}].shape is {shape}, which is no shape");
        ensure!(softness < Mark::SOFTNESS_LEVELS, "marks[{index}].softIdx is {softness}, outside 0 to 3");
        ensure!(*bytes == ByteRow::after(previous, stroke, bytes.paint), "marks[{index}] has the wrong stroke index");
        previous = Some(bytes);
    }
    let mut coordinates = columns.paths.as_flattened().as_flattened().iter();
    coordinates.try_for_each(|value| within("a point of the path", value.get(), &COORDINATE))
}
