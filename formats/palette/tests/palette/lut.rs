//! The table against a naive one that shares no code with it.

use emberglass_palette::{Ink, Lut, Palette, Zones};

fn linear(srgb: [u8; 3]) -> [f64; 3] {
    srgb.map(|level| f64::from(level) / 255.0)
        .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}

fn oklab([r, g, b]: [f64; 3]) -> [f64; 3] {
    let l = (0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b).cbrt();
    let m = (0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b).cbrt();
    let s = (0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b).cbrt();
    [
        0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
        1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
        0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s,
    ]
}

fn naive(palette: &Palette, zones: &Zones) -> Vec<u8> {
    let lin = palette.colors().map(linear);
    let lab = lin.map(oklab);
    let mut table = vec![0_u8; 64 * 448];
    for (z, zone) in zones.iter().enumerate() {
        for (i, w, k) in (0..64 * 64).map(|n| (n / 64, n / 8 % 8, n % 8)) {
            let c = oklab([0, 1, 2].map(|ch| {
                let warm = (w as f64 / 7.0).powf(1.4) * 1.8 * lin[2 * 8 + 6][ch];
                let cool = (k as f64 / 7.0).powf(1.4) * 1.5 * lin[3 * 8 + 6][ch];
                (lin[i][ch] * (zone.ambient[ch] + warm + cool)).clamp(0.0, 1.0)
            }));
            let (mut best, mut least) = (0, f64::MAX);
            for (j, p) in lab.iter().enumerate() {
                let ramp = j / 8;
                let free =
                    ramp == i / 8 || ramp == zone.dark_ramp as usize || (w > k && ramp == 2) || (k > w && ramp == 3);
                let distance = ((c[0] - p[0]).powi(2) + (c[1] - p[1]).powi(2) + (c[2] - p[2]).powi(2)).sqrt();
                let cost = distance + if free { 0.0 } else { 0.04 };
                if cost < least {
                    (best, least) = (j, cost);
                }
            }
            let at = |w: usize, k: usize| (z * 64 + w * 8 + k) * 64 + i;
            if w > 0 && lab[table[at(w - 1, k)] as usize][0] > lab[best][0] {
                best = table[at(w - 1, k)] as usize;
            }
            if k > 0 && lab[table[at(w, k - 1)] as usize][0] > lab[best][0] {
                best = table[at(w, k - 1)] as usize;
            }
            table[at(w, k)] = best as u8;
        }
    }
    table
}

/// Ours, and three of random colours.
fn palettes() -> impl Iterator<Item = Palette> {
    let random = (0..3).map(|seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let lines: Vec<String> = (0..64).map(|_| format!("{:06x}", random.u32(..1 << 24))).collect();
        Palette::parse(lines.join("\n").as_bytes()).unwrap()
    });
    random.chain([Palette::default()])
}

#[test]
fn the_table_is_the_naive_one() {
    let zones = Zones::default();
    for palette in palettes() {
        assert!(Lut::new(&palette, &zones).indices() == naive(&palette, &zones));
    }
}

#[test]
fn lightness_never_falls_as_light_rises() {
    for palette in palettes() {
        let lut = Lut::new(&palette, &Zones::default());
        for (albedo, zone) in Ink::all().flat_map(|ink| (0..Zones::COUNT).map(move |zone| (ink, zone))) {
            let lightness = |warm, cool| palette.oklab(lut.light(albedo, zone, warm, cool)).x;
            for (warm, cool) in (0..64).map(|level| (level / 8, level % 8)) {
                assert!(lightness(warm, cool) <= lightness(warm + 1, cool).min(lightness(warm, cool + 1)));
            }
        }
    }
}
