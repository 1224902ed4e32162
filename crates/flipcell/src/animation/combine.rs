//! Several animations as one: at the same time, or one after another.

use std::sync::Arc;

use super::Animation;
use super::schedule::{Schedule, Slot};
use super::timing::Timing;
use crate::scene::{Scene, group};

impl<T: 'static> Animation<T> {
    /// Runs two at once and combines their values. It lasts as long as the longer.
    pub fn zip<U: 'static, V: 'static>(
        self,
        other: Animation<U>,
        combine: impl Fn(T, U) -> V + Send + Sync + 'static,
    ) -> Animation<V> {
        let first = self.value;
        let second = other.value;
        Animation {
            value: Arc::new(move |time| combine(first(time), second(time))),
            timing: Timing::together(vec![self.timing, other.timing]),
        }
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
        let mut duration = self.duration();
        let mut endless = self.is_endless();
        let mut framed = self.is_framed();
        let mut parts = Schedule::new(self);
        for part in rest {
            let start = duration;
            duration += part.duration();
            // Only the last part goes on after its first pass.
            endless = part.is_endless();
            framed &= part.is_framed();
            parts.push(start, part);
        }

        let parts = Arc::new(parts);
        let value = {
            let parts = Arc::clone(&parts);
            move |time| {
                let Slot { item: part, span } = parts.at(time);
                part.at(time - span.from)
            }
        };
        let hold = move |time| {
            let Slot { item: part, span } = parts.at(time);
            part.hold(time - span.from).later(span.from).within(*span)
        };
        Self::from_parts(duration, value, hold).endless(endless).framed(framed)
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
