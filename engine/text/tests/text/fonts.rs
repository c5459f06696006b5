use emberglass_formats::files::MemoryFiles;
use emberglass_formats::texture::encode_png;
use emberglass_text::{Font, TextSpec, Typesetter};
use glam::{Vec3, uvec2};

use crate::{blocks, draw_in, read, spec, texel, texels};

fn files() -> MemoryFiles {
    [("fonts/own.ttf", blocks::letters()), ("fonts/bad.ttf", b"no font".to_vec())].into_iter().collect()
}

fn supplied(fonts: impl IntoIterator<Item = Vec<u8>>) -> Typesetter {
    let mut typesetter = Typesetter::without_system_fonts();
    fonts.into_iter().for_each(|font| typesetter.supply_font("supplied.ttf", font).unwrap());
    typesetter
}

fn letters() -> Font {
    Font::new("test", "letters.ttf", blocks::letters()).unwrap()
}

#[test]
fn a_font_is_its_bytes_and_its_namespace() {
    let mut typesetter = Typesetter::without_system_fonts();
    let own = typesetter.font(&files(), "test", "Fonts/Own.ttf").unwrap();
    assert_eq!((&own, own.substitute()), (&letters(), None));
    assert_ne!(own, typesetter.font(&files(), "other", "fonts/own.ttf").unwrap());
    let changed: MemoryFiles = [("fonts/own.ttf", blocks::layered_emoji())].into_iter().collect();
    assert_ne!(own, typesetter.font(&changed, "test", "fonts/own.ttf").unwrap());
}

#[test]
fn a_bad_font_or_path_is_named() {
    let error = |name| Typesetter::new().font(&files(), "test", name).unwrap_err().to_string();
    assert_eq!(error("fonts/bad.ttf"), "fonts/bad.ttf: this is not a TrueType or OpenType font");
    assert_eq!(error("../own.ttf"), "../own.ttf: the path leaves the content's folder");
}

#[test]
fn every_stock_font_has_a_lookalike_that_draws() {
    for (name, family) in [
        ("fonts/Alcubierre.otf", "League Spartan ExtraLight"),
        ("fonts/Atami-Regular.otf", "League Spartan Medium"),
        ("fonts/8bitOperatorPlus8-Regular.ttf", "Jersey 10"),
        ("systemfont_consolas", "Inconsolata"),
        ("fonts/unheard-of.ttf", "Arimo"),
    ] {
        let font = Typesetter::without_system_fonts().font(&files(), "test", name).unwrap();
        assert_eq!(font.substitute(), Some(family));
        let image = draw_in(&spec("12:34"), &font);
        let solid = texels(&image).iter().filter(|texel| texel[3] == 255).count();
        assert!((texels(&image).len() / 100..texels(&image).len() / 2).contains(&solid), "{name}");
    }
}

#[test]
fn supplied_fonts_serve_families_and_missing_glyphs_and_load_only_then() {
    let mut typesetter = supplied([blocks::font("Liberation Sans", &['初', '音'], Vec::new())]);
    assert_eq!(typesetter.held_bytes(), 0);
    // The supplied blocks have the heights of a and b, and no font has the last character.
    assert_eq!(read(&typesetter.typeset(&spec("c初音c未"), &letters(), 1.0).unwrap()), ["cabc "]);
    assert!(typesetter.held_bytes() > 0);
    let mut substitute = |name| typesetter.font(&files(), "test", name).unwrap().substitute();
    assert_eq!(substitute("systemfont_liberationsans"), None);
    assert_eq!(substitute("systemfont_arial"), Some("Liberation Sans"));
}

#[test]
fn emoji_prefer_a_colour_font_and_bake_the_text_colour() {
    let mut typesetter = supplied([blocks::font("A Plain One", &['😀'], Vec::new()), blocks::layered_emoji()]);
    let image = typesetter.typeset(&TextSpec { color: Vec3::Z, ..spec("a😀") }, &letters(), 1.0).unwrap();
    assert!(image.baked);
    assert_eq!(texel(&image, 25, 75), [0, 0, 255, 255]);
    assert_eq!([65, 75].map(|y| texel(&image, 75, y)), [[255, 0, 0, 255], [0, 255, 0, 255]]);
    assert!(!typesetter.typeset(&spec("😀\u{fe0e}"), &letters(), 1.0).unwrap().baked);
}

#[test]
fn bitmap_emoji_are_drawn_the_right_way_up() {
    let halves = [[255, 0, 0, 255].repeat(40 * 20), [0, 255, 0, 255].repeat(40 * 20)].concat();
    let mut typesetter = supplied([blocks::bitmap_emoji(&encode_png(uvec2(40, 40), &halves))]);
    let image = typesetter.typeset(&spec("😀"), &letters(), 0.5).unwrap();
    assert_eq!([24, 36].map(|y| texel(&image, 10, y)), [[255, 0, 0, 255], [0, 255, 0, 255]]);
}

#[test]
fn the_system_is_scanned_only_when_something_is_missing() {
    let mut typesetter = Typesetter::new();
    let font = typesetter.font(&files(), "test", "fonts/own.ttf").unwrap();
    typesetter.typeset(&spec("abc é\u{200d}\u{2003}12:34"), &font, 1.0).unwrap();
    assert!(!typesetter.has_scanned_system());

    let mut draw = |text| typesetter.typeset(&spec(text), &font, 1.0).unwrap();
    assert_ne!(draw("初"), draw("音"), "install fonts-droid-fallback, or another CJK font");
    let face = draw("😀");
    let is_yellow = |&[red, _, blue, alpha]: &[u8; 4]| red > 200 && blue < 100 && alpha == 255;
    assert!(face.baked && texels(&face).iter().any(is_yellow), "install fonts-noto-color-emoji");
    assert_eq!(draw("👨‍👩‍👧").size.x, face.size.x, "a joined sequence is one glyph");
    assert!(typesetter.has_scanned_system());
}

#[test]
fn a_typesetter_and_its_fonts_move_to_a_worker() {
    let (mut typesetter, font) = (Typesetter::new(), letters());
    let image = std::thread::spawn(move || typesetter.typeset(&spec("ab"), &font, 1.0)).join().unwrap();
    assert_eq!(read(&image.unwrap()), ["ab"]);
}
