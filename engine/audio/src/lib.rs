//! Turns sound into the spectrum that scenes listen to.

mod analyzer;
mod leveler;
mod spectrum;
mod transform;

pub use analyzer::{Analyzer, SAMPLE_RATES, UnsupportedRate};
pub use spectrum::{BANDS, Channel, Spectrum};
