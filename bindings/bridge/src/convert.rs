//! Arguments that are plain values: numbers, text, lists, points, times, colours and names.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use flipcell::map::Square;
use flipcell::sound::Wave;
use flipcell::{
    Anchor, Border, Bounds, Color, Ease, Facing, Graphics, Mode, Playback, Scale, Size, Theme, Time, Vec2, secs, vec2,
};

use crate::{Failure, Result, Value};

/// What an argument may be. The failure says what was expected.
pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Result<Self>;
}

impl FromValue for Value {
    fn from_value(value: &Value) -> Result<Self> {
        Ok(value.clone())
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Flag(flag) => Ok(*flag),
            other => Err(Failure::mismatch("true or false", other)),
        }
    }
}

impl FromValue for f64 {
    fn from_value(value: &Value) -> Result<Self> {
        match *value {
            Value::Number(number) if !number.is_nan() => Ok(number),
            Value::Integer(number) => Ok(number as f64),
            _ => Err(Failure::mismatch("a number", value)),
        }
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $expected:literal,)+) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Result<Self> {
                let whole = match *value {
                    Value::Integer(number) => Some(number),
                    Value::Number(number) if number.fract() == 0.0 => Some(number as i64),
                    _ => None,
                };
                whole.and_then(|number| number.try_into().ok()).ok_or_else(|| Failure::mismatch($expected, value))
            }
        }
    )+};
}

whole_numbers! {
    i32: "a whole number",
    u16: "a whole number from 0 to 65535",
    u32: "a whole number, from 0 up",
    u64: "a whole number, from 0 up",
    usize: "a whole number, from 0 up",
}

impl FromValue for String {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            other => Err(Failure::mismatch("text", other)),
        }
    }
}

impl FromValue for char {
    fn from_value(value: &Value) -> Result<Self> {
        let character = if let Value::Text(text) = value { text.parse().ok() } else { None };
        character.ok_or_else(|| Failure::mismatch("one character", value))
    }
}

impl FromValue for PathBuf {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(text) => Ok(text.into()),
            other => other.object().cloned().ok_or_else(|| Failure::mismatch("a path", other)),
        }
    }
}

impl FromValue for Arc<[u8]> {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Bytes(bytes) => Ok(bytes.clone()),
            other => Err(Failure::mismatch("bytes", other)),
        }
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Result<Self> {
        if matches!(value, Value::Nothing) { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            other => Err(Failure::mismatch("a list", other)),
        }
    }
}

impl<A: FromValue, B: FromValue> FromValue for (A, B) {
    fn from_value(value: &Value) -> Result<Self> {
        match items_of(value) {
            [first, second] => Ok((A::from_value(first)?, B::from_value(second)?)),
            _ => Err(Failure::mismatch("a pair", value)),
        }
    }
}

/// A record, in its own order.
pub struct Entries<K, V>(pub Vec<(K, V)>);

impl<K: FromValue, V: FromValue> FromValue for Entries<K, V> {
    fn from_value(value: &Value) -> Result<Self> {
        let Value::Record(fields) = value else {
            return Err(Failure::mismatch("a mapping whose keys are text", value));
        };
        let entry =
            |(key, value): &(String, Value)| Ok((K::from_value(&Value::Text(key.clone()))?, V::from_value(value)?));
        fields.iter().map(entry).collect::<Result<_>>().map(Self)
    }
}

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Anything but a list has none.
pub fn items_of(value: &Value) -> &[Value] {
    if let Value::List(items) = value { items } else { &[] }
}

/// The two parts of a pair, or of a record that has these keys.
fn two_parts<T: FromValue>(value: &Value, keys: [&str; 2]) -> Option<[T; 2]> {
    let [first, second] = match value {
        Value::List(items) => <&[Value; 2]>::try_from(&items[..]).ok()?.each_ref().map(Some),
        Value::Record(fields) => keys.map(|key| fields.iter().find(|(own, _)| own == key).map(|(_, part)| part)),
        _ => return None,
    };
    Some([T::from_value(first?).ok()?, T::from_value(second?).ok()?])
}

impl FromValue for Vec2 {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Point(point) => Ok(*point),
            other => match two_parts(other, ["x", "y"]) {
                Some([x, y]) => Ok(vec2(x, y)),
                // Saying which part is wrong is of more help than quoting the pair.
                None if items_of(other).len() == 2 => <(f64, f64)>::from_value(other).map(Self::from),
                None => Err(Failure::mismatch("a point, which is an x and a y", other)),
            },
        }
    }
}

impl FromValue for Square {
    fn from_value(value: &Value) -> Result<Self> {
        let corner = Vec2::from_value(value)?.floor();
        Ok(Self::new(corner.x as i32, corner.y as i32))
    }
}

impl FromValue for Size {
    fn from_value(value: &Value) -> Result<Self> {
        let [cols, rows] = two_parts::<u64>(value, ["cols", "rows"])
            .ok_or_else(|| Failure::mismatch("a pair of whole numbers, the columns and the rows", value))?;
        Ok(flipcell::limits::check_stage(cols, rows)?)
    }
}

impl FromValue for Bounds {
    fn from_value(value: &Value) -> Result<Self> {
        let corners = two_parts::<Vec2>(value, ["min", "max"]);
        corners.map(|[min, max]| Self::new(min, max)).ok_or_else(|| Failure::mismatch("Bounds, or two corners", value))
    }
}

impl FromValue for Range<f64> {
    fn from_value(value: &Value) -> Result<Self> {
        let ends = two_parts(value, ["min", "max"]).or_else(|| f64::from_value(value).ok().map(|only| [only, only]));
        ends.map(|[low, high]| low..high).ok_or_else(|| Failure::mismatch("a number, or the least and the most", value))
    }
}

impl FromValue for Time {
    fn from_value(value: &Value) -> Result<Self> {
        let seconds = match *value {
            Value::Number(seconds) => seconds,
            Value::Integer(seconds) => seconds as f64,
            _ => return Err(Failure::mismatch("a number of seconds", value)),
        };
        if !seconds.is_finite() {
            Err(Failure::invalid(format!("{seconds} is no time; give a finite number of seconds")))
        } else if seconds < 0.0 {
            Err(Failure::invalid(format!("{seconds} is before the start; give 0 or more seconds")))
        } else {
            Ok(secs(seconds))
        }
    }
}

impl FromValue for Color {
    fn from_value(value: &Value) -> Result<Self> {
        // Other libraries count from 0 to 1. Rounding would turn such a colour black, or clear, with no word of why.
        let channel = |level: &Value| match *level {
            Value::Integer(level) => Ok(level.clamp(0, 255) as u8),
            _ => Err(Failure::mismatch("whole numbers from 0 to 255, as from round(255 * share)", value)),
        };
        match (value, items_of(value)) {
            (Value::Text(name), _) => color_named(name),
            (_, [r, g, b]) => Ok(Self::rgb(channel(r)?, channel(g)?, channel(b)?)),
            (_, [r, g, b, a]) => Ok(Self::rgba(channel(r)?, channel(g)?, channel(b)?, channel(a)?)),
            _ => Err(Failure::mismatch(
                "a colour, such as \"gold\", \"#ffcc33\" or a red, a green and a blue from 0 to 255",
                value,
            )),
        }
    }
}

/// Games name the same few colours thousands of times a frame, and looking one up among CSS's names is slow.
fn color_named(name: &str) -> Result<Color> {
    const MOST_KNOWN: usize = 1024;
    thread_local!(static KNOWN: RefCell<BTreeMap<String, Color>> = const { RefCell::new(BTreeMap::new()) });
    KNOWN.with_borrow_mut(|known| {
        if let Some(&color) = known.get(name) {
            return Ok(color);
        }
        let color = name.parse()?;
        if known.len() < MOST_KNOWN {
            known.insert(name.into(), color);
        }
        Ok(color)
    })
}

impl FromValue for Scale {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Text(name) => Ok(name.parse()?),
            other => Ok(f64::from_value(other)?.to_string().parse()?),
        }
    }
}

/// The value of a show's variable.
impl FromValue for flipcell::Value {
    fn from_value(value: &Value) -> Result<Self> {
        match value {
            Value::Flag(flag) => Ok(Self::Flag(*flag)),
            Value::Text(text) => Ok(Self::Text(text.clone())),
            Value::Integer(number) => Ok(Self::Number(*number as f64)),
            Value::Number(number) => Ok(Self::Number(*number)),
            other => Err(Failure::mismatch("text, a number, true or false", other)),
        }
    }
}

macro_rules! names {
    ($($type:ty: $example:literal,)+) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Result<Self> {
                match value {
                    Value::Text(name) => Ok(name.parse()?),
                    other => Err(Failure::mismatch(concat!("a name, such as \"", $example, "\""), other)),
                }
            }
        }
    )+};
}

names! {
    Anchor: "top-left",
    Border: "round",
    Ease: "out-bounce",
    Facing: "left",
    Graphics: "on",
    Mode: "braille",
    Playback: "ping-pong",
    Theme: "light",
    Wave: "square",
}
