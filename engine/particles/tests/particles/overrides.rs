use emberglass_particles::Overrides;
use glam::Vec3;

use crate::rig::{STEP, System, assert_near, width};

#[test]
fn factors_multiply_unless_a_flag_disables_them() {
    let overrides = Overrides { alpha: 0.5, size: 2.0, speed: 2.0, lifetime: 2.0, count: 2.0, ..Overrides::default() };
    for (flags, exempt) in [(0, None), (16, Some(0)), (32, Some(1)), (64, Some(2)), (128, Some(3))] {
        let system = System::stream().fixed("sizerandom", 2).moving("2 0 0").set("flags", flags);
        let quads = system.play_with(overrides).run(0.5);
        let oldest = &quads[0];
        let factors = [oldest.position[0], quads.len() as f32 / 32.0, (0.5 - STEP) / oldest.phase, width(oldest)];
        assert_near(factors, std::array::from_fn(|index| if exempt == Some(index) { 1.0 } else { 2.0 }));
        assert_eq!(oldest.color[3], 0.5);
    }
}

#[test]
fn rate_scales_time_and_can_change_while_playing() {
    let mut rig = System::one().moving("1 0 0").play_with(Overrides { rate: 3.0, ..Overrides::default() });
    assert_near(rig.run(1.0)[0].position, [3.0, 0.0, 0.0]);
    rig.simulation.set_overrides(&Overrides { rate: 0.0, ..Overrides::default() });
    assert_near(rig.run(1.0)[0].position, [3.0, 0.0, 0.0]);
}

#[test]
fn colour_shifts_colour_modules_and_multiplies_in_old_scenes() {
    let shown = |system: System, color_multiplies| {
        let overrides = Overrides { color: Some(Vec3::new(0.0, 0.25, 0.5)), color_multiplies, ..Overrides::default() };
        system.play_with(overrides).start()[0].color
    };
    let red = System::one().fixed("colorrandom", "255 0 0");
    assert_near(shown(System::one(), false), [0.0, 0.25, 0.5, 1.0]);
    assert_near(shown(red.clone(), false), [0.0, 0.25, 0.5, 1.0]);
    assert_near(shown(red.clone(), true), [0.0, 0.0625, 0.25, 1.0]);
    assert_near(shown(red.set("flags", 8), true), [1.0, 0.0, 0.0, 1.0]);
}

#[test]
fn a_control_point_can_be_moved() {
    let mut overrides = Overrides::default();
    overrides.control_points[7] = Some(Vec3::new(1.0, 2.0, 3.0));
    assert_near(System::one().emitting("controlpoint", 7).play_with(overrides).start()[0].position, [1.0, 2.0, 3.0]);
}
