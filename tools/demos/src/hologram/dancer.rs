//! The winged dancer, from back to front. Her wing tips and hem reach the four sides of a 5:4 cell.

use glam::{Vec2, Vec3, Vec4, vec2, vec3};

use crate::paint::math::{glow, gradient, line_noise, mix, ramp, random, spline, wave, zigzag};
use crate::paint::stroke::{Hit, Ink, Shape};

const INDIGO: Vec3 = vec3(0.05, 0.04, 0.26);
const VIOLET: Vec3 = vec3(0.38, 0.2, 0.9);
const AZURE: Vec3 = vec3(0.06, 0.36, 0.88);
const CYAN: Vec3 = vec3(0.2, 0.88, 1.0);
const PINK: Vec3 = vec3(1.0, 0.42, 0.85);
const ICE: Vec3 = vec3(0.86, 0.98, 1.0);

/// The tips of the right wing's longest feathers, from the lowest to the highest.
const WING_OUTLINE: [Vec3; 7] = [
    vec3(0.27, 0.70, 0.0),
    vec3(0.43, 0.69, 0.0),
    vec3(0.53, 0.58, 0.0),
    vec3(0.595, 0.43, 0.0),
    vec3(0.624, 0.27, 0.0),
    vec3(0.61, 0.12, 0.0),
    vec3(0.53, 0.001, 0.0),
];

/// Every shape, in painting order.
pub fn shapes() -> Vec<Shape> {
    let mut shapes = vec![halo()];
    for (length, count) in [(1.0, 19), (0.74, 16), (0.5, 13), (0.3, 9)] {
        shapes.extend((0..count).flat_map(|index| [-1.0, 1.0].map(|side| feather(side, length, index, count))));
    }
    shapes.extend((0..46).map(lock_of_hair));
    shapes.extend([body(), bodice()]);
    for (length, count) in [(1.0, 17), (0.72, 12), (0.42, 9), (0.2, 9)] {
        shapes.extend((0..count).map(|index| petal(length, index, count)));
    }
    shapes.extend(jewels());
    shapes.extend(face());
    shapes.extend(ribbons());
    shapes.extend((0..90).map(spark));
    shapes
}

fn flat(color: Vec3, alpha: f32, glow: f32) -> Shape {
    Shape::new(move |_| Ink { fill: color.extend(alpha), glow: color.extend(glow) })
}

fn halo() -> Shape {
    let around = |turn: f32, radius: f32| vec2(0.004, 0.2) + vec2(wave(turn), wave(turn + 0.25)) * radius;
    let ring = flat(ICE, 0.8, 0.3).curve(64, |t| around(t, 0.098).extend(0.0012));
    (0..48).fold(ring, |ring, ray| {
        let reach = if ray % 4 == 0 { 0.16 } else { 0.125 };
        ring.curve(1, |t| around(ray as f32 / 48.0, mix(0.108, reach, t)).extend(0.0009 * (1.0 - t)))
    })
}

/// A leaf-shaped stroke along a quadratic curve, like cut glass: dark at the root, with bright veins and edges.
fn blade(path: [Vec2; 3], width: f32, colors: [Vec3; 3], alpha: f32) -> Shape {
    let ink = move |Hit { distance, along, across, .. }| {
        let body = gradient(&colors, along * along) * (0.86 + 0.2 * across.clamp(-1.0, 1.0));
        let barbs = ramp(0.6, 1.0, zigzag(along * 34.0 - across.abs() * 1.6)) * 0.14;
        let lines = (glow(distance, 0.0028) + glow(across, 0.08) * 0.45 + barbs).min(1.0) * mix(0.15, 1.0, along);
        let edge = mix(colors[2], ICE, 0.55);
        Ink { fill: mix(body.extend(alpha), edge.extend(1.0), lines), glow: colors[2].extend(0.3 * along) }
    };
    Shape::new(ink).curve(20, |t| {
        let point = mix(mix(path[0], path[1], t), mix(path[1], path[2], t), t);
        point.extend(0.0012 + width * 3.5 * t * t.sqrt() * (1.0 - t) * (1.0 + t))
    })
}

fn feather(side: f32, length: f32, index: i32, count: i32) -> Shape {
    let fan = index as f32 / (count - 1) as f32;
    let (root, tip) = (vec2(0.025, 0.37), spline(&WING_OUTLINE, fan).truncate());
    let bow = mix(vec2(0.23, 0.44), vec2(0.2, 0.1), fan) + vec2(0.5 * fan * (1.0 - fan), 0.0);
    let path = [root, bow, tip].map(|point| mix(root, point, length) * vec2(side, 1.0));
    let tip_color = gradient(&[CYAN, PINK, VIOLET, CYAN, CYAN], (1.0 - length) * 0.9 + ramp(0.9, 0.0, fan) * 0.3);
    let middle = mix(mix(AZURE, VIOLET, 1.0 - fan), INDIGO, (1.0 - length) * 0.9);
    blade(path, 0.021 * mix(0.55, 1.0, length), [INDIGO, middle, tip_color], 0.62)
}

/// One panel of the gown. They are laid from the sides towards the front.
fn petal(length: f32, index: i32, count: i32) -> Shape {
    let side = if index % 2 == 0 { 1.0 } else { -1.0 };
    let spread = side * (1.0 - (index / 2 * 2) as f32 / (count - 1) as f32);
    let waist = vec2(-0.007 + spread * 0.027, 0.44 - 0.012 * spread.abs());
    let hem = vec2(spread * 0.44 + 0.025, 1.0 - 0.115 * spread * spread);
    let hip = vec2(spread * mix(0.24, 0.15, length) - 0.045, 0.77);
    let path = [waist, hip, hem].map(|point| mix(waist, point, length));
    let colors = [mix(CYAN, AZURE, length * 0.8), mix(AZURE, VIOLET, spread.abs()), mix(ICE, CYAN, length + 0.1)];
    blade(path, 0.033 * mix(0.4, 1.0, length), colors, 0.74)
}

fn hair() -> Shape {
    Shape::new(|Hit { along, across, point, .. }| {
        let sheen = line_noise(across * 3.0, 5) * (0.25 + 0.6 * glow(point.y - 0.172, 0.014));
        let color = mix(gradient(&[VIOLET * 0.6, VIOLET, PINK], ramp(0.12, 0.5, point.y) * along), ICE, sheen * 0.7);
        Ink { fill: color.extend(0.95), glow: INDIGO.extend(0.25) }
    })
}

/// Long hair, blown out to her left.
fn lock_of_hair(index: i32) -> Shape {
    let (fan, curl, length) = (random(index, 1), random(index, 2), mix(0.65, 1.0, random(index, 3)));
    let near = [[0.0, 0.162], [-0.037, 0.2], [-0.04, 0.28], [-0.02, 0.38], [0.06, 0.48], [0.16, 0.53]];
    let far = [[0.014, 0.162], [0.048, 0.2], [0.07, 0.275], [0.15, 0.33], [0.25, 0.345], [0.35, 0.42]];
    let points: Vec<_> =
        near.into_iter().zip(far).map(|(a, b)| mix(Vec2::from(a), b.into(), fan).extend(0.0)).collect();
    hair().curve(30, |t| {
        let flutter = vec2(-0.4, 1.0) * (0.022 * t * t * wave(t * 1.7 + curl));
        (spline(&points, t * length).truncate() + flutter).extend(0.0004 + 0.01 * (1.0 - t * t))
    })
}

fn body() -> Shape {
    let skin = |Hit { distance, point, .. }| {
        let chin_shadow = glow((point - vec2(0.006, 0.262)).length(), 0.02) * ramp(0.252, 0.258, point.y);
        let lit = ramp(0.001, -0.013, distance) - chin_shadow * 0.7;
        let color =
            mix(gradient(&[vec3(0.3, 0.5, 0.95), vec3(0.5, 0.8, 1.0), ICE * 0.94], lit), ICE, glow(distance, 0.0016));
        Ink { fill: color.extend(1.0), glow: CYAN.extend(0.4) }
    };
    Shape::new(skin)
        .through(&[[0.005, 0.198, 0.035], [0.003, 0.218, 0.031], [-0.001, 0.245, 0.011]])
        .through(&[[0.005, 0.24, 0.014], [0.004, 0.275, 0.0135], [0.002, 0.305, 0.022]])
        .through(&[[-0.052, 0.312, 0.017], [0.0, 0.308, 0.021], [0.05, 0.302, 0.017]])
        .through(&[[0.0, 0.335, 0.043], [-0.003, 0.365, 0.042], [-0.007, 0.41, 0.029], [-0.007, 0.42, 0.024]])
        .through(&[
            [0.05, 0.302, 0.017],
            [0.095, 0.255, 0.0145],
            [0.132, 0.198, 0.0105],
            [0.122, 0.15, 0.0108],
            [0.087, 0.098, 0.0062],
        ])
        .through(&[[0.087, 0.098, 0.006], [0.069, 0.081, 0.008], [0.05, 0.074, 0.004], [0.03, 0.077, 0.0015]])
        .through(&[[0.072, 0.087, 0.004], [0.058, 0.091, 0.003], [0.046, 0.094, 0.0015]])
        .through(&[
            [-0.052, 0.312, 0.017],
            [-0.1, 0.351, 0.0145],
            [-0.152, 0.386, 0.0105],
            [-0.2, 0.385, 0.0108],
            [-0.262, 0.365, 0.0062],
        ])
        .through(&[[-0.262, 0.365, 0.006], [-0.285, 0.361, 0.008], [-0.305, 0.366, 0.004], [-0.324, 0.375, 0.0015]])
        .through(&[[-0.279, 0.365, 0.004], [-0.29, 0.376, 0.003], [-0.301, 0.383, 0.0015]])
}

fn bodice() -> Shape {
    let lace = |Hit { distance, point, .. }| {
        let lattice = zigzag((point.y + (point.x + 0.005).abs() * 1.1) * 62.0);
        let color = mix(gradient(&[INDIGO, AZURE], ramp(0.0, -0.022, distance)), CYAN, ramp(0.7, 1.0, lattice) * 0.6);
        Ink { fill: mix(color, ICE, glow(distance, 0.002)).extend(1.0), glow: Vec4::ZERO }
    };
    Shape::new(lace)
        .through(&[[-0.023, 0.357, 0.024], [-0.017, 0.39, 0.021], [-0.016, 0.415, 0.018], [-0.024, 0.432, 0.011]])
        .through(&[[0.019, 0.355, 0.024], [0.008, 0.39, 0.021], [0.003, 0.415, 0.018], [0.01, 0.432, 0.011]])
}

/// Her belt and pendant.
fn jewels() -> [Shape; 2] {
    [
        flat(ICE, 1.0, 0.5).through(&[[-0.035, 0.429, 0.0025], [-0.007, 0.442, 0.0045], [0.021, 0.429, 0.0025]]),
        flat(PINK, 1.0, 0.6).through(&[[0.001, 0.303, 0.0005], [0.001, 0.312, 0.004], [0.0, 0.322, 0.0005]]),
    ]
}

fn face() -> [Shape; 4] {
    [
        flat(INDIGO, 0.9, 0.04)
            .through(&[[-0.022, 0.2095, 0.0005], [-0.014, 0.214, 0.0013], [-0.006, 0.2125, 0.0004]])
            .through(&[[0.008, 0.2138, 0.0004], [0.016, 0.2168, 0.0013], [0.025, 0.2138, 0.0005]])
            .through(&[[-0.002, 0.2275, 0.0002], [0.0015, 0.228, 0.0003]]),
        flat(PINK * 0.85, 0.9, 0.06).through(&[
            [-0.007, 0.2365, 0.0004],
            [-0.001, 0.2388, 0.0019],
            [0.0058, 0.2377, 0.0004],
        ]),
        hair()
            .through(&[
                [0.0, 0.165, 0.009],
                [-0.021, 0.18, 0.0125],
                [-0.033, 0.212, 0.006],
                [-0.031, 0.25, 0.003],
                [-0.04, 0.285, 0.0005],
            ])
            .through(&[
                [0.001, 0.166, 0.01],
                [0.024, 0.18, 0.016],
                [0.039, 0.21, 0.008],
                [0.036, 0.25, 0.004],
                [0.044, 0.28, 0.0005],
            ]),
        flat(ICE, 1.0, 0.3).through(&[[-0.028, 0.168, 0.0006], [0.005, 0.158, 0.0018], [0.04, 0.173, 0.0006]]),
    ]
}

/// A twisting ribbon from each hand.
fn ribbons() -> [Shape; 2] {
    let high =
        [[0.04, 0.082], [-0.05, 0.05], [-0.15, 0.06], [-0.2, 0.115], [-0.15, 0.15], [-0.14, 0.08], [-0.29, 0.025]];
    let low = [[-0.305, 0.375], [-0.35, 0.48], [-0.27, 0.6], [-0.02, 0.68], [0.28, 0.7], [0.46, 0.78], [0.57, 0.74]];
    [(high, 0.007), (low, 0.013)].map(|(points, width)| {
        let points = points.map(|point| Vec2::from(point).extend(0.0));
        let silk = |Hit { along, distance, .. }| {
            let color = mix(mix(PINK, ICE, zigzag(along * 5.0) * 0.5), ICE, glow(distance, 0.002));
            Ink { fill: color.extend(0.75), glow: PINK.extend(0.35) }
        };
        Shape::new(silk)
            .curve(120, |t| spline(&points, t).with_z(0.0008 + width * wave(t * 2.5).abs() * ramp(-0.1, 0.3, t)))
    })
}

fn spark(index: i32) -> Shape {
    let side = if index % 2 == 0 { 1.0 } else { -1.0 };
    let center = vec2(side * mix(0.08, 0.6, random(index, 11)), mix(0.03, 0.97, random(index, 12)));
    let size = mix(0.002, 0.014, random(index, 13) * random(index, 14));
    [Vec2::X, Vec2::Y].into_iter().fold(flat(ICE, 0.95, 0.15), |star, axis| {
        star.curve(2, |t| (center + axis * size * (t * 2.0 - 1.0)).extend(size * 0.11 * zigzag(t)))
    })
}
