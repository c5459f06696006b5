//! Reading and writing fields, and the changes that come of it.

use emberglass_script::{Change, Fact, Field, Owner, ParticleSetting};
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use crate::stage::{Stage, scripted, setup, steps, updated};

#[test]
fn update_receives_the_value_that_it_last_gave() {
    let mut stage = Stage::of(json!([{ "origin": updated("1 2 3", "value.y += 10; return value;") }]));
    for y in [12.0, 22.0] {
        assert_eq!(stage.changes(), [Change::Origin { layer: 0, value: Vec3::new(1.0, y, 3.0) }]);
    }
}

#[test]
fn numbers_broadcast_and_anything_spells_a_text() {
    let object = json!({ "scale": updated("1 1 1", "return 2"), "text": updated("12", "return [typeof value, 5]") });
    let expected =
        [Change::Scale { layer: 0, value: Vec3::splat(2.0) }, Change::Text { layer: 0, value: "string,5".into() }];
    assert_eq!(Stage::of(json!([object])).changes(), expected);
}

#[test]
fn a_result_that_does_not_fit_changes_nothing() {
    for (key, value, results) in [
        (
            "origin",
            json!("1 2 3"),
            "undefined, null, '4 5 6', true, new Vec2(1), {}, NaN, new Vec3(1, Infinity, 0), 1e300",
        ),
        ("alpha", json!(1), "'0', false, new Vec3(0), NaN"),
        ("visible", json!(true), "0, '', null"),
        ("text", json!("words"), "null, undefined"),
    ] {
        let source = format!("const results = [{results}]; export const update = () => results.pop();");
        let mut stage = Stage::of(json!([{ key: scripted(value, &source) }]));
        (0..10).for_each(|_| assert_eq!(stage.changes(), [], "{key}"));
    }
}

#[test]
fn a_value_that_ends_the_frame_as_it_began_is_no_change() {
    let same = |value| updated(value, "return value");
    let object = json!({ "angles": same("0.1 0.7 1.2345678"), "color": same("0.3 0.6 0.9"), "text": same("é") });
    let there_and_back =
        steps(&["thisLayer.alpha = 0; thisLayer.alpha = 1; thisLayer.origin.x = 5; thisScene.bloom = false;"]);
    assert_eq!(Stage::of(json!([object, there_and_back])).changes(), []);
}

#[test]
fn angles_are_degrees_only_in_scripts() {
    let object = json!({ "angles": updated("0 0 1.5707964", "console.log(value); return new Vec3(180, 0, 0);") });
    let output = Stage::of(json!([object])).step();
    assert_eq!(output.console, ["0 0 90"]);
    assert_eq!(output.changes, [Change::Angles { layer: 0, value: Vec3::X * std::f32::consts::PI }]);
}

#[test]
fn other_fields_are_spelled_as_in_the_file() {
    let step = "const label = thisScene.getLayer(1);
        label.pointsize += 1; label.horizontalalign = 'left'; label.outlinecolor = label.outlinecolor.add(1); label.id = 9;
        label.mine = 4; thisLayer.text = 'inert'; console.log(thisScene.getLayer(1).mine, label.id);
        thisScene.clearcolor = new Vec3(0.5, 0, 1); thisScene.setCameraTransforms({ eye: new Vec3(1, 2, 3) });";
    let output = Stage::of(json!([steps(&[step]), { "id": 2, "text": "", "outlinecolor": "0 1 2" }])).step();
    let set = |owner, key: &str, value| Change::Set { field: Field { owner, key: key.into() }, value };
    let label = Owner::Layer { layer: 1 };
    let expected = [
        set(label, "pointsize", json!(33.0)),
        set(label, "horizontalalign", json!("left")),
        set(label, "outlinecolor", json!("1 2 3")),
        set(Owner::General, "clearcolor", json!("0.5 0 1")),
        set(Owner::Camera, "eye", json!("1 2 3")),
    ];
    assert_eq!((output.changes, output.console), (expected.into(), vec!["4 2".into()]));
}

#[test]
fn a_user_property_replaces_the_value_of_a_bound_field() {
    let mut alpha = updated(0.25, "console.log(value); return Math.min(value, 1);");
    alpha["user"] = json!("speed");
    let mut stage = Stage::of(json!([{ "alpha": alpha }]));
    let opaque = vec![Change::Alpha { layer: 0, value: 1.0 }];
    for (speed, seen, changes) in [(None, "2", &opaque), (None, "1", &vec![]), (Some(3), "3", &opaque)] {
        stage.request.properties.extend(speed.map(|speed| ("speed".into(), json!(speed))));
        let output = stage.step();
        assert_eq!((&output.console[0][..], &output.changes), (seen, changes));
    }
}

#[test]
fn sizes_come_from_the_host_or_else_the_model() {
    let mut stage =
        Stage::of(json!([{ "image": "models/plain.json", "alpha": updated(1, "console.log(thisLayer.size)") }]));
    assert_eq!(stage.console(), ["30 20"]);
    stage.request.facts.push(Fact::Size { layer: 0, size: Vec2::new(5.0, 6.0) });
    let output = stage.step();
    assert_eq!((output.console, output.changes), (vec!["5 6".into()], vec![]));
}

fn constant(pass: usize, key: &str, value: Vec4) -> Change {
    Change::EffectConstant { layer: 0, effect: 0, pass, key: key.into(), value }
}

#[test]
fn this_object_is_the_owner_of_the_field() {
    let constants = json!({ "gain": updated(1, "thisObject.radius += value; console.log(thisLayer.name);") });
    let visible = updated(true, "thisObject.visible = thisObject.name !== 'Blur';");
    let effects = json!([null, { "file": "effects/blur.json", "name": "Blur", "visible": visible, "passes": [{ "constantshadervalues": constants }] }]);
    let output = Stage::of(json!([{ "name": "sky", "effects": effects }])).step();
    assert_eq!(output.console, ["sky"]);
    assert_eq!(
        output.changes,
        [Change::EffectVisible { layer: 0, effect: 0, value: false }, constant(0, "radius", Vec4::splat(4.0))]
    );
}

#[test]
fn effects_are_reached_from_their_layer() {
    let mut layer = steps(&[
        "console.log(thisLayer.getEffectCount(), thisLayer.getEffect('Blur').getMaterialCount(), thisLayer.getEffect(1));
         thisLayer.getEffect(0).setMaterialProperty('offset', new Vec2(7, 8));",
        "const material = thisLayer.getEffect(0).getMaterial(0);
         material.unlisted = new Vec3(1, 2, 3); material.declared = material.declared.multiply(2);",
    ]);
    layer["effects"] = json!([{ "file": "effects/blur.json", "name": "Blur" }]);
    let mut setup = setup(json!([layer]));
    let field = Field { owner: Owner::Pass { layer: 0, effect: 0, pass: 0 }, key: "declared".into() };
    setup.facts.push(Fact::Constant { field, width: 2, default: Vec4::ONE });
    let mut stage = Stage::new(setup);
    let output = stage.step();
    assert_eq!(output.console, ["1 2 null"]);
    assert_eq!(output.changes, [constant(1, "offset", Vec4::new(7.0, 8.0, 0.0, 0.0))]);
    let expected = [
        constant(0, "declared", Vec4::new(2.0, 2.0, 0.0, 0.0)),
        constant(0, "unlisted", Vec4::new(1.0, 2.0, 3.0, 0.0)),
    ];
    assert_eq!(stage.changes(), expected);
}

#[test]
fn scripts_in_material_files_run_for_each_layer() {
    let mut setup = setup(json!([{ "image": "models/pulse.json" }, { "model": "models/ship.mdl" }]));
    setup
        .facts
        .push(Fact::Materials { layer: 1, paths: vec!["materials/a.json".into(), "materials/pulse.json".into()] });
    let halved = |index| Change::MaterialConstant {
        layer: index,
        material: index,
        key: "Alpha".into(),
        value: Vec4::splat(0.5),
    };
    assert_eq!(Stage::new(setup).changes(), [halved(0), halved(1)]);
}

#[test]
fn particle_overrides_are_typed() {
    let rate =
        updated(2, "thisLayer.instance.controlpoint3 = new Vec3(1, 2, 3); thisObject.colorn = 0; return value * 2;");
    let changes =
        Stage::of(json!([{ "particle": "particles/snow.json", "instanceoverride": { "rate": rate } }])).changes();
    let settings = [
        ParticleSetting::Rate(4.0),
        ParticleSetting::ControlPoint(3, Vec3::new(1.0, 2.0, 3.0)),
        ParticleSetting::Color(Vec3::ZERO),
    ];
    assert_eq!(changes, settings.map(|setting| Change::ParticleOverride { layer: 0, setting }));
}

#[test]
fn scene_settings_can_have_scripts() {
    let mut setup = setup(json!([]));
    setup.scene["general"]["bloomstrength"] = updated(1, "return value + Number(thisObject === thisScene)");
    let field = Field { owner: Owner::General, key: "bloomstrength".into() };
    assert_eq!(Stage::new(setup).changes(), [Change::Set { field, value: json!(2.0) }]);
}
