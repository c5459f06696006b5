//! The hologram scene, at any size.

mod background;
mod dancer;
mod frames;
mod projector;
mod scene;

use emberglass_formats::files::write_package;
use emberglass_formats::texture::{Packing, Sampling, SpriteTable, StoredFormat, TextureWriter};
use frames::{Figure, Tone};
use glam::{UVec2, uvec2};

use crate::paint::render;

/// An atlas has this many cells, of which the last is empty.
const ATLAS_GRID: UVec2 = uvec2(3, 3);
const FRAME_COUNT: u32 = 8;
const FRAME_SECONDS: f32 = 0.1;

/// The sizes of the scene's parts, in pixels.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The composition's height: a multiple of 144, so that every size is whole and cells are whole BC blocks.
    pub height: u32,
}

impl Layout {
    fn composition(self) -> UVec2 {
        uvec2(self.height * 16 / 9, self.height)
    }

    fn cell(self) -> UVec2 {
        uvec2(self.height * 5 / 4, self.height)
    }

    fn stage(self) -> UVec2 {
        uvec2(self.height * 3 / 2, self.height / 4)
    }
}

/// `project.json` and `scene.pkg`.
pub fn project(title: &str, layout: Layout) -> Vec<(String, Vec<u8>)> {
    let mut files = vec![("scene.json".to_owned(), pretty(&scene::scene(layout)))];
    files.extend(emberglass_shaders_glsl::hologram_files().map(|(path, text)| (path.to_owned(), text.into())));
    for (name, blending, texture) in textures(layout) {
        files.push((format!("models/{name}.json"), pretty(&scene::model(name))));
        files.push((format!("materials/{name}.json"), pretty(&scene::material(name, blending))));
        files.push((format!("materials/{name}.tex"), texture));
    }
    vec![("project.json".into(), pretty(&scene::manifest(title))), ("scene.pkg".into(), write_package(&files))]
}

/// The name, blending and `.tex` file of each picture.
fn textures(layout: Layout) -> [(&'static str, &'static str, Vec<u8>); 6] {
    let png =
        |size, color: fn(_) -> _| writer(StoredFormat::Rgba8, size, Packing::Png).image(&render(size, color)).finish();
    let cell = layout.cell();
    let figure = Figure::paint(cell, &dancer::shapes());
    let atlas = |tone| {
        let table = SpriteTable::grid(cell.as_vec2(), ATLAS_GRID, FRAME_COUNT, FRAME_SECONDS);
        let blocks = figure.sheet(tone, ATLAS_GRID, FRAME_COUNT);
        writer(StoredFormat::Bc3, cell * ATLAS_GRID, Packing::Lz4).image(&blocks).sprites(3, table).finish()
    };
    let still = writer(StoredFormat::Bc3, cell, Packing::Lz4).image(&figure.sheet(Tone::Cold, UVec2::ONE, 1)).finish();
    [
        ("background", "translucent", png(layout.composition(), background::color)),
        ("beam", "additive", png(cell, projector::beam)),
        ("stage", "additive", png(layout.stage(), projector::stage)),
        ("afterimage", "additive", still),
        ("echo", "additive", atlas(Tone::Warm)),
        ("dancer", "translucent", atlas(Tone::Natural)),
    ]
}

fn writer<'a>(format: StoredFormat, size: UVec2, packing: Packing) -> TextureWriter<'a> {
    TextureWriter::new(format, size).packing(packing).sampling(Sampling { clamp: true, ..Sampling::default() })
}

fn pretty(json: &serde_json::Value) -> Vec<u8> {
    format!("{json:#}\n").into_bytes()
}
