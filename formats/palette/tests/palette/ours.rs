//! The built-in palette and zones keep the art's rules.

use emberglass_palette::{Ink, Lut, Palette, Ramp, Zones, color};

#[test]
fn oklab_matches_its_published_values() {
    for (srgb, expected) in [([255; 3], [1.0, 0.0, 0.0]), ([255, 0, 0], [0.628, 0.225, 0.126])] {
        assert!(color::oklab(srgb).abs_diff_eq(expected.into(), 1e-3));
    }
    assert!((0..=255).all(|level| color::srgb(color::linear([level; 3])) == [level; 3]));
}

#[test]
fn every_ramp_rises_in_lightness_from_a_cool_end() {
    let palette = Palette::default();
    for ramp in Ramp::ALL {
        let shade = |shade| palette.oklab(ramp.shade(shade));
        assert!((1..8).all(|step| shade(step).x > shade(step - 1).x + 0.03), "{ramp}");
        assert!(shade(0).z < 0.0, "{ramp} starts on the yellow side");
    }
}

#[test]
fn nothing_is_black_white_or_red() {
    let palette = Palette::default();
    for (ink, banned) in Ink::all().flat_map(|ink| [[0; 3], [255; 3], [255, 0, 0]].map(|banned| (ink, banned))) {
        let least = if banned[0] == banned[1] { 0.03 } else { 0.14 };
        assert!(palette.oklab(ink).distance(color::oklab(banned)) > least, "{ink}");
    }
}

#[test]
fn zones_grow_darker_and_plainer_with_depth() {
    for [upper, lower] in Zones::default().array_windows() {
        assert!(lower.ambient.iter().sum::<f64>() < upper.ambient.iter().sum());
        assert!(lower.ramps.len() <= upper.ramps.len());
    }
}

#[test]
fn no_light_makes_a_cosy_colour_violet() {
    let lut = Lut::new(&Palette::default(), &Zones::default());
    for (albedo, level) in
        Ink::all().filter(|ink| ink.ramp() != Ramp::Void).flat_map(|ink| (0..64).map(move |l| (ink, l)))
    {
        let lit = lut.light(albedo, 0, level / 8, level % 8);
        assert!(lit.ramp() != Ramp::Void || lit.shade() < 3, "{albedo} becomes {lit}");
    }
}
