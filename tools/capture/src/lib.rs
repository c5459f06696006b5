//! Listens to what the default sound output plays, through PulseAudio or PipeWire's PulseAudio service.
//!
//! It records only an output's monitor, and never a microphone.

mod connection;
mod hearing;
mod monitor;

use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use emberglass_audio::Spectrum;
use hearing::Hearing;
use pulseaudio::protocol::ProtocolError;

/// How long to wait before asking again for a server that is missing or has failed.
const RETRY_PERIOD: Duration = Duration::from_secs(2);

/// Why nothing can be heard. It displays as a note for the user.
#[derive(Debug, thiserror::Error)]
#[error("playing without sound: {0}")]
pub struct Silence(#[from] Fault);

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("there is no PulseAudio or PipeWire server")]
    NoServer,
    #[error("cannot reach the sound server at {0}: {1}")]
    Unreachable(PathBuf, std::io::Error),
    #[error("the sound server has no output to listen to")]
    NoOutput,
    #[error("the sound server offered something other than the output's monitor")]
    WrongSource,
    #[error("the sound server ended the recording")]
    Ended,
    #[error("the sound server failed: {0}")]
    Protocol(#[from] ProtocolError),
    #[error("the connection to the sound server failed: {0}")]
    Io(#[from] std::io::Error),
}

/// Records for as long as it exists. Drop it when playing pauses.
pub struct Capture {
    shared: Arc<Shared>,
    /// Dropping this wakes the thread from its wait between attempts.
    _alive: mpsc::Sender<()>,
}

#[derive(Default)]
struct Shared(Mutex<State>);

#[derive(Default)]
struct State {
    hearing: Hearing,
    /// The thread's connection, through which its read can be interrupted.
    socket: Option<UnixStream>,
    is_stopped: bool,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Capture {
    /// Starts to listen to the user's server, on a thread of its own. It returns at once.
    ///
    /// While there is no server the spectrum is silent. `note` is called from that thread, the first time only.
    pub fn start(note: impl FnOnce(Silence) + Send + 'static) -> Self {
        Self::spawn(pulseaudio::socket_path_from_env, note)
    }

    /// Like [`start`](Self::start), for the server at this socket.
    pub fn start_at(socket: PathBuf, note: impl FnOnce(Silence) + Send + 'static) -> Self {
        Self::spawn(move || Some(socket.clone()), note)
    }

    /// The spectrum of what is playing now, for a frame that comes `seconds` after the one before.
    pub fn advance(&mut self, seconds: f32) -> Spectrum {
        self.shared.lock().hearing.advance(seconds)
    }

    fn spawn(
        find_socket: impl Fn() -> Option<PathBuf> + Send + 'static,
        note: impl FnOnce(Silence) + Send + 'static,
    ) -> Self {
        let (shared, (alive, dropped)) = (Arc::<Shared>::default(), mpsc::channel());
        let capture = Self { shared: shared.clone(), _alive: alive };
        let mut note = Some(note);
        std::thread::spawn(move || {
            loop {
                let outcome = find_socket().ok_or(Fault::NoServer).and_then(|socket| monitor::listen(&socket, &shared));
                let mut state = shared.lock();
                state.socket = None;
                if state.is_stopped {
                    return;
                }
                drop(state);
                let Err(fault) = outcome else { continue };
                if let Some(note) = note.take() {
                    note(fault.into());
                }
                if dropped.recv_timeout(RETRY_PERIOD) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
        });
        capture
    }
}

impl Drop for Capture {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.is_stopped = true;
        // The server ends a client's streams with its connection.
        _ = state.socket.take().map(|socket| socket.shutdown(Shutdown::Both));
    }
}
