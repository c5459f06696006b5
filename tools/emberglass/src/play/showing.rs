//! One window and the player that fills it.

use super::Play;
use super::listener::Listener;
use super::pacer::Pacer;
use super::storage::Storage;
use anyhow::{Context, Result};
use emberglass_engine::device::Extent;
use emberglass_engine::{Cause, Content, Error, Options, Player, Step, Surface, Worker};
use emberglass_host::Input;
use emberglass_host::terminal::{self, one_line};
use emberglass_store::Lease;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::PhysicalSize;
use winit::event::{MouseButton, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::Window;

/// Planning takes a while, so the picture is stretched until the window has kept its size for this long.
const SETTLING_TIME: Duration = Duration::from_millis(150);
/// A window that has not been asked for its frame for this long is out of sight.
const UNSEEN_AFTER: Duration = Duration::from_secs(1);

pub struct Showing {
    player: Player,
    surface: Surface,
    window: Arc<Window>,
    pacer: Pacer,
    listener: Listener,
    storage: Option<Storage>,
    _leases: Vec<Lease>,
    size: Extent,
    /// When the window last changed size, unless the player has followed since.
    resized_at: Option<Instant>,
    pointer: [f32; 2],
    is_pressed: bool,
    /// The button has gone down since the last frame, however briefly.
    was_pressed: bool,
    is_covered: bool,
    /// Whether a frame is waiting for the compositor, which asks for none while the window is out of sight.
    is_frame_waiting: bool,
}

impl Showing {
    pub fn open(
        events: &ActiveEventLoop,
        flags: &Play,
        input: &Input,
        content: &Content,
        worker: Worker,
    ) -> Result<Self> {
        let title = match content.title() {
            "" => "Emberglass".to_owned(),
            title => format!("{} - Emberglass", one_line(title)),
        };
        // X11 has 16 bits for a side. The player refuses whatever the device cannot draw.
        let side = |side: u32| side.min(i16::MAX as u32);
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(PhysicalSize::new(side(flags.size.width), side(flags.size.height)))
            .with_visible(false);
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        let size = extent(window.inner_size());
        let gpu = flags.player.device.open(Some(window.clone()))?;
        let (options, leases) = flags.player.options(content, size)?;
        let warn = |failure: &anyhow::Error| {
            terminal::note(format_args!("warning: scripts will not be remembered: {failure:#}"))
        };
        let (storage, stored) = Storage::open(input).inspect_err(warn).ok().unzip();
        let start = Step { local_time: local_time(), ..Step::default() };
        let options =
            Options { seed: start.local_time.to_bits(), storage: stored.unwrap_or_default(), worker, start, ..options };
        let mut player = crate::flags::start(&gpu, content, &options)?;
        let surface = gpu.surface(window.clone(), size)?;

        player.draw()?;
        window.set_visible(true);
        window.request_redraw();
        Ok(Self {
            player,
            surface,
            window,
            pacer: Pacer::new(flags.fps, Instant::now()),
            listener: Listener::new(content),
            storage,
            _leases: leases,
            size,
            resized_at: None,
            pointer: Step::default().pointer,
            is_pressed: false,
            was_pressed: false,
            is_covered: false,
            is_frame_waiting: true,
        })
    }

    pub fn handle(&mut self, event: &WindowEvent) -> Result<()> {
        match *event {
            WindowEvent::RedrawRequested => {
                self.window.pre_present_notify();
                self.player.present(&self.surface)?;
                self.is_frame_waiting = false;
            }
            WindowEvent::Resized(size) if size.width > 0 && size.height > 0 => {
                (self.size, self.resized_at) = (extent(size), Some(Instant::now()));
                self.surface.resize(self.size)?;
                self.window.request_redraw();
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer =
                    [position.x as f32 / self.size.width as f32, position.y as f32 / self.size.height as f32];
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                self.is_pressed = state.is_pressed();
                self.was_pressed |= self.is_pressed;
            }
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            _ => {}
        }
        Ok(())
    }

    /// Draws a frame if one is due, and says how long to sleep.
    pub fn tick(&mut self, flags: &Play) -> Result<ControlFlow> {
        if self.player.is_quarantined() {
            self.listener.stop();
            return Ok(ControlFlow::Wait);
        }
        if self.is_covered || self.is_frame_waiting {
            let unseen_at = self.pacer.due() + UNSEEN_AFTER;
            if self.is_covered || Instant::now() >= unseen_at {
                self.listener.stop();
            }
            return Ok(if self.listener.is_recording() {
                ControlFlow::WaitUntil(unseen_at)
            } else {
                ControlFlow::Wait
            });
        }
        let played = self.play();
        flags.player.relay_messages(&mut self.player);
        self.storage.iter_mut().for_each(|storage| storage.update(self.player.take_storage()));
        match played {
            Err(stop @ Error { cause: Cause::Script(_), .. }) => terminal::note(format_args!("error: {stop}")),
            played => played?,
        }
        Ok(ControlFlow::WaitUntil(self.pacer.due()))
    }

    /// Asks for a frame when one is due, and draws one when it is ready.
    fn play(&mut self) -> Result<(), Error> {
        let mut has_changed = false;
        if let Some(elapsed) = self.pacer.start_frame(Instant::now()) {
            has_changed = self.follow_size();
            self.player.advance(&Step {
                seconds: elapsed.as_secs_f64(),
                pointer: self.pointer,
                is_pressed: std::mem::take(&mut self.was_pressed) || self.is_pressed,
                spectrum: self.listener.advance(elapsed.as_secs_f32()),
                local_time: local_time(),
            })?;
        }
        if self.player.draw()?.is_some() || has_changed {
            self.is_frame_waiting = true;
            self.window.request_redraw();
        }
        Ok(())
    }

    /// Returns whether the picture has a new size.
    fn follow_size(&mut self) -> bool {
        if self.resized_at.take_if(|resized_at| resized_at.elapsed() >= SETTLING_TIME).is_none() {
            return false;
        }
        let before = self.player.size();
        let warn =
            |refusal: &Error| terminal::note(format_args!("warning: stretching the picture from {before}: {refusal}"));
        self.player.resize(self.size).inspect_err(warn).is_ok()
    }
}

fn extent(size: PhysicalSize<u32>) -> Extent {
    Extent::new(size.width, size.height)
}

/// The clock on the wall, as [`Step::local_time`] counts it.
fn local_time() -> f64 {
    chrono::Local::now().naive_local().and_utc().timestamp_millis() as f64 / 1e3
}
