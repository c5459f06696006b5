//! One piece of content, playing on one device.

use crate::profile::zone;
use crate::render::{Renderer, Uploads};
use crate::scene::{Show, Supply};
use crate::{Cause, Content, Error, FrameStats, Gpu, Options, Readback, Report, Rules, Step, Surface};
use emberglass_device::{Extent, FrameMeasurement};
use emberglass_graph::{Plan, optimize};
use std::sync::Arc;

/// Content that is ready to draw. Each frame is [`advance`](Self::advance), [`draw`](Self::draw), and then
/// [`present`](Self::present) or [`readback`](Self::readback).
pub struct Player {
    gpu: Gpu,
    content: Content,
    options: Options,
    show: Show,
    planned: Planned,
}

/// What depends on the picture's size.
struct Planned {
    renderer: Renderer,
    supply: Supply,
    report: Report,
}

impl Planned {
    fn new(gpu: &Gpu, show: &mut Show, options: &Options) -> Result<Self, Cause> {
        zone!("plan");
        let mut lowered = show.lower()?;
        if !(options.partial || lowered.report.is_complete()) {
            return Err(Cause::Gaps(lowered.report.gaps));
        }
        let mut uploads = Uploads::default();
        optimize(&mut lowered.graph, options.rules, |needed| uploads.load(gpu, &lowered.textures, needed))?;
        let renderer = Renderer::new(gpu, Plan::new(&lowered.graph, options.rules), &uploads)?;
        Ok(Self { renderer, supply: lowered.supply, report: lowered.report })
    }
}

impl Player {
    /// Loads and compiles everything that the content needs. It stands at time 0, with nothing drawn.
    pub fn new(gpu: &Gpu, content: &Content, options: &Options) -> Result<Self, Error> {
        let gpu = if options.rules == Rules::REFERENCE { gpu.unlimited() } else { gpu.clone() };
        let build = || {
            let mut show = Show::new(content, options, gpu.info().limits, gpu.accountant())?;
            let planned = Planned::new(&gpu, &mut show, options)?;
            Ok(Self { gpu, content: content.clone(), options: options.clone(), show, planned })
        };
        let player = build();
        content.project.files.unmap();
        player.map_err(|cause: Cause| cause.of(&content.name))
    }

    /// Its gaps, substitutes and properties.
    pub fn report(&self) -> &Report {
        &self.planned.report
    }

    /// The size of the picture.
    pub fn size(&self) -> Extent {
        self.options.size
    }

    /// Whether a frame depends on the frames drawn before it. If not, frames that nobody sees need not be drawn.
    pub fn has_feedback(&self) -> bool {
        !self.planned.renderer.plan().histories.is_empty()
    }

    /// Moves the content on, without drawing.
    pub fn advance(&mut self, step: &Step) -> Result<(), Error> {
        zone!("advance");
        self.show.advance(&step.bounded());
        Ok(())
    }

    /// Draws the current moment. It returns `None`, and draws nothing, if the picture would not change.
    pub fn draw(&mut self) -> Result<Option<FrameStats>, Error> {
        let stats = self.record()?;
        if stats.is_some() {
            self.submit(false)?;
        }
        Ok(stats)
    }

    /// The engine's half of [`draw`](Self::draw), for a host that times the two halves.
    pub fn record(&mut self) -> Result<Option<FrameStats>, Error> {
        let Planned { renderer, supply, .. } = &mut self.planned;
        renderer.record(&mut self.show.feed(supply)).map_err(|cause| cause.of(&self.content.name))
    }

    /// The backend's half of [`draw`](Self::draw). With `measure`, the driver times the frame and counts its fragments.
    pub fn submit(&mut self, measure: bool) -> Result<(), Error> {
        self.planned.renderer.submit(measure).map_err(|cause| cause.of(&self.content.name))
    }

    /// Fills `out` for the last frame submitted with `measure`, and returns the name of each of its commands.
    pub fn measurement(&self, out: &mut FrameMeasurement) -> Result<&[Arc<str>], Error> {
        self.named(|| Ok(self.gpu.device().read_measurement(out)?))?;
        Ok(self.planned.renderer.labels())
    }

    /// Shows the last frame in a window.
    pub fn present(&self, surface: &Surface) -> Result<(), Error> {
        self.named(|| Ok(self.gpu.device().present(surface.0.id, self.planned.renderer.output()?)?))
    }

    /// Starts copying the last frame to memory.
    pub fn readback(&self) -> Result<Readback, Error> {
        self.named(|| Readback::new(&self.gpu, &self.content.name, self.planned.renderer.output()?, self.size()))
    }

    /// Plans for a picture of another size, keeping the time. On failure, the player stays as it was.
    pub fn resize(&mut self, size: Extent) -> Result<(), Error> {
        if size == self.size() {
            return Ok(());
        }
        self.show.resize(size);
        match Planned::new(&self.gpu, &mut self.show, &self.options) {
            Ok(planned) => (self.planned, self.options.size) = (planned, size),
            Err(cause) => {
                self.show.resize(self.options.size);
                return Err(cause.of(&self.content.name));
            }
        }
        Ok(())
    }

    fn named<T>(&self, attempt: impl FnOnce() -> Result<T, Cause>) -> Result<T, Error> {
        attempt().map_err(|cause| cause.of(&self.content.name))
    }
}
