//! What a walk over a whole PNG or JPEG file finds.

use std::fmt;

use glam::UVec2;
use image::metadata::Orientation;

use super::color::Declared;
use crate::error::ensure;
use crate::{Cause, limits};

/// A reason to refuse a sound file, which [`convert`](super::convert) can remove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// A PNG has this many bits a sample, and not eight.
    BitDepth(u8),
    /// A JPEG is in inks.
    Cmyk,
    /// It embeds an ICC profile.
    IccProfile,
    /// Its EXIF declares a colour space other than sRGB, or none that is calibrated.
    ExifColor,
    /// Its EXIF follows the pixels.
    LateExif,
    /// It has EXIF twice.
    DuplicateExif,
    /// Its EXIF cannot be read.
    DamagedExif,
    /// A PNG declares a tone curve other than sRGB's.
    Gamma,
    /// A PNG declares primaries other than sRGB's.
    Primaries,
    /// It describes a mastering display or light levels.
    HdrMetadata,
    /// It has a gain map.
    GainMap,
    /// It holds further pictures.
    MultipleImages,
    /// It has more than [`limits::CUSTOM_METADATA_BYTES`].
    LongMetadata,
    /// It has more than [`limits::CUSTOM_PIXELS`].
    ManyPixels,
}

impl fmt::Display for Objection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::BitDepth(bits) => return write!(formatter, "{bits}-bit samples"),
            Self::Cmyk => "CMYK colour",
            Self::IccProfile => "an ICC profile",
            Self::ExifColor => "an EXIF colour space other than sRGB",
            Self::LateExif => "EXIF after its pixels",
            Self::DuplicateExif => "duplicate EXIF",
            Self::DamagedExif => "damaged EXIF",
            Self::Gamma => "a gamma other than sRGB's",
            Self::Primaries => "primaries other than sRGB's",
            Self::HdrMetadata => "HDR metadata",
            Self::GainMap => "an HDR gain map",
            Self::MultipleImages => "multiple images (MPO)",
            Self::LongMetadata => return write!(formatter, "over {} bytes of metadata", limits::CUSTOM_METADATA_BYTES),
            Self::ManyPixels => return write!(formatter, "over {} pixels", limits::CUSTOM_PIXELS),
        })
    }
}

impl From<Objection> for Cause {
    fn from(objection: Objection) -> Self {
        Self::Unsupported(format!("a custom image with {objection}"))
    }
}

#[derive(Default)]
pub(super) struct Survey {
    pub is_jpeg: bool,
    /// As stored, before any orientation.
    pub size: UVec2,
    pub orientation: Option<Orientation>,
    pub color: Declared,
    /// Each once.
    pub objections: Vec<Objection>,
    pub metadata_bytes: usize,
    pub seen_exif: bool,
    pub seen_pixels: bool,
}

impl Survey {
    /// Fails for whatever conversion cannot mend.
    pub fn of(file: &[u8]) -> Result<Self, Cause> {
        limits::check("the image's size in bytes", file.len() as u64, limits::CUSTOM_FILE_BYTES)?;
        let mut survey = Self { is_jpeg: file.starts_with(super::jpeg::SIGNATURE), ..Self::default() };
        ensure!(survey.is_jpeg || file.starts_with(super::png::SIGNATURE), "this is neither a PNG nor a JPEG");
        let trailer = if survey.is_jpeg { survey.walk_jpeg(file)? } else { survey.walk_png(file)? };
        ensure!(survey.seen_pixels && survey.size.min_element() > 0, "the image has no pixels");
        let pixels = survey.size.as_u64vec2().element_product();
        limits::check("the image's longer side in pixels", survey.size.max_element().into(), limits::CUSTOM_SIDE)?;
        limits::check("the number of pixels", pixels, limits::CONVERTED_PIXELS)?;

        let has_more = contains(trailer, super::jpeg::SIGNATURE) || contains(trailer, super::png::SIGNATURE);
        let metadata_bytes = (survey.metadata_bytes + trailer.len()) as u64;
        survey.object_if(has_more, Objection::MultipleImages);
        survey.object_if(metadata_bytes > limits::CUSTOM_METADATA_BYTES, Objection::LongMetadata);
        survey.object_if(pixels > limits::CUSTOM_PIXELS, Objection::ManyPixels);
        Ok(survey)
    }

    pub fn object(&mut self, objection: Objection) {
        if !self.objections.contains(&objection) {
            self.objections.push(objection);
        }
    }

    pub fn object_if(&mut self, applies: bool, objection: Objection) {
        if applies {
            self.object(objection);
        }
    }

    /// Adobe's and Apple's gain maps announce themselves by these XMP namespaces.
    pub fn read_xmp(&mut self, packet: &[u8]) {
        self.object_if(contains(packet, b"/hdr-gain-map/") || contains(packet, b"/HDRGainMap/"), Objection::GainMap);
    }
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}
