//! Who does the backstage work: the caller, or a thread of its own. One request is out at a time.

use super::thread::Thread;
use super::{Backstage, Brief, Packet, Request};
use crate::scene::assets::Library;
use crate::scene::stage::Stage;
use crate::{Accountant, Cause, Options, Worker};
use emberglass_formats::scene::ObjectKind;
use std::sync::Arc;

pub(in crate::scene) struct Crew {
    hands: Hands,
    has_scripts: bool,
    is_busy: bool,
}

enum Hands {
    /// With the packet that has not been taken yet.
    Caller(Box<(Backstage, Option<Packet>)>),
    /// With whether the caller waits for it.
    Thread(Thread, bool),
}

impl Crew {
    pub fn new(stage: &Stage, library: Library, options: &Options, accountant: &Accountant) -> Result<Self, Cause> {
        let has_scripts = emberglass_script::has_scripts(&stage.source, library.files.as_ref());
        let has_text = stage.scene.objects.iter().any(|object| matches!(object.kind, ObjectKind::Text(_)));
        let (stage, accountant, storage) = (stage.clone(), accountant.clone(), options.storage.clone());
        let brief =
            Brief { stage, library, accountant, has_scripts, seed: options.seed, storage, watch: Default::default() };
        let hands = match &options.worker {
            Worker::Waking(wake) if has_scripts || has_text => {
                Hands::Thread(Thread::start(brief, Arc::clone(wake))?, false)
            }
            // Only a thread can be walked away from when a script will not stop.
            _ if has_scripts && !cfg!(target_family = "wasm") => {
                Hands::Thread(Thread::start(brief, Arc::new(|| ()))?, true)
            }
            _ => Hands::Caller(Box::new((Backstage::new(brief)?, None))),
        };
        Ok(Self { hands, has_scripts, is_busy: false })
    }

    pub fn has_scripts(&self) -> bool {
        self.has_scripts
    }

    /// Whether a packet is still to be received.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn send(&mut self, request: Request) -> Result<(), Cause> {
        match &mut self.hands {
            Hands::Caller(caller) => caller.1 = Some(caller.0.run(request)?),
            Hands::Thread(thread, _) => thread.send(request)?,
        }
        self.is_busy = true;
        Ok(())
    }

    pub fn receive(&mut self, must_wait: bool) -> Result<Option<Packet>, Cause> {
        let packet = match &mut self.hands {
            _ if !self.is_busy => None,
            Hands::Caller(caller) => caller.1.take(),
            Hands::Thread(thread, waits) => thread.receive(must_wait || *waits)?,
        };
        self.is_busy &= packet.is_none();
        Ok(packet)
    }
}
