//! What cannot be drawn is named, and refused unless the rest is asked for.

use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::device::{Backend, Limits};
use emberglass_engine::{Cause, Options, Player, Report, Rules};
use serde_json::json;

fn report(sketch: &Sketch) -> Report {
    sketch.content().inspect(&Options::default(), Limits::DESKTOP).unwrap()
}

#[test]
fn every_gap_is_listed_and_a_partial_scene_plays_the_rest() {
    let mut sketch = Sketch::new(8, 8);
    let broken = sketch.effect("undeclared");
    sketch.special("solidlayer", json!({ "color": "0 1 0", "effects": [broken] }));
    sketch.layer("nowhere", json!({}));
    let options = options([8; 2], Rules::DEFAULT);

    let Err(error) = Player::new(&gpu(Backend::Gles), &sketch.content(), &options) else { panic!("it played") };
    let Cause::Gaps(gaps) = error.cause else { panic!("{error}") };
    assert_eq!(gaps, report(&sketch).gaps);
    assert!(gaps[0].contains("layer1") && gaps[0].contains(".frag:6") && gaps[0].contains("undeclared"), "{gaps:?}");
    assert!(gaps[1].contains("layer2") && gaps[1].contains("materials/nowhere.tex: no such file"), "{gaps:?}");
    assert_pixels(&frame_with(&sketch, &Options { partial: true, ..options }, 0), &[([4, 4], GREEN)]);
}

#[test]
fn what_would_not_change_the_picture_is_no_gap() {
    let mut sketch = Sketch::new(8, 8);
    sketch.layer("nowhere", json!({ "visible": false }));
    let effect = sketch.effect_with("", "vec4(1, 1, 1, 1)", json!({ "textures": [null, "nowhere"] }));
    sketch.special("solidlayer", json!({ "effects": [effect] }));
    assert_eq!(report(&sketch).gaps, [""; 0]);
}

#[test]
fn a_look_alike_is_a_substitute_unless_it_is_exact() {
    let mut sketch = Sketch::new(8, 8);
    sketch.layer("particle/halo", json!({}));
    sketch.layer("util/white", json!({}));
    assert_eq!(report(&sketch).substitutes, ["particle/halo"]);
}

#[test]
fn layers_that_read_each_other_or_nest_without_end_are_gaps() {
    let mut sketch = Sketch::new(8, 8);
    for other in [2, 1] {
        let textures = json!({ "textures": [null, format!("_rt_imageLayerComposite_{other}_a")] });
        let effect = sketch.effect_with("", "texSample2D(g_Texture1, uv)", textures);
        sketch.special("solidlayer", json!({ "effects": [effect], "dependencies": [other] }));
    }
    assert!(report(&sketch).gaps[0].contains("a cycle of layers"));

    let mut sketch = Sketch::new(8, 8);
    (0..2000).for_each(|parent| _ = sketch.special("composelayer", json!({ "parent": parent })));
    assert!(report(&sketch).gaps[0].contains("more than 32 deep"));
}
