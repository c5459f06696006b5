//! Playing a scene against the clock.

use crate::figures::{Figures, milliseconds, rounded};
use anyhow::Result;
use emberglass_engine::audio::{BANDS, Spectrum};
use emberglass_engine::device::FrameMeasurement;
use emberglass_engine::{FrameStats, Gpu, Memory, Options, Player, Step};
use emberglass_host::Input;
use std::sync::Arc;
use std::time::{Duration, Instant};

const FPS: u32 = 30;
/// Timing starts at 5 s of scene time, when particle systems have filled.
const FIRST_TIMED_FRAME: u32 = 5 * FPS;
/// The frames before that which are drawn, so that the driver has compiled and allocated all that it will.
const WARM_UP_FRAMES: u32 = FPS;
/// Queries can slow a driver, so fragments are counted over at most this many frames after the timed ones.
const COUNTED_FRAMES: u32 = FPS;

/// Hears of every frame that is played.
pub trait Tracer {
    /// The GPU has finished a frame of these passes.
    fn passes(&mut self, gpu: &Gpu, names: &[Arc<str>], measurement: &FrameMeasurement) -> Result<()>;

    /// A frame is over, whether or not it had anything to draw.
    fn end_frame(&mut self, gpu: &Gpu);
}

/// What one frame took.
struct Sample {
    whole: Duration,
    before_backend: Duration,
    stats: FrameStats,
}

struct Playback<'a, 't> {
    gpu: &'a Gpu,
    player: Player,
    tracer: Option<&'t mut dyn Tracer>,
    /// The number of the next frame.
    frame: u32,
    measurement: FrameMeasurement,
}

/// Times `frames` frames, and returns the figures, less the unit, with the scene's gaps.
pub fn measure(
    gpu: &Gpu,
    input: &Input,
    options: &Options,
    frames: u32,
    tracer: Option<&mut dyn Tracer>,
) -> Result<(Figures, Vec<String>)> {
    let start = Instant::now();
    let player = Player::new(gpu, &input.open()?, options)?;
    let mut playback = Playback { gpu, player, tracer, frame: 0, measurement: FrameMeasurement::default() };
    playback.play(false)?;
    let first_frame = start.elapsed();

    playback.warm_up()?;
    let mut samples = (0..frames).map(|_| playback.play(false)).collect::<Result<Vec<_>>>()?;
    samples.sort_by_key(|sample| sample.whole);
    let mean_time = |of: fn(&Sample) -> Duration| milliseconds(samples.iter().map(of).sum::<Duration>() / frames);
    let mean = |of: fn(&FrameStats) -> f64| samples.iter().map(|it| of(&it.stats)).sum::<f64>() / f64::from(frames);
    let figures = Figures {
        first_frame_ms: milliseconds(first_frame),
        frame_ms: mean_time(|sample| sample.whole),
        frame_ms_p99: milliseconds(samples[(samples.len() * 99).div_ceil(100) - 1].whole),
        submit_ms: mean_time(|sample| sample.before_backend),
        unit_ms: None,
        passes: rounded(mean(|stats| stats.passes.into())),
        draws: rounded(mean(|stats| stats.draws.into())),
        fragments: playback.mean_fragments(frames.min(COUNTED_FRAMES))?,
        traffic_bytes: mean(|stats| stats.traffic_bytes as f64).round() as u64,
        gpu_peak_bytes: gpu.accountant().usage(Memory::Gpu).peak,
        cpu_peak_bytes: gpu.accountant().usage(Memory::Cpu).peak,
        rss_peak_bytes: peak_resident_bytes(),
    };
    Ok((figures, playback.player.report().gaps.clone()))
}

impl Playback<'_, '_> {
    fn warm_up(&mut self) -> Result<()> {
        while self.frame < FIRST_TIMED_FRAME - WARM_UP_FRAMES {
            let step = self.next_step();
            self.player.advance(&step)?;
        }
        (0..WARM_UP_FRAMES).try_for_each(|_| self.play(false).map(drop))
    }

    /// Plays the next frame, and waits for the GPU. With `measure`, it also fills `self.measurement`.
    fn play(&mut self, measure: bool) -> Result<Sample> {
        let (step, measure) = (self.next_step(), measure || self.tracer.is_some());
        let start = Instant::now();
        self.player.advance(&step)?;
        let stats = self.player.record()?;
        let before_backend = start.elapsed();
        if stats.is_some() {
            self.player.submit(measure)?;
            self.gpu.wait_idle()?;
        }
        let whole = start.elapsed();

        if measure && stats.is_some() {
            let names = self.player.measurement(&mut self.measurement)?;
            if let Some(tracer) = &mut self.tracer {
                tracer.passes(self.gpu, names, &self.measurement)?;
            }
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.end_frame(self.gpu);
        }
        Ok(Sample { whole, before_backend, stats: stats.unwrap_or_default() })
    }

    fn mean_fragments(&mut self, frames: u32) -> Result<Option<u64>> {
        let mut total = 0;
        for _ in 0..frames {
            if self.play(true)?.stats.passes > 0 {
                let Some(fragments) = self.measurement.fragments else { return Ok(None) };
                total += fragments;
            }
        }
        Ok(Some(total / u64::from(frames)))
    }

    fn next_step(&mut self) -> Step {
        let time = f64::from(self.frame) / f64::from(FPS);
        let seconds = if self.frame == 0 { 0.0 } else { 1.0 / f64::from(FPS) };
        self.frame += 1;
        let still = Step::default();
        Step { seconds, spectrum: test_spectrum(time), local_time: still.local_time + time, ..still }
    }
}

/// Waves that run through the bands, one way on each side. Every band moves, and none is ever silent.
fn test_spectrum(time: f64) -> Spectrum {
    let wave = |radians_a_second: f64| {
        let phase = move |band: usize| radians_a_second * time + 20.0 * band as f64 / BANDS as f64;
        std::array::from_fn(|band| (0.55 + 0.45 * phase(band).sin()) as f32)
    };
    Spectrum { left: wave(5.0), right: wave(-7.0) }
}

fn peak_resident_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
}
