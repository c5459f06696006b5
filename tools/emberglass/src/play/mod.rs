//! `emberglass play`: content in a window.

mod listener;
mod pacer;
mod showing;
mod storage;

use crate::flags::{INPUT_HELP, PlayerFlags, frame_rate};
use anyhow::{Result, anyhow};
use clap::Args;
use emberglass_engine::device::Extent;
use emberglass_engine::{Content, Worker};
use emberglass_host::{DEFAULT_DEMO, Input, flags};
use showing::Showing;
use std::path::PathBuf;
use std::sync::Arc;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop, EventLoopProxy};
use winit::keyboard::{Key, NamedKey};
use winit::window::WindowId;

#[derive(Args)]
pub struct Play {
    #[arg(help = format!("{INPUT_HELP} [default: hologram]"))]
    input: Option<PathBuf>,
    /// The size that the window opens at
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = flags::size)]
    size: Extent,
    /// The most frames a second
    #[arg(long, value_name = "N", default_value = "30", value_parser = frame_rate())]
    fps: u16,
    #[command(flatten)]
    player: PlayerFlags,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let input = self.input.as_deref().map_or(Ok(DEFAULT_DEMO), Input::resolve)?;
        let content = input.open()?;
        let events = EventLoop::new().map_err(|error| {
            // winit puts the place in its own source before the cause.
            let error = error.to_string();
            let cause = error.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
            let cause = cause.map_or(error.as_str(), |(_, cause)| cause);
            anyhow!("cannot open a window: {cause}\nWithout a display, use `emberglass render`.")
        })?;
        let mut application =
            Application { flags: self, input, content, proxy: events.create_proxy(), showing: None, outcome: Ok(()) };
        events.run_app(&mut application)?;
        application.outcome
    }
}

/// Passes events to the window, and ends at the first error.
struct Application {
    flags: Play,
    input: Input,
    content: Content,
    /// Wakes the loop from another thread.
    proxy: EventLoopProxy<()>,
    showing: Option<Showing>,
    outcome: Result<()>,
}

impl Application {
    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            self.stop(events);
        }
    }

    /// The surface must go while the display is still connected.
    fn stop(&mut self, events: &ActiveEventLoop) {
        self.showing = None;
        events.exit();
    }
}

impl ApplicationHandler for Application {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let proxy = self.proxy.clone();
        let worker = Worker::Waking(Arc::new(move || _ = proxy.send_event(())));
        let opened = Showing::open(events, &self.flags, &self.input, &self.content, worker);
        let opened = opened.map(|showing| self.showing = Some(showing));
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested
            | WindowEvent::Destroyed
            | WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(NamedKey::Escape), state: ElementState::Pressed, .. },
                is_synthetic: false,
                ..
            } => self.stop(events),
            event => {
                let handled = self.showing.as_mut().map_or(Ok(()), |showing| showing.handle(&event));
                self.stop_on_error(events, handled);
            }
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(showing) = &mut self.showing else { return };
        let ticked = showing.tick(&self.flags).map(|flow| events.set_control_flow(flow));
        self.stop_on_error(events, ticked);
    }

    fn exiting(&mut self, events: &ActiveEventLoop) {
        self.stop(events);
    }
}
