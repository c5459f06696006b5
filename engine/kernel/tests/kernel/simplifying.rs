//! Simplification keeps values, and finds what the optimiser counts on.

use emberglass_kernel::{Binary, Builder, Interval, Substitute, Unary, Value, evaluate};

use crate::oracle::{Judge, estimate};
use crate::quad;
use crate::recipe::Recipe;
use crate::world::{Point, World};

#[test]
fn simplifying_keeps_every_value() {
    let mut judge = Judge::default();
    for (recipe, mut random) in Recipe::series(3000) {
        let kernels = recipe.kernels();
        (0..8).for_each(|_| judge.compare(&recipe, &kernels, &World::WHOLE.point(&mut random)));
    }
    judge.conclude();
}

#[test]
fn freezing_inputs_keeps_every_value() {
    struct Freeze(Point, u32);

    impl Substitute for Freeze {
        fn input(&mut self, builder: &mut Builder, index: u32) -> Value {
            if self.1 >> index & 1 == 1 {
                builder.constant(self.0.inputs[index as usize])
            } else {
                builder.input(index)
            }
        }
    }

    let mut judge = Judge::default();
    for (recipe, mut random) in Recipe::series(2000) {
        let mut freeze = Freeze(World::WHOLE.point(&mut random), random.u32(..));
        let mut kernels = recipe.kernels();
        for (_, kernel) in &mut kernels {
            *kernel = kernel.substitute(&mut freeze);
            assert!(kernel.inputs().iter().all(|input| freeze.1 >> input & 1 == 0));
        }
        judge.compare(&recipe, &kernels, &freeze.0);
    }
    judge.conclude();
}

#[test]
fn what_a_builder_says_of_a_value_is_true() {
    for (recipe, mut random) in Recipe::series(3000) {
        let (mut builder, point) = (Builder::new(), World::WHOLE.point(&mut random));
        let values = recipe.build(&mut builder);
        for (step, (value, expected)) in values.into_iter().zip(estimate(&recipe, &point)).enumerate() {
            let Some(expected) = expected else { continue };
            let (range, affine) = (builder.range(value), builder.affine(value));
            let holds = expected.overlaps(range) && affine.is_none_or(|affine| expected.admits(affine.at(point.coord)));
            assert!(holds, "{expected:?}, not {range:?} and {affine:?}: {}", recipe.describe(step));
        }
    }
}

#[test]
fn a_value_changes_only_with_what_it_is_said_to_read() {
    for (recipe, mut random) in Recipe::series(500) {
        let [here, there] = [(); 2].map(|()| World::WHOLE.point(&mut random));
        let (mut moved, mut later) = (here, here);
        (moved.coord, later.inputs) = (there.coord, there.inputs);
        for (_, kernel) in recipe.kernels() {
            for value in kernel.color() {
                let [here, moved, later] = [here, moved, later].map(|at| at.evaluate(&kernel)[value.index()].to_bits());
                let varies = kernel.varies(value);
                assert!((varies.coord || here == moved) && (varies.inputs || here == later), "seed {}", recipe.seed);
            }
        }
    }
}

#[test]
fn a_kernel_does_not_depend_on_what_else_its_builder_made() {
    let mut crowded = Builder::new();
    for (recipe, _) in Recipe::series(300) {
        let values = recipe.build(&mut crowded);
        for (steps, kernel) in recipe.kernels() {
            assert_eq!(quad::finish(&mut crowded, steps.map(|step| values[step])), kernel, "seed {}", recipe.seed);
        }
    }
}

#[test]
fn identities_vanish() {
    let builder = &mut Builder::new();
    let (x, y, zero) = (builder.input(0), builder.input(1), builder.constant(0.0));
    let (difference, quotient) = (builder.sub(y, x), builder.div(x, y));
    assert_eq!(builder.add(x, difference), y);
    assert_eq!(builder.mul(quotient, y), x);
    assert_eq!(builder.mix(x, y, zero), x);
    assert_eq!(builder.mul(x, zero), zero);
    assert_eq!(builder.add(x, y), builder.add(y, x));

    assert_ne!(builder.saturate(x), x);
    builder.assume(x, Interval::UNIT);
    assert_eq!(builder.saturate(x), x);
}

/// Authors write `saturate(sqrt(1 - r * r))` and count on it being zero outside the disc.
#[test]
fn a_clamp_still_catches_a_function_outside_its_domain() {
    for op in [Unary::Sqrt, Unary::InverseSqrt, Unary::Acos] {
        let builder = &mut Builder::new();
        let (x, zero) = (builder.coord(0), builder.constant(0.0));
        let stretched = builder.scale(x, 2.5);
        let argument = builder.shift(stretched, -1.5);
        let undefined = builder.unary(op, argument);
        let guarded = [
            builder.saturate(undefined),
            builder.max(undefined, zero),
            builder.binary(Binary::LessEqual, zero, undefined),
            zero,
        ];
        assert_eq!(evaluate(&quad::finish(builder, guarded), [0.0; 2], &[], |_, _| [0.0; 4]), [0.0; 4], "{op:?}");
    }
}
