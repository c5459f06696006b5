//! Loads a particle file with its children.

use super::capacity::{USUAL_HEADROOM, capacities};
use super::reader::Options;
use super::{Animation, CONTROL_POINTS, Capacity, ControlPoint, Follows, Link, ParticleSystem, Style, Trigger, parse};
use crate::error::ensure;
use crate::files::{Files, normalize};
use crate::json::{Fields, Value};
use crate::{Cause, Result, limits};

/// The most systems in one tree, counting a file once for each use.
pub const MAX_SYSTEMS: u64 = 256;

/// The most emitters, initializers, operators, renderers or children in one file.
pub const MAX_MODULES: u64 = 64;

/// A particle file and all of its descendants, within the limits.
#[derive(Clone, Debug, PartialEq)]
pub struct ParticleTree {
    systems: Vec<ParticleSystem>,
    usual_capacities: Vec<Capacity>,
    gaps: Vec<String>,
}

impl ParticleTree {
    /// Loads the file at `path` and its children.
    pub fn load(files: &dyn Files, path: &str) -> Result<Self> {
        let mut loader = Loader { files, ancestors: Vec::new(), systems: Vec::new(), gaps: Vec::new() };
        loader.load(path, None)?;
        let Loader { systems, mut gaps, .. } = loader;
        let usual_capacities =
            capacities(&systems, USUAL_HEADROOM).map_err(|cause| cause.in_file(files.describe(path)))?;
        gaps.sort();
        gaps.dedup();
        Ok(Self { systems, usual_capacities, gaps })
    }

    /// The systems in drawing order: the root first, and each parent before its children.
    pub fn systems(&self) -> &[ParticleSystem] {
        &self.systems
    }

    /// What the files ask for that is not played, each naming its file.
    pub fn gaps(&self) -> &[String] {
        &self.gaps
    }

    /// The room for each system when overrides multiply the population by `growth`, as far as the limits allow.
    pub fn capacities(&self, growth: f32) -> Vec<Capacity> {
        capacities(&self.systems, growth.max(USUAL_HEADROOM)).unwrap_or_else(|_| self.usual_capacities.clone())
    }
}

struct Loader<'a> {
    files: &'a dyn Files,
    ancestors: Vec<String>,
    systems: Vec<ParticleSystem>,
    gaps: Vec<String>,
}

impl Loader<'_> {
    fn load(&mut self, path: &str, link: Option<Link>) -> Result<()> {
        let name = normalize(path)?;
        let children = self
            .add(&name, &self.files.read_json(path)?, link)
            .map_err(|cause| cause.in_file(self.files.describe(path)))?;
        self.ancestors.push(name);
        for (path, link) in children.into_iter().filter(|(path, _)| !path.is_empty()) {
            self.load(&path, Some(link))?;
        }
        self.ancestors.pop();
        Ok(())
    }

    /// Adds one file's system and returns its children.
    fn add(&mut self, path: &str, json: &Value, link: Option<Link>) -> Result<Vec<(String, Link)>, Cause> {
        ensure!(self.ancestors.iter().all(|ancestor| ancestor != path), "the particle system contains itself");
        let index = self.systems.len();
        limits::check("the number of particle systems in one object", index as u64 + 1, MAX_SYSTEMS)?;
        let mut file = File { path, json, gaps: &mut self.gaps };
        self.systems.push(file.system(link)?);
        file.modules("children", |options| Some((options.get("name", String::new()), parse::link(options, index)?)))
    }
}

/// One file being read.
struct File<'a> {
    path: &'a str,
    json: &'a Value,
    gaps: &'a mut Vec<String>,
}

impl File<'_> {
    fn system(&mut self, link: Option<Link>) -> Result<ParticleSystem, Cause> {
        let options = Options::new(self.json);
        options.ignore(&["emitter", "initializer", "operator", "renderer", "controlpoint", "children"]);
        let material = options.get("material", String::new());
        ensure!(!material.is_empty(), "the particle system names no material");
        let sequence = Animation::Sequence { repeats: options.get("sequencemultiplier", 1.0), blend: !options.flag(2) };
        let random_frame = options.get("animationmode", String::new()) == "randomframe";
        let [color, speed, count, lifetime, size] = [8, 16, 32, 64, 128].map(|bit| !options.flag(bit));
        let (mut forces, mut looks) = (Vec::new(), Vec::new());
        self.modules("operator", |options| match parse::force(options) {
            Some(force) => {
                forces.push(parse::blended(options, force));
                Some(())
            }
            None => parse::look(options).map(|look| looks.push(parse::blended(options, look))),
        })?;
        let mut system = ParticleSystem {
            link,
            material,
            max_count: options.get("maxcount", 0),
            start_time: options.get("starttime", 0.0f32).max(0.0),
            world_space: options.flag(1),
            perspective: options.flag(4),
            follows: Follows { color, speed, count, lifetime, size },
            animation: if random_frame { Animation::RandomFrame } else { sequence },
            emitters: self.modules("emitter", parse::emitter)?,
            initializers: self.modules("initializer", parse::initializer)?,
            forces,
            looks,
            renderers: self.modules("renderer", parse::renderer)?,
            control_points: self.control_points(),
        };
        if self.json.member("renderer").is_none() {
            system.renderers.push(Default::default());
        }
        self.report("system", &options);
        self.drop_unplayable(&mut system);
        Ok(system)
    }

    fn drop_unplayable(&mut self, system: &mut ParticleSystem) {
        if system.start_time > 0.0 && system.link.is_some_and(|link| link.trigger != Trigger::Static) {
            system.start_time = 0.0;
            self.gap("`starttime` in a child that events start");
        }
        let path = system.trail().map(|trail| (trail.seconds, trail.segments));
        system.renderers.retain(|renderer| {
            let other =
                matches!(renderer.style, Style::RopeTrail(trail) if Some((trail.seconds, trail.segments)) != path);
            if other {
                self.gap("a second `ropetrail` with another length or number of segments");
            }
            !other
        });
    }

    /// Reads a list of modules. Those that `read` does not know become gaps.
    fn modules<T>(&mut self, list: &'static str, mut read: impl FnMut(&Options) -> Option<T>) -> Result<Vec<T>, Cause> {
        let entries = self.json.items(list);
        limits::check("the length of a particle system's list of modules", entries.len() as u64, MAX_MODULES)?;
        let mut modules = Vec::new();
        for options in entries.iter().filter(|entry| !entry.is_null()).map(Options::new) {
            let subject = format!("{list} `{}`", options.name());
            match read(&options) {
                Some(module) => {
                    modules.push(module);
                    self.report(&subject, &options);
                }
                None => self.gap(&subject),
            }
        }
        Ok(modules)
    }

    fn control_points(&mut self) -> [ControlPoint; CONTROL_POINTS] {
        std::array::from_fn(|index| {
            let options = Options::new(self.json.items("controlpoint").get(index).unwrap_or(&Value::Null));
            let point = parse::control_point(&options);
            self.report("control point", &options);
            point
        })
    }

    fn report(&mut self, subject: &str, options: &Options) {
        for leftover in options.leftovers().into_iter().take(MAX_MODULES as usize) {
            self.gap(&format!("{subject}: {leftover}"));
        }
    }

    fn gap(&mut self, what: &str) {
        self.gaps.push(format!("{}: {what:.200}", self.path));
    }
}
