//! Textures that do not come straight from the scene: the user's own pictures, and frames cut from an atlas.

use crate::compare::assert_similar;
use crate::faulty;
use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::device::Limits;
use emberglass_engine::formats::custom::Token;
use emberglass_engine::formats::files::MemoryFiles;
use emberglass_engine::formats::texture::{Packing, SpriteTable, StoredFormat, TextureWriter, encode_png};
use emberglass_engine::{Memory, Options, Rules};
use glam::{UVec2, Vec2};
use serde_json::json;
use std::sync::Arc;

#[test]
fn a_chosen_image_fills_the_layer_and_removing_it_brings_the_authors_back() {
    let mut sketch = Sketch::new(32, 16);
    sketch.properties = json!({ "photo": { "type": "scenetexture", "value": "" } });
    let [base, authored] = [BLACK, BLUE].map(|color| sketch.texture([32, 16], |_, _| color));
    sketch.layer(&base, json!({ "instance": { "textures": [authored], "usertextures": ["photo"] } }));

    let portrait =
        encode_png(UVec2::new(32, 64), &texels([32, 64], |_, y| if (22..42).contains(&y) { GREEN } else { RED }));
    let (token, forged) = (Token::of(&portrait).to_string(), Token::of(b"another").to_string());
    let images = MemoryFiles::from_iter([(&token, portrait.clone()), (&forged, portrait)]);
    let options = Options { images: Some(Arc::new(images)), ..options(sketch.size, Rules::DEFAULT) };
    let mut player = start(&gpu(BACKENDS[0]), &sketch.content(), &options);

    for (choice, color) in [(token.as_str(), GREEN), ("", BLUE)] {
        player.set(&format!("photo={choice}")).unwrap();
        play(&mut player, 1);
        assert_pixels(&picture(&player), &[([0, 0], color), ([31, 15], color)]);
    }
    let missing = Token::of(b"absent").to_string();
    for (choice, cause) in
        [(forged.as_str(), "not the image"), (&missing, "no such file"), ("/etc/hostname", "leaves the content")]
    {
        let error = player.set(&format!("photo={choice}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn without_block_compression_an_atlas_is_decoded_once_a_frame_at_a_time_at_the_size_shown() {
    const CELL: u32 = 256;
    let block = |x: u32, y: u32| {
        let color = ((x / 4 % 32) << 11 | (y % 64) << 5 | (x / 64 * 9)) as u16;
        [255, 255, 0, 0, 0, 0, 0, 0].into_iter().chain([color, color, 0, 0].into_iter().flat_map(u16::to_le_bytes))
    };
    let blocks: Vec<u8> = (0..CELL * CELL / 2).flat_map(|index| block(index % CELL, index / CELL)).collect();
    let table = SpriteTable::grid(Vec2::splat(CELL as f32), UVec2::new(4, 2), 8, 0.1);
    let mut sketch = Sketch::new(CELL, CELL);
    let writer = TextureWriter::new(StoredFormat::Bc3, [4 * CELL, 2 * CELL]).packing(Packing::Lz4).image(&blocks);
    let texture = sketch.stored(&writer.sprites(3, table));
    sketch.layer(&texture, json!({}));

    let (frames, sheet_bytes) = ([1, 7, 22], u64::from(8 * 4 * CELL * CELL));
    for backend in BACKENDS {
        let expected = film(start(&gpu(backend), &sketch.content(), &options([128; 2], Rules::REFERENCE)), &frames);
        let (gpu, _, probe) = faulty::open(device(backend, Some(Limits::WEBGL2)));
        let player = start(&gpu, &sketch.content(), &options([128; 2], Rules::DEFAULT));
        assert!(gpu.accountant().usage(Memory::Gpu).peak < sheet_bytes / 3);
        probe.calls.take();
        film(player, &frames).iter().zip(&expected).for_each(|(a, b)| assert_similar(a, b, "a frame"));
        assert_eq!(probe.count("upload"), 0);
    }
}
