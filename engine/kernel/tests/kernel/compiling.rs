//! Compiled kernels are valid shaders that say the same.

use emberglass_device::ShaderLanguage;
use emberglass_kernel::{Builder, Compiled, Unary};

use crate::oracle::Judge;
use crate::quad;
use crate::recipe::Recipe;
use crate::world::World;

/// Emitting validates too.
#[track_caller]
fn assert_emits(Compiled { vertex, fragment, .. }: &Compiled) {
    for language in [ShaderLanguage::SpirV, ShaderLanguage::GlslEs] {
        emberglass_shader::emit(vertex, fragment, language).unwrap();
    }
}

#[test]
fn compiled_kernels_emit_in_both_languages() {
    for (recipe, _) in Recipe::series(200) {
        recipe.kernels().iter().for_each(|(_, kernel)| assert_emits(&kernel.compile()));
    }
}

#[test]
fn compiling_and_tracing_keeps_every_value() {
    let mut judge = Judge::default();
    for (recipe, mut random) in Recipe::series(1000) {
        let mut kernels = recipe.kernels();
        kernels.iter_mut().for_each(|(_, kernel)| *kernel = quad::retrace(kernel));
        (0..4).for_each(|_| judge.compare(&recipe, &kernels, &World::WHOLE.point(&mut random)));
    }
    judge.conclude();
}

#[test]
fn work_moves_to_the_vertex_stage_as_far_as_webgl2_has_room() {
    for (waves, vectors) in [(8, 3..=3), (200, 1..=15)] {
        let builder = &mut Builder::new();
        let mut color = builder.coord(0);
        for input in 0..waves {
            let phase = builder.input(input);
            let wave = builder.unary(Unary::Sin, phase);
            let moved = builder.add(color, wave);
            color = builder.unary(Unary::Abs, moved);
        }
        let compiled = quad::finish(builder, [color; 4]).compile();
        assert!(vectors.contains(&compiled.fragment.entry_points[0].function.arguments.len()), "{waves}");
        assert_emits(&compiled);
    }
}

#[test]
fn a_long_chain_does_not_exhaust_the_stack() {
    let builder = &mut Builder::new();
    let (start, step) = (builder.coord(0), builder.input(0));
    let end = (0..5000).fold(start, |value, _| {
        let moved = builder.div(value, step);
        builder.unary(Unary::Sin, moved)
    });
    let kernel = quad::finish(builder, [end; 4]);
    assert_emits(&kernel.compile());
    assert_eq!(quad::retrace(&kernel), kernel);
}
