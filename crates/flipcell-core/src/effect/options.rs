//! The options of an effect.

use std::ops::RangeInclusive;

use super::{Direction, Effect, Role};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::options::{NamedOptions, parse_count, parse_switch, unknown_option};
use crate::time::Time;

/// The options that any effect takes. Those that are left out stay as the effect has them.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
pub struct EffectOptions {
    /// How long it takes, as in 1.5s
    #[cfg_attr(feature = "clap", arg(long, value_name = "TIME"))]
    pub duration: Option<Time>,
    /// in, out or loop [default: the effect's own]
    #[cfg_attr(feature = "clap", arg(long))]
    pub role: Option<Role>,
    /// right, left, down or up
    #[cfg_attr(feature = "clap", arg(long))]
    pub direction: Option<Direction>,
    /// The colours that it passes through, as in gold,#ff4060
    #[cfg_attr(feature = "clap", arg(long, value_delimiter = ','))]
    pub colors: Vec<Color>,
    /// The random seed. Change it for a different pattern [default: 0]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// How far it moves cells and how much it tints them, from 0 to 10, where 1 is as usual. With it, block letters move by half rows
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_strength))]
    pub strength: Option<f64>,
    /// Leave the colours of the text as they are
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_colors: bool,
}

impl EffectOptions {
    /// The strengths that are accepted.
    #[doc(hidden)]
    pub const STRENGTHS: RangeInclusive<f64> = 0.0..=10.0;
}

fn parse_strength(text: &str) -> Result<f64> {
    let strength = text.parse().ok().filter(|strength| EffectOptions::STRENGTHS.contains(strength));
    strength.ok_or_else(|| Error::invalid(format!("{text:?} is not a strength; write a number from 0 to 10")))
}

impl NamedOptions for EffectOptions {
    const NAMES: &[&str] = &["duration", "role", "direction", "colors", "seed", "strength", "keep-colors"];

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "duration" => self.duration = Some(value.parse()?),
            "role" => self.role = Some(value.parse()?),
            "direction" => self.direction = Some(value.parse()?),
            "colors" => self.colors.push(value.parse()?),
            "seed" => self.seed = Some(parse_count(name, value)?),
            "strength" => self.strength = Some(parse_strength(value)?),
            "keep-colors" => self.keep_colors = parse_switch(name, value)?,
            _ => return Err(unknown_option::<Self>(name)),
        }
        Ok(())
    }
}

impl Effect {
    /// Takes each option that has been given.
    pub fn with_options(mut self, options: &EffectOptions) -> Self {
        if let Some(role) = options.role {
            self = self.with_role(role);
        }
        if let Some(duration) = options.duration {
            self = self.with_duration(duration);
        }
        if let Some(direction) = options.direction {
            self = self.direction(direction);
        }
        if let Some(seed) = options.seed {
            self = self.seed(seed);
        }
        if let Some(strength) = options.strength {
            self = self.strength(strength);
        }
        if options.keep_colors {
            self = self.keep_colors();
        }
        self.colors(options.colors.iter().copied())
    }
}
