//! Calling into JavaScript, and what happens when that fails.

use rquickjs::function::IntoArgs;
use rquickjs::{FromJs, Function, IntoJs};

use super::{Outcome, Run};
use crate::js::{Thrown, take_rejections};
use crate::script::Callback;
use crate::watch::Breach;
use crate::{Fatal, ScriptError};

/// The errors that one VM reports. The rest are dropped.
const MAX_ERRORS: usize = 256;

impl<'js> Run<'_, 'js> {
    /// Calls an export of `main.js`.
    pub(super) fn call<R: FromJs<'js>>(&self, name: &str, arguments: impl IntoArgs<'js>) -> rquickjs::Result<R> {
        self.main.get::<_, Function>(name)?.call(arguments)
    }

    /// Calls an export of `main.js` that runs no script, and so should not throw.
    pub(super) fn ask<R: FromJs<'js>>(&self, name: &str, arguments: impl IntoArgs<'js>) -> Outcome<R> {
        self.require(self.call(name, arguments))
    }

    pub(super) fn require<R>(&self, result: rquickjs::Result<R>) -> Outcome<R> {
        result.or_else(|error| {
            let thrown = Thrown::of_error(self.ctx, &error);
            self.check_limits(None, std::slice::from_ref(&thrown))?;
            Err(Fatal::Engine(thrown.message))
        })
    }

    /// Calls back those of `scripts` that export `callback` with their field's value, which the result replaces.
    pub(super) fn drive(&mut self, scripts: &[usize], callback: Callback) -> Outcome {
        self.dispatch(scripts, callback, "drive", |_| Ok(()))
    }

    /// Calls back those of `scripts` that export `callback`, each with an event of its own.
    pub(super) fn notify<E: IntoJs<'js>>(
        &mut self,
        scripts: &[usize],
        callback: Callback,
        event: impl Fn(&Self) -> Outcome<E>,
    ) -> Outcome {
        self.dispatch(scripts, callback, "notify", event)
    }

    /// Runs code of a script, and then the promise jobs that it leaves. Gives `None` when the code throws.
    pub(super) fn attempt<R>(
        &mut self,
        script: usize,
        code: impl FnOnce(&Self) -> rquickjs::Result<R>,
    ) -> Outcome<Option<R>> {
        let mut thrown = Vec::new();
        let result = code(self).map_err(|error| thrown.push(Thrown::of_error(self.ctx, &error))).ok();
        loop {
            self.check_limits(Some(script), &thrown)?;
            thrown.drain(..).for_each(|thrown| self.report(script, thrown));
            thrown = match self.ctx.drain_jobs() {
                Ok(()) => take_rejections(self.ctx),
                Err(job) => vec![
                    job.into_value(self.ctx).map_or_else(|error| Thrown::of_error(self.ctx, &error), Thrown::of_value),
                ],
            };
            if thrown.is_empty() {
                return self.check_limits(Some(script), &[]).map(|()| result);
            }
        }
    }

    fn dispatch<E: IntoJs<'js>>(
        &mut self,
        scripts: &[usize],
        callback: Callback,
        through: &str,
        event: impl Fn(&Self) -> Outcome<E>,
    ) -> Outcome {
        for &number in scripts {
            if self.state.scripts.get(&number).is_some_and(|script| script.callbacks.contains(&callback)) {
                let arguments = (number, callback.name(), event(self)?);
                if self.attempt(number, |run| run.call::<()>(through, arguments))?.is_none() {
                    self.state
                        .scripts
                        .entry(number)
                        .and_modify(|script| script.callbacks.retain(|other| *other != callback));
                }
            }
        }
        Ok(())
    }

    fn check_limits(&self, script: Option<usize>, thrown: &[Thrown]) -> Outcome {
        let host = &self.state.host;
        if thrown.iter().any(Thrown::is_out_of_memory) {
            host.watch.trip(Breach::Memory);
        }
        let script = || script.and_then(|number| self.state.scripts.get(&number));
        host.watch.check(|| {
            script().map_or("the scene's scripts".into(), |script| host.world.borrow().describe(&script.field))
        })
    }

    fn report(&mut self, number: usize, thrown: Thrown) {
        let (line, message) = (thrown.line(number), thrown.message);
        if let Some(script) = self.state.scripts.get(&number)
            && self.state.reported.len() < MAX_ERRORS
            && self.state.reported.insert((number, line, message.clone()))
        {
            let field = script.field.clone();
            self.errors.push(ScriptError {
                script: self.state.host.world.borrow().describe(&field),
                field,
                line,
                message,
            });
        }
    }
}
