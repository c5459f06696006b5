//! PNG and JPEG files, decoded straight to RGBA8.

use std::io::Cursor;

use glam::UVec2;
use zune_core::bytestream::ZCursor;
use zune_core::colorspace::ColorSpace;
use zune_core::options::DecoderOptions;
use zune_jpeg::JpegDecoder;

use super::pixels::widen;
use crate::Cause;

/// The decoders' tables and the inflater's window.
const FIXED_WORKING_BYTES: u64 = 1 << 20;
/// The rows that either decoder holds at once, in bytes for each column of pixels.
const WORKING_BYTES_PER_COLUMN: u64 = 512;

#[derive(Clone, Copy, Debug)]
pub(super) enum Picture {
    Png,
    Jpeg { components: u8 },
}

impl Picture {
    /// Recognises a file by its signature, and reads its size.
    pub fn inspect(file: &[u8]) -> Result<(Self, UVec2), Cause> {
        match file {
            [0x89, b'P', b'N', b'G', ..] => {
                Ok((Self::Png, png_decoder(file).read_header_info().map_err(bad_png)?.size().into()))
            }
            [0xff, 0xd8, ..] => {
                let mut decoder = jpeg_decoder(file, false);
                decoder.decode_headers().map_err(bad_jpeg)?;
                let info = decoder.info().ok_or_else(|| bad_jpeg("it has no frame"))?;
                Ok((Self::Jpeg { components: info.components }, UVec2::new(info.width.into(), info.height.into())))
            }
            _ => Err(Cause::Unsupported("a picture that is neither PNG nor JPEG".into())),
        }
    }

    pub fn working_bytes(self, size: UVec2) -> u64 {
        let size = size.as_u64vec2();
        let coefficients = match self {
            Self::Png => 0,
            // A JPEG of several scans keeps two bytes for each sample, and the header does not always tell.
            Self::Jpeg { components } => size.element_product() * 2 * u64::from(components),
        };
        FIXED_WORKING_BYTES + size.x * WORKING_BYTES_PER_COLUMN + coefficients
    }

    /// Fills `texels`, which has four bytes for each pixel.
    pub fn decode(self, file: &[u8], strict: bool, mut texels: Vec<u8>) -> Result<Vec<u8>, Cause> {
        match self {
            Self::Png => {
                let frame = png_decoder(file).read_info().and_then(|mut reader| reader.next_frame(&mut texels));
                if frame.map_err(bad_png)?.color_type == png::ColorType::GrayscaleAlpha {
                    widen(&mut texels, |[gray, alpha]| [gray, gray, gray, alpha]);
                }
            }
            Self::Jpeg { .. } => decode_jpeg(jpeg_decoder(file, strict), &mut texels)?,
        }
        Ok(texels)
    }
}

fn png_decoder(file: &[u8]) -> png::Decoder<Cursor<&[u8]>> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

/// Unless it is `strict`, it makes what it can of damaged data.
pub(crate) fn jpeg_decoder(file: &[u8], strict: bool) -> JpegDecoder<ZCursor<&[u8]>> {
    // The size is judged by the caller, against the limits of this crate.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.set_strict_mode(strict).jpeg_set_out_colorspace(ColorSpace::RGBA);
    JpegDecoder::new_with_options(ZCursor::new(file), options)
}

/// Fills `texels` with RGBA.
pub(crate) fn decode_jpeg(mut decoder: JpegDecoder<ZCursor<&[u8]>>, texels: &mut [u8]) -> Result<(), Cause> {
    decoder.decode_headers().map_err(bad_jpeg)?;
    // The decoder adds alpha only while it converts colours.
    let is_rgb = decoder.input_colorspace() == Some(ColorSpace::RGB);
    if is_rgb {
        decoder.set_options(decoder.options().jpeg_set_out_colorspace(ColorSpace::RGB));
    }
    decoder.decode_into(texels).map_err(bad_jpeg)?;
    if is_rgb {
        widen(texels, |[r, g, b]| [r, g, b, u8::MAX]);
    }
    Ok(())
}

fn bad_png(error: png::DecodingError) -> Cause {
    Cause::Invalid(format!("bad PNG: {error}"))
}

pub(crate) fn bad_jpeg(error: impl std::fmt::Display) -> Cause {
    Cause::Invalid(format!("bad JPEG: {error}"))
}
