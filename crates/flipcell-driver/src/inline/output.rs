//! When an inline picture is painted, and what its driver gives its host to write.

use flipcell_core::encode::pixels::{Dialect, Protocol};
use flipcell_core::time::{Time, millis, secs};
use flipcell_game::TICK;

use super::place::Place;
use super::{InlineDriver, Phase};
use crate::HAS_PIXELS;
use crate::earliest;
use crate::modes::Undo;
use crate::pixel_fallback::USUAL_PATIENCE;
use crate::sequences as seq;

/// How soon a picture is painted again where typing or text that we do not see may have spoilt it.
const REFRESH: Time = millis(250);
/// How long text may be on its way to a terminal that is busy with a resize.
const TEXT_IN_FLIGHT: Time = millis(100);
/// A mascot costs nothing more once its frames are uploaded, which is worth waiting for.
const PATIENCE_WITH_UPLOADS: Time = secs(20.0);

#[derive(Debug)]
pub(super) struct Timetable {
    /// The picture may look different from the last frame.
    pub is_stale: bool,
    /// When text was last written.
    pub last_text: Option<Time>,
    /// There has been more since the last output.
    has_new_text: bool,
    /// No new frame is made before this.
    next_frame: Time,
    /// Nothing is painted before this.
    returns: Time,
    /// When the show next changes.
    show_wake: Option<Time>,
    refresh: Option<Time>,
    /// When there may next be something to write.
    output_wake: Option<Time>,
}

impl Default for Timetable {
    fn default() -> Self {
        Self {
            is_stale: true,
            last_text: None,
            has_new_text: false,
            next_frame: Time::ZERO,
            returns: Time::ZERO,
            show_wake: None,
            refresh: None,
            output_wake: Some(Time::ZERO),
        }
    }
}

impl Timetable {
    pub fn wake_at_once(&mut self) {
        self.output_wake = Some(Time::ZERO);
    }

    pub fn note_text(&mut self) {
        self.has_new_text = true;
        self.wake_at_once();
    }

    pub fn is_text_flowing(&self, now: Time) -> bool {
        self.has_new_text || self.last_text.is_some_and(|last| now < last + TEXT_IN_FLIGHT)
    }

    pub fn stay_away_until(&mut self, time: Time) {
        self.returns = time;
    }

    pub fn refresh_soon(&mut self, now: Time) {
        self.refresh.get_or_insert(now + REFRESH);
    }
}

impl InlineDriver {
    /// Appends what is to be written at `now`, which is often nothing.
    pub fn output(&mut self, now: Time, out: &mut Vec<u8>) {
        if self.backlog.is_overdue(now) {
            self.force_backlog();
        }
        self.release_backlog();
        if std::mem::take(&mut self.timetable.has_new_text) {
            self.timetable.last_text = Some(now);
        }
        out.append(&mut self.pending);
        self.timetable.output_wake = None;
        if self.phase != Phase::Playing {
            return;
        }
        self.catch_up(now);
        self.timetable.is_stale |= self.timetable.show_wake.take_if(|wake| *wake <= now).is_some();
        self.paint_if_due(now, out);
        self.timetable.show_wake = earliest([self.timetable.show_wake, self.session.next_wake()]);
    }

    fn paint_if_due(&mut self, now: Time, out: &mut Vec<u8>) {
        let layout = self.layout();
        let is_refresh_due = self.timetable.refresh.is_some_and(|refresh| refresh <= now);
        if let Place::Docked(dock) = &mut self.place
            && is_refresh_due
        {
            dock.note_damage();
            self.timetable.refresh = None;
        }
        let is_allowed = matches!(self.place, Place::AtCursor(_)) || self.settings.can_dock();
        if !is_allowed || !self.place.has_room(layout.whole.rows + layout.choice.medium.spare_rows) {
            self.timetable.refresh = None;
            return;
        }
        let Timetable { is_stale, next_frame, returns, refresh, .. } = self.timetable;
        let repaint = if self.place.is_intact() && self.picture.is_some() { refresh } else { Some(now) };
        let Some(due) = earliest([repaint, is_stale.then_some(next_frame)]) else { return };
        let link_is_free = self.pacer.ready_at(now);
        if due.max(returns) <= now && link_is_free > now {
            self.pixel_fallback.hold(now);
        }
        let due = due.max(returns).max(link_is_free);
        if due > now {
            // A refresh is no reason to sleep through the show's next change.
            let is_only_refresh = !is_stale && refresh == Some(due);
            self.timetable.output_wake = (!is_only_refresh).then_some(due);
            return;
        }
        if let Place::AtCursor(rows) = &mut self.place
            && is_refresh_due
            && rows.is_exposed()
        {
            rows.allow_for_enter();
        }

        let wants_new = is_stale && next_frame <= now;
        let dialect = layout.choice.pixel_protocol.map(|pixel_protocol| pixel_protocol.dialect);
        let picture = match self.picture.take() {
            Some(last) if !wants_new && last.frame.size() == layout.whole && last.dialect() == dialect => last,
            _ => {
                self.timetable.is_stale = false;
                self.timetable.next_frame = now + self.settings.motion().frame_gap().max(TICK / 2);
                self.compose(&layout)
            }
        };
        let start = out.len();
        self.place.paint(&picture, out);
        self.count(out.len() - start, dialect, now);
        self.picture = Some(picture);
        if let Place::AtCursor(rows) = &self.place {
            self.timetable.refresh = rows.is_exposed().then_some(now + REFRESH);
        }
        self.timetable.output_wake = self.timetable.is_stale.then_some(next_frame);
    }

    /// Charges a frame to the link, and gives up on pixels that it cannot carry.
    fn count(&mut self, bytes: usize, dialect: Option<Dialect>, now: Time) {
        let late = self.pixel_fallback.release(now);
        let Some(dialect) = dialect.filter(|_| HAS_PIXELS) else { return self.pacer.sent(bytes, now) };
        self.pacer.sent_images(bytes, self.settings.is_remote, now);
        if let Some(waited) = late.filter(|_| !self.settings.insists_on_pixels()) {
            let patience = if dialect.protocol == Protocol::Kitty { PATIENCE_WITH_UPLOADS } else { USUAL_PATIENCE };
            let in_cells = self.session.frame_on(self.settings.medium_of_cells(self.terminal_replies.claims));
            self.pixel_fallback.weigh(waited, bytes, in_cells, self.settings.encoder().relative(), patience);
        }
    }

    /// When to call [`output`](InlineDriver::output) if nothing else happens first. It may be past already.
    pub fn next_wake(&self) -> Option<Time> {
        let Timetable { show_wake, refresh, output_wake, .. } = self.timetable;
        if self.phase != Phase::Playing {
            return output_wake;
        }
        // While a frame waits for its turn, no further change can make that come sooner.
        earliest([output_wake.or(earliest([show_wake, refresh])), self.backlog.deadline()])
    }

    /// Whether the next output has more than a frame, and so should not be put off.
    pub fn has_urgent_output(&self) -> bool {
        !self.pending.is_empty()
    }

    /// What erases a docked picture that was left on the main screen, since a child had switched to the other one
    /// before the [undo](InlineDriver::undo) was written. Write it as soon as the child has switched back.
    pub fn eraser_of_left_picture() -> Vec<u8> {
        [seq::END_REGION, seq::ERASE_BELOW].concat().into_bytes()
    }

    /// What undoes the modes that the output has set, and prints the [log lines](InlineDriver::log) that are
    /// waiting. Ask for it just after [`output`](InlineDriver::output).
    pub fn undo(&self) -> Undo {
        let mut undo = self.place.undo(self.picture.as_ref());
        if !self.backlog.is_empty() {
            for bytes in [&mut undo.keeping, &mut undo.erasing] {
                bytes.extend_from_slice(b"\r\n");
                bytes.extend_from_slice(&self.backlog.bytes);
            }
        }
        undo
    }
}
