//! The stand-in must be as hard to play as the scene that it stands for, and the demo is the same scene, smaller.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use emberglass_formats::custom::Token;
use emberglass_formats::files::MemoryFiles;
use emberglass_formats::project::{Project, PropertyKind};
use emberglass_formats::scene::{
    Action, Driver, Effect, Material, Model, Object, ObjectKind, Projection, Scene, UserTexture,
};
use emberglass_formats::texture::{TexelFormat, Texels, Texture};
use glam::{UVec2, Vec2, uvec2};

const COMPOSITION: UVec2 = uvec2(3840, 2160);
const CELL: UVec2 = uvec2(2700, 2160);
const ATLASES: [&str; 2] = ["echo", "dancer"];

static STAND_IN_FILES: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(emberglass_demos::miku_stand_in);
static STAND_IN: LazyLock<Item> = LazyLock::new(|| Item::open(STAND_IN_FILES.clone()));

struct Item {
    project: Project,
    scene: Scene,
}

impl Item {
    fn open(files: Vec<(String, Vec<u8>)>) -> Self {
        assert!(files.iter().map(|(path, _)| path).eq(["project.json", "scene.pkg"]));
        let project = Project::from_files(Arc::new(MemoryFiles::from_iter(files))).unwrap();
        Self { scene: Scene::load(&*project.files, &project.entry).unwrap(), project }
    }

    fn object(&self, name: &str) -> &Object {
        self.scene.objects.iter().find(|object| object.name.eq_ignore_ascii_case(name)).unwrap()
    }

    fn effects(&self) -> impl Iterator<Item = (&Object, Effect)> {
        let uses = self.scene.objects.iter().flat_map(|object| object.effects.iter().map(move |used| (object, used)));
        uses.map(|(object, used)| (object, Effect::load(&*self.project.files, &used.file).unwrap()))
    }

    /// The texture of the layer called `name`, and its pixels.
    fn texture(&self, name: &str) -> (Texture, Texels) {
        let files = &*self.project.files;
        let ObjectKind::Image(image) = &self.object(name).kind else { panic!("{name} is not an image") };
        let material = Material::load(files, &Model::load(files, &image.model).unwrap().material).unwrap();
        let texture = Texture::load(files, material.passes[0].inputs.textures[0].as_ref().unwrap()).unwrap().unwrap();
        let texels = texture.decode(0, 0, &self.project.default_values()).unwrap();
        (texture, texels)
    }
}

fn assert_fills_its_cell(sheet: &Texels, origin: UVec2) {
    let pixels = sheet.decompress(origin, CELL).unwrap().bytes;
    let shown: Vec<_> = pixels.as_chunks::<4>().0.iter().map(|pixel| pixel[3] > 127).collect();
    assert!(shown.iter().filter(|shown| **shown).count() * 100 >= shown.len() * 45, "too sparse at {origin}");
    let rows: Vec<_> = shown.chunks(CELL.x as usize).collect();
    let column = |x: u32| rows.iter().any(|row| row[x as usize]);
    let row = |y: u32| rows[y as usize].contains(&true);
    assert_eq!([column(0), column(CELL.x - 1), row(0), row(CELL.y - 1)], [true; 4], "the sides at {origin}");
}

#[test]
fn ten_of_eleven_objects_show() {
    let Item { project, scene } = &*STAND_IN;
    let values = project.default_values();
    assert_eq!(scene.general.projection, Projection::Orthographic(COMPOSITION.as_vec2()));
    assert_eq!(scene.objects.len(), 11);
    let shown = scene.objects.iter().filter(|object| object.visible.resolve(&values) && object.alpha.value > 0.0);
    assert_eq!(shown.count(), 10);
    assert!(scene.objects.iter().all(|object| object.scale.value.truncate() == Vec2::ONE));
    assert_eq!(STAND_IN.object("Tint").color_blend_mode.value, 28);
    assert!(project.supports_audio_processing);
}

#[test]
fn five_effects_add_eight_draws_and_three_histories() {
    let (mut draws, mut copies, mut history_bytes) = (0, 0, 0);
    for (object, effect) in STAND_IN.effects() {
        let buffer_bytes = object.size.as_ref().unwrap().value.as_uvec2().element_product() * 4;
        history_bytes += effect.fbos.iter().filter(|fbo| fbo.unique && fbo.scale == 1.0).count() as u32 * buffer_bytes;
        draws += effect.passes.iter().filter(|pass| matches!(pass.action, Action::Draw { .. })).count();
        copies += effect.passes.iter().filter(|pass| matches!(pass.action, Action::Copy { .. })).count();
    }
    assert_eq!((STAND_IN.effects().count(), draws, copies, history_bytes), (5, 8, 3, 79_833_600));
}

#[test]
fn six_sliders_drive_the_crt() {
    let constants = STAND_IN.object("CRT").effects[0].passes[0].constants.values();
    let bound: HashSet<_> = constants.map(|constant| &constant.user.as_ref().unwrap().name).collect();
    let sliders =
        STAND_IN.project.properties.iter().filter(|property| matches!(property.kind, PropertyKind::Slider(_)));
    assert_eq!(bound, sliders.map(|slider| &slider.name).collect());
    assert_eq!(bound.len(), 6);
}

#[test]
fn five_fields_are_scripted() {
    let fields = STAND_IN.scene.objects.iter().flat_map(|object| &object.dynamic_fields);
    let scripted: Vec<_> = fields.filter(|field| field.driver == Driver::Script).map(|field| &field.path).collect();
    assert_eq!(scripted, ["alpha", "alpha", "origin", "color", "text"]);
    for (layer, bands) in [("Beam", "AUDIO_RESOLUTION_16"), ("Afterimage", "AUDIO_RESOLUTION_64")] {
        assert!(STAND_IN.object(layer).alpha.script.as_ref().unwrap().source.contains(bands));
    }
}

#[test]
fn the_background_is_replaceable_and_has_no_flat_tile() {
    let ObjectKind::Image(image) = &STAND_IN.object("Background").kind else { panic!("not an image") };
    let Some(UserTexture::Property(name)) = &image.instance.user_textures[0] else { panic!("not replaceable") };
    let property = STAND_IN.project.properties.iter().find(|property| property.name == *name).unwrap();
    assert_eq!(property.kind, PropertyKind::SceneTexture);

    let (_, texels) = STAND_IN.texture("Background");
    assert_eq!((texels.size, texels.format), (COMPOSITION, TexelFormat::Rgba8));
    let rows: Vec<_> = texels.bytes.as_chunks::<4>().0.chunks(COMPOSITION.x as usize).collect();
    for (band, x) in rows.chunks(16).flat_map(|band| (0..band[0].len()).step_by(16).map(move |x| (band, x))) {
        assert!(band.iter().flat_map(|row| &row[x..x + 16]).collect::<HashSet<_>>().len() >= 4);
    }
}

#[test]
fn the_still_fills_its_cell() {
    let (_, texels) = STAND_IN.texture("Afterimage");
    assert_eq!((texels.size, texels.format), (CELL, TexelFormat::Bc3));
    assert_fills_its_cell(&texels, UVec2::ZERO);
}

#[test]
fn sixteen_different_frames_fill_their_cells() {
    let mut silhouettes = HashSet::new();
    for name in ATLASES {
        let (texture, texels) = STAND_IN.texture(name);
        assert_eq!((texels.size, texels.format), (uvec2(8100, 6480), TexelFormat::Bc3));
        let stored = STAND_IN.project.files.read(&format!("materials/{name}.tex")).unwrap().unwrap();
        assert!(stored.len() < texels.bytes.len(), "{name} is not compressed");
        for frame in texture.sprites.unwrap().frames {
            assert_eq!(((frame.u_axis + frame.v_axis).as_uvec2(), frame.seconds), (CELL, 0.1));
            assert_fills_its_cell(&texels, frame.origin.as_uvec2());
            let wing = texels.decompress(frame.origin.as_uvec2(), CELL / 4).unwrap().bytes;
            assert!(silhouettes.insert(wing.into_iter().skip(3).step_by(4).collect::<Vec<_>>()));
        }
    }
    assert_eq!(silhouettes.len(), 16);
}

#[test]
fn the_demo_is_the_same_scene_at_a_third_of_the_size() {
    let demo = Item::open(emberglass_demos::hologram());
    assert_eq!(demo.scene.objects.len(), STAND_IN.scene.objects.len());
    for (small, large) in demo.scene.objects.iter().zip(&STAND_IN.scene.objects) {
        assert_eq!((&small.name, &small.effects), (&large.name, &large.effects));
        let size = |object: &Object| object.size.as_ref().map(|size| size.value);
        assert_eq!(size(small).map(|size| size * 3.0), size(large));
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    assert!(on(1).install(emberglass_demos::hologram) == on(3).install(emberglass_demos::hologram));
}

/// Figures for `miku` compare across versions only while the workload stays the same.
#[test]
fn the_stand_in_is_the_same_bytes_as_ever() {
    let hashes: Vec<_> =
        STAND_IN_FILES.iter().map(|(name, bytes)| format!("{} {name}", Token::of(bytes).digits())).collect();
    assert_eq!(
        hashes,
        [
            "999518b77f17beab4aeeab9f284707d28f0f304ab3c6eeddd38a00e6036d2f88 project.json",
            "c0bd2439b1fef48602958183d2fe09d47dd59c71d23e1035a31ab292850697fc scene.pkg",
        ]
    );
}
