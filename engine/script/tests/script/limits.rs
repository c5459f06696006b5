//! Scripts that would hang their host, fill its memory or reach outside.

use std::time::Duration;

use emberglass_script::{Change, Fatal, Limits, Setup};
use serde_json::json;

use crate::stage::{Stage, director, evaluate, setup, steps};

const MEMORY: usize = 8 << 20;

/// The failure of code that runs on the second frame, which must then stick.
fn failure(code: &str, time: Duration) -> Fatal {
    let limits = Limits { time, memory: MEMORY, ..Limits::default() };
    let mut stage = Stage::new(Setup { limits, ..setup(json!([steps(&["", code])])) });
    stage.step();
    let fatal = stage.try_step().expect_err(code);
    assert_eq!(stage.try_step(), Err(fatal.clone()));
    fatal
}

#[test]
fn endless_work_stops_the_vm_for_good() {
    let limit = Duration::from_millis(30);
    for code in [
        "for (;;);",
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "/^(a+)+$/.test('a'.repeat(64) + '!')",
        "for (;;) try { /^(a+)+$/.test('a'.repeat(64) + '!'); } catch {}",
        "(function again() { Promise.resolve().then(again, again); })()",
        "(function again() { queueMicrotask(again); })()",
        "(async () => { for (;;) await null; })()",
        "for (;;) new Promise(() => { for (;;); });",
        "for (;;) (async () => { for (;;); })();",
        "for (;;) (async function* () { for (;;); })().next();",
        "(async () => { for (;;) try { await { then() { for (;;); } }; } catch {} })()",
        "(function deeper() { try { deeper(); } catch { deeper(); } })()",
        "throw { toString() { for (;;); } }",
        "thisLayer.origin = { get x() { for (;;); } }",
        "Error.prepareStackTrace = () => { for (;;); }; for (;;) new Error();",
        "new Array(2 ** 32 - 1).join('')",
        "for (;;) new Uint8Array(4e6);",
        "Array.prototype.reverse.call({ length: 2 ** 53 - 1 })",
        "Array.prototype.includes.call({ length: 2 ** 53 - 1 }, 1)",
        "'a'.repeat(2e6).indexOf('a'.repeat(1e6) + 'b')",
        "const big = new Float32Array(1e6); for (;;) try { big.sort(); } catch {}",
    ] {
        let script = "the script on visible of \"director\" (id 1)".into();
        assert_eq!(failure(code, limit), Fatal::Time { script, limit }, "{code}");
    }
}

#[test]
fn an_endless_module_stops_the_vm() {
    let limits = Limits { time: Duration::from_millis(30), ..Limits::default() };
    let mut stage = Stage::new(Setup { limits, ..setup(json!([director("for (;;);")])) });
    assert!(matches!(stage.try_step(), Err(Fatal::Time { .. })));
}

#[test]
fn a_memory_bomb_stops_the_vm_for_good() {
    for code in [
        "const all = []; for (;;) all.push({});",
        "for (shared.list = null; ; ) shared.list = { next: shared.list };",
        "const all = new Map(); for (let i = 0; ; i++) all.set(i, 'x'.repeat(1000) + i);",
        "new ArrayBuffer(1e9)",
        "for (let text = 'x'; ; ) text += text;",
        "(async () => { const all = await []; for (;;) all.push([]); })()",
        "for (;;) engine.setTimeout(() => {}, 1000);",
        "const text = 'x'.repeat(60000); for (;;) thisScene.createLayer({ text: '' }).text = text;",
    ] {
        assert!(matches!(failure(code, Duration::from_secs(20)), Fatal::Memory { limit: MEMORY, .. }), "{code}");
    }
}

#[test]
fn a_memory_bomb_that_catches_its_errors_still_stops() {
    let code = "const all = []; for (;;) try { all.push(new Array(1e4).fill(1), {}); } catch {}";
    assert!(matches!(failure(code, Duration::from_millis(100)), Fatal::Time { .. } | Fatal::Memory { .. }));
}

#[test]
fn memory_is_returned_when_layers_are_destroyed() {
    let source = "const text = 'x'.repeat(60000);
        export function update() { const layer = thisScene.createLayer({ text }); layer.text += 'y'; thisScene.destroyLayer(layer); }";
    let limits = Limits { memory: 2 << 20, ..Limits::default() };
    let mut stage = Stage::new(Setup { limits, ..setup(json!([director(source)])) });
    (1..60).for_each(|layer| assert_eq!(stage.changes()[1], Change::Destroy { layer }));
}

#[test]
fn runaway_recursion_is_a_script_error() {
    for code in [
        "(function deeper() { deeper(); })()",
        "JSON.parse('['.repeat(1e6))",
        "thisLayer.origin = { get x() { thisLayer.origin = this; } }",
    ] {
        let mut stage = Stage::of(json!([steps(&[code])]));
        assert!(stage.errors()[0].contains("Maximum call stack size exceeded"), "{code}");
        stage.step();
    }
}

#[test]
fn layers_are_limited_in_number() {
    let output = Stage::of(json!([steps(&["for (;;) thisScene.createLayer({})"])])).try_step().unwrap();
    assert_eq!(output.errors[0].message, "RangeError: a scene cannot have more than 4096 layers");
    assert_eq!(output.changes.len(), 4095);
}

#[test]
fn nothing_leads_outside() {
    let names =
        "['host', 'std', 'os', 'require', 'process', 'fetch', 'XMLHttpRequest', 'performance', 'WebAssembly', 'print']";
    assert_eq!(
        evaluate(&format!("{names}.filter((name) => name in globalThis), engine.openUserShortcut('any')")),
        " false"
    );
    for name in ["std", "os", "./host.js", "host", "../WEMath", "script-0"] {
        let attempts = format!(
            "import('{name}').catch(() => console.log('refused')); Promise.resolve(\"import('{name}')\").then(eval).catch(() => console.log('refused'));"
        );
        assert_eq!(Stage::of(json!([steps(&[&attempts])])).console(), ["refused"; 2], "{name}");
    }
}

#[test]
fn guarded_functions_still_behave() {
    let expression =
        "[1, [2, 3]] + '', [1, 2, 3].splice(1), [1, 2, 1].lastIndexOf(1), 'a-b'.split('-'), Array.from('ab'),
        new Float32Array([2, 1]).slice().sort(), new Uint8Array(1).constructor === Uint8Array, Object.keys([].join)";
    assert_eq!(evaluate(expression), "1,2,3 2,3 2 a,b a,b 1,2 true ");
}
