//! The backstage on a thread of its own, which sleeps between requests.

use super::{Backstage, Brief, Packet, Request};
use crate::Cause;
use emberglass_script::Fatal;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// The VM stops a script well before this, except inside the few operations that it cannot interrupt.
const PATIENCE: Duration = Duration::from_millis(900);

/// How often a caller that is waiting anyway looks at the watch.
const GLANCE: Duration = Duration::from_millis(50);

/// Says since when scripts have been running, if they are.
#[derive(Default)]
pub(super) struct Watch(Mutex<Option<Instant>>);

impl Watch {
    pub fn time<T>(&self, run: impl FnOnce() -> T) -> T {
        // A browser has no such clock, and no thread to abandon.
        let set = |since| *self.0.lock().unwrap_or_else(PoisonError::into_inner) = since;
        set((!cfg!(target_family = "wasm")).then(Instant::now));
        let result = run();
        set(None);
        result
    }

    fn is_overdue(&self) -> bool {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).is_some_and(|since| since.elapsed() > PATIENCE)
    }
}

pub(super) struct Thread {
    requests: Option<SyncSender<Request>>,
    packets: Receiver<Result<Packet, Cause>>,
    watch: Arc<Watch>,
}

fn ended() -> Cause {
    Cause::Worker("it has ended".into())
}

impl Thread {
    pub fn start(brief: Brief, wake: Arc<dyn Fn() + Send + Sync>) -> Result<Self, Cause> {
        let ((requests, inbox), (outbox, packets)) = (sync_channel(1), sync_channel(1));
        let watch = Arc::clone(&brief.watch);
        let work = move || {
            let mut backstage = Backstage::new(brief).map_err(Some);
            for request in inbox {
                let backstage = backstage.as_mut().map_err(|failure| failure.take().unwrap_or_else(ended));
                if outbox.send(backstage.and_then(|backstage| backstage.run(request))).is_ok() {
                    wake();
                }
            }
        };
        thread::Builder::new().name("backstage".into()).spawn(work).map_err(|it| Cause::Worker(it.to_string()))?;
        Ok(Self { requests: Some(requests), packets, watch })
    }

    pub fn send(&self, request: Request) -> Result<(), Cause> {
        self.requests.as_ref().and_then(|requests| requests.send(request).ok()).ok_or_else(ended)
    }

    pub fn receive(&self, waits: bool) -> Result<Option<Packet>, Cause> {
        loop {
            match self.packets.recv_timeout(if waits { GLANCE } else { Duration::ZERO }) {
                Ok(packet) => return packet.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Err(ended()),
                Err(_) if self.watch.is_overdue() => {
                    return Err(Fatal::Time { script: "a script".into(), limit: PATIENCE }.into());
                }
                Err(_) if !waits => return Ok(None),
                Err(_) => {}
            }
        }
    }
}

impl Drop for Thread {
    /// Waits for the thread to end and so return its charges, unless a script holds it.
    fn drop(&mut self) {
        self.requests = None;
        while self.packets.recv_timeout(GLANCE).err() != Some(RecvTimeoutError::Disconnected)
            && !self.watch.is_overdue()
        {}
    }
}
