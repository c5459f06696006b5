//! Stopping scripts after a breach.
//!
//! QuickJS asks whether to stop once in every so many calls and jumps, and then throws an error that no `catch` can
//! take. Promises turn even that into a rejection, so a loop around a promise's endless executor would go on for ever.

use std::rc::Rc;

use rquickjs::{Ctx, Error, Exception, Function, Runtime};

use super::{Host, exception};

/// `JS_INTERRUPT_COUNTER_INIT`: the calls and jumps from one poll to the next.
const POLL_PERIOD: usize = 10_000;

pub(super) fn install(runtime: &Runtime, host: &Rc<Host>) {
    let [polled, hooked, tracked] = [host; 3].map(Rc::clone);
    runtime.set_interrupt_handler(Some(Box::new(move || polled.watch.is_breached())));
    runtime.set_promise_hook(Some(Box::new(move |ctx, _, _, _| {
        if hooked.watch.is_breached() {
            poll_next(&ctx);
        }
    })));
    runtime.set_host_promise_rejection_tracker(Some(Box::new(move |ctx, promise, reason, handled| {
        if tracked.watch.is_breached() {
            poll_next(&ctx);
        } else {
            exception::track_rejection(&ctx, promise, reason, handled);
        }
    })));
}

/// Throws from a native after a breach. A script can catch that, but gets no further.
pub(super) fn abort(ctx: &Ctx<'_>) -> Error {
    poll_next(ctx);
    Exception::throw_internal(ctx, "interrupted")
}

/// Spends calls so that the script's very next call or jump is a poll.
fn poll_next(ctx: &Ctx<'_>) {
    let Some(nothing) = Function::prototype(ctx.clone()).into_value().into_function() else { return };
    let spend = |calls| (0..calls).try_for_each(|_| nothing.call::<_, ()>(())).map_err(|_| ctx.catch());
    // The first round ends at a poll, which starts the count afresh.
    _ = spend(POLL_PERIOD);
    _ = spend(POLL_PERIOD - 1);
}
