//! One piece of content, playing on one device.

mod planned;
mod swap;

pub use swap::{Freezing, Frozen, Trial};

use crate::profile::zone;
use crate::render::{Output, Snapshots};
use crate::scene::Show;
use crate::{Cause, Content, Error, FrameStats, Gpu, Message, Options, Readback, Report, Rules, Step, Surface};
use emberglass_device::{Extent, FrameMeasurement};
use planned::Planned;
use std::sync::Arc;

/// One generation of some content. Each frame is [`advance`](Self::advance), [`draw`](Self::draw), and then
/// [`present`](Self::present) or [`readback`](Self::readback).
pub struct Player {
    gpu: Gpu,
    content: Content,
    rules: Rules,
    show: Show,
    planned: Planned,
    /// The last frame that a window showed.
    published: Option<Output>,
    /// The histories, while it is frozen.
    snapshots: Option<Snapshots>,
    /// The failure that stopped it for good.
    quarantine: Option<String>,
    is_paused: bool,
    /// The content has moved on since the last frame was recorded.
    is_due: bool,
}

impl Player {
    /// Loads and compiles everything that the content needs. It stands at time 0, ready to draw.
    pub fn new(gpu: &Gpu, content: &Content, options: &Options) -> Result<Self, Error> {
        let gpu = if options.rules == Rules::REFERENCE { gpu.unlimited() } else { gpu.clone() };
        let build = || {
            let mut show = Show::new(content, options, gpu.info().limits, gpu.accountant())?;
            let mut planned = Planned::new(&gpu, &mut show, options.rules, options.partial)?;
            planned.renderer.reserve()?;
            Ok(Self {
                gpu,
                content: content.clone(),
                rules: options.rules,
                show,
                planned,
                published: None,
                snapshots: None,
                quarantine: None,
                is_paused: false,
                is_due: true,
            })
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
        self.show.size()
    }

    /// Whether later frames may depend on this one being drawn. If not, frames that nobody sees need not be drawn.
    pub fn has_feedback(&self) -> bool {
        self.planned.supply.is_outgrown() || !self.planned.renderer.plan().histories.is_empty()
    }

    /// Whether a failure has stopped it for good. It can still show its last frame.
    pub fn is_quarantined(&self) -> bool {
        self.quarantine.is_some()
    }

    /// Stops or restarts its clocks. While it is paused, nothing advances, nothing is drawn and its worker sleeps.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Gives a user property a value, as `NAME=VALUE`, from the next step on.
    pub fn set(&mut self, choice: &str) -> Result<(), Error> {
        self.show.choose(choice).map_err(|cause| cause.of(&self.content.name))
    }

    /// What scripts have logged and thrown since this was last called.
    pub fn take_messages(&mut self) -> Vec<Message> {
        self.show.take_messages()
    }

    /// The text to save for [`Options::storage`], if scripts have changed it since this was last called.
    pub fn take_storage(&mut self) -> Option<String> {
        self.show.take_storage()
    }

    /// Moves the content on, without drawing. While a [`Worker::Waking`](crate::Worker::Waking) is still busy with an
    /// earlier step, the time is added to the next.
    pub fn advance(&mut self, step: &Step) -> Result<(), Error> {
        zone!("advance");
        self.guarded(|player| {
            if !player.is_paused {
                player.take_packet()?;
                player.show.request(&step.bounded())?;
                player.take_packet()?;
            }
            Ok(())
        })
    }

    /// Draws the latest moment that is ready. It returns `None`, and draws nothing, if the picture would not change.
    pub fn draw(&mut self) -> Result<Option<FrameStats>, Error> {
        let stats = self.record()?;
        self.submit(false)?;
        Ok(stats)
    }

    /// The engine's half of [`draw`](Self::draw), for a host that times the two halves.
    pub fn record(&mut self) -> Result<Option<FrameStats>, Error> {
        if self.is_paused {
            return Ok(None);
        }
        self.thaw()?;
        self.guarded(|player| {
            player.take_packet()?;
            match std::mem::take(&mut player.is_due) {
                true => player.planned.record(&player.gpu, &mut player.show, player.rules),
                false => Ok(None),
            }
        })
    }

    /// The backend's half of [`draw`](Self::draw). With `measure`, the driver times the frame and counts its fragments.
    pub fn submit(&mut self, measure: bool) -> Result<(), Error> {
        self.guarded(|player| player.planned.renderer.submit(measure))
    }

    /// Fills `out` for the last frame submitted with `measure`, and returns the name of each of its commands.
    pub fn measurement(&self, out: &mut FrameMeasurement) -> Result<&[Arc<str>], Error> {
        self.named(self.gpu.device().read_measurement(out))?;
        Ok(self.planned.renderer.labels())
    }

    /// Shows the last frame in a window. Only this publishes a frame, and failing to show a new one is final.
    pub fn present(&mut self, surface: &Surface) -> Result<(), Error> {
        let output = self.named(self.picture())?;
        if self.published.as_ref().is_some_and(|published| published.texture.id == output.texture.id) {
            return self.redraw(surface);
        }
        let presented = self.gpu.device().present(surface.0.id, output.texture.id);
        match &presented {
            Ok(()) => self.published = Some(output),
            Err(error) => _ = self.quarantine.get_or_insert_with(|| error.to_string()),
        }
        self.named(presented)
    }

    /// Shows the last published frame again, as when a window has been uncovered. It draws nothing.
    pub fn redraw(&self, surface: &Surface) -> Result<(), Error> {
        let published = self.named(self.published.as_ref().ok_or(Cause::NoFrame))?;
        self.named(self.gpu.device().present(surface.0.id, published.texture.id))
    }

    /// Starts copying the last frame to memory.
    pub fn readback(&self) -> Result<Readback, Error> {
        self.named(self.picture().and_then(|output| Readback::new(&self.gpu, &self.content.name, &output)))
    }

    /// Composes the same moment at another size, without adding to any history. On failure, the player stays as it was.
    pub fn resize(&mut self, size: Extent) -> Result<(), Error> {
        self.guarded(|_| Ok(()))?;
        let before = self.size();
        if size == before {
            return Ok(());
        }
        self.thaw()?;
        self.show.resize(size);
        let resized = self.planned.recompose(&self.gpu, &mut self.show, self.rules);
        self.named(resized).inspect_err(|_| self.show.resize(before))
    }

    fn take_packet(&mut self) -> Result<(), Cause> {
        if self.show.take_packet()? {
            self.show.watch(&mut self.planned.supply);
            self.is_due = true;
        }
        Ok(())
    }

    /// The last frame that can be trusted.
    fn picture(&self) -> Result<Output, Cause> {
        let (drawn, published) = (self.planned.renderer.output(), self.published.clone());
        if self.is_quarantined() { published.or(drawn) } else { drawn.or(published) }.ok_or(Cause::NoFrame)
    }

    /// Runs something whose failure leaves state half advanced, which nothing could rewind.
    fn guarded<T>(&mut self, attempt: impl FnOnce(&mut Self) -> Result<T, Cause>) -> Result<T, Error> {
        let result = match &self.quarantine {
            Some(failure) => Err(Cause::Quarantined(failure.clone())),
            None => attempt(self).inspect_err(|cause| self.quarantine = Some(cause.to_string())),
        };
        self.named(result)
    }

    fn named<T>(&self, result: Result<T, impl Into<Cause>>) -> Result<T, Error> {
        result.map_err(|cause| cause.into().of(&self.content.name))
    }
}
