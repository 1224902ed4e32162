//! Named moments of an animation, which is how a show knows when to make its sounds.
//!
//! Like values and holds, they pass up through whatever delays, repeats or joins the animation.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use super::now::{Now, Surroundings};
use super::{Animation, Ease};
use crate::time::Time;

/// Eased time cannot be turned back into a formula, so it is followed in steps of this.
const EASED_STEP: Time = Time::per_second(240.0);

/// Finds the marks in a half-open window of time.
pub(super) type Marks = Arc<dyn Fn(Range<Time>, Now<'_>, &mut Heard) + Send + Sync>;

pub(super) fn marks(find: impl Fn(Range<Time>, Now<'_>, &mut Heard) + Send + Sync + 'static) -> Marks {
    Arc::new(find)
}

#[doc(hidden)]
pub struct Mark {
    pub name: Arc<str>,
    pub time: Time,
    /// When what it is part of is over, which ends a loop that it starts.
    pub until: Time,
}

/// The marks that have been found.
#[doc(hidden)]
pub struct Heard {
    pub marks: Vec<Mark>,
    /// The actors in view that have left their scripts, and so run on the show's own time.
    pub(super) actors: BTreeSet<usize>,
    /// How many more steps may be taken. A window can hold any number of very short repeats.
    budget: u64,
}

impl Heard {
    pub fn within(budget: u64) -> Self {
        Self { marks: Vec::new(), actors: BTreeSet::new(), budget }
    }

    /// Counts one step, and says whether it may be taken.
    pub(super) fn spend(&mut self) -> bool {
        self.budget = self.budget.saturating_sub(1);
        self.is_whole()
    }

    pub fn is_whole(&self) -> bool {
        self.budget > 0
    }

    pub(super) fn add(&mut self, name: &Arc<str>, time: Time) {
        if self.spend() {
            self.marks.push(Mark { name: name.clone(), time, until: Time::MAX });
        }
    }

    /// Finds marks, and then changes each.
    pub(super) fn changed(&mut self, change: impl Fn(&mut Mark), find: impl FnOnce(&mut Self)) {
        let first = self.marks.len();
        find(self);
        self.marks[first..].iter_mut().for_each(change);
    }

    /// Finds marks in a time of their own, which `outer_time` turns into ours.
    pub(super) fn retimed(&mut self, outer_time: impl Fn(Time) -> Time, find: impl FnOnce(&mut Self)) {
        let change = |mark: &mut Mark| {
            mark.time = outer_time(mark.time);
            mark.until = if mark.until == Time::MAX { Time::MAX } else { outer_time(mark.until) };
        };
        self.changed(change, find);
    }

    /// Finds the marks of something that starts at the start of `span`, and is cut at its end.
    pub(super) fn played_in(&mut self, span: Range<Time>, window: Range<Time>, inner: &Marks, now: Now<'_>) {
        let own = window.start - span.start..window.end.min(span.end) - span.start;
        let change = |mark: &mut Mark| {
            mark.time += span.start;
            mark.until = span.end.min(mark.until + span.start);
        };
        if !own.is_empty() {
            self.changed(change, |heard| inner(own, now, heard));
        }
    }
}

/// The marks of several things that run at once.
pub(super) fn together(parts: Vec<Marks>) -> Option<Marks> {
    if parts.len() <= 1 {
        return parts.into_iter().next();
    }
    Some(marks(move |window, now, heard| {
        for part in &parts {
            if heard.spend() {
                part(window.clone(), now, heard);
            }
        }
    }))
}

/// The marks of one pass whose time is eased. Each is heard whenever time goes forwards over it.
pub(super) fn eased(inner: Marks, ease: Ease, duration: Time) -> Marks {
    let inner_time = move |time: Time| duration.scaled(ease.apply(time.share_of(duration)).min(1.0));
    marks(move |window, now, heard| {
        let mut time = EASED_STEP * window.start.0.div_ceil(EASED_STEP.0);
        while time < window.end.min(duration) && heard.spend() {
            let passed = inner_time(time)..inner_time(time + EASED_STEP);
            let change = |mark: &mut Mark| {
                mark.time = time;
                mark.until = duration;
            };
            if !passed.is_empty() {
                heard.changed(change, |heard| inner(passed, now, heard));
            }
            time += EASED_STEP;
        }
    })
}

impl<T: 'static> Animation<T> {
    /// Marks a moment, as [`Clip::marker`](super::Clip::marker) marks a frame. A [`Show`](super::Show) that has a
    /// [sound](super::Show::with_sound) of this name plays it then.
    pub fn marker(self, time: Time, name: &str) -> Self {
        let name: Arc<str> = name.into();
        let own = marks(move |window, _, heard| {
            if window.contains(&time) {
                heard.add(&name, time);
            }
        });
        let all = together(self.timing.marks.iter().cloned().chain([own]).collect());
        self.marked(all)
    }

    pub(super) fn marked(mut self, marks: Option<Marks>) -> Self {
        self.timing.marks = marks;
        self
    }

    #[doc(hidden)]
    pub fn has_marks(&self) -> bool {
        self.timing.marks.is_some()
    }

    /// Keeps only the marks in a span of its time.
    #[doc(hidden)]
    pub fn marked_within(self, span: Range<Time>) -> Self {
        let kept = self.timing.marks.clone().map(|inner| {
            marks(move |window, now, heard| {
                heard.played_in(Time::ZERO..span.end, window.start.max(span.start)..window.end, &inner, now);
            })
        });
        self.marked(kept)
    }

    pub(crate) fn find_marks(&self, window: Range<Time>, heard: &mut Heard) {
        if let Some(marks) = &self.timing.marks {
            marks(window, Surroundings::detached().at(Time::ZERO), heard);
        }
    }
}
