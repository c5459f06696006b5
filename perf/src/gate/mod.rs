//! Deciding whether a run has grown past its baseline.

mod baseline;

pub use baseline::Baseline;

use crate::figures::{Figures, Record};
use anyhow::{Result, ensure};
use baseline::is_same_device;

/// The committed baseline.
pub const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/baseline.json");

/// What two runs must share for a figure to be comparable.
#[derive(Clone, Copy)]
enum Needs {
    Workload,
    Driver,
    Device,
}

struct Rule {
    name: &'static str,
    needs: Needs,
    allowed_percent: f64,
    read: fn(&Figures) -> Option<f64>,
}

const fn rule(name: &'static str, needs: Needs, allowed_percent: f64, read: fn(&Figures) -> Option<f64>) -> Rule {
    Rule { name, needs, allowed_percent, read }
}

const RULES: [Rule; 8] = [
    rule("passes", Needs::Workload, 2.0, |it| Some(it.passes)),
    rule("draws", Needs::Workload, 2.0, |it| Some(it.draws)),
    rule("fragments", Needs::Driver, 2.0, |it| Some(it.fragments? as f64)),
    rule("traffic_bytes", Needs::Workload, 2.0, |it| Some(it.traffic_bytes as f64)),
    rule("gpu_peak_bytes", Needs::Workload, 2.0, |it| Some(it.gpu_peak_bytes as f64)),
    rule("cpu_peak_bytes", Needs::Workload, 2.0, |it| Some(it.cpu_peak_bytes as f64)),
    rule("frame_ms", Needs::Device, 10.0, |it| Some(it.frame_ms)),
    rule("first_frame_ms", Needs::Device, 25.0, |it| Some(it.first_frame_ms)),
];

/// Compares `run` with an earlier one of the same workload, and returns the names of the figures that it could compare.
/// It fails, naming each, if any has grown too much.
pub fn compare(run: &Record, earlier: &Record, with_times: bool) -> Result<Vec<&'static str>> {
    let is_comparable = |rule: &&Rule| match rule.needs {
        Needs::Workload => true,
        Needs::Driver => run.driver == earlier.driver,
        Needs::Device => with_times && is_same_device(run, earlier),
    };
    let (mut compared, mut grown) = (Vec::new(), Vec::new());
    for Rule { name, allowed_percent, read, .. } in RULES.iter().filter(is_comparable) {
        let (Some(now), Some(before)) = (read(&run.figures), read(&earlier.figures)) else { continue };
        compared.push(*name);
        if now * 100.0 > before * (100.0 + allowed_percent) {
            grown.push(format!("{name} grew from {before} to {now}, which is more than {allowed_percent}%"));
        }
    }
    ensure!(grown.is_empty(), "the gate failed:\n  {}", grown.join("\n  "));
    Ok(compared)
}
