//! The `emberglass` command. Each subcommand is a module with its flags and a `run` method.

mod compile;
mod flags;
mod inspect;
mod play;
mod render;
mod store;

use clap::Parser;
use std::process::ExitCode;

/// Plays living pictures on small GPUs
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 refused or failed, 2 wrong usage.")]
enum Command {
    /// Play in a window, until it is closed or Escape is pressed
    Play(play::Play),
    /// Draw a picture or an animation into a file
    Render(render::Render),
    /// List what cannot be drawn, what is substituted and what can be set
    Inspect(inspect::Inspect),
    /// Compile a painting to a package, or convert a package between its encodings
    Compile(compile::Compile),
    /// Keep pictures of your own for scenes to use
    #[command(subcommand)]
    Store(store::StoreCommand),
}

fn main() -> ExitCode {
    emberglass_host::terminal::conclude(match Command::parse() {
        Command::Play(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Inspect(command) => command.run(),
        Command::Compile(command) => command.run(),
        Command::Store(command) => command.run(),
    })
}
