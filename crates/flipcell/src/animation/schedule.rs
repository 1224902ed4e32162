//! Things that take turns in time.

use super::timing::Hold;
use crate::time::Time;

/// Items that each last until the next one starts. The first starts at zero, and the last never ends.
pub(super) struct Schedule<T> {
    slots: Vec<Slot<T>>,
}

pub(super) struct Slot<T> {
    pub item: T,
    pub span: Hold,
}

impl<T> Schedule<T> {
    pub fn new(first: T) -> Self {
        Self { slots: vec![Slot { item: first, span: Hold::ALWAYS }] }
    }

    /// Adds an item, which must start no earlier than the last one.
    pub fn push(&mut self, start: Time, item: T) {
        if let Some(last) = self.slots.last_mut() {
            last.span.until = start;
        }
        self.slots.push(Slot { item, span: Hold::onwards(start) });
    }

    /// Whose turn it is at `time`.
    pub fn at(&self, time: Time) -> &Slot<T> {
        let started = self.slots.partition_point(|slot| slot.span.from <= time);
        &self.slots[started - 1]
    }
}
