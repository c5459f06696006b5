//! The plan that a player replays, and how one plan gives way to the next.

use crate::profile::zone;
use crate::render::{Renderer, Uploads};
use crate::scene::{Show, Supply};
use crate::{Cause, FrameStats, Gpu, Report, Rules};
use emberglass_graph::{Plan, optimize};

pub(super) struct Planned {
    pub renderer: Renderer,
    pub report: Report,
    pub supply: Supply,
}

impl Planned {
    pub fn new(gpu: &Gpu, show: &mut Show, rules: Rules, allows_gaps: bool) -> Result<Self, Cause> {
        zone!("plan");
        let mut lowered = show.lower()?;
        if !(allows_gaps || lowered.report.is_complete()) {
            return Err(Cause::Gaps(lowered.report.gaps));
        }
        let mut uploads = Uploads::default();
        let optimized = optimize(&mut lowered.graph, rules, |needed| uploads.load(gpu, &lowered.textures, needed));
        show.close_files();
        optimized?;
        let renderer = Renderer::new(gpu, Plan::new(&lowered.graph, rules), uploads)?;
        Ok(Self { renderer, report: lowered.report, supply: lowered.supply })
    }

    /// Records the show's moment, with a new plan if the show has changed something that this one took for granted.
    pub fn record(&mut self, gpu: &Gpu, show: &mut Show, rules: Rules) -> Result<Option<FrameStats>, Cause> {
        if self.supply.is_outgrown() {
            *self = self.successor(gpu, show, rules)?;
        }
        self.renderer.record(&mut show.feed(&mut self.supply))
    }

    /// Plans anew and draws the same moment again, leaving the histories as they were.
    pub fn recompose(&mut self, gpu: &Gpu, show: &mut Show, rules: Rules) -> Result<(), Cause> {
        let mut next = self.successor(gpu, show, rules)?;
        if self.renderer.output().is_some() {
            next.renderer.record(&mut show.feed(&mut next.supply))?;
            next.renderer.submit(false)?;
            next.renderer.inherit(&self.renderer, &*show.resampler()?)?;
        }
        *self = next;
        Ok(())
    }

    /// Content that is playing carries on past a new gap, and reports it.
    fn successor(&mut self, gpu: &Gpu, show: &mut Show, rules: Rules) -> Result<Self, Cause> {
        self.renderer.release_scratch(false);
        let mut next = Self::new(gpu, show, rules, true)?;
        next.renderer.inherit(&self.renderer, &*show.resampler()?)?;
        Ok(next)
    }
}
