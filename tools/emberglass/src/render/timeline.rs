//! A player on a clock that jumps from frame to frame.

use super::soundtrack::Soundtrack;
use anyhow::Result;
use emberglass_engine::{Picture, Player, Step};

pub struct Timeline {
    pub player: Player,
    soundtrack: Option<Soundtrack>,
    pointer: [f32; 2],
    now: f64,
}

impl Timeline {
    pub fn new(player: Player, soundtrack: Option<Soundtrack>, pointer: [f32; 2]) -> Self {
        Self { player, soundtrack, pointer, now: 0.0 }
    }

    /// Plays a frame that nobody sees. It is drawn only if later frames depend on it.
    pub fn pass_through(&mut self, time: f64) -> Result<()> {
        self.advance_to(time)?;
        if self.player.has_feedback() {
            self.player.draw()?;
        }
        Ok(())
    }

    /// Plays a frame, and returns it.
    pub fn picture_at(&mut self, time: f64) -> Result<Picture> {
        self.advance_to(time)?;
        self.player.draw()?;
        Ok(self.player.readback()?.wait()?)
    }

    fn advance_to(&mut self, time: f64) -> Result<()> {
        // A slow frame rate needs several steps a frame.
        loop {
            let next = time.min(self.now + Step::MOST_SECONDS);
            let mut step = Step { seconds: next - self.now, pointer: self.pointer, ..Step::default() };
            step.local_time += next;
            if let Some(soundtrack) = &mut self.soundtrack {
                step.spectrum = soundtrack.spectrum_at(next, step.seconds)?;
            }
            self.player.advance(&step)?;
            self.now = next;
            if next >= time {
                return Ok(());
            }
        }
    }
}
