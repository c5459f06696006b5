//! Text layers.

use crate::faulty;
use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::{Picture, Rules, Step};
use serde_json::{Value, json};

fn lettered(fields: Value) -> Sketch {
    let mut sketch = Sketch::new(256, 64);
    sketch.object(with(json!({ "text": "HH", "font": "fonts/Alcubierre.otf", "pointsize": 12, "padding": 4 }), fields));
    sketch
}

/// The first and last columns that hold a colour.
fn columns(picture: &Picture, color: Color) -> [u32; 2] {
    let holds = |&x: &u32| {
        (0..picture.size.height).any(|y| pixel(picture, [x, y]).iter().zip(color).all(|(a, b)| a.abs_diff(b) < 100))
    };
    let mut columns = (0..picture.size.width).filter(holds);
    [columns.next().expect("there is no ink"), columns.next_back().unwrap()]
}

#[test]
fn text_takes_its_layers_color_and_lies_where_it_is_aligned() {
    let [left, right] = columns(&frame(&lettered(json!({ "color": "0 1 0" })), 0), GREEN);
    assert!((left + right).abs_diff(255) <= 3 && (30..90).contains(&(right - left)), "{left} to {right}");
    let [start, end] = columns(&frame(&lettered(json!({ "horizontalalign": "left" })), 0), WHITE);
    assert!((128..138).contains(&start) && (end - start).abs_diff(right - left) <= 1, "{start} to {end}");
}

#[test]
fn effects_work_on_text_as_on_images() {
    let mut sketch = lettered(json!({ "color": "1 0 0" }));
    let plain = columns(&frame(&sketch, 0), RED);
    sketch.objects[0]["effects"] = json!([sketch.effect("texSample2D(g_Texture0, uv).gbra")]);
    let changed = columns(&frame(&sketch, 0), BLUE);
    assert!(plain.iter().zip(changed).all(|(a, b)| a.abs_diff(b) <= 1), "{plain:?} and {changed:?}");
}

#[test]
fn a_text_that_grows_is_shown_at_its_new_size() {
    for has_effect in [false, true] {
        let [mut growing, mut grown] =
            [scripted("", "return 'H'.repeat(1 + Math.round(engine.runtime * 30));"), json!("HHHH")]
                .map(|text| lettered(json!({ "text": text })));
        for sketch in [&mut growing, &mut grown].into_iter().filter(|_| has_effect) {
            sketch.objects[0]["effects"] = json!([sketch.effect("texSample2D(g_Texture0, uv)")]);
        }
        crate::compare::assert_nearly_equal(&frame(&growing, 3), &frame(&grown, 0), "the same words");
    }
}

#[test]
fn a_clock_is_laid_out_and_drawn_once_a_minute() {
    let (gpu, _, probe) = faulty::open(device(BACKENDS[0], None));
    let clock = lettered(json!({ "text": scripted("", "return 'minute ' + new Date().getMinutes();") }));
    let mut player = start(&gpu, &clock.content(), &options(clock.size, Rules::DEFAULT));
    player.draw().unwrap();
    probe.calls.take();
    for second in 1..150 {
        player.advance(&Step { local_time: Step::default().local_time + f64::from(second), ..step_to(1) }).unwrap();
        assert_eq!(player.draw().unwrap().is_some(), second % 60 == 0);
    }
    assert_eq!([probe.count("upload"), probe.count("pipeline")], [2, 0]);
}
