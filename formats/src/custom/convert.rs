//! Makes a custom image of a picture that would be refused, such as a phone's photo.

use std::fmt;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{PngDecoder, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageError, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace};
use zune_core::colorspace::ColorSpace;

use super::color::{inks_to_srgb, to_srgb};
use super::survey::Survey;
use super::{CustomImage, Objection};
use crate::files::Bytes;
use crate::texture::picture::{self, bad_jpeg, jpeg_decoder};
use crate::{Cause, Result, limits};

const JPEG_QUALITY: u8 = 95;

/// What [`convert`] did. It displays as `converted to 8-bit sRGB, because it had an ICC profile`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conversion {
    /// What the original had that a custom image may not. Never empty.
    pub objections: Vec<Objection>,
}

impl fmt::Display for Conversion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let halved = if self.objections.contains(&Objection::ManyPixels) { " at half size" } else { "" };
        let reasons: Vec<_> = self.objections.iter().map(Objection::to_string).collect();
        write!(formatter, "converted to 8-bit sRGB{halved}, because it had {}", reasons.join(" and "))
    }
}

/// The file itself if it meets the rules. Otherwise its first picture, upright, in sRGB and without metadata.
///
/// A PNG stays a PNG, and a JPEG a JPEG. Errors call the file `name`.
pub fn convert(name: &str, bytes: Bytes) -> Result<(CustomImage, Option<Conversion>)> {
    let survey = Survey::of(&bytes).map_err(|cause| cause.in_file(name))?;
    if survey.objections.is_empty() {
        return Ok((CustomImage::parse(name, bytes)?, None));
    }
    let converted = reencode(&bytes, &survey).map_err(|cause| cause.in_file(name))?;
    let image = CustomImage::parse(&format!("{name}, once converted"), converted.into())?;
    Ok((image, Some(Conversion { objections: survey.objections })))
}

fn reencode(file: &[u8], survey: &Survey) -> Result<Vec<u8>, Cause> {
    let mut picture = if survey.is_jpeg { decode_jpeg(file, survey)? } else { decode_png(file, survey)? };
    if survey.objections.contains(&Objection::ManyPixels) {
        picture = picture.thumbnail_exact(picture.width() / 2, picture.height() / 2);
    }
    if let Some(orientation) = survey.orientation {
        picture.apply_orientation(orientation);
    }
    let mut file = Vec::new();
    let written = if survey.is_jpeg {
        picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))
    } else {
        picture.write_with_encoder(PngEncoder::new(&mut file))
    };
    written.map(|()| file).map_err(invalid)
}

fn decode_png(file: &[u8], survey: &Survey) -> Result<DynamicImage, Cause> {
    let mut decoder = PngDecoder::with_limits(Cursor::new(file), metadata_limits()).map_err(invalid)?;
    let profile = survey.color.profile(decoder.icc_profile().map_err(invalid)?.as_deref())?;
    let picture = DynamicImage::from_decoder(decoder).map_err(invalid)?;
    let (has_alpha, has_color) = (picture.color().has_alpha(), picture.color().has_color());
    let picture: DynamicImage = match profile.filter(|profile| suits(profile, has_color)) {
        None => picture,
        // Linear light needs all 16 bits until it is encoded.
        Some(profile) if survey.objections.contains(&Objection::BitDepth(16)) => {
            let mut pixels = picture.into_rgba16();
            to_srgb(&mut pixels, &profile, ColorProfile::create_transform_16bit)?;
            pixels.into()
        }
        Some(profile) => {
            let mut pixels = picture.into_rgba8();
            to_srgb(&mut pixels, &profile, ColorProfile::create_transform_8bit)?;
            pixels.into()
        }
    };
    Ok(if has_alpha { picture.into_rgba8().into() } else { picture.into_rgb8().into() })
}

/// Bounds what compressed profiles and texts may inflate to.
fn metadata_limits() -> image::Limits {
    let mut bounds = image::Limits::no_limits();
    bounds.max_alloc = Some(limits::CUSTOM_FILE_BYTES);
    bounds
}

fn decode_jpeg(file: &[u8], survey: &Survey) -> Result<DynamicImage, Cause> {
    let mut decoder = jpeg_decoder(file, true);
    decoder.decode_headers().map_err(bad_jpeg)?;
    let profile = survey.color.profile(decoder.icc_profile().as_deref())?;
    let stored = decoder.input_colorspace().unwrap_or(ColorSpace::YCbCr);
    let is_inked = survey.objections.contains(&Objection::Cmyk);
    let profile = profile.filter(|profile| match is_inked {
        true => profile.color_space == DataColorSpace::Cmyk,
        false => suits(profile, stored != ColorSpace::Luma),
    });
    let mut pixels = RgbaImage::new(survey.size.x, survey.size.y);
    if is_inked && let Some(profile) = &profile {
        decoder.set_options(decoder.options().jpeg_set_out_colorspace(stored));
        decoder.decode_into(&mut pixels).map_err(bad_jpeg)?;
        pixels.pixels_mut().for_each(|pixel| pixel.0 = inks(pixel.0, stored));
        inks_to_srgb(&mut pixels, profile)?;
    } else {
        // Without a profile, the decoder's own mixing of inks is as good as any.
        picture::decode_jpeg(decoder, &mut pixels)?;
        profile.map_or(Ok(()), |profile| to_srgb(&mut pixels, &profile, ColorProfile::create_transform_8bit))?;
    }
    Ok(DynamicImage::from(pixels).into_rgb8().into())
}

/// Viewers ignore a profile that is for another kind of pixel.
fn suits(profile: &ColorProfile, has_color: bool) -> bool {
    profile.color_space == DataColorSpace::Rgb || profile.color_space == DataColorSpace::Gray && !has_color
}

/// JPEGs store CMYK inverted. YCCK inverts only black, and codes the other inks as if they were red, green and blue.
fn inks(pixel: [u8; 4], stored: ColorSpace) -> [u8; 4] {
    if stored != ColorSpace::YCCK {
        return pixel.map(|sample| !sample);
    }
    let (luma, blue, red) = (f32::from(pixel[0]), f32::from(pixel[1]) - 128.0, f32::from(pixel[2]) - 128.0);
    let chroma = [1.402 * red, -0.344_136 * blue - 0.714_136 * red, 1.772 * blue];
    let [cyan, magenta, yellow] = chroma.map(|difference| (luma + difference).round() as u8);
    [cyan, magenta, yellow, !pixel[3]]
}

fn invalid(error: ImageError) -> Cause {
    Cause::Invalid(error.to_string())
}
