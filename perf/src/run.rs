//! `perf run`.

use crate::figures::{Record, Workload};
use crate::gate::{self, Baseline};
use crate::scene::{Scene, Source};
use crate::{Tracer, capture, measure, unit};
use anyhow::{Context, Result};
use clap::Args;
use emberglass_engine::Options;
use emberglass_engine::device::Extent;
use emberglass_host::flags::{self, DeviceFlags, RulesFlags};
use emberglass_host::{OutputFile, steam, terminal};
use serde_json::Value;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Run {
    /// miku, or anything that emberglass takes as INPUT
    #[arg(long, value_name = "NAME|PATH")]
    scene: PathBuf,
    /// The size of the picture
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = flags::size)]
    size: Extent,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value = "120", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    #[command(flatten)]
    device: DeviceFlags,
    #[command(flatten)]
    rules: RulesFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Record this run in a baseline file, instead of gating it
    #[arg(long, value_name = "FILE", group = "purpose")]
    save: Option<PathBuf>,
    /// Gate against this file and not the committed baseline; on the same device, gate times too
    #[arg(long, value_name = "FILE", group = "purpose")]
    against: Option<PathBuf>,
    /// Save a Tracy capture of the run
    #[arg(long, value_name = "FILE", group = "purpose")]
    tracy: Option<PathBuf>,
}

impl Run {
    pub fn run(self, tracer: Option<&mut dyn Tracer>) -> Result<()> {
        let scene = Scene::find(&self.scene)?;
        if tracer.is_some() {
            self.play(&scene, tracer)?;
            terminal::note("not gated: the run was traced");
            return Ok(());
        }
        scene.prepare()?;
        match (&self.tracy, &self.save) {
            (Some(path), _) => capture::record(path),
            (_, Some(path)) => self.play_and_save(&scene, path),
            _ => self.play_and_gate(&scene),
        }
    }

    fn play_and_save(&self, scene: &Scene, path: &Path) -> Result<()> {
        let (output, baseline) = (OutputFile::create(path)?, Baseline::read_or_empty(path)?);
        baseline.save(&self.play(scene, None)?, output)?;
        terminal::note(format_args!("not gated: saved in {}", path.display()));
        Ok(())
    }

    fn play_and_gate(&self, scene: &Scene) -> Result<()> {
        let path = self.against.as_deref().unwrap_or(Path::new(gate::COMMITTED));
        let baseline = if self.against.is_some() { Baseline::read(path) } else { Baseline::read_or_empty(path) }?;
        let run = self.play(scene, None)?;
        terminal::note(match baseline.closest(&run) {
            _ if self.rules.reference => "not gated: --reference never is".to_owned(),
            None => format!("not gated: {} has no run of this scene with these settings", path.display()),
            Some(earlier) => {
                let compared = gate::compare(&run, earlier, self.against.is_some());
                format!("gate passed: {}", compared.with_context(|| path.display().to_string())?.join(", "))
            }
        });
        Ok(())
    }

    /// Measures the scene, and prints what was found.
    fn play(&self, scene: &Scene, tracer: Option<&mut dyn Tracer>) -> Result<Record> {
        let options = Options {
            size: self.size,
            rules: self.rules.rules(),
            partial: true,
            // Our own scenes must give the same counts with or without Steam.
            assets: match scene.source {
                Source::StandIn | Source::BuiltIn => None,
                Source::Workshop | Source::File => steam::assets(None)?,
            },
            ..Options::default()
        };
        let gpu = self.device.open(None)?;
        let (mut figures, gaps) = measure::measure(&gpu, &scene.input, &options, self.frames, tracer)?;
        let info = gpu.info().clone();
        drop(gpu);
        figures.unit_ms = unit::measure().context("cannot time the unit")?;

        let workload = Workload {
            scene: self.scene.display().to_string(),
            source: scene.source,
            backend: info.backend.to_string(),
            size: self.size.to_string(),
            frames: self.frames,
            exact: self.rules.exact,
            reference: self.rules.reference,
            limited: self.device.cap.limits.is_some(),
            block_compression: info.limits.block_compression,
        };
        let record = Record { workload, device: info.name, driver: info.driver, figures };
        self.print(&record, gaps)?;
        Ok(record)
    }

    fn print(&self, record: &Record, gaps: Vec<String>) -> Result<()> {
        terminal::note_gaps(&gaps);
        let mut json = serde_json::to_value(record)?;
        if self.json {
            json["gaps"] = gaps.into();
            return terminal::print(format_args!("{json:#}"));
        }
        json.as_object().into_iter().flatten().try_for_each(|(name, value)| match value {
            Value::String(text) => terminal::print(format_args!("{name:18} {text}")),
            value => terminal::print(format_args!("{name:18} {value}")),
        })
    }
}
