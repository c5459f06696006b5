//! The virtual machine.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use emberglass_formats::project::Property;
use glam::Vec2;

use crate::cursor::Tracker;
use crate::js::{Engine, Host};
use crate::run::Run;
use crate::script::Script;
use crate::storage::Storage;
use crate::watch::Watch;
use crate::world::World;
use crate::{Fatal, Output, Request, Setup};

/// A scene's scripts and their state. It stays on the thread that made it.
pub struct Vm(Result<(Engine, State), Fatal>);

/// What lasts from one run to the next outside JavaScript.
pub(crate) struct State {
    pub host: Rc<Host>,
    pub properties: Vec<Property>,
    pub screen: Vec2,
    pub canvas: Vec2,
    pub loaded: bool,
    /// The living scripts, numbered in the order that they started.
    pub scripts: BTreeMap<usize, Script>,
    pub next_script: usize,
    pub tracker: Tracker,
    /// The script, line and message of each error so far.
    pub reported: HashSet<(usize, Option<u32>, String)>,
}

impl Vm {
    /// Prepares a scene's scripts. None of them runs yet.
    pub fn new(setup: Setup) -> Result<Self, Fatal> {
        let Setup { scene, properties, values, files, facts, screen, canvas, seed, storage, limits } = setup;
        let world = World::new(scene, files, values, &facts);
        let host = Rc::new(Host {
            watch: Watch::new(limits),
            world: world.into(),
            storage: Storage::new(&storage).into(),
            random: fastrand::Rng::with_seed(seed).into(),
            spectrum: Default::default(),
            console: Default::default(),
        });
        let engine = Engine::new(&host).map_err(|error| Fatal::Engine(error.to_string()))?;
        let (scripts, tracker, reported) = Default::default();
        let state =
            State { host, properties, screen, canvas, loaded: false, scripts, next_script: 0, tracker, reported };
        Ok(Self(Ok((engine, state))))
    }

    /// Runs one frame, after the load sequence if it is the first.
    ///
    /// A failure frees the scripts' memory, and every later run gives the same failure.
    pub fn run(&mut self, request: &Request) -> Result<Output, Fatal> {
        let (engine, state) = self.0.as_mut().map_err(|fatal| fatal.clone())?;
        let outcome = engine.with(|ctx, main| Run::new(ctx, main, state).frame(request));
        outcome
            .unwrap_or_else(|error| Err(Fatal::Engine(error.to_string())))
            .inspect_err(|fatal| self.0 = Err(fatal.clone()))
    }
}
