//! Uploading and sampling.

use crate::bench::*;
use emberglass_device::*;

on_both_backends!(
    rows_are_tightly_packed,
    float_texels_arrive_intact,
    each_block_format_decodes,
    a_partial_mip_chain_ends_at_its_last_level,
    block_mips_go_below_one_block,
    samplers_filter_and_wrap,
    a_texture_larger_than_staging_arrives_whole,
);

const BC1_RED: [u8; 8] = [0x00, 0xF8, 0, 0, 0, 0, 0, 0];
const BC1_GREEN: [u8; 8] = [0xE0, 0x07, 0, 0, 0, 0, 0, 0];

fn rows_are_tightly_packed(bench: &mut Bench) {
    let texture = bench.texture(Format::R8, 3, 2, &[&[1, 2, 3, 4, 5, 6]]);
    bench.device.write_texture(texture, 0, rect(1, 0, 1, 2), &[20, 50]).unwrap();
    let expected = [1, 20, 3, 4, 50, 6].map(|red| [red, 0, 0, 255]);
    assert_eq!(bench.shade(3, 2, "texture(T0, uv)", &[(texture, NEAREST)]), expected);
}

fn float_texels_arrive_intact(bench: &mut Bench) {
    let single = bench.texture(Format::Rgba32Float, 1, 1, &[bytemuck::bytes_of(&[1.0f32, 2.0, 3.0, 4.0])]);
    let half = bench.texture(Format::Rgba16Float, 1, 1, &[bytemuck::bytes_of(&[0x3C00u16, 0x4000, 0x4200, 0x4400])]);
    for texture in [single, half] {
        assert_near(
            &bench.shade(1, 1, "texture(T0, uv) / 4.0", &[(texture, Sampler::default())]),
            &[[64, 128, 191, 255]],
        );
    }
}

fn each_block_format_decodes(bench: &mut Bench) {
    let punched_out = [0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF];
    // Mode 6, whose first endpoint is seven bits for each channel and then a shared low bit.
    let bc7 = 1u128 << 6 | 10 << 7 | 20 << 21 | 30 << 35 | 40 << 49;
    for (format, block, expected) in [
        (Format::Bc1, BC1_RED.to_vec(), RED),
        (Format::Bc1, punched_out.to_vec(), CLEAR),
        (Format::Bc2, [[0x88; 8], BC1_GREEN].concat(), [0, 255, 0, 0x88]),
        (Format::Bc3, [[99, 0, 0, 0, 0, 0, 0, 0], BC1_RED].concat(), [255, 0, 0, 99]),
        (Format::Bc7, bc7.to_le_bytes().to_vec(), [20, 40, 60, 80]),
    ] {
        let texture = bench.texture(format, 4, 4, &[&block]);
        assert_near(&bench.shade(2, 2, "texture(T0, uv)", &[(texture, NEAREST)]), &[expected; 4]);
    }
}

fn a_partial_mip_chain_ends_at_its_last_level(bench: &mut Bench) {
    let texture = bench.texture(Format::Rgba8, 8, 8, &[[RED; 64].as_flattened(), [BLUE; 16].as_flattened()]);
    let bound = [(texture, Sampler::default())];
    assert_eq!(bench.shade(1, 1, "texture(T0, uv)", &bound), [BLUE]);
    assert_near(
        &bench.shade(3, 1, "textureLod(T0, uv, floor(gl_FragCoord.x) / 2.0)", &bound),
        &[RED, [128, 0, 128, 255], BLUE],
    );
    assert_eq!(bench.shade(1, 1, "textureLod(T0, uv, 0.7)", &[(texture, NEAREST)]), [BLUE]);
}

fn block_mips_go_below_one_block(bench: &mut Bench) {
    let levels: [&[u8]; 3] = [&BC1_RED.repeat(3), &BC1_RED.repeat(2), &BC1_GREEN];
    let texture = bench.texture(Format::Bc1, 12, 4, &levels);
    bench.device.write_texture(texture, 1, rect(4, 0, 2, 2), &BC1_GREEN).unwrap();
    // Validation layer 1.4.341 takes that write to spill into the next image created.
    bench.device.wait_idle().unwrap();
    let found = bench.shade(3, 3, "textureLod(T0, uv, floor(gl_FragCoord.y))", &[(texture, NEAREST)]);
    assert_eq!(found, [[RED; 3], [RED, RED, GREEN], [GREEN; 3]].concat());
}

fn samplers_filter_and_wrap(bench: &mut Bench) {
    let texture = bench.texture(Format::R8, 2, 1, &[&[0, 200]]);
    for (filter, wrap, expected) in [
        (Filter::Nearest, Wrap::Clamp, [0, 0, 200, 200, 200]),
        (Filter::Nearest, Wrap::Repeat, [0, 0, 200, 200, 0]),
        (Filter::Linear, Wrap::Clamp, [0, 50, 150, 200, 200]),
        (Filter::Linear, Wrap::Repeat, [50, 50, 150, 150, 50]),
    ] {
        let found = bench.shade(5, 1, "texture(T0, uv * 1.25).rrrr", &[(texture, Sampler { filter, wrap })]);
        assert_near(&found, &expected.map(|value| [value; 4]));
    }
}

fn a_texture_larger_than_staging_arrives_whole(bench: &mut Bench) {
    let (width, height) = (1999, 1501);
    let texels = Vec::from_iter((0..width * height).map(u32::to_le_bytes));
    let texture = bench.texture(Format::Rgba8, width, height, &[texels.as_flattened()]);
    assert!(bench.shade(width, height, "texture(T0, uv)", &[(texture, NEAREST)]) == texels);
}
