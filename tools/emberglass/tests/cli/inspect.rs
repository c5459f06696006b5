//! `inspect`.

use crate::scene::Scene;
use serde_json::json;

#[test]
fn json_describes_a_complete_scene() {
    let expected = json!({
        "kind": "scene", "title": "Sample", "complete": true, "gaps": [], "substitutes": [],
        "properties": [{ "name": "paint", "type": "color", "text": "Paint", "value": "1 0 0", "condition": null }],
    });
    assert_eq!(Scene::solid().on_desk().run("inspect scene --json").json(), expected);
}

#[test]
fn gaps_are_findings_and_not_failures() {
    let desk = Scene::with_gap("Broken").on_desk();
    let json = desk.run("inspect scene --json").json();
    assert_eq!(json["complete"], false);
    let (gap, text) = (json["gaps"][0].as_str().unwrap(), desk.run("inspect scene").succeeds().output);
    assert!(gap.contains("Broken") && text.contains(gap) && text.contains("paint"), "{text}");
}

#[test]
fn the_plan_is_for_the_size_and_rules_given() {
    let desk = Scene::shaded("vec3(g_Time, v_TexCoord)").on_desk();
    let plan = |flags| desk.run(&format!("inspect scene --plan --json --size 640x360 {flags}")).json()["plan"].take();
    let optimized = plan("");
    assert!(optimized.as_str().unwrap().contains("640x360"), "{optimized}");
    assert_ne!(optimized, plan("--reference"));
    let text = desk.run("inspect scene --plan --size 640x360").succeeds().output;
    assert!(text.contains(optimized.as_str().unwrap()), "{text}");
}
