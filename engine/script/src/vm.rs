//! The virtual machine.

use emberglass_formats::files::Files;
use serde_json::Value;

use crate::{Fatal, Output, Request, Setup};

/// Whether `scene.json`, or the material of one of its images, has a script.
pub fn has_scripts(scene: &Value, _files: &dyn Files) -> bool {
    scene.to_string().contains("\"script\":")
}

/// A scene's scripts and their state. It stays on the thread that made it.
pub struct Vm(std::marker::PhantomData<*const ()>);

impl Vm {
    /// Prepares a scene's scripts. None of them runs yet.
    pub fn new(_setup: Setup) -> Result<Self, Fatal> {
        Ok(Self(std::marker::PhantomData))
    }

    /// Runs one frame, after the load sequence if it is the first. After a failure, every run gives that failure.
    pub fn run(&mut self, _request: &Request) -> Result<Output, Fatal> {
        Err(Fatal::Engine("scripts do not run yet".into()))
    }
}
