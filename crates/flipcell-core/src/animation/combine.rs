//! Several animations as one: at the same time, or one after another.

use std::sync::Arc;

use super::Animation;
use super::marks::marks;
use super::now::Now;
use super::schedule::{Schedule, Scheduled};
use super::timing::Timing;
use crate::scene::{Scene, group};
use crate::time::Time;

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
            value: Arc::new(move |time, now| combine(first(time, now), second(time, now))),
            timing: Timing::together(vec![self.timing, other.timing]),
        }
    }

    /// Runs any number at once. It lasts as long as the longest.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Animation<Vec<T>> {
        Self::from_pieces(parts, |values| values.collect())
    }

    /// Runs any number at once. Each is sampled only if `join` asks for it.
    #[doc(hidden)]
    pub fn from_pieces<U>(
        parts: impl IntoIterator<Item = Self>,
        join: impl Fn(&mut dyn Iterator<Item = T>) -> U + Send + Sync + 'static,
    ) -> Animation<U> {
        let (values, timings): (Vec<_>, _) = parts.into_iter().map(|part| (part.value, part.timing)).unzip();
        let value = move |time, now: Now<'_>| join(&mut values.iter().map(|value| value(time, now)));
        Animation { value: Arc::new(value), timing: Timing::together(timings) }
    }

    /// Plays one pass of this and then `next`. The durations add up.
    pub fn then(self, next: Self) -> Self {
        self.then_all([next])
    }

    #[doc(hidden)]
    pub fn then_all(self, rest: impl IntoIterator<Item = Self>) -> Self {
        let mut duration = self.duration();
        let mut endless = self.is_endless();
        let mut framed = self.is_framed();
        let mut live = self.timing.live;
        let mut has_marks = self.has_marks();
        let mut parts = Schedule::new(self);
        for part in rest {
            let start = duration;
            duration += part.duration();
            // Only the last part goes on after its first pass.
            endless = part.is_endless();
            framed &= part.is_framed();
            live |= part.timing.live;
            has_marks |= part.has_marks();
            parts.push(start, part);
        }

        let parts = Arc::new(parts);
        let value = {
            let parts = Arc::clone(&parts);
            move |time, now: Now<'_>| {
                let Scheduled { item: part, span } = parts.at(time);
                // Each part has a clock of its own, which starts with its turn.
                part.sample(time - span.from, Now { earlier_passes: Time::ZERO, ..now })
            }
        };
        let marks = has_marks.then(|| {
            let parts = Arc::clone(&parts);
            marks(move |window, now, heard| {
                for (Scheduled { item: part, span }, window) in parts.during(window) {
                    if let Some(inner) = part.timing.marks.as_ref().filter(|_| heard.spend()) {
                        heard.played_in(span.from..span.until, window, inner, now);
                    }
                }
            })
        });
        let hold = move |time, now: Now<'_>| {
            let Scheduled { item: part, span } = parts.at(time);
            part.hold_in(time - span.from, Now { earlier_passes: Time::ZERO, ..now }).later(span.from).within(*span)
        };
        Self::from_live_parts(duration, value, hold).endless(endless).framed(framed).live(live).marked(marks)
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
