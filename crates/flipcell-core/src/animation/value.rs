//! What a show's variables hold.

use std::fmt;

use crate::color::Color;
use crate::error::{Error, Result};

/// The largest number that a variable takes, either side of zero.
pub const LARGEST_NUMBER: f64 = 1e9;
/// Numbers are written to six places, which hides the noise of binary fractions.
const PRINTED_STEPS: f64 = 1e6;

/// The value of a [variable](super::Animation::var). Text, numbers, `bool`s and colours convert into one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Text.
    Text(String),
    /// A number.
    Number(f64),
    /// Yes or no.
    Flag(bool),
    /// A colour.
    Color(Color),
}

impl Value {
    /// The number that it is. Anything else counts as 1 if it [is on](Value::is_on), and as 0 if not.
    pub fn number(&self) -> f64 {
        if let Self::Number(number) = self { *number } else { u8::from(self.is_on()).into() }
    }

    /// Whether it is anything but `false`, zero, empty text or transparent.
    pub fn is_on(&self) -> bool {
        match self {
            Self::Text(text) => !text.is_empty(),
            Self::Number(number) => *number != 0.0,
            Self::Flag(flag) => *flag,
            Self::Color(color) => *color != Color::TRANSPARENT,
        }
    }

    /// The colour that it is or names, or else the terminal's own.
    pub fn color(&self) -> Color {
        match self {
            Self::Color(color) => *color,
            Self::Text(text) => text.parse().unwrap_or(Color::DEFAULT),
            Self::Number(_) | Self::Flag(_) => Color::DEFAULT,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            // Adding zero turns -0 into 0.
            Self::Number(number) => ((number * PRINTED_STEPS).round() / PRINTED_STEPS + 0.0).fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Color(color) => color.fmt(f),
        }
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<Color> for Value {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

macro_rules! from_numbers {
    ($($number:ty),+) => {$(
        impl From<$number> for Value {
            fn from(number: $number) -> Self {
                Self::Number(number as f64)
            }
        }
    )+};
}

from_numbers!(f64, f32, i32, i64, u32, u64, usize);

/// The values that a variable takes.
#[derive(Clone, Debug)]
pub enum ValueKind {
    Text,
    Number,
    Flag,
    /// Any colour, or one of these names from a palette.
    Color(Vec<String>),
    /// The name of one of these states.
    State(Vec<String>),
}

impl ValueKind {
    pub fn of(default: &Value) -> Self {
        match default {
            Value::Text(_) => Self::Text,
            Value::Number(_) => Self::Number,
            Value::Flag(_) => Self::Flag,
            Value::Color(_) => Self::Color(Vec::new()),
        }
    }

    /// The value as one of this kind. Text is read as a user would have typed it.
    pub fn admit(&self, value: Value) -> Result<Value> {
        let whole = value.to_string();
        let word = whole.trim();
        match (self, value) {
            (Self::Text, _) => Ok(whole.into()),
            (Self::Number, Value::Number(number)) => number_in_range(Some(number), word),
            (Self::Number, _) => number_in_range(word.parse().ok(), word),
            (Self::Flag, _) => flag(word),
            (Self::Color(_), color @ Value::Color(_)) => Ok(color),
            (Self::Color(names) | Self::State(names), _) if names.iter().any(|name| name == word) => Ok(word.into()),
            (Self::Color(_), _) => word.parse::<Color>().map(|_| word.into()),
            (Self::State(names), _) => Err(Error::unknown("state", word, names.iter().map(String::as_str))),
        }
    }
}

fn number_in_range(number: Option<f64>, word: &str) -> Result<Value> {
    match number {
        Some(number) if number.abs() <= LARGEST_NUMBER => Ok(number.into()),
        Some(number) if number.is_finite() => Err(Error::invalid(format!("{word} is over the limit of 1,000,000,000"))),
        _ => Err(Error::invalid(format!("{word:?} is not a number; write one such as 3 or 0.5"))),
    }
}

fn flag(word: &str) -> Result<Value> {
    match word.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true.into()),
        "false" | "off" | "no" | "0" => Ok(false.into()),
        _ => Err(Error::invalid(format!("{word:?} is not a flag; write true or false"))),
    }
}
