//! Steps 1 to 3.

use crate::art::{MAGENTA, assert_recovered, ball, enlarge, sprite, wear};
use fastrand::Rng;
use glam::{IVec2, Vec2, ivec2, vec2};
use lanternforge::raster::{CLEAR, Picture, is_solid};
use lanternforge::resize::area_average;
use lanternforge::snap::{Background, Source, snap};

fn snapped(picture: &Picture) -> Picture {
    snap(picture, Background::Auto).unwrap().picture
}

fn subject() -> Picture {
    sprite(ivec2(14, 18), &mut Rng::with_seed(7))
}

#[test]
fn whole_cells_of_every_size_come_back_exactly() {
    for cell in 1..=32 {
        let truth = sprite(ivec2(15, 12), &mut Rng::with_seed(cell));
        assert!(snapped(&enlarge(&truth, Vec2::splat(cell as f32), 0.0, MAGENTA)) == truth, "cells of {cell}");
    }
}

#[test]
fn small_fractional_cells_come_back() {
    for cell in [2.5, 3.3, 4.7] {
        assert_recovered(&snapped(&enlarge(&subject(), Vec2::splat(cell), 0.0, MAGENTA)), &subject());
    }
}

#[test]
fn fractional_drifting_oblong_cells_come_back() {
    for seed in 0..24 {
        let mut random = Rng::with_seed(seed);
        let truth = sprite(ivec2(random.i32(9..30), random.i32(9..30)), &mut random);
        let cell = (6.0 + 9.0 * random.f32()) * vec2(1.0, 0.9 + 0.2 * random.f32());
        let picture = enlarge(&truth, cell, 0.12 * random.f32(), [236, 22, 228, 255]);
        assert_recovered(&snapped(&wear(&picture, &mut random)), &truth);
    }
}

#[test]
fn any_flat_background_or_real_alpha_is_keyed() {
    for background in [CLEAR, [255, 0, 255, 0], [255; 4], [0, 60, 255, 255], [205, 45, 215, 255]] {
        assert_eq!(snapped(&enlarge(&subject(), Vec2::splat(8.4), 0.0, background)), subject());
    }
}

#[test]
fn a_sprite_keeps_its_own_magentas_and_loses_its_holes() {
    let mut truth = subject();
    truth[ivec2(5, 8)] = [235, 45, 215, 255];
    truth[ivec2(0, 9)] = [215, 30, 245, 255];
    truth[ivec2(8, 8)] = CLEAR;
    let picture = wear(&enlarge(&truth, Vec2::splat(12.3), 0.0, MAGENTA), &mut Rng::with_seed(0));
    assert_eq!(snapped(&picture).map(is_solid), truth.map(is_solid));

    truth[ivec2(5, 8)] = MAGENTA;
    assert_eq!(snapped(&enlarge(&truth, Vec2::splat(6.0), 0.0, CLEAR)), truth);
}

#[test]
fn enclosed_white_stays_unless_white_is_named() {
    let (mut truth, eye) = (subject(), ivec2(6, 6));
    truth[eye] = [255; 4];
    let picture = enlarge(&truth, Vec2::splat(9.0), 0.0, [255; 4]);
    assert_eq!(snapped(&picture), truth);
    assert_eq!(snap(&picture, Background::Color([255; 3])).unwrap().picture[eye], CLEAR);
}

#[test]
fn a_smooth_picture_says_so_and_has_no_fringe() {
    let result = snap(&ball(MAGENTA), Background::Auto).unwrap();
    assert_eq!(result.source, Source::Smooth);
    assert!(result.picture.values().iter().all(|pixel| pixel[2] < 70));
}

#[test]
fn an_area_average_is_taken_in_linear_light() {
    let picture = Picture::new(IVec2::splat(2), vec![[0, 0, 0, 255], [255; 4], [255, 0, 0, 0], CLEAR]);
    assert_eq!(area_average(&picture, 0.5).values(), [[188, 188, 188, 128]]);
}

#[test]
fn tiny_and_noisy_pictures_give_a_picture_or_an_error() {
    let mut random = Rng::with_seed(3);
    for _ in 0..400 {
        let colors: Vec<_> = (0..random.usize(1..200)).map(|_| (random.u32(..) | 0xe0).to_be_bytes()).collect();
        let small =
            Picture::from_fn(ivec2(random.i32(1..12), random.i32(1..12)), |_| colors[random.usize(..colors.len())]);
        match snap(&small.enlarged(random.i32(1..5)), Background::Auto) {
            Ok(result) => assert!(result.picture.bounds(is_solid).is_some()),
            Err(error) => assert!(error.to_string().contains("empty")),
        }
    }
}
