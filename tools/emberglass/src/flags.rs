//! Flags that several subcommands take.

use anyhow::{Result, bail};
use clap::Args;
use clap::builder::RangedI64ValueParser;
use emberglass_engine::device::Extent;
use emberglass_engine::{Cause, Content, Error, Gpu, Options, Player, Scaling};
use emberglass_host::flags::{DeviceFlags, RulesFlags, one_of};
use emberglass_host::{steam, terminal};
use std::path::PathBuf;

/// The help line of every INPUT.
pub const INPUT_HELP: &str = "A project's folder, project.json or .pkg; a Workshop id; or the name of a demo";

/// How content is read and framed.
#[derive(Args)]
pub struct ContentFlags {
    /// Give a user property a value; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = choice)]
    choices: Vec<String>,
    /// What to do when the content and the picture differ in shape
    #[arg(long, default_value = "fill")]
    #[arg(value_parser = one_of([("fill", Scaling::Fill), ("fit", Scaling::Fit), ("stretch", Scaling::Stretch)]))]
    scaling: Scaling,
    /// Wallpaper Engine's assets folder [default: Steam's, if there is one]
    #[arg(long, value_name = "DIR")]
    assets_dir: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFlags,
}

impl ContentFlags {
    /// The engine's options for a picture of this size.
    pub fn options(&self, size: Extent) -> Result<Options> {
        Ok(Options {
            size,
            scaling: self.scaling,
            rules: self.rules.rules(),
            choices: self.choices.clone(),
            assets: steam::assets(self.assets_dir.clone())?,
            ..Options::default()
        })
    }
}

/// How content is played.
#[derive(Args)]
pub struct PlayerFlags {
    #[command(flatten)]
    content: ContentFlags,
    /// Draw what can be drawn when there are gaps, instead of refusing
    #[arg(long)]
    pub partial: bool,
    #[command(flatten)]
    pub device: DeviceFlags,
}

impl PlayerFlags {
    /// Makes a player, and lists its gaps on standard error.
    pub fn start(&self, gpu: &Gpu, content: &Content, size: Extent, seed: u64) -> Result<Player> {
        let options = Options { partial: self.partial, seed, ..self.content.options(size)? };
        let player = match Player::new(gpu, content, &options) {
            Err(refusal @ Error { cause: Cause::Gaps(_), .. }) => bail!("{refusal}\nAdd --partial to draw the rest."),
            player => player?,
        };
        terminal::note_gaps(&player.report().gaps);
        Ok(player)
    }
}

/// The parser of `--fps`.
pub fn frame_rate() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=1000)
}

fn choice(text: &str) -> Result<String, &'static str> {
    text.contains('=').then(|| text.to_owned()).ok_or("expected NAME=VALUE")
}
