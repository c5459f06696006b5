//! The stand-ins, through the public interface.

use emberglass_lookalikes::{Lookalike, find};

const SPRITES: &str = "halo halo_2 halo_3 halo_4 halo_6 drop chromaticdot sharp_halo fog/fog1 fog/fog3 smoke/smoke2 \
    fire/fire1 fire/fire2 debris/debris1 light/light_shafts_0 light/light_shafts_1 light/light_shafts_5 \
    light/light_shafts_6 light/flare_1 beam/beam_1 beam/beam_2 beam/beam_2_fade lightning/lightning1 \
    lightning/lightning3 nature/leaves1 nature/leaves2 nature/leaves3 nature/leaves5 nature/leaves6 nature/leaves7 \
    nature/leaves8 nature/rain1 nature/rosepetals water/rain_drops_sheet water/ripple_single bubbles/bubble1 misc/wave";

fn texels(name: &str) -> (Lookalike, Vec<[u8; 4]>) {
    let lookalike = find(name).unwrap_or_else(|| panic!("{name} has no stand-in"));
    let bytes = lookalike.generate();
    assert_eq!(bytes.len(), (lookalike.width * lookalike.height * 4) as usize, "{name}");
    (lookalike, bytes.as_chunks().0.to_vec())
}

fn mean(name: &str, channel: usize) -> f32 {
    let (_, texels) = texels(name);
    texels.iter().map(|texel| f32::from(texel[channel]) / 255.0).sum::<f32>() / texels.len() as f32
}

#[test]
fn flat_textures_are_exact() {
    for (name, texel) in [("util/white", [255; 4]), ("util/black", [0, 0, 0, 255]), ("util/noflow", [127, 127, 0, 255])]
    {
        let (lookalike, texels) = texels(name);
        assert!(lookalike.exact);
        assert_eq!(texels, [texel]);
    }
    assert!(texels("util/flatnormal").0.exact);
}

#[test]
fn every_frame_of_a_sprite_shows_and_has_a_clear_edge_and_no_dark_fringe() {
    for name in SPRITES.split_whitespace() {
        let (lookalike, texels) = texels(&format!("particle/{name}"));
        assert!(!lookalike.exact && !lookalike.repeat, "{name}");
        let (columns, rows) = lookalike.sheet.unwrap_or((1, 1));
        let (width, height) = (lookalike.width / columns, lookalike.height / rows);
        let mut peaks = vec![0; (columns * rows) as usize];
        for (index, texel) in (0..).zip(&texels) {
            let (x, y) = (index % lookalike.width, index / lookalike.width);
            let on_edge = [0, width - 1].contains(&(x % width)) || [0, height - 1].contains(&(y % height));
            assert!(!on_edge || texel[3] == 0, "{name} at {x}, {y}");
            assert!(texel[..3].iter().any(|channel| *channel > 60), "{name} is dark at {x}, {y}");
            let peak = &mut peaks[(y / height * columns + x / width) as usize];
            *peak = texel[3].max(*peak);
        }
        assert!(peaks.iter().all(|peak| *peak > 30), "{name}: {peaks:?}");
    }
}

#[test]
fn glows_and_fog_are_as_faint_as_scenes_assume() {
    for (name, expected) in [("halo", 0.152), ("halo_4", 0.04), ("fog/fog1", 0.05), ("smoke/smoke2", 0.458)] {
        let ratio = mean(&format!("particle/{name}"), 3) / expected;
        assert!((0.8..1.25).contains(&ratio), "{name}: {ratio}");
    }
}

#[test]
fn normal_maps_match_their_textures_and_lean_outwards() {
    let pairs = [
        ("drop", "drop_normal"),
        ("sharp_halo", "sharp_halo_normal"),
        ("water/rain_drops_sheet", "water/rain_drops_sheet_normal"),
        ("bubbles/bubble1", "bubbles/bubble1normal"),
    ];
    for (color, normal) in pairs {
        let [(color, _), (map, texels)] = [color, normal].map(|name| texels(&format!("particle/{name}")));
        assert_eq!((color.width, color.height, color.sheet), (map.width, map.height, map.sheet));
        let (columns, rows) = map.sheet.unwrap_or((1, 1));
        let row = &texels[(map.height / rows / 2 * map.width) as usize..][..(map.width / columns) as usize];
        assert!(row[row.len() / 3][3] < 110 && row[row.len() * 2 / 3][3] > 145, "{normal}");
    }
    for name in ["particle/normal_ring_smooth", "particle/normal_splash"] {
        assert!((mean(name, 1) - 0.5).abs() < 0.01 && (mean(name, 3) - 0.5).abs() < 0.01, "{name}");
    }
}

#[test]
fn noise_is_balanced_and_clouds_tile() {
    for (name, channel) in [("util/noise", 0), ("util/noise", 1), ("util/noise", 2), ("util/clouds_256", 0)] {
        assert!((mean(name, channel) - 0.5).abs() < 0.08, "{name}");
    }
    let (clouds, texels) = texels("util/clouds_256");
    assert!(clouds.repeat);
    for index in 0..256 {
        assert!(texels[index * 256][0].abs_diff(texels[index * 256 + 255][0]) < 20);
        assert!(texels[index][0].abs_diff(texels[255 * 256 + index][0]) < 20);
    }
}

#[test]
fn gradients_span_a_wide_range() {
    for name in ["blend_gradient", "gradient_ferro_fluid", "gradient_iridescent"] {
        let (_, texels) = texels(&format!("gradient/{name}"));
        assert!(texels.iter().any(|texel| texel[0] < 64) && texels.iter().any(|texel| texel[0] > 192), "{name}");
    }
}

#[test]
fn names_ignore_case_and_fall_back_to_their_family() {
    assert_eq!(texels("Particle\\HALO_2").1, texels("particle/halo_2").1);
    let members = "halo fog/fog3 smoke/smoke2 fire/fire1 debris/debris1 light/light_shafts_0 light/flare_1 \
        beam/beam_1 lightning/lightning1 nature/leaves7 nature/rain1 water/ripple_single bubbles/bubble1";
    for name in members.split_whitespace().map(|name| format!("particle/{name}")).chain(["util/clouds_256".into()]) {
        assert!(texels(&format!("{name}_99")).1 == texels(&name).1, "{name}");
    }
    assert!(find("gradient/unheard_of").is_some() && find("particle/unheard/of").is_some());
    for name in ["", "halo", "workshop/1/particle/halo", "util/unheard_of"] {
        assert!(find(name).is_none(), "{name}");
    }
}
