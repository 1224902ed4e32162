//! Where in its animation a playing show is, as a function of its host's time.

use crate::animation::Animation;
use crate::scene::Scene;
use crate::time::Time;

/// A position that moves at a rate from the moment when it was last set.
#[derive(Clone, Copy, Debug)]
pub struct Playhead {
    since: Time,
    from: Time,
    pub speed: f64,
    pub backwards: bool,
    pub paused: bool,
}

impl Playhead {
    pub fn starting(now: Time) -> Self {
        Self { since: now, from: Time::ZERO, speed: 1.0, backwards: false, paused: false }
    }

    fn travelled(&self, now: Time) -> Time {
        if self.paused { Time::ZERO } else { (now - self.since).scaled(self.speed) }
    }

    pub fn position(&self, now: Time, animation: &Animation<Scene>) -> Time {
        if self.backwards { back(self.from, self.travelled(now), animation) } else { self.from + self.travelled(now) }
    }

    pub fn seek(&mut self, position: Time, now: Time) {
        self.since = now;
        self.from = position;
    }

    /// How long it takes to move this far through the animation.
    pub fn time_to_cover(&self, distance: Time) -> Time {
        distance.scaled(1.0 / self.speed)
    }

    /// When it runs off either end, if it is going to.
    pub fn end(&self, animation: &Animation<Scene>) -> Option<Time> {
        if self.paused || animation.is_endless() {
            return None;
        }
        let left = if self.backwards { self.from } else { animation.duration() - self.from };
        Some(self.since + self.time_to_cover(left))
    }

    /// When the picture may next change.
    pub fn next_change(&self, now: Time, animation: &Animation<Scene>) -> Option<Time> {
        if self.paused {
            return None;
        }
        let position = self.position(now, animation);
        let hold = animation.hold(position);
        let ahead = if self.backwards {
            // Before the start there is only the other end of a loop, and that only if it looks different.
            let wraps_to_a_change = animation.is_endless() && hold.end().is_some();
            if hold.from == Time::ZERO && !wraps_to_a_change {
                return None;
            }
            position - hold.from + Time::INSTANT
        } else {
            hold.end()? - position
        };
        Some(now + self.time_to_cover(ahead))
    }
}

/// The position `distance` before `position`. An endless animation wraps round.
pub fn back(position: Time, distance: Time, animation: &Animation<Scene>) -> Time {
    let cycle = animation.duration();
    if distance > position && animation.is_endless() {
        let before_start = (distance - position) % cycle;
        (cycle - before_start) % cycle
    } else {
        position - distance
    }
}
