//! What all mark behaviours keep to, and those that move marks about.

use std::f32::consts::FRAC_PI_2;

use emberglass_motion::marks::{Pose, StrokeMotion};
use emberglass_motion::{Clock, Knobs};
use emberglass_painting::behavior::{Behavior, Role, Unit};
use emberglass_painting::project::Stroke;
use emberglass_painting::{Mark, Package, Shape};
use glam::Vec2;

use crate::studio::{THIRTY_DAYS, assert_near, dot, extremes, photo, poses, stroke, strokes, times};

fn mark_behaviors() -> impl Iterator<Item = Behavior> {
    Behavior::ALL.iter().copied().filter(|behavior| behavior.schema().role == Role::Mark)
}

fn scatter(behavior: Behavior) -> Package {
    let mut random = fastrand::Rng::with_seed(2);
    let mark = |index: usize| Mark {
        angle: random.f32() * 6.0,
        born: random.f32() * 4.0,
        seed: random.f32(),
        shape: Shape::ALL[index % 3],
        ..dot(100.0 + 30.0 * index as f32, 300.0 + random.f32() * 20.0)
    };
    stroke(behavior, &[], (0..12).map(mark))
}

#[test]
fn every_behaviour_is_smooth_and_alive_at_any_age_and_as_the_clock_wraps() {
    let wrap = 2f64.powi(32) / Clock::TICKS;
    for behavior in mark_behaviors() {
        let package = scatter(behavior);
        for start in [-10.0, -2.0, wrap - 2.0, THIRTY_DAYS] {
            let frames: Vec<_> = times(start, start + 6.0, 360).map(|seconds| poses(&package, seconds)).collect();
            assert!(frames.iter().any(|frame| *frame != frames[0]), "{behavior} stands still at {start}");
            for (before, after) in frames.iter().flatten().zip(frames[1..].iter().flatten()) {
                let step = before.position.distance(after.position).max((before.size - after.size).abs());
                assert!(step < 3.0 || before.alpha < 0.05, "{behavior} jumps {step} in sight, after {start}");
                assert!((before.alpha - after.alpha).abs() < 0.25, "{behavior} flashes after {start}");
            }
        }
    }
}

#[test]
fn every_corner_of_every_envelope_gives_a_sound_pose() {
    let mut random = fastrand::Rng::with_seed(3);
    for behavior in mark_behaviors() {
        let package = scatter(behavior);
        let mut motion = StrokeMotion::all(&package).remove(0);
        assert!(behavior.schema().params.len() <= Knobs::default().len());
        for _ in 0..40 {
            for (knob, param) in motion.knobs.iter_mut().zip(behavior.schema().params) {
                let value = *if random.bool() { param.envelope.start() } else { param.envelope.end() } as f32;
                *knob = if param.unit == Unit::Hertz { value * 1_048_576.0 } else { value };
            }
            for mut instance in package.columns().instances() {
                instance.mark.life = if random.bool() { 0.0 } else { 120.0 };
                let pose = motion.pose(&instance, Clock(random.u32(..)), photo);
                let mut shares = pose.color.extend(pose.alpha).to_array().into_iter();
                assert!(shares.all(|share| (-1e-5..1.00001).contains(&share)), "{behavior}: {pose:?}");
                assert!(pose.position.is_finite() && pose.size > -1e-4, "{behavior}: {pose:?}");
                assert!(pose.heading.is_normalized(), "{behavior}: {pose:?}");
            }
        }
    }
}

#[test]
fn every_parameter_changes_the_motion() {
    for behavior in mark_behaviors() {
        let film = |package: &Package| times(0.3, 30.0, 23).map(|seconds| poses(package, seconds)).collect::<Vec<_>>();
        let usual = scatter(behavior);
        for (name, value) in &usual.manifest().strokes[0].params {
            let marks = usual.columns().instances().map(|instance| instance.mark);
            assert!(
                film(&usual) != film(&stroke(behavior, &[(name, value / 2.0)], marks)),
                "{behavior} ignores {name}"
            );
        }
    }
}

#[test]
fn a_heartbeat_swings_at_its_brushs_two_beats() {
    let values = [("beatA", 2.0), ("beatB", 1.0), ("loop", 20.0), ("flow", 0.25)];
    let package = stroke(Behavior::LissajousHeartbeat, &values, [dot(100.0, 100.0)]);
    let offset = |seconds| poses(&package, seconds)[0].position - 100.0;
    assert!(offset(2.5).abs_diff_eq(offset(0.5) * Vec2::new(1.0, -1.0), 1e-3));
    assert_near(extremes(times(0.0, 4.0, 400).map(|seconds| offset(seconds).x))[1], 20.0, 0.01);
}

#[test]
fn a_twinkle_passes_its_place_in_the_middle_of_its_life() {
    let mark = Mark { angle: FRAC_PI_2, born: 1.0, life: 4.0, ..dot(100.0, 100.0) };
    let package = stroke(Behavior::Twinkle, &[("speed", 30.0)], [mark]);
    assert!(poses(&package, 3.0)[0].position.abs_diff_eq(Vec2::new(100.0, 100.0), 0.01));
    assert!(poses(&package, THIRTY_DAYS + 4.0)[0].position.abs_diff_eq(Vec2::new(100.0, 130.0), 0.01));
    assert_eq!(poses(&package, 5.0)[0].alpha, 0.0);
}

#[test]
fn a_galaxy_of_any_size_is_on_its_orbit_after_thirty_days() {
    let wide = Stroke { center: Some([0.0, 0.0]), marks: vec![dot(4096.0, 0.0)], ..Stroke::default() };
    let package = strokes(Behavior::Galaxy, &[("spin", 0.125), ("flatten", 0.5)], [wide]);
    for seconds in times(THIRTY_DAYS, THIRTY_DAYS + 8.0, 64) {
        let (sine, cosine) = (seconds * 0.125 * std::f64::consts::TAU).sin_cos();
        let expected = Vec2::new(4096.0 * cosine as f32, 2048.0 * sine as f32);
        assert_near(poses(&package, seconds)[0].position.distance(expected), 0.0, 0.005);
    }
}

#[test]
fn a_firefly_and_a_breakout_stay_within_reach() {
    for (behavior, name) in [(Behavior::Firefly, "wander"), (Behavior::ColorLiquifyBreakout, "distance")] {
        let package = stroke(behavior, &[(name, 50.0)], [dot(0.0, 0.0)]);
        let reach = times(0.0, 100.0, 1000).map(|seconds| poses(&package, seconds)[0].position.abs().max_element());
        assert!((35.0..50.01).contains(&extremes(reach)[1]), "{behavior}");
    }
}

#[test]
fn a_splash_falls_under_gravity() {
    let package = stroke(Behavior::ColorLiquifySplash, &[("gravity", 100.0)], [dot(0.0, 0.0)]);
    let halfway = poses(&package, 2.0)[0].position;
    assert!(halfway.x > 20.0 && (halfway.y - 25.0).abs() < 0.01, "{halfway}");
}

#[test]
fn a_current_carries_marks_round_the_corner_of_their_own_path() {
    let bent = |y: f64| Stroke {
        path: vec![[0.0, y], [10.0, y], [315.0, y], [315.0, y + 315.0]],
        marks: vec![dot(157.5, y as f32), dot(315.0, y as f32 + 157.5)],
        ..Stroke::default()
    };
    let package = strokes(Behavior::CurveCurrent, &[("speed", 100.0), ("sway", 0.0)], [bent(0.0), bent(50.0)]);
    let pose = poses(&package, 2.575)[2];
    assert!(pose.position.abs_diff_eq(Vec2::new(315.0, 150.0), 1.5), "{pose:?}");
    assert!(pose.heading.abs_diff_eq(Vec2::Y, 1e-3));
    assert_eq!(StrokeMotion::all(&package)[1].texels()[1][2], 1.0);
}

#[test]
fn a_current_of_one_point_stays_there() {
    let package = stroke(Behavior::CurveCurrent, &[("sway", 0.0)], [dot(5.0, 6.0)]);
    assert_eq!(poses(&package, 1.3)[0].position, Vec2::new(5.0, 6.0));
}

#[test]
fn photo_colours_are_read_again_as_the_mark_moves() {
    for (behavior, diameters_out) in [(Behavior::Ripple, 0.5), (Behavior::Growth, 0.0)] {
        let read_at = |pose: &Pose| pose.position + Vec2::X * pose.size * diameters_out;
        let package = stroke(behavior, &[], [dot(400.0, 300.0)]);
        let film: Vec<_> = times(0.0, 12.0, 50).map(|seconds| poses(&package, seconds)[0]).collect();
        assert!(film.iter().all(|pose| pose.color.abs_diff_eq(photo(read_at(pose)), 1e-5)), "{behavior}");
        let [least, most] = extremes(film.iter().map(|pose| pose.color.x));
        assert!(most - least > 0.03, "{behavior}");
    }
}
