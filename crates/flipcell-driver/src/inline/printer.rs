//! Keeps text and an inline picture out of each other's way, and holds the bytes for the next output.

use flipcell_core::time::{Time, millis};

use super::InlinePhase;
use super::backlog::Backlog;
use super::place::Place;

/// How long text may be on its way to a terminal that is busy with a resize.
const TEXT_IN_FLIGHT: Time = millis(100);

#[derive(Debug)]
pub(super) struct Printer {
    pub place: Place,
    pub backlog: Backlog,
    /// Bytes for the next output.
    pub pending: Vec<u8>,
    /// When text was last written.
    last_text: Option<Time>,
    /// There has been more since the last output.
    has_new_text: bool,
}

impl Printer {
    pub fn new(place: Place) -> Self {
        Self { place, backlog: Backlog::default(), pending: Vec::new(), last_text: None, has_new_text: false }
    }

    /// Prints text, with any log lines that were waiting at the end of its first line.
    pub fn print(&mut self, text: &[u8], phase: InlinePhase) {
        let line_end = text.iter().position(|&byte| byte == b'\n');
        let rest_of_line = line_end.filter(|_| !self.backlog.is_empty()).map_or(text.len(), |end| end + 1);
        let (first, rest) = text.split_at(rest_of_line);
        self.write(first, phase);
        self.backlog.wait_afresh();
        self.release_backlog(phase);
        self.write(rest, phase);
    }

    /// Makes way for text, whoever writes it.
    pub fn prepare_for(&mut self, text: &[u8], phase: InlinePhase) {
        if phase.is_moving() {
            self.place.prepare_for(text, &mut self.pending);
        }
        self.has_new_text = true;
    }

    fn write(&mut self, text: &[u8], phase: InlinePhase) {
        if !text.is_empty() {
            self.prepare_for(text, phase);
            self.pending.extend_from_slice(text);
        }
    }

    /// Prints the log lines that are waiting, unless a line is unfinished.
    pub fn release_backlog(&mut self, phase: InlinePhase) {
        if phase != InlinePhase::Playing || self.place.text_state().is_line_empty() {
            let lines = self.backlog.take();
            self.write(&lines, phase);
        }
    }

    /// Prints them even so, on a line of their own.
    pub fn force_backlog(&mut self, phase: InlinePhase) {
        if !self.backlog.is_empty() {
            self.place.start_afresh(&mut self.pending);
            self.release_backlog(phase);
        }
    }

    /// Erases the picture, and has it drawn elsewhere from now on.
    pub fn move_to(&mut self, place: Place) {
        self.place.leave(&mut self.pending);
        self.place = place;
    }

    /// Appends all that is due.
    pub fn flush(&mut self, phase: InlinePhase, now: Time, out: &mut Vec<u8>) {
        if self.backlog.is_overdue(now) {
            self.force_backlog(phase);
        }
        self.release_backlog(phase);
        if std::mem::take(&mut self.has_new_text) {
            self.note_text(now);
        }
        out.append(&mut self.pending);
    }

    pub fn note_text(&mut self, now: Time) {
        self.last_text = Some(now);
    }

    pub fn is_text_flowing(&self, now: Time) -> bool {
        self.has_new_text || self.last_text.is_some_and(|last| now < last + TEXT_IN_FLIGHT)
    }
}
