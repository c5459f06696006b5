//! Prints the processor time that each given scene's scripts take.

use std::error::Error;

use emberglass_formats::project::Project;
use emberglass_script::{Limits, Request, Setup, Vm};
use glam::Vec2;
use rustix::time::{ClockId, clock_gettime};

const FRAMES: u32 = 3000;

fn milliseconds<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = clock_gettime(ClockId::ThreadCPUTime);
    let result = work();
    let spent = clock_gettime(ClockId::ThreadCPUTime) - start;
    (result, spent.tv_sec as f64 * 1e3 + spent.tv_nsec as f64 / 1e6)
}

fn request(frame: u32) -> Request {
    let runtime = f64::from(frame) / 30.0;
    let mut request = Request { runtime, frame_time: 1.0 / 30.0, local_time: 1.7e9 + runtime, ..Request::default() };
    request.spectrum.left.fill((frame % 10) as f32 / 10.0);
    request
}

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args().skip(1) {
        let project = Project::open(&path)?;
        let size = Vec2::new(1920.0, 1080.0);
        let setup = Setup {
            scene: project.files.read_json(&project.entry)?,
            values: project.default_values(),
            properties: project.properties,
            files: project.files,
            facts: Vec::new(),
            screen: size,
            canvas: size,
            seed: 0,
            storage: String::new(),
            limits: Limits::default(),
        };
        let (vm, new) = milliseconds(|| Vm::new(setup));
        let mut vm = vm?;
        let (outcome, first) = milliseconds(|| vm.run(&request(0)));
        outcome?;
        let (outcome, rest) = milliseconds(|| (1..=FRAMES).try_for_each(|frame| vm.run(&request(frame)).map(drop)));
        outcome?;
        println!("{path}: new {new:.2} ms, first run {first:.2} ms, then {:.3} ms a frame", rest / f64::from(FRAMES));
    }
    Ok(())
}
