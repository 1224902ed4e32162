//! Each command's own options.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use flipcell::effect::{Effect, EffectOptions};
use flipcell::export::{Background, ExportOptions};
use flipcell::term::DisplayOptions;
use flipcell::{ColorDepth, Mode, Size, Theme, Time};

use super::Starter;
use super::common::{Height, Source};
use super::values::{Button, button, frame_rate};

#[derive(Args)]
#[command(mut_arg("rows", |rows| rows.requires("inline")))]
pub struct Play {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub display: DisplayOptions,
    /// Play in a few rows at the cursor, and leave scrollback alone
    #[arg(long)]
    pub inline: bool,
    #[command(flatten)]
    pub height: Height,
    /// Reload whenever the file or its assets change, and show a timeline
    #[arg(long, conflicts_with = "inline")]
    pub watch: bool,
    /// End at any key, as a screensaver does
    #[arg(long, conflicts_with_all = ["inline", "watch"])]
    pub any_key: bool,
    /// Read lines from a named pipe, or - for stdin: an event's name, "message TEXT", "print TEXT", "set NAME VALUE", "skip" or JSON
    #[arg(long, value_name = "PIPE", requires = "inline")]
    pub events: Option<PathBuf>,
}

#[derive(Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub source: Source,
    /// The file to write: .gif, .apng, .png, .webp, .svg, .html, .mp4, .webm, .wav, .cast, .ans, .txt, .json or .mjs
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    #[command(flatten)]
    pub options: ExportOptions,
}

#[derive(Args)]
pub struct Info {
    #[command(flatten)]
    pub source: Source,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Extract {
    #[command(flatten)]
    pub source: Source,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Overwrite files in that folder that flipcell did not write, or that have been changed since
    #[arg(long)]
    pub force: bool,
    /// Let a scene file take text from under this folder, and not only from beside itself
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

#[derive(Args)]
pub struct New {
    /// The file to write. One that ends in .py or .mjs is a game [default: banner.toml or character.toml]
    pub file: Option<PathBuf>,
    /// What a scene file starts from [default: banner]
    #[arg(long, value_enum)]
    pub kind: Option<Starter>,
    /// Start from a copy of a built-in, such as pet:cat or demo:snow
    #[arg(long, value_name = "NAME", conflicts_with_all = ["kind", "logo", "title"])]
    pub from: Option<String>,
    /// Make the banner of this picture, such as an SVG or a PNG
    #[arg(long, value_name = "FILE")]
    pub logo: Option<PathBuf>,
    /// Write this in the banner, in large letters
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// The title's font: standard, block, pixel, or a FIGlet, TrueType or OpenType file [default: block]
    #[arg(long, requires = "title")]
    pub font: Option<PathBuf>,
}

#[derive(Args)]
pub struct Spin {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub display: DisplayOptions,
    #[command(flatten)]
    pub height: Height,
    /// Show this beside the picture
    #[arg(short, long, value_name = "TEXT")]
    pub message: Option<String>,
    /// The command and its arguments
    #[arg(last = true, required = true)]
    pub command: Vec<OsString>,
}

#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    pub source: Source,
    /// Whose state this is. Runs with the same id share their clock, states and variables
    #[arg(long, default_value = "default")]
    pub id: String,
    /// Send an event, such as start, wait, success or failure. It may be given many times
    #[arg(long, value_name = "EVENT")]
    pub send: Vec<String>,
    /// Write colours for this host
    #[arg(long, value_enum, default_value = "ansi")]
    pub format: StatusFormat,
    /// Only change the state, and print nothing
    #[arg(short, long, conflicts_with_all = ["format", "rows"])]
    pub quiet: bool,
    /// Take up to this many rows. In 1, a pet has its one-line form [default: 1 for tmux, and otherwise its own]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub rows: Option<u16>,
    /// ascii, half, quadrant, sextant, octant or braille
    #[arg(long)]
    pub mode: Option<Mode>,
    /// truecolor, 256, 16 or none [default: detected, even on a pipe]
    #[arg(long, value_name = "DEPTH")]
    pub color: Option<ColorDepth>,
    /// dark or light [default: FLIPCELL_THEME, or COLORFGBG]
    #[arg(long)]
    pub theme: Option<Theme>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum StatusFormat {
    /// Escape sequences
    Ansi,
    /// tmux's own styles, for its status bar
    Tmux,
    /// Escape sequences that take no room in bash's prompt
    Bash,
    /// Escape sequences that take no room in zsh's prompt
    Zsh,
}

#[derive(Args)]
pub struct GameArgs {
    /// The same seed gives the same levels [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Save the run to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Show a saved run
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "record"])]
    pub replay: Option<PathBuf>,
    #[command(flatten)]
    pub display: DisplayOptions,
}

#[derive(Args)]
pub struct Web {
    /// The game's cargo project
    #[arg(default_value = ".")]
    pub project: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Overwrite files in that folder that flipcell did not write, or that have been changed since
    #[arg(long)]
    pub force: bool,
    /// Build this one of the project's programs
    #[arg(long, value_name = "NAME")]
    pub bin: Option<String>,
    /// Build this example
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    pub example: Option<String>,
    /// Cargo features to turn on
    #[arg(long, value_name = "LIST")]
    pub features: Option<String>,
    /// The folder of the files that the game opens [default: the project's assets, if there is one]
    #[arg(long, value_name = "DIR")]
    pub assets: Option<PathBuf>,
    /// The page's title [default: the program's name]
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Give touch screens a button for this key, as in q=Fire. It may be given many times
    #[arg(long, value_name = "KEY=LABEL", value_parser = button)]
    pub button: Vec<Button>,
}

#[derive(Args)]
pub struct Fx {
    /// The effect
    #[arg(value_name = "NAME", value_parser = Effect::named, required_unless_present = "list")]
    pub effect: Option<Effect>,
    /// Text, or anything else that flipcell plays
    #[arg(default_value = "-")]
    pub file: PathBuf,
    /// Name the effects instead, one a line
    #[arg(long, exclusive = true)]
    pub list: bool,
    #[command(flatten)]
    pub options: EffectOptions,
    /// Write the text in large letters: standard, block, pixel, or a FIGlet, TrueType or OpenType file
    #[arg(long)]
    pub font: Option<PathBuf>,
    /// Play for ever
    #[arg(long = "loop")]
    pub looped: bool,
    /// Write a file instead, of any kind that export writes
    #[arg(short, long, value_name = "OUT", conflicts_with_all = ["motion", "theme", "mute", "sound"])]
    pub output: Option<PathBuf>,
    /// Write a still of this moment
    #[arg(long, value_name = "TIME", requires = "output")]
    pub at: Option<Time>,
    /// The file's frames a second [default: 30]
    #[arg(long, value_parser = frame_rate, requires = "output")]
    pub fps: Option<f64>,
    /// A cell's size in the file's pixels [default: 8x16]
    #[arg(long, value_name = "WxH", requires = "output")]
    pub cell: Option<Size>,
    /// The file's: dark, light, transparent or a colour [default: dark]
    #[arg(long, requires = "output")]
    pub background: Option<Background>,
    /// Let a scene file take text from under this folder, and not only from beside itself
    #[arg(long, value_name = "DIR", requires = "output")]
    pub root: Option<PathBuf>,
    /// Overwrite the output even if it is one of the inputs
    #[arg(long, requires = "output")]
    pub force: bool,
    #[command(flatten)]
    pub display: DisplayOptions,
}
