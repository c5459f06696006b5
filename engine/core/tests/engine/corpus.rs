//! The picture bounds on real scenes and on the stand-in for `miku`, at full size.

use crate::compare::{agreement, similarity};
use crate::sketch::content_of;
use crate::studio::*;
use emberglass_engine::device::Limits;
use emberglass_engine::{Accountant, Content, Gpu, Options, Picture, Rules};

/// 0, 2 and 10 seconds.
const FRAMES: [u32; 3] = [0, 60, 300];

/// Prints how close each pair of pictures is, and returns the lines that break a bound.
pub fn check_bounds(content: &Content, options: &Options, limits: Option<Limits>, frames: &[u32]) -> Vec<String> {
    let [vulkan, gles] = BACKENDS.map(|backend| {
        // Without Fit, large content need not stay within the budgets.
        let gpu = Gpu::with_accountant(device(backend, limits), Accountant::new(u64::MAX, u64::MAX));
        [Rules::REFERENCE, Rules::EXACT, Rules::DEFAULT]
            .map(|rules| film(start(&gpu, content, &Options { rules, ..options.clone() }), frames))
    });
    let mut lines = Vec::new();
    let mut equal = |what: String, a: &[Picture], b: &[Picture]| {
        let share = a.iter().zip(b).map(|(a, b)| agreement(a, b)).fold(1.0, f64::min);
        lines.push((share >= 0.999, format!("{what}: {:.3}% within 2 levels", 100.0 * share)));
    };
    equal("backends".into(), &vulkan[2], &gles[2]);
    equal("vulkan, exact".into(), &vulkan[0], &vulkan[1]);
    equal("gles, exact".into(), &gles[0], &gles[1]);
    for (backend, [reference, _, fitted]) in BACKENDS.into_iter().zip([vulkan, gles]) {
        let scores = reference.iter().zip(&fitted).map(|(a, b)| similarity(a, b));
        let [frame, tile] = scores.fold([1.0_f64; 2], |a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        lines.push((frame >= 0.98 && tile >= 0.85, format!("{backend}: SSIM {frame:.4}, worst tile {tile:.4}")));
    }
    println!("  {}", lines.iter().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("; "));
    lines.into_iter().filter(|(holds, _)| !holds).map(|(_, line)| line).collect()
}

/// `EMBERGLASS_CORPUS` is a folder of projects, or one project.
#[test]
#[ignore = "needs EMBERGLASS_CORPUS"]
fn real_scenes_meet_the_bounds() {
    let corpus = std::path::PathBuf::from(std::env::var_os("EMBERGLASS_CORPUS").expect("EMBERGLASS_CORPUS is not set"));
    let entries = corpus.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut folders: Vec<_> = entries.chain([corpus]).filter(|folder| folder.join("project.json").exists()).collect();
    folders.sort();
    assert!(!folders.is_empty());
    let mut faults = Vec::new();
    for folder in folders {
        println!("{}", folder.display());
        let found = check_bounds(
            &Content::open(&folder).unwrap(),
            &Options { partial: true, ..Default::default() },
            None,
            &FRAMES,
        );
        faults.extend(found.iter().map(|fault| format!("{}: {fault}", folder.display())));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "takes minutes on a software driver"]
fn the_stand_in_meets_the_bounds() {
    let content = content_of(emberglass_demos::miku_stand_in());
    for limits in [None, Some(Limits::WEBGL2)] {
        assert_eq!(check_bounds(&content, &Options::default(), limits, &FRAMES), [""; 0]);
    }
}
