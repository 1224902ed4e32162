//! What the sets of options share.
//!
//! Each set is one struct. The program flattens it into its arguments, with the cargo feature `clap`, and so its
//! fields' comments are also `--help`. The packages for other languages fill it by name, through [`NamedOptions`].

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::error::{Error, Result};

/// The speeds and frame rates that are accepted.
#[doc(hidden)]
pub const RATES: RangeInclusive<f64> = 0.01..=1000.0;

/// A set of options that can be given as text, each by the name of the program's flag.
///
/// ```
/// use flipcell::NamedOptions;
/// use flipcell::import::OpenOptions;
///
/// let mut options = OpenOptions::default();
/// options.set("speed", "2x")?;
/// assert_eq!(options.speed, Some(2.0));
/// # Ok::<(), flipcell::Error>(())
/// ```
pub trait NamedOptions: Default {
    /// The names of the options.
    const NAMES: &[&str];

    /// Sets an option. A switch takes `true` or `false`, and a list gains one more item.
    ///
    /// # Errors
    /// If there is no such option, or the value does not suit it.
    fn set(&mut self, name: &str, value: &str) -> Result<()>;
}

impl Error {
    /// The error for an option that would do nothing. `reason` follows the word "since".
    #[doc(hidden)]
    pub fn unused_option(name: &str, reason: &str) -> Self {
        Self::invalid(format!("--{name} would do nothing, since {reason}; leave it out"))
    }
}

#[doc(hidden)]
pub fn unknown_option<T: NamedOptions>(name: &str) -> Error {
    Error::unknown("option", name, T::NAMES.iter().copied())
}

/// Reads a speed or a frame rate. A speed may be written as `2x`.
#[doc(hidden)]
pub fn parse_rate(text: &str) -> Result<f64> {
    match text.trim_end_matches('x').parse() {
        Ok(rate) if RATES.contains(&rate) => Ok(rate),
        _ => Err(Error::invalid(format!("{text:?} is not a rate; write a number from 0.01 to 1000"))),
    }
}

#[doc(hidden)]
pub fn parse_switch(name: &str, text: &str) -> Result<bool> {
    text.parse().map_err(|_| Error::invalid(format!("{name} is true or false, not {text:?}")))
}

#[doc(hidden)]
pub fn parse_count<T: FromStr>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|_| Error::invalid(format!("{name} cannot be {text:?}; give a whole number, from 0 up")))
}
