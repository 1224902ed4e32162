//! Many copies of one animation, each of which knows its number.

use std::sync::Arc;

use super::Animation;
use super::marks::marks;
use super::now::{CopyNumber, Now};
use super::timing::{Hold, Timing};
use crate::scene::{Scene, group};
use crate::time::{Time, secs};

pub struct Copies {
    /// What is copied: one animation for all, or one for each copy.
    pub originals: Vec<Animation<Scene>>,
    /// It is rounded down.
    pub count: Animation<f64>,
    /// How many have been counted against the limits already.
    pub counted: usize,
    /// The share of the limits that each further one takes, as in a larger window. Past the limits there are no more.
    pub cost_of_one: f64,
}

impl Copies {
    /// The number of copies that a result of a formula asks for.
    pub fn whole(count: f64) -> usize {
        /// Keeps a count that is whole but for rounding from losing one.
        const ROUNDING_MARGIN: f64 = 1e-9;
        (count + ROUNDING_MARGIN) as usize
    }

    fn count_at(&self, time: Time, now: Now<'_>) -> usize {
        let wanted = Self::whole(self.count.sample(time, now));
        let spare_work = &now.surroundings.spare_work;
        let further = wanted.saturating_sub(self.counted).min((spare_work.get() / self.cost_of_one) as usize);
        spare_work.set(spare_work.get() - further as f64 * self.cost_of_one);
        wanted.min(self.counted) + further
    }

    /// What `ask` finds out about each copy in turn.
    fn each<T>(
        &self,
        time: Time,
        now: Now<'_>,
        mut ask: impl FnMut(&Animation<Scene>, Now<'_>) -> T,
    ) -> impl Iterator<Item = T> {
        let count = self.count_at(time, now);
        (0..count).zip(self.originals.iter().cycle()).map(move |(index, original)| {
            let number = CopyNumber { index, count, outer: now.copy };
            ask(original, Now { copy: Some(&number), ..now })
        })
    }

    fn hold(&self, time: Time, now: Now<'_>) -> Hold {
        let mut hold = self.count.hold_in(time, now);
        for own in self.each(time, now, |original, now| original.hold_in(time, now)) {
            hold = hold.within(own);
            if hold.is_empty() {
                break;
            }
        }
        hold
    }
}

impl From<Copies> for Animation<Scene> {
    fn from(copies: Copies) -> Self {
        let timings = copies.originals.iter().map(|original| original.timing.clone());
        let like = Timing::together(timings.chain([copies.count.timing.clone()]).collect());
        let copies = Arc::new(copies);
        let value = {
            let copies = Arc::clone(&copies);
            move |time, now: Now<'_>| group(copies.each(time, now, |original, now| original.sample(time, now)))
        };
        let all_marks = like.marks.is_some().then(|| {
            let copies = Arc::clone(&copies);
            marks(move |window, now, heard| {
                let listen = |original: &Self, now: Now<'_>| {
                    if let Some(inner) = &original.timing.marks {
                        inner(window.clone(), now, heard);
                    }
                    heard.spend()
                };
                _ = copies.each(window.start, now, listen).all(|has_budget| has_budget);
            })
        });
        let hold = move |time, now: Now<'_>| copies.hold(time, now);
        Self::from_live_parts(like.duration, value, hold).like(&like).live(true).marked(all_marks)
    }
}

/// How far an animation's own clock is behind or ahead. One of the two is zero.
#[derive(Clone, Copy)]
struct Offset {
    wait: Time,
    lead: Time,
}

impl Offset {
    fn of(start: f64) -> Self {
        Self { wait: secs(start), lead: secs(-start) }
    }

    fn inner_time(self, time: Time) -> Time {
        time + self.lead - self.wait
    }

    fn outer_time(self, time: Time) -> Time {
        if time == Time::MAX { time } else { time + self.wait - self.lead }
    }
}

impl<T: 'static> Animation<T> {
    /// Starts its clock at so many seconds, which may differ from copy to copy. If that is negative, it is under way
    /// from the first. `latest` is the latest start that is expected, and decides the duration.
    #[doc(hidden)]
    pub fn starting_at(self, start: Animation<f64>, latest: f64) -> Self {
        let latest = Offset::of(latest);
        // A loop that is under way takes as long as ever to come round.
        let duration =
            if self.is_endless() { self.duration() + latest.wait } else { latest.outer_time(self.duration()) };
        let like = Timing::together(vec![self.timing.clone(), start.timing.clone()]);
        let offset = start.map(Offset::of);

        let all_marks = self.timing.marks.clone().map(|inner| {
            let offset = offset.clone();
            marks(move |window, now, heard| {
                let offset = offset.sample(window.start, now);
                let own = offset.inner_time(window.start)..offset.inner_time(window.end);
                if !own.is_empty() {
                    heard.retimed(|time| offset.outer_time(time), |heard| inner(own, now, heard));
                }
            })
        });
        let hold = {
            let offset = offset.clone();
            let inner = self.timing.hold.clone();
            move |time, now: Now<'_>| {
                let offset_holds = offset.hold_in(time, now);
                let offset = offset.sample(time, now);
                if time < offset.wait {
                    return offset_holds.within(Hold::between(Time::ZERO, offset.wait));
                }
                let Hold { from, until } = inner(offset.inner_time(time), now);
                offset_holds.within(Hold::between(offset.outer_time(from), offset.outer_time(until)))
            }
        };
        let value = move |time, now: Now<'_>| self.sample(offset.sample(time, now).inner_time(time), now);
        Self::from_live_parts(duration, value, hold).like(&like).marked(all_marks)
    }
}
