//! The pixels of marks.

use emberglass_motion::look::{blend, half_extent, shade};
use emberglass_motion::marks::Pose;
use emberglass_painting::package::BlendMode;
use emberglass_painting::{Mark, Shape};
use glam::{Vec2, Vec4};

use crate::studio::{assert_near, dot};

fn pixel(mark: Mark, x: f32, y: f32) -> Vec4 {
    shade(&mark, &Pose::at_rest(&mark), Vec2::new(x, y), 0.1)
}

#[test]
fn a_faint_mark_adds_its_alpha_once_and_not_squared() {
    let faint = Mark { alpha: 0.04, color: [255; 3], ..dot(0.0, 0.0) };
    for mode in [BlendMode::SourceOver, BlendMode::Screen, BlendMode::Lighter] {
        assert_near(blend(mode, pixel(faint, 0.0, 0.0), Vec4::W).x, 0.04, 1e-6);
    }
}

#[test]
fn each_softness_level_is_plainly_softer_than_the_last() {
    let alphas = [0, 1, 2, 3].map(|soft_idx| pixel(Mark { soft_idx, ..dot(0.0, 0.0) }, 3.75, 0.0).w);
    assert!(alphas.is_sorted_by(|a, b| *a > b + 0.1), "{alphas:?}");
}

#[test]
fn a_star_has_a_white_core_on_top_of_its_halo() {
    let star = Mark { glow: 255, ..dot(0.0, 0.0) };
    assert!(pixel(star, 0.0, 0.0).abs_diff_eq(Vec4::ONE, 1e-6));
    assert_near(pixel(star, 3.0, 0.0).z, 50.0 / 255.0, 1e-6);
    assert!(pixel(star, 7.0, 0.0).w > 0.05);
    assert_eq!(pixel(dot(0.0, 0.0), 7.0, 0.0).w, 0.0);
}

#[test]
fn a_streak_lies_along_its_angle_and_a_ring_is_hollow() {
    let streak = Mark { shape: Shape::Streak, angle: std::f32::consts::FRAC_PI_4, ..dot(0.0, 0.0) };
    assert_eq!([pixel(streak, 6.0, 6.0).w, pixel(streak, 2.0, -2.0).w], [1.0, 0.0]);
    let ring = Mark { shape: Shape::Ring, ..dot(0.0, 0.0) };
    assert_eq!([pixel(ring, 0.0, 0.0).w, pixel(ring, 0.0, 4.4).w], [0.0, 1.0]);
}

#[test]
fn nothing_shows_at_the_edge_of_a_marks_quad() {
    for (shape, glow) in Shape::ALL.into_iter().flat_map(|shape| [(shape, 0), (shape, 255)]) {
        let mark = Mark { shape, glow, ..dot(0.0, 0.0) };
        let Vec2 { x, y } = half_extent(&mark, &Pose::at_rest(&mark));
        assert_near(pixel(mark, x, 0.0).w + pixel(mark, 0.0, y).w, 0.0, 1e-4);
    }
}

#[test]
fn screening_a_dark_matte_cuts_no_hole() {
    let (matte, sky) = (Vec4::new(0.01, 0.01, 0.01, 1.0), Vec4::new(0.2, 0.3, 0.9, 1.0));
    assert!(blend(BlendMode::Screen, matte, sky).cmpge(sky).all());
    assert_eq!(blend(BlendMode::SourceOver, matte, sky), matte);
}
