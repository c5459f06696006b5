//! One run: the order in which things happen to scripts.

mod call;

use std::mem::take;

use emberglass_formats::scene;
use glam::{Vec2, Vec3};
use rquickjs::convert::List;
use rquickjs::{Ctx, Module, Object};

use crate::cursor::solid_hits;
use crate::js::{script_name, user_properties};
use crate::script::{Callback, Script};
use crate::vm::State;
use crate::world::Datum;
use crate::{Fatal, Field, Output, Owner, Request, ScriptError, Wake};

type Outcome<T = ()> = Result<T, Fatal>;

pub(crate) struct Run<'a, 'js> {
    ctx: &'a Ctx<'js>,
    /// The exports of `main.js`.
    main: Object<'js>,
    state: &'a mut State,
    errors: Vec<ScriptError>,
}

fn vec2(vector: Vec2) -> Datum {
    Datum::Numbers(vector.extend(0.0).extend(0.0), 2)
}

fn vec3(vector: Vec3) -> Datum {
    Datum::Numbers(vector.extend(0.0), 3)
}

impl<'a, 'js> Run<'a, 'js> {
    pub fn new(ctx: &'a Ctx<'js>, main: Object<'js>, state: &'a mut State) -> Self {
        Self { ctx, main, state, errors: Vec::new() }
    }

    pub fn frame(mut self, request: &Request) -> Outcome<Output> {
        self.state.host.watch.restart();
        let changed = self.learn(request);
        let resized = request.screen.filter(|screen| std::mem::replace(&mut self.state.screen, *screen) != *screen);
        let loading = !std::mem::replace(&mut self.state.loaded, true);
        self.begin(request, loading || resized.is_some())?;
        if loading || !changed.is_empty() {
            self.ask::<()>("setUserProperties", (self.user_properties(|_| true)?,))?;
        }
        self.start_scripts()?;
        if let Some(screen) = resized.filter(|_| !loading) {
            self.notify(&self.having(Callback::ResizeScreen), Callback::ResizeScreen, |_| Ok(vec2(screen)))?;
        }
        self.cursor_events(request)?;
        if !loading && !changed.is_empty() {
            self.apply_properties(&changed)?;
        }
        self.fire_timers()?;
        self.start_scripts()?;
        self.drive(&self.having(Callback::Update), Callback::Update)?;
        self.settle()?;
        self.finish()
    }

    /// Brings the world up to date, and gives the names of the user properties that really changed.
    fn learn<'r>(&self, request: &'r Request) -> Vec<&'r str> {
        let host = &self.state.host;
        host.spectrum.replace(request.spectrum);
        let mut world = host.world.borrow_mut();
        let mut changed = Vec::new();
        for (name, value) in &request.properties {
            if world.values.get(name) != Some(value) {
                world.values.set(name, value.clone());
                changed.push(name.as_str());
            }
        }
        if !changed.is_empty() {
            world.rebind(|name| changed.contains(&name));
        }
        request.facts.iter().for_each(|fact| world.learn(fact));
        changed
    }

    fn begin(&self, Request { runtime, frame_time, local_time, cursor, .. }: &Request, resized: bool) -> Outcome {
        if resized {
            self.ask::<()>("setSizes", (vec2(self.state.screen), vec2(self.state.canvas)))?;
        }
        let cursor = (vec2(cursor.screen), vec3(cursor.world), cursor.left_down);
        self.ask("beginFrame", (*runtime, *frame_time, *local_time, cursor.0, cursor.1, cursor.2))
    }

    /// Takes the scripts that have yet to start through the load sequence, and then any that those create.
    fn start_scripts(&mut self) -> Outcome {
        loop {
            let unstarted = take(&mut self.state.host.world.borrow_mut().unstarted);
            if unstarted.is_empty() {
                return Ok(());
            }
            let started = unstarted.into_iter().map(|(field, script)| self.evaluate(field, script));
            let started = started.collect::<Outcome<Vec<_>>>()?;
            self.drive(&started, Callback::Init)?;
            self.notify(&started, Callback::ApplyUserProperties, |run| run.user_properties(|_| true))?;
            self.notify(&started, Callback::ApplyGeneralSettings, |run| run.ask::<Object>("generalSettings", ()))?;
        }
    }

    /// Evaluates a script's module and gives its number. One that throws has no callbacks.
    fn evaluate(&mut self, field: Field, scene::Script { source, properties }: scene::Script) -> Outcome<usize> {
        let number = self.state.next_script;
        self.state.next_script += 1;
        let script = Script { field, properties, callbacks: Vec::new() };
        let mut world = self.state.host.world.borrow_mut();
        let owner = world.handle(script.field.owner);
        let layer = script.field.owner.layer().and_then(|layer| world.handle(Owner::Layer { layer }));
        let settings = script.settings(&world.values, |_| true);
        drop(world);
        self.ask::<()>("beginModule", (number, owner, layer, script.field.key.as_str()))?;
        self.state.scripts.insert(number, script);
        let callbacks = self.attempt(number, |run| {
            let (module, evaluated) = Module::declare(run.ctx.clone(), script_name(number), source)?.eval()?;
            evaluated.finish::<()>()?;
            let exports = module.namespace()?;
            run.call::<()>("endModule", (exports.clone(), settings))?;
            let exported = |name: &str| exports.get::<_, rquickjs::Value>(name).is_ok_and(|value| value.is_function());
            Ok(Callback::ALL.into_iter().filter(|(_, name)| exported(name)).map(|(callback, _)| callback).collect())
        })?;
        self.state.scripts.entry(number).and_modify(|script| script.callbacks = callbacks.unwrap_or_default());
        Ok(number)
    }

    fn cursor_events(&mut self, request: &Request) -> Outcome {
        let hits = solid_hits(&mut self.state.host.world.borrow_mut(), &request.hits);
        for (callback, hit) in self.state.tracker.advance(request.cursor, hits) {
            let event = |run: &Self| run.ask::<Object>("cursorEvent", (vec3(hit.local),));
            self.notify(&self.scripts_on(&[hit.layer]), callback, event)?;
        }
        Ok(())
    }

    fn apply_properties(&mut self, changed: &[&str]) -> Outcome {
        let is_bound = |bound: &scene::Bound<_>| bound.user.as_ref().is_some_and(|user| changed.contains(&&*user.name));
        for number in self.state.scripts.keys().copied().collect::<Vec<_>>() {
            let settings = self.state.scripts[&number].settings(&self.state.host.world.borrow().values, is_bound);
            self.attempt(number, |run| run.call::<()>("configure", (number, settings)))?;
        }
        let callback = Callback::ApplyUserProperties;
        self.notify(&self.having(callback), callback, |run| run.user_properties(|name| changed.contains(&name)))
    }

    fn fire_timers(&mut self) -> Outcome {
        for (position, number) in self.ask::<Vec<usize>>("collectTimers", ())?.into_iter().enumerate() {
            self.attempt(number, |run| run.call::<()>("fireTimer", (position,)))?;
        }
        Ok(())
    }

    /// Starts the scripts of created layers and removes destroyed ones, either of which can cause more of both.
    fn settle(&mut self) -> Outcome {
        loop {
            self.start_scripts()?;
            let doomed = self.state.host.world.borrow_mut().take_doomed();
            if doomed.is_empty() {
                return Ok(());
            }
            let scripts = self.scripts_on(&doomed);
            self.notify(&scripts, Callback::Destroy, |_| Ok(()))?;
            scripts.iter().for_each(|number| drop(self.state.scripts.remove(number)));
            let handles = self.state.host.world.borrow_mut().destroy(&doomed);
            self.ask::<()>("forget", (scripts, handles))?;
        }
    }

    fn finish(self) -> Outcome<Output> {
        let List((next_timer, uses_audio, read_input)): List<(Option<f64>, bool, bool)> = self.ask("needs", ())?;
        let callbacks = || self.state.scripts.values().flat_map(|script| &script.callbacks);
        let updates = callbacks().any(|callback| *callback == Callback::Update);
        let next_timer = next_timer.filter(|time| time.is_finite());
        let host = &self.state.host;
        Ok(Output {
            changes: host.world.borrow_mut().take_changes(),
            console: host.console.take(),
            storage: host.storage.borrow_mut().take_changed(),
            wake: if updates { Wake::EveryFrame } else { next_timer.map_or(Wake::OnEvent, Wake::At) },
            uses_audio,
            uses_cursor: read_input || callbacks().any(|callback| callback.is_for_cursor()),
            errors: self.errors,
        })
    }

    fn user_properties(&self, chosen: impl Fn(&str) -> bool) -> Outcome<Object<'js>> {
        let values = self.state.host.world.borrow().values.clone();
        let properties = self.state.properties.iter().filter(|property| chosen(&property.name));
        self.require(user_properties(self.ctx, properties, &values))
    }

    fn having(&self, callback: Callback) -> Vec<usize> {
        self.scripts_where(|script| script.callbacks.contains(&callback))
    }

    fn scripts_on(&self, layers: &[usize]) -> Vec<usize> {
        self.scripts_where(|script| script.field.owner.layer().is_some_and(|layer| layers.contains(&layer)))
    }

    fn scripts_where(&self, wanted: impl Fn(&Script) -> bool) -> Vec<usize> {
        self.state.scripts.iter().filter(|(_, script)| wanted(script)).map(|(number, _)| *number).collect()
    }
}
