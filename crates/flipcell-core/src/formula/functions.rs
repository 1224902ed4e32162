//! The operators and functions of formulas.

use std::fmt;

use super::StepIndex;
use super::noise::{noise, random};
use crate::animation::Ease;
use crate::error::{Error, Result};

pub(super) const MOST_ARGUMENTS: usize = 6;

// These functions have names that cannot be typed, since only the parser and the seamless loop call them.
pub(super) const NEGATE: &str = "-x";
/// It takes the number of an ease, and the progress.
pub(super) const EASE: &str = "named ease";
/// It takes each coordinate, and then each one's period.
pub(super) const REPEATING_NOISE: &str = "repeating noise";
/// It takes an amount and a period, and gives the nearest whole number of periods, which is none only for no amount.
pub(super) const WHOLE_PERIODS: &str = "whole periods";

pub(super) struct Function {
    pub name: &'static str,
    pub argument_count: usize,
    of_numbers: fn(&[f64; MOST_ARGUMENTS]) -> f64,
    /// Fills a row with its results for rows of arguments. One call for a whole row lets the compiler use vectors.
    pub of_rows: fn(&mut [f64], &[&[f64]]),
}

/// Makes the table from entries such as `"min"(a, b) => a.min(b),`. A name may have several, with other counts.
macro_rules! functions {
    ($($name:tt($($argument:ident),+) => $result:expr,)+) => {
        static FUNCTIONS: &[Function] = &[$(Function {
            name: $name,
            argument_count: [$(stringify!($argument)),+].len(),
            of_numbers: |&[$($argument,)+ ..]| finite($result),
            of_rows: |results, rows| each_in_row(results, rows, |[$($argument),+]| finite($result)),
        }),+];
    };
}

functions! {
    "+"(a, b) => a + b,
    "-"(a, b) => a - b,
    "*"(a, b) => a * b,
    "/"(a, b) => a / b,
    "%"(a, b) => remainder(a, b),
    NEGATE(a) => -a,
    "<"(a, b) => flag(a < b),
    "<="(a, b) => flag(a <= b),
    ">"(a, b) => flag(a > b),
    ">="(a, b) => flag(a >= b),
    "=="(a, b) => flag(a == b),
    "!="(a, b) => flag(a != b),
    "&&"(a, b) => flag(a != 0.0 && b != 0.0),
    "||"(a, b) => flag(a != 0.0 || b != 0.0),
    "!"(a) => flag(a == 0.0),
    "if"(condition, yes, no) => if condition == 0.0 { no } else { yes },

    "abs"(a) => a.abs(),
    "sign"(a) => flag(a > 0.0) - flag(a < 0.0),
    "floor"(a) => floor(a),
    "ceil"(a) => -floor(-a),
    "round"(a) => a.round(),
    "fract"(a) => remainder(a, 1.0),
    "min"(a, b) => a.min(b),
    "min"(a, b, c) => a.min(b).min(c),
    "max"(a, b) => a.max(b),
    "max"(a, b, c) => a.max(b).max(c),
    "clamp"(value, least, most) => value.max(least).min(most),
    "mix"(from, to, share) => from + (to - from) * share,
    "smoothstep"(from, to, value) => smoothstep(from, to, value),

    "sqrt"(a) => a.sqrt(),
    "pow"(base, exponent) => if exponent == 2.0 { base * base } else { libm::pow(base, exponent) },
    "exp"(a) => libm::exp(a),
    "log"(a) => libm::log(a),
    "hypot"(a, b) => (a * a + b * b).sqrt(),
    "sin"(a) => libm::sin(a),
    "cos"(a) => libm::cos(a),
    "tan"(a) => libm::tan(a),
    "asin"(a) => libm::asin(a),
    "acos"(a) => libm::acos(a),
    "atan"(a) => libm::atan(a),
    "atan2"(y, x) => libm::atan2(y, x),
    "degrees"(a) => a.to_degrees(),
    "radians"(a) => a.to_radians(),

    "random"(a) => random([a]),
    "random"(a, b) => random([a, b]),
    "random"(a, b, c) => random([a, b, c]),
    "random"(a, b, c, d) => random([a, b, c, d]),
    "noise"(a) => noise([a], [0.0]),
    "noise"(a, b) => noise([a, b], [0.0; 2]),
    "noise"(a, b, c) => noise([a, b, c], [0.0; 3]),
    REPEATING_NOISE(a, period) => noise([a], [period]),
    REPEATING_NOISE(a, b, period_a, period_b) => noise([a, b], [period_a, period_b]),
    REPEATING_NOISE(a, b, c, period_a, period_b, period_c) => noise([a, b, c], [period_a, period_b, period_c]),
    WHOLE_PERIODS(amount, period) => whole_periods(amount, period.abs()),
    EASE(number, progress) => Ease::NAMED[number as usize].1.apply(progress),
}

impl Function {
    /// The function of that name that takes so many numbers.
    pub fn find(name: &str, argument_count: usize) -> Result<&'static Self> {
        let of_that_name = || FUNCTIONS.iter().filter(|function| function.name == name);
        of_that_name().find(|function| function.argument_count == argument_count).ok_or_else(|| {
            let counts: Vec<String> = of_that_name().map(|function| function.argument_count.to_string()).collect();
            let noun = if counts == ["1"] { "number" } else { "numbers" };
            let mut message = format!("{name} takes {} {noun}, and this has {argument_count}", counts.join(" or "));
            if name == "random" && argument_count == 0 {
                message += "; the same numbers always give the same result, so write random(i), or random(floor(t))";
            }
            Error::invalid(message)
        })
    }

    /// The names that can be typed, some of them twice.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let is_word = |name: &&str| name.chars().all(|letter| letter.is_ascii_alphanumeric());
        FUNCTIONS.iter().map(|function| function.name).filter(is_word)
    }

    /// Its result, given the steps that are its arguments, and the value of a step.
    pub fn call(&self, arguments: &[StepIndex], value_at: impl Fn(usize) -> f64) -> f64 {
        let mut numbers = [0.0; MOST_ARGUMENTS];
        for (number, &index) in numbers.iter_mut().zip(arguments) {
            *number = value_at(index.into());
        }
        (self.of_numbers)(&numbers)
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[inline]
fn each_in_row<const N: usize>(results: &mut [f64], rows: &[&[f64]], function: impl Fn([f64; N]) -> f64) {
    let rows: [&[f64]; N] = std::array::from_fn(|argument| &rows[argument][..results.len()]);
    for (column, result) in results.iter_mut().enumerate() {
        *result = function(rows.map(|row| row[column]));
    }
}

/// What has no answer, such as a division by zero, is 0. Adding zero turns -0 into 0.
#[inline]
fn finite(number: f64) -> f64 {
    if number.is_finite() { number + 0.0 } else { 0.0 }
}

#[inline]
fn flag(is_true: bool) -> f64 {
    f64::from(u8::from(is_true))
}

/// `f64::floor` is a library call on plain x86-64.
#[inline]
pub(super) fn floor(number: f64) -> f64 {
    /// Every number beyond this is whole.
    const ALL_WHOLE: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let truncated = number as i64 as f64;
    if number.abs() < ALL_WHOLE { truncated - flag(truncated > number) } else { number }
}

/// It has the sign of the divisor, and never reaches it.
#[inline]
pub(super) fn remainder(number: f64, divisor: f64) -> f64 {
    let left = number - divisor * floor(number / divisor);
    // Rounding can leave it a hair outside, at either end.
    if (0.0..1.0).contains(&(left / divisor)) { left } else { 0.0 }
}

fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn whole_periods(amount: f64, period: f64) -> f64 {
    if amount == 0.0 { 0.0 } else { (amount.abs() / period).round().max(1.0) * period * amount.signum() }
}
