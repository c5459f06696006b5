//! Vectors, matrices and the three modules.

use glam::{EulerRot, Mat3, Mat4, Quat, Vec2, Vec3};

use crate::stage::evaluate;

/// The numbers that an expression spells must be close to `expected`.
#[track_caller]
fn check(expression: &str, expected: &[f32]) {
    let text = evaluate(expression);
    let found: Vec<f32> = text.split([' ', ',']).map(|word| word.parse().expect(&text)).collect();
    let close =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() <= 1e-3 * expected.abs().max(1.0));
    assert!(found.len() == expected.len() && close, "{expression} gave {found:?}, not {expected:?}");
}

#[test]
fn vectors_are_made_from_numbers_strings_and_each_other() {
    check("new Vec2(), new Vec2(3), new Vec2('1 2'), new Vec2(new Vec3(4, 5, 6))", &[0., 0., 3., 3., 1., 2., 4., 5.]);
    check(
        "new Vec3(2), new Vec3(1, 2), new Vec3('1 2 3'), new Vec3(new Vec2(7))",
        &[2., 2., 2., 1., 2., 0., 1., 2., 3., 7., 7., 0.],
    );
    check("new Vec4(1, 2, 3), new Vec4(new Vec3(1)), new Vec4(5)", &[1., 2., 3., 3., 1., 1., 1., 0., 5., 5., 5., 5.]);
    assert_eq!(evaluate("JSON.stringify(new Vec3(1)), new Vec3() instanceof Vec2"), r#"{"x":1,"y":1,"z":1} false"#);
    assert_eq!(
        evaluate("new Vec2(1).equals(new Vec2(1.000001)), new Vec2(1).equals(new Vec2(1.1)), new Vec4(NaN).isFinite()"),
        "true false false"
    );
}

#[test]
fn operations_on_components_agree_with_glam() {
    let (a, b) = (glam::vec4(1.5, -2.25, 0.25, 4.0), glam::vec4(2.0, 3.0, -1.0, 0.5));
    let t = (a / 2.0).clamp(glam::Vec4::ZERO, glam::Vec4::ONE);
    for (call, expected) in [
        ("add(b)", a + b),
        ("subtract(1)", a - 1.0),
        ("multiply(b)", a * b),
        ("divide(2)", a / 2.0),
        ("min(b)", a.min(b)),
        ("max(b)", a.max(b)),
        ("mix(b, 0.25)", a.lerp(b, 0.25)),
        ("mix(b, b)", a + (b - a) * b),
        ("mod(b)", a - b * (a / b).floor()),
        ("step(1)", glam::vec4(1.0, 0.0, 0.0, 1.0)),
        ("smoothStep(0, 2)", t * t * (3.0 - 2.0 * t)),
        ("clamp(0, 1)", a.clamp(glam::Vec4::ZERO, glam::Vec4::ONE)),
        ("copy().negate()", -a),
        ("abs()", a.abs()),
        ("sign()", a.signum()),
        ("round()", a.round()),
        ("floor()", a.floor()),
        ("ceil()", a.ceil()),
        ("fract()", a.fract_gl()),
    ] {
        for width in 2..=4 {
            let expression = format!("((b) => new Vec{width}(...{a}).{call})(new Vec{width}(...{b}))");
            check(&expression, &expected.to_array()[..width]);
        }
    }
}

#[test]
fn geometry_agrees_with_glam() {
    let (a, n) = (Vec3::new(1.0, -2.0, 2.0), Vec3::new(0.0, 0.6, 0.8));
    let with = |code: &str| format!("((a, n) => [{code}])(new Vec3(...{a}), new Vec3(...{n}))");
    let scalars = [3.0, 9.0, a.dot(n), a.distance(n), a.distance_squared(n), a.angle_between(n).to_degrees()];
    check(&with("a.length(), a.lengthSqr(), a.dot(n), a.distance(n), a.distanceSqr(n), a.angleBetween(n)"), &scalars);
    let vectors =
        [a.cross(n), a.reflect(n), a.project_onto(n), a.normalize().refract(n, 0.5), a + Vec3::new(1.0, 1.0, 0.0), a];
    let code = "a.cross(n), a.reflect(n), a.project(n), a.normalize().refract(n, 0.5), a.add(new Vec2(1)), Vec3.fromSpherical(...a.toSpherical().toArray())";
    check(&with(code), &vectors.map(|vector| vector.to_array()).concat());
    check(
        "new Vec2(1, 2).perpendicular(), new Vec2(2, 0).rotate(90), new Vec2(0, 1).angleBetween(new Vec2(1, 0))",
        &[2., -1., 0., 2., -90.],
    );
}

#[test]
fn matrices_agree_with_glam() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut vector = |low: f32, high: f32| Vec3::from_array([(); 3].map(|()| low + (high - low) * random.f32()));
    for _ in 0..4 {
        let (t, r, s, p) = (vector(-9.0, 9.0), vector(-80.0, 80.0), vector(0.5, 3.0), vector(-9.0, 9.0));
        let [x, y, z] = r.to_array().map(f32::to_radians);
        let m = Mat4::from_scale_rotation_translation(s, Quat::from_euler(EulerRot::ZYX, z, y, x), t);
        let flat = Mat3::from_scale_angle_translation(s.truncate(), z, t.truncate());
        let with = |code: &str| {
            let body = format!("[Mat4.compose(t, r, s), Mat3.compose(t, r.z, s)].reduce((m, flat) => [{code}])");
            format!("((t, r, s, p) => {body})(...[{t}, {r}, {s}, {p}].map((v) => new Vec3(...v)))")
        };
        let moved = m * Mat4::from_translation(p) * Mat4::from_axis_angle(p.normalize(), x);
        let forward = (t - p).normalize();
        let right = Vec3::Y.cross(forward).normalize();
        let view = Mat4::from_mat3_translation(Mat3::from_cols(right, forward.cross(right), forward), t).inverse();
        let code = "m.inverse(), m.translate(p).rotate(r.x, p), m.add(m.multiply(2)).subtract(m.transpose()), Mat4.lookAt(t, p, new Vec3(0, 1, 0))";
        check(&with(code), &[m.inverse(), moved, m * 3.0 - m.transpose(), view].map(|m| m.to_cols_array()).concat());
        let vectors = [m.transform_point3(p), m.transform_vector3(p), t, r, s];
        check(
            &with("m.transformPoint(p), m.transformDirection(p), Object.values(m.decompose())"),
            &vectors.map(|v| v.to_array()).concat(),
        );
        check(
            &with("m.normalMatrix(), flat.inverse()"),
            &[Mat3::from_mat4(m).inverse().transpose(), flat.inverse()].map(|m| m.to_cols_array()).concat(),
        );
        let Vec2 { x, y } = flat.transform_point2(p.truncate());
        let numbers = [m.determinant(), x, y, t.x, t.y, r.z, s.x, s.y];
        check(&with("m.determinant(), flat.transformPoint(p), Object.values(flat.decompose())"), &numbers);
    }
    check(
        "new Mat4().translation(new Vec2(1, 2)).translation(), Mat4.fromEuler(0, 90, 30).extractEuler()",
        &[1., 2., 0., 0., 90., 30.],
    );
}

#[test]
fn the_modules_give_known_values() {
    check(
        "WEMath.mix(2, 4, 0.25), WEMath.smoothStep(1, 5, 2), WEMath.smoothStep(1, 5, 9), WEMath.deg2rad * WEMath.rad2deg",
        &[2.5, 0.15625, 1., 1.],
    );
    check("WEVector.angleVector2(90), WEVector.vectorAngle2(new Vec2(-1, 1))", &[0., 1., 135.]);
    check(
        "WEColor.rgb2hsv(new Vec3(0.5, 0, 1)), WEColor.hsv2rgb(new Vec3(1.25, 0.5, 1))",
        &[0.75, 1., 1., 0.75, 1., 0.5],
    );
    check(
        "WEColor.hsv2rgb(WEColor.rgb2hsv(new Vec3(0.9, 0.2, 0.4))), WEColor.rgb2hsv(new Vec3(0))",
        &[0.9, 0.2, 0.4, 0., 0., 0.],
    );
    check("WEColor.expandColor(WEColor.normalizeColor(new Vec3(51)).add(0.2))", &[102.; 3]);
}
