//! The live sound of a scene that uses it.

use emberglass_capture::Capture;
use emberglass_engine::Content;
use emberglass_engine::audio::Spectrum;
use emberglass_host::terminal;
use std::sync::Once;

pub struct Listener {
    is_wanted: bool,
    capture: Option<Capture>,
}

impl Listener {
    pub fn new(content: &Content) -> Self {
        Self { is_wanted: content.uses_audio(), capture: None }
    }

    /// A frame's spectrum. Recording starts with the first frame, and again with the first after [`Self::stop`].
    pub fn advance(&mut self, seconds: f32) -> Spectrum {
        static NOTED: Once = Once::new();
        let start = || Capture::start(|silence| NOTED.call_once(|| terminal::note(format_args!("note: {silence}"))));
        if self.is_wanted { self.capture.get_or_insert_with(start).advance(seconds) } else { Spectrum::SILENCE }
    }

    pub fn is_recording(&self) -> bool {
        self.capture.is_some()
    }

    pub fn stop(&mut self) {
        self.capture = None;
    }
}
