//! A city between mountains and a lake, under an aurora, in brush strokes.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::paint::math::{glow, gradient, line_noise, mix, noise, ramp, random, split, zigzag};

/// The height of the shore, from the top.
const SHORE: f32 = 0.76;
const NIGHT: [Vec3; 4] =
    [vec3(0.01, 0.015, 0.07), vec3(0.02, 0.05, 0.15), vec3(0.06, 0.1, 0.27), vec3(0.36, 0.17, 0.42)];
const HAZE: Vec3 = vec3(0.24, 0.15, 0.42);

/// The colour at a point of a 16:9 picture.
pub fn color(point: Vec2) -> Vec4 {
    // Dabs lie along a slowly turning flow, and each drags the scenery with it and shows its bristles.
    let flow = vec2(point.x + point.y * 0.3, point.y + 0.12 * noise(point * 3.0 + 9.0));
    let (dab, bristle) = (noise(flow * vec2(34.0, 130.0)), noise(flow * vec2(130.0, 800.0)));
    let drag = (ramp(0.3, 0.7, dab) - 0.5) * 0.9 + (bristle - 0.5) * 0.6;
    let paint = if point.y < SHORE { scenery(point, drag) } else { lake(point, drag) };
    let canvas = random((point.x * 2000.0) as i32, (point.y * 2000.0) as i32) - 0.5;
    (paint * (1.0 + drag * 0.13) + canvas * 0.016).extend(1.0)
}

fn lake(point: Vec2, drag: f32) -> Vec3 {
    let depth = point.y - SHORE;
    let ripple = noise(vec2(point.x * 5.0, 9.0) / (depth + 0.09) * vec2(1.0, 3.0)) - 0.5;
    let mirrored = vec2(point.x + ripple * (0.004 + depth * 0.1), SHORE - depth * 1.9 * (1.0 + ripple * 0.25));
    mix(scenery(mirrored, drag), vec3(0.01, 0.03, 0.1), 0.36 + depth * 1.2 + ripple * 0.3)
}

fn scenery(point: Vec2, drag: f32) -> Vec3 {
    let rough = point + vec2(drag * 0.0011, drag * 0.0006);
    let near_to_far =
        (0..3).find_map(|row| tower(rough, row)).or_else(|| (0..2).find_map(|range| mountain(rough, range)));
    let street_light = mix(vec3(1.0, 0.5, 0.25), vec3(0.9, 0.25, 0.8), line_noise(point.x * 7.0, 40));
    near_to_far.unwrap_or_else(|| sky(point, drag)) + street_light * (0.3 * glow(SHORE - point.y, 0.035))
}

fn sky(point: Vec2, drag: f32) -> Vec3 {
    let smeared = point + vec2(drag * 0.007, drag * 0.014);
    let curtains = aurora(smeared, 0, 0.3 + 0.16 * point.x) + aurora(smeared, 1, 0.42 - 0.13 * point.x) * 0.6;
    gradient(&NIGHT, smeared.y / 0.68) + curtains + star(point) + moon(point, drag)
}

/// A curtain whose lower hem wanders about the height `hem`.
fn aurora(point: Vec2, seed: i32, hem: f32) -> Vec3 {
    let x = point.x * (1.0 + (0.4 - point.y) * 0.45);
    let above = hem + 0.24 * (line_noise(x * 2.6, seed + 50) - 0.5) + 0.05 * line_noise(x * 9.0, seed + 52) - point.y;
    let rays = 0.55 * line_noise(x * 26.0, seed + 54) + 0.3 * line_noise(x * 85.0, seed + 56) + 0.25;
    let light = ramp(-0.02, 0.012, above) * glow(above, 0.05 + 0.2 * rays * rays) * rays + 0.16 * glow(above, 0.16);
    gradient(&[vec3(0.2, 1.0, 0.6), vec3(0.08, 0.62, 0.7), vec3(0.6, 0.2, 0.95)], above * 5.5) * light * 0.72
}

fn star(point: Vec2) -> Vec3 {
    let ((column, x), (row, y)) = (split(point.x * 70.0), split(point.y * 70.0));
    let center = vec2(random(column, row + 100), random(column, row + 200)) * 0.6 + 0.2;
    let rank = random(column, row + 300);
    vec3(0.8, 0.9, 1.0)
        * glow(vec2(x, y).distance(center), 0.09)
        * (ramp(0.6, 1.0, rank) * rank * ramp(0.7, 0.2, point.y))
}

fn moon(point: Vec2, drag: f32) -> Vec3 {
    let offset = point - vec2(0.74, 0.11);
    let disc = |offset: Vec2| ramp(0.036, 0.034, offset.length() + drag * 0.001);
    vec3(1.0, 0.93, 0.8)
        * (disc(offset) * (1.0 - disc(offset + vec2(0.014, 0.007))) * 0.8 + glow(offset.length(), 0.09) * 0.13)
}

/// Range 0 is the nearer.
fn mountain(point: Vec2, range: i32) -> Option<Vec3> {
    let crags = |frequency: f32, seed| zigzag(line_noise(point.x * frequency, range * 4 + seed)) / frequency;
    let crest = 0.7 - 0.075 * range as f32 - 0.25 * crags(2.3, 60) - 0.3 * crags(9.0, 61) - 0.3 * crags(37.0, 62);
    let depth = point.y - crest;
    (depth > 0.0).then(|| {
        let gullies = noise(vec2(point.x * 60.0 + depth * 45.0, point.y * 28.0)) + 0.5 * noise(point * 170.0);
        let snow = ramp(0.6, 0.95, gullies + 0.25 - depth * 9.0);
        let rock = mix(vec3(0.04, 0.06, 0.17), vec3(0.2, 0.36, 0.52), snow * (0.55 + 0.45 * range as f32));
        mix(rock, HAZE, ramp(0.5, SHORE, point.y) * 0.8)
    })
}

/// Row 0 is the nearest. Towers grow taller towards the sides, to frame the dancer.
fn tower(point: Vec2, row: i32) -> Option<Vec3> {
    let per_unit = 15.0 + 9.0 * row as f32;
    let (index, across) = split(point.x * per_unit + 0.37 * row as f32);
    let trait_of = |seed| random(index, row * 10 + seed);
    let downtown = mix(0.25, 1.0, ramp(0.25, 0.85, (index as f32 / per_unit).abs()));
    let roof = downtown * mix(0.04, 0.24 + 0.04 * row as f32, trait_of(1));
    let (rise, inset) = (SHORE - point.y, (across - 0.5).abs());
    let crown = if inset < 0.018 { 0.05 * trait_of(2) } else { 0.014 * f32::from(inset < 0.3 * trait_of(3)) };
    if inset > mix(0.33, 0.48, trait_of(4)) || rise > roof + crown {
        return None;
    }

    let ((column, x), (floor, y)) = (split(across * 9.0), split(rise * (130.0 + 45.0 * row as f32)));
    let lamp = random(index * 16 + column, floor + row * 100) * 0.7 + random(index, floor + 400) * 0.3;
    let pane =
        ramp(0.2, 0.5, zigzag(x)) * ramp(0.3, 0.6, zigzag(y)) * ramp(0.5, 0.8, lamp) * f32::from(rise < roof - 0.006);
    let lamps = gradient(&[vec3(1.0, 0.68, 0.3), vec3(1.0, 0.85, 0.6), vec3(0.4, 0.85, 1.0)], trait_of(5));
    let neon = mix(vec3(1.0, 0.2, 0.7), vec3(0.2, 0.9, 1.0), trait_of(6)) * glow(rise - roof + 0.002, 0.003);
    let wall = vec3(0.025, 0.03, 0.09) * if across > 0.68 { 1.9 } else { 1.0 };
    Some(mix(wall + lamps * pane * 0.85 + neon * ramp(0.5, 0.6, trait_of(7)), HAZE * 0.8, 0.27 * row as f32))
}
