//! The options of an export. `unused.rs` says in which formats each would do nothing.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use flipcell_core::color::{Color, ColorDepth};
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::Mode;
use flipcell_core::geom::Size;
use flipcell_core::options::{NamedOptions, parse_rate, parse_switch, unknown_option};
use flipcell_core::scene::{Graphics, Scale};
use flipcell_core::time::Time;

/// All the options of an [`Export`](super::Export). Its methods set them one at a time.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct ExportOptions {
    /// Take a still of this moment, as in 1.5s or 250ms
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME", conflicts_with_all = ["from", "to"]))]
    pub at: Option<Time>,
    /// Start here
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME"))]
    pub from: Option<Time>,
    /// End here
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME"))]
    pub to: Option<Time>,
    /// Frames a second. Frames that have no delays are played at this rate [default: its own frames, or 30]
    #[cfg_attr(feature = "clap", arg(long, value_parser = parse_rate))]
    pub fps: Option<f64>,
    /// Fit it to this many cells. Text cannot shrink, and is cropped
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLSxROWS"))]
    pub size: Option<Size>,
    /// A cell's size in pixels [default: 8x16]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub cell: Option<Size>,
    /// dark, light, transparent or a colour [default: dark]
    #[cfg_attr(feature = "clap", arg(long))]
    pub background: Option<Background>,
    /// ascii, half, quadrant, sextant, octant or braille
    #[cfg_attr(feature = "clap", arg(long))]
    pub mode: Option<Mode>,
    /// With on, draw a picture in real pixels, at its full detail [default: as a scene file says, or off]
    #[cfg_attr(feature = "clap", arg(long, value_name = "WAY"))]
    pub graphics: Option<Graphics>,
    /// Mix the colours that --color 16 or 256 lacks
    #[cfg_attr(feature = "clap", arg(long))]
    pub dither: bool,
    /// truecolor, 256, 16 or none [default: truecolor]
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEPTH"))]
    pub color: Option<ColorDepth>,
    /// Let a scene file take text from under this folder, and not only from beside itself
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR"))]
    pub root: Option<PathBuf>,
    /// Overwrite the output even if it is one of the inputs
    #[cfg_attr(feature = "clap", arg(long))]
    pub force: bool,
    /// Scale by a factor, or to fit. The program has this flag among its options for opening
    #[cfg_attr(feature = "clap", arg(skip))]
    pub scale: Option<Scale>,
    /// Loop for ever, whatever the source does. The program has this flag among its options for opening
    #[cfg_attr(feature = "clap", arg(skip))]
    pub looped: bool,
}

impl NamedOptions for ExportOptions {
    const NAMES: &[&str] = &[
        "at",
        "from",
        "to",
        "fps",
        "size",
        "cell",
        "background",
        "mode",
        "graphics",
        "dither",
        "color",
        "root",
        "force",
        "scale",
        "loop",
    ];

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "at" => self.at = Some(value.parse()?),
            "from" => self.from = Some(value.parse()?),
            "to" => self.to = Some(value.parse()?),
            "fps" => self.fps = Some(parse_rate(value)?),
            "size" => self.size = Some(value.parse()?),
            "cell" => self.cell = Some(value.parse()?),
            "background" => self.background = Some(value.parse()?),
            "mode" => self.mode = Some(value.parse()?),
            "graphics" => self.graphics = Some(value.parse()?),
            "dither" => self.dither = parse_switch(name, value)?,
            "color" => self.color = Some(value.parse()?),
            "root" => self.root = Some(value.into()),
            "force" => self.force = parse_switch(name, value)?,
            "scale" => self.scale = Some(value.parse()?),
            "loop" => self.looped = parse_switch(name, value)?,
            _ => return Err(unknown_option::<Self>(name)),
        }
        Ok(())
    }
}

/// What shows where the terminal's own background would. It parses from `dark`, `light`, `transparent` or a colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Background {
    /// Nearly black, with the dark theme's colours.
    #[default]
    Dark,
    /// White, with the light theme's colours.
    Light,
    /// Nothing, with the dark theme's colours. An SVG or a page has the light theme's too, and follows its viewer's.
    Transparent,
    /// An opaque colour, whose lightness picks the theme.
    Color(Color),
}

impl FromStr for Background {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_ascii_lowercase().as_str() {
            "dark" => Ok(Self::Dark),
            "light" => Ok(Self::Light),
            other => match other.parse() {
                Ok(Color::TRANSPARENT) => Ok(Self::Transparent),
                Ok(color) => Ok(Self::Color(color)),
                Err(error) => Err(Error::new(error.kind(), format!("{error}; or say dark, light or transparent"))),
            },
        }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dark => f.write_str("dark"),
            Self::Light => f.write_str("light"),
            Self::Transparent => f.write_str("transparent"),
            Self::Color(color) => color.fmt(f),
        }
    }
}
