//! What crosses between a host and the library.

use std::any::Any;
use std::sync::Arc;

use flipcell::map::Square;
use flipcell::{Bounds, Color, Size, Time, Vec2};

use crate::{Object, Result};

/// How much of a text an error quotes, in characters.
const MOST_QUOTED: usize = 40;
/// A list of up to so many numbers, such as a point or a colour, is quoted whole.
const MOST_QUOTED_NUMBERS: usize = 4;

#[derive(Clone)]
pub enum Value {
    Nothing,
    Flag(bool),
    Integer(i64),
    Number(f64),
    Text(String),
    Bytes(Arc<[u8]>),
    Point(Vec2),
    List(Vec<Value>),
    /// A dictionary, or a plain object.
    Record(Vec<(String, Value)>),
    Object(Object),
    Host(Arc<dyn HostValue>),
}

/// Something that stays in the host: a function, an exception, or whatever a function has returned.
pub trait HostValue: Any + Send + Sync {
    fn is_function(&self) -> bool;

    /// Calls it. The result stays in the host too, so that it can be handed back as the very same thing.
    fn call(&self, arguments: Vec<Value>) -> Result<Value>;

    /// The plain value that it is. What has none gives a `Host` again.
    fn translate(&self) -> Result<Value>;

    /// What it is, as in "a function", for an error.
    fn describe(&self) -> String;
}

impl Value {
    /// Itself, or its translation if it has stayed in the host.
    pub fn translated(self) -> Result<Self> {
        match self {
            Self::Host(value) => value.translate(),
            plain => Ok(plain),
        }
    }

    pub(crate) fn describe(&self) -> String {
        let is_number = |item: &Self| matches!(item, Self::Integer(_) | Self::Number(_));
        match self {
            Self::Nothing => "nothing".into(),
            Self::Flag(flag) => flag.to_string(),
            Self::Integer(number) => number.to_string(),
            Self::Number(number) => format!("{number:?}"),
            Self::Text(text) => format!("the text {:?}", String::from_iter(text.chars().take(MOST_QUOTED))),
            Self::Bytes(_) => "bytes".into(),
            Self::Point(_) => "a point".into(),
            Self::List(items) if (1..=MOST_QUOTED_NUMBERS).contains(&items.len()) && items.iter().all(is_number) => {
                format!("({})", Vec::from_iter(items.iter().map(Self::describe)).join(", "))
            }
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Record(fields) => {
                let names = Vec::from_iter(fields.iter().take(MOST_QUOTED).map(|(name, _)| name.as_str()));
                format!("{{{}}}", names.join(", "))
            }
            Self::Object(object) if object.class().starts_with(['A', 'E', 'I', 'O']) => {
                format!("an {}", object.class())
            }
            Self::Object(object) => format!("a {}", object.class()),
            Self::Host(value) => value.describe(),
        }
    }
}

/// What a function may return.
pub trait IntoValue {
    fn into_value(self) -> Value;
}

macro_rules! into_values {
    ($($type:ty: $convert:expr,)+) => {$(
        impl IntoValue for $type {
            fn into_value(self) -> Value {
                let convert: fn(Self) -> Value = $convert;
                convert(self)
            }
        }
    )+};
}

into_values! {
    Value: |value| value,
    (): |()| Value::Nothing,
    bool: Value::Flag,
    f64: Value::Number,
    i32: |number| Value::Integer(number.into()),
    u16: |number| Value::Integer(number.into()),
    u32: |number| Value::Integer(number.into()),
    u64: |number| i64::try_from(number).map_or(Value::Number(number as f64), Value::Integer),
    usize: |number| (number as u64).into_value(),
    String: Value::Text,
    &str: |text| Value::Text(text.into()),
    Vec2: Value::Point,
    Time: |time| Value::Number(time.as_secs()),
    Color: |color| Value::Text(color.to_string()),
    Size: |size| (size.cols, size.rows).into_value(),
    Square: |square| (square.x, square.y).into_value(),
    Bounds: |bounds| (bounds.min, bounds.max).into_value(),
    flipcell::Value: |variable| match variable {
        flipcell::Value::Number(number) => Value::Number(number),
        flipcell::Value::Flag(flag) => Value::Flag(flag),
        other => Value::Text(other.to_string()),
    },
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self) -> Value {
        self.map_or(Value::Nothing, T::into_value)
    }
}

impl<T: IntoValue> IntoValue for Vec<T> {
    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }
}

impl<A: IntoValue, B: IntoValue> IntoValue for (A, B) {
    fn into_value(self) -> Value {
        list![self.0, self.1]
    }
}

/// A list of values of several types.
macro_rules! list {
    ($($item:expr),+ $(,)?) => {
        $crate::Value::List(vec![$($crate::IntoValue::into_value($item)),+])
    };
}
pub(crate) use list;
