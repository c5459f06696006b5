//! Audio, storage, the console and random numbers.

use emberglass_script::Setup;
use serde_json::json;

use crate::stage::{Stage, director, evaluate, setup, steps};

#[test]
fn audio_buffers_follow_the_spectrum() {
    let source = "const [few, all] = [16, engine.AUDIO_RESOLUTION_64].map((bands) => engine.registerAudioBuffers(bands));
        const { average } = few;
        export function update() { console.log(average.length, few.left[1], average[1], all.right[5], all.left instanceof Float32Array); }";
    let mut stage = Stage::of(json!([director(source)]));
    assert!(stage.step().uses_audio);
    (stage.request.spectrum.left[7], stage.request.spectrum.right[5]) = (1.0, 0.5);
    assert_eq!(stage.console(), ["16 1 0.75 0.5 true"]);
    assert!(!Stage::of(json!([steps(&[])])).step().uses_audio);
}

#[test]
fn audio_buffers_are_registered_only_at_module_scope_and_in_three_sizes() {
    assert!(
        Stage::of(json!([steps(&["engine.registerAudioBuffers(16)"])])).errors()[0]
            .contains("only be called at module scope")
    );
    assert!(Stage::of(json!([director("engine.registerAudioBuffers(128)")])).errors()[0].contains("16, 32 or 64"));
}

#[test]
fn storage_is_handed_over_when_it_changes_and_read_back() {
    let write = "localStorage.set('place', new Vec3(1, 2, 3)); localStorage.set('place', { score: [5] }, localStorage.LOCATION_GLOBAL);";
    let mut stage = Stage::of(json!([steps(&[write, write])]));
    let storage = stage.step().storage.unwrap();
    assert_eq!(stage.step().storage, None);
    let read =
        "console.log(localStorage.get('place').add(1), localStorage.delete('place'), localStorage.delete('place'));
        localStorage.clear(); console.log(localStorage.get('place'), localStorage.get('place', 'global').score);";
    let output = Stage::new(Setup { storage, ..setup(json!([steps(&[read])])) }).step();
    assert_eq!(output.console, ["2 3 4 true false", "undefined 5"]);
    assert!(output.storage.is_some());
}

#[test]
fn full_storage_refuses_and_keeps_what_it_has() {
    let fill =
        "localStorage.set('a', 'x'.repeat(60000)); localStorage.set('b', 1); localStorage.set('b', 'x'.repeat(60000));";
    let output =
        Stage::new(Setup { storage: "{ damaged".into(), ..setup(json!([steps(&[fill])])) }).try_step().unwrap();
    assert_eq!(output.errors[0].message, "RangeError: localStorage cannot hold more than 102400 bytes");
    assert!(output.storage.unwrap().ends_with("/b\":1}"));
}

#[test]
fn the_console_is_bounded() {
    let lines =
        Stage::of(json!([steps(&["for (let i = 0; i < 1000; i++) console.error('\\ud800' + 'é'.repeat(2000));"])]))
            .console();
    assert_eq!(lines.len(), 64);
    assert!(lines.iter().all(|line| (1000..=1024).contains(&line.len())));
}

#[test]
fn random_numbers_follow_the_seed() {
    let draw = |seed| {
        Stage::new(Setup { seed, ..setup(json!([steps(&["console.log(Math.random(), Math.random())"])])) }).console()
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
    assert_eq!(
        evaluate("Array.from({ length: 1000 }, Math.random).every((number) => number >= 0 && number < 1)"),
        "true"
    );
}
