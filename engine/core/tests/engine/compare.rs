//! The two picture bounds.

use emberglass_engine::Picture;
use emberglass_engine::device::Extent;

const WINDOW: usize = 7;
const TILE: usize = 64;

/// The share of pixels that are within 2 levels in every channel.
pub fn agreement(a: &Picture, b: &Picture) -> f64 {
    assert_eq!(a.size, b.size);
    let pixels = a.rgba.chunks(4).zip(b.rgba.chunks(4));
    pixels.filter(|(a, b)| a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) <= 2)).count() as f64 / a.size.area() as f64
}

#[track_caller]
pub fn assert_nearly_equal(a: &Picture, b: &Picture, what: &str) {
    let share = agreement(a, b);
    assert!(share >= 0.999, "{what}: only {:.3}% of pixels are within 2 levels", 100.0 * share);
}

/// The mean SSIM of the frame and of its worst tile, each in its worst channel.
pub fn similarity(a: &Picture, b: &Picture) -> [f64; 2] {
    assert_eq!(a.size, b.size);
    (0..3).map(|channel| channel_similarity(a, b, channel)).fold([1.0; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])])
}

#[track_caller]
pub fn assert_similar(a: &Picture, b: &Picture, what: &str) {
    let [frame, tile] = similarity(a, b);
    assert!(frame >= 0.98 && tile >= 0.85, "{what}: SSIM is {frame:.4}, and {tile:.4} in the worst tile");
}

fn channel_similarity(a: &Picture, b: &Picture, channel: usize) -> [f64; 2] {
    let (width, height) = (a.size.width as usize, a.size.height as usize);
    let moments = |x: usize, y: usize| {
        let [a, b] = [a, b].map(|picture| u32::from(picture.rgba[4 * (y * width + x) + channel]));
        [a, b, a * a, b * b, a * b]
    };
    let add = |a: [u32; 5], b: [u32; 5]| std::array::from_fn(|index| a[index] + b[index]);
    let mut tiles = vec![(0.0, 0.0); width.div_ceil(TILE) * height.div_ceil(TILE)];
    for top in 0..=height - WINDOW {
        let columns: Vec<_> =
            (0..width).map(|x| (top..top + WINDOW).map(|y| moments(x, y)).fold([0; 5], add)).collect();
        for (left, window) in columns.windows(WINDOW).enumerate() {
            let tile = &mut tiles[(top + WINDOW / 2) / TILE * width.div_ceil(TILE) + (left + WINDOW / 2) / TILE];
            *tile = (tile.0 + ssim(window.iter().copied().fold([0; 5], add)), tile.1 + 1.0);
        }
    }
    let (sum, count) = tiles.iter().fold((0.0, 0.0), |total, tile| (total.0 + tile.0, total.1 + tile.1));
    [sum / count, tiles.iter().map(|(sum, count)| sum / count).fold(1.0, f64::min)]
}

/// From a window's sums of a, b, a², b² and ab, with the sample covariance.
fn ssim(sums: [u32; 5]) -> f64 {
    let count = (WINDOW * WINDOW) as f64;
    let [a, b, aa, bb, ab] = sums.map(|sum| f64::from(sum) / count);
    let [spread, shared] = [aa - a * a + bb - b * b, ab - a * b].map(|moment| moment * count / (count - 1.0));
    let [c1, c2] = [0.01, 0.03].map(|k: f64| (k * 255.0).powi(2));
    (2.0 * a * b + c1) * (2.0 * shared + c2) / ((a * a + b * b + c1) * (spread + c2))
}

#[test]
fn the_bounds_notice_one_damaged_tile() {
    let stripes = |damage: u32| {
        let level = move |x: u32, y: u32| if x < damage && y < damage { 128 } else { (x % 4 * 60) as u8 };
        Picture { size: Extent::new(640, 640), rgba: crate::sketch::texels([640; 2], |x, y| [level(x, y); 4]) }
    };
    assert_eq!(similarity(&stripes(0), &stripes(0)), [1.0; 2]);
    let [frame, tile] = similarity(&stripes(0), &stripes(40));
    assert!(frame > 0.98 && tile < 0.85, "{frame} and {tile}");
    assert!(agreement(&stripes(0), &stripes(40)) < 0.999);
}
