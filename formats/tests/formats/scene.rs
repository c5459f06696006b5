use emberglass_formats::project::PropertyValues;
use emberglass_formats::scene::{
    Action, Alignment, Blending, Bound, Effect, Material, Model, ObjectKind, Projection, Scene, UserTexture,
};
use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use crate::assert_refused;

pub fn scene_json() -> Value {
    json!({
        "general": {
            "orthogonalprojection": { "width": 640, "height": "360" },
            "bloomstrength": null,
            "zoom": { "value": 2, "animation": { "c0": [] } },
        },
        "objects": [
            {
                "id": 5, "name": "figure", "parent": 9, "image": "models/a.json", "particle": null,
                "alignment": "topleft", "scale": 2, "dependencies": [9, 5, 9, 404],
                "instance": { "combos": { "version": 2 }, "textures": [null, "b"], "usertextures": ["photo"] },
                "effects": [{ "file": "effects/e.json", "passes": [null, { "constantshadervalues": {
                    "speed": { "value": 1, "script": "export {}", "scriptproperties": { "gain": { "user": "g", "value": 3 } } },
                } }] }],
            },
            { "id": 9, "parent": 404, "image": null, "particle": "p.json",
              "instanceoverride": { "color": "255 0 51", "count": 2, "controlpoint7": "1 2 3" } },
            { "text": { "value": "", "script": "export {}" }, "parent": 5 },
            { "name": "group" },
        ],
    })
}

pub fn material_json() -> Value {
    json!({ "passes": [{
        "shader": "s", "blending": "Additive", "cullmode": "nocull", "textures": ["a", "x"], "combos": { "Keep": 1 },
        "constantshadervalues": { "tint": "1 0 0" }, "usershadervalues": { "schemecolor": "tint" },
        "usertextures": [null, { "name": "$mediaThumbnail", "type": "system" }],
    }] })
}

pub fn effect_json() -> Value {
    json!({
        "fbos": [{ "name": "history", "scale": 2, "unique": true, "conditions": [{ "mode": { "op": "ge", "value": 2 } }] }],
        "passes": [
            { "material": "m.json", "target": "history", "bind": [{ "name": "previous", "index": 1 }] },
            { "command": "swap", "source": "a", "target": "b", "conditions": [{ "MODE": 0 }] },
        ],
    })
}

#[test]
fn a_scene_is_read_with_its_defaults() {
    let Scene { general, objects, .. } = Scene::parse(&scene_json()).unwrap();
    assert_eq!(general.projection, Projection::Orthographic(Vec2::new(640.0, 360.0)));
    assert_eq!((general.bloom.strength.value, general.clear_enabled.value), (2.0, true));
    assert_eq!(
        objects.iter().map(|object| object.kind.name()).collect::<Vec<_>>(),
        ["image", "particle", "text", "node"]
    );
    assert_eq!((objects[0].scale.value, objects[0].size.as_ref()), (Vec3::splat(2.0), None));
    assert_eq!(objects[0].dependencies, [1]);

    let ObjectKind::Image(image) = &objects[0].kind else { panic!("not an image") };
    assert_eq!(image.alignment, Alignment { x: -1, y: 1 });
    let ObjectKind::Particle { overrides, .. } = &objects[1].kind else { panic!("not particles") };
    assert_eq!(overrides.color, Some(Vec3::new(1.0, 0.0, 0.2).into()));
    assert_eq!(overrides.control_points[7], Some(Vec3::new(1.0, 2.0, 3.0).into()));
}

#[test]
fn scripts_and_animations_are_listed_wherever_they_are() {
    let scene = Scene::parse(&scene_json()).unwrap();
    let fields = scene.dynamic_fields.iter().chain(scene.objects.iter().flat_map(|object| &object.dynamic_fields));
    assert_eq!(
        fields.map(ToString::to_string).collect::<Vec<_>>(),
        ["an animation on zoom", "a script on effects[0].passes[1].constantshadervalues.speed", "a script on text"]
    );
    let script = scene.objects[0].effects[0].passes[1].constants["speed"].script.as_ref().unwrap();
    assert_eq!(script.properties[0].1.resolve(&PropertyValues::from_iter([("g", json!(4))])), json!(4));
}

#[test]
fn a_property_replaces_a_value_when_it_fits() {
    let values = PropertyValues::from_iter([("n", json!(2.0)), ("word", json!("dusk")), ("on", json!(true))]);
    let vector = |user| Bound::parse(&json!({ "user": user, "value": "1 0" }), Vec2::ZERO).resolve(&values);
    assert_eq!(["n", "word", "absent"].map(vector), [Vec2::splat(2.0), Vec2::X, Vec2::X]);
    let holds = |(name, condition)| {
        Bound::parse(&json!({ "user": { "name": name, "condition": condition }, "value": true }), true).resolve(&values)
    };
    let tests = [("n", "2"), ("n", "3"), ("word", "dusk"), ("word", "dawn"), ("on", "1"), ("on", "false")];
    assert_eq!(tests.map(holds), [true, false, true, false, true, false]);
}

#[test]
fn parents_become_indices_and_come_first() {
    let scene = Scene::parse(&scene_json()).unwrap();
    assert_eq!(scene.objects.iter().map(|object| object.parent).collect::<Vec<_>>(), [Some(1), None, Some(0), None]);
    assert_eq!(scene.parents_first, [1, 0, 2, 3]);
}

#[test]
fn a_long_chain_of_parents_needs_no_stack() {
    let objects: Vec<_> = (0..50_000).map(|id| json!({ "id": id, "parent": id + 1 })).collect();
    assert!(Scene::parse(&json!({ "objects": objects })).unwrap().parents_first.into_iter().eq((0..50_000).rev()));
}

#[test]
fn a_cycle_of_parents_is_named() {
    let object = |id, name, parent| json!({ "id": id, "name": name, "parent": parent });
    let scene = json!({ "objects": [object(1, "tail", 2), object(2, "hen", 3), object(3, "egg", 2)] });
    assert_refused(Scene::parse(&scene), &["cycle through \"hen\" (id 2), \"egg\" (id 3)"]);
}

#[test]
fn an_instance_overrides_only_what_it_sets() {
    let pass = Material::parse(&material_json()).unwrap().passes.remove(0);
    assert_eq!((pass.blending, pass.cull), (Blending::Additive, false));
    let ObjectKind::Image(image) = Scene::parse(&scene_json()).unwrap().objects.remove(0).kind else { panic!() };
    let inputs = pass.inputs.overridden_by(&image.instance);
    assert_eq!(inputs.textures, [Some("a".into()), Some("b".into())]);
    let pictures = [UserTexture::Property("photo".into()), UserTexture::System("$mediaThumbnail".into())];
    assert_eq!(inputs.user_textures, pictures.map(Some));
    assert_eq!(inputs.combos, [("KEEP".into(), 1), ("VERSION".into(), 2)].into());
    assert_eq!(
        inputs.constants["tint"].resolve(&PropertyValues::from_iter([("schemecolor", json!("0 1 0"))])),
        Vec4::Y
    );
}

#[test]
fn effects_have_commands_and_conditions() {
    let Effect { fbos, passes } = Effect::parse(&effect_json()).unwrap();
    assert_eq!((fbos[0].scale, fbos[0].unique, fbos[0].format.as_str()), (2.0, true, "rgba8888"));
    assert_eq!([1, 2, 3].map(|mode| fbos[0].conditions[0].holds(&[("MODE".into(), mode)].into())), [false, true, true]);
    assert!(matches!(&passes[0].action, Action::Draw { binds, .. } if binds[0].index == 1));
    assert_eq!(passes[1].action, Action::Swap { source: "a".into(), target: "b".into() });
    assert!(passes[1].conditions[0].holds(&[].into()));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    assert_refused(Scene::parse(&json!({ "title": "x" })), &["not a scene"]);
    assert_refused(Model::parse(&json!({ "autosize": true })), &["no \"material\""]);
    assert_refused(Material::parse(&json!({ "passes": [] })), &["no pass"]);
    assert_refused(Material::parse(&json!({ "passes": [{ "shader": "s", "blending": "odd" }] })), &["odd"]);
    assert_refused(Effect::parse(&json!({ "passes": [{ "command": "copy", "source": "a" }] })), &["no \"target\""]);
}
