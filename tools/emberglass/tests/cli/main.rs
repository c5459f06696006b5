//! The command, as a user runs it.

mod compile;
mod desk;
mod inputs;
mod inspect;
mod play;
mod refusals;
mod render;
mod scene;
#[path = "../../../capture/tests/capture/server.rs"]
mod sound_server;
mod store;
