//! The fixed vocabulary of motions that a package may name.

mod table;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
pub use table::Behavior;

use crate::Cause;
use crate::check::{Place, ensure, within};

/// The values of a behaviour's parameters, by name.
pub type Params = BTreeMap<String, f64>;

/// What one version of a behaviour is, and what it takes.
#[derive(Debug)]
pub struct Schema {
    /// The name that its versions share.
    pub name: &'static str,
    /// A change of motion is a new version. Old versions stay as they are.
    pub version: u32,
    /// What it moves.
    pub role: Role,
    /// What it reads besides its parameters.
    pub needs: Needs,
    /// Exactly the parameters that a package must give.
    pub params: &'static [Param],
    /// The source of a brush that the built-in registry takes for it.
    pub brush: &'static str,
}

/// What a behaviour moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// The marks of a stroke.
    Mark,
    /// The photograph, under a mask.
    Warp,
    /// A whole image.
    Alive,
}

/// What a behaviour reads besides its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// Nothing more.
    Nothing,
    /// A point to turn about.
    Center,
    /// The stroke's path.
    Path,
    /// The photograph.
    Photo,
}

/// One number that tunes a behaviour.
#[derive(Debug)]
pub struct Param {
    /// Its name in a package, in camel case.
    pub name: &'static str,
    /// What it measures.
    pub unit: Unit,
    /// The values that are safe to draw. A brush's own `@ui` bounds are narrower.
    pub envelope: RangeInclusive<f64>,
}

/// What a parameter measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Cycles a second.
    Hertz,
    /// Seconds.
    Seconds,
    /// Canvas pixels, or canvas pixels a second.
    Pixels,
    /// A plain number.
    Ratio,
}

impl Behavior {
    /// The behaviour with this name and version, if it has this role.
    pub fn find(name: &str, version: u32, role: Role) -> Result<Self, Cause> {
        let is_it = |behavior: &Self| behavior.schema().name == name && behavior.schema().version == version;
        let found = Self::ALL.iter().copied().find(is_it);
        let found = found.ok_or_else(|| Cause::Invalid(format!("there is no behaviour {name}@{version}")))?;
        found.require_role(role).map(|()| found)
    }

    pub(crate) fn require_role(self, role: Role) -> Result<(), Cause> {
        ensure!(self.schema().role == role, "{self} has the role {}, not {role}", self.schema().role);
        Ok(())
    }

    /// Refuses a parameter that is missing, foreign to this version, or outside its envelope.
    pub fn check(self, params: &Params) -> Result<(), Cause> {
        let expected = self.schema().params;
        for name in params.keys() {
            ensure!(expected.iter().any(|param| param.name == name), "{self} has no parameter {name:?}");
        }
        expected.iter().try_for_each(|Param { name, envelope, .. }| match params.get(*name) {
            Some(&value) => within(name, value, envelope).at(self),
            None => Err(Cause::Invalid(format!("{self} lacks the parameter {name:?}"))),
        })
    }
}

impl Param {
    /// The brush's constant that sets it: `TWINKLE_RATE` for `twinkleRate`.
    pub fn constant(&self) -> String {
        let spell = |letter: char| letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter]);
        self.name.chars().flat_map(spell).collect::<String>().to_ascii_uppercase()
    }
}

impl fmt::Display for Behavior {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}@{}", self.schema().name, self.schema().version)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
