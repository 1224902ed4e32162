//! What is known about when a value changes, which lets a player sleep and an export skip.

use std::sync::Arc;

use super::marks::{self, Marks};
use super::now::Now;
use crate::time::Time;

/// A function of time, and of the live state of the show that it is part of.
pub(super) type Sampler<T> = Arc<dyn Fn(Time, Now<'_>) -> T + Send + Sync>;

/// Everything about an animation except its values.
#[derive(Clone)]
pub(super) struct Timing {
    pub duration: Time,
    pub endless: bool,
    /// It is made of frames, each with a delay, rather than moving smoothly.
    pub framed: bool,
    /// It reads a show's live state, so it may change at any time that it is told something.
    pub live: bool,
    /// The hold around a time.
    pub hold: Sampler<Hold>,
    pub marks: Option<Marks>,
}

impl Timing {
    /// The timing of parts that run at once. The whole holds only while every part does.
    pub fn together(parts: Vec<Self>) -> Self {
        Self {
            duration: parts.iter().map(|part| part.duration).max().unwrap_or_default(),
            endless: parts.iter().any(|part| part.endless),
            framed: parts.iter().all(|part| part.framed),
            live: parts.iter().any(|part| part.live),
            marks: marks::together(parts.iter().filter_map(|part| part.marks.clone()).collect()),
            hold: Arc::new(move |time, now| {
                parts.iter().map(|part| (part.hold)(time, now)).fold(Hold::ALWAYS, Hold::within)
            }),
        }
    }
}

/// A half-open span of time in which a value is known not to change. It is empty while the value moves.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Hold {
    pub from: Time,
    pub until: Time,
}

impl Hold {
    pub const ALWAYS: Self = Self::onwards(Time::ZERO);

    pub const fn between(from: Time, until: Time) -> Self {
        Self { from, until }
    }

    /// A hold that never ends.
    pub const fn onwards(from: Time) -> Self {
        Self::between(from, Time::MAX)
    }

    /// The hold of a value that is moving at `time`.
    pub fn none(time: Time) -> Self {
        Self::between(time, time)
    }

    pub fn is_empty(self) -> bool {
        self.from >= self.until
    }

    /// The part that it shares with `other`.
    pub fn within(self, other: Self) -> Self {
        Self::between(self.from.max(other.from), self.until.min(other.until))
    }

    pub fn later(self, by: Time) -> Self {
        Self::between(self.from + by, self.until + by)
    }

    /// When it ends, if it does.
    pub fn end(self) -> Option<Time> {
        (self.until != Time::MAX).then_some(self.until)
    }
}
