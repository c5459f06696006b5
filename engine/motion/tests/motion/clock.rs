//! Integer time, and the sine.

use std::f64::consts::TAU;

use emberglass_motion::curve::wave;
use emberglass_motion::{Clock, Rate, layer_seconds};
use emberglass_painting::package::{BlendMode, Layer};

use crate::studio::{THIRTY_DAYS, assert_near, times};

#[test]
fn a_phase_is_the_exact_product_from_minus_ten_seconds_to_thirty_days() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..10_000 {
        let rate = Rate::hertz(random.f64() * 16.0 - 8.0);
        let ticks = random.i64(-10 * 4096..=THIRTY_DAYS as i64 * 4096);
        let exact = (i128::from(ticks) * i128::from(rate.0)).rem_euclid(1 << 32) as f64 / 2f64.powi(32);
        assert_near(Clock::at(ticks as f64 / Clock::TICKS).phase(rate).turns(), exact as f32, 2e-7);
    }
}

#[test]
fn rates_are_in_turns_a_second() {
    assert_eq!(Clock::at(5.0).phase(Rate::hertz(0.25)).turns(), 0.25);
    assert_eq!(Clock::at(-1.0).phase(Rate::hertz(0.25)).turns(), 0.75);
    assert_eq!(Clock::at(5.0).since(2.0).phase(Rate::per_life(4.0)).turns(), 0.75);
    assert_eq!(Rate::hertz(-8.0).times(512).0, -64 << 20);
    assert_eq!(Rate::per_life(0.0), Rate::hertz(8.0));
}

#[test]
fn the_sine_is_within_a_millionth() {
    for turns in times(-2.0, 2.0, 10_001).map(|turns| turns as f32) {
        assert_near(wave(turns), (f64::from(turns) * TAU).sin() as f32, 1e-6);
    }
}

#[test]
fn a_layer_scales_time_and_then_offsets_it() {
    let blend_mode = BlendMode::SourceOver;
    let layer = Layer { blend_mode, opacity: 1.0, time_offset_ms: 500.0, time_scale: 2.0, visible: true };
    assert_eq!(layer_seconds(&layer, 3.0), 6.5);
}
