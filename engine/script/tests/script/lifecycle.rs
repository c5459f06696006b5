//! When callbacks run, and what becomes of those that throw.

use emberglass_formats::project::{Property, PropertyKind};
use emberglass_script::{Change, Field, Output, Owner, Request, Wake, has_scripts};
use glam::Vec2;
use serde_json::json;

use crate::stage::{NOTHING, Stage, director, scripted, setup, steps, updated};

fn reporter(name: &str) -> serde_json::Value {
    let callbacks = ["init", "update", "applyUserProperties", "applyGeneralSettings", "resizeScreen"];
    let exports =
        callbacks.map(|callback| format!("export function {callback}() {{ console.log('{name} {callback}'); }}"));
    director(&format!("console.log('{name} module'); {}", exports.concat()))
}

#[test]
fn each_stage_of_loading_reaches_every_script_before_the_next() {
    let mut stage = Stage::of(json!([reporter("a"), reporter("b")]));
    stage.request.screen = Some(Vec2::new(640.0, 480.0));
    let stages = ["module", "init", "applyUserProperties", "applyGeneralSettings", "update"];
    assert_eq!(stage.console(), stages.map(|stage| [format!("a {stage}"), format!("b {stage}")]).concat());
    assert_eq!(stage.console(), ["a update", "b update"]);
}

#[test]
fn a_new_screen_size_is_announced_once() {
    let source = "export const resizeScreen = (size) => console.log(size, engine.screenResolution, engine.isPortrait(), engine.canvasSize);";
    let mut stage = Stage::of(json!([director(source)]));
    stage.step();
    stage.request.screen = Some(Vec2::new(600.0, 800.0));
    assert_eq!(stage.console(), ["600 800 600 800 true 1920 1080"]);
    assert_eq!(stage.console(), NOTHING);
}

#[test]
fn user_properties_come_whole_and_then_as_changes() {
    let source = "export function applyUserProperties(changed) {
        console.log(Object.keys(changed).sort(), changed.hasOwnProperty('tint'), engine.userProperties.tint.multiply(2));
    }";
    let mut stage = Stage::of(json!([director(source)]));
    assert_eq!(stage.console(), ["mode,speed,tint true 2 1 0"]);
    stage.request.properties = vec![("tint".into(), json!("0 0 1")), ("speed".into(), json!(2))];
    assert_eq!(stage.console(), ["tint true 0 0 2"]);
    assert_eq!(stage.console(), NOTHING);
}

#[test]
fn script_properties_follow_the_file_and_the_user() {
    let source = "export var scriptProperties = createScriptProperties()
        .addSlider({ name: 'rate', value: 1 }).addCheckbox({ name: 'on', value: false }).addText({ name: 'label', value: 'x' })
        .addCombo({ name: 'pick', options: [{ value: 'first' }] }).addColor({ name: 'ink', value: new Vec3(1) }).finish();
        export function update() { console.log(Object.values(scriptProperties), scriptProperties.ink.y); }";
    let mut field = scripted(true, source);
    field["scriptproperties"] = json!({
        "rate": { "user": "speed", "value": 5 },
        "on": { "user": { "name": "mode", "condition": "b" }, "value": true },
        "ink": "0 0.25 0",
        "undeclared": 1,
    });
    let mut stage = Stage::of(json!([{ "visible": field }]));
    assert_eq!(stage.console(), ["2,false,x,first,0 0.25 0 0.25"]);
    stage.request.properties = vec![("speed".into(), json!(7)), ("mode".into(), json!("b"))];
    assert_eq!(stage.console(), ["7,true,x,first,0 0.25 0 0.25"]);
}

#[test]
fn a_callback_that_throws_is_named_and_never_called_again() {
    let source = "export function update() {\n  console.log('update');\n  null.x;\n}\nexport function resizeScreen() { return console.log('alive'); }";
    let mut stage = Stage::of(json!([{}, { "id": 7, "name": "Clock", "origin": scripted("0 0 0", source) }]));
    let Output { errors, wake, .. } = stage.try_step().unwrap();
    assert_eq!(errors[0].field, Field { owner: Owner::Layer { layer: 1 }, key: "origin".into() });
    assert!(
        errors[0].to_string().starts_with("the script on origin of \"Clock\" (id 7), line 3: TypeError"),
        "{errors:?}"
    );
    assert_eq!((errors.len(), wake), (1, Wake::OnEvent));
    stage.request.screen = Some(Vec2::ONE);
    assert_eq!(stage.console(), ["alive"]);
}

#[test]
fn a_module_that_fails_leaves_the_others_running() {
    for (source, expected) in [
        ("\n\nlet = = 1;", "line 3: SyntaxError"),
        ("export function update() { return false; }\nthrow new Error('no');", "line 2: Error: no"),
        ("import 'fs';", "only WEColor, WEMath, WEVector exist"),
        ("import { missing } from 'WEMath';", "missing"),
        ("engine.setTimeout(() => {}, 1);", "setTimeout cannot be called at module scope"),
        ("await new Promise(() => {});", "never finishes"),
    ] {
        let mut stage = Stage::of(json!([director(source), { "alpha": updated(1, "return 0.5") }]));
        let Output { errors, changes, .. } = stage.try_step().unwrap();
        assert!(errors.len() == 1 && errors[0].to_string().contains(expected), "{source}: {errors:?}");
        assert_eq!(changes, [Change::Alpha { layer: 1, value: 0.5 }]);
    }
}

#[test]
fn promises_settle_within_the_frame_and_for_their_own_layer() {
    let source = "export async function init() { await null; thisLayer.alpha = 0; await Promise.reject(1).catch(() => {}); throw new Error('late'); }";
    let output = Stage::of(json!([director(source), steps(&[])])).try_step().unwrap();
    assert_eq!(output.changes, [Change::Alpha { layer: 0, value: 0.0 }]);
    assert_eq!(output.errors.iter().map(|error| &error.message).collect::<Vec<_>>(), ["Error: late"]);
}

#[test]
fn scripts_share_one_object_but_not_their_variables() {
    let first = director("const own = 1; shared.total = own;");
    let second = director("const own = 2; export function init() { console.log(shared.total + own); }");
    assert_eq!(Stage::of(json!([first, second])).console(), ["3"]);
}

#[test]
fn scripts_are_found_in_scenes_and_materials() {
    for (object, expected) in [
        (json!({ "image": "models/plain.json", "name": "script", "alpha": { "script": " ", "value": 1 } }), false),
        (json!({ "image": "models/pulse.json" }), true),
        (json!({ "effects": [{ "file": "effects/blur.json", "visible": updated(true, "") }] }), true),
    ] {
        let setup = setup(json!([object]));
        assert_eq!(has_scripts(&setup.scene, &*setup.files), expected, "{object}");
    }
}

#[test]
fn messages_survive_serialisation() {
    let mut stage = Stage::of(json!([steps(&[
        "thisLayer.origin = 1; thisScene.bloom = true; thisScene.createLayer({}); null.x;"
    ])]));
    stage.request.spectrum.right[63] = 0.5;
    let output = stage.try_step().unwrap();
    assert_eq!(output.changes.len(), 3);
    assert_eq!(serde_json::from_value::<Output>(json!(output)).unwrap(), output);
    assert_eq!(serde_json::from_value::<Request>(json!(stage.request)).unwrap(), stage.request);
}

#[test]
fn a_shortcut_is_bound_once_the_user_names_it_but_never_opens() {
    let source = "export function applyUserProperties({ key }) { console.log(key.isbound, key.file, engine.openUserShortcut('key')); }";
    let mut setup = setup(json!([director(source)]));
    setup.properties[0] =
        Property { name: "key".into(), kind: PropertyKind::UserShortcut, ..setup.properties[0].clone() };
    let mut stage = Stage::new(setup);
    assert_eq!(stage.console(), ["false  false"]);
    stage.request.properties.push(("key".into(), json!("editor")));
    assert_eq!(stage.console(), ["true editor false"]);
}
