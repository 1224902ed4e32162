//! Text that is printed above an inline picture, whether through its driver or past it.

use flipcell_core::time::Time;

use super::{InlineDriver, Phase, Placement};

impl InlineDriver {
    /// Prints above the picture, where the text stays. It may be split anywhere, and works after the end too.
    pub fn print(&mut self, text: &[u8]) {
        let line_end = text.iter().position(|&byte| byte == b'\n');
        let rest_of_line = line_end.filter(|_| !self.backlog.is_empty()).map_or(text.len(), |end| end + 1);
        let (first, rest) = text.split_at(rest_of_line);
        self.write(first);
        self.backlog.wait_afresh();
        self.release_backlog();
        self.write(rest);
    }

    /// Appends what must be written before this text, which the host is about to write by itself.
    ///
    /// A docked picture does not need to be told. But if it is, it never comes between the parts of an escape
    /// sequence, or between a full row and the rest of its line.
    pub fn prepare_for(&mut self, text: &[u8], out: &mut Vec<u8>) {
        if self.is_moving() && !text.is_empty() {
            self.place.prepare_for(text, &mut self.pending);
            self.backlog.wait_afresh();
            self.timetable.note_text();
        }
        out.append(&mut self.pending);
    }

    /// Says that someone has just written to the terminal, unseen.
    pub fn note_unseen_output(&mut self, now: Time) {
        self.timetable.last_text = Some(now);
        self.repair(now);
    }

    /// Has a docked picture painted whole before long, in case someone has erased a part of it.
    pub fn repair(&mut self, now: Time) {
        if self.placement() == Placement::Docked {
            self.timetable.refresh_soon(now);
        }
    }

    /// Prints whole lines. If a line is unfinished, they wait for its end, or until it has stood for two seconds.
    pub fn log(&mut self, lines: &[u8]) {
        self.backlog.bytes.extend_from_slice(lines);
        self.timetable.wake_at_once();
        self.release_backlog();
    }

    /// Whether the text ends in what looks like a prompt, so that the host should let typing be echoed.
    pub fn awaits_answer(&self) -> bool {
        self.phase == Phase::Playing && self.place.text_state().looks_like_prompt()
    }

    fn write(&mut self, text: &[u8]) {
        if text.is_empty() {
            return;
        }
        if self.is_moving() {
            self.place.prepare_for(text, &mut self.pending);
        }
        self.pending.extend_from_slice(text);
        self.timetable.note_text();
    }

    pub(super) fn release_backlog(&mut self) {
        if self.phase != Phase::Playing || self.place.text_state().is_line_empty() {
            let lines = self.backlog.take();
            self.write(&lines);
        }
    }

    pub(super) fn force_backlog(&mut self) {
        if !self.backlog.is_empty() {
            self.place.start_afresh(&mut self.pending);
            self.release_backlog();
        }
    }
}
