//! What scripts throw, and the promises that they leave rejected.

use std::cell::RefCell;

use rquickjs::convert::Coerced;
use rquickjs::{Ctx, Error, FromJs, Result, Value};

use super::{convert, script_name};

/// The bytes of a message.
const MAX_MESSAGE: usize = 1024;
/// The rejections of one callback that are kept track of.
const MAX_REJECTIONS: usize = 64;

/// Promises that nothing handles yet, each with its reason.
type Rejections<'js> = RefCell<Vec<Vec<Value<'js>>>>;

/// An exception, out of JavaScript's reach.
pub(crate) struct Thrown {
    pub message: String,
    stack: String,
}

impl Thrown {
    pub fn of_error(ctx: &Ctx<'_>, error: &Error) -> Self {
        match error {
            Error::Exception => Self::of_value(ctx.catch()),
            Error::WouldBlock => Self { message: "the module never finishes loading".into(), stack: String::new() },
            other => Self { message: other.to_string(), stack: String::new() },
        }
    }

    pub fn of_value(value: Value<'_>) -> Self {
        let ctx = value.ctx().clone();
        let spell = |value| {
            let text = Coerced::from_js(&ctx, value).and_then(|Coerced(text)| convert::text(&text, MAX_MESSAGE));
            text.map_err(|_| ctx.catch()).ok()
        };
        let stack = value.as_object().and_then(|error| error.get("stack").map_err(|_| ctx.catch()).ok());
        Self {
            stack: stack.and_then(spell).unwrap_or_default(),
            message: spell(value).unwrap_or_else(|| "an exception that cannot be shown".into()),
        }
    }

    /// QuickJS throws null when there is no room even for the error. Doubling a string meets its greatest length
    /// first, since the halves are shared.
    pub fn is_out_of_memory(&self) -> bool {
        let signs = ["InternalError: out of memory", "InternalError: string too long"];
        self.message == "null" || signs.iter().any(|sign| self.message.starts_with(sign))
    }

    /// The innermost line that is in the given script.
    pub fn line(&self, script: usize) -> Option<u32> {
        let (_, place) = self.stack.split_once(&format!("{}:", script_name(script)))?;
        place.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
    }
}

pub(super) fn prepare(ctx: &Ctx<'_>) -> Result<()> {
    ctx.store_userdata(Rejections::default()).map(drop).map_err(|_| Error::Unknown)
}

pub(super) fn track_rejection<'js>(ctx: &Ctx<'js>, promise: Value<'js>, reason: Value<'js>, handled: bool) {
    let Some(rejections) = ctx.userdata::<Rejections>() else { return };
    let mut rejections = rejections.borrow_mut();
    if handled {
        rejections.retain(|pair| pair[0] != promise);
    } else if rejections.len() < MAX_REJECTIONS {
        rejections.push(vec![promise, reason]);
    }
}

/// The reasons of the promises that were rejected with no handler since the last call.
pub(crate) fn take_rejections(ctx: &Ctx<'_>) -> Vec<Thrown> {
    let pairs = ctx.userdata::<Rejections>().map(|rejections| rejections.take()).unwrap_or_default();
    pairs.into_iter().filter_map(|mut pair| pair.pop()).map(Thrown::of_value).collect()
}
