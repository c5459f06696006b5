//! Walks every chunk of a PNG, including those after its pixels.

use super::color::{SRGB_CHROMATICITIES, SRGB_CODE_POINTS, SRGB_GAMMA};
use super::survey::{Objection, Survey};
use crate::Cause;
use crate::error::ensure;

pub(super) const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

/// A chunk's length, type and checksum.
const FRAMING_BYTES: usize = 12;
/// Writers round sRGB's numbers differently. Chunks hold hundred-thousandths.
const TOLERANCE: u32 = 100;
/// The code points of the PQ and HLG curves.
const HDR_CURVES: [u8; 2] = [16, 18];

impl Survey {
    /// Returns what follows the image.
    pub(super) fn walk_png<'a>(&mut self, file: &'a [u8]) -> Result<&'a [u8], Cause> {
        let mut offset = SIGNATURE.len();
        loop {
            let (kind, data) = chunk(&file[offset..]).ok_or(Cause::Truncated { what: "a PNG chunk", offset })?;
            let is_first = offset == SIGNATURE.len();
            ensure!((kind == b"IHDR") == is_first, "the PNG must have one header, at its start");
            let checked = &file[offset + 4..][..4 + data.len()];
            offset += FRAMING_BYTES + data.len();
            let is_intact = file[offset - 4..offset] == crc32fast::hash(checked).to_be_bytes();
            ensure!(is_intact, "the PNG's {} chunk has a wrong checksum", kind.escape_ascii());
            match kind {
                b"IEND" => return Ok(&file[offset..]),
                b"IDAT" => self.seen_pixels = true,
                _ => self.read_chunk(kind, data)?,
            }
        }
    }

    fn read_chunk(&mut self, kind: &[u8; 4], data: &[u8]) -> Result<(), Cause> {
        self.metadata_bytes += data.len();
        let short = || Cause::Invalid(format!("the PNG's {} chunk is too short", kind.escape_ascii()));
        match kind {
            b"IHDR" => {
                self.size = words(data).ok_or_else(short)?.into();
                let bits = *data.get(8).ok_or_else(short)?;
                ensure!(matches!(bits, 1 | 2 | 4 | 8 | 16), "a PNG cannot have {bits}-bit samples");
                self.object_if(bits != 8, Objection::BitDepth(bits));
            }
            b"acTL" | b"fcTL" | b"fdAT" => return Err(Cause::Unsupported("an animated PNG".into())),
            b"sRGB" => self.color.srgb = true,
            b"iCCP" => self.object(Objection::IccProfile),
            b"gAMA" => {
                let [gamma] = words(data).ok_or_else(short)?;
                if gamma.abs_diff(SRGB_GAMMA) > TOLERANCE {
                    self.color.gamma = Some(gamma);
                    self.object(Objection::Gamma);
                }
            }
            b"cHRM" => {
                let points = words(data).ok_or_else(short)?;
                if points.iter().zip(SRGB_CHROMATICITIES).any(|(own, srgb)| own.abs_diff(srgb) > TOLERANCE) {
                    self.color.chromaticities = Some(points);
                    self.object(Objection::Primaries);
                }
            }
            b"cICP" => {
                let &[primaries, curve, _, full_range] = data.first_chunk().ok_or_else(short)?;
                if HDR_CURVES.contains(&curve) || full_range == 0 {
                    return Err(Cause::Unsupported("an HDR or narrow-range PNG".into()));
                }
                self.color.code_points = Some([primaries, curve]);
                self.object_if(primaries != SRGB_CODE_POINTS[0], Objection::Primaries);
                self.object_if(curve != SRGB_CODE_POINTS[1], Objection::Gamma);
            }
            // The drafts of the third edition ended these names in lower case.
            b"mDCV" | b"mDCv" | b"cLLI" | b"cLLi" => self.object(Objection::HdrMetadata),
            b"gmAP" | b"gdAT" => self.object(Objection::GainMap),
            b"eXIf" => self.read_exif(data),
            b"iTXt" => self.read_xmp(data),
            _ => {}
        }
        Ok(())
    }
}

/// The type and data of the chunk that `bytes` starts with, if all of it is there.
fn chunk(bytes: &[u8]) -> Option<(&[u8; 4], &[u8])> {
    let [length] = words(bytes)?;
    let (kind, rest) = bytes[4..].split_first_chunk()?;
    let (data, rest) = rest.split_at_checked(length as usize)?;
    (rest.len() >= 4).then_some((kind, data))
}

fn words<const N: usize>(bytes: &[u8]) -> Option<[u32; N]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(u32::from_be_bytes))
}
