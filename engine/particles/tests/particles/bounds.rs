//! What holds for any system: the same seed gives the same quads, memory is taken once, and every number is finite.

use emberglass_formats::particle::ParticleTree;
use emberglass_formats::project::Project;
use emberglass_formats::scene::{ObjectKind, Scene};
use emberglass_particles::{Instance, Overrides, Simulation, Surroundings};
use fastrand::Rng;
use glam::{Mat4, Vec2, Vec3};
use serde_json::json;

use crate::rig::{Rig, STEP, System, tree};

/// Each line is a list, a module and the options that are worth spoiling.
const MODULES: &str = "\
    emitter sphererandom rate instantaneous distancemax speedmax delay duration directions controlpoint
    emitter boxrandom rate distancemin distancemax origin audioprocessingmode audioprocessingfrequencyend flags
    initializer lifetimerandom min max exponent
    initializer sizerandom min max
    initializer colorrandom min max
    initializer alpharandom min max
    initializer velocityrandom min max
    initializer rotationrandom min max
    initializer angularvelocityrandom min max
    initializer turbulentvelocityrandom scale timescale right speedmax
    initializer mapsequencearoundcontrolpoint count axis bounds
    initializer mapsequencebetweencontrolpoints count controlpointend flags
    operator turbulence scale timescale speedmax
    operator vortex distanceinner distanceouter speedinner axis
    operator controlpointattract scale threshold controlpoint
    operator reducemovementnearcontrolpoint distanceinner reductioninner
    operator capvelocity maxspeed
    operator movement gravity drag blendinend
    operator angularmovement force drag
    operator oscillateposition frequencymax scalemax
    operator oscillatealpha frequencymax
    operator oscillatesize scalemax
    operator alphafade fadeintime fadeouttime
    operator sizechange starttime endvalue
    operator alphachange endtime
    operator colorchange startvalue
    renderer spritetrail length minlength maxlength
    renderer rope subdivision uvscale
    renderer ropetrail length segments subdivision
    renderer sprite axis";

/// Every module, in a parent and in a child of each kind. Options take what `spoil` gives, or else their defaults.
fn everything(mut spoil: impl FnMut() -> Option<f64>) -> emberglass_formats::Result<ParticleTree> {
    let mut system = || {
        MODULES.lines().fold(System::empty().set("maxcount", 12), |system, line| {
            let words: Vec<_> = line.split_whitespace().collect();
            system.add(words[0], words[1], words[2..].iter().map(|option| (*option, json!(spoil()))).collect())
        })
    };
    let kinds = ["static", "eventfollow", "eventspawn", "eventdeath"];
    let parent = kinds.iter().fold(system(), |parent, kind| parent.add("children", "1", json!({ "type": kind })));
    tree([parent, system()])
}

/// Plays `steps`, asserting that memory and quads stay within what was declared, and counts the quads.
fn play_within_bounds(
    tree: &ParticleTree,
    overrides: &Overrides,
    steps: impl IntoIterator<Item = (f32, Surroundings)>,
) -> usize {
    let mut simulation = None;
    let taken = allocation_counter::measure(|| simulation = Some(Simulation::new(tree, overrides, 1)));
    assert!(taken.bytes_current as u64 <= Simulation::bytes(tree, overrides), "{taken:?}");
    let mut simulation = simulation.unwrap();
    let mut buffers: Vec<Vec<Instance>> =
        simulation.batches().iter().map(|batch| Vec::with_capacity(batch.capacity as usize)).collect();
    let mut count = 0;
    let playing = allocation_counter::measure(|| {
        for (seconds, surroundings) in steps {
            simulation.set_overrides(overrides);
            simulation.step(seconds, &surroundings);
            for (batch, quads) in buffers.iter_mut().enumerate() {
                quads.clear();
                simulation.write(batch, quads);
                assert!(bytemuck::cast_slice::<_, f32>(quads).iter().all(|number| number.is_finite()));
                count += quads.len();
            }
        }
    });
    assert_eq!(playing.count_total, 0, "a step allocated, or a batch outgrew its capacity");
    count
}

fn ordinary_steps(count: usize) -> impl Iterator<Item = (f32, Surroundings)> {
    std::iter::repeat_n((1.0 / 30.0, Surroundings::default()), count)
}

#[test]
fn the_seed_alone_decides_the_quads() {
    let tree = everything(|| None).unwrap();
    let [first, again, other] = [1, 1, 2].map(|seed| Rig::new(&tree, Overrides::default(), seed).run(3.0));
    assert!(!first.is_empty() && first == again && first != other);
}

#[test]
fn no_step_allocates() {
    assert!(play_within_bounds(&everything(|| None).unwrap(), &Overrides::default(), ordinary_steps(200)) > 10_000);
}

#[test]
fn extreme_options_stay_within_bounds() {
    let mut rng = Rng::with_seed(1);
    let mut quads = 0;
    for _ in 0..200 {
        let spoil = || rng.choice([0.0, -1.0, 1e-40, 7.0, 4e9, 1e300, -1e300]).filter(|_| rng.u8(..6) == 0);
        quads += play_within_bounds(&everything(spoil).unwrap(), &Overrides::default(), ordinary_steps(20));
    }
    assert!(quads > 10_000, "only {quads} quads were checked");
}

#[test]
fn meaningless_overrides_and_surroundings_stay_within_bounds() {
    let (tree, mut rng) = (everything(|| None).unwrap(), Rng::with_seed(2));
    let extremes = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-40, 0.0, -1.0];
    let mut any = || rng.choice(extremes).filter(|_| rng.u8(..3) == 0).unwrap_or(1.0);
    let mut quads = 0;
    for _ in 0..200 {
        let [alpha, size, speed, lifetime, count, rate] = [(); 6].map(|()| any());
        let (color, control_points) = (Some(Vec3::new(any(), 0.5, any())), [Some(Vec3::splat(any())); 8]);
        let overrides =
            Overrides { alpha, size, speed, lifetime, count, rate, color, control_points, color_multiplies: true };
        let steps = (0..20).map(|_| {
            let (world, pointer) = (Mat4::from_scale(Vec3::new(any(), 1.0, any())), Vec2::splat(any()));
            (any() * 0.1, Surroundings { world, pointer, spectrum_left: [any(); 16], spectrum_right: [any(); 16] })
        });
        quads += play_within_bounds(&tree, &overrides, steps);
    }
    assert!(quads > 10_000, "only {quads} quads were checked");
}

#[test]
fn a_flood_stops_at_maxcount_and_a_huge_maxcount_takes_no_room() {
    let flood = System::stream().emitting("rate", 1e30).emitting("instantaneous", 1e30);
    assert_eq!(flood.play().run(4.0 * STEP).len(), 5000);
    let trickle = tree([System::stream().set("maxcount", 1e30)]).unwrap();
    assert!(Simulation::bytes(&trickle, &Overrides { count: 1e30, ..Overrides::default() }) < 100_000);
}

#[test]
fn a_huge_start_time_is_cut_short_and_sooner_in_a_larger_tree() {
    let seconds_run = |count| {
        let system = System::burst(count).moving("1 0 0").fixed("lifetimerandom", 1e9);
        system.set("maxcount", count).set("starttime", 1e30).play().step(0.0)[0].position[0].round()
    };
    assert_eq!(seconds_run(1), 200.0);
    assert!((10.0..60.0).contains(&seconds_run(100_000)));
}

#[test]
#[ignore = "needs EMBERGLASS_CORPUS"]
fn every_real_system_plays_within_bounds_and_without_gaps() {
    let corpus = std::env::var_os("EMBERGLASS_CORPUS").expect("EMBERGLASS_CORPUS is not set");
    let mut quads = 0;
    for item in std::fs::read_dir(corpus).unwrap().map(|entry| entry.unwrap().path()).filter(|item| item.is_dir()) {
        let project = Project::open(&item).unwrap();
        for object in Scene::load(&*project.files, &project.entry).unwrap().objects {
            let ObjectKind::Particle { path, .. } = object.kind else { continue };
            let tree = ParticleTree::load(&*project.files, &path).unwrap();
            assert_eq!(tree.gaps(), [""; 0], "{}", item.display());
            quads += play_within_bounds(&tree, &Overrides::default(), ordinary_steps(150));
        }
    }
    assert!(quads > 0, "the corpus shows no particle");
}
