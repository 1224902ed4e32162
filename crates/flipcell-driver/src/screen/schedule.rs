//! When the whole screen is next drawn.

use flipcell_core::time::Time;

use crate::earliest;

#[derive(Debug)]
pub(super) struct FrameSchedule {
    /// The least time between frames.
    gap: Time,
    /// When that has passed.
    next_frame: Time,
    /// The game may look different from the last frame.
    is_stale: bool,
    /// When the session next has something to do.
    session_wake: Option<Time>,
    /// When there may next be something to write.
    output_wake: Option<Time>,
    /// A key is waiting for its tick, which must not be put off until the next frame.
    has_input: bool,
}

impl FrameSchedule {
    pub fn new(gap: Time) -> Self {
        let at_once = Some(Time::ZERO);
        Self {
            gap,
            next_frame: Time::ZERO,
            is_stale: true,
            session_wake: at_once,
            output_wake: at_once,
            has_input: false,
        }
    }

    pub fn has_gaps(&self) -> bool {
        self.gap > Time::ZERO
    }

    /// The picture may have changed.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
        self.wake_at(Some(Time::ZERO));
    }

    pub fn wake_at(&mut self, time: Option<Time>) {
        self.output_wake = time;
    }

    pub fn note_input(&mut self) {
        self.has_input = true;
    }

    /// The session has been run up to `now`.
    pub fn note_ticks(&mut self, now: Time) {
        if self.session_wake.take_if(|wake| *wake <= now).is_some() {
            self.has_input = false;
            self.invalidate();
        }
    }

    /// Takes the time that the session now asks for, and gives the earliest that it has asked for.
    pub fn plan_ticks(&mut self, wake: Option<Time>) -> Option<Time> {
        self.session_wake = earliest([self.session_wake, wake]);
        self.session_wake
    }

    /// The next frame need not wait for the gap.
    pub fn restart(&mut self, now: Time) {
        self.next_frame = now;
        self.invalidate();
    }

    /// When a frame should be drawn, if one should.
    pub fn frame_due(&self) -> Option<Time> {
        self.is_stale.then_some(self.next_frame)
    }

    pub fn note_frame(&mut self, now: Time) {
        self.is_stale = false;
        self.next_frame = now + self.gap;
    }

    pub fn next_wake(&self) -> Option<Time> {
        let not_before = if self.has_input { Time::ZERO } else { self.next_frame };
        earliest([self.session_wake.map(|wake| wake.max(not_before)), self.output_wake])
    }
}
