//! Calls take effect in the order in which they are made.

use crate::bench::*;
use crate::drawing::Columns;
use emberglass_device::*;

on_both_backends!(
    a_write_does_not_disturb_an_earlier_frame,
    the_last_of_two_writes_wins,
    resources_may_be_destroyed_in_flight,
    copies_and_passes_interleave,
    each_readback_sees_its_own_frame,
    no_more_than_two_frames_are_in_flight,
    a_measured_frame_is_timed_and_counted,
    a_warm_frame_allocates_nothing,
);

fn a_write_does_not_disturb_an_earlier_frame(bench: &mut Bench) {
    let (columns, sampling) = (Columns::new(bench), bench.cover(Format::Rgba8, 1, "texture(T0, uv)"));
    let buffer = bench.buffer(&Columns::instances(&[CLEAR]));
    let texture = bench.texture(Format::Rgba8, 1, 1, &[&CLEAR]);
    let frames = [RED, GREEN, BLUE, WHITE].map(|color| (color, bench.target(Format::Rgba8, 4, 1)));
    for (color, target) in frames {
        bench.device.write_buffer(buffer, 4, &color).unwrap();
        bench.device.write_texture(texture, 0, rect(0, 0, 1, 1), &color).unwrap();
        let background = bench.draw(sampling, [0.0; 4], &[(texture, NEAREST)]);
        bench.pass(target, Load::Discard, [background, columns.draw(buffer, 0, 1)]);
        bench.submit();
    }
    for (color, target) in frames {
        assert_eq!(bench.read(target), [color; 4]);
    }
}

fn the_last_of_two_writes_wins(bench: &mut Bench) {
    let columns = Columns::new(bench);
    let mut bytes = vec![0; 5 << 20];
    let first = bytes.len() as u32 / 8;
    bytes.extend(Columns::instances(&[RED, RED]));
    let buffer = bench.buffer(&bytes);
    bench.device.write_buffer(buffer, 8 * first + 4, &GREEN).unwrap();
    let target = bench.target(Format::Rgba8, 4, 1);
    bench.device.write_texture(target.id, 0, target.size.into(), [BLUE; 4].as_flattened()).unwrap();
    bench.device.write_texture(target.id, 0, rect(3, 0, 1, 1), &WHITE).unwrap();
    bench.pass(target, Load::Keep, [columns.draw(buffer, first, 2)]);
    assert_eq!(bench.read(target), [GREEN, RED, BLUE, WHITE]);
}

fn resources_may_be_destroyed_in_flight(bench: &mut Bench) {
    let target = bench.target(Format::Rgba8, 4, 1);
    for color in [RED, GREEN, BLUE] {
        let (columns, sampling) = (Columns::new(bench), bench.cover(Format::Rgba8, 1, "texture(T0, uv)"));
        let (buffer, layer) = (bench.buffer(&Columns::instances(&[color; 4])), bench.target(Format::Rgba8, 4, 1));
        bench.pass(layer, Load::Discard, [columns.draw(buffer, 0, 4)]);
        let draw = bench.draw(sampling, [0.0; 4], &[(layer.id, NEAREST)]);
        bench.pass(target, Load::Discard, [draw]);
        bench.submit();
        let abandoned = bench.device.request_readback(layer.id).unwrap();
        bench.device.cancel_readback(abandoned);
        bench.device.destroy_texture(layer.id);
        [buffer, columns.corners].into_iter().for_each(|buffer| bench.device.destroy_buffer(buffer));
        [sampling, columns.pipeline].into_iter().for_each(|pipeline| bench.device.destroy_pipeline(pipeline));
    }
    assert_eq!(bench.read(target), [BLUE; 4]);
}

fn copies_and_passes_interleave(bench: &mut Bench) {
    let [source, target, last] = [(); 3].map(|()| bench.target(Format::Rgba8, 2, 2));
    let copy = |source: Target, target: Target, region| Command::Copy { source: source.id, target: target.id, region };
    bench.clear(target, WHITE);
    for (color, region) in [(RED, rect(0, 0, 2, 1)), (GREEN, rect(1, 0, 1, 2)), (BLUE, rect(0, 1, 0, 0))] {
        bench.clear(source, color);
        bench.frame.commands.push(copy(source, target, region));
    }
    bench.frame.commands.push(copy(target, last, last.size.into()));
    bench.clear(target, BLUE);
    assert_eq!(bench.read(last), [RED, GREEN, WHITE, GREEN]);
}

fn each_readback_sees_its_own_frame(bench: &mut Bench) {
    let step = bench.cover(Format::Rgba8, 1, "texture(T0, uv) + value");
    let [mut history, mut current] = [(); 2].map(|()| bench.target(Format::Rgba8, 1, 1));
    bench.clear(history, CLEAR);
    let readbacks = Vec::from_iter((0..50).map(|_| {
        let draw = bench.draw(step, floats([1; 4]), &[(history.id, NEAREST)]);
        bench.pass(current, Load::Discard, [draw]);
        bench.submit();
        std::mem::swap(&mut history, &mut current);
        bench.device.request_readback(history.id).unwrap()
    }));
    for (index, readback) in readbacks.into_iter().enumerate().rev() {
        let mut pixel = CLEAR;
        bench.collect(readback, &mut pixel);
        assert_eq!(pixel, [index as u8 + 1; 4]);
        assert!(matches!(bench.device.poll_readback(readback, &mut pixel), Err(DeviceError::Invalid(_))));
    }
}

fn no_more_than_two_frames_are_in_flight(bench: &mut Bench) {
    let pipeline = bench.cover(Format::Rgba8, 0, "sin(value + uv.xyxy)");
    let (large, small) = (bench.target(Format::Rgba8, 1024, 1024), bench.target(Format::Rgba8, 1, 1));
    let draw = bench.draw(pipeline, [0.0; 4], &[]);
    bench.pass(large, Load::Discard, vec![draw; 8]);
    bench.clear(small, RED);
    bench.device.submit(&bench.frame).unwrap();
    let readback = bench.device.request_readback(small.id).unwrap();
    (0..=driver::FRAMES_IN_FLIGHT).for_each(|_| bench.device.submit(&bench.frame).unwrap());
    let mut pixel = CLEAR;
    assert_eq!((bench.device.poll_readback(readback, &mut pixel), pixel), (Ok(true), RED));
}

fn a_measured_frame_is_timed_and_counted(bench: &mut Bench) {
    let pipeline = bench.cover(Format::Rgba8, 0, "vec4(uv, value.xy)");
    let target = bench.target(Format::Rgba8, 256, 128);
    let mut measurement = FrameMeasurement::default();
    for passes in [2, 9, 1] {
        for _ in 0..passes {
            let draw = bench.draw(pipeline, [0.0; 4], &[]);
            bench.pass(target, Load::Discard, [draw]);
        }
        for measure in [true, false] {
            bench.frame.measure = measure;
            bench.device.submit(&bench.frame).unwrap();
            bench.device.read_measurement(&mut measurement).unwrap();
            let FrameMeasurement { fragments, commands } = &measurement;
            if bench.device.info().backend == Backend::Vulkan {
                // Drivers also count the idle lanes along a triangle's edges.
                let pixels = passes * target.size.area();
                assert!((pixels..pixels * 11 / 10).contains(&fragments.unwrap()), "{fragments:?} for {pixels}");
            }
            assert_eq!(commands.len() as u64, passes);
            assert!(commands[0].start < commands[commands.len() - 1].end, "{commands:?}");
            assert!(commands.iter().flat_map(|span| [span.start, span.end]).is_sorted(), "{commands:?}");
        }
        bench.frame.clear();
    }
}

fn a_warm_frame_allocates_nothing(bench: &mut Bench) {
    let (columns, sampling) = (Columns::new(bench), bench.cover(Format::Rgba8, 1, "texture(T0, uv) + value"));
    // As much as a frame of video, which is several batches of uploads.
    let instances = Columns::instances(&[RED; 4]).repeat(300_000);
    let (buffer, texture) = (bench.buffer(&instances), bench.texture(Format::Rgba8, 1, 1, &[&RED]));
    let target = bench.target(Format::Rgba8, 4, 1);
    let draw = bench.draw(sampling, [0.0; 4], &[(texture, NEAREST)]);
    bench.pass(target, Load::Discard, [draw, columns.draw(buffer, 0, 4)]);
    let mut play = || {
        for _ in 0..10 {
            bench.device.write_buffer(buffer, 0, &instances).unwrap();
            bench.device.write_texture(texture, 0, rect(0, 0, 1, 1), &GREEN).unwrap();
            bench.device.submit(&bench.frame).unwrap();
        }
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}
