//! The numbers that change between frames, and how often each image changes with them.

use crate::{Draw, Geometry, Graph, Op};
use std::fmt;
use std::ops::Range;

/// One [`Input`] of a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InputId(u32);

impl InputId {
    /// Its position among [`Inputs::all`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How often an input changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// Now and then, as when a sprite sheet moves to its next frame or a script sets a value.
    Event,
    /// As often as every frame.
    Frame,
}

/// The values that an input can take. The optimiser relies on this, so the owner must keep to it.
#[derive(Clone, Debug, PartialEq)]
pub enum Domain {
    /// Each float lies between these two.
    Between(f32, f32),
    /// The floats can be anything, and are usually not far from these.
    Around(Vec<f32>),
    /// Nothing is known of them.
    Any,
    /// The floats together are one of these.
    States(Vec<Vec<f32>>),
}

/// A run of floats in the input table that change together.
#[derive(Clone, Debug)]
pub struct Input {
    /// Where it lies in the table.
    pub floats: Range<u32>,
    /// How often it changes.
    pub clock: Clock,
    /// What it can be.
    pub domain: Domain,
}

impl Input {
    /// [`Self::floats`], ready to slice a table.
    pub fn span(&self) -> Range<usize> {
        self.floats.start as usize..self.floats.end as usize
    }
}

/// The layout of the table of floats that the graph's owner fills before each frame.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    all: Vec<Input>,
}

impl Inputs {
    /// Reserves `len` floats, and returns where they lie.
    pub fn add(&mut self, len: u32, clock: Clock, domain: Domain) -> Range<u32> {
        let floats = self.floats()..self.floats() + len;
        self.all.push(Input { floats: floats.clone(), clock, domain });
        floats
    }

    /// The length of the table.
    pub fn floats(&self) -> u32 {
        self.all.last().map_or(0, |input| input.floats.end)
    }

    /// Every input, in the table's order.
    pub fn all(&self) -> &[Input] {
        &self.all
    }

    /// The input that holds a float of the table.
    pub fn holding(&self, float: u32) -> InputId {
        InputId(self.all.partition_point(|input| input.floats.end <= float) as u32)
    }

    fn rate_of(&self, floats: impl IntoIterator<Item = u32>) -> Rate {
        floats.into_iter().fold(Rate::Never, |rate, float| {
            let id = self.holding(float);
            rate.or(&match self.all[id.index()].clock {
                Clock::Event => Rate::On(vec![id]),
                Clock::Frame => Rate::Frame,
            })
        })
    }
}

/// When an image has to be drawn again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rate {
    /// Once for each plan.
    Never,
    /// When one of these slow inputs, which are sorted, changes.
    On(Vec<InputId>),
    /// In every frame in which anything changes.
    Frame,
}

impl Rate {
    /// The rate of something that changes whenever either does.
    pub(crate) fn or(self, other: &Self) -> Self {
        match (self, other) {
            (Self::Frame, _) | (_, Self::Frame) => Self::Frame,
            (rate, Self::Never) => rate,
            (Self::Never, rate) => rate.clone(),
            (Self::On(mut inputs), Self::On(more)) => {
                inputs.extend(more);
                inputs.sort_unstable();
                inputs.dedup();
                Self::On(inputs)
            }
        }
    }
}

impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Never => "never",
            Self::On(_) => "change",
            Self::Frame => "frame",
        })
    }
}

impl Graph {
    /// The rate of every image.
    pub(crate) fn rates(&self) -> Vec<Rate> {
        let mut rates = Vec::with_capacity(self.len());
        self.extend_rates(&mut rates);
        rates
    }

    /// Brings `rates` up to date with the nodes that were added since it was last extended.
    pub(crate) fn extend_rates(&self, rates: &mut Vec<Rate>) {
        for id in self.ids().skip(rates.len()) {
            rates.push(match &self[id].op {
                Op::Texture(texture) => self.inputs.rate_of(texture.page.input().into_iter().chain(texture.revision)),
                Op::Undefined | Op::Clear(_) => Rate::Never,
                Op::History => Rate::Frame,
                Op::Copy(source) => rates[source.index()].clone(),
                Op::Draw { onto, draw } => self.rate_of_draw(draw, rates).or(&rates[onto.index()]),
            });
        }
    }

    /// The rate of what a draw adds, whatever lies under it.
    pub(crate) fn rate_of_draw(&self, draw: &Draw, rates: &[Rate]) -> Rate {
        let own = match draw.geometry {
            Geometry::Quad(_) => self.inputs.rate_of(draw.inputs()),
            Geometry::Instances(_) => Rate::Frame,
        };
        draw.textures.iter().fold(own, |rate, texture| rate.or(&rates[texture.image.index()]))
    }
}
