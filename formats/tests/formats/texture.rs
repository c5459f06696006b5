use std::io::Cursor;

use emberglass_formats::Result;
use emberglass_formats::files::MemoryFiles;
use emberglass_formats::project::{PropertyValues, UserBinding};
use emberglass_formats::texture::{
    Packing, Sampling, SpriteTable, StoredFormat, TexelFormat, Texels, Texture, TextureWriter, Variant, encode_png,
};
use glam::{UVec2, Vec2, uvec2};
use image::{DynamicImage, ImageFormat, RgbaImage};
use serde_json::json;

use crate::{assert_refused, noise};

pub fn parse(file: Vec<u8>) -> Result<Texture> {
    Texture::parse("a.tex", file.into())
}

fn decode(texture: &Texture) -> Result<Texels> {
    texture.decode(0, 0, &PropertyValues::default())
}

fn encode(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn gradient() -> DynamicImage {
    RgbaImage::from_fn(19, 11, |x, y| [x as u8 * 9, y as u8 * 9, 90, 200 - x as u8].into()).into()
}

fn variant(group: u32, id: u32, name: &str) -> Variant {
    Variant { group, id, condition: UserBinding { name: name.into(), condition: None } }
}

/// A file of each kind, with every optional part.
pub fn samples() -> Vec<Vec<u8>> {
    let (texels, jpeg) = (noise(8 * 8 * 6, 1), encode(&gradient().to_rgb8().into(), ImageFormat::Jpeg));
    let sheet = |format: StoredFormat, packing| {
        let mips = [8, 4].map(|side| &texels[..format.bytes(UVec2::splat(side)) as usize]);
        let table = SpriteTable::grid(Vec2::splat(4.0), uvec2(2, 2), 3, 0.1);
        TextureWriter::new(format, (8, 8)).packing(packing).image_with_mips(mips).sprites(3, table)
    };
    vec![
        sheet(StoredFormat::Rgb8, Packing::Raw).container(1).finish(),
        sheet(StoredFormat::Rgb16Float, Packing::Lz4).container(2).finish(),
        sheet(StoredFormat::Rgba8, Packing::Png).container(3).finish(),
        sheet(StoredFormat::Bc7, Packing::Lz4)
            .variant(variant(0, 0, "on"), uvec2(4, 4), uvec2(4, 4), &texels[..16])
            .finish(),
        TextureWriter::new(StoredFormat::Rgba8, (19, 11)).packing(Packing::Jpeg).image(&jpeg).finish(),
    ]
}

#[test]
fn every_format_survives_every_container() {
    let sampling = Sampling { nearest: true, clamp: true, border: false };
    let ways = [(1, Packing::Raw), (2, Packing::Lz4), (3, Packing::Raw), (4, Packing::Lz4)];
    for (format, (container, packing)) in StoredFormat::ALL.into_iter().flat_map(|format| ways.map(|way| (format, way)))
    {
        let sizes = [uvec2(10, 6), uvec2(5, 3), uvec2(2, 1), uvec2(1, 1)];
        let mips = sizes.map(|size| noise(format.bytes(size), 7));
        let writer = TextureWriter::new(format, sizes[0]).image_size((9, 5)).container(container).packing(packing);
        let texture =
            parse(writer.sampling(sampling).image_with_mips(mips.iter().map(Vec::as_slice)).finish()).unwrap();
        assert_eq!((texture.stored_format, texture.sampling), (format, sampling));
        assert_eq!((texture.storage_size, texture.image_size), (sizes[0], uvec2(9, 5)));
        for (level, stored) in mips.iter().enumerate() {
            let texels = texture.decode(0, level, &PropertyValues::default()).unwrap();
            assert_eq!((texels.size, texels.format), (sizes[level], texture.format));
            assert_eq!(texels.bytes.len() as u64, texture.images[0].mips[level].decoded_bytes());
            let widened = [StoredFormat::Rgb8, StoredFormat::Rgb565, StoredFormat::Rgb16Float].contains(&format);
            assert_eq!(texels.bytes == stored, !widened, "{format:?}");
        }
    }
}

#[test]
fn a_file_laid_out_by_hand_is_read() {
    let words = |words: &[i32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let header = [&b"TEXV0005\0TEXI0001\0"[..], &words(&[9, 2 | 0x80000, 2, 1, 2, 1, 0]), b"TEXB0004\0"].concat();
    let texture = parse([header, words(&[1, -1, 0, 1, 2, 1, 0, 0, 2]), vec![7, 9]].concat()).unwrap();
    assert_eq!((texture.format, texture.sampling.clamp), (TexelFormat::R8, true));
    assert_eq!(decode(&texture).unwrap().bytes, [7, 9][..]);
}

#[test]
fn three_channels_gain_an_opaque_alpha() {
    let decoded = |format, texels: &[u8]| {
        decode(&parse(TextureWriter::new(format, (2, 1)).image(texels).finish()).unwrap()).unwrap().bytes.to_vec()
    };
    assert_eq!(decoded(StoredFormat::Rgb8, &[1, 2, 3, 4, 5, 6]), [1, 2, 3, 255, 4, 5, 6, 255]);
    assert_eq!(decoded(StoredFormat::Rgb565, &[0, 0xf8, 0xff, 0x07]), [255, 0, 0, 255, 0, 255, 255, 255]);
    assert_eq!(decoded(StoredFormat::Rgb16Float, &[1; 12]), [1, 1, 1, 1, 1, 1, 0, 0x3c].repeat(2));
}

#[test]
fn pictures_of_every_colour_type_become_rgba() {
    let source = gradient();
    let opaque: [DynamicImage; 2] = [source.to_luma8().into(), source.to_rgb8().into()];
    let wide = [
        source.to_luma_alpha8().into(),
        source.to_luma16().into(),
        source.to_rgb16().into(),
        source.to_rgba16().into(),
    ];
    let pngs = opaque.iter().chain(&wide).map(|picture| (picture, ImageFormat::Png, 1));
    for (picture, format, tolerance) in pngs.chain(opaque.iter().map(|picture| (picture, ImageFormat::Jpeg, 12))) {
        let texels = decode(&Texture::from_image_file("a", encode(picture, format).into()).unwrap()).unwrap();
        let expected = picture.to_rgba8().into_raw();
        assert_eq!(texels.bytes.len(), expected.len());
        let worst = texels.bytes.iter().zip(expected).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(worst <= tolerance, "{format:?} {:?} is off by {worst}", picture.color());
    }
}

#[test]
fn sprite_tables_of_every_version_survive() {
    let table = SpriteTable::grid(Vec2::new(2.0, 3.0), uvec2(2, 1), 3, 0.25);
    assert_eq!((table.frames[1].origin, table.frames[2].image), (Vec2::new(2.0, 0.0), 1));
    let writer = TextureWriter::new(StoredFormat::R8, (4, 3)).image(&[0; 12]);
    for version in 1..=3 {
        let file = writer.clone().image(&[1; 12]).sprites(version, table.clone()).finish();
        assert_eq!(parse(file).unwrap().sprites.as_ref(), Some(&table));
    }
    assert_refused(parse(writer.sprites(3, table).finish()), &["image 1"]);
}

#[test]
fn each_groups_first_matching_variant_is_pasted() {
    let writer = TextureWriter::new(StoredFormat::R8, (2, 2)).image(&[0; 4]);
    let file = (writer.clone().variant(variant(0, 1, "a"), uvec2(1, 0), uvec2(1, 2), &[1, 2]))
        .variant(variant(0, 2, "b"), uvec2(1, 1), UVec2::ONE, &[3])
        .variant(variant(1, 1, "b"), uvec2(0, 1), UVec2::ONE, &[4]);
    let texture = parse(file.finish()).unwrap();
    for (a, b, expected) in [(false, false, [0; 4]), (true, true, [0, 1, 4, 2]), (false, true, [0, 0, 4, 3])] {
        let values = PropertyValues::from_iter([("a", json!(a)), ("b", json!(b))]);
        assert_eq!(texture.decode(0, 0, &values).unwrap().bytes, expected[..]);
    }
    assert_refused(parse(writer.variant(variant(0, 1, "a"), uvec2(2, 0), UVec2::ONE, &[1]).finish()), &["within"]);
}

#[test]
fn a_video_is_recognised() {
    let texture =
        parse(TextureWriter::new(StoredFormat::Rgba8, (64, 64)).packing(Packing::Video).image(b"mp4").finish());
    let texture = texture.unwrap();
    assert!(texture.is_video());
    assert_refused(decode(&texture), &["a.tex", "video"]);
}

#[test]
fn sizes_that_lie_are_refused_before_decoding() {
    let claim = |size: (u32, u32), packing, data: &[u8]| {
        parse(TextureWriter::new(StoredFormat::R8, size).packing(packing).image(data).finish())
    };
    assert_refused(claim((9000, 9000), Packing::Raw, &[0; 4]), &["81000000 bytes, but has 4"]);
    assert_refused(claim((9000, 9000), Packing::Lz4, &[0; 4]), &["81000000 bytes, but has 4"]);
    assert_refused(claim((u32::MAX, u32::MAX), Packing::Raw, &[]), &["but has 0"]);
    assert_refused(claim((40_000, 1), Packing::Raw, &[0; 40_000]), &["over the limit of 32768"]);
    assert_refused(claim((9000, 9000), Packing::Jpeg, &encode_png(UVec2::ONE, &[0; 4])), &["its picture is [1, 1]"]);

    let mut file = TextureWriter::new(StoredFormat::R8, (9000, 9000)).packing(Packing::Lz4).image(&[0]).finish();
    let unpacked_size = file.len() - 10;
    file[unpacked_size..][..4].copy_from_slice(&81_000_000_u32.to_le_bytes());
    assert_refused(parse(file), &["cannot unpack"]);

    let mut file = TextureWriter::new(StoredFormat::R8, (1, 4)).image(&[]).finish();
    let mip_width = file.len() - 20;
    file[mip_width] = 0;
    assert_refused(parse(file), &["empty"]);

    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 9000, 9000).write_header());
    assert_refused(Texture::from_image_file("a.png", header.into()), &["a.png", "cannot hold"]);
}

#[test]
fn a_texture_cut_anywhere_is_refused() {
    for file in samples() {
        decode(&parse(file.clone()).unwrap()).unwrap();
        (0..file.len()).for_each(|length| assert_refused(parse(file[..length].to_vec()), &["a.tex", "ends inside"]));
    }
}

#[test]
fn a_region_of_blocks_is_a_crop_of_the_whole() {
    let (size, origin, part) = (uvec2(14, 10), uvec2(3, 5), uvec2(11, 4));
    for format in [TexelFormat::Bc1, TexelFormat::Bc2, TexelFormat::Bc3, TexelFormat::Bc7] {
        let blocks = Texels { format, size, bytes: noise(format.bytes(size), 3).into() };
        let whole = RgbaImage::from_raw(14, 10, blocks.decompress(UVec2::ZERO, size).unwrap().bytes.into()).unwrap();
        let crop = image::imageops::crop_imm(&whole, origin.x, origin.y, part.x, part.y).to_image();
        assert_eq!(blocks.decompress(origin, part).unwrap().bytes, crop.into_raw());
        assert_refused(blocks.decompress(origin, size), &["within"]);
    }
    let red_then_blue = [0, 0xf8, 0x1f, 0, 0b0100, 0, 0, 0].to_vec().into();
    let block = Texels { format: TexelFormat::Bc1, size: uvec2(2, 1), bytes: red_then_blue };
    assert_eq!(block.decompress(UVec2::ZERO, block.size).unwrap().bytes, [255, 0, 0, 255, 0, 0, 255, 255][..]);
}

#[test]
fn a_loose_picture_stands_in_for_its_texture() {
    let settings = json!({
        "nointerpolation": "true",
        "spritesheetsequences": [{ "duration": 1, "frames": 2, "width": 2, "height": 2 }],
    });
    let picture = encode_png(uvec2(4, 2), &[9; 32]);
    let files =
        MemoryFiles::from_iter([("materials/a.png", picture), ("materials/a.tex-json", settings.to_string().into())]);
    let texture = Texture::load(&files, "a").unwrap().unwrap();
    assert_eq!(texture.sampling, Sampling { nearest: true, ..Sampling::default() });
    assert_eq!(texture.sprites, Some(SpriteTable::grid(Vec2::splat(2.0), uvec2(2, 1), 2, 0.5)));
    assert!(Texture::load(&files, "b").unwrap().is_none());
}
