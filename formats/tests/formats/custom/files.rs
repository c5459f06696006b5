//! Small PNGs and JPEGs, and ways to put things in them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

pub fn encode(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn flat(color: [u8; 3], format: ImageFormat) -> Vec<u8> {
    encode(RgbImage::from_pixel(8, 8, Rgb(color)), format)
}

/// A grey PNG with a chunk after its header.
pub fn png_with(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    with_chunk(flat([128; 3], ImageFormat::Png), kind, data)
}

pub fn with_chunk(png: Vec<u8>, kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    insert(png, 33, chunk(kind, data))
}

pub fn chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    [&(data.len() as u32).to_be_bytes()[..], &body, &crc32fast::hash(&body).to_be_bytes()].concat()
}

/// A grey JPEG with a segment at its start.
pub fn jpeg_with(marker: u8, data: &[u8]) -> Vec<u8> {
    insert(flat([128; 3], ImageFormat::Jpeg), 2, segment(marker, data))
}

pub fn segment(marker: u8, data: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(data.len() as u16 + 2).to_be_bytes(), data].concat()
}

pub fn insert(mut file: Vec<u8>, at: usize, bytes: Vec<u8>) -> Vec<u8> {
    file.splice(at..at, bytes);
    file
}

/// The data of an EXIF segment.
pub fn exif(orientation: u8, color_space: u16, interoperability: &[u8; 3]) -> Vec<u8> {
    let entry = |tag: u16, kind: u8, count: u8, value: [u8; 4]| {
        [&tag.to_le_bytes()[..], &[kind, 0, count, 0, 0, 0], &value].concat()
    };
    let directory = |entries: &[Vec<u8>]| [vec![entries.len() as u8, 0], entries.concat(), vec![0; 4]].concat();
    let ([low, high], &[a, b, c]) = (color_space.to_le_bytes(), interoperability);
    [
        b"Exif\0\0II*\0\x08\0\0\0".to_vec(),
        directory(&[entry(0x0112, 3, 1, [orientation, 0, 0, 0]), entry(0x8769, 4, 1, [38, 0, 0, 0])]),
        directory(&[entry(0xa001, 3, 1, [low, high, 0, 0]), entry(0xa005, 4, 1, [68, 0, 0, 0])]),
        directory(&[entry(1, 2, 4, [a, b, c, 0])]),
    ]
    .concat()
}

pub fn cmyk_jpeg(inks: [u8; 4]) -> Vec<u8> {
    untransformed_jpeg(&inks.map(|ink| !ink))
}

/// One block of RGB or inverted CMYK. Its tables have a code for each size of first coefficient, and one that ends a block.
pub fn untransformed_jpeg(samples: &[u8]) -> Vec<u8> {
    let count = samples.len() as u8;
    let mut bits = String::new();
    for &sample in samples {
        let level = i32::from(sample) - 128;
        let size = (32 - level.unsigned_abs().leading_zeros()) as usize;
        let coded = format!("{:08b}", (if level < 0 { level - 1 } else { level }) as u8);
        bits += &format!("{size:04b}{}0", &coded[8 - size..]);
    }
    let bytes = bits.as_bytes().chunks(8).map(|bits| format!("{:1<8}", str::from_utf8(bits).unwrap()));
    let scan = bytes.map(|bits| u8::from_str_radix(&bits, 2).unwrap());
    [
        vec![0xff, 0xd8],
        segment(0xee, b"Adobe\0\x64\0\0\0\0\0"),
        segment(0xdb, &[&[0][..], &[8; 64]].concat()),
        segment(0xc0, &[vec![8, 0, 8, 0, 8, count], (1..=count).flat_map(|id| [id, 0x11, 0]).collect()].concat()),
        segment(0xc4, &[&[0, 0, 0, 0, 9][..], &[0; 12], &[0, 1, 2, 3, 4, 5, 6, 7, 8]].concat()),
        segment(0xc4, &[&[0x10, 1][..], &[0; 16]].concat()),
        segment(0xda, &[vec![count], (1..=count).flat_map(|id| [id, 0]).collect(), vec![0, 63, 0]].concat()),
        scan.flat_map(|byte| if byte == 0xff { vec![byte, 0] } else { vec![byte] }).collect(),
        vec![0xff, 0xd9],
    ]
    .concat()
}
