//! What `clean` tells an artist.

use emberglass_palette::Ink;
use glam::IVec2;
use std::fmt;

/// Something about a finished sprite that deserves a look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// The input has no grid.
    NotPixelArt,
    /// The input's cells did not fit.
    Shrunk {
        /// The cells of the largest frame.
        size: IVec2,
        /// The frame, less its outline.
        room: IVec2,
    },
    /// The input fitted only without its own outline.
    OutlineRedrawn,
    /// Some clusters of colour ended on one ink.
    Merged {
        /// The clusters.
        from: usize,
        /// The inks inside the outline.
        to: usize,
    },
    /// A part that is too slight to read, at this pixel of the output.
    Thin(IVec2),
    /// The sprite's median shade is within one of the tiles' behind it.
    LowContrast {
        /// The sprite's median shade.
        sprite: u8,
        /// The tiles'.
        tiles: u8,
    },
    /// A bright violet, which the palette keeps for what is wrong.
    Violet(Ink),
    /// The colour of light, on a pixel that is not emissive.
    Unlit(Ink),
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotPixelArt => write!(out, "not pixel art: resized by area average"),
            Self::Shrunk { size, room } => {
                write!(out, "{}x{} cells do not fit in {}x{}: resized by area average", size.x, size.y, room.x, room.y)
            }
            Self::OutlineRedrawn => write!(out, "its own outline was redrawn, to fit the frame"),
            Self::Merged { from, to } => write!(out, "colours merged: {from} became {to}"),
            Self::Thin(at) => write!(out, "thin feature at pixel ({}, {})", at.x, at.y),
            Self::LowContrast { sprite, tiles } => {
                write!(out, "low contrast: mostly shade {sprite}, against tiles of shade {tiles}")
            }
            Self::Violet(ink) => write!(out, "{ink} is reserved for things that are wrong"),
            Self::Unlit(ink) => write!(out, "{ink} signals light, but is on pixels that are not emissive"),
        }
    }
}
