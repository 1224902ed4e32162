//! An animation itself: how one is made, and what can be asked of it.

use std::fmt;
use std::sync::Arc;

use super::now::{Now, Surroundings};
use super::timing::{Hold, Sampler, Timing};
use crate::scene::Scene;
use crate::time::Time;

/// A duration, and a function from time to a value. It is cheap to clone.
///
/// The duration is one pass, and always finite. After it an animation holds its last value or, if it
/// [is endless](Animation::is_endless), goes on. Intervals are half-open.
///
/// ```
/// use flipcell::prelude::*;
///
/// let swing = tween(0.0, 10.0, secs(1.0)).ping_pong().looped();
/// assert_eq!(swing.duration(), secs(2.0));
/// assert_eq!([0.5, 1.0, 1.75, 2.5].map(|t| swing.at(secs(t))), [5.0, 10.0, 2.5, 5.0]);
/// ```
#[must_use]
pub struct Animation<T> {
    pub(super) value: Sampler<T>,
    pub(super) timing: Timing,
}

impl<T: 'static> Animation<T> {
    /// One that ends and moves smoothly, until it is said to be `endless` or `framed`.
    pub(crate) fn from_parts(
        duration: Time,
        value: impl Fn(Time) -> T + Send + Sync + 'static,
        hold: impl Fn(Time) -> Hold + Send + Sync + 'static,
    ) -> Self {
        Self::from_live_parts(duration, move |time, _| value(time), move |time, _| hold(time))
    }

    /// The same, for one that reads the live state or has parts that may.
    pub(super) fn from_live_parts(
        duration: Time,
        value: impl Fn(Time, Now<'_>) -> T + Send + Sync + 'static,
        hold: impl Fn(Time, Now<'_>) -> Hold + Send + Sync + 'static,
    ) -> Self {
        let timing = Timing { duration, endless: false, framed: false, live: false, hold: Arc::new(hold), marks: None };
        Self { value: Arc::new(value), timing }
    }

    /// Makes it as endless, framed and live as another.
    pub(super) fn like(self, other: &Timing) -> Self {
        self.endless(other.endless).framed(other.framed).live(other.live)
    }

    pub(super) fn live(mut self, live: bool) -> Self {
        self.timing.live = live;
        self
    }

    pub(crate) fn endless(mut self, endless: bool) -> Self {
        self.timing.endless = endless;
        self
    }

    pub(crate) fn framed(mut self, framed: bool) -> Self {
        self.timing.framed = framed;
        self
    }

    /// Any function of time. It is given times from zero to `duration`, both included.
    pub fn new(duration: Time, value: impl Fn(Time) -> T + Send + Sync + 'static) -> Self {
        Self::smooth(duration, move |time, _| value(time))
    }

    pub(super) fn smooth(duration: Time, value: impl Fn(Time, Now<'_>) -> T + Send + Sync + 'static) -> Self {
        let hold = move |time, _: Now<'_>| if time < duration { Hold::none(time) } else { Hold::onwards(duration) };
        Self::from_live_parts(duration, move |time, now| value(time.min(duration), now), hold)
    }

    /// A value that never changes. Its duration is zero.
    pub fn still(value: T) -> Self
    where
        T: Clone + Send + Sync,
    {
        Self::from_parts(Time::ZERO, move |_| value.clone(), |_| Hold::ALWAYS).framed(true)
    }

    /// The frames numbered `from` to `to`, both included, sharing `duration` equally.
    ///
    /// It runs backwards if `from` is the greater. With a zero duration it shows `to`.
    pub fn frames(from: i32, to: i32, duration: Time, frame: impl Fn(i32) -> T + Send + Sync + 'static) -> Self {
        let count = u64::from(from.abs_diff(to)) + 1;
        let direction = if to < from { -1 } else { 1 };
        let index_at =
            move |time: Time| if time >= duration { count - 1 } else { time.ratio_down(count, duration.0).0 };
        let value = move |time| {
            let number = i64::from(from) + direction * index_at(time) as i64;
            frame(number as i32)
        };
        let hold = move |time| {
            let index = index_at(time);
            let until = if index + 1 == count { Time::MAX } else { duration.ratio_up(index + 1, count) };
            Hold::between(duration.ratio_up(index, count), until)
        };
        Self::from_parts(duration, value, hold).framed(true)
    }

    /// The value at a time.
    pub fn at(&self, time: Time) -> T {
        self.sample(time, Surroundings::detached().at(Time::ZERO))
    }

    pub(super) fn sample(&self, time: Time, now: Now<'_>) -> T {
        (self.value)(time, now)
    }

    /// The length of one pass.
    pub fn duration(&self) -> Time {
        self.timing.duration
    }

    /// Whether it goes on after its duration.
    pub fn is_endless(&self) -> bool {
        self.timing.endless
    }

    /// When the value may next differ from that at `time`: `time` itself while it moves, and `None` if never.
    pub fn next_change(&self, time: Time) -> Option<Time> {
        self.hold(time).end()
    }

    #[doc(hidden)]
    pub fn hold(&self, time: Time) -> Hold {
        self.hold_in(time, Surroundings::detached().at(Time::ZERO))
    }

    pub(super) fn hold_in(&self, time: Time, now: Now<'_>) -> Hold {
        (self.timing.hold)(time, now)
    }

    #[doc(hidden)]
    pub fn is_live(&self) -> bool {
        self.timing.live
    }

    #[doc(hidden)]
    pub fn is_framed(&self) -> bool {
        self.timing.framed
    }

    /// The last moment of its first pass. An interval ends before its end, but a smooth move ends on it.
    #[doc(hidden)]
    pub fn last_moment(&self) -> Time {
        if self.is_endless() || self.is_framed() { self.duration() - Time::INSTANT } else { self.duration() }
    }

    /// Passes each value through a function. The duration stays.
    pub fn map<U>(self, change: impl Fn(T) -> U + Send + Sync + 'static) -> Animation<U> {
        let value = self.value;
        Animation { value: Arc::new(move |time, now| change(value(time, now))), timing: self.timing }
    }
}

/// A scene, a sprite or text is an animation that never changes.
impl<S: Into<Scene>> From<S> for Animation<Scene> {
    fn from(scene: S) -> Self {
        Self::still(scene.into())
    }
}

impl<T> Clone for Animation<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), timing: self.timing.clone() }
    }
}

impl<T> fmt::Debug for Animation<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Timing { duration, endless, .. } = &self.timing;
        f.debug_struct("Animation").field("duration", duration).field("endless", endless).finish()
    }
}
