//! TOML values that know where they are, and report what is wrong with them.
//!
//! Every reader returns `None` only after reporting why, so that loading can go on to the next mistake.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::report::Report;
use crate::error::nearest;
use crate::error::{Error, Result};
use crate::geom::{Vec2, vec2};
use crate::limits;
use crate::time::{Time, secs};

/// Keys that people try, each with one that does the job. The first that is allowed in the place is suggested.
const MIX_UPS: [(&str, &str); 9] = [
    ("color", "fill"),
    ("color", "tint"),
    ("fill", "color"),
    ("fill", "tint"),
    ("stroke", "outline"),
    ("bold", "style"),
    ("bg", "background"),
    ("position", "at"),
    ("loop", "playback"),
];

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub value: &'a Spanned<DeValue<'a>>,
    pub report: &'a Report<'a>,
}

/// Reads every item, so that each reports its mistakes, and gives them all if none had any.
pub fn all<T>(items: impl IntoIterator<Item = Option<T>>) -> Option<Vec<T>> {
    items.into_iter().collect::<Vec<_>>().into_iter().collect()
}

/// Entries in an order in which each comes after the others that it `needs`. Those in a cycle are reported and come last.
pub fn in_order<'a>(
    mut waiting: Vec<(&'a str, Node<'a>)>,
    needs: impl Fn(&str, Node<'a>) -> Vec<&'a str>,
) -> Vec<(&'a str, Node<'a>)> {
    let mut ordered = Vec::new();
    for _ in 0..limits::SCENE_DEPTH {
        let names: HashSet<&str> = waiting.iter().map(|entry| entry.0).collect();
        ordered
            .extend(waiting.extract_if(.., |(name, node)| !needs(name, *node).iter().any(|need| names.contains(need))));
    }
    for (name, node) in &waiting {
        node.error::<()>(format!(
            "{name:?} leads to a cycle, or past the limit of {} levels; break it",
            limits::SCENE_DEPTH
        ));
    }
    [ordered, waiting].concat()
}

impl<'a> Node<'a> {
    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn error<T>(self, message: impl Display) -> Option<T> {
        self.report.error(self.span(), message)
    }

    pub fn check<T>(self, result: Result<T>) -> Option<T> {
        self.report.check(self.span(), result)
    }

    pub fn expected<T>(self, what: &str) -> Option<T> {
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
        self.as_str().or_else(|| self.expected("text in quotes"))
    }

    pub fn parsed<T: FromStr<Err = Error>>(self) -> Option<T> {
        self.check(self.string()?.parse())
    }

    pub fn flag(self) -> Option<bool> {
        self.value.get_ref().as_bool().or_else(|| self.expected("true or false"))
    }

    pub fn number(self) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix()).ok().map(|n| n as f64),
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => return self.expected("a number"),
        };
        number
            .filter(|number: &f64| number.abs() <= 1e9)
            .or_else(|| self.error("this number is over the limit of 1,000,000,000"))
    }

    pub fn within(self, range: RangeInclusive<f64>) -> Option<f64> {
        let (number, low, high) = (self.number()?, range.start(), range.end());
        range
            .contains(&number)
            .then_some(number)
            .or_else(|| self.error(format!("{number} is outside the limit of {low} to {high}")))
    }

    pub fn length(self) -> Option<f64> {
        self.within(0.0..=1e6)
    }

    pub fn whole(self) -> Option<u32> {
        Some(self.within(0.0..=1e9)?)
            .filter(|n| n.fract() == 0.0)
            .map(|n| n as u32)
            .or_else(|| self.expected("a whole number"))
    }

    pub fn time(self) -> Option<Time> {
        if self.as_str().is_some() { self.parsed() } else { self.length().map(secs) }
    }

    pub fn point(self) -> Option<Vec2> {
        self.pair("a point, as in [10, 4]", Self::number).map(|[x, y]| vec2(x, y))
    }

    pub fn items(self) -> Option<Vec<Self>> {
        let array = self.value.get_ref().as_array().or_else(|| self.expected("a list in square brackets"))?;
        Some(array.iter().map(|value| Self { value, ..self }).collect())
    }

    /// The items of a list, or else the value alone.
    pub fn one_or_more(self) -> Vec<Self> {
        self.is_array().then(|| self.items()).flatten().unwrap_or(vec![self])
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
        self.table().into_iter().flatten().map(|(key, value)| (&**key.get_ref(), Self { value, ..self })).collect()
    }

    /// A table with no keys but these. Unknown ones are reported, and the rest can still be read.
    pub fn fields(self, known: &[&[&str]]) -> Option<Fields<'a>> {
        let (known, mut has_strays) = (known.concat(), false);
        for key in self.table()?.keys().filter(|key| !known.contains(&&**key.get_ref())) {
            let meant = MIX_UPS.iter().find(|(wrong, right)| wrong == key.get_ref() && known.contains(right));
            let message = match meant.map(|pair| pair.1).or_else(|| nearest(key.get_ref(), known.iter().copied())) {
                Some(near) => format!("unknown key {:?} (did you mean {near:?}?)", key.get_ref()),
                None => Error::unknown("key", key.get_ref(), known.iter().copied()).to_string(),
            };
            has_strays = self.report.error::<()>(key.span(), message).is_none();
        }
        Some(Fields { node: self, has_strays })
    }
}

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub node: Node<'a>,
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

    /// Applies an optional key to something.
    pub fn apply<T, V>(
        self,
        to: T,
        key: &str,
        read: impl FnOnce(Node<'a>) -> Option<V>,
        change: impl FnOnce(T, V) -> T,
    ) -> T {
        if let Some(value) = self.read(key, read) { change(to, value) } else { to }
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
        match (found.next(), found.next()) {
            (Some((first, _)), Some((second, node))) => {
                node.error(format!("{first:?} and {second:?} cannot go together; keep one"))
            }
            // A misspelt key has been reported already, and is probably the one that is missing.
            (None, _) if !self.has_strays => self.node.error(format!(
                "this needs {}",
                if keys.len() > 3 { format!("one of {}", keys.join(", ")) } else { keys.join(" or ") }
            )),
            (only, _) => only,
        }
    }
}
