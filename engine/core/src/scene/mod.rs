//! Wallpaper Engine scenes: their state over time, and their lowering to a render graph.
//!
//! A step goes to the [`backstage`], where scripts run and text is laid out, and comes back as one packet, which moves
//! the [`stage`]. A plan takes whatever has not changed yet as constant; [`supply`] notices when that stops being true.

mod assets;
mod backstage;
mod emitter;
mod liveness;
mod lower;
mod quantity;
mod rehearsal;
mod shaders;
mod sprites;
mod stage;
mod supply;
mod texture;

pub(crate) use supply::Supply;

use crate::render::{Feed, TexelSource};
use crate::{Accountant, Cause, Content, Message, Options, Report, Step};
use assets::Assets;
use backstage::{Crew, Packet, Request};
use emberglass_device::{Extent, Limits};
use emberglass_formats::json::Value;
use emberglass_formats::project::{Project, PropertyKind, PropertyValues};
use emberglass_graph::{Graph, Shader};
use emitter::Emitters;
use liveness::Liveness;
use shaders::Shaders;
use stage::{Cue, Stage};
use std::sync::Arc;

/// Messages that the host has not taken are dropped beyond this many.
const MOST_MESSAGES: usize = 256;

/// A scene in play: everything about it that outlasts a plan.
pub(crate) struct Show {
    stage: Stage,
    crew: Crew,
    emitters: Emitters,
    assets: Assets,
    shaders: Shaders,
    liveness: Liveness,
    /// The time and the choices that the next request will carry.
    unsent: (f64, Vec<(String, Value)>),
    messages: Vec<Message>,
    storage: Option<String>,
}

/// A scene as a graph, with what that graph reads.
pub(crate) struct Lowered {
    pub graph: Graph,
    /// Indexed by [`Upload::source`](emberglass_graph::Upload::source).
    pub textures: Vec<Arc<dyn TexelSource>>,
    pub supply: Supply,
    pub report: Report,
}

impl Show {
    /// The scene at time 0, after its scripts' first frame.
    pub fn new(content: &Content, options: &Options, limits: Limits, accountant: &Accountant) -> Result<Self, Cause> {
        Cause::check_size("the picture", options.size, limits.max_texture_side)?;
        let mut assets = Assets::new(&content.project, options, limits);
        let mut values = content.project.default_values();
        for choice in &options.choices {
            let (name, value) = checked_choice(&content.project, &values, &mut assets, choice)?;
            values.set(name, value);
        }
        let stage = Stage::new(content, values, options);
        let mut show = Self {
            crew: Crew::new(&stage, assets.library().clone(), options, accountant)?,
            stage: stage.clone(),
            emitters: Emitters::new(accountant, options.seed),
            assets,
            shaders: Shaders::default(),
            liveness: Liveness::default(),
            unsent: Default::default(),
            messages: Vec::new(),
            storage: None,
        };
        show.request(&Step { seconds: 0.0, ..options.start }.bounded())?;
        let first = show.crew.receive(true)?;
        first.map(|packet| show.apply(packet)).transpose()?;
        if show.crew.has_scripts() || show.stage.is_shaking() {
            show.rehearse(stage, options, accountant)?;
        }
        Ok(show)
    }

    pub fn lower(&mut self) -> Result<Lowered, Cause> {
        Cause::check_size("the picture", self.size(), self.assets.library().limits.max_texture_side)?;
        lower::lower(&self.stage, &self.liveness, &mut self.assets, &mut self.shaders, &mut self.emitters)
    }

    /// Lets go of the files that lowering opened.
    pub fn close_files(&self) {
        self.assets.close();
    }

    /// A shader that copies one image over a whole target.
    pub fn resampler(&mut self) -> Result<Arc<Shader>, Cause> {
        self.shaders.own("sample.frag")
    }

    pub fn size(&self) -> Extent {
        self.stage.view.output
    }

    pub fn resize(&mut self, size: Extent) {
        self.stage.resize(size);
    }

    pub fn choose(&mut self, choice: &str) -> Result<(), Cause> {
        let (name, value) = checked_choice(&self.stage.project, &self.stage.values, &mut self.assets, choice)?;
        self.unsent.1.retain(|(earlier, _)| *earlier != name);
        self.unsent.1.push((name, value));
        Ok(())
    }

    /// Asks for the next moment, unless the last has not come back yet.
    pub fn request(&mut self, step: &Step) -> Result<(), Cause> {
        self.unsent.0 = (self.unsent.0 + step.seconds).min(Step::MOST_SECONDS);
        let spectrum = if self.stage.project.supports_audio_processing { step.spectrum } else { Default::default() };
        let step = Step { seconds: self.unsent.0, spectrum, ..*step };
        let is_repeat =
            self.stage.sequence > 0 && self.unsent.1.is_empty() && step == Step { seconds: 0.0, ..self.stage.step };
        if self.crew.is_busy() || is_repeat {
            return Ok(());
        }
        let cue = Cue { sequence: self.stage.sequence + 1, step, properties: std::mem::take(&mut self.unsent).1 };
        self.crew.send(Request { cue, size: self.size() })
    }

    /// Moves on to the moment that was asked for, and says whether it was ready.
    pub fn take_packet(&mut self) -> Result<bool, Cause> {
        let packet = self.crew.receive(false)?;
        Ok(packet.map(|packet| self.apply(packet)).transpose()?.is_some())
    }

    fn apply(&mut self, packet: Packet) -> Result<(), Cause> {
        packet.move_on(&mut self.stage)?;
        let script = packet.script;
        self.emitters.advance(&self.stage, &script.changes);

        let errors = script.errors.iter().map(|error| Message::ScriptError(error.to_string()));
        let room = MOST_MESSAGES - self.messages.len();
        self.messages.extend(errors.chain(script.console.into_iter().map(Message::Console)).take(room));
        self.storage = script.storage.or(self.storage.take());
        Ok(())
    }

    pub fn take_messages(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.messages)
    }

    pub fn take_storage(&mut self) -> Option<String> {
        self.storage.take()
    }

    /// Tells a plan's supply if something has changed that it took as constant. The next plan will not.
    pub fn watch(&mut self, supply: &mut Supply) {
        supply.watch(&self.stage, &mut self.liveness);
    }

    /// This moment, as a plan reads it.
    pub fn feed<'a>(&'a self, supply: &'a mut Supply) -> impl Feed + 'a {
        supply.feed(&self.stage, &self.emitters)
    }
}

/// A choice whose value its property allows, and whose image, if it names one, can be read.
fn checked_choice(
    project: &Project,
    values: &PropertyValues,
    assets: &mut Assets,
    choice: &str,
) -> Result<(String, Value), Cause> {
    let (name, value) = project.parse_choice(choice)?;
    if project.properties.iter().any(|property| property.name == name && property.kind == PropertyKind::SceneTexture) {
        assets.custom_image(value.as_str().unwrap_or_default(), values)?;
    }
    Ok((name, value))
}
