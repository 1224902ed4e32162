//! An animation itself: how one is made, and what can be asked of it.

use std::fmt;
use std::sync::Arc;

use super::timing::{Hold, Timing};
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
    pub(super) value: Arc<dyn Fn(Time) -> T + Send + Sync>,
    pub(super) timing: Timing,
}

impl<T: 'static> Animation<T> {
    /// One that ends and moves smoothly, until it is said to be `endless` or `framed`.
    pub(crate) fn from_parts(
        duration: Time,
        value: impl Fn(Time) -> T + Send + Sync + 'static,
        hold: impl Fn(Time) -> Hold + Send + Sync + 'static,
    ) -> Self {
        Self {
            value: Arc::new(value),
            timing: Timing { duration, endless: false, framed: false, hold: Arc::new(hold) },
        }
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
        let hold = move |time| if time < duration { Hold::none(time) } else { Hold::onwards(duration) };
        Self::from_parts(duration, move |time| value(time.min(duration)), hold)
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
        (self.value)(time)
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

    pub(crate) fn hold(&self, time: Time) -> Hold {
        (self.timing.hold)(time)
    }

    pub(crate) fn is_framed(&self) -> bool {
        self.timing.framed
    }

    /// The last moment of its first pass. An interval ends before its end, but a smooth move ends on it.
    pub(crate) fn last_moment(&self) -> Time {
        if self.is_endless() || self.is_framed() { self.duration() - Time::INSTANT } else { self.duration() }
    }

    /// Passes each value through a function. The duration stays.
    pub fn map<U>(self, change: impl Fn(T) -> U + Send + Sync + 'static) -> Animation<U> {
        let value = self.value;
        Animation { value: Arc::new(move |time| change(value(time))), timing: self.timing }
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
