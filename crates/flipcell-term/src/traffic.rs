//! What is known of other people's writing to a terminal that has a docked picture.
//!
//! Their bytes are never seen, and on most systems nor is the fact that they wrote.

use std::time::{Duration, Instant};

/// A program may write an escape sequence or a character in two parts, but not this far apart.
pub(super) const QUIET: Duration = Duration::from_millis(4);
/// The terminal's reading of our own frame looks like activity too, for up to this long.
const OWN_ECHO: Duration = Duration::from_millis(15);

#[derive(Default)]
pub(super) struct Traffic {
    last_own: Option<Instant>,
    last_activity: Option<Instant>,
    has_unseen_output: bool,
}

impl Traffic {
    pub fn note_own_write(&mut self, now: Instant) {
        self.last_own = Some(now);
    }

    /// Returns whether whoever paints has yet to be told of this.
    pub fn note_activity(&mut self, now: Instant) -> bool {
        self.last_activity = Some(now);
        let is_new = !self.has_unseen_output && !is_within(self.last_own, OWN_ECHO, now);
        self.has_unseen_output |= is_new;
        is_new
    }

    /// Whether someone may be in the middle of writing.
    pub fn is_busy(&self, now: Instant) -> bool {
        is_within(self.last_activity, QUIET, now)
    }

    /// Whether someone has written since this last said so.
    pub fn take_unseen_output(&mut self) -> bool {
        std::mem::take(&mut self.has_unseen_output)
    }
}

fn is_within(event: Option<Instant>, time: Duration, now: Instant) -> bool {
    event.is_some_and(|event| now.duration_since(event) < time)
}
