//! Tweens and keyframes.

use std::sync::Arc;

use super::Hold;
use crate::animation::{Animation, Ease};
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
        *self + (*other - *self) * share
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
pub struct Keyframes<T>(Vec<(Time, T, Ease)>);

impl<T: Lerp> Keyframes<T> {
    /// Starts with its first key.
    pub fn new(time: Time, value: T) -> Self {
        Self(vec![(time, value, Ease::Linear)])
    }

    /// Adds a key, reached from the one before by `ease`. Two keys at one time make a jump.
    pub fn key(mut self, time: Time, value: T, ease: Ease) -> Self {
        self.0.insert(self.0.partition_point(|key| key.0 <= time), (time, value, ease));
        self
    }
}

impl<T: Lerp> From<Keyframes<T>> for Animation<T> {
    fn from(Keyframes(keys): Keyframes<T>) -> Self {
        let (duration, keys) = (keys[keys.len() - 1].0, Arc::new(keys));
        let around = |keys: &[(Time, T, Ease)], time: Time| keys.partition_point(|key| key.0 <= time);
        let timing = keys.clone();
        let value = move |time: Time| match around(&keys, time) {
            0 => keys[0].1.clone(),
            next if next == keys.len() => keys[next - 1].1.clone(),
            next => {
                let ((start, from, _), (end, to, ease)) = (&keys[next - 1], &keys[next]);
                from.lerp(to, ease.apply((time - *start).share_of(*end - *start)))
            }
        };
        let hold = move |time: Time| match around(&timing, time) {
            0 => Hold::between(Time::ZERO, timing[0].0),
            next if next == timing.len() => Hold::between(duration, Time::MAX),
            next if timing[next].2 == Ease::Steps(1) => Hold::between(timing[next - 1].0, timing[next].0),
            _ => Hold::none(time),
        };
        Self::from_parts(duration, value, hold)
    }
}
