//! The sounds of a show as it plays.

use std::ops::Range;

use super::ShowInstance;
use crate::animation::marks::Heard;
use crate::sound::Cue;
use crate::time::{Time, secs};

/// How far ahead a sleeping show looks for its next sound.
const LOOK_AHEAD: Time = secs(1.0);
/// The most steps that one look takes, so that no show can make a tick slow.
const BUDGET: u64 = 10_000;

/// How far the sound has got.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SoundCursor {
    is_muted: bool,
    /// The position before which everything has been heard.
    heard: Time,
    /// The playhead has been moved or stopped, so what was playing is out of place.
    is_interrupted: bool,
}

/// What a host is to do with its speaker.
pub struct DueSounds {
    /// Whatever is playing is to be stopped first.
    pub stops_all: bool,
    /// Their times are on the host's clock.
    pub cues: Vec<Cue>,
}

impl ShowInstance {
    pub fn set_muted(&mut self, is_muted: bool) {
        self.sound.is_muted = is_muted;
    }

    fn has_sound(&self) -> bool {
        !self.sound.is_muted && !self.show.soundtrack.is_empty()
    }

    /// Nothing is heard backwards.
    fn is_audible(&self) -> bool {
        self.has_sound() && !self.playhead.paused && !self.playhead.backwards
    }

    fn cues_in(&self, positions: Range<Time>) -> Vec<Cue> {
        let mut heard = Heard::within(BUDGET);
        self.animation.find_marks(positions, &mut heard);
        self.show.soundtrack.cues(&heard)
    }

    /// The sounds that the playhead has passed since the last call.
    pub fn take_sounds(&mut self, now: Time) -> DueSounds {
        let position = self.position(now);
        let heard = std::mem::replace(&mut self.sound.heard, position);
        let stops_all = std::mem::take(&mut self.sound.is_interrupted);
        let cues = if !self.is_audible() {
            Vec::new()
        } else if stops_all {
            self.loops_playing(now)
        } else {
            self.cues_in(heard..position)
        };
        let on_host_clock = |cue: &Cue| {
            let time = now - self.playhead.time_to_cover(position - cue.time());
            let lasts = self.playhead.time_to_cover(cue.loop_end().unwrap_or(Time::MAX) - cue.time());
            Some(Cue::lasting(time, cue.sound()?.clone(), lasts))
        };
        DueSounds { stops_all, cues: cues.iter().filter_map(on_host_clock).collect() }
    }

    /// The loops that began earlier in this pass, and are still going on.
    fn loops_playing(&self, now: Time) -> Vec<Cue> {
        let position = self.position(now);
        let earlier = self.cues_in(position - self.position_in_pass(now)..position);
        let going_on = |cue: &Cue| {
            let end = cue.loop_end().filter(|&end| end > position)?;
            Some(Cue::lasting(position, cue.sound()?.clone(), end - position))
        };
        earlier.iter().filter_map(going_on).collect()
    }

    /// When it may next have a sound to ask for.
    pub fn next_sound(&self, now: Time) -> Option<Time> {
        if self.sound.is_interrupted {
            return Some(now);
        }
        let is_over = self.show.live.is_empty() && self.end().is_some_and(|end| end < now);
        if !self.is_audible() || is_over {
            return None;
        }
        let position = self.position(now);
        let horizon = position + LOOK_AHEAD;
        let next = self.cues_in(self.sound.heard..horizon).first().map_or(horizon, Cue::time);
        Some(now + self.playhead.time_to_cover(next + Time::INSTANT - position))
    }

    /// Notes that the playhead is no longer where the sound is.
    pub fn interrupt_sound(&mut self) {
        self.sound.is_interrupted |= self.has_sound();
    }
}
