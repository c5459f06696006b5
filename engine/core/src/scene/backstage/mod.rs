//! The work before a frame that a stranger's content decides the cost of: scripts, and text.

mod crew;
mod scripts;
mod texts;
mod thread;

pub(super) use crew::Crew;

use super::assets::Library;
use super::stage::{Cue, Lettering, Stage};
use crate::profile::zone;
use crate::{Accountant, Cause};
use emberglass_device::Extent;
use emberglass_script::Output;
use scripts::Scripts;
use std::sync::Arc;
use texts::Texts;
use thread::Watch;

/// One moment that is asked for.
pub(super) struct Request {
    pub cue: Cue,
    /// The size of the picture.
    pub size: Extent,
}

/// Everything about one moment. It carries its own cue, so that shaders see the time and sound that scripts saw.
pub(super) struct Packet {
    pub cue: Cue,
    pub script: Output,
    /// The texts that look different now.
    pub letterings: Vec<(usize, Result<Arc<Lettering>, String>)>,
}

impl Packet {
    /// Takes a stage to this moment.
    pub fn move_on(&self, stage: &mut Stage) -> Result<(), Cause> {
        stage.begin(&self.cue);
        stage.apply(&self.script.changes)?;
        self.letterings.iter().for_each(|(object, lettering)| stage.letter(*object, lettering.clone()));
        Ok(())
    }
}

/// What a [`Backstage`] is made from. Unlike one, it can be sent to another thread.
struct Brief {
    stage: Stage,
    library: Library,
    accountant: Accountant,
    has_scripts: bool,
    seed: u64,
    storage: String,
    watch: Arc<Watch>,
}

struct Backstage {
    stage: Stage,
    scripts: Option<Scripts>,
    texts: Texts,
    watch: Arc<Watch>,
}

impl Backstage {
    fn new(brief: Brief) -> Result<Self, Cause> {
        let scripts = brief.has_scripts.then(|| Scripts::new(&brief)).transpose()?;
        Ok(Self { scripts, texts: Texts::new(brief.library, brief.accountant), stage: brief.stage, watch: brief.watch })
    }

    fn run(&mut self, Request { cue, size }: Request) -> Result<Packet, Cause> {
        zone!("scripts and text");
        if size != self.stage.view.output {
            self.stage.resize(size);
        }
        self.stage.begin(&cue);
        let script = self
            .scripts
            .as_mut()
            .map_or(Ok(Output::default()), |scripts| self.watch.time(|| scripts.run(&self.stage, &cue)))?;
        self.stage.apply(&script.changes)?;
        let letterings = self.texts.update(&self.stage)?;
        letterings.iter().for_each(|(object, lettering)| self.stage.letter(*object, lettering.clone()));
        Ok(Packet { cue, script, letterings })
    }
}
