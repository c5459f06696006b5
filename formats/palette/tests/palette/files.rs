//! Reading and writing the files.

use emberglass_palette::meta::{Anchor, Runs};
use emberglass_palette::{Ink, Meta, Palette, Ramp, Zones};

const PALETTE: &str = include_str!("../../data/palette.hex");
const ZONES: &str = include_str!("../../data/zones.json");
const META: &str = r#"{"id": "lamp", "size": [2, 3], "frames": 4, "columns": 2, "ramps": ["EMBER"], "colors": 2}"#;

fn assert_refused<T: std::fmt::Debug>(result: Result<T, emberglass_palette::Cause>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn files_saved_on_other_systems_read_the_same() {
    let windows = |text: &str| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows(&PALETTE.to_uppercase()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Palette::parse(&utf16).unwrap(), Palette::default());
    assert_eq!(Palette::parse(PALETTE.replace('\n', "\r").as_bytes()).unwrap(), Palette::default());
    assert_eq!(Zones::parse(windows(ZONES).as_bytes()).unwrap(), Zones::default());
}

#[test]
fn a_bad_palette_is_refused_by_line() {
    let parse = |text: String| Palette::parse(text.as_bytes());
    assert_refused(parse(format!("+12345\n{PALETTE}")), "line 1: `+12345`");
    assert_refused(parse(format!("{PALETTE}123456")), "line 65");
    assert_refused(parse(format!("{}{PALETTE}", &PALETTE[..7])), "twice");
    assert_refused(parse(PALETTE[7..].into()), "has 63");
}

#[test]
fn bad_zones_are_refused_by_name() {
    for (from, to, words) in [
        ("ambient", "ambiant", "`ambiant`"),
        ("MOSS", "GRASS", "`GRASS`"),
        ("\"dark_ramp\": 3", "\"dark_ramp\": 8", "dark_ramp is 8"),
        ("[0.", "[-0.", "`surface`: ambient is negative"),
        ("[\"VOID\"]", "[]", "`heart`: ramps is empty"),
        ("topsoil", "surface", "two zones"),
    ] {
        assert_refused(Zones::parse(ZONES.replace(from, to).as_bytes()), words);
    }
    assert_refused(Zones::parse(b"[]"), "7 zones");
}

#[test]
fn a_meta_file_lays_out_its_frames_and_survives_writing() {
    let meta = Meta::parse(META.as_bytes()).unwrap();
    assert_eq!((meta.image_size(), meta.frame_origin(3)), ([4, 6], [2, 3]));
    assert_eq!((meta.anchor, meta.anchor.within([16, 24])), (Anchor::BottomCenter, [8, 24]));
    assert_eq!(Meta::parse(meta.to_json().as_bytes()).unwrap(), meta);
    assert_refused(Meta::parse(META.replace("[2, 3]", "[4294967295, 3]").as_bytes()), "each side");
    assert_refused(Meta::parse(META.replace('}', r#", "emissive": [3, 4]}"#).as_bytes()), "covers 7");
}

#[test]
fn runs_give_back_their_flags() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..50 {
        let flags: Vec<bool> = (0..length).map(|_| random.bool()).collect();
        assert_eq!(Runs::from_iter(flags.clone()).flags().take(length).collect::<Vec<_>>(), flags);
    }
    assert_eq!(Runs::from_iter([true, true, false]), Runs(vec![0, 2, 1]));
}

#[test]
fn an_indexed_png_shows_the_palette_and_transparency() {
    let (palette, amber) = (Palette::default(), Ramp::Ember.shade(6));
    let png = palette.encode_png([2, 1], &[amber.index(), Ink::TRANSPARENT_INDEX]).unwrap();
    let pixels = image::load_from_memory(&png).unwrap().into_rgba8().into_raw();
    assert_eq!((&pixels[..3], pixels[3], pixels[7]), (&palette.srgb(amber)[..], 255, 0));
}
