//! Whether scripts have passed a limit.

use std::cell::Cell;
use std::time::Duration;

use web_time::Instant;

use crate::{Fatal, Limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Breach {
    Time,
    Memory,
}

/// Times a run. A breach is for good.
pub(crate) struct Watch {
    pub limits: Limits,
    started: Cell<(Instant, Option<Duration>)>,
    breach: Cell<Option<Breach>>,
}

/// A busy or suspended machine must not count against a script.
#[cfg(unix)]
fn processor_time() -> Option<Duration> {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok()
}

#[cfg(not(unix))]
fn processor_time() -> Option<Duration> {
    None
}

impl Watch {
    pub fn new(limits: Limits) -> Self {
        Self { limits, started: Cell::new((Instant::now(), processor_time())), breach: Cell::new(None) }
    }

    pub fn restart(&self) {
        self.started.set((Instant::now(), processor_time()));
    }

    pub fn trip(&self, breach: Breach) {
        self.breach.set(self.breach.get().or(Some(breach)));
    }

    /// Whether scripts must stop. The processor's clock is a system call, so it is asked only after the wall's.
    pub fn is_breached(&self) -> bool {
        let (wall, processor) = self.started.get();
        let spent = || processor_time().zip(processor).map(|(now, start)| now.saturating_sub(start));
        if self.breach.get().is_none()
            && wall.elapsed() > self.limits.time
            && spent().is_none_or(|spent| spent > self.limits.time)
        {
            self.trip(Breach::Time);
        }
        self.breach.get().is_some()
    }

    /// Fails after a breach, and blames the script that `name` gives.
    pub fn check(&self, name: impl FnOnce() -> String) -> Result<(), Fatal> {
        match self.is_breached().then(|| self.breach.get()).flatten() {
            None => Ok(()),
            Some(Breach::Time) => Err(Fatal::Time { script: name(), limit: self.limits.time }),
            Some(Breach::Memory) => Err(Fatal::Memory { script: name(), limit: self.limits.memory }),
        }
    }
}
