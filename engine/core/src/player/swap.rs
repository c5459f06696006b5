//! Replacing one generation by another without ever losing the picture.
//!
//! Each stage borrows the old player, so nothing can advance it meanwhile, and dropping a stage goes back to it.

use super::Player;
use crate::render::Sealing;
use crate::{Content, Error, Options, Surface};
use std::ops::ControlFlow;

/// A player whose histories are being copied to memory. It has given nothing up yet.
#[must_use]
pub struct Freezing<'a> {
    player: &'a mut Player,
    /// `None` if there is nothing to copy, because it is frozen already or will never play again.
    sealing: Option<Sealing>,
}

/// A player that holds its picture and its textures, with its histories sealed in memory and no other target.
///
/// If this is dropped, the player thaws when it next draws.
#[must_use]
pub struct Frozen<'a>(&'a mut Player);

/// A candidate that has drawn and shown its first frame. Dropping this rolls back.
#[must_use]
pub struct Trial<'a> {
    old: &'a mut Player,
    surface: Option<&'a Surface>,
    candidate: Option<Player>,
}

impl Player {
    /// Replaces the content. `save` runs once the new content has been shown; if anything fails, the old plays on.
    pub fn replace<E: From<Error>>(
        &mut self,
        content: &Content,
        options: &Options,
        surface: Option<&Surface>,
        save: impl FnOnce(&Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let trial = self.freeze()?.wait()?.try_out(content, options, surface)?;
        save(trial.candidate())?;
        trial.accept();
        Ok(())
    }

    /// Starts to make room for a candidate.
    pub fn freeze(&mut self) -> Result<Freezing<'_>, Error> {
        let must_seal = self.snapshots.is_none() && !self.is_quarantined();
        let sealing = self.named(must_seal.then(|| self.planned.renderer.seal()).transpose())?;
        Ok(Freezing { player: self, sealing })
    }

    /// On failure it stays frozen, with nothing lost.
    pub(super) fn thaw(&mut self) -> Result<(), Error> {
        if let Some(snapshots) = self.snapshots.as_ref().filter(|_| self.quarantine.is_none()) {
            let restored = self.planned.renderer.restore(snapshots);
            self.named(restored)?;
            self.snapshots = None;
        }
        Ok(())
    }
}

impl<'a> Freezing<'a> {
    /// Releases the player's targets if every history has arrived, and otherwise gives itself back.
    pub fn poll(mut self) -> Result<ControlFlow<Frozen<'a>, Self>, Error> {
        if let Some(sealing) = &mut self.sealing {
            let Some(snapshots) = self.player.named(sealing.poll())? else { return Ok(ControlFlow::Continue(self)) };
            self.player.snapshots = Some(snapshots);
        }
        self.player.planned.renderer.release_scratch(true);
        Ok(ControlFlow::Break(Frozen(self.player)))
    }

    /// Blocks until the player is frozen. A browser cannot block, and must [`poll`](Self::poll).
    pub fn wait(mut self) -> Result<Frozen<'a>, Error> {
        loop {
            self.player.named(self.player.gpu.wait_idle())?;
            match self.poll()? {
                ControlFlow::Break(frozen) => return Ok(frozen),
                ControlFlow::Continue(freezing) => self = freezing,
            }
        }
    }
}

impl<'a> Frozen<'a> {
    /// The frozen player, which can still [`redraw`](Player::redraw).
    pub fn player(&self) -> &Player {
        self.0
    }

    /// Restores the player's targets now. On failure it stays frozen, and tries again when it next draws.
    pub fn thaw(self) -> Result<(), Error> {
        self.0.thaw()
    }

    /// Loads a candidate, draws its first frame, and shows that in `surface`. On failure the old picture is up again.
    pub fn try_out(
        self,
        content: &Content,
        options: &Options,
        surface: Option<&'a Surface>,
    ) -> Result<Trial<'a>, Error> {
        let mut candidate = Player::new(&self.0.gpu, content, options)?;
        candidate.draw()?;
        candidate.named(candidate.gpu.wait_idle())?;
        let mut trial = Trial { old: self.0, surface, candidate: None };
        surface.map(|surface| candidate.present(surface)).transpose()?;
        trial.candidate = Some(candidate);
        Ok(trial)
    }
}

impl Trial<'_> {
    /// The new player.
    pub fn candidate(&self) -> &Player {
        self.candidate.as_ref().expect("a trial has its candidate until it ends")
    }

    /// Puts the candidate in the old player's place. It cannot fail.
    pub fn accept(mut self) {
        self.surface = None;
        if let Some(candidate) = self.candidate.take() {
            *self.old = candidate;
        }
    }

    /// Releases the candidate, shows the old picture again and thaws the old player, saying so if either fails.
    pub fn roll_back(mut self) -> Result<(), Error> {
        self.show_old().and(self.old.thaw())
    }

    fn show_old(&mut self) -> Result<(), Error> {
        self.candidate = None;
        self.surface.take().filter(|_| self.old.published.is_some()).map_or(Ok(()), |surface| self.old.redraw(surface))
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        // The old player shows its picture with its next present anyway.
        let _ = self.show_old();
    }
}
