//! Values in time.

mod animator;
mod character;
mod clip;
mod ease;
mod keys;
mod playback;
pub(crate) mod sheet;
mod show;
mod timeline;

use std::fmt;
use std::sync::Arc;

use crate::scene::{Scene, group};
use crate::time::Time;
pub use animator::Animator;
pub use character::{Character, CharacterBuilder, Facing, State, Transition};
pub use clip::{Clip, ClipEvent, Cursor};
pub use ease::Ease;
pub use keys::{Keyframes, Lerp, tween};
pub use playback::Playback;
pub use sheet::Sheet;
pub use show::Show;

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
    value: Arc<dyn Fn(Time) -> T + Send + Sync>,
    timing: Timing,
}

#[derive(Clone)]
struct Timing {
    duration: Time,
    endless: bool,
    /// It is made of frames, each with a delay, rather than moving smoothly.
    framed: bool,
    hold: Arc<dyn Fn(Time) -> Hold + Send + Sync>,
}

/// A half-open span of time in which a value is known not to change. It is empty while the value moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hold {
    pub from: Time,
    pub until: Time,
}

impl Hold {
    pub const ALWAYS: Self = Self::between(Time::ZERO, Time::MAX);

    pub const fn between(from: Time, until: Time) -> Self {
        Self { from, until }
    }

    pub fn none(time: Time) -> Self {
        Self::between(time, time)
    }

    pub fn within(self, other: Self) -> Self {
        Self::between(self.from.max(other.from), self.until.min(other.until))
    }

    pub fn later(self, by: Time) -> Self {
        Self::between(self.from + by, self.until + by)
    }

    pub fn end(self) -> Option<Time> {
        Some(self.until).filter(|&until| until != Time::MAX)
    }
}

impl<T: 'static> Animation<T> {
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

    pub(crate) fn marked(self, endless: bool, framed: bool) -> Self {
        Self { timing: Timing { endless, framed, ..self.timing }, ..self }
    }

    /// Any function of time. It is given times from zero to `duration`, both included.
    pub fn new(duration: Time, value: impl Fn(Time) -> T + Send + Sync + 'static) -> Self {
        let hold = move |time| if time < duration { Hold::none(time) } else { Hold::between(duration, Time::MAX) };
        Self::from_parts(duration, move |time| value(time.min(duration)), hold)
    }

    /// A value that never changes. Its duration is zero.
    pub fn still(value: T) -> Self
    where
        T: Clone + Send + Sync,
    {
        Self::from_parts(Time::ZERO, move |_| value.clone(), |_| Hold::ALWAYS).marked(false, true)
    }

    /// The frames numbered `from` to `to`, both included, sharing `duration` equally.
    ///
    /// It runs backwards if `from` is the greater. With a zero duration it shows `to`.
    pub fn frames(from: i32, to: i32, duration: Time, frame: impl Fn(i32) -> T + Send + Sync + 'static) -> Self {
        let count = u64::from(from.abs_diff(to)) + 1;
        let index = move |time: Time| if time >= duration { count - 1 } else { time.ratio_down(count, duration.0).0 };
        let number = move |index: u64| (i64::from(from) + index as i64 * if to < from { -1 } else { 1 }) as i32;
        let hold = move |time| {
            let index = index(time);
            let until = if index + 1 == count { Time::MAX } else { duration.ratio_up(index + 1, count) };
            Hold::between(duration.ratio_up(index, count), until)
        };
        Self::from_parts(duration, move |time| frame(number(index(time))), hold).marked(false, true)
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

    /// Runs two at once and combines their values. It lasts as long as the longer.
    pub fn zip<U: 'static, V: 'static>(
        self,
        other: Animation<U>,
        combine: impl Fn(T, U) -> V + Send + Sync + 'static,
    ) -> Animation<V> {
        let (first, second) = (self.value, other.value);
        let value = Arc::new(move |time| combine(first(time), second(time)));
        Animation { value, timing: Timing::together(vec![self.timing, other.timing]) }
    }

    /// Runs any number at once. It lasts as long as the longest.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Animation<Vec<T>> {
        let (values, timings): (Vec<_>, _) = parts.into_iter().map(|part| (part.value, part.timing)).unzip();
        let value = Arc::new(move |time| values.iter().map(|value| value(time)).collect());
        Animation { value, timing: Timing::together(timings) }
    }

    /// Plays one pass of this and then `next`. The durations add up.
    pub fn then(self, next: Self) -> Self {
        self.then_all([next])
    }

    fn then_all(self, rest: impl IntoIterator<Item = Self>) -> Self {
        let (mut parts, mut end) = (Vec::new(), Time::ZERO);
        for part in std::iter::once(self).chain(rest) {
            let duration = part.duration();
            parts.push((end, part));
            end += duration;
        }
        let (endless, framed) = (parts[parts.len() - 1].1.is_endless(), parts.iter().all(|part| part.1.is_framed()));
        let (parts, current) =
            (Arc::new(parts), |parts: &[(Time, Self)], time| parts.partition_point(|p| p.0 <= time) - 1);
        let timing = parts.clone();
        let value = move |time| {
            let (start, part) = &parts[current(&parts, time)];
            part.at(time - *start)
        };
        let hold = move |time| {
            let index = current(&timing, time);
            let ((start, part), end) = (&timing[index], timing.get(index + 1).map_or(Time::MAX, |next| next.0));
            part.hold(time - *start).later(*start).within(Hold::between(*start, end))
        };
        Self::from_parts(end, value, hold).marked(endless, framed)
    }

    /// The same values at other times: `inner` maps a time to this animation's, and `hold` is the new hold.
    fn retimed(
        self,
        duration: Time,
        inner: impl Fn(Time) -> Time + Send + Sync + 'static,
        hold: impl Fn(&Self, Time) -> Hold + Send + Sync + 'static,
    ) -> Self {
        let (value, endless, framed) = (self.value.clone(), self.is_endless(), self.is_framed());
        Self::from_parts(duration, move |time| value(inner(time)), move |time| hold(&self, time))
            .marked(endless, framed)
    }

    /// Holds its first value for a while before it starts. The duration grows by as much.
    pub fn delay(self, wait: Time) -> Self {
        let hold = move |inner: &Self, time| {
            if time < wait { Hold::between(Time::ZERO, wait) } else { inner.hold(time - wait).later(wait) }
        };
        let duration = self.duration() + wait;
        self.retimed(duration, move |time| time - wait, hold)
    }

    /// Ends at `duration`: it is cut short there, or holds or loops until then.
    pub fn lasting(self, duration: Time) -> Self {
        let last = if self.is_endless() { duration - Time::INSTANT } else { duration };
        let hold = move |inner: &Self, time: Time| {
            let hold = inner.hold(time.min(last));
            if hold.until > last || time >= last { Hold::between(hold.from, Time::MAX) } else { hold }
        };
        let framed = self.is_framed();
        self.retimed(duration, move |time| time.min(last), hold).marked(false, framed)
    }

    /// Sets the duration, leaving every value where it is. An endless animation stays endless.
    pub fn with_duration(self, duration: Time) -> Self {
        if self.is_endless() {
            Self { timing: Timing { duration, ..self.timing }, ..self }
        } else {
            self.lasting(duration)
        }
    }

    /// Speeds it up or slows it down so that one pass takes `duration`.
    pub fn stretch(self, duration: Time) -> Self {
        let (old, new, last) = (self.duration().0, duration.0, self.last_moment());
        if old == 0 {
            return self.lasting(duration);
        } else if new == 0 {
            return self.retimed(duration, move |_| last, |_, _| Hold::ALWAYS).marked(false, true);
        }
        let outer = move |time: Time| if time == Time::MAX { time } else { time.ratio_up(new, old) };
        let hold = move |inner: &Self, time: Time| match inner.hold(time.ratio_down(old, new)) {
            Hold { from, until } if from < until => Hold::between(outer(from), outer(until)),
            _ => Hold::none(time),
        };
        self.retimed(duration, move |time| time.ratio_down(old, new), hold)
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
        let (duration, last) = (self.duration(), self.last_moment());
        Self::new(duration, move |time| match ease.apply(time.share_of(duration)) {
            progress @ 0.0..=1.0 => self.at(duration.scaled(progress).min(last)),
            overshoot => self.at(Time::ZERO).lerp(&self.at(last), overshoot),
        })
    }

    /// Eases time itself through one pass, stopping at the ends where the curve overshoots. The duration stays.
    pub fn warp(self, ease: Ease) -> Self {
        let (duration, last) = (self.duration(), self.last_moment());
        Self::new(duration, move |time| self.at(duration.scaled(ease.apply(time.share_of(duration))).min(last)))
    }

    /// Plays passes of it by a rule. The duration is that of all the passes or, if endless, of one cycle.
    pub fn playback(self, playback: Playback) -> Self {
        let (pass, last, framed) = (self.duration(), self.last_moment(), self.is_framed());
        if pass == Time::ZERO {
            return self;
        }
        let duration = pass * playback.finite().passes().unwrap_or(1).into();
        let end = if playback.passes().is_some() { duration } else { Time::MAX };
        // The start of the pass that holds a time, whether it is backwards, and the inner time.
        let locate = move |time: Time| {
            let number = time.min(end - Time::INSTANT).count(pass);
            let (start, backwards) = (pass * number, playback.is_backwards(number));
            (start, backwards, if backwards { last - (time - start) } else { last.min(time - start) })
        };
        let hold = move |inner: &Self, time: Time| {
            let (start, backwards, within) = locate(time);
            let hold = inner.hold(within);
            let mirrored = |edge: Time| last + Time::INSTANT - edge;
            match hold {
                _ if time >= end => Hold::between(end, Time::MAX),
                Hold { from: Time::ZERO, until: Time::MAX } => hold,
                _ if hold.from >= hold.until => Hold::none(time),
                _ if backwards => Hold::between(mirrored(hold.until), mirrored(hold.from).min(pass)).later(start),
                _ => Hold::between(hold.from, hold.until.min(pass)).later(start),
            }
        };
        self.retimed(duration, move |time| locate(time).2, hold).marked(playback.passes().is_none(), framed)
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

impl Timing {
    fn together(parts: Vec<Self>) -> Self {
        Self {
            duration: parts.iter().map(|part| part.duration).max().unwrap_or_default(),
            endless: parts.iter().any(|part| part.endless),
            framed: parts.iter().all(|part| part.framed),
            hold: Arc::new(move |time| parts.iter().map(|part| (part.hold)(time)).fold(Hold::ALWAYS, Hold::within)),
        }
    }
}

/// Pictures one after another. The durations add up.
pub fn sequence<T: Into<Scene> + 'static>(parts: impl IntoIterator<Item = Animation<T>>) -> Animation<Scene> {
    Animation::still(Scene::EMPTY).then_all(parts.into_iter().map(|part| part.map(Into::into)))
}

/// Pictures at the same time, later ones on top. It lasts as long as the longest.
pub fn parallel<T: Into<Scene> + 'static>(parts: impl IntoIterator<Item = Animation<T>>) -> Animation<Scene> {
    Animation::all(parts).map(group)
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
