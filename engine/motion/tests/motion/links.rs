//! Lines between marks.

use emberglass_motion::links::{light, pairs};
use emberglass_motion::marks::Pose;
use emberglass_painting::behavior::Behavior;
use emberglass_painting::limits::STROKE_LINKS;

use crate::studio::{dot, stroke};

#[test]
fn only_marks_within_the_distance_are_linked() {
    let package = stroke(Behavior::DistantStars, &[], [dot(30.0, 0.0), dot(0.0, 0.0), dot(10.0, 90.0), dot(60.0, 0.0)]);
    assert_eq!(pairs(package.columns(), 50.0), [[1, 0], [0, 3]]);
    assert!(pairs(package.columns(), 0.0).is_empty());
}

#[test]
fn a_dense_stroke_has_a_bounded_number_of_lines_from_end_to_end() {
    let package = stroke(Behavior::DistantStars, &[], (0..2000).map(|index| dot(index as f32 / 10.0, 0.0)));
    let pairs = pairs(package.columns(), 1000.0);
    assert_eq!(pairs.len(), STROKE_LINKS);
    assert!(pairs[0][0] < 20 && pairs[STROKE_LINKS - 1][0] > 1980);
}

#[test]
fn a_line_fades_with_its_length() {
    let alpha = |length| light(&Pose::at_rest(&dot(0.0, 0.0)), &Pose::at_rest(&dot(length, 0.0)), 50.0).w;
    assert!(alpha(10.0) > alpha(40.0) && alpha(40.0) > 0.0);
    assert_eq!([alpha(50.0), alpha(80.0)], [0.0; 2]);
}
