//! Scrolls art that is taller than the window. Text scrolls by itself, a row at a time, until a key takes over.

use flipcell_core::time::{Time, millis, secs};

use super::Player;

/// How long the top stays in view before text scrolls by itself.
const WAIT: Time = secs(1.0);
/// How long each row then takes.
const PACE: Time = millis(125);

impl Player {
    /// How many of the show's rows do not fit.
    pub(super) fn hidden_rows(&self) -> u16 {
        let room = self.room(self.window);
        self.show().stage_in(room).size_in(room).rows.saturating_sub(room.rows)
    }

    fn scrolls_by_itself(&self) -> bool {
        self.scroll.is_none() && self.show().is_text()
    }

    /// How many rows are above the window at `now`.
    pub(super) fn scrolled(&self, now: Time) -> u16 {
        let rows = if self.scrolls_by_itself() { (now - WAIT).count(PACE) } else { self.scroll.unwrap_or(0).into() };
        rows.min(self.hidden_rows().into()) as u16
    }

    pub(super) fn scroll_by(&mut self, rows: i32, now: Time) {
        let wanted = i32::from(self.scrolled(now)) + rows;
        self.scroll = Some(wanted.clamp(0, self.hidden_rows().into()) as u16);
    }

    /// When it next scrolls by itself, if it does.
    pub(super) fn next_scroll(&self, now: Time) -> Option<Time> {
        if !self.scrolls_by_itself() {
            return None;
        }
        let scrolled = self.scrolled(now);
        (scrolled < self.hidden_rows()).then(|| WAIT + PACE * (u64::from(scrolled) + 1))
    }
}
