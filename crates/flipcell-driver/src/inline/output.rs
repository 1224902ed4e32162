//! When an inline picture is painted, and what its driver gives its host to write.

use flipcell_core::encode::pixels::{Dialect, Protocol};
use flipcell_core::time::{Time, millis, secs};
use flipcell_game::TICK;

use super::place::Place;
use super::{InlineDriver, InlinePhase};
use crate::modes::Undo;
use crate::pixel_fallback::USUAL_PATIENCE;
use crate::sequences as seq;
use crate::{HAS_PIXELS, Motion, earliest};

/// How soon a picture is painted again where typing or text that we do not see may have spoilt it.
const REFRESH: Time = millis(250);
/// A mascot costs nothing more once its frames are uploaded, which is worth waiting for.
const PATIENCE_WITH_UPLOADS: Time = secs(20.0);

#[derive(Debug)]
pub(super) struct PaintSchedule {
    /// The picture may look different from the last frame.
    is_stale: bool,
    /// No new frame is made before this.
    next_frame: Time,
    /// Nothing is painted before this.
    away_until: Time,
    /// When the show next changes.
    show_wake: Option<Time>,
    refresh: Option<Time>,
    /// When there may next be something to write.
    output_wake: Option<Time>,
}

impl Default for PaintSchedule {
    fn default() -> Self {
        Self {
            is_stale: true,
            next_frame: Time::ZERO,
            away_until: Time::ZERO,
            show_wake: None,
            refresh: None,
            output_wake: Some(Time::ZERO),
        }
    }
}

impl PaintSchedule {
    /// The picture may look different from the last frame.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
        self.wake_at_once();
    }

    pub fn wake_at_once(&mut self) {
        self.output_wake = Some(Time::ZERO);
    }

    pub fn stay_away_until(&mut self, time: Time) {
        self.away_until = time;
    }

    pub fn refresh_soon(&mut self, now: Time) {
        self.refresh.get_or_insert(now + REFRESH);
    }
}

impl InlineDriver {
    /// Appends what is to be written at `now`, which is often nothing.
    pub fn output(&mut self, now: Time, out: &mut Vec<u8>) {
        self.printer.flush(self.phase, now, out);
        self.schedule.output_wake = None;
        if self.phase != InlinePhase::Playing {
            return;
        }
        self.catch_up(now);
        self.schedule.is_stale |= self.schedule.show_wake.take_if(|wake| *wake <= now).is_some();
        self.paint_if_due(now, out);
        self.schedule.show_wake = earliest([self.schedule.show_wake, self.session.next_wake()]);
    }

    fn paint_if_due(&mut self, now: Time, out: &mut Vec<u8>) {
        let layout = self.layout();
        let is_refresh_due = self.schedule.refresh.is_some_and(|refresh| refresh <= now);
        if let Place::Docked(dock) = &mut self.printer.place
            && is_refresh_due
        {
            dock.note_damage();
            self.schedule.refresh = None;
        }
        let is_allowed = matches!(self.printer.place, Place::AtCursor(_)) || self.settings.can_dock();
        if !is_allowed || !self.printer.place.has_room(layout.whole.rows + layout.choice.medium.spare_rows) {
            self.schedule.refresh = None;
            return;
        }
        let PaintSchedule { is_stale, next_frame, away_until, refresh, .. } = self.schedule;
        let repaint = if self.printer.place.is_intact() && self.picture.is_some() { refresh } else { Some(now) };
        let Some(due) = earliest([repaint, is_stale.then_some(next_frame)]) else { return };
        let link_is_free = self.pacer.ready_at(now);
        if due.max(away_until) <= now && link_is_free > now {
            self.pixel_fallback.hold(now);
        }
        let due = due.max(away_until).max(link_is_free);
        if due > now {
            // A refresh is no reason to sleep through the show's next change.
            let is_only_refresh = !is_stale && refresh == Some(due);
            self.schedule.output_wake = (!is_only_refresh).then_some(due);
            return;
        }
        if let Place::AtCursor(rows) = &mut self.printer.place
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
                self.schedule.is_stale = false;
                self.schedule.next_frame = now + self.settings.motion().frame_gap().max(TICK / 2);
                self.compose(&layout)
            }
        };
        let start = out.len();
        self.printer.place.paint(&picture, out);
        self.charge_link(out.len() - start, dialect, now);
        self.picture = Some(picture);
        if let Place::AtCursor(rows) = &self.printer.place {
            self.schedule.refresh = rows.is_exposed().then_some(now + REFRESH);
        }
        self.schedule.output_wake = self.schedule.is_stale.then_some(next_frame);
    }

    /// Charges a frame to the link, and gives up on pixels that it cannot carry.
    fn charge_link(&mut self, bytes: usize, dialect: Option<Dialect>, now: Time) {
        let late = self.pixel_fallback.release(now);
        let Some(dialect) = dialect.filter(|_| HAS_PIXELS) else { return self.pacer.sent(bytes, now) };
        self.pacer.sent_images(bytes, self.settings.is_remote, now);
        if let Some(waited) = late.filter(|_| !self.settings.insists_on_pixels()) {
            let patience = if dialect.protocol == Protocol::Kitty { PATIENCE_WITH_UPLOADS } else { USUAL_PATIENCE };
            let in_cells = self.session.frame_on(self.settings.medium_of_cells(self.question.replies.claims));
            self.pixel_fallback.weigh(waited, bytes, in_cells, self.settings.encoder().relative(), patience);
        }
    }

    /// When to call [`output`](InlineDriver::output) if nothing else happens first. It may be past already.
    pub fn next_wake(&self) -> Option<Time> {
        let PaintSchedule { show_wake, refresh, output_wake, .. } = self.schedule;
        if self.phase != InlinePhase::Playing {
            return output_wake;
        }
        // While a frame waits for its turn, no further change can make that come sooner.
        earliest([output_wake.or(earliest([show_wake, refresh])), self.printer.backlog.deadline()])
    }

    /// Lets the next output have a new frame, however soon after the last: for a host that is about to be blocked.
    /// Reduced motion keeps its own pace.
    #[doc(hidden)]
    pub fn skip_frame_gap(&mut self) {
        if self.settings.motion() == Motion::Full {
            self.schedule.next_frame = Time::ZERO;
        }
    }

    /// Whether the next output has more than a frame, and so should not be put off.
    pub fn has_urgent_output(&self) -> bool {
        !self.printer.pending.is_empty()
    }

    /// What erases a docked picture that was left on the main screen, since a child had switched to the other one
    /// before the [undo](InlineDriver::undo) was written. Write it as soon as the child has switched back.
    pub fn eraser_of_left_picture() -> Vec<u8> {
        [seq::END_REGION, seq::ERASE_BELOW].concat().into_bytes()
    }

    /// What undoes the modes that the output has set, and prints the [log lines](InlineDriver::log) that are
    /// waiting. Ask for it just after [`output`](InlineDriver::output).
    pub fn undo(&self) -> Undo {
        let mut undo = self.printer.place.undo(self.picture.as_ref());
        if !self.printer.backlog.is_empty() {
            for bytes in [&mut undo.keeping, &mut undo.erasing] {
                bytes.extend_from_slice(b"\r\n");
                bytes.extend_from_slice(&self.printer.backlog.bytes);
            }
        }
        undo
    }
}
