//! A queue's timestamps as nanoseconds.

#[derive(Clone, Copy)]
pub struct Timer {
    /// The bits that count. Intel's 36 wrap about once an hour.
    mask: u64,
    tick_ns: f64,
}

impl Timer {
    /// A queue with no valid bits has no timestamps.
    pub fn new(valid_bits: u32, tick_ns: f32) -> Option<Self> {
        (valid_bits > 0).then(|| Self { mask: u64::MAX >> (u64::BITS - valid_bits), tick_ns: tick_ns.into() })
    }

    /// The time of `stamp` in a frame that began at `first`. Scaling the difference keeps it exact on a clock that has
    /// run for longer than a float can count, and keeps it rising across a wrap.
    pub fn nanoseconds(self, first: u64, stamp: u64) -> u64 {
        let scale = |ticks: u64| (ticks as f64 * self.tick_ns) as u64;
        scale(first).saturating_add(scale(stamp.wrapping_sub(first) & self.mask))
    }
}

#[cfg(test)]
mod tests {
    use super::Timer;

    #[test]
    fn spans_survive_a_wrap_and_a_large_count() {
        let span = |timer: Timer, first, last| timer.nanoseconds(first, last) - timer.nanoseconds(first, first);
        assert_eq!(span(Timer::new(36, 80.0).unwrap(), (1 << 36) - 2, 3), 400);
        assert_eq!(span(Timer::new(64, 1.0).unwrap(), 1 << 60, (1 << 60) + 7), 7);
    }
}
