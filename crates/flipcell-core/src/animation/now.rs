//! What every part of an animation is handed when it is sampled, beside its own time.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::Arc;

use super::live::ShowInputs;
use super::timing::Hold;
use super::{Animation, Animator, Room, Value};
use crate::time::Time;

static NO_INPUTS: ShowInputs = ShowInputs { vars: BTreeMap::new(), actors: Vec::new() };

#[derive(Clone, Copy)]
pub(crate) struct Now<'a> {
    pub(super) surroundings: &'a Surroundings<'a>,
    /// The show's own time, which no loop or delay within the show has altered.
    pub(super) clock: Time,
    /// What formulas add to their time, in a loop that does not start them again.
    pub(super) earlier_passes: Time,
    /// The innermost copy that is being sampled.
    pub(super) copy: Option<&'a CopyNumber<'a>>,
    /// It is being sampled for a still, which no looping effect is on.
    pub(super) is_still: bool,
}

/// What is the same for all the parts of one frame.
pub(super) struct Surroundings<'a> {
    live: &'a ShowInputs,
    pub room: Room,
    /// The share of a scene's limits that is left for copies beyond those that were counted when it was read.
    pub spare_work: Cell<f64>,
}

pub(super) struct CopyNumber<'a> {
    pub index: usize,
    pub count: usize,
    pub outer: Option<&'a CopyNumber<'a>>,
}

impl<'a> Surroundings<'a> {
    pub fn new(live: &'a ShowInputs, room: Room) -> Self {
        Self { live, room, spare_work: Cell::new(1.0) }
    }

    /// For an animation that is not part of a show.
    pub fn detached() -> Self {
        Self::new(&NO_INPUTS, Room::default())
    }

    pub fn at(&self, clock: Time) -> Now<'_> {
        Now { surroundings: self, clock, earlier_passes: Time::ZERO, copy: None, is_still: false }
    }
}

impl<'a> Now<'a> {
    pub(super) fn animator(self, actor: usize) -> Option<&'a Animator> {
        self.surroundings.live.actors.get(actor)?.animator.as_ref()
    }

    pub(super) fn variable(self, name: &str) -> Option<&'a Value> {
        self.surroundings.live.vars.get(name).map(|var| &var.value)
    }

    /// The copy that is so many levels out from the innermost.
    pub(super) fn enclosing_copy(self, levels_out: usize) -> Option<&'a CopyNumber<'a>> {
        successors(self.copy, |copy| copy.outer).nth(levels_out)
    }
}

impl<T: 'static> Animation<T> {
    /// Tells all its parts that they are sampled for a still.
    pub(super) fn without_looping_effects(self) -> Self {
        let Self { value, mut timing } = self;
        let hold = timing.hold;
        timing.hold = Arc::new(move |time, now| hold(time, Now { is_still: true, ..now }));
        Self { value: Arc::new(move |time, now| value(time, Now { is_still: true, ..now })), timing }
    }

    /// Stays at its start whenever it is sampled for a still.
    pub(crate) fn stopped_in_stills(self) -> Self {
        let Self { value, mut timing } = self;
        let hold = timing.hold;
        timing.hold = Arc::new(move |time, now| if now.is_still { Hold::ALWAYS } else { hold(time, now) });
        Self { value: Arc::new(move |time, now| value(if now.is_still { Time::ZERO } else { time }, now)), timing }
    }
}
