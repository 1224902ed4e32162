//! The same values at other times: cut, stretched, eased, reversed and repeated.

use std::ops::Range;

use super::marks::{Heard, Mark, Marks, eased, marks};
use super::now::Now;
use super::timing::Hold;
use super::{Animation, Ease, Lerp, Playback};
use crate::time::Time;

/// The holds of the animation that is being retimed.
type Holds<'a> = &'a dyn Fn(Time) -> Hold;

impl<T: 'static> Animation<T> {
    /// The same values at other times: `inner_time` maps a time to this animation's, and `hold` is the new hold.
    fn retimed(
        self,
        duration: Time,
        inner_time: impl Fn(Time) -> Time + Send + Sync + 'static,
        hold: impl Fn(Holds<'_>, Time) -> Hold + Send + Sync + 'static,
    ) -> Self {
        let Self { value, timing } = self;
        let inner_hold = timing.hold.clone();
        let value = move |time, now: Now<'_>| value(inner_time(time), now);
        let hold = move |time, now: Now<'_>| hold(&|inner_time| inner_hold(inner_time, now), time);
        Self::from_live_parts(duration, value, hold).like(&timing)
    }

    /// What `find` makes of its marks, if it has any.
    fn marks_by(
        &self,
        find: impl Fn(&Marks, Range<Time>, Now<'_>, &mut Heard) + Send + Sync + 'static,
    ) -> Option<Marks> {
        let inner = self.timing.marks.clone()?;
        Some(marks(move |window, now, heard| find(&inner, window, now, heard)))
    }

    /// One of its moments, for ever.
    #[doc(hidden)]
    pub fn frozen_at(self, moment: Time) -> Self {
        self.retimed(Time::ZERO, move |_| moment, |_, _| Hold::ALWAYS).endless(false).framed(true)
    }

    /// Ends at `duration`: it is cut short there, or holds or loops until then.
    pub fn lasting(self, duration: Time) -> Self {
        let last = if self.is_endless() { duration - Time::INSTANT } else { duration };
        let hold = move |inner: Holds<'_>, time: Time| {
            let hold = inner(time.min(last));
            if hold.until > last || time >= last { Hold::onwards(hold.from) } else { hold }
        };
        let marks =
            self.marks_by(move |inner, window, now, heard| heard.played_in(Time::ZERO..duration, window, inner, now));
        self.retimed(duration, move |time| time.min(last), hold).endless(false).marked(marks)
    }

    /// Sets the duration, leaving every value where it is. An endless animation stays endless.
    pub fn with_duration(mut self, duration: Time) -> Self {
        if !self.is_endless() {
            return self.lasting(duration);
        }
        self.timing.duration = duration;
        self
    }

    /// Speeds it up or slows it down so that one pass takes `duration`.
    pub fn stretch(self, duration: Time) -> Self {
        if self.duration() == Time::ZERO {
            return self.lasting(duration);
        }
        if duration == Time::ZERO {
            let last = self.last_moment();
            return self.frozen_at(last);
        }

        let Time(old) = self.duration();
        let Time(new) = duration;
        // Rounding down one way and up the other makes a hold end exactly when the value changes.
        let inner_time = move |time: Time| time.ratio_down(old, new);
        let outer_time = move |time: Time| if time == Time::MAX { time } else { time.ratio_up(new, old) };
        let hold = move |inner: Holds<'_>, time: Time| {
            let hold = inner(inner_time(time));
            if hold.is_empty() {
                return Hold::none(time);
            }
            Hold::between(outer_time(hold.from), outer_time(hold.until))
        };
        let marks = self.marks_by(move |inner, window, now, heard| {
            // These are the moments that `outer_time` puts in the window.
            let first_from =
                |time: Time| if time == Time::ZERO { time } else { inner_time(time - Time::INSTANT) + Time::INSTANT };
            heard.retimed(outer_time, |heard| inner(first_from(window.start)..first_from(window.end), now, heard));
        });
        self.retimed(duration, inner_time, hold).marked(marks)
    }

    /// Plays it `factor` times as fast. The duration is divided by as much.
    pub fn speed(self, factor: f64) -> Self {
        let duration = self.duration().scaled(1.0 / factor);
        self.stretch(duration)
    }

    /// Eases one pass. The duration stays.
    ///
    /// Time cannot overshoot, so this is for values that can be blended; [`Animation::warp`] eases anything.
    pub fn ease(self, ease: Ease) -> Self
    where
        T: Lerp,
    {
        let duration = self.duration();
        let last = self.last_moment();
        let live = self.timing.live;
        let marks = self.timing.marks.clone().map(|inner| eased(inner, ease, duration));
        let value = move |time: Time, now: Now<'_>| match ease.apply(time.share_of(duration)) {
            progress @ 0.0..=1.0 => self.sample(duration.scaled(progress).min(last), now),
            overshoot => self.sample(Time::ZERO, now).lerp(&self.sample(last, now), overshoot),
        };
        Self::smooth(duration, value).live(live).marked(marks)
    }

    /// Eases time itself through one pass, stopping at the ends where the curve overshoots. The duration stays.
    pub fn warp(self, ease: Ease) -> Self {
        let duration = self.duration();
        let last = self.last_moment();
        let live = self.timing.live;
        let marks = self.timing.marks.clone().map(|inner| eased(inner, ease, duration));
        let value = move |time: Time, now: Now<'_>| {
            let progress = ease.apply(time.share_of(duration));
            self.sample(duration.scaled(progress).min(last), now)
        };
        Self::smooth(duration, value).live(live).marked(marks)
    }

    /// Plays passes of it by a rule. The duration is that of all the passes or, if endless, of one cycle.
    pub fn playback(self, playback: Playback) -> Self {
        let length = self.duration();
        if length == Time::ZERO {
            return self;
        }
        let endless = playback.passes().is_none();
        let duration = length * u64::from(playback.finite_passes());
        let end = if endless { Time::MAX } else { duration };
        let passes = Passes { playback, length, last_moment: self.last_moment(), end };

        let inner_time = move |time| passes.locate(time).inner_time;
        let hold = move |inner: Holds<'_>, time| passes.hold(inner, time);
        let marks = self.marks_by(move |inner, window, now, heard| passes.find_marks(inner, window, now, heard));
        self.retimed(duration, inner_time, hold).endless(endless).marked(marks)
    }

    /// Plays it backwards. The duration stays, and an endless animation stays endless.
    pub fn reverse(self) -> Self {
        let playback = if self.is_endless() { Playback::REVERSE } else { Playback::REVERSE.times(1) };
        self.playback(playback)
    }

    /// Plays it there and back, in twice the duration.
    pub fn ping_pong(self) -> Self {
        self.playback(Playback::PING_PONG.times(2))
    }

    /// Plays it `times` times, in that many durations.
    pub fn repeat(self, times: u32) -> Self {
        self.playback(Playback::LOOP.times(times))
    }

    /// Repeats it for ever. The duration stays.
    pub fn looped(self) -> Self {
        self.playback(Playback::LOOP)
    }
}

/// One pass of an animation, laid end to end by a playback rule.
#[derive(Clone, Copy)]
struct Passes {
    playback: Playback,
    /// How long one pass takes.
    length: Time,
    /// The last moment of a pass, which is where a backward one starts.
    last_moment: Time,
    /// When the last pass ends, or `Time::MAX` if there is no last.
    end: Time,
}

/// Where a time falls among the [`Passes`].
struct PassPosition {
    pass_start: Time,
    is_backwards: bool,
    /// The time of the animation that is being repeated.
    inner_time: Time,
}

impl Passes {
    fn locate(self, time: Time) -> PassPosition {
        let number = time.min(self.end - Time::INSTANT).count(self.length);
        let pass_start = self.length * number;
        let is_backwards = self.playback.is_backwards(number);
        let elapsed = time - pass_start;
        let inner_time = if is_backwards { self.last_moment - elapsed } else { self.last_moment.min(elapsed) };
        PassPosition { pass_start, is_backwards, inner_time }
    }

    fn find_marks(self, inner: &Marks, window: Range<Time>, now: Now<'_>, heard: &mut Heard) {
        let mut from = window.start;
        while from < window.end.min(self.end) && heard.spend() {
            let place = self.locate(from);
            let pass = place.pass_start..place.pass_start + self.length;
            if place.is_backwards {
                let mirrored = |edge: Time| pass.end - edge;
                let change = |mark: &mut Mark| {
                    mark.time = mirrored(mark.time) - Time::INSTANT;
                    mark.until = pass.end;
                };
                heard.changed(change, |heard| inner(mirrored(window.end)..mirrored(from), now, heard));
            } else {
                heard.played_in(pass.clone(), window.clone(), inner, now);
            }
            from = pass.end;
        }
    }

    fn hold(self, inner: Holds<'_>, time: Time) -> Hold {
        if time >= self.end {
            return Hold::onwards(self.end);
        }
        let place = self.locate(time);
        let mut hold = inner(place.inner_time);
        if hold == Hold::ALWAYS {
            return hold;
        }
        if hold.is_empty() {
            return Hold::none(time);
        }
        if place.is_backwards {
            let mirrored = |edge: Time| self.last_moment + Time::INSTANT - edge;
            hold = Hold::between(mirrored(hold.until), mirrored(hold.from));
        }
        Hold::between(hold.from, hold.until.min(self.length)).later(place.pass_start)
    }
}
