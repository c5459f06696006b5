//! `zones.json`: the strata, each with its own darkness.

use crate::{Cause, Ramp, from_json, require};
use serde::Deserialize;

/// One stratum.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a zone: an object with name, ambient, dark_ramp and ramps")]
pub struct Zone {
    /// What people call it.
    pub name: String,
    /// The light that is there without any lamp, in linear RGB.
    pub ambient: [f64; 3],
    /// The ramp that unlit things fade to. The file gives its number.
    #[serde(deserialize_with = "ramp_by_number")]
    pub dark_ramp: Ramp,
    /// The ramps of its terrain, the main one first. Never empty.
    pub ramps: Vec<Ramp>,
}

fn ramp_by_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Ramp, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    let ramp = Ramp::ALL.into_iter().find(|&ramp| value.as_f64() == Some(f64::from(ramp as u8)));
    ramp.ok_or_else(|| serde::de::Error::custom(format!("dark_ramp is {value}, not a number from 0 to 7")))
}

/// The seven zones, from the surface down. The default is Emberglass's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Zones([Zone; Self::COUNT]);

impl Default for Zones {
    fn default() -> Self {
        Self::parse(include_bytes!("../data/zones.json")).expect("the built-in zones are valid")
    }
}

impl Zones {
    /// How many there are.
    pub const COUNT: usize = 7;

    /// Reads an array of seven zones.
    pub fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        let zones: Vec<Zone> = from_json(bytes)?;
        let zones = <[Zone; Self::COUNT]>::try_from(zones)
            .map_err(|zones| Cause::Invalid(format!("there must be 7 zones, and there are {}", zones.len())))?;
        for (number, Zone { name, ambient, ramps, .. }) in zones.iter().enumerate() {
            require(ambient.iter().all(|&light| light >= 0.0), || format!("zone `{name}`: ambient is negative"))?;
            require(!ramps.is_empty(), || format!("zone `{name}`: ramps is empty"))?;
            require(zones[..number].iter().all(|zone| zone.name != *name), || format!("two zones are named `{name}`"))?;
        }
        Ok(Self(zones))
    }
}

impl std::ops::Deref for Zones {
    type Target = [Zone; Self::COUNT];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
