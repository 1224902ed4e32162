//! Drives a session on the alternate screen.

mod connection;
mod painter;
mod schedule;

use flipcell_core::animation::Show;
use flipcell_core::error::Result;
use flipcell_core::geom::Size;
use flipcell_core::sound::Cue;
use flipcell_core::time::{Time, secs};
use flipcell_game::{Event, Game, Player, Session};

use super::earliest;
use super::fps_counter::FpsCounter;
use super::input::{Decoder, Incoming};
use super::modes::Undo;
use super::settings::Settings;
use connection::Connection;
pub use connection::Report;
use painter::ScreenPainter;
use schedule::FrameSchedule;

/// The longest wait for late replies and key releases, which would otherwise reach the shell.
pub const LONGEST_DRAIN: Time = secs(1.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum ScreenPhase {
    /// The next output takes the screen.
    Entering,
    Running,
    /// The next output gives it back.
    Leaving,
    /// Input is dropped, up to the last reply or this time.
    Draining(Time),
    Left,
}

/// What the user has asked for by a control key. The later outranks the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Request {
    Suspend,
    Interrupt,
}

/// A game or a show on a terminal's whole screen, without I/O. See the [module](super) for what a host does.
///
/// The terminal must pass keys on raw. The driver reads them, asks the terminal about itself, and drops frames
/// that a slow link has no room for. When the game quits or Ctrl-C is pressed it gives the screen back, and once it
/// [has left](ScreenDriver::has_left) the host can stop.
#[derive(Debug)]
pub struct ScreenDriver<G> {
    session: Session<G>,
    connection: Connection,
    painter: ScreenPainter,
    decoder: Decoder,
    fps_counter: FpsCounter,
    phase: ScreenPhase,
    schedule: FrameSchedule,
    request: Option<Request>,
}

impl ScreenDriver<Player> {
    /// Plays a show with a [`Player`], as slowly as the settings' [motion](super::Motion) asks.
    pub fn play(show: impl Into<Show>, settings: &Settings, window: impl Into<Size>) -> Self {
        let mut player = Player::new(show);
        player.set_muted(!settings.has_sound());
        Self { schedule: FrameSchedule::new(settings.motion().frame_gap()), ..Self::new(player, settings, window) }
    }
}

impl<G: Game> ScreenDriver<G> {
    /// Runs a game, or a [`Session`] of one, in a window of this size.
    pub fn new(game: impl Into<Session<G>>, settings: &Settings, window: impl Into<Size>) -> Self {
        let mut session = game.into();
        session.set_shades(settings.shades());
        if let Some(mode) = settings.mode() {
            session.set_mode(mode);
        }
        session.push(Event::Resize(settings.window(window.into())));
        let connection = Connection::new(settings);
        Self {
            session,
            painter: ScreenPainter::new(&connection),
            connection,
            decoder: Decoder::default(),
            fps_counter: FpsCounter::default(),
            phase: ScreenPhase::Entering,
            schedule: FrameSchedule::new(Time::ZERO),
            request: None,
        }
    }

    /// Takes bytes that came from the terminal at `now`. They may be split anywhere.
    pub fn feed(&mut self, bytes: &[u8], now: Time) {
        // Time comes first, so that input after a sleep is not given to a tick in the past.
        self.advance(now);
        let mut found = Vec::new();
        self.decoder.expire(now, &mut found);
        self.decoder.feed(bytes, now, &mut found);
        self.handle(found, now);
    }

    /// Takes the window's new size. Even at the same size a terminal may have cut or moved what it showed, so
    /// everything is painted again.
    pub fn resize(&mut self, window: impl Into<Size>, now: Time) {
        self.advance(now);
        let window = self.connection.settings.window(window.into());
        if window != self.session.size() {
            self.session.push(Event::Resize(window));
        }
        self.painter.reset();
        self.schedule.invalidate();
    }

    /// Takes a cell's size in pixels, as [`Settings::with_cell_size`] does. It changes with the font.
    pub fn set_cell_size(&mut self, width: u16, height: u16) {
        if self.connection.settings.set_cell_size(width, height) {
            self.schedule.invalidate();
        }
    }

    /// Runs the game up to `now` without drawing it, for a host that cannot write at the moment.
    pub fn advance(&mut self, now: Time) {
        if matches!(self.phase, ScreenPhase::Entering | ScreenPhase::Running) {
            self.run_session(now);
        }
        if matches!(self.phase, ScreenPhase::Draining(until) if until <= now) {
            self.phase = ScreenPhase::Left;
        }
    }

    fn run_session(&mut self, now: Time) {
        // Where frames are spaced out the host oversleeps on purpose, and that time is not to be written off.
        if self.schedule.has_gaps() {
            self.session.run_until(now);
        } else {
            self.session.advance(now);
        }
        self.schedule.note_ticks(now);
        self.plan(now);
    }

    fn plan(&mut self, now: Time) {
        let wake = self.schedule.plan_ticks(self.session.next_wake());
        self.fps_counter.plan(wake, now);
    }

    fn handle(&mut self, found: Vec<Incoming>, now: Time) {
        for incoming in found {
            self.schedule.wake_at(Some(Time::ZERO));
            match incoming {
                Incoming::Reply(reply) => {
                    let shades = self.connection.shades();
                    self.connection.handle_reply(reply, now);
                    self.session.set_shades(self.connection.shades());
                    if shades != self.connection.shades() || self.painter.is_outdated(&self.session, &self.connection) {
                        self.schedule.invalidate();
                    }
                }
                _ if !matches!(self.phase, ScreenPhase::Entering | ScreenPhase::Running) => {}
                Incoming::CTRL_C => self.request = Some(Request::Interrupt),
                // Windows has no jobs to stop.
                Incoming::CTRL_Z if self.connection.settings.is_windows => {}
                Incoming::CTRL_Z => self.request = self.request.max(Some(Request::Suspend)),
                Incoming::Event(event) => {
                    match event {
                        Event::MouseAt(col, row) => self.session.move_mouse(col, row),
                        _ => self.session.push(event),
                    }
                    self.schedule.note_input();
                }
            }
        }
        if matches!(self.phase, ScreenPhase::Draining(_)) && self.connection.has_heard_all() {
            self.phase = ScreenPhase::Left;
        }
        self.plan(now);
    }

    /// Runs the game up to `now`, and appends what is to be written, which is often nothing.
    pub fn output(&mut self, now: Time, out: &mut Vec<u8>) {
        self.advance(now);
        let mut found = Vec::new();
        self.decoder.expire(now, &mut found);
        self.handle(found, now);
        if self.is_over() {
            self.leave();
        }
        self.schedule.wake_at(None);
        match self.phase {
            ScreenPhase::Entering => {
                self.connection.enter(now, out);
                self.connection.report_mouse(self.session.needs_mouse(), out);
                self.phase = ScreenPhase::Running;
                // The first frame is left to the next call, which is due at once. In one packet with the questions,
                // it would delay their answers, and a slow link would be taken for a long one and kept too full.
                self.schedule.restart(now);
            }
            ScreenPhase::Running => {
                self.connection.ask_for_releases(out);
                self.connection.report_mouse(self.session.needs_mouse(), out);
                self.draw_if_ready(now, out);
            }
            ScreenPhase::Leaving => {
                self.connection.leave(&self.painter, out);
                self.phase = ScreenPhase::Draining(now + LONGEST_DRAIN);
            }
            ScreenPhase::Draining(_) | ScreenPhase::Left => {}
        }
    }

    fn draw_if_ready(&mut self, now: Time, out: &mut Vec<u8>) {
        let Some(due) = self.schedule.frame_due() else { return };
        let ready = self.connection.pacer.ready_at(now).max(due);
        if ready <= now {
            self.draw(now, out);
        } else {
            if due <= now {
                self.painter.pixel_fallback.hold(now);
            }
            self.schedule.wake_at(Some(ready));
        }
    }

    fn draw(&mut self, now: Time, out: &mut Vec<u8>) {
        if self.connection.has_pixel_question() && self.session.wants_pixels(self.connection.settings.graphics()) {
            self.connection.ask_about_pixels(out);
            self.painter.reset();
        }
        let start = out.len();
        self.connection
            .send_frame(now, out, |connection, out| self.painter.paint(&mut self.session, connection, now, out));
        self.schedule.note_frame(now);
        if let Some(meter) = self.fps_counter.count(out.len() - start, now) {
            self.session.set_meter(meter);
        }
    }

    /// When to call [`output`](ScreenDriver::output) if nothing else happens first. It may be past already.
    pub fn next_wake(&self) -> Option<Time> {
        match self.phase {
            ScreenPhase::Entering | ScreenPhase::Leaving => Some(Time::ZERO),
            ScreenPhase::Running => earliest([self.schedule.next_wake(), self.decoder.next_wake()]),
            ScreenPhase::Draining(until) => Some(until),
            ScreenPhase::Left => None,
        }
    }

    /// The sounds that have been asked for since the last call, for a host's [`Mixer`](flipcell_core::sound::Mixer). There are
    /// none if the settings have no sound.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let cues = self.session.take_cues();
        if self.connection.settings.has_sound() { cues } else { Vec::new() }
    }

    /// Counts time that [`output`](ScreenDriver::output) took towards the game's [`Meter`](flipcell_game::Meter).
    pub fn count_work(&mut self, work: Time) {
        self.fps_counter.work += work;
    }

    /// What undoes the modes that the output so far has set.
    pub fn undo(&self) -> Undo {
        self.connection.undo(&self.painter)
    }

    /// Stops the game, and has the next output give the screen back.
    pub fn leave(&mut self) {
        self.phase = match self.phase {
            ScreenPhase::Entering => ScreenPhase::Left,
            ScreenPhase::Running => ScreenPhase::Leaving,
            later => later,
        };
    }

    /// Takes the screen again, after it has left or the host has written the [undo](ScreenDriver::undo).
    ///
    /// Keys that were held are let go. A host stops its clock while it is away, so that no time is lost.
    pub fn resume(&mut self) {
        let terminal_replies = self.connection.terminal_replies;
        self.connection = Connection::new(&self.connection.settings);
        // The first frame must not wait for the answer, nor be drawn for another theme.
        self.connection.terminal_replies = terminal_replies;
        self.painter = ScreenPainter::new(&self.connection);
        self.decoder = Decoder::default();
        self.session.push(Event::Releases(false));
        self.phase = ScreenPhase::Entering;
        self.request.take_if(|request| *request == Request::Suspend);
    }

    /// Whether Ctrl-Z has been pressed. A host that has job control then leaves, stops, and resumes.
    pub fn wants_suspend(&self) -> bool {
        self.request == Some(Request::Suspend)
    }

    /// Whether the game has quit, or Ctrl-C has been pressed.
    pub fn is_over(&self) -> bool {
        self.is_interrupted() || self.session.is_over()
    }

    /// Whether Ctrl-C has been pressed.
    pub fn is_interrupted(&self) -> bool {
        self.request == Some(Request::Interrupt)
    }

    /// Whether the screen has been given back, and whatever the terminal sends from here on is meant for the shell.
    pub fn has_left(&self) -> bool {
        self.phase == ScreenPhase::Left
    }

    /// What the terminal has said about itself.
    pub fn report(&self) -> Report {
        self.connection.full_report()
    }

    /// The session.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// The game, to change from outside. It is drawn again.
    pub fn game_mut(&mut self) -> &mut G {
        self.schedule.invalidate();
        self.session.game_mut()
    }

    /// Gives the game back.
    ///
    /// # Errors
    /// As [`Session::finish`].
    pub fn finish(self) -> Result<G> {
        self.session.finish()
    }
}
