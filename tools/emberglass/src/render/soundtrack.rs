//! A WAV file, heard as the picture plays.

use anyhow::{Context, Result};
use emberglass_engine::audio::{Analyzer, Spectrum};
use hound::{SampleFormat, WavReader};
use std::path::{Path, PathBuf};

/// Interleaved samples from -1 to 1.
type Samples = Box<dyn Iterator<Item = hound::Result<f32>>>;

pub struct Soundtrack {
    path: PathBuf,
    samples: Samples,
    channels: u16,
    rate: f64,
    /// The sampling instants that the analyser has heard.
    heard: u64,
    analyzer: Analyzer,
}

impl Soundtrack {
    pub fn open(path: &Path) -> Result<Self> {
        let reader = WavReader::open(path).with_context(|| unreadable(path))?;
        let spec = reader.spec();
        let analyzer = Analyzer::new(spec.sample_rate).with_context(|| unreadable(path))?;
        let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
        let samples: Samples = match spec.sample_format {
            SampleFormat::Float => Box::new(reader.into_samples()),
            SampleFormat::Int => Box::new(reader.into_samples::<i32>().map(move |it| Ok(it? as f32 / full_scale))),
        };
        Ok(Self {
            path: path.into(),
            samples,
            channels: spec.channels,
            rate: spec.sample_rate.into(),
            heard: 0,
            analyzer,
        })
    }

    /// The spectrum at `time`, which is `seconds` after the last one asked for. Past the file's end there is silence.
    pub fn spectrum_at(&mut self, time: f64, seconds: f64) -> Result<Spectrum> {
        while self.heard < (time * self.rate).round() as u64 {
            let pair = self.next_pair().with_context(|| unreadable(&self.path))?;
            self.analyzer.push(pair);
            self.heard += 1;
        }
        Ok(self.analyzer.advance(seconds as f32))
    }

    /// The first two channels. A single channel is heard on both sides.
    fn next_pair(&mut self) -> hound::Result<[f32; 2]> {
        let mut pair = [0.0; 2];
        for (channel, sample) in (0..self.channels).zip(&mut self.samples) {
            match (channel, sample?) {
                (0, sample) => pair = [sample; 2],
                (1, sample) => pair[1] = sample,
                _ => {}
            }
        }
        Ok(pair)
    }
}

fn unreadable(path: &Path) -> String {
    format!("{}: cannot read it as a WAV file", path.display())
}
