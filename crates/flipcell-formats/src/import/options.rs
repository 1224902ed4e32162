//! The options that say how a file is read, and how it plays.

use flipcell_core::animation::Show;
use flipcell_core::color::Color;
use flipcell_core::error::{Error, Result};
use flipcell_core::options::{NamedOptions, parse_count, parse_rate, parse_switch, unknown_option};
use flipcell_core::scene::Scale;
use flipcell_core::time::Time;

use super::{Grid, Importer};

/// How a file is read, and how it plays. [`configure`](Self::configure) does the first, and [`adjust`](Self::adjust)
/// the second.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct OpenOptions {
    /// Use only this clip, or these frames, as in 6-11
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub clip: Option<String>,
    /// Cut a plain sheet into frames of this many pixels
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH"))]
    pub grid: Option<Grid>,
    /// Pixels around the grid
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", requires = "grid"))]
    pub margin: Option<u32>,
    /// Pixels between the grid's frames
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", requires = "grid"))]
    pub spacing: Option<u32>,
    /// Make an image's pixels of this colour transparent, as in magenta
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLOR"))]
    pub transparent: Option<Color>,
    /// Wrap text art, or cut an asciicast, at this many columns
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_width))]
    pub width: Option<u16>,
    /// Shorten an asciicast's pauses to this, as in 2s
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME"))]
    pub idle_limit: Option<Time>,
    /// Show this level of an LDtk project, by its name or its number from 0 [default: the first]
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub level: Option<String>,
    /// Play this many times as fast
    #[cfg_attr(feature = "clap", arg(long, value_name = "FACTOR", value_parser = parse_rate))]
    pub speed: Option<f64>,
    /// Play backwards
    #[cfg_attr(feature = "clap", arg(long))]
    pub reverse: bool,
    /// Play one cycle and end
    #[cfg_attr(feature = "clap", arg(long))]
    pub once: bool,
    /// Play for ever
    #[cfg_attr(feature = "clap", arg(long = "loop", conflicts_with = "once"))]
    pub looped: bool,
    /// Scale by a factor, or to fit
    #[cfg_attr(feature = "clap", arg(long, value_name = "N|fit"))]
    pub scale: Option<Scale>,
}

impl NamedOptions for OpenOptions {
    const NAMES: &[&str] = &[
        "clip",
        "grid",
        "margin",
        "spacing",
        "transparent",
        "width",
        "idle-limit",
        "level",
        "speed",
        "reverse",
        "once",
        "loop",
        "scale",
    ];

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "clip" => self.clip = Some(value.into()),
            "grid" => self.grid = Some(value.parse()?),
            "margin" => self.margin = Some(parse_count(name, value)?),
            "spacing" => self.spacing = Some(parse_count(name, value)?),
            "transparent" => self.transparent = Some(value.parse()?),
            "width" => self.width = Some(parse_width(value)?),
            "idle-limit" => self.idle_limit = Some(value.parse()?),
            "level" => self.level = Some(value.into()),
            "speed" => self.speed = Some(parse_rate(value)?),
            "reverse" => self.reverse = parse_switch(name, value)?,
            "once" => self.once = parse_switch(name, value)?,
            "loop" => self.looped = parse_switch(name, value)?,
            "scale" => self.scale = Some(value.parse()?),
            _ => return Err(unknown_option::<Self>(name)),
        }
        Ok(())
    }
}

impl OpenOptions {
    fn is_given(&self, name: &str) -> bool {
        match name {
            "clip" => self.clip.is_some(),
            "grid" => self.grid.is_some(),
            "margin" => self.margin.is_some(),
            "spacing" => self.spacing.is_some(),
            "transparent" => self.transparent.is_some(),
            "width" => self.width.is_some(),
            "idle-limit" => self.idle_limit.is_some(),
            "level" => self.level.is_some(),
            "speed" => self.speed.is_some(),
            "reverse" => self.reverse,
            "once" => self.once,
            "loop" => self.looped,
            "scale" => self.scale.is_some(),
            _ => false,
        }
    }

    /// Refuses options that would do nothing. `reason` follows the word "since".
    ///
    /// # Errors
    /// If one of these has been given.
    #[doc(hidden)]
    pub fn refuse(&self, names: &[&str], reason: &str) -> Result<()> {
        match names.iter().find(|name| self.is_given(name)) {
            Some(name) => Err(Error::unused_option(name, reason)),
            None => Ok(()),
        }
    }

    /// Gives an importer the options for reading. It then refuses a file that has no use for one of them.
    ///
    /// # Errors
    /// If there is a margin or a spacing, but no grid.
    pub fn configure(&self, importer: Importer) -> Result<Importer> {
        let mut importer = importer.strict();
        if let Some(grid) = self.grid {
            let grid = grid.with_margin(self.margin.unwrap_or(0)).with_spacing(self.spacing.unwrap_or(0));
            importer = importer.with_grid(grid);
        } else {
            self.refuse(&["margin", "spacing"], "there is no grid")?;
        }
        if let Some(color) = self.transparent {
            importer = importer.with_transparent(color);
        }
        if let Some(cols) = self.width {
            importer = importer.with_width(cols);
        }
        if let Some(limit) = self.idle_limit {
            importer = importer.with_idle_limit(limit);
        }
        if let Some(level) = &self.level {
            importer = importer.with_level(level);
        }
        Ok(importer)
    }

    /// Gives a show the clip, the scale and the playback that were asked for.
    ///
    /// # Errors
    /// If there is no such clip, or an option would do nothing to this show.
    pub fn adjust(&self, mut show: Show) -> Result<Show> {
        if let Some(clip) = &self.clip {
            show = show.with_clip(clip)?;
        }
        if show.is_still() {
            self.refuse(&["speed", "reverse"], "it does not move")?;
        }
        if let Some(scale) = self.scale {
            if show.is_text() && scale != Scale::Exact(1.0) {
                self.refuse(&["scale"], "text art keeps its size (export has --cell for its pixels)")?;
            }
            let stage = show.stage().with_scale(scale);
            show = show.with_stage(stage);
        }
        if let Some(speed) = self.speed {
            show = show.speed(speed);
        }
        if self.once {
            self.refuse(&["loop"], "--once ends it")?;
            show = show.once();
        }
        if self.reverse {
            show = show.reverse();
        }
        if self.looped {
            show = show.looped();
        }
        Ok(show)
    }
}

fn parse_width(text: &str) -> Result<u16> {
    const WIDEST: u16 = 2000;
    let width = text.parse().ok().filter(|cols| (1..=WIDEST).contains(cols));
    width.ok_or_else(|| Error::invalid(format!("{text:?} is not a width; give a whole number from 1 to {WIDEST}")))
}
