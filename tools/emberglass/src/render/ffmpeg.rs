//! Video, through the `ffmpeg` program.

use super::encode::{Clip, Encoder};
use anyhow::{Context, Result, ensure};
use emberglass_engine::Picture;
use emberglass_host::Running;
use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

pub struct Ffmpeg {
    process: Running,
}

impl Ffmpeg {
    pub fn start(clip: &Clip, file: &File) -> Result<Self> {
        // Every player reads 4:2:0, but it cannot hold an odd width or height.
        let is_even = clip.size.width.is_multiple_of(2) && clip.size.height.is_multiple_of(2);
        let child = Command::new("ffmpeg")
            .args(["-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba"])
            .args(["-video_size", &clip.size.to_string(), "-framerate", &clip.fps.to_string(), "-i", "-"])
            .args(["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-color_primaries", "bt709"])
            .args(["-color_trc", "iec61966-2-1", "-pix_fmt", if is_even { "yuv420p" } else { "yuv444p" }])
            // The file has no name yet, and MP4 must seek, which ffmpeg does only in what it opens itself.
            .args(["-crf", "18", "-movflags", "+faststart", "-f", "mp4", "-y", "/dev/stdout"])
            .stdin(Stdio::piped())
            .stdout(file.try_clone()?)
            .spawn();
        Ok(Self { process: Running(child.context("an .mp4 needs ffmpeg on PATH (on Debian, install ffmpeg)")?) })
    }

    /// Closes its input, and waits for it to end.
    fn wait(&mut self) -> Result<()> {
        let status = self.process.0.wait()?;
        ensure!(status.success(), "ffmpeg failed ({status})");
        Ok(())
    }
}

impl Encoder for Ffmpeg {
    fn add(&mut self, picture: Picture) -> Result<()> {
        let written = self.process.0.stdin.as_mut().context("ffmpeg has ended")?.write_all(&picture.rgba);
        if written.is_err() {
            self.wait()?;
        }
        Ok(written?)
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.wait()
    }
}
