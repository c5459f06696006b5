use emberglass_formats::scene::Alignment;
use emberglass_text::{Font, Outline, Shadow, TextSpec, Typesetter, limits};
use glam::{Vec3, vec2};

use crate::blocks::{self, words};
use crate::spec;

fn refusal(spec: &TextSpec, font: &Font) -> String {
    Typesetter::without_system_fonts().typeset(spec, font, 1.0).unwrap_err().to_string()
}

#[test]
fn a_text_past_the_limit_is_refused_and_one_at_it_is_drawn() {
    let (font, text) = (Font::lookalike(""), "word ".repeat(limits::CHARACTERS as usize / 5) + ".");
    let page = TextSpec { max_width: Some(4000.0), ..spec(&text) };
    assert!(Typesetter::without_system_fonts().typeset(&page, &font, 1.0).unwrap().size.y > 4000.0);
    assert_eq!(refusal(&spec(&(text + ".")), &font), "the number of characters in the text is over the limit of 4096");
}

#[test]
fn huge_glyphs_heaped_on_each_other_are_refused() {
    let font = Font::new("test", "letters.ttf", blocks::letters()).unwrap();
    let heap = TextSpec { spacing: vec2(-2500.0, 0.0), ..TextSpec::new("c".repeat(4000), 1200.0) };
    assert!(refusal(&heap, &font).starts_with("the work of drawing the text is over the limit"));
}

#[test]
fn a_font_that_multiplies_its_glyphs_without_end_is_named() {
    let scripts = [words(&[1]), b"DFLT".to_vec(), words(&[8, 4, 0, 0, 0xffff, 1, 0])].concat();
    let features = [words(&[1]), b"ccmp".to_vec(), words(&[8, 0, 4, 0, 1, 2, 3])].concat();
    // Four lookups share one table, which turns an `a` into a hundred.
    let lookups = words(&[&[4, 10, 10, 10, 10, 2, 0, 1, 8, 1, 8, 1, 14, 1, 1, 2, 100][..], &[2; 100]].concat());
    let table = [words(&[1, 0, 10, 30, 50]), scripts, features, lookups].concat();
    let font = Font::new("test", "bomb.ttf", blocks::font("Bomb", &['a'], vec![(b"GSUB", table)])).unwrap();
    assert_eq!(refusal(&spec("a"), &font), "bomb.ttf: the font is damaged: its shaping rules run away");
}

#[test]
fn damaged_fonts_are_refused_or_drawn() {
    let mut random = fastrand::Rng::with_seed(1);
    let carried: [&[u8]; 2] =
        [include_bytes!("../../fonts/Arimo-Regular.ttf"), include_bytes!("../../fonts/LeagueSpartan-Medium.otf")];
    let originals = [carried[0].to_vec(), carried[1].to_vec(), blocks::letters(), blocks::layered_emoji()];
    let spec = TextSpec { outline: Some(Outline { thickness: 4.0, color: Vec3::X }), ..spec("fiAVé abא😀") };
    let mut drawn = 0;
    for original in originals.iter().cycle().take(800) {
        let mut bytes = original.clone();
        for _ in 0..=bytes.len() / 200 {
            bytes[random.usize(..original.len())] = random.u8(..);
        }
        let typeset = |font| Typesetter::without_system_fonts().typeset(&spec, &font, 0.05);
        drawn += usize::from(Font::new("test", "damaged", bytes).and_then(typeset).is_ok());
    }
    assert!((400..800).contains(&drawn), "{drawn} were drawn");
}

#[test]
fn any_numbers_give_a_bounded_image_within_its_reservation() {
    let (mut random, font) = (fastrand::Rng::with_seed(2), Font::lookalike("atami"));
    let mut typesetter = Typesetter::without_system_fonts();
    typesetter.supply_font("emoji", blocks::layered_emoji()).unwrap();
    typesetter.limit_side(96);
    for _ in 0..1000 {
        let characters = ['a', 'W', ' ', '\n', 'א', '😀', '\u{301}', '\u{202e}', '\u{200d}'];
        let text: String = (0..random.usize(..12)).map(|_| characters[random.usize(..characters.len())]).collect();
        let (alignment, max_rows) = (Alignment { x: random.i8(..), y: random.i8(..) }, Some(random.u32(..4)));
        let numbers = [0.0, -7.0, 1e-20, 0.3, 1.0, 12.0, 12.0, 300.0, 1e30, f32::NEG_INFINITY, f32::INFINITY, f32::NAN];
        let mut number = || numbers[random.usize(..numbers.len())];
        let color = Vec3::splat(number());
        let spec = TextSpec {
            alignment,
            max_rows,
            color,
            padding: vec2(number(), number()),
            spacing: vec2(number(), number()),
            max_width: Some(number()),
            ellipsis: number() > 1.0,
            justify: number() > 1.0,
            blur: number(),
            outline: Some(Outline { thickness: number(), color }),
            shadow: Some(Shadow { offset: vec2(number(), number()), blur: number(), color, opacity: number() }),
            ..TextSpec::new(text, number())
        };
        let scale = number();
        let image = typesetter.typeset(&spec, &font, scale).unwrap();
        assert!(image.padded_size.is_finite() && image.offset.is_finite(), "{spec:?}");
        assert!(image.texels.size.max_element() <= 96);
        assert_eq!(image.texels.bytes.len() as u32, image.texels.size.element_product() * 4);
        assert!(typesetter.reservation(&spec, &font, scale).unwrap() > image.texels.bytes.len() as u64);
    }
}
