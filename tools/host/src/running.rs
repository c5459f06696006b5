//! Child processes that do not outlive a failure.

/// A process that is ended when this is dropped, unless it has ended already.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
