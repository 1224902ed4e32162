//! TOML values that know where they are, and report what is wrong with them.
//!
//! Every reader returns `None` only after reporting why, so that loading can go on to the next mistake.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use flipcell_core::animation::value::LARGEST_NUMBER;
use flipcell_core::error::{Error, Result};
use flipcell_core::geom::{Vec2, vec2};
use flipcell_core::limits;
use flipcell_core::time::{Time, secs};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::report::Mistakes;
use super::scope::Scope;
use super::unknown_keys::unknown_key;
use super::vars::Vars;

pub const ANY_NUMBER: RangeInclusive<f64> = -LARGEST_NUMBER..=LARGEST_NUMBER;
pub const LENGTH: RangeInclusive<f64> = 0.0..=1e6;
pub const SHARE: RangeInclusive<f64> = 0.0..=1.0;

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub value: &'a Spanned<DeValue<'a>>,
    pub report: &'a Mistakes<'a>,
    pub vars: &'a Vars,
    pub scope: &'a Scope,
}

/// Reads every item, so that each reports its mistakes, and gives them all if none had any.
pub fn all<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    // Collecting straight into an `Option` would stop at the first mistake.
    let read: Vec<Option<T>> = items.into_iter().collect();
    read.into_iter().collect()
}

/// Entries in an order in which each comes after the others that it `needs`. Those in a cycle are reported and come last.
pub fn in_order<'a>(
    mut waiting: Vec<(&'a str, Node<'a>)>,
    needs: impl Fn(&str, Node<'a>) -> Vec<&'a str>,
) -> Vec<(&'a str, Node<'a>)> {
    let mut ordered = Vec::new();
    for _ in 0..limits::SCENE_DEPTH {
        let names: HashSet<&str> = waiting.iter().map(|&(name, _)| name).collect();
        let is_ready = |name: &str, node| !needs(name, node).iter().any(|need| names.contains(need));
        ordered.extend(waiting.extract_if(.., |&mut (name, node)| is_ready(name, node)));
    }
    for (name, node) in waiting {
        let limit = limits::SCENE_DEPTH;
        node.reject(format!("{name:?} leads to a cycle, or past the limit of {limit} levels; break it"));
        ordered.push((name, node));
    }
    ordered
}

impl<'a> Node<'a> {
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn warn(self, message: impl Into<String>) {
        self.report.warn(self.span(), message.into());
    }

    /// Reports a mistake here.
    pub fn reject(self, message: impl Display) {
        self.report.error(self.span(), &message);
    }

    /// Reports a mistake here, and gives the `None` that a reader passes on.
    pub fn error<T>(self, message: impl Display) -> Option<T> {
        self.reject(message);
        None
    }

    /// The value, or else the library's error as a mistake here.
    pub fn check<T>(self, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.report.failure(self.span(), error);
                None
            }
        }
    }

    pub fn expected<T>(self, what: &str) -> Option<T> {
        if self.is_variable() {
            return self.error(format!("expected {what}; a variable cannot stand here"));
        }
        let found = self.value.get_ref().type_str();
        self.error(format!("expected {what}, not this {found}"))
    }

    pub fn as_str(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_array(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// A key's value, without checking anything.
    pub fn peek(self, key: &str) -> Option<Self> {
        Some(Self { value: self.value.get_ref().as_table()?.get(key)?, ..self })
    }

    pub fn string(self) -> Option<&'a str> {
        // Every name is read through here, so this is where reading stops.
        if self.report.is_full() {
            return None;
        }
        const BYTES_PER_VALUE: usize = 8;
        let text = self.as_str().or_else(|| self.expected("text in quotes"))?;
        self.scope.count_values_read(1 + text.len() / BYTES_PER_VALUE);
        Some(text)
    }

    pub fn parsed<T: FromStr<Err = Error>>(self) -> Option<T> {
        // For `playback = true`, the names to choose from are of more help than a call for quotes.
        match self.value.get_ref().as_bool() {
            Some(flag) => self.check(flag.to_string().parse()),
            None => self.check(self.string()?.parse()),
        }
    }

    /// A name that is one of the `known` ones.
    pub fn name_among(self, what: &str, known: &[&str]) -> Option<&'a str> {
        let name = self.string()?;
        if known.contains(&name) { Some(name) } else { self.error(Error::unknown(what, name, known.iter().copied())) }
    }

    /// What its name stands for, in upper or lower case.
    pub fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Option<T> {
        if self.as_str().is_none() {
            let names = Vec::from_iter(choices.iter().map(|&(name, _)| format!("{name:?}")));
            return self.expected(&format!("one of {}", names.join(", ")));
        }
        let given = self.string()?;
        match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(given)) {
            Some(&(_, value)) => Some(value),
            None => self.error(Error::unknown(what, given, choices.iter().map(|&(name, _)| name))),
        }
    }

    pub fn flag(self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.expected("true or false"))
    }

    pub fn number(self) -> Option<f64> {
        self.scope.count_values_read(1);
        let number: Option<f64> = match self.value.get_ref() {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ if self.is_formula() => Some(self.fixed_formula()?),
            DeValue::String(text)
                if text.contains(['(', '*', '/', '+']) || ["t", "i", "width", "height"].contains(&&**text) =>
            {
                return self.error("expected a number; to make this a formula, start it with =");
            }
            _ => return self.expected("a number"),
        };
        match number {
            Some(number) if number.abs() <= LARGEST_NUMBER => Some(number),
            _ => self.error("this number is over the limit of 1,000,000,000"),
        }
    }

    pub fn within(self, range: RangeInclusive<f64>) -> Option<f64> {
        let number = self.number()?;
        if !range.contains(&number) {
            return self.error(format!("{number} is outside the limit of {} to {}", range.start(), range.end()));
        }
        Some(number)
    }

    /// A value that a variable may reach: a number, or a flag as 0 or 1.
    pub fn level(self) -> Option<f64> {
        self.value.get_ref().as_bool().map(|flag| u8::from(flag).into()).or_else(|| self.number())
    }

    pub fn share(self) -> Option<f64> {
        self.within(SHARE)
    }

    pub fn length(self) -> Option<f64> {
        self.within(LENGTH)
    }

    pub fn whole(self) -> Option<u32> {
        let number = self.within(0.0..=LARGEST_NUMBER)?;
        if number.fract() == 0.0 {
            Some(number as u32)
        } else if self.is_formula() {
            self.error(format!("expected a whole number, and this gives {number}; put it in floor()"))
        } else {
            self.expected("a whole number")
        }
    }

    pub fn time(self) -> Option<Time> {
        if self.is_word() { self.parsed() } else { self.length().map(secs) }
    }

    /// Whether it is text that is not a formula.
    pub fn is_word(self) -> bool {
        self.as_str().is_some() && !self.is_formula()
    }

    pub fn point(self) -> Option<Vec2> {
        self.pair("a point, as in [10, 4]", Self::number).map(|[x, y]| vec2(x, y))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let array = self.value.get_ref().as_array().or_else(|| self.expected("a list in square brackets"))?;
        Some(array.iter().map(|value| Self { value, ..self }).collect())
    }

    /// A list, if `read` finds no mistake in any of its items.
    pub fn list<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        all(self.items()?.into_iter().map(read))
    }

    /// As [`list`](Self::list), but a value alone is a list of one.
    pub fn each<T>(self, read: impl FnMut(Self) -> Option<T>) -> Option<Vec<T>> {
        all(self.one_or_more().into_iter().map(read))
    }

    /// The items of a list, or else the value alone.
    pub fn one_or_more(self) -> Vec<Self> {
        if self.is_array() { self.items().unwrap_or_default() } else { vec![self] }
    }

    pub fn tuple<const N: usize>(self, what: &str) -> Option<[Self; N]> {
        self.one_or_more().try_into().ok().or_else(|| self.error(format!("expected {what}")))
    }

    pub fn pair<T>(self, what: &str, read: impl Fn(Self) -> Option<T>) -> Option<[T; 2]> {
        let [first, second] = self.tuple(what)?.map(read);
        Some([first?, second?])
    }

    fn table(self) -> Option<&'a DeTable<'a>> {
        self.value.get_ref().as_table().or_else(|| self.expected("a table"))
    }

    /// The entries of a table whose keys are the author's own names.
    pub fn entries(self) -> Vec<(&'a str, Self)> {
        let Some(table) = self.table() else {
            return Vec::new();
        };
        table.iter().map(|(key, value)| (key.get_ref().as_ref(), Self { value, ..self })).collect()
    }

    /// A table with no keys but these. Unknown ones are reported, and the rest can still be read.
    pub fn fields(self, known: &[&[&str]]) -> Option<Fields<'a>> {
        let known = known.concat();
        self.scope.count_values_read(1);
        let mut has_strays = false;
        for key in self.table()?.keys() {
            let name: &str = key.get_ref();
            if !known.contains(&name) {
                self.report.error(key.span(), &unknown_key(name, &known));
                has_strays = true;
            }
        }
        Some(Fields { node: self, has_strays })
    }
}

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub node: Node<'a>,
    /// It has keys that are not known.
    has_strays: bool,
}

impl<'a> Fields<'a> {
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.node.peek(key)
    }

    /// An optional key. One with a mistake counts as absent, once that is reported.
    pub fn read<T>(self, key: &str, read: impl FnOnce(Node<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub fn is_on(self, key: &str) -> bool {
        self.read(key, Node::flag) == Some(true)
    }

    pub fn entries(self, key: &str) -> Vec<(&'a str, Node<'a>)> {
        self.get(key).map(Node::entries).unwrap_or_default()
    }

    pub fn need(self, key: &'static str) -> Option<Node<'a>> {
        self.one_of(&[key]).map(|(_, node)| node)
    }

    /// The one of these keys that it has.
    pub fn one_of(self, keys: &[&'static str]) -> Option<(&'static str, Node<'a>)> {
        let mut found = keys.iter().filter_map(|&key| Some((key, self.get(key)?)));
        let Some((first, node)) = found.next() else {
            // A misspelt key has been reported already, and is probably the one that is missing.
            if !self.has_strays {
                self.node.reject(format!("this needs {}", alternatives(keys)));
            }
            return None;
        };
        if let Some((second, node)) = found.next() {
            return node.error(format!("{first:?} and {second:?} cannot go together; keep one"));
        }
        Some((first, node))
    }
}

fn alternatives(keys: &[&str]) -> String {
    const MOST_JOINED_BY_OR: usize = 3;
    if keys.len() <= MOST_JOINED_BY_OR { keys.join(" or ") } else { format!("one of {}", keys.join(", ")) }
}
