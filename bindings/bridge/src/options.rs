//! Records as the library's sets of options, and keywords as calls of its builders.

use std::path::PathBuf;

use flipcell::{Error, NamedOptions};

use crate::{Failure, FromValue, Result, Value};

/// Whether two names differ only in manners, as `idle-limit`, `idle_limit` and `idleLimit` do.
pub fn is_same_name(first: &str, second: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(first).eq(letters(second))
}

/// A set of options, from a record that has no other keys.
pub struct Options<T>(pub T);

impl<T: NamedOptions> FromValue for Options<T> {
    fn from_value(value: &Value) -> Result<Self> {
        for (key, _) in fields_of(value)? {
            if !T::NAMES.iter().any(|name| is_same_name(key, name)) {
                return Err(Error::unknown("option", key, T::NAMES.iter().copied()).into());
            }
        }
        options_among(value).map(Self)
    }
}

/// A set of options, from a record that may hold other sets too.
pub fn options_among<T: NamedOptions>(value: &Value) -> Result<T> {
    let mut options = T::default();
    for (key, value) in fields_of(value)? {
        let Some(name) = T::NAMES.iter().find(|name| is_same_name(key, name)) else { continue };
        for text in texts_of(value).map_err(|failure| failure.at("options", name))? {
            options.set(name, &text)?;
        }
    }
    Ok(options)
}

fn fields_of(value: &Value) -> Result<&[(String, Value)]> {
    match value {
        Value::Nothing => Ok(&[]),
        Value::Record(fields) => Ok(fields),
        other => Err(Failure::mismatch("an object of options", other)),
    }
}

/// A value as the program's flag would take it. A list gives a text for each item, unless it is a size.
fn texts_of(value: &Value) -> Result<Vec<String>> {
    match value {
        Value::Nothing => Ok(Vec::new()),
        Value::List(items) => match <(u32, u32)>::from_value(value) {
            Ok((across, down)) => Ok(vec![format!("{across}x{down}")]),
            Err(_) => items.iter().map(text_of).collect(),
        },
        other => Ok(vec![text_of(other)?]),
    }
}

fn text_of(value: &Value) -> Result<String> {
    match value {
        Value::Flag(_) | Value::Integer(_) | Value::Number(_) => Ok(value.describe()),
        Value::Text(text) => Ok(text.clone()),
        Value::List(_) => Ok(flipcell::Color::from_value(value)?.to_string()),
        other => match PathBuf::from_value(other) {
            Ok(path) => Ok(path.to_string_lossy().into_owned()),
            Err(_) => Err(Failure::mismatch("text, a number, true or false", other)),
        },
    }
}

/// Lets a chain of builders' calls leave out those whose keywords were not given.
pub trait IfGiven: Sized {
    fn if_given<T>(self, keyword: Option<T>, apply: impl FnOnce(Self, T) -> Self) -> Self {
        match keyword {
            Some(value) => apply(self, value),
            None => self,
        }
    }

    fn if_set(self, flag: Option<bool>, apply: impl FnOnce(Self) -> Self) -> Self {
        if flag == Some(true) { apply(self) } else { self }
    }
}

impl<T> IfGiven for T {}
