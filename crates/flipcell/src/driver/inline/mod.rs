//! Drives a show in a few rows at the cursor, beneath whatever else is printed.

mod rows;
mod trail;

use super::earliest;
use super::modes::Undo;
use super::pace::Pacer;
use super::settings::Settings;
use crate::animation::Show;
use crate::color::Color;
use crate::frame::{Frame, Style};
use crate::game::{Command, Event, Player, Session, TICK};
use crate::geom::Size;
use crate::scene::{Stage, text};
use crate::time::Time;
use rows::Rows;

/// A message goes below the picture unless it, or this many columns of it, fit beside it.
const LEAST_MESSAGE_ROOM: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Playing,
    /// The terminal is someone else's for now.
    Suspended,
    /// Nothing moves here.
    Still,
    Ended,
}

/// A show in a few rows at a terminal's cursor, without I/O. See the [module](super) for what a host does.
///
/// Whatever else is meant for the terminal goes through [`print`](InlineDriver::print). Where there can be no
/// [motion](super::Motion) it gives one still and at the end its last message, and off a terminal it adds nothing.
#[derive(Debug)]
pub struct InlineDriver {
    session: Session<Player>,
    stage: Stage,
    settings: Settings,
    window: Size,
    message: String,
    rows: Rows,
    pacer: Pacer,
    phase: Phase,
    /// Bytes for the next output.
    pending: Vec<u8>,
    /// The picture may look different from the last frame.
    is_stale: bool,
    next_frame: Time,
    /// When the show next changes.
    show_wake: Option<Time>,
    /// When there may next be something to write.
    output_wake: Option<Time>,
}

impl InlineDriver {
    /// Plays a show, a sheet or a character, in a window of this size.
    pub fn new(show: impl Into<Show>, settings: &Settings, window: impl Into<Size>) -> Self {
        let show = show.into();
        let window = settings.window(window.into());
        let mut pending = Vec::new();
        if settings.is_terminal() && !settings.animates() {
            settings.encode_still(&show, window, &mut pending);
        }
        let stage = settings.at_cursor(show.stage());
        let mut session = Session::from(Player::new(show.with_stage(stage)).bare());
        session.set_theme(settings.theme());
        Self {
            session,
            stage,
            settings: settings.clone(),
            window,
            message: String::new(),
            rows: Rows::new(settings.encoder()),
            pacer: Pacer::blind(settings.is_remote),
            phase: if settings.animates() { Phase::Playing } else { Phase::Still },
            pending,
            is_stale: true,
            next_frame: Time::ZERO,
            show_wake: None,
            output_wake: Some(Time::ZERO),
        }
    }

    /// With `true`, the cursor is never hidden: for a host that could not show it again if it were killed.
    #[must_use]
    pub fn with_cursor(mut self, is_shown: bool) -> Self {
        self.rows.hides_cursor = !is_shown;
        self
    }

    /// With `true`, it shares the terminal with prompts and typing that it does not see.
    ///
    /// The cursor stays visible, on a line of its own above the picture, and each frame is painted whole.
    #[must_use]
    pub fn with_shared(mut self, is_shared: bool) -> Self {
        self.rows.is_shared = is_shared;
        self
    }

    /// Sends an event to the character. Returns false if it does not know that event.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        let time = self.catch_up(now);
        self.touch();
        self.session.game_mut().command(Command::Send(event.into()), time)
    }

    /// Shows one line of text beside the picture.
    pub fn set_message(&mut self, message: impl Into<String>) {
        self.message = message.into();
        self.touch();
    }

    /// Prints above the picture, where the text stays. It may be split anywhere, and works after the end too.
    pub fn print(&mut self, text: &[u8]) {
        if self.phase == Phase::Playing && !text.is_empty() {
            self.rows.print(text, &mut self.pending);
        } else {
            self.pending.extend_from_slice(text);
        }
        self.touch();
    }

    /// Takes the window's size, if that has changed.
    pub fn resize(&mut self, window: impl Into<Size>) {
        let window = self.settings.window(window.into());
        if window != self.window {
            self.window = window;
            self.touch();
        }
    }

    /// Appends what is to be written at `now`, which is often nothing.
    pub fn output(&mut self, now: Time, out: &mut Vec<u8>) {
        out.append(&mut self.pending);
        self.output_wake = None;
        if self.phase != Phase::Playing {
            return;
        }
        self.catch_up(now);
        self.is_stale |= self.show_wake.take_if(|wake| *wake <= now).is_some();
        if self.is_stale && self.rows.has_room(self.window) {
            self.paint_if_ready(now, out);
        }
        self.show_wake = earliest([self.show_wake, self.session.next_wake()]);
    }

    fn paint_if_ready(&mut self, now: Time, out: &mut Vec<u8>) {
        let ready = self.pacer.ready_at(now).max(self.next_frame);
        if ready > now {
            self.output_wake = Some(ready);
            return;
        }
        let start = out.len();
        let frame = self.compose();
        self.rows.paint(&frame, self.window, out);
        self.pacer.sent(out.len() - start, now);
        self.is_stale = false;
        self.next_frame = now + self.settings.motion().frame_gap().max(TICK / 2);
    }

    /// When to call [`output`](InlineDriver::output) if nothing else happens first. It may be past already.
    pub fn next_wake(&self) -> Option<Time> {
        self.output_wake.or(self.show_wake.filter(|_| self.phase == Phase::Playing))
    }

    /// When the show will have ended, or the character's current clip played through. For a loop that is `now`.
    pub fn settles(&mut self, now: Time) -> Time {
        if matches!(self.phase, Phase::Still | Phase::Ended) {
            return now;
        }
        let time = self.catch_up(now);
        self.session.game().settles(time)
    }

    /// What undoes the modes that the output has set. Ask for it just after [`output`](InlineDriver::output).
    pub fn undo(&self) -> Undo {
        self.rows.undo()
    }

    /// Stops drawing, because the host has written the [undo](InlineDriver::undo) or is in the background.
    pub fn suspend(&mut self) {
        if self.phase == Phase::Playing {
            self.phase = Phase::Suspended;
            self.rows.forget();
        }
    }

    /// Draws again, on a fresh line, if it was suspended.
    pub fn resume(&mut self) {
        if self.phase == Phase::Suspended {
            self.phase = Phase::Playing;
            self.touch();
        }
    }

    /// Stops. The next output leaves the picture as it is at `now`, with the cursor below it.
    pub fn finish(&mut self, now: Time) {
        match self.phase {
            Phase::Playing | Phase::Suspended => {
                self.catch_up(now);
                let frame = self.compose();
                self.rows.leave_behind(&frame, self.window, &mut self.pending);
            }
            // No message has shown, and the last one is usually the outcome.
            Phase::Still if self.settings.is_terminal() && !self.message.is_empty() => {
                let line = Stage::new(self.window.cols, 1).render(text(self.message.as_str()));
                self.settings.encode_lines(&line, &mut self.pending);
            }
            Phase::Still | Phase::Ended => {}
        }
        self.clear();
    }

    /// Stops. The next output erases the picture.
    pub fn clear(&mut self) {
        self.rows.leave(&mut self.pending);
        self.phase = Phase::Ended;
        self.touch();
    }

    fn touch(&mut self) {
        self.is_stale = true;
        self.output_wake = Some(Time::ZERO);
    }

    /// Brings the show up to `now`, if it moves, and gives its time.
    fn catch_up(&mut self, now: Time) -> Time {
        if matches!(self.phase, Phase::Playing | Phase::Suspended) {
            self.session.run_until(now);
        }
        self.session.time()
    }

    /// The picture with the message beside it or, if there is no room there, below.
    fn compose(&mut self) -> Frame {
        let spare = u16::from(self.rows.is_shared);
        let cols = self.window.cols.saturating_sub(spare).max(1);
        let rows = self.window.rows.saturating_sub(spare).max(1);
        let room = Size::new(cols, self.window.rows.saturating_sub(1).max(1));
        let size = self.stage.size_in(room).min(room);
        let wanted = (text(self.message.as_str()).width() + 1).min(LEAST_MESSAGE_ROOM);
        let is_below = !self.message.is_empty() && u32::from(cols - size.cols) < wanted && size.rows < rows;
        if self.session.size() != size {
            self.session.push(Event::Resize(size));
        }
        let picture = self.session.frame();
        let mut frame = Frame::new(cols, size.rows + u16::from(is_below));
        frame.paper = picture.paper;
        for (line, row) in frame.cells.chunks_exact_mut(cols.into()).zip(picture.rows()) {
            line[..row.len()].copy_from_slice(row);
        }
        let col = if is_below { 0 } else { size.cols + 1 };
        let row = if is_below { size.rows } else { size.rows / 2 };
        frame.print(col, row, &self.message, Color::DEFAULT, Color::DEFAULT, Style::PLAIN);
        frame
    }
}
