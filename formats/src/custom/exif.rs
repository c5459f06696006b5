//! The orientation and the colour space in EXIF.

use exif::{In, Reader, Tag, Value};
use image::metadata::Orientation;

use super::survey::{Objection, Survey};

/// The most that a JPEG segment holds, and so the most that cameras write.
const MAX_BYTES: usize = 1 << 16;
const SRGB: u32 = 1;
/// Not in the standard, but some cameras write it.
const ADOBE_RGB: u32 = 2;

impl Survey {
    pub(super) fn read_exif(&mut self, tiff: &[u8]) {
        self.object_if(self.seen_pixels, Objection::LateExif);
        if std::mem::replace(&mut self.seen_exif, true) {
            return self.object(Objection::DuplicateExif);
        }
        self.object_if(tiff.len() > MAX_BYTES, Objection::DamagedExif);
        let read = Reader::new().continue_on_error(true).read_raw(tiff[..tiff.len().min(MAX_BYTES)].to_vec());
        let read = read.or_else(|error| {
            self.object(Objection::DamagedExif);
            error.distill_partial_result(drop)
        });
        let Ok(exif) = read else { return };
        let field = |tag| exif.get_field(tag, In::PRIMARY).map(|field| &field.value);

        // Some phones write 0 for an orientation that they do not know.
        let orientation = field(Tag::Orientation).map(|value| value.get_uint(0)).filter(|code| *code != Some(0));
        self.orientation = orientation.and_then(|code| Orientation::from_exif(code?.try_into().ok()?));
        self.object_if(orientation.is_some() && self.orientation.is_none(), Objection::DamagedExif);

        let space = field(Tag::ColorSpace).map_or(Some(SRGB), |value| value.get_uint(0));
        let is_r03 = matches!(field(Tag::InteroperabilityIndex), Some(Value::Ascii(words)) if *words == [b"R03"]);
        self.color.adobe_rgb = is_r03 || space == Some(ADOBE_RGB);
        self.object_if(is_r03 || space != Some(SRGB), Objection::ExifColor);
    }
}
