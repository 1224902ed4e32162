//! Starts an animation's own clock later, or earlier.

use super::Animation;
use super::marks::marks;
use super::now::Now;
use super::timing::{Hold, Timing};
use crate::time::{Time, secs};

/// How far an animation's own clock is behind or ahead. One of the two is zero.
#[derive(Clone, Copy)]
struct Offset {
    wait: Time,
    lead: Time,
}

impl Offset {
    fn of_seconds(start: f64) -> Self {
        Self { wait: secs(start), lead: secs(-start) }
    }

    fn inner_time(self, time: Time) -> Time {
        time + self.lead - self.wait
    }

    fn outer_time(self, time: Time) -> Time {
        if time == Time::MAX { time } else { time + self.wait - self.lead }
    }

    /// Formulas whose time runs on from pass to pass wait only in the first.
    fn inner_now(self, time: Time, now: Now<'_>) -> Now<'_> {
        Now { earlier_passes: self.inner_time(now.earlier_passes + time) - self.inner_time(time), ..now }
    }
}

impl<T: 'static> Animation<T> {
    /// Holds its first value for a while before it starts. The duration grows by as much.
    pub fn delay(self, wait: Time) -> Self {
        let offset = Offset { wait, lead: Time::ZERO };
        self.offset_by(Animation::still(offset), offset)
    }

    /// Starts its clock at so many seconds, which may differ from copy to copy. If that is negative, it is under way
    /// from the first. `latest` is the latest start that is expected, and decides the duration.
    #[doc(hidden)]
    pub fn starting_at(self, start: Animation<f64>, latest: f64) -> Self {
        self.offset_by(start.map(Offset::of_seconds), Offset::of_seconds(latest))
    }

    fn offset_by(self, offsets: Animation<Offset>, latest: Offset) -> Self {
        // A loop that is under way takes as long as ever to come round.
        let duration =
            if self.is_endless() { self.duration() + latest.wait } else { latest.outer_time(self.duration()) };
        let like = Timing::together(vec![self.timing.clone(), offsets.timing.clone()]);

        let all_marks = self.timing.marks.clone().map(|inner| {
            let offsets = offsets.clone();
            marks(move |window, now, heard| {
                let offset = offsets.sample(window.start, now);
                let own = offset.inner_time(window.start)..offset.inner_time(window.end);
                if !own.is_empty() {
                    heard.retimed(|time| offset.outer_time(time), |heard| inner(own, now, heard));
                }
            })
        });
        let hold = {
            let offsets = offsets.clone();
            let inner = self.timing.hold.clone();
            move |time, now: Now<'_>| {
                let offset = offsets.sample(time, now);
                let inner_now = offset.inner_now(time, now);
                let waiting = Hold::between(Time::ZERO, offset.wait);
                let own = if time >= offset.wait {
                    let Hold { from, until } = inner(offset.inner_time(time), inner_now);
                    Hold::between(offset.outer_time(from), offset.outer_time(until))
                } else if now.earlier_passes == Time::ZERO || !inner(Time::ZERO, inner_now).is_empty() {
                    waiting
                } else {
                    Hold::none(time)
                };
                own.within(offsets.hold_in(time, now))
            }
        };
        let value = move |time, now: Now<'_>| {
            let offset = offsets.sample(time, now);
            self.sample(offset.inner_time(time), offset.inner_now(time, now))
        };
        Self::from_live_parts(duration, value, hold).like(&like).marked(all_marks)
    }
}
