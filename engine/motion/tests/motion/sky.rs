//! Stars, clouds and the arc.

use std::collections::BTreeSet;

use emberglass_motion::marks::Pose;
use emberglass_painting::behavior::Behavior;
use emberglass_painting::project::Stroke;
use emberglass_painting::{Mark, Shape};
use glam::Vec2;

use crate::studio::{assert_near, dot, extremes, poses, stroke, strokes, times};

fn colors<'a>(poses: impl IntoIterator<Item = &'a Pose>) -> usize {
    poses.into_iter().map(|pose| pose.color.to_array().map(f32::to_bits)).collect::<BTreeSet<_>>().len()
}

#[test]
fn the_sky_never_moves_a_mark() {
    use Behavior::{AzimuthArc, DistantStars, NaturalBrightStars, PhotoNebulaBreath, PhotoNebulaBreath2};
    for behavior in [DistantStars, NaturalBrightStars, PhotoNebulaBreath, PhotoNebulaBreath2, AzimuthArc] {
        let package = stroke(behavior, &[], [dot(3.0, 4.0)]);
        let lies_still = |pose: Pose| pose.position == Vec2::new(3.0, 4.0) && pose.heading.y == 0.0;
        assert!(times(-10.0, 20.0, 30).all(|seconds| lies_still(poses(&package, seconds)[0])), "{behavior}");
    }
}

#[test]
fn distant_stars_have_eight_colours() {
    assert_eq!(colors(&poses(&stroke(Behavior::DistantStars, &[], [dot(0.0, 0.0); 48]), 1.0)), 8);
}

#[test]
fn a_dot_begins_a_bright_star_and_eight_stars_have_eight_families() {
    // Twenty marks, which counting in tens would make two families.
    let parts = [Shape::Dot, Shape::Streak, Shape::Streak, Shape::Ring];
    let stars = [4, 1, 3, 2, 4, 1, 3, 2].into_iter().zip(0_u8..);
    let marks =
        stars.flat_map(|(count, x)| parts[..count].iter().map(move |&shape| Mark { shape, ..dot(x.into(), 0.0) }));
    let sky = poses(&stroke(Behavior::NaturalBrightStars, &[], marks), 1.0);
    assert_eq!((sky.len(), colors(&sky)), (20, 8));
    assert!(sky.chunk_by(|a, b| a.position == b.position).all(|star| colors(star) == 1));
    let [core, ray, other_ray, halo] = [0, 1, 2, 3].map(|index| sky[index].alpha);
    assert!(core > ray && ray == other_ray && ray > halo);
}

#[test]
fn every_cloud_reaches_full_brightness_and_returns_to_rest_in_each_of_six_cycles() {
    let clouds = [0.0, 0.25, 0.5, 991.0].map(|seed| Mark { seed, ..dot(0.0, 0.0) });
    let looping = stroke(Behavior::PhotoNebulaBreath2, &[("floor", 0.15)], clouds);
    let plain = stroke(Behavior::PhotoNebulaBreath, &[], clouds);
    let level = |cloud: usize, seconds| poses(&looping, seconds)[cloud].alpha / poses(&plain, seconds)[cloud].alpha;
    for cloud in 0..4 {
        for start in times(0.0, 6.0 * 16.0, 6) {
            let [least, most] = extremes(times(start, start + 16.0, 16).map(|seconds| level(cloud, seconds)));
            assert_near(least, 0.15, 1e-5);
            assert_near(most, 1.0, 1e-5);
        }
    }
    assert!(times(0.0, 16.0, 16).any(|seconds| (level(0, seconds) - level(1, seconds)).abs() > 0.1));
}

#[test]
fn the_first_nebula_keeps_its_look_and_never_goes_dark() {
    let package = stroke(Behavior::PhotoNebulaBreath, &[("depth", 0.6)], [dot(0.0, 0.0)]);
    let [least, most] = extremes(times(0.0, 300.0, 600).map(|seconds| poses(&package, seconds)[0].alpha));
    assert!((0.399..0.5).contains(&least) && most > 0.9, "{least} to {most}");
}

#[test]
fn sixteen_arcs_light_in_the_order_of_their_seeds() {
    let azimuths = (0..16).map(|stroke| stroke * 7 % 16);
    let arc = |azimuth| Stroke { seed: f64::from(azimuth) / 16.0, marks: vec![dot(0.0, 0.0)], ..Stroke::default() };
    let package = strokes(Behavior::AzimuthArc, &[("sweepRate", 0.25)], azimuths.clone().map(arc));
    let brightest = |seconds| {
        let lights = poses(&package, seconds).into_iter().zip(azimuths.clone());
        lights.max_by(|a, b| a.0.alpha.total_cmp(&b.0.alpha)).unwrap().1
    };
    assert!(times(0.0, 4.0, 16).map(brightest).eq(0..16));
}
