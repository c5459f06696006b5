//! The two budgets.

use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::{Accountant, Cause, Gpu, Memory, Player, Rules};
use serde_json::json;

fn noise(side: u32) -> Sketch {
    let mut sketch = Sketch::new(64, 64);
    let texture = sketch.texture([side; 2], |x, y| [(x * y) as u8, x as u8, y as u8, 255]);
    let effect = sketch.effect("texSample2D(g_Texture0, uv + g_Time)");
    sketch.layer(&texture, json!({ "effects": [effect] }));
    sketch
}

#[test]
fn a_refusal_names_the_resource_and_leaves_other_players_alone() {
    for (backend, memory) in BACKENDS.into_iter().zip([Memory::Gpu, Memory::Cpu]) {
        let [cpu_bytes, gpu_bytes] = [Memory::Cpu, Memory::Gpu].map(|it| if it == memory { 1 << 20 } else { 1 << 30 });
        let gpu = Gpu::with_accountant(device(backend, None), Accountant::new(cpu_bytes, gpu_bytes));
        let used = || [Memory::Cpu, Memory::Gpu].map(|memory| gpu.accountant().usage(memory).used);
        let options = options([64; 2], Rules::DEFAULT);
        let mut small = start(&gpu, &noise(16).content(), &options);
        small.draw().unwrap();
        let (shown, held) = (picture(&small), used());

        let Err(error) = Player::new(&gpu, &noise(1024).content(), &options) else { panic!("it played") };
        assert!(matches!(&error.cause, Cause::OverBudget(refusal) if refusal.memory == memory), "{error}");
        assert!(
            ["texture0.tex", "4.0 MiB", "1.0 MiB limit"].iter().all(|part| error.to_string().contains(part)),
            "{error}"
        );
        assert_eq!((picture(&small), used()), (shown, held));
        drop(small);
        assert_eq!(used(), [0, 0]);
    }
}

#[test]
fn the_reference_is_counted_and_not_refused() {
    let gpu = Gpu::with_accountant(device(BACKENDS[1], None), Accountant::new(1, 1));
    let _player = start(&gpu, &noise(64).content(), &options([64; 2], Rules::REFERENCE));
    assert!(gpu.accountant().usage(Memory::Gpu).used >= 3 * 4 * 64 * 64);
}
