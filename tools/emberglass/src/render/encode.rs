//! Pictures to the bytes of a file, one frame at a time.

use super::ffmpeg::Ffmpeg;
use anyhow::Result;
use emberglass_engine::Picture;
use emberglass_engine::device::Extent;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

/// A GIF's delays are hundredths of a second, and viewers slow down any that is shorter than two.
pub const MOST_GIF_FPS: u16 = 50;
/// The quantiser looks at one pixel in this many.
const GIF_SAMPLING: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Apng,
    Gif,
    Mp4,
}

impl Format {
    /// The format that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "apng" => Some(Self::Apng),
            "gif" => Some(Self::Gif),
            "mp4" => Some(Self::Mp4),
            _ => None,
        }
    }
}

/// What is to be written.
pub struct Clip {
    pub format: Format,
    pub size: Extent,
    pub frames: u32,
    pub fps: u16,
}

/// Takes exactly the frames of its [`Clip`].
pub trait Encoder {
    fn add(&mut self, picture: Picture) -> Result<()>;

    fn finish(self: Box<Self>) -> Result<()>;
}

impl Clip {
    pub fn encoder<'a>(&self, file: &'a File) -> Result<Box<dyn Encoder + 'a>> {
        Ok(match self.format {
            Format::Png | Format::Apng => Box::new(Png::new(self, file)?),
            Format::Gif => Box::new(Gif::new(self, file)?),
            Format::Mp4 => Box::new(Ffmpeg::start(self, file)?),
        })
    }
}

struct Png<'a>(png::Writer<&'a File>);

impl<'a> Png<'a> {
    fn new(clip: &Clip, file: &'a File) -> Result<Self> {
        let mut encoder = png::Encoder::new(file, clip.size.width, clip.size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        if clip.format == Format::Apng {
            encoder.set_animated(clip.frames, 0)?;
            encoder.set_frame_delay(1, clip.fps)?;
        }
        Ok(Self(encoder.write_header()?))
    }
}

impl Encoder for Png<'_> {
    fn add(&mut self, picture: Picture) -> Result<()> {
        let pixels = picture.rgba.as_chunks().0.iter();
        let rgb = Vec::from_iter(pixels.map(|&[red, green, blue, _]| [red, green, blue]));
        Ok(self.0.write_image_data(rgb.as_flattened())?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.0.finish()?)
    }
}

struct Gif<'a> {
    encoder: gif::Encoder<BufWriter<&'a File>>,
    size: [u16; 2],
    fps: u64,
    written: u64,
}

impl<'a> Gif<'a> {
    fn new(clip: &Clip, file: &'a File) -> Result<Self> {
        let size @ [width, height] = [clip.size.width.try_into()?, clip.size.height.try_into()?];
        let mut encoder = gif::Encoder::new(BufWriter::new(file), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, size, fps: clip.fps.into(), written: 0 })
    }
}

impl Encoder for Gif<'_> {
    fn add(&mut self, mut picture: Picture) -> Result<()> {
        let mut frame = gif::Frame::from_rgba_speed(self.size[0], self.size[1], &mut picture.rgba, GIF_SAMPLING);
        // Rounding each frame's start, and not its delay, keeps the whole at its true length.
        let start = |frame: u64| frame * 100 / self.fps;
        frame.delay = (start(self.written + 1) - start(self.written)) as u16;
        self.written += 1;
        Ok(self.encoder.write_frame(&frame)?)
    }

    fn finish(self: Box<Self>) -> Result<()> {
        Ok(self.encoder.into_inner()?.flush()?)
    }
}
