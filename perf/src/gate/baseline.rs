//! Files of earlier runs.

use crate::figures::Record;
use anyhow::{Context, Result};
use emberglass_host::OutputFile;
use std::io::Write;
use std::path::Path;

/// At most one record for each workload on each device and driver.
#[derive(Default)]
pub struct Baseline(Vec<Record>);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let parse = || -> Result<_> {
            Ok(serde_json::from_str(std::fs::read_to_string(path)?.trim_start_matches('\u{feff}'))?)
        };
        parse().map(Self).with_context(|| format!("cannot read the baseline {}", path.display()))
    }

    /// As [`read`](Self::read), but a file that does not exist has no records.
    pub fn read_or_empty(path: &Path) -> Result<Self> {
        if path.exists() { Self::read(path) } else { Ok(Self::default()) }
    }

    /// The record of the same workload that has most in common with `run`.
    pub fn closest(&self, run: &Record) -> Option<&Record> {
        let candidates = self.0.iter().filter(|record| record.workload == run.workload);
        candidates.max_by_key(|record| (record.driver == run.driver, record.device == run.device))
    }

    /// Adds `run`, in place of any like it, and writes every record to `output`.
    pub fn save(mut self, run: &Record, output: OutputFile) -> Result<()> {
        match self.0.iter_mut().find(|record| record.workload == run.workload && is_same_device(record, run)) {
            Some(record) => *record = run.clone(),
            None => self.0.push(run.clone()),
        }
        writeln!(output.file(), "{}", serde_json::to_string_pretty(&self.0)?).with_context(|| output.failure())?;
        output.commit()
    }
}

pub fn is_same_device(a: &Record, b: &Record) -> bool {
    a.device == b.device && a.driver == b.driver
}
