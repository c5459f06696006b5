//! Finding, creating, ordering, parenting and destroying layers.

use emberglass_script::{Change, Wake};
use glam::Vec3;
use serde_json::json;

use crate::stage::{NOTHING, Stage, director, steps, updated};

#[test]
fn layers_are_found_by_name_index_and_id() {
    let step = "const sun = thisScene.getLayer('sun');
        console.log([thisScene.getLayer(2), thisScene.getLayerByID('9'), thisScene.enumerateLayers()[2]].map((layer) => layer === sun));
        console.log(thisScene.getLayerIndex(sun), thisScene.getLayerCount(), thisScene.getLayer('moon'), thisScene.getLayer(-1));
        console.log(sun.getParent().name, sun.getParent().getChildren().length, thisLayer.getParent());";
    let objects = json!([steps(&[step]), 5, { "id": 4, "name": "sky" }, { "id": 9, "name": "sun", "parent": 4 }]);
    assert_eq!(Stage::of(objects).console(), ["true,true,true", "2 3 null null", "sky 1 undefined"]);
}

#[test]
fn layers_are_created_from_paths_assets_and_objects() {
    let source = "export let __workshopId = '77';
        const [snow, wind, font] = ['particles/snow.json', 'sounds/wind.ogg', 'fonts/a.ttf'].map((path) => engine.registerAsset(path));
        export function init() {
            ['models/plain.json', snow, wind].forEach((source) => thisScene.createLayer(source));
            thisScene.createLayer({ text: 'hi', font, origin: new Vec3(1, 2, 3), parent: thisLayer }).alpha = 0.5;
        }";
    let create = |layer, object| Change::Create { layer, object };
    let expected = [
        create(1, json!({ "image": "models/workshop/77/plain.json", "id": 2 })),
        create(2, json!({ "particle": "particles/snow.json", "id": 3 })),
        create(3, json!({ "sound": ["sounds/wind.ogg"], "id": 4 })),
        create(4, json!({ "text": "hi", "font": "fonts/a.ttf", "origin": "1 2 3", "parent": 1, "id": 5 })),
        Change::SetParent { layer: 4, parent: Some(0) },
        Change::Alpha { layer: 4, value: 0.5 },
    ];
    assert_eq!(Stage::of(json!([director(source)])).changes(), expected);
}

#[test]
fn a_copy_starts_from_the_authored_values_and_runs_its_own_scripts() {
    let copy = steps(&["", "thisScene.createLayer(thisScene.getInitialLayerConfig(1))"]);
    let mut stage = Stage::of(json!([copy, { "id": 2, "alpha": updated(1, "return value / 2") }]));
    stage.step();
    stage.step();
    assert_eq!(stage.changes(), [Change::Alpha { layer: 1, value: 0.125 }, Change::Alpha { layer: 2, value: 0.5 }]);
}

#[test]
fn the_order_is_sent_only_when_it_differs() {
    let sorts = ["thisScene.sortLayer('top', 0)", "thisScene.sortLayer(0, 99); thisScene.sortLayer('top', 0);"];
    let mut stage = Stage::of(json!([steps(&sorts), {}, { "name": "top" }]));
    assert_eq!(stage.changes(), [Change::Order(vec![2, 0, 1])]);
    assert_eq!(stage.changes(), []);
}

#[test]
fn destruction_waits_for_the_frame_and_takes_children_scripts_and_timers() {
    let source = "export function init() { engine.setInterval(() => console.log('timer'), 200); }
        export function update() { thisLayer.alpha = 0; console.log('update'); }
        export function destroy() { console.log('destroy', thisLayer.name); }";
    let mut child = director(source);
    (child["id"], child["parent"], child["name"]) = (json!(3), json!(2), json!("child"));
    let script = steps(&[
        "shared.gone = thisScene.getLayer(1); console.log(thisScene.destroyLayer(1), thisScene.destroyLayer('none'));",
        "shared.gone.alpha = 0; thisScene.createLayer({});",
        "thisScene.destroyLayer(thisLayer)",
    ]);
    let mut stage = Stage::of(json!([script, { "id": 2 }, child]));
    let output = stage.step();
    assert_eq!(output.console, ["true false", "update", "destroy child"]);
    assert_eq!(output.changes, [Change::Destroy { layer: 2 }, Change::Destroy { layer: 1 }]);
    assert_eq!(stage.changes(), [Change::Create { layer: 3, object: json!({ "id": 4 }) }]);
    let output = stage.step();
    assert_eq!(output.console, NOTHING);
    assert_eq!(output.wake, Wake::OnEvent);
}

#[test]
fn a_new_parent_can_leave_the_layer_in_place() {
    let parent = json!({ "origin": "100 0 0", "angles": "0 0 1.5707964", "scale": "2 2 2" });
    let step = "thisLayer.origin = new Vec3(100, 50, 0); const before = thisLayer.getTransformMatrix();
        thisLayer.setParent(1, true);
        console.log(thisLayer.getTransformMatrix().equals(before), thisLayer.origin.round(), thisLayer.angles.round());";
    let output = Stage::of(json!([steps(&[step]), parent])).step();
    assert_eq!(output.console, ["true 25 0 0 0 0 -90"]);
    assert_eq!(output.changes[0], Change::SetParent { layer: 0, parent: Some(1) });
    assert!(matches!(output.changes[3], Change::Scale { value, .. } if value.abs_diff_eq(Vec3::splat(0.5), 1e-5)));
}

#[test]
fn parents_cannot_form_a_cycle() {
    let mut stage = Stage::of(json!([steps(&["thisLayer.setParent(1)"]), { "parent": 1 }]));
    assert!(stage.errors()[0].ends_with("RangeError: a layer cannot be its own ancestor"));
}

#[test]
fn layers_turn_about_their_own_axes_and_towards_points() {
    let step = "const forward = () => thisLayer.getTransformMatrix().forward().multiply(10).round();
        thisLayer.angles = new Vec3(0, 0, 90); thisLayer.rotateObjectSpace(new Vec3(90, 0, 0)); console.log(forward());
        thisLayer.lookAt(new Vec3(3, 4, 0)); console.log(forward());
        thisLayer.lookAtYaw(new Vec3(-3, 4, 0)); console.log(forward());";
    assert_eq!(Stage::of(json!([steps(&[step])])).console(), ["10 0 0", "6 8 0", "-10 0 0"]);
}
