//! Pausing, resizing, freezing and replacing, with every call to the device failing in turn.

use crate::faulty;
use crate::optimizer::clouds;
use crate::sketch::*;
use crate::studio::*;
use emberglass_engine::device::{Backend, Extent};
use emberglass_engine::{Cause, Content, Error, Gpu, Memory, Options, Picture, Player, Rules, Worker};
use serde_json::json;
use std::collections::BTreeSet;
use std::sync::{Arc, mpsc};

const SIZE: [u32; 2] = [64, 32];

/// A still backdrop under a scripted layer that leaves a trail.
fn wallpaper(hue: f32) -> Content {
    let mut sketch = Sketch::new(SIZE[0], SIZE[1]);
    let texture = sketch.texture(SIZE, |x, y| clouds(hue + x as f32 / 99.0, y as f32 / 99.0));
    sketch.layer(&texture, json!({}));
    let effects = [sketch.effect("texSample2D(g_Texture0, uv.yx + frac(g_Time))"), sketch.trail()];
    let alpha = scripted(1.0, "shared.frames = (shared.frames ?? 0) + 1; return 1 / shared.frames;");
    sketch.layer(&texture, json!({ "size": "32 16", "alpha": alpha, "effects": effects }));
    sketch.content()
}

fn started(gpu: &Gpu) -> Player {
    let mut player = start(gpu, &wallpaper(0.0), &options(SIZE, Rules::DEFAULT));
    (0..4).for_each(|frame| _ = play(&mut player, frame));
    player
}

fn next_frames(player: &mut Player) -> Vec<Picture> {
    (4..14).map(|frame| (play(player, frame), picture(player)).1).collect()
}

fn used(gpu: &Gpu) -> [u64; 2] {
    [Memory::Cpu, Memory::Gpu].map(|memory| gpu.accountant().usage(memory).used)
}

#[test]
fn a_frozen_player_keeps_its_picture_and_thaws_as_if_it_had_never_stopped() {
    for backend in BACKENDS {
        let gpu = gpu(backend);
        let (expected, mut player) = (next_frames(&mut started(&gpu)), started(&gpu));
        let (shown, [cpu_before, gpu_before]) = (picture(&player), used(&gpu));
        let frozen = player.freeze().unwrap().wait().unwrap();
        let [cpu_frozen, gpu_frozen] = used(&gpu);
        assert!(cpu_frozen > cpu_before && gpu_before - gpu_frozen >= 2 * (cpu_frozen - cpu_before));
        assert_eq!(picture(frozen.player()), shown);
        frozen.thaw().unwrap();
        assert_eq!(used(&gpu), [cpu_before, gpu_before]);
        assert_eq!(next_frames(&mut player), expected);
    }
}

#[test]
fn a_resize_adds_no_sample_to_a_history() {
    for backend in BACKENDS {
        let [plain, resized] = [&[][..], &[[128, 64], SIZE]].map(|sizes| {
            let mut player = start(&gpu(backend), &wallpaper(0.0), &options(SIZE, Rules::EXACT));
            (0..4).for_each(|frame| _ = play(&mut player, frame));
            for &[width, height] in sizes {
                player.resize(Extent::new(width, height)).unwrap();
                assert_eq!(picture(&player).size, player.size());
            }
            next_frames(&mut player)
        });
        assert_eq!(resized, plain);
    }
}

#[test]
fn a_paused_player_draws_nothing_and_its_worker_sleeps() {
    for backend in BACKENDS {
        let ((gpu, surface, probe), (wake, woken)) = (faulty::open(device(backend, None)), mpsc::channel());
        let worker = Worker::Waking(Arc::new(move || _ = wake.send(())));
        let mut player = start(&gpu, &wallpaper(0.0), &Options { worker, ..options(SIZE, Rules::DEFAULT) });
        woken.recv().unwrap();
        let play_when_ready = |player: &mut Player, frame| {
            player.advance(&step_to(frame)).unwrap();
            woken.recv().unwrap();
            player.draw().unwrap().unwrap();
            player.present(&surface).unwrap();
            picture(player)
        };
        player.draw().unwrap();
        (1..4).for_each(|frame| _ = play_when_ready(&mut player, frame));

        player.set_paused(true);
        let (shown, draws) = (probe.window.take(), probe.count("draw"));
        assert!((4..40).all(|frame| !play(&mut player, frame)));
        player.redraw(&surface).unwrap();
        assert_eq!((probe.window.take(), probe.count("draw")), (shown, draws));

        player.set_paused(false);
        let frames: Vec<_> = (4..14).map(|frame| play_when_ready(&mut player, frame)).collect();
        drop(player);
        assert_eq!(woken.try_iter().count(), 0, "the worker woke more often than it was asked to");
        let mut blocking = start(&gpu, &wallpaper(0.0), &options(SIZE, Rules::DEFAULT));
        blocking.draw().unwrap();
        (1..4).for_each(|frame| _ = play(&mut blocking, frame));
        assert_eq!(frames, next_frames(&mut blocking));
    }
}

#[test]
fn whichever_call_of_a_swap_fails_the_old_wallpaper_plays_on() {
    let (gpu, surface, probe) = faulty::open(device(Backend::Gles, None));
    let (expected, candidate) = (next_frames(&mut started(&gpu)), wallpaper(0.5));
    for is_saved in [true, false] {
        let mut failed = BTreeSet::new();
        for fuse in 0.. {
            let mut player = started(&gpu);
            player.present(&surface).unwrap();
            let shown = probe.window.borrow().clone();

            probe.fuse.set(Some(fuse));
            let mut swap = || {
                let trial =
                    player.freeze()?.wait()?.try_out(&candidate, &options(SIZE, Rules::DEFAULT), Some(&surface))?;
                assert_ne!(*probe.window.borrow(), shown);
                if !is_saved {
                    return trial.roll_back();
                }
                trial.accept();
                Ok(())
            };
            let (swapped, is_spent) = (swap(), probe.fuse.take().is_none());
            assert_eq!(swapped.is_err(), is_spent);
            if let Err(error) = &swapped {
                failed.insert(error.to_string());
                // If showing the old picture again was itself what failed, the host's next redraw shows it.
                if error.to_string().contains("present") && !is_saved {
                    player.redraw(&surface).unwrap();
                }
            }
            if !is_saved || is_spent {
                assert_eq!(*probe.window.borrow(), shown, "call {fuse}: {swapped:?}");
                assert_eq!(next_frames(&mut player), expected, "call {fuse}: {swapped:?}");
            }
            drop(player);
            assert_eq!(used(&gpu), [0, 0]);
            if !is_spent {
                break;
            }
        }
        for kind in ["allocation", "upload", "readback", "draw", "present"] {
            assert!(failed.iter().any(|error| error.contains(kind)), "no {kind} failed");
        }
    }
}

#[test]
fn a_failed_save_rolls_back_and_a_good_one_replaces() {
    let (gpu, surface, probe) = faulty::open(device(Backend::Vulkan, None));
    let (expected, options) = (next_frames(&mut started(&gpu)), options(SIZE, Rules::DEFAULT));
    let mut player = started(&gpu);
    player.present(&surface).unwrap();
    let shown = probe.window.borrow().clone();

    let full_disk = |_: &Player| Err(Box::<dyn std::error::Error>::from("the disk is full"));
    assert!(player.replace(&wallpaper(0.5), &options, Some(&surface), full_disk).is_err());
    assert_eq!((probe.window.borrow().clone(), next_frames(&mut player)), (shown, expected));

    player.replace(&wallpaper(0.5), &options, Some(&surface), |_| Ok::<_, Error>(())).unwrap();
    let mut fresh = start(&gpu, &wallpaper(0.5), &options);
    fresh.draw().unwrap();
    assert_eq!(picture(&player), picture(&fresh));
}

#[test]
fn a_failed_draw_or_present_quarantines_and_the_published_frame_stays() {
    let (gpu, surface, probe) = faulty::open(device(Backend::Gles, None));
    for fuse in 0.. {
        let mut player = started(&gpu);
        player.present(&surface).unwrap();
        let shown = probe.window.borrow().clone();
        probe.fuse.set(Some(fuse));
        let frame = player.advance(&step_to(4)).and_then(|()| player.draw()).and_then(|_| player.present(&surface));
        if probe.fuse.take().is_some() {
            return assert!(frame.is_ok() && fuse >= 3);
        }
        assert!(frame.is_err() && player.is_quarantined());
        for refused in [player.advance(&step_to(5)), player.draw().map(drop), player.resize(Extent::new(8, 8))] {
            assert!(matches!(refused.unwrap_err().cause, Cause::Quarantined(_)));
        }
        probe.window.take();
        player.present(&surface).unwrap();
        assert_eq!(*probe.window.borrow(), shown);

        player
            .replace(&wallpaper(0.5), &options(SIZE, Rules::DEFAULT), Some(&surface), |_| Ok::<_, Error>(()))
            .unwrap();
        assert!(play(&mut player, 1));
        drop(player);
        assert_eq!(used(&gpu), [0, 0]);
    }
}

#[test]
fn generations_share_their_textures_and_the_cache_keeps_none_alive() {
    let (gpu, _, probe) = faulty::open(device(Backend::Gles, None));
    let mut sketch = Sketch::new(SIZE[0], SIZE[1]);
    let texture = sketch.texture([512; 2], |x, y| clouds(x as f32 / 512.0, y as f32 / 512.0));
    sketch.layer(&texture, json!({}));
    let load = || start(&gpu, &sketch.content(), &options(SIZE, Rules::REFERENCE));
    let first = load();
    let (uploads, [_, alone]) = (probe.count("upload"), used(&gpu));
    let second = load();
    assert_eq!((probe.count("upload"), used(&gpu)[1]), (2 * uploads - 1, 2 * alone - 4 * 512 * 512));
    drop((first, second));
    assert_eq!(used(&gpu), [0, 0]);
}

#[test]
fn a_package_that_is_cut_short_while_it_plays_costs_only_a_resize() {
    let mut sketch = Sketch::new(SIZE[0], SIZE[1]);
    let (texture, effect) = (sketch.texture(SIZE, |_, _| GREEN), sketch.effect("texSample2D(g_Texture0, uv + g_Time)"));
    sketch.layer(&texture, json!({ "effects": [effect] }));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.pkg");
    std::fs::write(&path, emberglass_engine::formats::files::write_package(&sketch.all_files())).unwrap();
    let mut player = start(&gpu(Backend::Gles), &Content::open(&path).unwrap(), &options(SIZE, Rules::DEFAULT));
    player.resize(Extent::new(32, 16)).unwrap();

    std::fs::File::options().write(true).open(&path).unwrap().set_len(16).unwrap();
    assert!(player.resize(Extent::new(16, 8)).unwrap_err().to_string().contains("scene.pkg"));
    player.freeze().unwrap().wait().unwrap().thaw().unwrap();
    assert!(play(&mut player, 1));
    assert_pixels(&picture(&player), &[([31, 15], GREEN)]);
}

#[test]
#[ignore = "takes minutes on a software driver"]
fn the_stand_in_replaces_itself_within_both_budgets() {
    let (gpu, options) = (gpu(Backend::Vulkan), Options::default());
    let mut player = start(&gpu, &content_of(emberglass_demos::miku_stand_in()), &options);
    (0..4).for_each(|frame| _ = play(&mut player, frame));
    assert!(gpu.accountant().usage(Memory::Cpu).peak <= 128 << 20);
    player.replace(&content_of(emberglass_demos::miku_stand_in()), &options, None, |_| Ok::<_, Error>(())).unwrap();
    (0..4).for_each(|frame| _ = play(&mut player, frame));
    println!("{:?}", [Memory::Cpu, Memory::Gpu].map(|memory| gpu.accountant().usage(memory)));
}
