//! The typesetter, through its public interface.

mod blocks;
mod corpus;
mod fonts;
mod hostile;
mod layout;
mod paint;

use emberglass_text::{Font, TextImage, TextSpec, Typesetter};

/// The point size whose em is 100 scene units.
const EM_100: f32 = 24.0;

fn spec(text: &str) -> TextSpec {
    TextSpec::new(text, EM_100)
}

/// Draws in [`blocks::letters`], one pixel a unit.
fn draw(spec: &TextSpec) -> TextImage {
    draw_in(spec, &Font::new("test", "letters.ttf", blocks::letters()).unwrap())
}

fn draw_in(spec: &TextSpec, font: &Font) -> TextImage {
    Typesetter::without_system_fonts().typeset(spec, font, 1.0).unwrap()
}

fn texels(image: &TextImage) -> &[[u8; 4]] {
    image.texels.bytes.as_chunks().0
}

fn texel(image: &TextImage, x: u32, y: u32) -> [u8; 4] {
    texels(image)[(y * image.texels.size.x + x) as usize]
}

/// Reads an unpadded image of block letters back, a cell of 50 by 100 at a time. A block's height tells its letter.
fn read(image: &TextImage) -> Vec<String> {
    let letter = |column: u32, row: u32| {
        let height = (0..100).filter(|y| texel(image, column * 50 + 25, row * 100 + y)[3] > 127).count();
        (height / 10).checked_sub(1).map_or(' ', |index| blocks::LETTERS[index])
    };
    let cells = image.texels.size / glam::uvec2(50, 100);
    (0..cells.y).map(|row| (0..cells.x).map(|column| letter(column, row)).collect()).collect()
}
