//! `lanternforge clean`

use super::{StageFlags, complain, images, say_of};
use anyhow::{Context, Result, bail, ensure};
use emberglass_palette::Palette;
use indicatif::{ProgressBar, ProgressStyle};
use lanternforge::clean::{Note, clean};
use lanternforge::{files, preview::Stage, report, spec::Spec};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Clean {
    /// A PNG, JPEG or WebP, or a folder of them
    input: PathBuf,
    /// The spec. For a folder: one spec for all, or a folder with NAME.json for each NAME.png
    #[arg(long, value_name = "JSON")]
    spec: PathBuf,
    /// The indexed PNG to write, or the folder for them. <id>.meta.json and <id>.report.png go beside it
    #[arg(short, long, value_name = "PATH")]
    out: PathBuf,
    #[command(flatten)]
    stage: StageFlags,
}

/// One sprite to make.
struct Job {
    input: PathBuf,
    spec: Spec,
    output: PathBuf,
}

impl Clean {
    pub fn run(self, palette: &Palette) -> Result<()> {
        let stage = self.stage.stage(palette)?;
        if self.input.is_dir() {
            return run_all(&self.jobs()?, &stage, palette);
        }
        let job = Job { spec: files::parse(&self.spec, Spec::parse)?, input: self.input, output: self.out };
        job.run(&stage, palette)?.iter().for_each(|note| job.warn(note));
        Ok(())
    }

    /// A job for each image in the input folder. Subfolders are kept, and no two jobs share an output.
    fn jobs(&self) -> Result<Vec<Job>> {
        let outputs = self.out.canonicalize().ok();
        ensure!(
            outputs != self.input.canonicalize().ok(),
            "{}: sprites would replace their inputs",
            self.out.display()
        );
        let is_output = |path: &Path| {
            let is_nested =
                |outputs: &&PathBuf| self.input.canonicalize().is_ok_and(|input| outputs.starts_with(input));
            outputs
                .iter()
                .filter(is_nested)
                .any(|outputs| path.canonicalize().is_ok_and(|path| path.starts_with(outputs)))
        };
        let mut jobs: BTreeMap<PathBuf, Job> = BTreeMap::new();
        for input in images(&self.input, &[".png", ".jpg", ".jpeg", ".webp"])? {
            if is_output(&input) {
                continue;
            }
            let relative = input.strip_prefix(&self.input)?;
            let spec = if self.spec.is_dir() {
                files::parse(&self.spec.join(relative).with_extension("json"), Spec::parse)?
            } else {
                let id = relative.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                Spec { id, ..files::parse(&self.spec, Spec::parse)? }
            };
            let output = self.out.join(relative).with_file_name(format!("{}.png", spec.id));
            if let Some(other) = jobs.get(&output) {
                bail!("{} and {} would both become {}", other.input.display(), input.display(), output.display());
            }
            jobs.insert(output.clone(), Job { input, spec, output });
        }
        Ok(jobs.into_values().collect())
    }
}

/// Runs every job, even after one fails, and then reports on them in order.
fn run_all(jobs: &[Job], stage: &Stage, palette: &Palette) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} images, {eta} left")?;
    let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
    let results: Vec<_> = jobs.par_iter().map(|job| job.run(stage, palette)).inspect(|_| progress.inc(1)).collect();
    progress.finish_and_clear();
    for (job, result) in jobs.iter().zip(&results) {
        match result {
            Ok(notes) => notes.iter().for_each(|note| job.warn(note)),
            Err(error) => complain(error),
        }
    }
    let failed = results.iter().filter(|result| result.is_err()).count();
    ensure!(failed == 0, "{failed} of {} images failed", jobs.len());
    Ok(())
}

impl Job {
    fn run(&self, stage: &Stage, palette: &Palette) -> Result<Vec<Note>> {
        let picture = files::read_picture(&self.input)?;
        let (asset, mut notes) =
            clean(&picture, &self.spec, palette).with_context(|| self.input.display().to_string())?;
        notes.extend(report::contrast(&asset, stage));
        asset.write(&self.output, palette)?;
        let strip = report::strip(&picture, &asset, stage, palette)?;
        files::write_picture(&self.output.with_file_name(self.spec.id.clone() + report::SUFFIX), &strip)?;
        Ok(notes)
    }

    fn warn(&self, note: &Note) {
        say_of(&self.input, format_args!("warning: {note}"));
    }
}
