//! Places in the palette, and the rules that hold whatever colours fill them.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Eight shades of one hue, from dark to light.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Ramp {
    /// R0, indigo: sky and darkness.
    Night,
    /// R1, silver blue: clouds, rain, stars and chalk.
    Moon,
    /// R2, rust to amber: brass and warm light.
    Ember,
    /// R3, teal to cyan: glass, crystal and cool light.
    Glim,
    /// R4, violet: whatever is wrong.
    Void,
    /// R5, brown to parchment: soil, wood and bone.
    Earth,
    /// R6, grey: rock and iron.
    Stone,
    /// R7, green: living things.
    Moss,
}

impl Ramp {
    /// Every ramp, from R0.
    pub const ALL: [Self; 8] =
        [Self::Night, Self::Moon, Self::Ember, Self::Glim, Self::Void, Self::Earth, Self::Stone, Self::Moss];

    /// One of its shades. A shade past 7 gives the lightest.
    pub const fn shade(self, shade: u8) -> Ink {
        Ink(self as u8 * 8 + if shade > 7 { 7 } else { shade })
    }
}

impl fmt::Display for Ramp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// One of the 64 places in the palette: `ramp * 8 + shade`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ink(u8);

impl Ink {
    /// How many there are.
    pub const COUNT: usize = 64;
    /// The index that stands for no ink, in an indexed image.
    pub const TRANSPARENT_INDEX: u8 = 64;

    /// The ink with this index, if it is under 64.
    pub fn new(index: u8) -> Option<Self> {
        (usize::from(index) < Self::COUNT).then_some(Self(index))
    }

    /// Every ink, by index.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its index, from 0 to 63.
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Its ramp.
    pub const fn ramp(self) -> Ramp {
        Ramp::ALL[self.0 as usize / 8]
    }

    /// Its shade, from 0 (darkest) to 7.
    pub const fn shade(self) -> u8 {
        self.0 % 8
    }

    /// The ink that many shades lighter (darker, if negative), stopping at the ends of the ramp.
    pub const fn shifted(self, shades: i8) -> Self {
        self.ramp().shade(self.shade().saturating_add_signed(shades))
    }

    /// The outline beside this ink: two shades darker on the light side (top and left), and three elsewhere.
    pub const fn outline(self, light_side: bool) -> Self {
        self.shifted(if light_side { -2 } else { -3 })
    }

    /// The exposed top edge of a tile made of this ink.
    pub const fn highlight(self) -> Self {
        self.shifted(1)
    }

    /// Whether it is emissive unless a sprite's spec says otherwise.
    pub const fn glows(self) -> bool {
        matches!((self.ramp(), self.shade()), (Ramp::Ember | Ramp::Glim, 6..) | (Ramp::Moon, 7))
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.ramp(), self.shade())
    }
}
