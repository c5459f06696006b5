//! When frames are due.

use std::time::{Duration, Instant};

pub struct Pacer {
    interval: Duration,
    last: Instant,
    due: Instant,
}

impl Pacer {
    /// The first frame is due at `now`.
    pub fn new(fps: u16, now: Instant) -> Self {
        Self { interval: Duration::from_secs(1) / fps.into(), last: now, due: now }
    }

    pub fn due(&self) -> Instant {
        self.due
    }

    /// Starts a frame if one is due, and returns the time since the one before.
    pub fn start_frame(&mut self, now: Instant) -> Option<Duration> {
        if now < self.due {
            return None;
        }
        // Waking a little late must not lower the rate, and frames that were missed must not come in a burst.
        let on_the_beat = self.due + self.interval;
        self.due = if on_the_beat > now { on_the_beat } else { now + self.interval };
        Some(now - std::mem::replace(&mut self.last, now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_beat_and_drops_missed_frames() {
        let start = Instant::now();
        let mut pacer = Pacer::new(10, start);
        let frames = [0, 99, 103, 200, 950, 1000, 1050]
            .map(|ms| pacer.start_frame(start + Duration::from_millis(ms)).map(|step| step.as_millis()));
        assert_eq!(frames, [Some(0), None, Some(103), Some(97), Some(750), None, Some(100)]);
    }
}
