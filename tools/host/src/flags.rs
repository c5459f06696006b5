//! Flags that mean the same in every command.

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use emberglass_backends::Request;
use emberglass_engine::device::{Backend, Extent, Limits, Window};
use emberglass_engine::{Gpu, Rules};
use std::sync::Arc;

/// Which device to open.
#[derive(Args, Clone, Copy, Debug)]
pub struct DeviceFlags {
    /// The graphics API [default: Vulkan, unless only GLES has a hardware driver]
    #[arg(long, value_parser = one_of([("vulkan", Backend::Vulkan), ("gles", Backend::Gles)]))]
    pub backend: Option<Backend>,
    /// A cap on the device's abilities.
    #[command(flatten)]
    pub cap: LimitsFlag,
}

impl DeviceFlags {
    /// Opens the device, able to present to `window` if there is one.
    pub fn open(&self, window: Option<Arc<dyn Window>>) -> Result<Gpu> {
        let request = Request { backend: self.backend, limits: self.cap.limits, window, ..Request::default() };
        Ok(Gpu::new(emberglass_backends::open(&request)?))
    }
}

/// A cap on a device's abilities.
#[derive(Args, Clone, Copy, Debug)]
pub struct LimitsFlag {
    /// Hold the device to what a weaker one can do
    #[arg(long, value_parser = one_of([("webgl2", Limits::WEBGL2)]))]
    pub limits: Option<Limits>,
}

/// How much to optimise.
#[derive(Args, Clone, Copy, Debug)]
pub struct RulesFlags {
    /// Turn off the optimisations that change pixels
    #[arg(long)]
    pub exact: bool,
    /// Turn off every optimisation, and the memory budgets
    #[arg(long, conflicts_with = "exact")]
    pub reference: bool,
}

impl RulesFlags {
    /// The optimiser's rules.
    pub fn rules(&self) -> Rules {
        match (self.reference, self.exact) {
            (true, _) => Rules::REFERENCE,
            (_, true) => Rules::EXACT,
            _ => Rules::DEFAULT,
        }
    }
}

/// A parser of one word from a table, for types that know nothing of the command line.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    table: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.map(|(name, _)| name))
        .map(move |word| table.iter().find(|(name, _)| *name == word).expect("the word is from the table").1)
}

/// Parses `WxH`.
pub fn size(text: &str) -> Result<Extent, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|&side| side > 0);
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| Some(Extent::new(side(width)?, side(height)?)))
        .ok_or("expected a width and a height in pixels, such as 1920x1080")
}
