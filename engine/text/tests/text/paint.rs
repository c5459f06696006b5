use emberglass_text::{Font, Outline, Shadow, TextSpec, Typesetter, limits};
use glam::{Vec2, Vec3, uvec2, vec2};

use crate::{draw, spec, texel, texels};

/// A blue block over x from 20 to 70 and y from 70 to 100.
fn block() -> TextSpec {
    TextSpec { padding: Vec2::splat(20.0), color: Vec3::Z, ..spec("c") }
}

#[test]
fn plain_text_is_white_everywhere_whatever_its_colour() {
    let image = draw(&block());
    assert_eq!((image.baked, image.padded_size, image.texels.size), (false, vec2(90.0, 140.0), uvec2(90, 140)));
    assert!(texels(&image).iter().all(|texel| texel[..3] == [255; 3]));
    assert_eq!([(19, 80), (20, 70), (69, 99), (69, 100)].map(|(x, y)| texel(&image, x, y)[3]), [0, 255, 255, 0]);
}

#[test]
fn the_background_fills_the_padded_box() {
    let image = draw(&TextSpec { background: Some(Vec3::Y), ..block() });
    assert_eq!((image.baked, texel(&image, 0, 0), texel(&image, 40, 80)), (true, [0, 255, 0, 255], [0, 0, 255, 255]));
}

#[test]
fn the_outline_surrounds_the_glyph_and_lends_its_colour_to_clear_texels() {
    let image = draw(&TextSpec { outline: Some(Outline { thickness: 5.0, color: Vec3::X }), ..block() });
    assert!(image.baked);
    assert_eq!([14, 15, 20].map(|x| texel(&image, x, 80)), [[255, 0, 0, 0], [255, 0, 0, 255], [0, 0, 255, 255]]);
    assert!(texels(&image).iter().filter(|texel| texel[3] == 0).all(|texel| texel[..3] == [255, 0, 0]));
}

#[test]
fn the_shadow_falls_right_and_down_and_the_padding_grows_to_hold_it() {
    let shadow = Some(Shadow { offset: Vec2::splat(10.0), blur: 0.0, color: Vec3::X, opacity: 0.5 });
    let image = draw(&TextSpec { shadow, ..block() });
    assert_eq!(texel(&image, 79, 109), [255, 0, 0, 128]);
    assert_eq!(texel(&image, 19, 72), [0, 0, 255, 0]);
    assert_eq!(draw(&TextSpec { shadow, ..spec("c") }).padded_size, vec2(70.0, 120.0));
}

#[test]
fn blur_softens_edges_and_stays_white() {
    let image = draw(&TextSpec { blur: 8.0, ..block() });
    let [far, outside, inside, deep] = [8, 17, 22, 45].map(|x| texel(&image, x, 85)[3]);
    assert!(!image.baked && far == 0 && (20..128).contains(&outside) && (128..235).contains(&inside) && deep == 255);
}

#[test]
fn the_scale_changes_the_pixels_and_not_the_box() {
    let (mut typesetter, font) = (Typesetter::without_system_fonts(), Font::lookalike(""));
    let [small, large, huge] = [0.25, 2.0, 1e9].map(|scale| typesetter.typeset(&spec("Wg"), &font, scale).unwrap());
    assert_eq!((small.size, small.offset), (huge.size, huge.offset));
    assert_eq!(large.texels.size, (large.padded_size * 2.0).round().as_uvec2());
    assert!((limits::IMAGE_PIXELS / 2..=limits::IMAGE_PIXELS).contains(&huge.texels.size.element_product()));
    typesetter.limit_side(64);
    assert_eq!(typesetter.typeset(&spec("Wg"), &font, 2.0).unwrap().texels.size.max_element(), 64);
}
