//! The sounds that a game has asked for, as far as they are to be heard.

use std::collections::VecDeque;

use flipcell_core::sound::{Cue, Sound};
use flipcell_core::time::Time;

/// How many cues are kept for an owner who never takes them.
const MOST_CUES: usize = 1 << 16;
/// A mixer has no voices for more.
const MOST_LOOPS: usize = 32;

#[derive(Default)]
pub(super) struct CueQueue {
    waiting: VecDeque<Cue>,
    /// The loops that have not been stopped, such as music, which start again when the mute ends.
    loops: VecDeque<Cue>,
    is_muted: bool,
}

impl CueQueue {
    pub fn push(&mut self, cue: Cue) {
        match cue.sound().map(Sound::is_looped) {
            Some(true) => push_within(&mut self.loops, cue.clone(), MOST_LOOPS),
            Some(false) => {}
            None if cue == Cue::hush(cue.time()) => self.loops.clear(),
            None => self.loops.retain(|playing| playing.name() != cue.name()),
        }
        if !self.is_muted {
            push_within(&mut self.waiting, cue, MOST_CUES);
        }
    }

    pub fn set_muted(&mut self, is_muted: bool, now: Time) {
        if is_muted == self.is_muted {
            return;
        }
        self.is_muted = is_muted;
        if is_muted {
            push_within(&mut self.waiting, Cue::hush(now), MOST_CUES);
            return;
        }
        for playing in &self.loops {
            push_within(&mut self.waiting, playing.clone().with_time(now), MOST_CUES);
        }
    }

    pub fn take(&mut self) -> Vec<Cue> {
        self.waiting.drain(..).collect()
    }
}

/// The oldest makes way.
fn push_within(queue: &mut VecDeque<Cue>, cue: Cue, most: usize) {
    if queue.len() == most {
        queue.pop_front();
    }
    queue.push_back(cue);
}
