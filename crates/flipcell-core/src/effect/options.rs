//! The options of an effect.

use super::{Direction, Effect, Role};
use crate::color::Color;
use crate::error::Result;
use crate::options::{NamedOptions, parse_count, unknown_option};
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
}

impl NamedOptions for EffectOptions {
    const NAMES: &[&str] = &["duration", "role", "direction", "colors", "seed"];

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        match name {
            "duration" => self.duration = Some(value.parse()?),
            "role" => self.role = Some(value.parse()?),
            "direction" => self.direction = Some(value.parse()?),
            "colors" => self.colors.push(value.parse()?),
            "seed" => self.seed = Some(parse_count(name, value)?),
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
        self.colors(options.colors.iter().copied())
    }
}
