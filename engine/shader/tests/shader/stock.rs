//! The shaders that Emberglass carries.

use emberglass_shader::{Defines, SceneShader};
use emberglass_shaders_glsl::{hologram_files, scene_file};

use crate::gpu;
use crate::harness::{defines, trace};

const HOLOGRAM: [&str; 4] =
    ["effects/audio_bars", "effects/crt", "effects/motion_blur_accumulate", "effects/motion_blur_combine"];

fn read(path: &str) -> Option<String> {
    hologram_files().find(|(name, _)| *name == path).map(|(_, text)| text).or_else(|| scene_file(path)).map(Into::into)
}

fn load(name: &str) -> SceneShader {
    SceneShader::load(name, &read).unwrap()
}

#[test]
fn quad_shaders_link_and_are_open_to_the_optimiser() {
    let images = ["genericimage", "genericimage2", "genericimage3", "genericimage4", "composelayer", "layerblend"];
    for shader in images.into_iter().chain(HOLOGRAM).map(load) {
        let modes = if shader.combos().iter().any(|combo| combo.name == "BLENDMODE") { 0..=32 } else { 0..=0 };
        for mode in modes {
            let program = shader.compile(&defines(&[("BLENDMODE", mode)])).unwrap();
            gpu::assert_links(&program);
            trace(&program).unwrap();
        }
    }
}

#[test]
fn the_particle_shader_links_under_every_combination() {
    let shader = load("genericparticle");
    let switches = ["SPRITESHEET", "FRAMEBLEND", "REFRACT", "NORMALMAP", "CUTOUT", "RIBBON", "FACEEYE"];
    for bits in 0..1 << switches.len() {
        let mut chosen: Defines = (0..).zip(switches).map(|(bit, name)| (name.to_owned(), bits >> bit & 1)).collect();
        chosen.extend(defines(&[("TEX0FORMAT", 7 + bits % 3), ("TEX1FORMAT", 4 + bits % 5)]));
        gpu::assert_links(&shader.compile(&chosen).unwrap());
    }
}
