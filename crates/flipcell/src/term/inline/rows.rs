//! Paints and erases the rows of an inline picture.
//!
//! Between writes the cursor waits on the picture's first cell. Whatever a resize does to the rows below it, erasing
//! from there down and painting again is right, and nothing above is ever touched.
//!
//! Where the terminal is shared, echo and prompts can appear at the cursor unseen by us. So there it waits on a line
//! of its own above the picture, its column is kept, and each frame is painted whole.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::trail::{Line, Trail};
use crate::animation::Show;
use crate::color::Color;
use crate::encode::Encoder;
use crate::frame::{Frame, Style};
use crate::game::{Event, Player, Session, TICK};
use crate::geom::Size;
use crate::scene::{Stage, text};
use crate::term::guard::Guard;
use crate::term::pace::Pacer;
use crate::term::{Terminal, sequences as seq};
use crate::time::Time;

/// The longest that a blocked terminal may hold up the host's exit.
const LAST_WRITE: Duration = Duration::from_millis(300);

pub struct Rows {
    pub session: Session<Player>,
    /// `None` if nothing moves here, or no longer does.
    pub guard: Option<Arc<Guard>>,
    pub message: String,
    pub is_stale: bool,
    pub next_frame: Time,
    stage: Stage,
    terminal: Terminal,
    encoder: Encoder,
    pacer: Pacer,
    hides_cursor: bool,
    is_shared: bool,
    /// The size of the picture on the screen, and of the window that it was drawn in.
    shown: Option<(Size, Size)>,
    trail: Trail,
    /// Something that the trail has not seen may be on the cursor's line.
    is_lost: bool,
}

impl Rows {
    pub fn new(show: Show, terminal: Terminal, guard: Option<Arc<Guard>>, hides_cursor: bool, is_shared: bool) -> Self {
        let stage = terminal.at_cursor(show.stage());
        let mut session = Session::from(Player::new(show.with_stage(stage)).bare());
        session.set_theme(terminal.theme());
        Self {
            session,
            guard,
            message: String::new(),
            is_stale: true,
            next_frame: Time::ZERO,
            stage,
            encoder: terminal.encoder().relative(),
            pacer: Pacer::blind(terminal.is_remote),
            terminal,
            hides_cursor,
            is_shared,
            shown: None,
            trail: Trail::default(),
            is_lost: true,
        }
    }

    /// Anything may have happened on the screen.
    pub fn lose_place(&mut self) {
        (self.shown, self.is_lost) = (None, true);
        self.guard.iter().for_each(|guard| guard.set_farewell(String::new()));
    }

    pub fn catch_up(&mut self) -> Time {
        self.guard.iter().for_each(|guard| self.session.run_until(guard.clock()));
        self.session.time()
    }

    /// The picture with the message beside it or, if there is no room there, below.
    fn compose(&mut self, window: Size) -> Frame {
        let spare = |side: u16| side.saturating_sub(self.is_shared.into()).max(1);
        let (cols, rows) = (spare(window.cols), spare(window.rows));
        let room = Size::new(cols, window.rows.saturating_sub(1).max(1));
        let size = self.stage.size_in(room).min(room);
        let wanted = text(self.message.as_str()).width() + 1;
        let below = !self.message.is_empty() && u32::from(cols - size.cols) < wanted.min(24) && size.rows < rows;
        let mut frame = Frame::new(cols, size.rows + u16::from(below));
        if self.session.size() != size {
            self.session.push(Event::Resize(size));
        }
        let picture = self.session.frame();
        frame.paper = picture.paper;
        for (line, row) in frame.cells.chunks_exact_mut(cols.into()).zip(picture.rows()) {
            line[..row.len()].copy_from_slice(row);
        }
        let (col, row) = if below { (0, size.rows) } else { (size.cols + 1, size.rows / 2) };
        frame.print(col, row, &self.message, Color::DEFAULT, Color::DEFAULT, Style::PLAIN);
        frame
    }

    fn eraser(&self) -> &'static str {
        if self.trail.line == Line::Rewound { seq::ERASE_ROWS_BELOW } else { seq::ERASE_FROM_CURSOR }
    }

    fn erase(&mut self, out: &mut Vec<u8>) {
        if self.shown.take().is_some() {
            out.extend([if self.is_shared { "" } else { "\r" }, self.eraser()].concat().bytes());
            self.guard.iter().for_each(|guard| guard.set_farewell(String::new()));
        }
    }

    /// Erases the picture, and leaves the cursor at the start of an empty line.
    fn start_afresh(&mut self, out: &mut Vec<u8>) {
        self.erase(out);
        if self.trail.line != Line::Empty {
            out.extend(b"\r\n");
        } else if self.is_lost {
            // A row of spaces wraps only if a line was left unfinished, which finds a fresh one without asking.
            out.extend([&" ".repeat(self.terminal.size().cols.into()), "\r", seq::ERASE_FROM_CURSOR].concat().bytes());
        }
        self.is_lost = false;
    }

    /// Paints the picture if it is stale, or else says when the byte budget will allow it.
    pub fn paint_if_ready(&mut self, now: Time, out: &mut Vec<u8>) -> Option<Time> {
        let guard = self.guard.clone().filter(|_| self.is_stale)?;
        let (ready, start, window) = (self.pacer.ready_at(now).max(self.next_frame), out.len(), self.terminal.size());
        if guard.is_in_background() {
            self.lose_place();
            return None;
        } else if !self.trail.leaves_room(window.cols) || !(self.is_shared || self.trail.line == Line::Empty) {
            return None;
        } else if ready > now {
            return Some(ready);
        }
        let frame = self.compose(window);
        if self.is_shared {
            self.paint_below(&frame, &guard, out)
        } else {
            self.paint_changes(&frame, window, &guard, out)
        }
        self.pacer.sent(out.len() - start, now);
        (self.shown, self.is_stale) = (Some((frame.size(), window)), false);
        self.next_frame = now + self.terminal.motion().frame_gap().max(TICK / 2);
        None
    }

    fn paint_changes(&mut self, frame: &Frame, window: Size, guard: &Guard, out: &mut Vec<u8>) {
        if self.shown != Some((frame.size(), window)) {
            self.start_afresh(out);
            if self.hides_cursor {
                guard.switch_on(seq::HIDDEN_CURSOR, out);
                out.extend(seq::HIDDEN_CURSOR.0.bytes());
            }
            let below = frame.size().rows - 1;
            out.extend([seq::RESET_STYLE, &seq::make_room(below)].concat().bytes());
            guard.set_farewell([seq::RESET_STYLE, seq::NO_WRAP.1, &seq::vertically(below, false), "\r\n"].concat());
            self.encoder.reset();
        }
        let mut cells = Vec::new();
        self.encoder.encode(frame, &mut cells);
        if !cells.is_empty() {
            out.extend(seq::NO_WRAP.0.bytes().chain(cells).chain(seq::NO_WRAP.1.bytes()));
        }
    }

    fn paint_below(&mut self, frame: &Frame, guard: &Guard, out: &mut Vec<u8>) {
        // After an Enter that was only echoed, the cursor is on what was the picture's first row.
        let own_line = if self.trail.line == Line::Empty { seq::ERASE_REST_OF_LINE } else { "" };
        out.extend(
            [own_line, &seq::make_room(frame.size().rows), seq::SAVED_CURSOR.0, seq::RESET_STYLE].concat().bytes(),
        );
        let mut lines = Vec::new();
        self.encoder.encode_lines(frame, &mut lines);
        for line in lines.split(|&byte| byte == b'\n').take(frame.size().rows.into()) {
            out.extend([b"\r\n", line, seq::ERASE_REST_OF_LINE.as_bytes()].concat());
        }
        out.extend([seq::ERASE_FROM_CURSOR, seq::SAVED_CURSOR.1].concat().bytes());
        guard.set_farewell(self.eraser().into());
    }

    pub fn print(&mut self, text: &[u8]) -> io::Result<()> {
        let Some(guard) = self.guard.clone().filter(|guard| !guard.has_ended() && !text.is_empty()) else {
            return self.terminal.write(text);
        };
        let (mut bytes, was_empty) = (Vec::new(), self.trail.line == Line::Empty);
        self.erase(&mut bytes);
        self.trail.follow(text);
        if was_empty && self.trail.line != Line::Empty && self.hides_cursor {
            bytes.extend(seq::HIDDEN_CURSOR.1.bytes());
        }
        bytes.extend_from_slice(text);
        (self.is_lost, self.is_stale) = (self.is_shared || (self.is_lost && !text.contains(&b'\n')), true);
        // Painting in the same write keeps the picture from flickering.
        let now = self.catch_up();
        self.paint_if_ready(now, &mut bytes);
        guard.write_anyway(&bytes, Duration::MAX).map(drop)
    }

    pub fn stop(&mut self, keep: bool) {
        let Some(guard) = self.guard.clone() else { return self.print_last_message(keep) };
        let mut bytes = Vec::new();
        self.erase(&mut bytes);
        if keep && !guard.is_in_background() {
            self.start_afresh(&mut bytes);
            self.catch_up();
            let frame = self.compose(self.terminal.size());
            bytes.extend(seq::RESET_STYLE.bytes());
            self.encoder.encode_lines(&frame, &mut bytes);
        }
        _ = guard.write(&bytes, LAST_WRITE);
        guard.end();
        (self.guard, self.message) = (None, String::new());
    }

    /// Where nothing moved no message has shown, and the last one is usually the outcome.
    fn print_last_message(&mut self, keep: bool) {
        let message = std::mem::take(&mut self.message);
        if keep && !message.is_empty() && self.terminal.is_terminal() {
            _ = self.terminal.print_frame(&Stage::new(self.terminal.size().cols, 1).render(text(message)));
        }
    }
}
