//! Tweens and keyframes.

use std::sync::Arc;

use super::now::Now;
use super::timing::{Hold, Timing};
use super::{Animation, Ease};
use crate::color::Color;
use crate::geom::Vec2;
use crate::time::Time;

/// A value that can be blended with another of its type.
pub trait Lerp: Clone + Send + Sync + 'static {
    /// The value `share` of the way to `other`. Easing can take `share` a little outside 0 to 1.
    #[must_use]
    fn lerp(&self, other: &Self, share: f64) -> Self;
}

impl Lerp for f64 {
    fn lerp(&self, other: &Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Lerp for Vec2 {
    fn lerp(&self, other: &Self, share: f64) -> Self {
        Self::lerp(*self, *other, share)
    }
}

impl Lerp for Color {
    fn lerp(&self, other: &Self, share: f64) -> Self {
        self.mix(*other, share)
    }
}

/// Goes from one value to another at an even speed, and then holds.
pub fn tween<T: Lerp>(from: T, to: T, duration: Time) -> Animation<T> {
    Keyframes::new(Time::ZERO, from).key(duration, to, Ease::Linear).into()
}

/// Values at given times. It converts into an [`Animation`] that holds before the first key and after the last.
///
/// ```
/// use flipcell::prelude::*;
///
/// let keys = Keyframes::new(secs(1.0), 0.0).key(secs(2.0), 8.0, Ease::InQuad);
/// assert_eq!(Animation::from(keys).at(secs(1.5)), 2.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Keyframes<T>(Vec<Keyframe<T>>);

#[derive(Clone, Debug)]
struct Keyframe<T> {
    time: Time,
    value: T,
    /// How it is reached from the key before.
    ease: Ease,
}

/// Where a time falls among the keys.
enum KeyPosition<'a, T> {
    Before(&'a Keyframe<T>),
    Between(&'a Keyframe<T>, &'a Keyframe<T>),
    After(&'a Keyframe<T>),
}

impl<T: Lerp> Keyframes<T> {
    /// Starts with its first key.
    pub fn new(time: Time, value: T) -> Self {
        Self(vec![Keyframe { time, value, ease: Ease::Linear }])
    }

    /// Adds a key, reached from the one before by `ease`. Two keys at one time make a jump.
    pub fn key(mut self, time: Time, value: T, ease: Ease) -> Self {
        let index = self.count_up_to(time);
        self.0.insert(index, Keyframe { time, value, ease });
        self
    }

    /// How many keys are at or before `time`.
    fn count_up_to(&self, time: Time) -> usize {
        self.0.partition_point(|key| key.time <= time)
    }

    fn locate(&self, time: Time) -> KeyPosition<'_, T> {
        let Self(keys) = self;
        match self.count_up_to(time) {
            0 => KeyPosition::Before(&keys[0]),
            next if next == keys.len() => KeyPosition::After(&keys[next - 1]),
            next => KeyPosition::Between(&keys[next - 1], &keys[next]),
        }
    }

    fn duration(&self) -> Time {
        self.0.last().map_or(Time::ZERO, |key| key.time)
    }

    fn at(&self, time: Time) -> T {
        match self.locate(time) {
            KeyPosition::Before(key) | KeyPosition::After(key) => key.value.clone(),
            KeyPosition::Between(from, to) => {
                let progress = (time - from.time).share_of(to.time - from.time);
                from.value.lerp(&to.value, to.ease.apply(progress))
            }
        }
    }

    fn hold(&self, time: Time) -> Hold {
        match self.locate(time) {
            KeyPosition::Before(first) => Hold::between(Time::ZERO, first.time),
            KeyPosition::After(last) => Hold::onwards(last.time),
            KeyPosition::Between(from, to) if to.ease == Ease::Steps(1) => Hold::between(from.time, to.time),
            KeyPosition::Between(..) => Hold::none(time),
        }
    }
}

impl<T: Lerp> From<Keyframes<T>> for Animation<T> {
    fn from(keys: Keyframes<T>) -> Self {
        let keys = Arc::new(keys);
        let timing = Arc::clone(&keys);
        Self::from_parts(keys.duration(), move |time| keys.at(time), move |time| timing.hold(time))
    }
}

/// A moment between two keys, which are given by their numbers. Keyframes of these are for values that move themselves.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Blend {
    from: usize,
    to: usize,
    share: f64,
}

impl Blend {
    pub fn of_key(number: usize) -> Self {
        Self { from: number, to: number, share: 0.0 }
    }
}

impl Lerp for Blend {
    fn lerp(&self, other: &Self, share: f64) -> Self {
        Self { from: self.from, to: other.to, share }
    }
}

impl Animation<Blend> {
    /// The blend of the keys' values. Only the two that are blended are sampled.
    #[doc(hidden)]
    pub fn of_values<T: Lerp>(self, values: Vec<Animation<T>>) -> Animation<T> {
        let like = Timing::together(values.iter().map(|value| &value.timing).chain([&self.timing]).cloned().collect());
        let values: Arc<[Animation<T>]> = values.into();
        let hold = {
            let blends = self.clone();
            let values = Arc::clone(&values);
            move |time, now: Now<'_>| {
                let Blend { from, to, .. } = blends.sample(time, now);
                blends.hold_in(time, now).within(values[from].hold_in(time, now)).within(values[to].hold_in(time, now))
            }
        };
        let value = move |time, now: Now<'_>| {
            let Blend { from, to, share } = self.sample(time, now);
            values[from].sample(time, now).lerp(&values[to].sample(time, now), share)
        };
        Animation::from_live_parts(like.duration, value, hold).like(&like)
    }
}
