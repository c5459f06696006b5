//! The `lanternforge` command. Each subcommand is a struct of flags with a `run` method.

mod commands;

use anyhow::Result;
use clap::{Parser, Subcommand};
use emberglass_palette::Palette;
use std::path::PathBuf;
use std::process::ExitCode;

/// Turns generated images into palette-locked sprites
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 done, 1 refused or failed, 2 wrong usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// 64 lines of rrggbb, in place of the built-in palette
    #[arg(long, global = true, value_name = "FILE")]
    palette: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a sprite, its meta file and a report from an image, or from each image in a folder
    Clean(commands::Clean),
    /// Recover the true pixels of an image, in its own colours, keyed and cropped
    Snap(commands::Snap),
    /// List every broken rule in a folder of assets
    Check(commands::Check),
    /// Build the lighting table
    Lut(commands::Lut),
    /// Show a sprite among tiles, lit through the table
    Preview(commands::Preview),
    /// Lay out a folder of sprites on one sheet
    Sheet(commands::Sheet),
}

fn run(Arguments { command, palette }: Arguments) -> Result<()> {
    let palette = commands::read_or_default(palette.as_deref(), Palette::parse)?;
    match command {
        Command::Clean(command) => command.run(&palette),
        Command::Snap(command) => command.run(),
        Command::Check(command) => command.run(&palette),
        Command::Lut(command) => command.run(&palette),
        Command::Preview(command) => command.run(&palette),
        Command::Sheet(command) => command.run(&palette),
    }
}

fn main() -> ExitCode {
    run(Arguments::parse()).inspect_err(commands::complain).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
