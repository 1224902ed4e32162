//! Drives a show in a few rows at the cursor, beneath whatever else is printed.

mod backlog;
mod column;
mod images;
mod layout;
mod output;
mod rows;
mod trail;

use super::HAS_PIXELS;
use super::input::{Decoder, Incoming, Reply};
use super::learnt::Learnt;
use super::pace::Pacer;
use super::picture::Picture;
use super::sequences as seq;
use super::settings::{Means, Settings};
use super::stamina::Stamina;
use crate::animation::{Show, Value};
use crate::error::Result;
use crate::frame::styled;
use crate::game::{Command, Event, Player, Session};
use crate::geom::Size;
use crate::scene::Stage;
use crate::sound::Cue;
use crate::time::Time;
use backlog::Backlog;
pub(super) use layout::most_rows;
use layout::{Captions, Layout};
use output::Timetable;
use rows::Rows;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Playing,
    /// The terminal is someone else's for now.
    Suspended,
    /// Nothing moves here.
    Still,
    Ended,
}

/// The one question that may be put to the terminal.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Question {
    Unasked,
    Open,
    Answered,
}

/// A show in a few rows at a terminal's cursor, without I/O. See the [module](super) for what a host does.
///
/// Whatever else is meant for the terminal goes through [`print`](InlineDriver::print). Where there can be no
/// [motion](super::Motion) it gives one still and at the end its last message, and off a terminal it adds nothing.
#[derive(Debug)]
pub struct InlineDriver {
    session: Session<Player>,
    /// The show's own.
    stage: Stage,
    settings: Settings,
    window: Size,
    captions: Captions,
    rows: Rows,
    backlog: Backlog,
    phase: Phase,
    question: Question,
    decoder: Decoder,
    learnt: Learnt,
    /// Bytes for the next output.
    pending: Vec<u8>,
    /// The last frame, which goes straight back when text has pushed it aside.
    picture: Option<Picture>,
    stamina: Stamina,
    pacer: Pacer,
    timetable: Timetable,
}

impl InlineDriver {
    /// Plays a show, a sheet or a character, in a window of this size.
    pub fn new(show: impl Into<Show>, settings: &Settings, window: impl Into<Size>) -> Self {
        let show = show.into();
        let stage = show.stage();
        let window = settings.window(window.into());
        let mut pending = Vec::new();
        if settings.is_terminal() && !settings.animates() {
            settings.encode_still(&show, window, layout::most_rows(stage, settings, window), &mut pending);
        }
        let mut session = Session::from(Player::new(show.with_stage(settings.at_cursor(stage))).bare());
        session.game_mut().set_muted(settings.chosen_sound != Some(true));
        session.set_theme(settings.theme());
        Self {
            session,
            stage,
            settings: settings.clone(),
            window,
            captions: Captions::default(),
            rows: Rows::new(settings, window),
            backlog: Backlog::default(),
            phase: if settings.animates() { Phase::Playing } else { Phase::Still },
            question: Question::Unasked,
            decoder: Decoder::default(),
            learnt: Learnt::default(),
            pending,
            picture: None,
            stamina: Stamina::default(),
            pacer: Pacer::blind(settings.is_remote),
            timetable: Timetable::default(),
        }
    }

    /// The rows that a picture on this stage has, unless words need them.
    #[allow(dead_code, reason = "the host that needs it is optional")]
    pub(crate) fn usual_rows(stage: Stage, settings: &Settings, window: Size) -> u16 {
        layout::most_rows(stage, settings, window).unwrap_or(u16::MAX).min(window.rows - 1)
    }

    /// Whether it is drawing, or will again. If not, its host has no need to touch the terminal's modes or signals.
    pub fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Suspended)
    }

    /// Whether tmux's [answer](Settings::with_tmux) would matter to this show, so that its host should get that first.
    pub fn wonders_about_tmux(&self) -> bool {
        self.settings.is_in_tmux() && self.phase == Phase::Playing && self.layout().is_pixels_wanted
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

    /// With `true`, it gives the show's [cues](InlineDriver::take_cues) if the settings have sound. Otherwise it does so
    /// only if they have been told to.
    #[must_use]
    pub fn with_sound(mut self, wants_sound: bool) -> Self {
        let is_heard = self.settings.chosen_sound.unwrap_or(wants_sound && self.settings.has_sound());
        self.session.game_mut().set_muted(!is_heard);
        self
    }

    /// The sounds that the show has asked for since the last call, for a host's [`Mixer`](crate::sound::Mixer).
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.session.take_cues()
    }

    /// Has the next output ask the terminal for its colours and about its pixels, unless there is nothing to learn.
    ///
    /// While it then [awaits a reply](InlineDriver::awaits_reply), the host must [feed](InlineDriver::feed) it the
    /// terminal's input, and let nobody else read that.
    pub fn ask(&mut self) {
        if !self.has_questions() {
            return;
        }
        self.question = Question::Open;
        if self.settings.wants_answers() {
            seq::put(&mut self.pending, seq::ASK_COLORS);
        }
        if self.wonders_about_pixels() {
            seq::put(&mut self.pending, seq::ASK_GRAPHICS);
        }
        seq::put(&mut self.pending, seq::FENCE);
        self.touch();
    }

    /// Whether [`ask`](InlineDriver::ask) would ask anything.
    pub fn has_questions(&self) -> bool {
        let may_ask = self.question == Question::Unasked && self.phase == Phase::Playing;
        may_ask && (self.settings.wants_answers() || self.wonders_about_pixels())
    }

    fn wonders_about_pixels(&self) -> bool {
        self.settings.may_ask_about_pixels() && self.layout().is_pixels_wanted
    }

    /// Whether the terminal has been asked something, and has not finished answering.
    pub fn awaits_reply(&self) -> bool {
        self.question == Question::Open
    }

    /// Takes the terminal's replies, split anywhere. Keys among them are ignored.
    pub fn feed(&mut self, bytes: &[u8], now: Time) {
        let mut found = Vec::new();
        self.decoder.feed(bytes, now, &mut found);
        for incoming in found {
            match incoming {
                Incoming::Reply(reply) => {
                    if reply == Reply::Fence {
                        self.question = Question::Answered;
                    }
                    self.learnt.hear(reply);
                    self.session.set_shades(self.learnt.shades(&self.settings));
                    self.touch();
                }
                Incoming::Event(_) => {}
            }
        }
    }

    /// Sends an event to the show's characters. Returns false if none knows it.
    pub fn send(&mut self, event: &str, now: Time) -> bool {
        self.change(now, |player, time| player.command(Command::Send(event.into()), time))
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// As [`Show::set`].
    pub fn set(&mut self, name: &str, value: impl Into<Value>, now: Time) -> Result<()> {
        self.change(now, |player, time| player.set(name, value, time))
    }

    /// Stops the show's own timeline at its [still](Show::with_still) or, if it has chosen none, at its end.
    pub fn skip(&mut self, now: Time) {
        self.change(now, |player, _| player.skip());
    }

    /// Shows text beside the picture. It may have several lines and colours; other escape sequences are dropped.
    pub fn set_message(&mut self, message: impl Into<String>) {
        self.captions.message = styled::lines(&message.into());
        self.touch();
    }

    /// Shows lines of the host's own under the picture, written as a [message](InlineDriver::set_message) is.
    pub fn set_footer(&mut self, lines: impl Into<String>) {
        self.captions.footer = styled::lines(&lines.into());
        self.touch();
    }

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

    /// Prints whole lines. If a line is unfinished, they wait for its end, or until it has stood for two seconds.
    pub fn log(&mut self, lines: &[u8]) {
        self.backlog.bytes.extend_from_slice(lines);
        self.timetable.wake_at_once();
        self.release_backlog();
    }

    /// Whether the text ends in what looks like a prompt, so that the host should let typing be echoed.
    pub fn awaits_answer(&self) -> bool {
        self.phase == Phase::Playing && self.rows.awaits_answer()
    }

    /// Takes the window's size, if that has changed.
    pub fn resize(&mut self, window: impl Into<Size>) {
        let window = self.settings.window(window.into());
        if window != self.window {
            self.window = window;
            let frame = self.picture.take().map(|picture| picture.frame);
            self.rows.resize(window, frame.as_ref(), &mut self.pending);
            self.touch();
        }
    }

    /// Takes a cell's size in pixels, as [`Settings::with_cell_size`] does. It changes with the font.
    pub fn set_cell_size(&mut self, width: u16, height: u16) {
        if self.settings.set_cell_size(width, height) {
            self.touch();
        }
    }

    /// When the show will have ended, and each character's current clip played through. For a loop that is `now`.
    pub fn settles(&mut self, now: Time) -> Time {
        if !self.is_moving() {
            return now;
        }
        let time = self.catch_up(now);
        self.session.game().settles(time)
    }

    /// Stops drawing, because the host has written the [undo](InlineDriver::undo) or is in the background.
    pub fn suspend(&mut self) {
        if self.phase == Phase::Playing {
            self.phase = Phase::Suspended;
            self.rows.forget();
            // The undo has printed it.
            self.backlog.take();
        }
    }

    /// Draws again, on a fresh line, if it was suspended.
    pub fn resume(&mut self) {
        if self.phase == Phase::Suspended {
            self.phase = Phase::Playing;
            self.rows.forget();
            self.touch();
        }
    }

    /// Stops. The next output leaves the picture as it is at `now`, with the cursor below it. An effect on the
    /// [whole show](Show::with_effect) that has yet to end is skipped.
    pub fn finish(&mut self, now: Time) {
        self.force_backlog();
        match self.phase {
            Phase::Playing | Phase::Suspended => {
                self.change(now, Player::skip_unfinished_effect);
                let picture = self.compose(&self.layout());
                self.rows.leave_behind(&picture, &mut self.pending);
            }
            // No words have shown, and the last ones are usually the outcome.
            Phase::Still if self.settings.is_terminal() => {
                self.settings.encode_lines(&self.captions.alone(self.window.cols), &mut self.pending);
            }
            Phase::Still | Phase::Ended => {}
        }
        self.clear();
    }

    /// Stops. The next output erases the picture.
    pub fn clear(&mut self) {
        self.force_backlog();
        self.rows.leave(&mut self.pending);
        self.phase = Phase::Ended;
        self.touch();
    }

    /// The picture may look different from the last frame.
    fn touch(&mut self) {
        self.timetable.is_stale = true;
        self.timetable.wake_at_once();
    }

    fn change<T>(&mut self, now: Time, change: impl FnOnce(&mut Player, Time) -> T) -> T {
        let time = self.catch_up(now);
        self.touch();
        change(self.session.game_mut(), time)
    }

    fn write(&mut self, text: &[u8]) {
        if text.is_empty() {
            return;
        }
        if self.is_moving() {
            self.rows.print(text, &mut self.pending);
        } else {
            self.pending.extend_from_slice(text);
        }
        self.timetable.wake_at_once();
    }

    fn release_backlog(&mut self) {
        if self.phase != Phase::Playing || self.rows.is_line_empty() {
            let lines = self.backlog.take();
            self.write(&lines);
        }
    }

    fn force_backlog(&mut self) {
        if !self.backlog.is_empty() {
            self.rows.start_afresh(&mut self.pending);
            self.release_backlog();
        }
    }

    /// Brings the show up to `now`, if it moves, and gives its time.
    fn catch_up(&mut self, now: Time) -> Time {
        if self.is_moving() {
            self.session.run_until(now);
        }
        self.session.time()
    }

    fn layout(&self) -> Layout {
        // One row is left for the text, and one column where each row is painted whole and then erased to its end.
        let cols = self.window.cols - u16::from(self.rows.is_shared);
        let room = Size::new(cols.max(1), (self.window.rows - 1).max(1));
        let most_rows = layout::most_rows(self.stage, &self.settings, self.window);
        let stage = self.settings.at_cursor(self.stage);
        let plain = self.captions.lay_out(stage, most_rows, room);

        let is_wanted = !self.stamina.has_given_up && stage.wants_pixels(self.settings.graphics(), plain.picture);
        let means = self.settings.means(self.learnt.claims, stage.graphics()).filter(|_| is_wanted && room.rows > 1);
        let medium = means.map_or_else(|| self.settings.medium_of_cells(self.learnt.claims), Means::medium);
        let stage = self.session.game().stage_on(medium, plain.picture);
        let most_rows = match means {
            Some(means) if self.settings.rows.is_none() => {
                most_rows.map(|rows| layout::for_pixels(stage, rows, means.cell, room))
            }
            _ => most_rows,
        };
        let room = Size::new(room.cols, room.rows - medium.spare_rows);
        Layout { is_pixels_wanted: is_wanted, means, medium, ..self.captions.lay_out(stage, most_rows, room) }
    }

    fn compose(&mut self, layout: &Layout) -> Picture {
        if self.session.size() != layout.picture {
            self.session.push(Event::Resize(layout.picture));
        }
        let Some(means) = layout.means.filter(|_| HAS_PIXELS) else {
            return Picture::of_cells(self.captions.compose(self.session.frame_on(layout.medium), layout));
        };
        let picture = Picture::of_pixels(self.session.raster_on(layout.medium), means);
        let frame = self.captions.compose(&picture.frame, layout);
        picture.with_frame(frame)
    }
}
