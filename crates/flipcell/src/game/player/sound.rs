//! The sounds of the show that a player plays.

use std::ops::Range;

use super::Player;
use crate::animation::marks::Heard;
use crate::game::Tick;
use crate::sound::Cue;
use crate::time::{Time, secs};

/// How far ahead a sleeping player looks for its next sound.
const LOOK_AHEAD: Time = secs(1.0);
/// The most steps that one look takes, so that no show can make a tick slow.
const BUDGET: u64 = 10_000;

/// How far the sound has got.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ear {
    is_muted: bool,
    /// The position before which everything has been heard.
    heard: Time,
    /// The playhead has been moved or stopped, so what was playing is out of place.
    is_lost: bool,
}

impl Player {
    pub(crate) fn set_muted(&mut self, is_muted: bool) {
        self.ear.is_muted = is_muted;
    }

    fn has_sound(&self) -> bool {
        !self.ear.is_muted && !self.show.soundtrack.is_empty()
    }

    /// Nothing is heard backwards.
    fn is_audible(&self) -> bool {
        self.has_sound() && !self.head.paused && !self.head.backwards
    }

    fn cues_in(&self, positions: Range<Time>) -> Vec<Cue> {
        let mut heard = Heard::within(BUDGET);
        match &self.animator {
            Some(animator) => animator.find_markers(positions, &mut heard),
            None => self.animation.find_marks(positions, &mut heard),
        }
        self.show.soundtrack.cues(&heard)
    }

    /// Asks for the sounds that the playhead has passed since the last call.
    pub(super) fn sound(&mut self, tick: &Tick) {
        let now = tick.time();
        let position = self.position(now);
        let heard = std::mem::replace(&mut self.ear.heard, position);
        let cues = if std::mem::take(&mut self.ear.is_lost) {
            self.start_afresh(tick)
        } else if self.is_audible() {
            self.cues_in(heard..position)
        } else {
            Vec::new()
        };
        for cue in cues {
            let Some(sound) = cue.sound() else { continue };
            let time = now - self.head.time_to_cover(position - cue.time());
            let lasts = self.head.time_to_cover(cue.loop_end().unwrap_or(Time::MAX) - cue.time());
            tick.cue(Cue::lasting(time, sound.clone(), lasts));
        }
    }

    /// Stops every sound, and gives the loops that should be playing here.
    fn start_afresh(&self, tick: &Tick) -> Vec<Cue> {
        tick.hush();
        if !self.is_audible() {
            return Vec::new();
        }
        let position = self.position(tick.time());
        let earlier = self.cues_in(position - self.position_in_pass(tick.time())..position);
        let going_on = |cue: &Cue| {
            let end = cue.loop_end().filter(|&end| end > position)?;
            Some(Cue::lasting(position, cue.sound()?.clone(), end - position))
        };
        earlier.iter().filter_map(going_on).collect()
    }

    /// When it may next have a sound to ask for.
    pub(super) fn next_sound(&self, now: Time) -> Option<Time> {
        if self.ear.is_lost {
            return Some(now);
        }
        let position = self.position(now);
        let is_over = self.animator.is_none()
            && self.show.live.is_empty()
            && self.head.end(&self.animation).is_some_and(|end| end < now);
        if !self.is_audible() || is_over {
            return None;
        }
        let horizon = position + LOOK_AHEAD;
        let next = self.cues_in(self.ear.heard..horizon).first().map_or(horizon, Cue::time);
        Some(now + self.head.time_to_cover(next + Time::INSTANT - position))
    }

    /// Notes that the playhead is no longer where the sound is.
    pub(super) fn lose_sound(&mut self) {
        self.ear.is_lost |= self.has_sound();
    }
}
