//! Dates and timers.

use std::process::Command;

use emberglass_script::Wake;
use serde_json::json;

use crate::stage::{NOTHING, Stage, director, evaluate, steps};

#[test]
fn dates_read_the_requests_local_time() {
    for (expression, expected) in [
        ("Date.now(), +new Date(), new Date() instanceof Date", "1709231415000 1709231415000 true"),
        ("new Date().getHours(), new Date().getDay(), new Date().getTimezoneOffset()", "18 4 0"),
        ("Math.round(engine.timeOfDay * 86400), engine.frametime, engine.runtime", "66615 0.125 0"),
        ("Date()", "Thu Feb 29 2024 18:30:15 GMT+0000"),
        ("new Date().toLocaleString(), new Date(NaN)", "2/29/2024, 6:30:15 PM Invalid Date"),
        ("new Date(2024, 1, 29, 18, 30, 15) - new Date(), new Date(new Date().setHours(0)).getDate()", "0 29"),
        ("new (class extends Date { day() { return this.getDate(); } })().day()", "29"),
    ] {
        assert_eq!(evaluate(expression), expected, "{expression}");
    }
}

#[test]
fn a_date_without_a_zone_is_local() {
    for text in [
        "2024-02-29T18:30:15",
        "2024-02-29 18:30:15",
        "2024/02/29 18:30:15",
        "Feb 29 2024 18:30:15",
        "29 February 2024 18:30:15",
        "February 29, 2024 6:30:15 PM",
        "2/29/2024 18:30:15",
        "2024-02-29T18:30:15Z",
        "2024-02-29T20:30:15+02:00",
        "Thu Feb 29 2024 13:30:15 GMT-0500 (Eastern Standard Time)",
    ] {
        assert_eq!(evaluate(&format!("new Date('{text}') - new Date()")), "0", "{text}");
    }
    assert_eq!(
        evaluate("['2024-02-29', '2024-2-29', 'Feb 29, 2024', 'soon'].map(Date.parse)"),
        "1709164800000,1709164800000,1709164800000,NaN"
    );
}

#[test]
fn dates_ignore_the_machines_zone() {
    let tests = ["clock::dates_read_the_requests_local_time", "clock::a_date_without_a_zone_is_local"];
    let run = Command::new(std::env::current_exe().unwrap())
        .env("TZ", "XYZ-9:30")
        .arg("--exact")
        .args(tests)
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&run.stdout);
    assert!(report.contains("ok. 2 passed"), "{report}");
}

#[test]
fn a_host_can_sleep_until_the_next_timer() {
    let source = "export function init() {
        engine.setTimeout(() => console.log('second', thisLayer.name), 300);
        engine.setTimeout(() => console.log('first'), 260);
        engine.setTimeout(() => console.log('cancelled'), 10)();
    }";
    let mut stage = Stage::of(json!([director(source)]));
    assert_eq!(stage.step().wake, Wake::At(0.26));
    assert_eq!(stage.console(), NOTHING);
    stage.request.runtime = 60.0;
    let output = stage.step();
    assert_eq!(output.console, ["first", "second director"]);
    assert_eq!(output.wake, Wake::OnEvent);
    assert_eq!(Stage::of(json!([steps(&[])])).step().wake, Wake::EveryFrame);
}

#[test]
fn an_interval_fires_at_most_once_a_frame_until_it_is_cancelled() {
    let source = "export function init() {
        let count = 0;
        const cancel = engine.setInterval(() => { console.log(++count); if (count === 3) cancel(); }, 1);
    }";
    let mut stage = Stage::of(json!([director(source)]));
    assert_eq!([(); 5].map(|()| stage.console().concat()), ["", "1", "2", "3", ""]);
}

#[test]
fn a_timer_that_throws_is_dropped() {
    let mut stage =
        Stage::of(json!([director("export function init() { engine.setInterval(() => { throw 'tick'; }); }")]));
    assert!(stage.errors()[0].ends_with("(id 1): tick"));
    assert_eq!(stage.step().wake, Wake::OnEvent);
}
