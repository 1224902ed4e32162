//! The command line.

mod commands;
mod common;
mod values;

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueEnum};
use flipcell::term::DisplayOptions;

pub use commands::{ExportArgs, Extract, Fx, GameArgs, Info, New, Play, Spin, Status, StatusFormat, Web};
pub use common::Source;
pub use values::Assignment;

/// Play, embed and export terminal animations
#[derive(Parser)]
#[command(name = "flipcell", version, after_help = "Example:\n  flipcell demo")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play an image, a sprite file, text art or a scene file. Press ? for the keys
    #[command(after_help = "Example:\n  flipcell play demo:showcase")]
    Play(Play),
    /// Write a GIF, APNG, PNG, WebP, SVG, HTML page, video, WAV, asciicast, text, baked frames or a JavaScript module
    #[command(after_help = "Example:\n  flipcell export demo:mimic --clip attack --scale 2 -o bite.gif")]
    Export(ExportArgs),
    /// Show a file's size, frames and clips
    #[command(after_help = "Example:\n  flipcell info demo:mimic --json")]
    Info(Info),
    /// Write a file's frames at their own size, as 0000.png or 0000.txt
    #[command(after_help = "Example:\n  flipcell extract demo:mimic -o frames")]
    Extract(Extract),
    /// Find the mistakes in scene files
    #[command(after_help = "Example:\n  flipcell check demo:banner")]
    Check {
        /// The files to check
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Start a scene file, or a game in Python or JavaScript. It never overwrites
    #[command(
        after_help = "Examples:\n  flipcell new banner.toml --title Acme\n  flipcell new mine.toml --from pet:cat\n  flipcell new game.py"
    )]
    New(New),
    /// Play an effect on text, as in: figlet hi | flipcell fx burn
    #[command(after_help = "Example:\n  echo hello | flipcell fx burn --font block")]
    Fx(Fx),
    /// Animate while a command runs
    #[command(after_help = "Example:\n  flipcell spin demo:mimic -- sleep 1")]
    Spin(Spin),
    /// Print a mascot as it is now, for a status bar or a prompt. Its state is kept between runs
    #[command(after_help = "Example:\n  flipcell status pet:cat --id build --send failure --rows 1")]
    Status(Status),
    /// Play Jetpack, a side-scroller
    #[command(after_help = "Example:\n  flipcell jetpack --seed 7 --record run.replay")]
    Jetpack(GameArgs),
    /// Explore the Mimic's dungeon
    #[command(after_help = "Example:\n  flipcell dungeon --seed 7")]
    Dungeon(GameArgs),
    /// Build a Rust game for the browser, as a folder of static files
    #[command(after_help = "Example:\n  flipcell web my-game -o public --assets my-game/assets --button q=Fire")]
    Web(Web),
    /// Take a short tour
    #[command(after_help = "Example:\n  flipcell demo --list")]
    Demo {
        /// Name the built-in files instead
        #[arg(long, conflicts_with = "DisplayOptions")]
        list: bool,
        #[command(flatten)]
        display: DisplayOptions,
    },
    /// Report what this terminal can do, and draw a test card
    #[command(after_help = "Example:\n  flipcell doctor --color 256")]
    Doctor {
        #[command(flatten)]
        display: DisplayOptions,
    },
    /// Print the JSON Schema of scene files, for editors
    #[command(after_help = "Example:\n  flipcell schema > scene.schema.json")]
    Schema,
    /// Print shell completions
    #[command(after_help = "Example:\n  flipcell completions bash > flipcell.bash")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  flipcell man > flipcell.1")]
    Man {
        /// Write a page for every command into this folder instead
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
        /// Overwrite files in that folder that flipcell did not write, or that have been changed since
        #[arg(long, requires = "output")]
        force: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Starter {
    Banner,
    Character,
}
