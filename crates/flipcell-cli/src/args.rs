//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use flipcell::effect::{Direction, Effect, Role};
use flipcell::export::Background;
use flipcell::game::Key;
use flipcell::import::Grid;
use flipcell::term::{Motion, Terminal};
use flipcell::{Color, ColorDepth, Graphics, Mode, Scale, Size, Theme, Time};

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
    /// Write a GIF, APNG, PNG, WebP, SVG, HTML page, video, WAV, asciicast, text or baked frames
    #[command(after_help = "Example:\n  flipcell export demo:mimic --clip attack --scale 2 -o bite.gif")]
    Export(Export),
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
    /// Start a scene file. It never overwrites
    #[command(after_help = "Example:\n  flipcell new pet.toml --kind character")]
    New {
        /// The file to write [default: banner.toml or character.toml]
        file: Option<PathBuf>,
        /// What to start from
        #[arg(long, value_enum, default_value_t = Starter::Banner)]
        kind: Starter,
    },
    /// Play an effect on text, as in: figlet hi | flipcell fx burn
    #[command(after_help = "Example:\n  echo hello | flipcell fx burn --font block")]
    Fx(Fx),
    /// Animate while a command runs
    #[command(after_help = "Example:\n  flipcell spin demo:mimic -- sleep 1")]
    Spin(Spin),
    /// Play Jetpack, a side-scroller
    #[command(after_help = "Example:\n  flipcell jetpack --seed 7 --record run.replay")]
    Jetpack(Game),
    /// Explore the Mimic's dungeon
    #[command(after_help = "Example:\n  flipcell dungeon --seed 7")]
    Dungeon(Game),
    /// Build a Rust game for the browser, as a folder of static files
    #[command(after_help = "Example:\n  flipcell web my-game -o public --assets my-game/assets --button q=Fire")]
    Web(Web),
    /// Take a short tour
    #[command(after_help = "Example:\n  flipcell demo --list")]
    Demo {
        /// Name the built-in files instead
        #[arg(long)]
        list: bool,
        #[command(flatten)]
        display: Display,
    },
    /// Report what this terminal can do, and draw a test card
    #[command(after_help = "Example:\n  flipcell doctor --color 256")]
    Doctor {
        #[command(flatten)]
        display: Display,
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
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Starter {
    Banner,
    Character,
}

/// A file, and how to read it.
#[derive(Args, Clone)]
pub struct Source {
    /// An image, a sprite file, text art, a folder of frames, a recording, a pet pack, a map, a scene file, a built-in such as demo:mimic, or - for stdin
    pub file: PathBuf,
    /// Use only this clip, or these frames, as in 6-11
    #[arg(long, value_name = "NAME")]
    pub clip: Option<String>,
    /// Cut a plain sheet into frames of this many pixels
    #[arg(long, value_name = "WxH")]
    pub grid: Option<Grid>,
    /// Pixels around the grid
    #[arg(long, value_name = "N", requires = "grid", default_value_t = 0, hide_default_value = true)]
    pub margin: u32,
    /// Pixels between the grid's frames
    #[arg(long, value_name = "N", requires = "grid", default_value_t = 0, hide_default_value = true)]
    pub spacing: u32,
    /// Wrap text art, or cut an asciicast, at this many columns
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=2000))]
    pub width: Option<u16>,
    /// Shorten an asciicast's pauses to this, as in 2s
    #[arg(long, value_name = "TIME")]
    pub idle_limit: Option<Time>,
    /// Show this level of an LDtk project, by its name or its number from 0 [default: the first]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Play this many times as fast
    #[arg(long, value_name = "FACTOR", value_parser = rate)]
    pub speed: Option<f64>,
    /// Play backwards
    #[arg(long)]
    pub reverse: bool,
    /// Play one cycle and end
    #[arg(long)]
    pub once: bool,
    /// Play for ever
    #[arg(long = "loop", conflicts_with = "once")]
    pub looped: bool,
    /// Scale by a factor, or to fit
    #[arg(long, value_name = "N|fit")]
    pub scale: Option<Scale>,
    /// Set one of a scene file's variables. It may be given many times
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<Assignment>,
}

#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

/// How things are drawn.
#[derive(Args, Clone, Copy)]
pub struct Display {
    /// ascii, half, quadrant, sextant, octant or braille
    #[arg(long)]
    pub mode: Option<Mode>,
    /// Real pixels: auto, on, off, kitty, sixel or iterm [default: FLIPCELL_GRAPHICS, or auto]
    #[arg(long, value_name = "WAY")]
    pub graphics: Option<Graphics>,
    /// Mix the colours that a terminal of 16 or 256 lacks
    #[arg(long)]
    pub dither: bool,
    /// truecolor, 256, 16 or none [default: detected]
    #[arg(long, value_name = "DEPTH")]
    pub color: Option<ColorDepth>,
    /// full, reduced or off [default: FLIPCELL_MOTION, or full]
    #[arg(long)]
    pub motion: Option<Motion>,
    /// dark or light [default: detected]
    #[arg(long)]
    pub theme: Option<Theme>,
    /// Make no sound [default: FLIPCELL_SOUND, and none over SSH]
    #[arg(long)]
    pub mute: bool,
    /// Make sound, even inline or over SSH
    #[arg(long, conflicts_with = "mute")]
    pub sound: bool,
}

impl Display {
    /// The terminal as detected, with these choices in place of what was found.
    pub fn terminal(self) -> Terminal {
        self.apply(Terminal::detect())
    }

    pub fn apply(self, mut terminal: Terminal) -> Terminal {
        if let Some(theme) = self.theme {
            terminal = terminal.with_theme(theme);
        }
        if let Some(graphics) = self.graphics {
            terminal = terminal.with_graphics(graphics);
        }
        if self.dither {
            terminal = terminal.with_dither(true);
        }
        if let Some(mode) = self.mode {
            terminal = terminal.with_mode(mode);
        }
        if let Some(color) = self.color {
            terminal = terminal.with_color(color);
        }
        if let Some(motion) = self.motion {
            terminal = terminal.with_motion(motion);
        }
        if self.mute || self.sound {
            terminal = terminal.with_sound(self.sound);
        }
        terminal
    }
}

/// How tall a picture is among other output.
#[derive(Args, Clone, Copy)]
pub struct Height {
    /// Let an inline picture take up to this many rows [default: its own, or fewer if it is very tall]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub rows: Option<u16>,
}

impl Height {
    pub fn apply(self, terminal: Terminal) -> Terminal {
        match self.rows {
            Some(rows) => terminal.with_rows(rows),
            None => terminal,
        }
    }
}

#[derive(Args)]
#[command(mut_arg("rows", |rows| rows.requires("inline")))]
pub struct Play {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub display: Display,
    /// Play in a few rows at the cursor, and leave scrollback alone
    #[arg(long)]
    pub inline: bool,
    #[command(flatten)]
    pub height: Height,
    /// Reload whenever the file or its assets change, and show a timeline
    #[arg(long, conflicts_with = "inline")]
    pub watch: bool,
    /// Read lines from a named pipe, or - for stdin: an event's name, "message TEXT", "print TEXT", "set NAME VALUE", "skip" or JSON
    #[arg(long, value_name = "PIPE", requires = "inline")]
    pub events: Option<PathBuf>,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    pub source: Source,
    /// The file to write: .gif, .apng, .png, .webp, .svg, .html, .mp4, .webm, .wav, .cast, .ans, .txt or .json
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Take a still of this moment, as in 1.5s or 250ms
    #[arg(long, value_name = "TIME", conflicts_with_all = ["from", "to"])]
    pub at: Option<Time>,
    /// Start here
    #[arg(long, value_name = "TIME")]
    pub from: Option<Time>,
    /// End here
    #[arg(long, value_name = "TIME")]
    pub to: Option<Time>,
    /// Frames a second, for what has no frames of its own [default: 30]
    #[arg(long, value_parser = rate)]
    pub fps: Option<f64>,
    /// Fit it to this many cells. Text cannot shrink, and is cropped
    #[arg(long, value_name = "COLSxROWS")]
    pub size: Option<Size>,
    /// A cell's size in pixels
    #[arg(long, value_name = "WxH", default_value = "8x16")]
    pub cell: Size,
    /// dark, light, transparent or a colour
    #[arg(long, default_value = "dark", value_parser = backdrop)]
    pub background: Backdrop,
    /// ascii, half, quadrant, sextant, octant or braille
    #[arg(long)]
    pub mode: Option<Mode>,
    /// With on, draw a picture in real pixels, at its full detail [default: as a scene file says, or off]
    #[arg(long, value_name = "WAY")]
    pub graphics: Option<Graphics>,
    /// Mix the colours that --color 16 or 256 lacks
    #[arg(long)]
    pub dither: bool,
    /// truecolor, 256, 16 or none
    #[arg(long, value_name = "DEPTH", default_value = "truecolor")]
    pub color: ColorDepth,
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
}

#[derive(Args)]
pub struct Spin {
    #[command(flatten)]
    pub source: Source,
    #[command(flatten)]
    pub display: Display,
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
pub struct Game {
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
    pub display: Display,
}

#[derive(Args)]
pub struct Web {
    /// The game's cargo project
    #[arg(default_value = ".")]
    pub project: PathBuf,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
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

#[derive(Clone)]
pub struct Button {
    pub key: Key,
    pub label: String,
}

fn button(text: &str) -> Result<Button, String> {
    let (key, label) = text.rsplit_once('=').ok_or("write a key, = and a label, as in --button q=Fire")?;
    let key = key.to_lowercase().parse().map_err(|error| format!("{error}, or a letter"))?;
    Ok(Button { key, label: label.into() })
}

fn assignment(text: &str) -> Result<Assignment, &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name, = and a value, as in --set name=Ada")?;
    Ok(Assignment { name: name.trim().into(), value: value.into() })
}

/// Reads a speed or a frame rate. A speed may be written as `2x`.
fn rate(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('x').parse() {
        Ok(rate) if (0.01..=1000.0).contains(&rate) => Ok(rate),
        _ => Err("write a number from 0.01 to 1000"),
    }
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
    #[arg(long)]
    pub list: bool,
    /// How long it takes, as in 1.5s
    #[arg(long, value_name = "TIME")]
    pub duration: Option<Time>,
    /// Write the text in large letters: standard, block, pixel or a FIGlet file
    #[arg(long)]
    pub font: Option<PathBuf>,
    /// in, out or loop [default: the effect's own]
    #[arg(long)]
    pub role: Option<Role>,
    /// right, left, down or up
    #[arg(long)]
    pub direction: Option<Direction>,
    /// The colours that it passes through, as in gold,#ff4060
    #[arg(long, value_delimiter = ',')]
    pub colors: Vec<Color>,
    /// Another number gives other chances
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Play for ever
    #[arg(long = "loop")]
    pub looped: bool,
    /// Write a file instead, of any kind that export writes
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Write a still of this moment
    #[arg(long, value_name = "TIME", requires = "output")]
    pub at: Option<Time>,
    /// The file's frames a second [default: 30]
    #[arg(long, value_parser = rate, requires = "output")]
    pub fps: Option<f64>,
    /// A cell's size in the file's pixels
    #[arg(long, value_name = "WxH", default_value = "8x16")]
    pub cell: Size,
    /// The file's: dark, light, transparent or a colour
    #[arg(long, default_value = "dark", value_parser = backdrop)]
    pub background: Backdrop,
    #[command(flatten)]
    pub display: Display,
}

#[derive(Clone, Copy)]
pub enum Backdrop {
    Named(Background),
    Color(Color),
}

fn backdrop(text: &str) -> Result<Backdrop, String> {
    let color = |_| text.parse().map(Backdrop::Color);
    text.parse()
        .map(Backdrop::Named)
        .or_else(color)
        .map_err(|error| format!("{error}; or say dark, light or transparent"))
}
