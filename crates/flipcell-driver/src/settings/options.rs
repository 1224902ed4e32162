//! The options that say how things are drawn in a terminal.

use flipcell_core::color::{ColorDepth, Theme};
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::Mode;
use flipcell_core::options::{NamedOptions, parse_count, parse_switch, unknown_option};
use flipcell_core::scene::Graphics;

use super::{Motion, Settings};

/// A user's choices of how things are drawn. Those that are left out stay as they were detected.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct DisplayOptions {
    /// ascii, half, quadrant, sextant, octant or braille
    #[cfg_attr(feature = "clap", arg(long))]
    pub mode: Option<Mode>,
    /// Real pixels: auto, on, off, kitty, sixel or iterm [default: FLIPCELL_GRAPHICS, or auto]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WAY"))]
    pub graphics: Option<Graphics>,
    /// Mix the colours that a terminal of 16 or 256 lacks
    #[cfg_attr(feature = "clap", arg(long))]
    pub dither: bool,
    /// truecolor, 256, 16 or none [default: detected]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEPTH"))]
    pub color: Option<ColorDepth>,
    /// full, reduced or off [default: FLIPCELL_MOTION, or full]
    #[cfg_attr(feature = "clap", arg(long))]
    pub motion: Option<Motion>,
    /// dark or light [default: detected]
    #[cfg_attr(feature = "clap", arg(long))]
    pub theme: Option<Theme>,
    /// Make no sound [default: FLIPCELL_SOUND, and none over SSH]
    #[cfg_attr(feature = "clap", arg(long))]
    pub mute: bool,
    /// Make sound, even inline or over SSH
    #[cfg_attr(feature = "clap", arg(long, conflicts_with = "mute"))]
    pub sound: bool,
    /// How many rows a picture may take among other output. Only some of the program's commands have this flag
    #[cfg_attr(feature = "clap", arg(skip))]
    pub rows: Option<u16>,
}

impl NamedOptions for DisplayOptions {
    const NAMES: &[&str] = &["mode", "graphics", "dither", "color", "motion", "theme", "mute", "sound", "rows"];

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "mode" => self.mode = Some(value.parse()?),
            "graphics" => self.graphics = Some(value.parse()?),
            "dither" => self.dither = parse_switch(name, value)?,
            "color" => self.color = Some(value.parse()?),
            "motion" => self.motion = Some(value.parse()?),
            "theme" => self.theme = Some(value.parse()?),
            "mute" => self.mute = parse_switch(name, value)?,
            "sound" => self.sound = parse_switch(name, value)?,
            "rows" => self.rows = Some(parse_count(name, value)?),
            _ => return Err(unknown_option::<Self>(name)),
        }
        Ok(())
    }
}

impl Settings {
    /// Takes each option that has been given, in place of what was detected.
    ///
    /// # Errors
    /// If one option cancels another.
    pub fn with_options(mut self, options: &DisplayOptions) -> Result<Self> {
        if options.dither && matches!(options.color, Some(ColorDepth::TrueColor | ColorDepth::None)) {
            return Err(Error::unused_option("dither", "it needs --color 16 or 256"));
        }
        if options.mode.is_some() && !matches!(options.graphics, None | Some(Graphics::Auto | Graphics::Off)) {
            return Err(Error::unused_option("graphics", "--mode asks for characters"));
        }
        if let Some(theme) = options.theme {
            self = self.with_theme(theme);
        }
        if let Some(graphics) = options.graphics {
            self = self.with_graphics(graphics);
        }
        if options.dither {
            self = self.with_dither(true);
        }
        if let Some(mode) = options.mode {
            self = self.with_mode(mode);
        }
        if let Some(color) = options.color {
            self = self.with_color(color);
        }
        if let Some(motion) = options.motion {
            self = self.with_motion(motion);
        }
        if options.mute || options.sound {
            self = self.with_sound(options.sound);
        }
        if let Some(rows) = options.rows {
            self = self.with_rows(rows);
        }
        Ok(self)
    }
}
