//! Text that is printed above an inline picture, whether through its driver or past it.

use flipcell_core::time::Time;

use super::{InlineDriver, InlinePhase, Placement};

impl InlineDriver {
    /// Prints above the picture, where the text stays. It may be split anywhere, and works after the end too.
    pub fn print(&mut self, text: &[u8]) {
        self.printer.print(text, self.phase);
        if !text.is_empty() {
            self.schedule.wake_at_once();
        }
    }

    /// Appends what must be written before this text, which the host is about to write by itself.
    ///
    /// A docked picture does not need to be told. But if it is, it never comes between the parts of an escape
    /// sequence, or between a full row and the rest of its line.
    pub fn prepare_for(&mut self, text: &[u8], out: &mut Vec<u8>) {
        if self.is_moving() && !text.is_empty() {
            self.printer.prepare_for(text, self.phase);
            self.printer.backlog.wait_afresh();
            self.schedule.wake_at_once();
        }
        out.append(&mut self.printer.pending);
    }

    /// Says that someone has just written to the terminal, unseen.
    pub fn note_unseen_output(&mut self, now: Time) {
        self.printer.note_text(now);
        self.repair(now);
    }

    /// Has a docked picture painted whole before long, in case someone has erased a part of it.
    pub fn repair(&mut self, now: Time) {
        if self.placement() == Placement::Docked {
            self.schedule.refresh_soon(now);
        }
    }

    /// Prints whole lines. If a line is unfinished, they wait for its end, or until it has stood for two seconds.
    pub fn log(&mut self, lines: &[u8]) {
        self.printer.backlog.bytes.extend_from_slice(lines);
        self.schedule.wake_at_once();
        self.printer.release_backlog(self.phase);
    }

    /// Whether the text ends in what looks like a prompt, so that the host should let typing be echoed.
    pub fn awaits_answer(&self) -> bool {
        self.phase == InlinePhase::Playing && self.printer.place.text_state().looks_like_prompt()
    }
}
