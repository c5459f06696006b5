//! Makes tiny TrueType fonts whose glyphs are plain blocks, so that a test knows every pixel.
//!
//! The em is 1000 units: 800 above the baseline and 200 below. Every glyph advances by 500.

/// The characters of [`letters`]. The block of the first is 100 units high, and each next one is 100 higher.
pub const LETTERS: [char; 6] = ['a', 'b', 'c', 'א', 'ב', '…'];

pub type Table = (&'static [u8; 4], Vec<u8>);

pub fn letters() -> Vec<u8> {
    font("Letters", &LETTERS, Vec::new())
}

/// Glyph 0 is a thin bar, glyph 1 the space, and the rest are `characters`.
pub fn font(family: &str, characters: &[char], extra: Vec<Table>) -> Vec<u8> {
    let count = characters.len() as i32 + 2;
    let blocks = (1..count - 1).map(|index| block(index * 100));
    let (mut outlines, mut offsets) = (Vec::new(), vec![0]);
    for glyph in [block(20), Vec::new()].into_iter().chain(blocks) {
        outlines.extend(glyph);
        offsets.push(outlines.len() as i32 / 2);
    }
    let mut mapped: Vec<_> = [' '].iter().chain(characters).map(|&character| character as i32).zip(1..).collect();
    mapped.sort_unstable();
    let groups: Vec<_> = mapped.iter().flat_map(|&(code, glyph)| [code, code, glyph]).collect();
    let map = longs(&[12 << 16, 16 + 4 * groups.len() as i32, 0, mapped.len() as i32]);
    let name: Vec<_> = family.encode_utf16().map(i32::from).collect();
    let names = [1, 6].map(|id| words(&[3, 1, 0x409, id, 2 * name.len() as i32, 0])).concat();
    let mut tables = vec![
        (b"cmap", [words(&[0, 1, 3, 10, 0, 12]), map, longs(&groups)].concat()),
        (b"glyf", outlines),
        (b"head", [words(&[1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000]), vec![0; 34]].concat()),
        (b"hhea", [words(&[1, 0, 800, -200]), vec![0; 26], words(&[count])].concat()),
        (b"hmtx", words(&[500, 0]).repeat(count as usize)),
        (b"loca", words(&offsets)),
        (b"maxp", [words(&[1, 0, count, 4, 1]), vec![0; 22]].concat()),
        (b"name", [words(&[0, 2, 30]), names, words(&name)].concat()),
    ];
    tables.extend(extra);
    tables.sort();
    let (mut file, mut data) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend(longs(&[0, (12 + 16 * tables.len() + data.len()) as i32, table.len() as i32]));
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [file, data].concat()
}

/// A font of two emoji, of which the first is a green block over a higher red one.
pub fn layered_emoji() -> Vec<u8> {
    let layers = words(&[0, 1, 0, 14, 0, 20, 2, 2, 0, 2, 3, 0, 2, 1]);
    let palette = [words(&[0, 2, 1, 2, 0, 14, 0]), vec![0, 0, 255, 255, 0, 255, 0, 255]].concat();
    font("Layers", &['😀', '😁'], vec![(b"COLR", layers), (b"CPAL", palette)])
}

/// A font of one emoji, which is `png` at 100 pixels an em.
pub fn bitmap_emoji(png: &[u8]) -> Vec<u8> {
    let offsets = longs(&[20, 20, 20, 28 + png.len() as i32]);
    let table = [words(&[1, 1, 0, 1, 0, 12, 100, 72]), offsets, words(&[0, 0]), b"png ".to_vec(), png.to_vec()];
    font("Bitmaps", &['😀'], vec![(b"sbix", table.concat())])
}

fn block(height: i32) -> Vec<u8> {
    [words(&[1, 0, 0, 500, height, 3, 0]), vec![1; 4], words(&[0, 0, 500, 0, 0, height, 0, -height])].concat()
}

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}
