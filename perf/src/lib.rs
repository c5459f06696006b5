//! The `perf` harness: it times a scene, counts its work, and compares both with a baseline.

mod capture;
mod figures;
mod gate;
mod measure;
mod run;
mod scene;
mod unit;

pub use measure::Tracer;

use anyhow::{Context, Result};
use clap::Parser;
use std::path::PathBuf;
use std::process::ExitCode;

/// Times scenes, counts their work, and fails when it grows
#[derive(Parser)]
#[command(name = "perf", after_help = "Exit status: 0 done, 1 failed or over the baseline, 2 wrong usage.")]
enum Command {
    /// Play a scene offscreen, and print its figures
    Run(run::Run),
    /// Write the stand-in for the miku scene into a folder
    StandIn { folder: PathBuf },
}

/// Runs the command line. Only `perf-traced` has a tracer.
pub fn main(tracer: Option<&mut dyn Tracer>) -> ExitCode {
    emberglass_host::terminal::conclude(match Command::parse() {
        Command::Run(command) => command.run(tracer),
        Command::StandIn { folder } => scene::write_stand_in(&folder),
    })
}

/// Cargo's target folder, which holds this program as `PROFILE/perf`.
fn target_folder() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.ancestors().nth(2).context("perf must be run from Cargo's target folder")?.into())
}
