//! A traced shader means what it means to a driver, or is refused.

use emberglass_kernel::Opaque;

use crate::drawing::Easel;
use crate::{programs, quad};

/// Colours that between them use each operator, function and kind of value. None has a jump on a pixel's centre.
const COLORS: [&str; 19] = [
    "extra",
    "texture(PHOTO, uv.yx).bgra * gain.x + textureLod(PHOTO, uv * 0.7, 0.0) * 0.25 + texture(PHOTO, uv, 1.0) * 0.25",
    "vec4(sin(p.x), cos(p.y), tan(uv.x), atan(p.y)) * 0.3 + 0.5",
    "vec4(asin(uv.x), acos(uv.y), atan(p.y, p.x), radians(p.x) + degrees(uv.y) / 60.0) * 0.15 + 0.5",
    "vec4(sinh(uv.x), cosh(uv.y), tanh(p.x) + 1.0, pow(uv.x, gain.y + uv.y)) * 0.5",
    "vec4(exp(-uv.x), exp2(-uv.y), log(1.0 + uv.x), log2(1.0 + uv.y))",
    "vec4(sqrt(uv), inversesqrt(1.0 + uv.x), fma(uv.x, uv.y, 0.1))",
    "vec4(floor(p.x), ceil(p.y), trunc(p.x), roundEven(p.y)) * 0.1 + 0.5",
    "vec4(fract(p.x), mod(p.y, 0.7), mod(p.x, gain.z) + 1.25, sign(p.y) * 0.2 + abs(p.x) * 0.2)",
    "vec4(min(uv, gain.x), max(uv.x, uv.y), clamp(p.x, 0.2, gain.x))",
    "vec4(step(0.3, uv.x), smoothstep(0.2, 0.9, uv.y), mix(uv, uv.yx * uv, gain.x * uv.x))",
    "vec4(length(p) * 0.3, distance(uv, gain.xx), normalize(p) * 0.5 + 0.5)",
    "vec4(cross(vec3(uv, 1), extra.zxy), dot(uv, p)) * 0.3 + 0.5",
    "vec4(reflect(uv, normalize(p)), refract(normalize(p), vec2(0, 1), 1.3)) * 0.3 + 0.5",
    "vec4((vec3(uv, 1) * turn).xy, (turn * transpose(turn) * vec3(uv, 1)).xy) * 0.6",
    "vec4(inverse(turn + mat3(uv.x)) * vec3(uv, 1), determinant(turn * uv.y)) * 0.5",
    "vec4(table[n.x / 2].xy, table[n.y >> 1][n.x & 3], turn[n.x % 3].y)",
    "vec4((n.x - 4) / 3 + 2, ~n.y + 8, uint(n.x) << 1u, (3 - n.y) >> 1 & 7) / 16.0",
    "vec4(any(lessThan(uv, gain.xx)), all(greaterThan(p, uv)), mix(uv, uv.yx, notEqual(n, ivec2(3))))",
];

#[test]
fn expressions_mean_what_they_mean_to_a_driver() {
    for mut easel in Easel::of_each_backend() {
        for color in COLORS {
            let body = format!("vec2 p = uv * 4.1 - 2.0; ivec2 n = ivec2(uv * 8.0); color = {color};");
            easel.assert_traced_faithfully(&quad::program("", "", &body), color);
        }
    }
}

#[test]
fn control_flow_means_what_it_means_to_a_driver() {
    let mut easels = Easel::of_each_backend();
    for seed in 0..60 {
        let (functions, body) = programs::generate(seed);
        easels[seed as usize % 2].assert_traced_faithfully(&quad::program("", &functions, &body), &functions);
    }
}

#[test]
fn what_cannot_be_expressed_is_refused() {
    for (vertex, body, reason) in [
        ("", "if (uv.x < 0.5) discard; color = extra;", "a discard"),
        ("", "color = dFdx(extra);", "a derivative"),
        ("", "color = gl_FragCoord;", "a built-in input"),
        ("", "color = vec4(int(gain.x) ^ 5);", "a bit operation"),
        ("", "color = vec4(int(gain.x) * 1664525);", "an integer that may wrap or lose digits"),
        ("", "for (int i = 0; i < int(gain.x); i++) color += extra;", "a loop of unknown length"),
        ("", "while (true) color = sin(color + extra);", "too many operations"),
        ("extra.x = corner.x * corner.y;", "color = extra;", "a varying that is not affine"),
        ("gl_Position.x = sin(corner.x);", "color = extra;", "a position that is not affine"),
    ] {
        assert_eq!(quad::trace(&quad::program(vertex, "", body)).err(), Some(Opaque(reason)), "{vertex}{body}");
    }
}

#[test]
fn what_the_colour_does_not_need_is_no_obstacle() {
    let program = quad::program("extra.x = corner.x * corner.y;", "", "if (uv.x > 2.0) discard; color = extra.yyzw;");
    Easel::of_each_backend()[0].assert_traced_faithfully(&program, "an unread varying and an unreached discard");
}
