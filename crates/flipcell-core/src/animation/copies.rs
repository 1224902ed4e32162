//! Many copies of one animation, each of which knows its number.

use std::sync::Arc;

use super::Animation;
use super::marks::marks;
use super::now::{CopyNumber, Now};
use super::timing::{Hold, Timing};
use crate::scene::{Scene, group};
use crate::time::Time;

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
