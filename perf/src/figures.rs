//! What a run finds. These names are the JSON's, in output and in baselines alike.

use crate::scene::Source;
use serde::{Deserialize, Serialize};

/// One run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    pub workload: Workload,
    pub device: String,
    pub driver: String,
    #[serde(flatten)]
    pub figures: Figures,
}

/// Everything that decides how much work a run does. Only runs of the same workload are compared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Workload {
    pub scene: String,
    pub source: Source,
    pub backend: String,
    pub size: String,
    pub frames: u32,
    pub exact: bool,
    pub reference: bool,
    /// Whether `--limits` held the device back.
    pub limited: bool,
    pub block_compression: bool,
}

/// Times, means a frame, and peaks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figures {
    pub first_frame_ms: f64,
    pub frame_ms: f64,
    pub frame_ms_p99: f64,
    pub submit_ms: f64,
    /// Absent without a GLES driver.
    pub unit_ms: Option<f64>,
    pub passes: f64,
    pub draws: f64,
    /// Absent where the driver does not count them.
    pub fragments: Option<u64>,
    pub traffic_bytes: u64,
    pub gpu_peak_bytes: u64,
    pub cpu_peak_bytes: u64,
    /// Absent where the system has no `/proc`.
    pub rss_peak_bytes: Option<u64>,
}

/// Rounds to four decimal places, which is finer than any figure is known.
pub fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// A time in milliseconds.
pub fn milliseconds(time: std::time::Duration) -> f64 {
    rounded(time.as_secs_f64() * 1e3)
}
