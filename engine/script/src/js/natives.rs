//! The functions behind the runtime, which `js/natives.d.ts` describes. They trust none of their arguments.

use std::fmt::Display;
use std::rc::Rc;

use emberglass_audio::{BANDS, Channel};
use rquickjs::{Ctx, Error, Exception, FromJs, Function, Object, Result, TypedArray, Value};

use super::{Host, convert, interrupt};
use crate::watch::Breach;
use crate::world::{self, Handle, Subject, World};
use crate::{Control, Owner};

/// The console lines of one run, and the bytes of each. The rest are dropped.
const MAX_LINES: usize = 64;
const MAX_LINE: usize = 1024;
/// The bytes of a created layer's JSON.
const MAX_CONFIG: usize = 1 << 20;
/// The steps that one call of a built-in function may take, since nothing can interrupt it.
const MAX_STEPS: f64 = (1 << 26) as f64;

/// Adds natives to an object. Each checks the limits first, as one call can take as long as many statements.
macro_rules! natives {
    ($natives:ident, $host:ident, $ctx:ident; $(fn $name:ident($($argument:ident: $type:ty),*) $body:block)*) => {$({
        let $host = Rc::clone($host);
        let native = move |$ctx: Ctx<'js> $(, $argument: $type)*| -> Result<_> {
            if $host.world.borrow().bytes > $host.watch.limits.memory {
                $host.watch.trip(Breach::Memory);
            }
            if $host.watch.is_breached() { Err(interrupt::abort(&$ctx)) } else { $body }
        };
        $natives.set(stringify!($name), Function::new($natives.ctx().clone(), native)?)?;
    })*};
}

/// Leaves the natives in the global `host`, from where `host.js` takes them.
pub(super) fn install(ctx: &Ctx<'_>, host: &Rc<Host>) -> Result<()> {
    let natives = Object::new(ctx.clone())?;
    for add in [add_fields, add_playback, add_layers, add_services] {
        add(&natives, host)?;
    }
    ctx.globals().set("host", natives)
}

fn refuse(ctx: &Ctx<'_>, reason: impl Display) -> Error {
    Exception::throw_range(ctx, &reason.to_string())
}

/// Calls `body` with the number of a layer, unless the handle is that of something else or of nothing.
fn with_layer<R>(host: &Host, handle: Handle, body: impl FnOnce(&mut World, usize) -> Option<R>) -> Option<R> {
    let world = &mut *host.world.borrow_mut();
    if let Some(Owner::Layer { layer }) = world.owner(handle) { body(world, layer) } else { None }
}

fn handles(world: &mut World, owners: impl IntoIterator<Item = Owner>) -> Vec<Handle> {
    owners.into_iter().filter_map(|owner| world.handle(owner)).collect()
}

fn layer_handle(world: &mut World, layer: Option<usize>) -> Option<Handle> {
    world.handle(Owner::Layer { layer: layer? })
}

fn layer_handles(world: &mut World, layers: Vec<usize>) -> Vec<Handle> {
    handles(world, layers.into_iter().map(|layer| Owner::Layer { layer }))
}

fn kind(owner: Owner) -> &'static str {
    match owner {
        Owner::General => "scene",
        Owner::Camera => "camera",
        Owner::Layer { .. } => "layer",
        Owner::Effect { .. } => "effect",
        Owner::Pass { .. } | Owner::Material { .. } => "material",
        Owner::Particles { .. } => "particles",
        Owner::Clip { .. } => "clip",
    }
}

fn add_fields<'js>(natives: &Object<'js>, host: &Rc<Host>) -> Result<()> {
    natives! { natives, host, ctx;
        fn settings() {
            Ok(handles(&mut host.world.borrow_mut(), [Owner::General, Owner::Camera]))
        }
        fn kind(handle: Handle) {
            Ok(host.world.borrow().owner(handle).map(kind))
        }
        fn keys(handle: Handle) {
            let world = host.world.borrow();
            Ok(world.owner(handle).map(|owner| world.keys(owner).collect::<Vec<_>>().join("\n")))
        }
        fn get(handle: Handle, key: String) {
            Ok(host.world.borrow_mut().get(handle, &key).cloned())
        }
        fn set(handle: Handle, key: String, value: Value<'js>) {
            let Some(kind) = host.world.borrow_mut().accepts(handle, &key) else { return Ok(()) };
            if let Some(datum) = convert::datum(value, kind)? {
                host.world.borrow_mut().set(handle, &key, datum);
            }
            Ok(())
        }
        fn parts(handle: Handle, wanted: String) {
            let world = &mut *host.world.borrow_mut();
            let owners = match world.owner(handle) {
                Some(Owner::Layer { layer }) => world.owners(layer),
                Some(Owner::Effect { layer, effect }) => world.passes(layer, effect).collect(),
                _ => Vec::new(),
            };
            Ok(handles(world, owners.into_iter().filter(|owner| kind(*owner) == wanted)))
        }
    }
    Ok(())
}

impl<'js> FromJs<'js> for Subject {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> Result<Self> {
        Ok(match String::from_js(ctx, value)?.as_str() {
            "sprite" => Self::Sprite,
            "particles" => Self::Particles,
            "sound" => Self::Sound,
            other => Self::Timeline(other.strip_prefix("timeline ").unwrap_or(other).into()),
        })
    }
}

fn add_playback<'js>(natives: &Object<'js>, host: &Rc<Host>) -> Result<()> {
    natives! { natives, host, ctx;
        fn status(handle: Handle, subject: Subject) {
            let found = host.world.borrow_mut().playback(handle, &subject).cloned();
            let Some(playback) = found else { return Ok(None) };
            let status = Object::new(ctx)?;
            status.set("playing", playback.is_playing())?;
            status.set("frame", playback.now.frame)?;
            status.set("rate", playback.now.rate)?;
            status.set("frameCount", playback.frame_count)?;
            status.set("fps", playback.fps)?;
            status.set("duration", playback.duration)?;
            status.set("name", playback.name)?;
            Ok(Some(status))
        }
        fn control(handle: Handle, subject: Subject, command: String, amount: f32) {
            let control = match command.as_str() {
                "play" => Control::Play,
                "pause" => Control::Pause,
                "stop" => Control::Stop,
                "frame" => Control::Frame(amount),
                "rate" => Control::Rate(amount),
                "join" => Control::Join,
                _ => Control::Emit(amount as u32),
            };
            host.world.borrow_mut().control(handle, &subject, control);
            Ok(())
        }
        fn timeline(handle: Handle, name: Option<String>, key: Option<String>) {
            let found = host.world.borrow_mut().find_timeline(handle, name.as_deref(), key.as_deref());
            Ok(found.map(rquickjs::convert::List))
        }
    }
    Ok(())
}

fn add_layers<'js>(natives: &Object<'js>, host: &Rc<Host>) -> Result<()> {
    natives! { natives, host, ctx;
        fn layers() {
            let world = &mut *host.world.borrow_mut();
            Ok(layer_handles(world, world.order().to_vec()))
        }
        fn count() {
            Ok(host.world.borrow().order().len())
        }
        fn at(index: u32) {
            let world = &mut *host.world.borrow_mut();
            Ok(layer_handle(world, world.order().get(index as usize).copied()))
        }
        fn named(name: String) {
            let world = &mut *host.world.borrow_mut();
            Ok(layer_handle(world, world.layer_named(&name)))
        }
        fn identified(id: f64) {
            let world = &mut *host.world.borrow_mut();
            Ok(layer_handle(world, world.layer_with_id(id as i64)))
        }
        fn index(handle: Handle) {
            Ok(with_layer(&host, handle, |world, layer| world.order().iter().position(|other| *other == layer)))
        }
        fn config(handle: Handle) {
            Ok(with_layer(&host, handle, |world, layer| Some(world.json(Owner::Layer { layer }).to_string())))
        }
        fn parent(handle: Handle) {
            Ok(with_layer(&host, handle, |world, layer| layer_handle(world, world.parent(layer))))
        }
        fn children(handle: Handle) {
            Ok(with_layer(&host, handle, |world, layer| Some(layer_handles(world, world.children(layer).collect()))))
        }
        fn transform(handle: Handle) {
            Ok(with_layer(&host, handle, |world, layer| Some(world.transform(layer).to_cols_array().to_vec())))
        }
        fn create(json: String) {
            if json.len() > MAX_CONFIG {
                return Err(refuse(&ctx, format!("a layer's configuration cannot pass {MAX_CONFIG} bytes")));
            }
            let members = serde_json::from_str(&json).map_err(|error| refuse(&ctx, error))?;
            let created = host.world.borrow_mut().create(members);
            let layer = created.map_err(|refusal| refuse(&ctx, refusal))?;
            Ok(layer_handle(&mut host.world.borrow_mut(), Some(layer)))
        }
        fn destroy(handle: Handle) {
            let layer = with_layer(&host, handle, |_, layer| Some(layer));
            Ok(layer.map(|layer| host.world.borrow_mut().doom(layer)).is_some())
        }
        fn sort(handle: Handle, index: f64) {
            let layer = with_layer(&host, handle, |_, layer| Some(layer));
            Ok(layer.map(|layer| host.world.borrow_mut().sort(layer, index as usize)).is_some())
        }
        fn adopt(handle: Handle, parent: Handle, stay: bool) {
            let parent = with_layer(&host, parent, |_, layer| Some(layer));
            let outcome = with_layer(&host, handle, |world, layer| world.set_parent(layer, parent, stay).err());
            outcome.map_or(Ok(()), |refusal| Err(refuse(&ctx, refusal)))
        }
    }
    Ok(())
}

fn add_services<'js>(natives: &Object<'js>, host: &Rc<Host>) -> Result<()> {
    natives! { natives, host, ctx;
        fn spend(steps: f64) {
            if steps > MAX_STEPS {
                host.watch.trip(Breach::Time);
                return Err(interrupt::abort(&ctx));
            }
            Ok(())
        }
        fn random() {
            Ok(host.random.borrow_mut().f64())
        }
        fn log(line: rquickjs::String<'js>) {
            if host.console.borrow().len() < MAX_LINES {
                let line = convert::text(&line, MAX_LINE)?;
                host.console.borrow_mut().push(line);
            }
            Ok(())
        }
        fn bands(count: usize) {
            let count = count.clamp(1, BANDS).next_power_of_two();
            let [mut left, mut right] = [[0.0; BANDS]; 2];
            host.spectrum.borrow().reduce(Channel::Left, &mut left[..count]);
            host.spectrum.borrow().reduce(Channel::Right, &mut right[..count]);
            let average = std::array::from_fn(|band| left[band].midpoint(right[band]));
            TypedArray::new_copy(ctx, [&left, &right, &average].map(|levels| &levels[..count]).concat())
        }
        fn locate(path: String, workshop_id: Option<String>) {
            Ok(world::locate(&*host.world.borrow().files, &path, workshop_id.as_deref()))
        }
        fn load(key: String) {
            Ok(host.storage.borrow().get(&key))
        }
        fn store(key: String, json: String) {
            let stored = host.storage.borrow_mut().set(key, &json);
            stored.map_err(|refusal| refuse(&ctx, refusal))
        }
        fn remove(key: String) {
            Ok(host.storage.borrow_mut().remove(&key))
        }
        fn clear(prefix: String) {
            host.storage.borrow_mut().clear(&prefix);
            Ok(())
        }
    }
    Ok(())
}
