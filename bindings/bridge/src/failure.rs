//! Why a function has failed.

use std::sync::Arc;

use flipcell::Error;

use crate::{HostValue, Value};

pub type Result<T> = std::result::Result<T, Failure>;

pub enum Failure {
    /// A value is of the wrong kind.
    Mismatch(Box<Mismatch>),
    Library(Error),
    /// The exception of one of the host's functions.
    Host(Arc<dyn HostValue>),
}

pub struct Mismatch {
    expected: String,
    given: String,
    place: Option<Place>,
}

/// Where a value was wanted.
struct Place {
    function: &'static str,
    parameter: &'static str,
}

impl Failure {
    /// `expected` is a phrase such as "a number".
    pub(crate) fn mismatch(expected: impl Into<String>, given: &Value) -> Self {
        Self::Mismatch(Box::new(Mismatch { expected: expected.into(), given: given.describe(), place: None }))
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::Library(Error::invalid(message))
    }

    /// Says where a mismatch was, unless that is known already.
    #[must_use]
    pub fn at(mut self, function: &'static str, parameter: &'static str) -> Self {
        if let Self::Mismatch(mismatch) = &mut self {
            mismatch.place.get_or_insert(Place { function, parameter });
        }
        self
    }
}

impl Mismatch {
    /// `spell` writes a name that is in snake case as the host would.
    pub fn message(&self, spell: fn(&str) -> String) -> String {
        let Self { expected, given, place } = self;
        let Some(Place { function, parameter }) = place else { return format!("expected {expected}, but got {given}") };
        let function = spell(function.trim_end_matches(".new"));
        format!("{function}: {} must be {expected}, but got {given}", spell(parameter))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}
