//! The whole pipeline.

use crate::art::{MAGENTA, ball, drawn, enlarge, inked, spec, spec_text, sprite, wear};
use emberglass_palette::{Palette, Ramp};
use fastrand::Rng;
use glam::{Vec2, ivec2};
use lanternforge::check::check;
use lanternforge::clean::{Note, clean};
use lanternforge::raster::{CLEAR, Picture};
use lanternforge::spec::Spec;
use serde_json::json;

#[test]
fn whatever_it_makes_passes_check_and_keeps_the_spec() {
    let palette = Palette::default();
    for seed in 0..80 {
        let mut random = Rng::with_seed(seed);
        let (frames, size) = (random.i32(1..4), ivec2(random.i32(6..20), random.i32(6..20)));
        let mut strip = Picture::filled((size + 2) * ivec2(frames, 1), CLEAR);
        (0..frames).for_each(|frame| strip.paste(&sprite(size, &mut random), ivec2(frame * (size.x + 2), 0)));
        let spec = spec(json!({
            "size": [random.u32(5..24), random.u32(5..24)],
            "frames": frames,
            "anchor": random.choice(["top-left", "center", "bottom-center"]),
            "ramps": (0..random.usize(1..=4)).map(|_| random.choice(Ramp::ALL)).collect::<Vec<_>>(),
            "max_colors": random.usize(3..=12),
            "max_shades_per_ramp": random.usize(1..=8),
            "outline": random.choice(["selective", "selective", "none"]),
        }));
        let picture = wear(&enlarge(&strip, Vec2::splat(6.5), 0.05, MAGENTA), &mut random);
        let (asset, _) = clean(&picture, &spec, &palette).unwrap();
        check(&asset.image.colored(&palette), Some(&asset.meta), &palette, |failure| panic!("seed {seed}: {failure}"));
        assert!(asset.meta.colors <= spec.max_colors && asset.meta.ramps.iter().all(|ramp| spec.ramps.contains(ramp)));
    }
}

#[test]
fn the_mask_is_glowing_inks_plus_forced_less_excluded() {
    let picture = enlarge(&drawn(&["gg44", "g444"]), Vec2::splat(8.0), 0.0, MAGENTA);
    let spec =
        spec(json!({"size": [6, 4], "emissive": {"force_rects": [[4, 1, 1, 1]], "exclude_rects": [[0, 2, 6, 1]]}}));
    let (asset, notes) = clean(&picture, &spec, &Palette::default()).unwrap();
    assert_eq!(asset.image, inked(&[".ee22.", "egg441", "eg4441", ".d111."]));
    assert_eq!(asset.meta.emissive.0, [7, 2, 1, 1, 13]);
    assert_eq!(notes, [Note::Unlit(Ramp::Ember.shade(6))]);
}

#[test]
fn a_smooth_picture_fills_the_frame_and_says_so() {
    let (asset, notes) = clean(&ball(MAGENTA), &spec(json!({})), &Palette::default()).unwrap();
    assert_eq!(asset.image.bounds(|ink| ink.is_some()).unwrap().size, ivec2(16, 16));
    assert_eq!(notes[0], Note::NotPixelArt);
}

#[test]
fn a_bad_spec_is_refused_by_name() {
    for (change, words) in [
        (json!({"max_colours": 8}), "`max_colours`"),
        (json!({"emissive": {"force_rect": []}}), "`force_rect`"),
        (json!({"ramps": ["BRASS"]}), "`BRASS`"),
        (json!({"ramps": []}), "number of ramps"),
        (json!({"id": "../up"}), "`../up`"),
        (json!({"size": [2, 9]}), "size"),
        (json!({"frames": 0}), "frames"),
        (json!({"max_colors": 13}), "max_colors"),
        (json!({"background": "pink"}), "`pink`"),
        (json!({"emissive": {"force_rects": [[10, 0, 7, 1]]}}), "leaves the frame"),
    ] {
        let message = Spec::parse(spec_text(change).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
