//! Options that several commands take.

use std::path::PathBuf;

use clap::Args;
use flipcell::import::Grid;
use flipcell::term::{Motion, Terminal};
use flipcell::{Color, ColorDepth, Graphics, Mode, Scale, Theme, Time};

use super::values::{Assignment, assignment, rate};
use crate::unused_flag;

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
    /// Make an image's pixels of this colour transparent, as in magenta
    #[arg(long, value_name = "COLOR")]
    pub transparent: Option<Color>,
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
    /// Refuses choices that cancel each other.
    fn check(self) -> flipcell::Result<()> {
        if self.dither && matches!(self.color, Some(ColorDepth::TrueColor | ColorDepth::None)) {
            return Err(unused_flag("dither", "it needs --color 16 or 256"));
        }
        if self.mode.is_some() && !matches!(self.graphics, None | Some(Graphics::Auto | Graphics::Off)) {
            return Err(unused_flag("graphics", "--mode asks for characters"));
        }
        Ok(())
    }

    /// The terminal as detected, with these choices in place of what was found.
    pub fn terminal(self) -> flipcell::Result<Terminal> {
        self.apply(Terminal::detect())
    }

    pub fn apply(self, mut terminal: Terminal) -> flipcell::Result<Terminal> {
        self.check()?;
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
        Ok(terminal)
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
