//! Exact time.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Rem, Sub};
use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, Result};

/// A moment or a duration: a whole count of 1/705,600,000 s.
///
/// 24, 25, 30, 50, 60, 120, 144 and 1000 all divide that unit, so six 60 Hz ticks are exactly 100 ms.
/// Arithmetic saturates at zero and at [`Time::MAX`]. It parses from `3s`, `250ms` or bare seconds.
///
/// ```
/// use flipcell::{Time, millis};
///
/// assert_eq!(Time::per_second(60.0) * 6, millis(100));
/// assert_eq!("0.25s".parse(), Ok(millis(250)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(#[doc(hidden)] pub u64);

/// The unit is known as the flick.
const PER_SECOND: u64 = 705_600_000;
const NANOS_PER_SECOND: u64 = 1_000_000_000;
/// Text that gives this many seconds, over 30 years, is taken for a mistake.
const TOO_MANY_SECONDS: f64 = 1e9;

/// A time in seconds. Negative values and NaN give zero.
pub const fn secs(seconds: f64) -> Time {
    Time((seconds * PER_SECOND as f64 + 0.5) as u64)
}

/// A time in milliseconds.
pub const fn millis(milliseconds: u64) -> Time {
    Time(milliseconds.saturating_mul(PER_SECOND / 1000))
}

impl Time {
    /// No time, or the start.
    pub const ZERO: Self = Self(0);
    /// Over 800 years: later than anything.
    pub const MAX: Self = Self(u64::MAX);
    /// The shortest time that is not zero.
    #[doc(hidden)]
    pub const INSTANT: Self = Self(1);

    /// The period of something that happens `rate` times a second.
    pub const fn per_second(rate: f64) -> Self {
        secs(1.0 / rate)
    }

    /// In seconds.
    pub fn as_secs(self) -> f64 {
        self.0 as f64 / PER_SECOND as f64
    }

    /// In whole milliseconds, rounded to the nearest.
    pub fn as_millis(self) -> u64 {
        self.rounded_count(millis(1))
    }

    /// This time multiplied by `factor`.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        if factor == 1.0 { self } else { Self((self.0 as f64 * factor + 0.5) as u64) }
    }

    /// How far this is through `whole`, from 0 to 1. Anything is all the way through a zero `whole`.
    pub fn share_of(self, whole: Self) -> f64 {
        if self >= whole { 1.0 } else { self.0 as f64 / whole.0 as f64 }
    }

    /// How many whole `period`s fit.
    #[doc(hidden)]
    pub fn count(self, period: Self) -> u64 {
        self.0.checked_div(period.0).unwrap_or(0)
    }

    /// The nearest whole number of `period`s.
    #[doc(hidden)]
    pub fn rounded_count(self, period: Self) -> u64 {
        (self + period / 2).count(period)
    }

    /// `self * numerator / denominator`, rounded up, without overflow.
    pub(crate) fn ratio_up(self, numerator: u64, denominator: u64) -> Self {
        let exact = (u128::from(self.0) * u128::from(numerator)).div_ceil(denominator.max(1).into());
        Self::saturating(exact)
    }

    /// `self * numerator / denominator`, rounded down, without overflow.
    pub(crate) fn ratio_down(self, numerator: u64, denominator: u64) -> Self {
        let exact = u128::from(self.0) * u128::from(numerator) / u128::from(denominator.max(1));
        Self::saturating(exact)
    }

    fn saturating(count: u128) -> Self {
        Self(count.try_into().unwrap_or(u64::MAX))
    }
}

impl From<Duration> for Time {
    fn from(duration: Duration) -> Self {
        Self::saturating(duration.as_nanos() * u128::from(PER_SECOND) / u128::from(NANOS_PER_SECOND))
    }
}

impl From<Time> for Duration {
    /// Rounds up, so that a sleep of this length never ends early.
    fn from(time: Time) -> Self {
        let nanos = (time.0 % PER_SECOND * NANOS_PER_SECOND).div_ceil(PER_SECOND);
        Self::new(time.0 / PER_SECOND, nanos as u32)
    }
}

impl Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul<u64> for Time {
    type Output = Self;
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl Div<u64> for Time {
    type Output = Self;
    fn div(self, parts: u64) -> Self {
        self.0.checked_div(parts).map_or(Self::MAX, Self)
    }
}

impl Rem for Time {
    type Output = Self;
    fn rem(self, period: Self) -> Self {
        Self(self.0.checked_rem(period.0).unwrap_or(0))
    }
}

impl std::iter::Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        times.fold(Self::ZERO, Add::add)
    }
}

impl FromStr for Time {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_ascii_lowercase();
        let (number, unit) = match lower.strip_suffix("ms") {
            Some(number) => (number, 0.001),
            None => (lower.strip_suffix('s').unwrap_or(&lower), 1.0),
        };
        match number.trim().parse::<f64>().map(|number| number * unit) {
            Ok(seconds) if (0.0..TOO_MANY_SECONDS).contains(&seconds) => Ok(secs(seconds)),
            _ => Err(Error::invalid(format!("{text:?} is not a time; write it as 3s, 250ms or 1.5, from zero up"))),
        }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.as_millis() as f64 / 1000.0)
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}s", self.as_secs())
    }
}
