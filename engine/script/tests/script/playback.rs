//! Sprite sheets, timelines, particles and sounds.

use emberglass_script::Control::{Emit, Frame, Join, Pause, Play, Rate, Stop};
use emberglass_script::{Change, Fact, Field, Owner};
use glam::Vec4;
use serde_json::json;

use crate::stage::{Stage, setup, steps, updated};

#[test]
fn a_sprite_sheet_hears_only_of_commands_that_matter() {
    let script = [
        ("sheet.stop(); sheet.setFrame(99); sheet.rate = 2;", vec![Stop, Frame(7.0), Rate(2.0)]),
        ("sheet.stop(); sheet.setFrame(7); sheet.rate = 2; sheet.pause();", vec![]),
        ("sheet.play(); sheet.play();", vec![Play]),
        ("sheet.play();", vec![]),
        ("sheet.setFrame(7);", vec![Frame(7.0)]),
        ("sheet.pause(); sheet.join();", vec![Pause, Join]),
    ];
    let code =
        script.each_ref().map(|(code, _)| format!("const sheet = thisScene.getLayer(1).getTextureAnimation(); {code}"));
    let mut setup = setup(json!([steps(&code.each_ref().map(String::as_str)), { "image": "models/plain.json" }]));
    setup.facts.push(Fact::Sheet { layer: 1, frame_count: 8, duration: 2.0 });
    let mut stage = Stage::new(setup);
    for (code, controls) in script {
        let expected: Vec<_> = controls.into_iter().map(|control| Change::Sprite { layer: 1, control }).collect();
        assert_eq!(stage.changes(), expected, "{code}");
    }
}

#[test]
fn a_sprite_sheet_reports_the_facts() {
    let report = "const sheet = thisLayer.getTextureAnimation(); console.log(sheet.frameCount, sheet.duration, sheet.getFrame(), sheet.isPlaying());";
    let mut stage = Stage::of(json!([{ "image": "models/plain.json", "alpha": updated(1, report) }]));
    stage.request.facts =
        vec![Fact::Sheet { layer: 0, frame_count: 8, duration: 2.0 }, Fact::SpriteFrame { layer: 0, frame: 3 }];
    assert_eq!(stage.console(), ["8 2 3 true"]);
}

#[test]
fn a_timeline_is_found_by_field_or_name_and_feeds_the_script() {
    let mut alpha = updated(1, "const own = thisObject.getAnimation();
        console.log(value, own.name, own.fps, own.frameCount, own.duration, own.getFrame(), own.isPlaying(), thisLayer.getAnimation('none'));
        thisScene.getAnimation('fade').play(); thisLayer.getAnimation('scale').play(); return value;");
    alpha["animation"] = json!({ "options": { "name": "fade", "fps": 10, "length": 40, "startpaused": true } });
    let scale = json!({ "value": "1 1 1", "animation": { "options": { "parent": { "key": "alpha" } } } });
    let mut stage = Stage::of(json!([{ "scale": scale, "alpha": alpha }]));
    let field = Field { owner: Owner::Layer { layer: 0 }, key: "alpha".into() };
    let play = vec![Change::Timeline { field: field.clone(), control: Play }];
    for (fact, line, changes) in [
        (None, "1 fade 10 40 4 0 false null", &play),
        (Some((20.0, true)), "0.5 fade 10 40 4 20 true null", &vec![]),
        (Some((40.0, false)), "0.5 fade 10 40 4 40 false null", &play),
    ] {
        let fact = fact.map(|(frame, playing)| Fact::Timeline {
            field: field.clone(),
            frame,
            playing,
            value: Vec4::splat(0.5),
        });
        stage.request.facts.extend(fact);
        let output = stage.step();
        assert_eq!((&output.console[0][..], &output.changes), (line, changes));
    }
}

#[test]
fn particles_pause_emit_and_stop() {
    let mut layer = steps(&[
        "thisLayer.pause(); thisLayer.emitParticles(2); thisLayer.emitParticles(); console.log(thisLayer.isPlaying());",
        "console.log(thisLayer.isPlaying()); thisLayer.emitParticles(); thisLayer.stop(); thisLayer.play();",
    ]);
    layer["particle"] = json!("particles/snow.json");
    let mut stage = Stage::of(json!([layer]));
    for (playing, controls) in [("true", [Pause, Emit(3)]), ("false", [Stop, Play])] {
        let output = stage.step();
        assert_eq!(output.console, [playing]);
        assert_eq!(output.changes, controls.map(|control| Change::Particles { layer: 0, control }));
        stage.request.facts.push(Fact::Playing { layer: 0, playing: false });
    }
}

#[test]
fn a_sound_starts_again_once_it_has_ended() {
    let mut stage = Stage::of(
        json!([{ "sound": ["sounds/a.ogg"], "startsilent": true, "volume": updated(1, "thisLayer.play()") }]),
    );
    let play = [Change::Sound { layer: 0, control: Play }];
    assert_eq!(stage.changes(), play);
    assert_eq!(stage.changes(), []);
    stage.request.facts.push(Fact::Playing { layer: 0, playing: false });
    assert_eq!(stage.changes(), play);
}
