//! Things that play: sprite sheets, timelines, particle systems and sounds.

use std::mem::discriminant;

use emberglass_formats::json::Fields;
use serde_json::Value;

use super::{Handle, World};
use crate::{Change, Control, Fact, Field, Owner};

/// The most particles that one frame can ask a system for.
const MAX_EMITTED: u32 = 1 << 16;

/// Which of an owner's playbacks is meant.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    Sprite,
    Particles,
    Sound,
    /// The timeline of the field with this key.
    Timeline(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Playing,
    Paused,
    Stopped,
}

/// What commands change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transport {
    mode: Mode,
    pub frame: f32,
    pub rate: f32,
    /// Whether a sprite sheet follows its texture's shared clock.
    joined: bool,
}

#[derive(Clone)]
pub(crate) struct Playback {
    subject: Subject,
    pub name: String,
    pub frame_count: f32,
    pub fps: f32,
    pub duration: f32,
    pub now: Transport,
    sent: Transport,
    /// Whether particles outlive their paused emission.
    lingering: bool,
    /// At most one command of each kind, in order.
    pending: Vec<Control>,
}

impl Playback {
    pub fn is_playing(&self) -> bool {
        self.now.mode == Mode::Playing || self.lingering
    }

    fn command(&mut self, mut control: Control) {
        let now = &mut self.now;
        match control {
            Control::Play => now.mode = Mode::Playing,
            Control::Pause if now.mode == Mode::Playing => {
                now.mode = Mode::Paused;
                self.lingering = self.subject == Subject::Particles;
            }
            Control::Pause => return,
            Control::Stop => (now.mode, now.frame, self.lingering) = (Mode::Stopped, 0.0, false),
            Control::Frame(frame) => now.frame = frame,
            Control::Rate(rate) if rate == now.rate => return,
            Control::Rate(rate) => now.rate = rate,
            Control::Join => (now.mode, now.rate) = (Mode::Playing, 1.0),
            Control::Emit(count) => {
                let earlier = self
                    .pending
                    .iter()
                    .find_map(|old| if let Control::Emit(count) = old { Some(*count) } else { None });
                control = Control::Emit(count.saturating_add(earlier.unwrap_or(0)).min(MAX_EMITTED));
                self.lingering = true;
            }
        }
        now.joined = self.subject == Subject::Sprite && control == Control::Join;
        let cleared = |old: &Control| matches!((old, control), (Control::Emit(_), Control::Stop));
        self.pending.retain(|old| discriminant(old) != discriminant(&control) && !cleared(old));
        self.pending.push(control);
    }

    /// Whether a command matters even though the transport ends up as it was.
    fn restarts(&self, control: Control) -> bool {
        match control {
            Control::Emit(_) => true,
            // A system whose emission has ended can still have particles, so only the host can tell.
            Control::Play => self.subject == Subject::Particles,
            Control::Stop if self.subject == Subject::Particles => true,
            Control::Stop | Control::Frame(_) => self.now.mode == Mode::Playing,
            Control::Pause | Control::Rate(_) | Control::Join => false,
        }
    }

    pub(super) fn flush(&mut self, owner: Owner, changes: &mut Vec<Change>) {
        if self.now != self.sent || self.pending.iter().any(|control| self.restarts(*control)) {
            let layer = owner.layer().unwrap_or_default();
            changes.extend(self.pending.iter().map(|&control| match &self.subject {
                Subject::Sprite => Change::Sprite { layer, control },
                Subject::Particles => Change::Particles { layer, control },
                Subject::Sound => Change::Sound { layer, control },
                Subject::Timeline(key) => Change::Timeline { field: Field { owner, key: key.clone() }, control },
            }));
        }
        self.pending.clear();
        self.sent = self.now;
    }

    fn observe(&mut self, frame: Option<f32>, playing: Option<bool>) {
        self.now.frame = frame.unwrap_or(self.now.frame);
        match (playing, &self.subject, self.now.mode) {
            (Some(true), Subject::Particles, Mode::Paused | Mode::Stopped) => self.lingering = true,
            (Some(true), ..) => self.now.mode = Mode::Playing,
            (Some(false), _, Mode::Playing) => self.now.mode = Mode::Stopped,
            (Some(false), ..) => self.lingering = false,
            (None, ..) => {}
        }
        self.sent = self.now;
    }
}

impl World {
    /// An owner's playback, if it has such a one.
    pub fn playback(&mut self, handle: Handle, subject: &Subject) -> Option<&mut Playback> {
        let part = self.parts.get(&handle)?;
        let owner = part.owner;
        if !part.playbacks.iter().any(|playback| playback.subject == *subject) {
            let playback = self.read_playback(owner, subject)?;
            self.charge(owner, size_of::<Playback>());
            self.parts.get_mut(&handle)?.playbacks.push(playback);
        }
        self.parts.get_mut(&handle)?.playbacks.iter_mut().find(|playback| playback.subject == *subject)
    }

    pub fn control(&mut self, handle: Handle, subject: &Subject, control: Control) {
        let Some(playback) = self.playback(handle, subject) else { return };
        let last_frame = if *subject == Subject::Sprite { playback.frame_count - 1.0 } else { playback.frame_count };
        playback.command(match control {
            Control::Frame(number) | Control::Rate(number) if !number.is_finite() => return,
            Control::Frame(frame) if playback.frame_count > 0.0 => Control::Frame(frame.min(last_frame).max(0.0)),
            Control::Frame(frame) => Control::Frame(frame.max(0.0)),
            other => other,
        });
        self.touch(handle);
    }

    /// The owner and key of a timeline within a scene, layer or other owner.
    ///
    /// It is the first with the given `name`, or else the one on the field `key`. With neither, it is the first.
    pub fn find_timeline(&mut self, within: Handle, name: Option<&str>, key: Option<&str>) -> Option<(Handle, String)> {
        let owners = match self.owner(within)? {
            Owner::General => {
                [Owner::General].into_iter().chain(self.order.iter().flat_map(|layer| self.owners(*layer))).collect()
            }
            Owner::Layer { layer } => self.owners(layer),
            other => vec![other],
        };
        let mut timelines = owners.iter().flat_map(|&owner| {
            let fields = self.json(owner).as_object().into_iter().flatten();
            fields.filter_map(move |(key, json)| Some((owner, key.as_str(), &json.member("animation")?["options"])))
        });
        let named = name.and_then(|name| timelines.clone().find(|(_, _, options)| options["name"] == name));
        let (owner, key, options) =
            named.or_else(|| timelines.find(|(_, found, _)| key.is_none_or(|key| key == *found)))?;
        // A timeline that runs on a sibling's clock is controlled through that sibling.
        let leader =
            options["parent"]["key"].as_str().filter(|key| self.json(owner)[key].member("animation").is_some());
        let key = leader.unwrap_or(key).to_owned();
        Some((self.handle(owner)?, key))
    }

    pub(super) fn learn_playback(&mut self, fact: &Fact) {
        let mut update = |owner, subject, change: &dyn Fn(&mut Playback)| {
            if let Some(playback) = self.handle(owner).and_then(|handle| self.playback(handle, &subject)) {
                change(playback);
            }
        };
        match *fact {
            Fact::Sheet { layer, frame_count, duration } => update(Owner::Layer { layer }, Subject::Sprite, &|sheet| {
                (sheet.frame_count, sheet.duration) = (frame_count as f32, duration);
            }),
            Fact::SpriteFrame { layer, frame } => {
                update(Owner::Layer { layer }, Subject::Sprite, &|sheet| sheet.observe(Some(frame as f32), None));
            }
            Fact::Playing { layer, playing } => {
                for subject in [Subject::Particles, Subject::Sound] {
                    update(Owner::Layer { layer }, subject, &|playback| playback.observe(None, Some(playing)));
                }
            }
            Fact::Timeline { ref field, frame, playing, .. } => {
                let subject = Subject::Timeline(field.key.clone());
                update(field.owner, subject, &|timeline| timeline.observe(Some(frame), Some(playing)));
            }
            _ => {}
        }
    }

    fn read_playback(&self, owner: Owner, subject: &Subject) -> Option<Playback> {
        let json = self.json(owner);
        let is_a = |kind| json.member(kind).filter(|_| matches!(owner, Owner::Layer { .. })).map(|_| &Value::Null);
        let options = match subject {
            Subject::Sprite => is_a("image")?,
            Subject::Particles => is_a("particle")?,
            Subject::Sound => is_a("sound")?,
            Subject::Timeline(key) => &json[key].member("animation")?["options"],
        };
        let waits = options.flag("startpaused") || *subject == Subject::Sound && json.flag("startsilent");
        let mode = if waits { Mode::Stopped } else { Mode::Playing };
        let start = Transport { mode, frame: 0.0, rate: 1.0, joined: *subject == Subject::Sprite };
        let frame_count = options.field("length").unwrap_or(0.0);
        let fps = options.field("fps").filter(|fps| *fps > 0.0).unwrap_or(30.0);
        Some(Playback {
            subject: subject.clone(),
            name: options.field("name").unwrap_or_default(),
            frame_count,
            fps,
            duration: frame_count / fps,
            now: start,
            sent: start,
            lingering: false,
            pending: Vec::new(),
        })
    }
}
