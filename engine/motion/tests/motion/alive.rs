//! Images that move as a whole.

use emberglass_motion::alive::AliveMotion;
use emberglass_painting::Mask;
use emberglass_painting::behavior::Behavior;
use emberglass_painting::project::{Alive, Layer};
use glam::{Affine2, Vec2};

use crate::studio::{THIRTY_DAYS, assert_near, painting, times};

/// An object around (105, 205).
fn motion(behavior: Behavior, values: &[(&str, f64)], object_scale: Option<f64>) -> AliveMotion {
    let mask = Some(Mask::from_fn(|cell| u8::from(cell.to_array() == [10, 20])));
    let layer = |brush, image| Layer { alive: Some(Alive { brush, image, mask, object_scale }), ..Layer::default() };
    AliveMotion::new(&painting(behavior, values, layer).manifest().alives[0]).unwrap()
}

#[test]
fn at_time_zero_the_speed_groups_reassemble_their_source() {
    for (travel, start) in [(230.0, 0.1), (410.0, 0.3), (90.0, 0.55), (600.0, 0.8)] {
        let placement = motion(Behavior::CelestialFall, &[("travel", travel), ("start", start)], None).at(0.0);
        assert_eq!((placement.transform, placement.alpha), (Affine2::IDENTITY, 1.0));
    }
}

#[test]
fn a_fall_is_out_of_sight_when_it_resets_and_is_the_same_after_thirty_days() {
    let rain = motion(Behavior::CelestialFall, &[("travel", 230.0), ("cycle", 10.8), ("start", 0.1)], None);
    let [before, after] = [9.71, 9.73].map(|seconds| rain.at(seconds));
    assert_near(before.transform.translation.y - after.transform.translation.y, 230.0, 0.5);
    assert_near(before.alpha + after.alpha, 0.0, 0.002);
    assert_near(rain.at(THIRTY_DAYS + 5.4).transform.translation.y, 115.0, 0.001);
    assert_near(rain.at(-5.4).transform.translation.y, 115.0, 0.001);
}

#[test]
fn the_objects_scale_is_in_every_pose_and_leaves_its_path_alone() {
    let center = Vec2::new(105.0, 205.0);
    for behavior in [Behavior::SwimmingCutout, Behavior::CelestialFall] {
        let [whole, shrunk] = [None, Some(0.3)].map(|scale| motion(behavior, &[], scale));
        for [whole, shrunk] in times(-10.0, 20.0, 31).map(|seconds| [whole.at(seconds), shrunk.at(seconds)]) {
            assert!(shrunk.transform.matrix2.abs_diff_eq(whole.transform.matrix2 * 0.3, 1e-6));
            let [a, b] = [whole, shrunk].map(|placement| placement.transform.transform_point2(center));
            assert!(a.abs_diff_eq(b, 1e-3));
        }
    }
}

#[test]
fn a_swimmer_faces_the_way_it_goes() {
    let fish = motion(Behavior::SwimmingCutout, &[], None);
    let x = |seconds| fish.at(seconds).transform.transform_point2(Vec2::new(105.0, 205.0)).x;
    for seconds in times(0.5, 16.5, 16) {
        assert!((x(seconds + 0.01) - x(seconds)) * fish.at(seconds).transform.matrix2.x_axis.x > 0.0, "at {seconds}");
    }
}
