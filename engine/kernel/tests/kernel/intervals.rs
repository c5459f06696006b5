//! What is concluded about a tile holds at each of its points.

use std::collections::HashMap;

use emberglass_kernel::{Builder, Interval, Kernel, Node, Ranges};

use crate::oracle::Judge;
use crate::quad;
use crate::recipe::Recipe;
use crate::world::World;

/// By induction: a node whose operands are inside their ranges is inside its own, but for its rounding.
#[track_caller]
fn assert_contained(kernel: &Kernel, ranges: &Ranges, numbers: &[f32]) {
    let used = kernel.nodes().iter().flat_map(|node| node.operands()).chain(kernel.color());
    for value in used {
        let (node, number, range) = (kernel.node(value), numbers[value.index()], ranges.of(value));
        let operands = Vec::from_iter(node.operands().map(|operand| (numbers[operand.index()], ranges.of(operand))));
        if number.is_finite() && operands.iter().all(|&(number, range)| number.is_finite() && range.contains(number)) {
            let size = operands.iter().map(|(number, _)| number.abs()).sum::<f32>() + number.abs();
            let excess = (number - number.clamp(range.lo, range.hi)).abs();
            assert!(excess <= 1e-6 * size, "{node:?} of {operands:?} is {number}, outside {range:?}");
        }
    }
}

#[test]
fn intervals_contain_every_value() {
    let mut ranges = Ranges::new();
    for (recipe, mut random) in Recipe::series(2000) {
        for (_, kernel) in recipe.kernels() {
            let tile = World::WHOLE.part(&mut random);
            for mut world in [World::WHOLE, tile, tile.part(&mut random)] {
                ranges.evaluate(&kernel, world.coord, &mut world);
                (0..4).for_each(|_| assert_contained(&kernel, &ranges, &world.point(&mut random).evaluate(&kernel)));
            }
            ranges.evaluate(&kernel, tile.coord, &mut ());
            assert_contained(&kernel, &ranges, &tile.point(&mut random).evaluate(&kernel));
        }
    }
}

#[test]
fn narrowing_keeps_every_value_inside_the_tile() {
    let (mut judge, mut ranges) = (Judge::default(), Ranges::new());
    for (recipe, mut random) in Recipe::series(3000) {
        let (mut world, mut kernels) = (World::WHOLE.part(&mut random), recipe.kernels());
        for (_, kernel) in &mut kernels {
            ranges.evaluate(kernel, world.coord, &mut world);
            let narrowed = ranges.narrow(kernel);
            let corners = |kernel: &Kernel| kernel.position().map(|axis| kernel.affine(axis));
            assert_eq!(corners(&narrowed), corners(kernel));
            *kernel = narrowed;
        }
        (0..6).for_each(|_| judge.compare(&recipe, &kernels, &world.point(&mut random)));
    }
    judge.conclude();
}

#[test]
fn tiles_with_one_signature_narrow_alike() {
    let (mut ranges, mut repeats) = (Ranges::new(), 0);
    for (recipe, mut random) in Recipe::series(200) {
        for (_, kernel) in recipe.kernels() {
            let mut seen = HashMap::new();
            for mut world in [(); 8].map(|()| World::WHOLE.part(&mut random)) {
                ranges.evaluate(&kernel, world.coord, &mut world);
                let narrowed = ranges.narrow(&kernel);
                if let Some(earlier) = seen.insert(ranges.signature(&kernel), narrowed.clone()) {
                    assert_eq!(earlier, narrowed, "seed {}", recipe.seed);
                    repeats += 1;
                }
            }
        }
    }
    assert!(repeats > 1000);
}

#[test]
fn a_masked_effect_is_the_identity_where_its_mask_is_zero() {
    let body = "vec4 plain = texture(PHOTO, uv);
        color = mix(plain, texture(PHOTO, uv + sin(gain.xy + uv.yx)), smoothstep(0.5, 0.75, uv.x));";
    let (kernel, mut ranges) = (quad::trace(&quad::program("", "", body)).unwrap(), Ranges::new());
    ranges.evaluate(&kernel, [Interval::new(0.0, 0.5), Interval::UNIT], &mut ());

    let mut builder = Builder::new();
    let uv = [builder.coord(0), builder.coord(1)];
    let plain = builder.sample(0, uv);
    assert_eq!(ranges.narrow(&kernel), quad::finish(&mut builder, plain));

    ranges.evaluate(&kernel, [Interval::new(0.0, 0.51), Interval::UNIT], &mut ());
    assert_eq!(ranges.narrow(&kernel).nodes().iter().filter(|node| matches!(node, Node::Sample { .. })).count(), 2);
}

#[test]
fn cycles_count_the_finest_pattern() {
    for (pattern, expected) in [
        ("uv.x * uv.y", 0.0),
        ("sin(gain.x * 1000.0)", 0.0),
        ("fract(uv.y * 240.0 + gain.x) + sin(uv.x)", 240.0),
        ("sin(uv.x * 62.83185)", 10.0),
        ("mod(uv.x * 30.0, 3.0)", 10.0),
        ("floor(uv.x * gain.y)", f32::INFINITY),
    ] {
        let kernel = quad::trace(&quad::program("", "", &format!("color = vec4({pattern});"))).unwrap();
        let mut ranges = Ranges::new();
        ranges.evaluate(&kernel, [Interval::UNIT; 2], &mut ());
        assert_eq!(ranges.cycles(&kernel).round(), expected, "{pattern}");
    }
}
