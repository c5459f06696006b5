//! Fields over the photograph.

use emberglass_motion::warp::{Effect, Field};
use emberglass_painting::Mask;
use emberglass_painting::behavior::Behavior;
use emberglass_painting::package::Canvas;
use emberglass_painting::project::{Layer, Warp};
use glam::Vec2;

use crate::studio::{THIRTY_DAYS, assert_near, extremes, painting, times};

const MIDDLE: Vec2 = Vec2::new(400.0, 300.0);

/// Painted from (200, 100) to (600, 500), on a canvas of 960 by 640.
fn field(behavior: Behavior, values: &[(&str, f64)]) -> Field {
    field_on(Canvas { height: 640, width: 960 }, behavior, values)
}

fn field_on(canvas: Canvas, behavior: Behavior, values: &[(&str, f64)]) -> Field {
    let mask = Mask::from_fn(|cell| 255 * u8::from((20..60).contains(&cell.x) && (10..50).contains(&cell.y)));
    let package =
        painting(behavior, values, |brush, _| Layer { warps: vec![Warp { brush, mask }], ..Layer::default() });
    Field::new(&package.manifest().warps[0], canvas).unwrap()
}

fn effect(field: &Field, point: Vec2, seconds: f64) -> Effect {
    field.effect(point, field.moment(seconds))
}

/// The most that a point moves in half a minute.
fn swing(field: &Field, point: Vec2, start: f64) -> f32 {
    let moves = times(start, start + 30.0, 300).map(|seconds| effect(field, point, seconds).displacement);
    extremes(moves.map(|displacement| displacement.abs().max_element()))[1]
}

#[test]
fn a_current_is_pinned_at_both_sides_of_the_painted_box_on_any_canvas() {
    for (width, height) in [(960, 640), (1440, 720), (1254, 1254)] {
        let water = field_on(Canvas { height, width }, Behavior::WaterCurrent, &[]);
        let at = |column: f32| Vec2::new(column / 96.0 * width as f32, height as f32 / 2.0);
        assert_near(swing(&water, at(20.0), 0.0) + swing(&water, at(60.0), 0.0), 0.0, 1e-4);
        assert!(swing(&water, at(40.0), 0.0) > 5.0);
    }
}

#[test]
fn warps_move_the_middle_within_their_height_and_nothing_outside_the_mask() {
    for (behavior, name) in [(Behavior::WaterCurrent, "waveHeight"), (Behavior::LiquidWarp, "strength")] {
        let warp = field(behavior, &[(name, 10.0)]);
        for start in [-10.0, THIRTY_DAYS] {
            assert!((7.0..10.001).contains(&swing(&warp, MIDDLE, start)), "{behavior}");
            assert_eq!(swing(&warp, Vec2::new(400.0, 50.0), start), 0.0);
        }
        assert_eq!(effect(&warp, MIDDLE, 3.3), effect(&field(behavior, &[(name, 10.0)]), MIDDLE, 3.3));
    }
}

#[test]
fn a_current_varies_with_x_alone_and_smoothly_within_a_cell() {
    let water = field(Behavior::WaterCurrent, &[]);
    let at = |x, y| effect(&water, Vec2::new(x, y), 1.0).displacement;
    assert_eq!(at(333.0, 150.0), at(333.0, 450.0));
    let row: Vec<_> = (190..610).map(|x| at(x as f32, 300.0).y).collect();
    assert!(row.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.3));
    assert!(row[20..400].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_veil_fades_without_flicker_to_its_floor_and_returns() {
    let veil = field(Behavior::SourceVeil, &[]);
    let opacities = |from, to| times(from, to, 200).map(|seconds| effect(&veil, MIDDLE, seconds).opacity);
    assert!(opacities(0.0, 4.0).all(|opacity| opacity == 1.0));
    assert!(opacities(4.0, 7.0).is_sorted_by(|a, b| a >= b));
    opacities(7.0, 9.0).for_each(|opacity| assert_near(opacity, 0.02, 1e-6));
    assert!(opacities(9.0, 12.0).is_sorted());
    for start in [12.0, -12.0, THIRTY_DAYS] {
        opacities(start, start + 12.0).zip(opacities(0.0, 12.0)).for_each(|(a, b)| assert_near(a, b, 1e-5));
    }
}

#[test]
fn a_veil_feathers_in_from_its_untouched_edge() {
    let veil = field(Behavior::SourceVeil, &[]);
    let opacities = [190.0, 215.0, 245.0, 400.0].map(|x| effect(&veil, Vec2::new(x, 300.0), 8.0).opacity);
    assert!(opacities[0] == 1.0 && opacities.is_sorted_by(|a, b| a > b), "{opacities:?}");
}

#[test]
fn a_veil_makes_the_water_transparent_and_does_not_calm_it() {
    let [water, veil] = [Behavior::WaterCurrent, Behavior::SourceVeil].map(|it| effect(&field(it, &[]), MIDDLE, 8.0));
    let both = Effect::NONE.and(water, 1.0).and(veil, 1.0);
    assert!(both.displacement == water.displacement && water.displacement != Vec2::ZERO);
    assert_near(both.opacity, 0.02, 1e-6);
}
