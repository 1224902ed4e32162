//! Things that take turns in time.

use std::ops::Range;

use super::timing::Hold;
use crate::time::Time;

/// Items that each last until the next one starts. The first starts at zero, and the last never ends.
pub(super) struct Schedule<T> {
    slots: Vec<Scheduled<T>>,
}

pub(super) struct Scheduled<T> {
    pub item: T,
    pub span: Hold,
}

impl<T> Schedule<T> {
    pub fn new(first: T) -> Self {
        Self { slots: vec![Scheduled { item: first, span: Hold::ALWAYS }] }
    }

    /// Adds an item, which must start no earlier than the last one.
    pub fn push(&mut self, start: Time, item: T) {
        if let Some(last) = self.slots.last_mut() {
            last.span.until = start;
        }
        self.slots.push(Scheduled { item, span: Hold::onwards(start) });
    }

    /// Each that has a turn in a window of time, with its part of the window.
    pub fn during(&self, window: Range<Time>) -> impl Iterator<Item = (&Scheduled<T>, Range<Time>)> {
        let first = self.slots.partition_point(|slot| slot.span.until <= window.start);
        let slots = self.slots[first..].iter().take_while(move |slot| slot.span.from < window.end);
        slots.map(move |slot| (slot, window.start.max(slot.span.from)..window.end.min(slot.span.until)))
    }

    /// Whose turn it is at `time`.
    pub fn at(&self, time: Time) -> &Scheduled<T> {
        let started = self.slots.partition_point(|slot| slot.span.from <= time);
        &self.slots[started - 1]
    }
}
