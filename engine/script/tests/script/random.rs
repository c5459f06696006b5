//! Random scripts, against a host that believes every change.

use std::collections::BTreeMap;

use emberglass_script::Change;
use serde_json::json;

use crate::stage::{Stage, director, setup, updated};

/// Shuffles the scene, and at the start of each frame logs every layer's id, parent and alpha in drawing order.
const SHUFFLER: &str = "
    const pick = (count) => Math.floor(Math.random() * count);
    const any = () => thisScene.getLayer(pick(thisScene.getLayerCount()));
    const moves = [
        () => thisScene.createLayer({ parent: pick(2) ? any() : undefined }),
        () => thisScene.createLayer({}),
        () => ((layer) => layer === thisLayer || thisScene.destroyLayer(layer))(any()),
        () => thisScene.sortLayer(any(), pick(12)),
        () => ((layer) => layer === thisLayer || layer.setParent(pick(4) ? any() : undefined))(any()),
        () => { any().alpha = pick(3); },
    ];
    export function update() {
        console.log(thisScene.enumerateLayers().map((layer) => [layer.id, layer.getParent()?.id ?? 0, layer.alpha].join(' ')));
        for (let count = pick(9); count > 0; count--) try { moves[pick(moves.length)](); } catch {}
    }";

#[test]
fn changes_keep_a_host_in_step_and_are_never_redundant() {
    for seed in 0..10 {
        let mut stage = Stage::new(emberglass_script::Setup { seed, ..setup(json!([director(SHUFFLER)])) });
        let mut layers = BTreeMap::from([(0, (None, 1.0))]);
        let mut order = vec![0];
        for _ in 0..60 {
            let output = stage.step();
            let describe = |layer: &usize| {
                format!("{} {} {}", layer + 1, layers[layer].0.map_or(0, |parent| parent + 1), layers[layer].1)
            };
            assert_eq!(output.console, [order.iter().map(describe).collect::<Vec<_>>().join(",")]);
            for change in output.changes {
                use std::mem::replace;
                match change {
                    Change::Create { layer, .. } => {
                        assert!(layers.insert(layer, (None, 1.0)).is_none());
                        order.push(layer);
                    }
                    Change::Destroy { layer } => {
                        layers.remove(&layer).unwrap();
                        order.retain(|other| *other != layer);
                        assert!(
                            layers.values().all(|(parent, _)| *parent != Some(layer)),
                            "a child outlives its parent"
                        );
                    }
                    Change::SetParent { layer, parent } => {
                        assert_ne!(replace(&mut layers.get_mut(&layer).unwrap().0, parent), parent);
                        assert!(std::iter::successors(parent, |above| layers[above].0).all(|above| above != layer));
                    }
                    Change::Alpha { layer, value } => {
                        assert_ne!(replace(&mut layers.get_mut(&layer).unwrap().1, value), value)
                    }
                    Change::Order(new) => assert_ne!(replace(&mut order, new.clone()), new),
                    other => panic!("{other:?}"),
                }
            }
        }
    }
}

#[test]
fn no_argument_and_no_file_breaks_the_vm() {
    let fuzz = "
        const odd = [undefined, null, NaN, -1, 0, 1, 1e300, '', 'alpha', '\\ud800', true, {}, [], new Vec3(1), thisLayer, Symbol(), () => {}];
        const pick = (list) => list[Math.floor(Math.random() * list.length)];
        const members = (object) => object && object !== Object.prototype ? [...Reflect.ownKeys(object), ...members(Object.getPrototypeOf(object))] : [];
        const targets = (shared.targets ??= [thisLayer, thisScene, engine, localStorage]);
        for (let count = 0; count < 150; count++) try {
            const target = pick(targets);
            const key = pick(members(target));
            const result = typeof target[key] === 'function' ? target[key](pick(odd), pick(odd)) : (target[key] = pick(odd));
            if (typeof result === 'object' && result && !odd.includes(result) && !targets.includes(result)) targets.push(result);
        } catch {}";
    let broken = json!({ "id": 2, "parent": 3, "effects": 4, "image": "../x", "origin": {}, "alpha": { "animation": 1 }, "size": [] });
    for seed in 0..10 {
        let fuzzer = json!({ "image": "models/plain.json", "effects": [{ "file": "effects/blur.json" }], "alpha": updated(1, fuzz) });
        let objects = json!([fuzzer, broken, { "id": 3, "parent": 2, "particle": 1, "instanceoverride": "x" }]);
        let mut stage = Stage::new(emberglass_script::Setup { seed, ..setup(objects) });
        (0..8).for_each(|_| assert!(stage.try_step().is_ok(), "seed {seed}"));
    }
}
