//! `emberglass render`: a picture or an animation, in a file.

mod encode;
mod ffmpeg;
mod soundtrack;
mod timeline;

use crate::flags::{INPUT_HELP, PlayerFlags, frame_rate};
use anyhow::{Context, Result};
use clap::Args;
use emberglass_engine::device::Extent;
use emberglass_engine::{Options, Step};
use emberglass_host::terminal::wrong_usage;
use emberglass_host::{Input, OutputFile, flags};
use encode::{Clip, Format};
use indicatif::{ProgressBar, ProgressFinish};
use soundtrack::Soundtrack;
use std::path::PathBuf;
use timeline::Timeline;

/// The most that `--time` or `--seconds` can be: a day.
const MOST_SECONDS: f64 = 86_400.0;
/// The seed is fixed, so that the same command gives the same picture.
const SEED: u64 = 0;

#[derive(Args)]
pub struct Render {
    #[arg(help = INPUT_HELP)]
    input: PathBuf,
    /// The file to write: .png, or with --seconds .gif, .apng or .mp4
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The size of the picture
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = flags::size)]
    size: Extent,
    /// The moment to draw, or to start the animation at
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds)]
    time: f64,
    /// The length of the animation
    #[arg(long, value_name = "S", value_parser = seconds)]
    seconds: Option<f64>,
    /// Steps a second, on the way to --time and in the animation
    #[arg(long, value_name = "N", default_value = "30", value_parser = frame_rate())]
    fps: u16,
    /// The sound that the content hears, from time 0
    #[arg(long, value_name = "FILE.wav")]
    audio: Option<PathBuf>,
    /// Where the pointer rests, from 0 to 1 from the top left
    #[arg(long, value_name = "X,Y", default_value = "0.5,0.5", value_parser = pointer)]
    pointer: [f32; 2],
    #[command(flatten)]
    player: PlayerFlags,
}

impl Render {
    pub fn run(self) -> Result<()> {
        let clip = self.clip().map_err(wrong_usage)?;
        let input = Input::resolve(&self.input)?;
        let soundtrack = self.audio.as_deref().map(Soundtrack::open).transpose()?;
        let output = OutputFile::create(&self.output)?;
        let content = input.open()?;
        let (options, _leases) = self.player.options(&content, self.size)?;
        let start = Step { pointer: self.pointer, ..Step::default() };
        let player =
            crate::flags::start(&self.player.device.open(None)?, &content, &Options { seed: SEED, start, ..options })?;
        let mut encoder = clip.encoder(output.file()).with_context(|| output.failure())?;
        let mut timeline = Timeline::new(player, soundtrack, self.pointer);

        let fps = f64::from(self.fps);
        // The margin keeps a rounding error from adding a step of no length.
        let earlier_frames = (self.time * fps - 1e-6).ceil() as u32;
        let progress = ProgressBar::new((earlier_frames + clip.frames).into()).with_finish(ProgressFinish::AndClear);
        for frame in progress.wrap_iter(0..earlier_frames + clip.frames) {
            match frame.checked_sub(earlier_frames) {
                None => timeline.pass_through(f64::from(frame) / fps)?,
                Some(shown) => {
                    let picture = timeline.picture_at(self.time + f64::from(shown) / fps)?;
                    encoder.add(picture).with_context(|| output.failure())?;
                }
            }
            progress.suspend(|| self.player.relay_messages(&mut timeline.player));
        }
        encoder.finish().with_context(|| output.failure())?;
        output.commit()
    }

    /// What the flags ask to be written, or why they cannot be met.
    fn clip(&self) -> Result<Clip, &'static str> {
        let format = Format::of(&self.output).ok_or("the output's name must end in .png, .gif, .apng or .mp4")?;
        let frames = match (format, self.seconds) {
            (Format::Png, None) => 1,
            (Format::Png, Some(_)) => return Err("a .png is one picture; with --seconds, write .gif, .apng or .mp4"),
            (_, None | Some(0.0)) => return Err("an animation needs a length: add --seconds S, with S above 0"),
            (Format::Gif, _) if self.fps > encode::MOST_GIF_FPS => return Err("a .gif cannot play at over 50 --fps"),
            (_, Some(seconds)) => (seconds * f64::from(self.fps)).round().max(1.0) as u32,
        };
        Ok(Clip { format, size: self.size, frames, fps: self.fps })
    }
}

fn seconds(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    seconds.ok_or_else(|| format!("expected seconds from 0 to {MOST_SECONDS}"))
}

fn pointer(text: &str) -> Result<[f32; 2], &'static str> {
    let part = |part: &str| part.trim().parse().ok().filter(|part| (0.0..=1.0).contains(part));
    let position = text.split_once(',').and_then(|(x, y)| Some([part(x)?, part(y)?]));
    position.ok_or("expected two numbers from 0 to 1, such as 0.25,0.75")
}
