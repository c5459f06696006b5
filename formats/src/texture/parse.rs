//! The headers of a `.tex` file.

use bytes::Bytes;
use glam::UVec2;

use super::mip::{Mip, Patch};
use super::pixels::Pixels;
use super::{Image, RAW_ENCODING, Sampling, SpriteTable, StoredFormat, Texture, Variant, flag};
use crate::Cause;
use crate::binary::{Reader, version};
use crate::error::ensure;
use crate::json::{self, Fields, FromValue};
use crate::limits::{TEXTURE_PARTS, TEXTURE_SIDE};
use crate::project::UserBinding;

/// What the header says about how every mip is stored.
struct Container {
    version: u32,
    format: StoredFormat,
    encoding: u32,
    video: bool,
    has_variants: bool,
}

pub(super) fn texture(name: &str, bytes: Bytes) -> Result<Texture, Cause> {
    let reader = &mut Reader::new(bytes);
    tag(reader, "TEXV", 5..=5)?;
    tag(reader, "TEXI", 1..=1)?;
    let number = reader.u32("the format")?;
    let format = StoredFormat::ALL.into_iter().find(|format| *format as u32 == number);
    let format = format.ok_or_else(|| Cause::Unsupported(format!("pixel format {number}")))?;
    let flags = reader.u32("the flags")?;
    let has = |flag| flags & flag != 0;
    // The mips know their own size, and PNG and JPEG ones lack the padding that is claimed here.
    reader.pair("the storage size")?;
    let image_size = reader.pair("the image size")?;
    reader.u32("the header")?;

    let version = tag(reader, "TEXB", 1..=4)?;
    let image_count = reader.count("the number of images", TEXTURE_PARTS)?;
    ensure!(image_count > 0, "the texture has no image");
    let encoding = if version >= 3 { reader.u32("the encoding")? } else { RAW_ENCODING };
    let variant_count = if version >= 4 { reader.count("the number of variants", TEXTURE_PARTS)? } else { 0 };
    let variants = (0..variant_count).map(|_| variant(reader)).collect::<Result<_, _>>()?;
    let container = Container { version, format, encoding, video: has(flag::VIDEO), has_variants: variant_count > 0 };
    let images: Vec<_> = (0..image_count).map(|_| image(reader, &container)).collect::<Result<_, _>>()?;
    let sprites = has(flag::SPRITES).then(|| SpriteTable::read(reader, images.len())).transpose()?;

    let first = &images[0].mips[0];
    Ok(Texture {
        name: name.to_owned(),
        stored_format: format,
        format: first.format(),
        sampling: Sampling { nearest: has(flag::NEAREST), clamp: has(flag::CLAMP), border: has(flag::BORDER) },
        storage_size: first.size(),
        image_size: image_size.clamp(UVec2::ONE, first.size()),
        images,
        sprites,
        variants,
    })
}

/// Reads a tag such as `TEXB0003`, and gives its number.
pub(super) fn tag(reader: &mut Reader, prefix: &str, known: std::ops::RangeInclusive<u32>) -> Result<u32, Cause> {
    let offset = reader.offset();
    match version(&reader.cstr("a tag")?, prefix) {
        Some(number) if known.contains(&number) => Ok(number),
        Some(number) => Err(Cause::Unsupported(format!("version {prefix}{number:04}"))),
        None => Err(Cause::Invalid(format!("this is not a texture: there is no {prefix} tag at byte {offset}"))),
    }
}

fn variant(reader: &mut Reader) -> Result<Variant, Cause> {
    let [group, id] = reader.pair("a variant's group and id")?.to_array();
    reader.u32("a variant's flags")?;
    let json = json::parse(&json::text(&reader.cstr("a variant's condition")?))?;
    let condition = UserBinding::from_value(&json).or_else(|| json.field("condition"));
    let condition = condition.ok_or_else(|| Cause::Invalid(format!("variant {id} names no property")))?;
    Ok(Variant { group, id, condition })
}

fn image(reader: &mut Reader, container: &Container) -> Result<Image, Cause> {
    let count = reader.count("the number of mips", u64::from(TEXTURE_SIDE.ilog2()) + 1)?;
    ensure!(count > 0, "an image has no mip");
    let mut mips: Vec<_> = (0..count).map(|_| mip(reader, container)).collect::<Result<_, _>>()?;
    // A GPU takes only a regular chain. The levels after a break are mere reductions, and can be done without.
    let halves = |pair: &&[Mip]| pair[0].size() != UVec2::ONE && pair[1].size() == (pair[0].size() / 2).max(UVec2::ONE);
    mips.truncate(1 + mips.windows(2).take_while(halves).count());
    Ok(Image { mips })
}

fn mip(reader: &mut Reader, container: &Container) -> Result<Mip, Cause> {
    let size = reader.pair("a mip's size")?;
    let [lz4, unpacked] = if container.version >= 2 { reader.pair("a mip's compression")?.to_array() } else { [0, 0] };
    let data = reader.blob("a mip's data")?;
    let pixels = match container.encoding {
        _ if container.video => Pixels::video(size, data),
        RAW_ENCODING if lz4 != 0 => Pixels::lz4(container.format, size, unpacked, data),
        encoding => stored_pixels(container.format, encoding, size, data),
    }?;
    let mut mip = Mip::new(pixels);
    if container.has_variants {
        for _ in 0..reader.count("the number of patch groups", TEXTURE_PARTS)? {
            for _ in 0..reader.count("the number of patches", TEXTURE_PARTS)? {
                mip.add_patch(patch(reader, container.format)?)?;
            }
        }
    }
    Ok(mip)
}

fn patch(reader: &mut Reader, format: StoredFormat) -> Result<Patch, Cause> {
    let [group, id] = reader.pair("a patch's group and id")?.to_array();
    let origin = reader.pair("a patch's position")?;
    let size = reader.pair("a patch's size")?;
    let encoding = reader.u32("a patch's encoding")?;
    Ok(Patch { group, id, origin, pixels: stored_pixels(format, encoding, size, reader.blob("a patch's data")?)? })
}

fn stored_pixels(format: StoredFormat, encoding: u32, size: UVec2, data: Bytes) -> Result<Pixels, Cause> {
    if encoding == RAW_ENCODING {
        return Pixels::raw(format, size, data);
    }
    let pixels = Pixels::picture(data)?;
    ensure!(pixels.size == size, "a mip claims to be {size} pixels, but its picture is {}", pixels.size);
    Ok(pixels)
}
