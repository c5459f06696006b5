//! Walks every segment of a JPEG. A decoder would skip those that it has no use for.

use glam::UVec2;

use super::survey::{Objection, Survey};
use crate::Cause;
use crate::error::ensure;

pub(super) const SIGNATURE: &[u8] = &[0xff, START_OF_IMAGE, 0xff];

const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const APP1: u8 = 0xe1;
const APP2: u8 = 0xe2;

impl Survey {
    /// Returns what follows the image.
    pub(super) fn walk_jpeg<'a>(&mut self, file: &'a [u8]) -> Result<&'a [u8], Cause> {
        let mut offset = 2;
        loop {
            let truncated = |what| Cause::Truncated { what, offset };
            // Within a scan, 0xff is followed only by 0 or a restart marker; before a marker it may be repeated.
            let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
            let start = offset + file[offset..].windows(2).position(is_marker).ok_or(truncated("the JPEG's data"))?;
            let (marker, rest) = (file[start + 1], &file[start + 2..]);
            ensure!(marker != START_OF_IMAGE, "a second JPEG starts inside the first, at byte {start}");
            if marker == END_OF_IMAGE {
                return Ok(rest);
            }
            let segment = rest.first_chunk().and_then(|&length| rest.get(2..u16::from_be_bytes(length).into()));
            let segment = segment.ok_or(truncated("a JPEG segment"))?;
            self.read_segment(marker, segment)?;
            offset = start + 4 + segment.len();
        }
    }

    fn read_segment(&mut self, marker: u8, segment: &[u8]) -> Result<(), Cause> {
        let unsupported = |what: &str| Err(Cause::Unsupported(what.into()));
        match marker {
            0xc0..=0xc2 => {
                let &[bits, high_y, low_y, high_x, low_x, components, ..] = segment else {
                    return Err(Cause::Invalid("the JPEG's frame header is too short".into()));
                };
                ensure!(self.size == UVec2::ZERO, "the JPEG has two frames");
                if bits != 8 {
                    return unsupported(&format!("a JPEG with {bits}-bit samples"));
                }
                ensure!(matches!(components, 1 | 3 | 4), "the JPEG has {components} components");
                self.size = [[high_x, low_x], [high_y, low_y]].map(|side| u16::from_be_bytes(side).into()).into();
                self.object_if(components == 4, Objection::Cmyk);
            }
            0xc9..=0xcf => return unsupported("an arithmetic-coded JPEG"),
            0xc3 | 0xc5..=0xc7 => return unsupported("a lossless or hierarchical JPEG"),
            START_OF_SCAN => self.seen_pixels = true,
            0xe0..=0xef | 0xfe => self.read_metadata(marker, segment),
            _ => {}
        }
        Ok(())
    }

    fn read_metadata(&mut self, marker: u8, segment: &[u8]) {
        self.metadata_bytes += segment.len();
        match marker {
            APP1 if let [b'E', b'x', b'i', b'f', 0, _, tiff @ ..] = segment => self.read_exif(tiff),
            APP1 => self.read_xmp(segment),
            APP2 if segment.starts_with(b"ICC_PROFILE\0") => self.object(Objection::IccProfile),
            APP2 if segment.starts_with(b"MPF\0") => self.object(Objection::MultipleImages),
            APP2 if segment.starts_with(b"urn:iso:std:iso:ts:21496") => self.object(Objection::GainMap),
            _ => {}
        }
    }
}
