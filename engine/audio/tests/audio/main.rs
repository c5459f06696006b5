//! The analyser, heard through tones.

use emberglass_audio::{Analyzer, BANDS, Channel, Spectrum, UnsupportedRate};
use std::f64::consts::TAU;

const FPS: u32 = 30;

struct Listener {
    analyzer: Analyzer,
    rate: u32,
    heard: u32,
}

impl Listener {
    fn new(rate: u32) -> Self {
        Self { analyzer: Analyzer::new(rate).unwrap(), rate, heard: 0 }
    }

    /// The spectrum after so many frames of a signal, which is a function of time.
    fn hear(&mut self, frames: u32, mut signal: impl FnMut(f64) -> [f32; 2]) -> Spectrum {
        let frame = |_| {
            for _ in 0..self.rate / FPS {
                self.analyzer.push(signal(f64::from(self.heard) / f64::from(self.rate)));
                self.heard += 1;
            }
            self.analyzer.advance(1.0 / FPS as f32)
        };
        (0..frames).map(frame).fold(Spectrum::SILENCE, |_, latest| latest)
    }
}

fn tone(hertz: f64, amplitude: f32) -> impl Fn(f64) -> [f32; 2] + Copy {
    move |time| [amplitude * (TAU * hertz * time).sin() as f32; 2]
}

fn loudest(levels: &[f32]) -> usize {
    (0..levels.len()).max_by(|&a, &b| levels[a].total_cmp(&levels[b])).unwrap()
}

#[test]
fn tones_land_in_their_bands_at_every_rate() {
    for rate in [22_050, 44_100, 48_000, 96_000] {
        for (hertz, band) in [(125.0, 4), (1000.0, 32), (8000.0, 54)] {
            let spectrum = Listener::new(rate).hear(3 * FPS, tone(hertz, 0.05));
            assert_eq!([loudest(&spectrum.left), loudest(&spectrum.right)], [band; 2], "{hertz} Hz at {rate} Hz");
        }
    }
}

#[test]
fn a_steady_tone_approaches_one_however_loud() {
    for amplitude in [0.002, 0.1, 1.0] {
        let level = Listener::new(44_100).hear(8 * FPS, tone(1000.0, amplitude)).left[32];
        assert!((level - 1.0).abs() < 0.02, "amplitude {amplitude} gives {level}");
    }
}

#[test]
fn an_attack_passes_one_and_rises_by_at_most_one_a_frame() {
    let mut listener = Listener::new(44_100);
    let steady = listener.hear(3 * FPS, tone(1000.0, 0.01)).left[32];
    let attack = listener.hear(1, tone(1000.0, 1.0)).left[32];
    assert!((attack - steady - 1.0).abs() < 1e-5, "from {steady} to {attack}");
}

#[test]
fn a_quiet_side_is_raised_only_to_a_third_of_the_loud_one() {
    let spectrum = Listener::new(44_100).hear(4 * FPS, |time| {
        let [sample, _] = tone(1000.0, 0.1)(time);
        [sample, sample / 30.0]
    });
    assert!((spectrum.right[32] / spectrum.left[32] - 0.1).abs() < 0.005, "{spectrum:?}");
}

#[test]
fn silence_is_zero_at_once() {
    let mut listener = Listener::new(48_000);
    assert_eq!(listener.hear(2, tone(1000.0, 1e-6)), Spectrum::SILENCE);
    assert_ne!(listener.hear(5, tone(1000.0, 0.5)), Spectrum::SILENCE);
    assert_eq!(listener.hear(1, |_| [0.0; 2]), Spectrum::SILENCE);
}

#[test]
fn any_samples_and_steps_give_finite_levels() {
    let mut random = fastrand::Rng::with_seed(13);
    for _ in 0..20 {
        let mut listener = Listener::new(random.u32(1_000..100_000));
        listener.analyzer.advance([f32::NAN, -1.0, f32::INFINITY][random.usize(..3)]);
        let spectrum = listener.hear(3, |_| [(); 2].map(|()| f32::from_bits(random.u32(..))));
        assert!(spectrum.left.iter().chain(&spectrum.right).all(|level| (0.0..=4.0).contains(level)), "{spectrum:?}");
    }
}

#[test]
fn a_frame_allocates_nothing() {
    let mut listener = Listener::new(48_000);
    let allocations = allocation_counter::measure(|| _ = listener.hear(3, tone(440.0, 0.5)));
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn absurd_rates_are_refused() {
    for rate in [0, 999, u32::MAX] {
        assert_eq!(Analyzer::new(rate).err(), Some(UnsupportedRate(rate)));
    }
}

#[test]
fn fewer_bands_keep_the_greatest_of_each_run() {
    let spectrum = Spectrum { left: [0.0; BANDS], right: std::array::from_fn(|band| band as f32) };
    let mut bands = [0.0; 16];
    spectrum.reduce(Channel::Right, &mut bands);
    assert_eq!(bands, std::array::from_fn(|band| (4 * band + 3) as f32));
}
