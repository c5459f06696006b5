//! Custom images: what is accepted, what is refused, and what conversion makes of that.

mod files;

use emberglass_formats::custom::{CustomImage, Objection, Token, convert};
use emberglass_formats::limits;
use files::*;
use glam::uvec2;
use image::ImageFormat::{Jpeg, Png};
use image::{GrayImage, ImageBuffer, Luma, Rgb, RgbImage, Rgba};
use moxcms::ColorProfile;

use crate::assert_refused;

fn parse(file: &[u8]) -> emberglass_formats::Result<CustomImage> {
    CustomImage::parse("photo", file.to_vec().into())
}

fn pixels(image: CustomImage) -> Vec<[u8; 4]> {
    image.into_texture().decode(0, 0, &Default::default()).unwrap().bytes.as_chunks().0.to_vec()
}

fn converted(file: Vec<u8>) -> CustomImage {
    convert("photo", file.into()).unwrap().0
}

#[track_caller]
fn assert_color(image: CustomImage, expected: [u8; 4]) {
    let color = pixels(image)[0];
    assert!(color.iter().zip(expected).all(|(got, want)| got.abs_diff(want) <= 3), "{color:?} is not {expected:?}");
}

fn icc_segment(profile: &ColorProfile) -> Vec<u8> {
    segment(0xe2, &[b"ICC_PROFILE\0\x01\x01", &profile.encode().unwrap()[..]].concat())
}

#[test]
fn a_token_is_the_sha_256_in_one_spelling() {
    let digits = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert_eq!(Token::of(b"abc").to_string(), format!("sha256:{digits}"));
    assert_eq!(format!("sha256:{digits}").parse::<Token>().unwrap(), Token::of(b"abc"));
    for rest in [&digits.to_uppercase(), &digits[2..], &format!("{digits}00"), &format!("../{}", &digits[3..])] {
        assert_refused(format!("sha256:{rest}").parse::<Token>(), &["64 lower-case"]);
    }
    assert_refused(digits.parse::<Token>(), &["sha256:"]);
}

#[test]
fn files_that_say_they_are_srgb_are_kept_byte_for_byte() {
    let srgb = [31270_u32, 32900, 64000, 33000, 30000, 60000, 15000, 6000].map(u32::to_be_bytes);
    for file in [
        png_with(b"sRGB", &[0]),
        png_with(b"gAMA", &45454_u32.to_be_bytes()),
        png_with(b"cHRM", srgb.as_flattened()),
        png_with(b"cICP", &[1, 13, 0, 1]),
        encode(GrayImage::from_pixel(8, 8, Luma([128])), Jpeg),
        jpeg_with(0xe1, &exif(1, 1, b"R98")),
        [flat([128; 3], Jpeg), vec![0; 9]].concat(),
    ] {
        let (image, conversion) = convert("photo", file.clone().into()).unwrap();
        assert_eq!((&image.bytes()[..], conversion), (&file[..], None));
        assert_color(image, [128, 128, 128, 255]);
    }
}

#[test]
fn a_jpeg_may_store_rgb_itself() {
    assert_color(parse(&untransformed_jpeg(&[200, 100, 50])).unwrap(), [200, 100, 50, 255]);
}

#[test]
fn every_orientation_is_turned_upright_with_or_without_conversion() {
    // Six blocks, numbered from 0 in rows of three.
    let stored = encode(RgbImage::from_fn(24, 16, |x, y| Rgb([(x / 8 + y / 8 * 3) as u8 * 50; 3])), Jpeg);
    let upright = ["012345", "210543", "543210", "345012", "031425", "304152", "524130", "251403"];
    for (orientation, expected) in (1..).zip(upright) {
        let with_space = |space| insert(stored.clone(), 2, segment(0xe1, &exif(orientation, space, b"R98")));
        for image in [parse(&with_space(1)).unwrap(), converted(with_space(0xffff))] {
            let size = image.size();
            assert_eq!(size, if orientation < 5 { uvec2(24, 16) } else { uvec2(16, 24) });
            let pixels = pixels(image);
            let blocks = pixels.chunks(size.x as usize).step_by(8).flat_map(|row| row.iter().step_by(8));
            let numbers: String = blocks.map(|pixel| ((u32::from(pixel[0]) + 25) / 50).to_string()).collect();
            assert_eq!(numbers, expected);
        }
    }
}

#[test]
fn each_objection_is_refused_by_name_and_removed_by_conversion() {
    use Objection::*;
    let (jpeg, png, plain_exif) = (flat([128; 3], Jpeg), flat([128; 3], Png), exif(1, 1, b"R98"));
    let wide = [31270_u32, 32900, 68000, 32000, 26500, 69000, 15000, 6000].map(u32::to_be_bytes);
    for (objection, file) in [
        (BitDepth(16), encode(ImageBuffer::from_pixel(2, 2, Luma([9_u16])), Png)),
        (Cmyk, cmyk_jpeg([0; 4])),
        (IccProfile, insert(jpeg.clone(), 2, icc_segment(&ColorProfile::new_srgb()))),
        (IccProfile, png_with(b"iCCP", b"empty\0\0")),
        (ExifColor, jpeg_with(0xe1, &exif(1, 0xffff, b"R98"))),
        (ExifColor, jpeg_with(0xe1, &exif(1, 1, b"R03"))),
        (ExifColor, png_with(b"eXIf", &exif(1, 0xffff, b"R98")[6..])),
        (LateExif, insert(jpeg.clone(), jpeg.len() - 2, segment(0xe1, &plain_exif))),
        (LateExif, insert(png.clone(), png.len() - 12, chunk(b"eXIf", &plain_exif[6..]))),
        (DuplicateExif, insert(jpeg_with(0xe1, &plain_exif), 2, segment(0xe1, &plain_exif))),
        (DamagedExif, jpeg_with(0xe1, &plain_exif[..30])),
        (DamagedExif, jpeg_with(0xe1, &exif(9, 1, b"R98"))),
        (Gamma, png_with(b"gAMA", &100_000_u32.to_be_bytes())),
        (Primaries, png_with(b"cHRM", wide.as_flattened())),
        (Primaries, png_with(b"cICP", &[12, 13, 0, 1])),
        (HdrMetadata, png_with(b"cLLI", &[0; 8])),
        (HdrMetadata, png_with(b"mDCV", &[0; 24])),
        (GainMap, jpeg_with(0xe1, b"http://ns.adobe.com/xap/1.0/\0 hdrgm='http://ns.adobe.com/hdr-gain-map/1.0/'")),
        (GainMap, jpeg_with(0xe2, b"urn:iso:std:iso:ts:21496:-1\0")),
        (MultipleImages, jpeg_with(0xe2, b"MPF\0II*\0")),
        (MultipleImages, jpeg.repeat(2)),
        (LongMetadata, png_with(b"prVt", &vec![1; limits::CUSTOM_METADATA_BYTES as usize])),
    ] {
        assert_refused(parse(&file), &["photo: ", &objection.to_string()]);
        let (image, conversion) = convert("photo", file.into()).unwrap_or_else(|error| panic!("{objection}: {error}"));
        assert_eq!(conversion.unwrap().objections, [objection]);
        parse(image.bytes()).unwrap().verify().unwrap();
    }
}

#[test]
fn conversion_keeps_the_colour_that_was_meant() {
    // From the spaces' published matrices and curves.
    let orange = flat([200, 100, 50], Jpeg);
    let display_p3 = insert(orange.clone(), 2, icc_segment(&ColorProfile::new_display_p3()));
    assert_color(converted(display_p3.clone()), [215, 93, 31, 255]);
    assert_color(converted(insert(orange, 2, segment(0xe1, &exif(1, 0xffff, b"R03")))), [227, 100, 42, 255]);
    assert_color(converted(with_chunk(flat([200, 100, 50], Png), b"cICP", &[12, 13, 0, 1])), [215, 93, 31, 255]);
    let deep = encode(ImageBuffer::from_pixel(2, 2, Rgba([0x8000_u16, 0x00c0, 0, 0x4000])), Png);
    assert_color(converted(deep.clone()), [128, 1, 0, 64]);
    assert_color(converted(with_chunk(deep, b"gAMA", &100_000_u32.to_be_bytes())), [188, 10, 0, 64]);
    assert_color(converted(cmyk_jpeg([255, 128, 0, 0])), [0, 127, 255, 255]);
    let gray = encode(GrayImage::from_pixel(8, 8, Luma([128])), Jpeg);
    assert_color(
        converted(insert(gray, 2, icc_segment(&ColorProfile::new_gray_with_gamma(1.0)))),
        [188, 188, 188, 255],
    );

    let said = convert("photo", display_p3.repeat(2).into()).unwrap().1.unwrap().to_string();
    assert_eq!(said, "converted to 8-bit sRGB, because it had an ICC profile and multiple images (MPO)");
}

#[test]
fn a_photo_of_too_many_pixels_is_halved() {
    let file = encode(GrayImage::new(8192, 4098), Png);
    assert_refused(parse(&file), &["over 33554432 pixels"]);
    assert_eq!(converted(file).size(), uvec2(4096, 2049));
}

#[test]
fn what_conversion_cannot_mend_is_refused() {
    let (jpeg, png) = (flat([128; 3], Jpeg), flat([128; 3], Png));
    let frame = jpeg.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
    let patched = |file: &[u8], at: usize, bytes: &[u8]| [&file[..at], bytes, &file[at + bytes.len()..]].concat();
    for (file, why) in [
        (png_with(b"acTL", &[0, 0, 0, 2, 0, 0, 0, 0]), "animated PNG"),
        (png_with(b"cICP", &[9, 16, 0, 1]), "HDR"),
        (patched(&jpeg, frame + 1, &[0xc9]), "arithmetic"),
        (patched(&jpeg, frame + 4, &[12]), "12-bit"),
        (patched(&jpeg, frame + 5, &[0xff; 2]), "longer side"),
        (patched(&jpeg, frame + 5, &[0x3f; 4]), "number of pixels"),
        (jpeg[..jpeg.len() - 3].to_vec(), "ends inside"),
        (png[..png.len() - 1].to_vec(), "ends inside"),
        (patched(&png, 42, &[0x55]), "checksum"),
        (b"GIF89a".to_vec(), "neither a PNG nor a JPEG"),
        ([png.clone(), vec![0; limits::CUSTOM_FILE_BYTES as usize]].concat(), "over the limit of 33554432"),
    ] {
        assert_refused(parse(&file), &["photo: ", why]);
        assert_refused(convert("photo", file.into()), &["photo: ", why]);
    }
}

#[test]
fn damaged_pixels_are_found_when_they_are_decoded() {
    let png = flat([128; 3], Png);
    let image = parse(&[&png[..33], &chunk(b"IDAT", b"not deflate"), &chunk(b"IEND", &[])].concat()).unwrap();
    assert_refused(image.verify(), &["photo: bad PNG"]);
    let jpeg = encode(GrayImage::from_raw(64, 64, crate::noise(64 * 64, 1)).unwrap(), Jpeg);
    let image = parse(&[&jpeg[..jpeg.len() / 2], &[0xff, 0xd9]].concat()).unwrap();
    assert_refused(image.verify(), &["photo: bad JPEG"]);
}

#[test]
fn mutated_files_are_refused_or_decoded() {
    let photo = insert(jpeg_with(0xe1, &exif(6, 1, b"R98")), 2, icc_segment(&ColorProfile::new_display_p3()));
    let (mut random, mut decoded) = (fastrand::Rng::with_seed(3), 0);
    for original in [photo, cmyk_jpeg([9, 99, 199, 29]), jpeg_with(0xe1, &exif(8, 1, b"R98"))].iter().cycle().take(900)
    {
        let mut file = original.clone();
        file[random.usize(..original.len())] = random.u8(..);
        decoded += usize::from(convert("photo", file.into()).and_then(|(image, _)| image.verify()).is_ok());
    }
    assert!((300..900).contains(&decoded), "{decoded} were decoded");
}
