//! QuickJS, set up with nothing but the language, the runtime in `js/` and the natives behind it.

mod convert;
mod exception;
mod interrupt;
mod modules;
mod natives;

use std::cell::RefCell;
use std::rc::Rc;

use emberglass_audio::Spectrum;
use rquickjs::context::intrinsic::{Date, Eval, Json, MapSet, Promise, Proxy, RegExp, TypedArrays, WeakRef};
use rquickjs::{Context, Ctx, Object, Persistent, Runtime};

pub(crate) use convert::user_properties;
pub(crate) use exception::{Thrown, take_rejections};
pub(crate) use modules::script_name;

use crate::storage::Storage;
use crate::watch::Watch;
use crate::world::World;

/// Everything but `performance`, which is a clock, and `DOMException`.
type Language = (Date, Eval, RegExp, Json, Proxy, MapSet, TypedArrays, Promise, WeakRef);

/// The heap's size at the first search for cycles. Loading stays below it, and so is not slowed by any.
const FIRST_COLLECTION: usize = 4 << 20;

/// What natives can reach. No borrow may last into JavaScript, which can call another native.
pub(crate) struct Host {
    pub watch: Watch,
    pub world: RefCell<World>,
    pub storage: RefCell<Storage>,
    pub random: RefCell<fastrand::Rng>,
    pub spectrum: RefCell<Spectrum>,
    pub console: RefCell<Vec<String>>,
}

pub(crate) struct Engine {
    /// The exports of `main.js`. They are dropped first, as they must be.
    main: Persistent<Object<'static>>,
    context: Context,
}

impl Engine {
    pub fn new(host: &Rc<Host>) -> rquickjs::Result<Self> {
        let runtime = Runtime::new()?;
        runtime.set_gc_threshold(FIRST_COLLECTION.min(host.watch.limits.memory / 2));
        runtime.set_loader(modules::Library, modules::Library);
        let context = Context::custom::<Language>(&runtime)?;
        let main = context.with(|ctx| {
            natives::install(&ctx, host)?;
            let main = modules::load_runtime(&ctx)?;
            exception::prepare(&ctx)?;
            convert::remember_vectors(&ctx)?;
            Ok::<_, rquickjs::Error>(Persistent::save(&ctx, main))
        })?;
        // QuickJS reads a limit of 0 as none.
        runtime.set_memory_limit(host.watch.limits.memory.max(1));
        runtime.set_max_stack_size(host.watch.limits.stack.max(1));
        interrupt::install(&runtime, host);
        Ok(Self { main, context })
    }

    /// Calls `body` with the exports of `main.js`.
    pub fn with<R>(&self, body: impl for<'js> FnOnce(&Ctx<'js>, Object<'js>) -> R) -> rquickjs::Result<R> {
        self.context.with(|ctx| Ok(body(&ctx, self.main.clone().restore(&ctx)?)))
    }
}
