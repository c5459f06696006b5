//! A stored rectangle of pixels. It can be made only from data that could fill its size.

use bytes::Bytes;
use glam::{UVec2, Vec2Swizzles};
use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};

use super::picture::Picture;
use super::{StoredFormat, TexelFormat};
use crate::error::ensure;
use crate::{Cause, limits};

/// No byte of LZ4 stands for more than this many.
const LZ4_MAX_RATIO: u64 = 255;
/// Deflate's greatest ratio at one bit a pixel, which no JPEG passes either.
const PICTURE_MAX_PIXELS_PER_BYTE: u64 = 1032 * 8;
const HALF_FLOAT_ONE: u16 = 0x3c00;

#[derive(Clone)]
pub(super) struct Pixels {
    pub size: UVec2,
    encoding: Encoding,
    pub data: Bytes,
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Raw(StoredFormat),
    Lz4(StoredFormat),
    Picture(Picture),
    /// A picture that is refused if it is damaged, and that is turned upright.
    Strict(Picture, Orientation),
    Video,
}

impl std::fmt::Debug for Pixels {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} {:?} in {} bytes", self.size, self.encoding, self.data.len())
    }
}

impl Pixels {
    pub fn raw(format: StoredFormat, size: UVec2, data: Bytes) -> Result<Self, Cause> {
        check_length(format, size, data.len() as u64)?;
        Self::new(size, Encoding::Raw(format), data)
    }

    pub fn lz4(format: StoredFormat, size: UVec2, unpacked: u32, data: Bytes) -> Result<Self, Cause> {
        let (packed, unpacked) = (data.len() as u64, u64::from(unpacked));
        check_length(format, size, unpacked)?;
        ensure!(unpacked <= packed * LZ4_MAX_RATIO, "{packed} bytes of LZ4 cannot unpack to {unpacked}");
        Self::new(size, Encoding::Lz4(format), data)
    }

    pub fn picture(data: Bytes) -> Result<Self, Cause> {
        let (picture, size) = inspect(&data)?;
        Self::new(size, Encoding::Picture(picture), data)
    }

    pub fn strict_picture(data: Bytes, orientation: Orientation) -> Result<Self, Cause> {
        let (picture, size) = inspect(&data)?;
        Self::new(turn(size, orientation), Encoding::Strict(picture, orientation), data)
    }

    pub fn video(size: UVec2, data: Bytes) -> Result<Self, Cause> {
        Self::new(size, Encoding::Video, data)
    }

    fn new(size: UVec2, encoding: Encoding, data: Bytes) -> Result<Self, Cause> {
        let pixels = Self { size, encoding, data };
        ensure!(size.min_element() > 0, "a mip is empty: {size} pixels");
        limits::check("a mip's longer side in pixels", size.max_element().into(), limits::TEXTURE_SIDE)?;
        limits::check("a mip's decoded size in bytes", pixels.decoded_bytes(), limits::MIP_BYTES)?;
        Ok(pixels)
    }

    pub fn format(&self) -> TexelFormat {
        match self.encoding {
            Encoding::Raw(format) | Encoding::Lz4(format) => format.texel_format(),
            Encoding::Picture(_) | Encoding::Strict(..) | Encoding::Video => TexelFormat::Rgba8,
        }
    }

    pub fn decoded_bytes(&self) -> u64 {
        self.format().bytes(self.size)
    }

    pub fn working_bytes(&self) -> u64 {
        match self.encoding {
            Encoding::Picture(picture) => picture.working_bytes(self.size),
            // Turning makes a second copy, after the decoder has gone.
            Encoding::Strict(picture, orientation) => {
                let copy = if is_quarter_turn(orientation) { self.decoded_bytes() } else { 0 };
                picture.working_bytes(turn(self.size, orientation)).max(copy)
            }
            _ => 0,
        }
    }

    pub fn video_file(&self) -> Option<&Bytes> {
        matches!(self.encoding, Encoding::Video).then_some(&self.data)
    }

    /// Texels that are stored ready for upload are shared; all others are written once, straight into the result.
    pub fn decode(&self) -> Result<Bytes, Cause> {
        let length = self.decoded_bytes() as usize;
        let blank = || vec![0; length];
        let texels = match self.encoding {
            Encoding::Raw(_) if self.data.len() == length => return Ok(self.data.clone()),
            Encoding::Raw(format) => {
                let mut texels = blank();
                texels[..self.data.len()].copy_from_slice(&self.data);
                add_alpha(format, texels)
            }
            Encoding::Lz4(format) => {
                let (mut texels, stored) = (blank(), format.bytes(self.size) as usize);
                let unpacked = lz4_flex::block::decompress_into(&self.data, &mut texels[..stored]);
                let unpacked = unpacked.map_err(|error| Cause::Invalid(format!("bad LZ4 data: {error}")))?;
                ensure!(unpacked == stored, "LZ4 data unpacks to {unpacked} bytes and not {stored}");
                add_alpha(format, texels)
            }
            Encoding::Picture(picture) => picture.decode(&self.data, false, blank())?,
            Encoding::Strict(picture, orientation) => {
                let stored = turn(self.size, orientation);
                let pixels = RgbaImage::from_raw(stored.x, stored.y, picture.decode(&self.data, true, blank())?);
                let mut pixels = DynamicImage::from(pixels.expect("the texels fill the size"));
                pixels.apply_orientation(orientation);
                pixels.into_bytes()
            }
            Encoding::Video => return Err(Cause::Unsupported("a video texture".into())),
        };
        Ok(texels.into())
    }
}

fn inspect(data: &[u8]) -> Result<(Picture, UVec2), Cause> {
    let (picture, size) = Picture::inspect(data)?;
    let plausible = size.as_u64vec2().element_product() <= data.len() as u64 * PICTURE_MAX_PIXELS_PER_BYTE;
    ensure!(plausible, "a picture of {} bytes cannot hold {size} pixels", data.len());
    Ok((picture, size))
}

fn is_quarter_turn(orientation: Orientation) -> bool {
    use Orientation::*;
    matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH)
}

/// The upright size of a stored picture, or the stored size of an upright one.
fn turn(size: UVec2, orientation: Orientation) -> UVec2 {
    if is_quarter_turn(orientation) { size.yx() } else { size }
}

fn check_length(format: StoredFormat, size: UVec2, length: u64) -> Result<(), Cause> {
    let needed = format.bytes(size);
    ensure!(length == needed, "a {format:?} mip of {size} pixels takes {needed} bytes, but has {length}");
    Ok(())
}

fn add_alpha(format: StoredFormat, mut texels: Vec<u8>) -> Vec<u8> {
    match format {
        StoredFormat::Rgb8 => widen(&mut texels, |[r, g, b]| [r, g, b, u8::MAX]),
        StoredFormat::Rgb565 => widen(&mut texels, |bytes| {
            let bits = u32::from(u16::from_le_bytes(bytes));
            let channel = |shift: u32, max: u32| ((((bits >> shift) & max) * 255 + max / 2) / max) as u8;
            [channel(11, 31), channel(5, 63), channel(0, 31), u8::MAX]
        }),
        StoredFormat::Rgb16Float => widen(&mut texels, |[r0, r1, g0, g1, b0, b1]| {
            let [a0, a1] = HALF_FLOAT_ONE.to_le_bytes();
            [r0, r1, g0, g1, b0, b1, a0, a1]
        }),
        _ => {}
    }
    texels
}

/// Spreads the narrow pixels at the start of `texels` over all of it. Going backwards, none is overwritten unread.
pub(super) fn widen<const NARROW: usize, const WIDE: usize>(
    texels: &mut [u8],
    convert: impl Fn([u8; NARROW]) -> [u8; WIDE],
) {
    for index in (0..texels.len() / WIDE).rev() {
        texels.as_chunks_mut().0[index] = convert(texels.as_chunks().0[index]);
    }
}
