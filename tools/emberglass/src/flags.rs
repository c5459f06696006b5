//! Flags that several subcommands take.

use crate::store;
use anyhow::{Result, bail};
use clap::Args;
use clap::builder::RangedI64ValueParser;
use emberglass_engine::device::Extent;
use emberglass_engine::{Cause, Content, Error, Gpu, Message, Options, Player, Scaling};
use emberglass_host::flags::{DeviceFlags, RulesFlags, one_of};
use emberglass_host::steam;
use emberglass_host::terminal::{self, one_line};
use emberglass_store::{Lease, Store};
use std::path::PathBuf;
use std::sync::Arc;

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
    /// The engine's options for a picture of this size. The images that they name stay in the store while the leases last.
    pub fn options(&self, content: &Content, size: Extent) -> Result<(Options, Vec<Lease>)> {
        let (choices, leases) = store::resolve_images(content, &self.choices)?;
        let options = Options {
            size,
            scaling: self.scaling,
            rules: self.rules.rules(),
            choices,
            assets: steam::assets(self.assets_dir.clone())?,
            images: Store::of_user().ok().map(|store| Arc::new(store) as _),
            ..Options::default()
        };
        Ok((options, leases))
    }
}

/// How content is played.
#[derive(Args)]
pub struct PlayerFlags {
    #[command(flatten)]
    content: ContentFlags,
    /// Draw what can be drawn when there are gaps, instead of refusing
    #[arg(long)]
    partial: bool,
    /// Print what scripts log
    #[arg(long)]
    console: bool,
    #[command(flatten)]
    pub device: DeviceFlags,
}

impl PlayerFlags {
    /// See [`ContentFlags::options`].
    pub fn options(&self, content: &Content, size: Extent) -> Result<(Options, Vec<Lease>)> {
        let (options, leases) = self.content.options(content, size)?;
        Ok((Options { partial: self.partial, ..options }, leases))
    }

    /// Passes on what scripts have thrown and, if that is asked for, what they have logged.
    pub fn relay_messages(&self, player: &mut Player) {
        for message in player.take_messages() {
            match message {
                Message::ScriptError(error) => terminal::note(format_args!("warning: {}", one_line(&error))),
                Message::Console(line) if self.console => terminal::note(format_args!("console: {}", one_line(&line))),
                Message::Console(_) => {}
            }
        }
    }
}

/// Makes a player, and lists its gaps on standard error.
pub fn start(gpu: &Gpu, content: &Content, options: &Options) -> Result<Player> {
    let player = match Player::new(gpu, content, options) {
        Err(refusal @ Error { cause: Cause::Gaps(_), .. }) => bail!("{refusal}\nAdd --partial to draw the rest."),
        player => player?,
    };
    terminal::note_gaps(&player.report().gaps);
    Ok(player)
}

/// The parser of `--fps`.
pub fn frame_rate() -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..=1000)
}

fn choice(text: &str) -> Result<String, &'static str> {
    text.contains('=').then(|| text.to_owned()).ok_or("expected NAME=VALUE")
}
