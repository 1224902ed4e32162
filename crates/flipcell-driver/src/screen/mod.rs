//! Drives a session on the alternate screen.

mod link;
mod painter;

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
use link::Link;
pub use link::Report;
use painter::ScreenPainter;

/// The longest wait for late replies and key releases, which would otherwise reach the shell.
pub const LONGEST_DRAIN: Time = secs(1.0);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The next output takes the screen.
    Entering,
    Running,
    /// The next output gives it back.
    Leaving,
    /// Input is dropped, up to the last reply or this time.
    Draining(Time),
    Left,
}

/// A game or a show on a terminal's whole screen, without I/O. See the [module](super) for what a host does.
///
/// The terminal must pass keys on raw. The driver reads them, asks the terminal about itself, and drops frames
/// that a slow link has no room for. When the game quits or Ctrl-C is pressed it gives the screen back, and once it
/// [has left](ScreenDriver::has_left) the host can stop.
#[derive(Debug)]
pub struct ScreenDriver<G> {
    session: Session<G>,
    link: Link,
    painter: ScreenPainter,
    decoder: Decoder,
    fps_counter: FpsCounter,
    phase: Phase,
    /// The least time between frames.
    frame_gap: Time,
    /// When that has passed.
    next_frame: Time,
    /// The game may look different from the last frame.
    is_stale: bool,
    /// When the session next has something to do.
    session_wake: Option<Time>,
    /// When there may next be something to write.
    output_wake: Option<Time>,
    /// A key is waiting for its tick, which must not be put off until the next frame.
    has_input: bool,
    is_interrupted: bool,
    wants_suspend: bool,
}

impl ScreenDriver<Player> {
    /// Plays a show with a [`Player`], as slowly as the settings' [motion](super::Motion) asks.
    pub fn play(show: impl Into<Show>, settings: &Settings, window: impl Into<Size>) -> Self {
        let mut player = Player::new(show);
        player.set_muted(!settings.has_sound());
        Self { frame_gap: settings.motion().frame_gap(), ..Self::new(player, settings, window) }
    }
}

impl<G: Game> ScreenDriver<G> {
    /// Runs a game, or a [`Session`] of one, in a window of this size.
    pub fn new(game: impl Into<Session<G>>, settings: &Settings, window: impl Into<Size>) -> Self {
        let mut session = game.into();
        session.set_theme(settings.theme());
        if let Some(mode) = settings.mode() {
            session.set_mode(mode);
        }
        session.push(Event::Resize(settings.window(window.into())));
        let link = Link::new(settings);
        Self {
            session,
            painter: ScreenPainter::new(&link),
            link,
            decoder: Decoder::default(),
            fps_counter: FpsCounter::default(),
            phase: Phase::Entering,
            frame_gap: Time::ZERO,
            next_frame: Time::ZERO,
            is_stale: true,
            session_wake: Some(Time::ZERO),
            output_wake: Some(Time::ZERO),
            has_input: false,
            is_interrupted: false,
            wants_suspend: false,
        }
    }

    /// Takes bytes that came from the terminal at `now`. They may be split anywhere.
    pub fn feed(&mut self, bytes: &[u8], now: Time) {
        // Time comes first, so that input after a sleep is not given to a tick in the past.
        self.advance(now);
        let mut found = Vec::new();
        self.decoder.expire(now, &mut found);
        self.decoder.feed(bytes, now, &mut found);
        self.hear(found, now);
    }

    /// Takes the window's new size. Even at the same size a terminal may have cut or moved what it showed, so
    /// everything is painted again.
    pub fn resize(&mut self, window: impl Into<Size>, now: Time) {
        self.advance(now);
        let window = self.link.settings.window(window.into());
        if window != self.session.size() {
            self.session.push(Event::Resize(window));
        }
        self.painter.reset();
        self.touch();
    }

    /// Takes a cell's size in pixels, as [`Settings::with_cell_size`] does. It changes with the font.
    pub fn set_cell_size(&mut self, width: u16, height: u16) {
        if self.link.settings.set_cell_size(width, height) {
            self.touch();
        }
    }

    /// Runs the game up to `now` without drawing it, for a host that cannot write at the moment.
    pub fn advance(&mut self, now: Time) {
        if matches!(self.phase, Phase::Entering | Phase::Running) {
            self.run_session(now);
        }
        if matches!(self.phase, Phase::Draining(until) if until <= now) {
            self.phase = Phase::Left;
        }
    }

    fn run_session(&mut self, now: Time) {
        // Where frames are spaced out the host oversleeps on purpose, and that time is not to be written off.
        if self.frame_gap > Time::ZERO {
            self.session.run_until(now);
        } else {
            self.session.advance(now);
        }
        if self.session_wake.take_if(|wake| *wake <= now).is_some() {
            self.has_input = false;
            self.touch();
        }
        self.plan(now);
    }

    fn plan(&mut self, now: Time) {
        self.session_wake = earliest([self.session_wake, self.session.next_wake()]);
        self.fps_counter.plan(self.session_wake, now);
    }

    /// The picture may have changed.
    fn touch(&mut self) {
        self.is_stale = true;
        self.output_wake = Some(Time::ZERO);
    }

    fn hear(&mut self, found: Vec<Incoming>, now: Time) {
        for incoming in found {
            self.output_wake = Some(Time::ZERO);
            match incoming {
                Incoming::Reply(reply) => {
                    let shades = self.link.shades();
                    self.link.learn(reply, now);
                    self.session.set_shades(self.link.shades());
                    self.is_stale |=
                        shades != self.link.shades() || self.painter.is_outdated(&self.session, &self.link);
                }
                _ if !matches!(self.phase, Phase::Entering | Phase::Running) => {}
                Incoming::CTRL_C => self.is_interrupted = true,
                Incoming::CTRL_Z => self.wants_suspend = true,
                Incoming::Event(mut event) => {
                    if let Event::MouseAt(col, row) = &mut event {
                        (*col, *row) = self.session.plain_cell(*col, *row);
                    }
                    self.session.push(event);
                    self.has_input = true;
                }
            }
        }
        if matches!(self.phase, Phase::Draining(_)) && self.link.has_heard_all() {
            self.phase = Phase::Left;
        }
        self.plan(now);
    }

    /// Runs the game up to `now`, and appends what is to be written, which is often nothing.
    pub fn output(&mut self, now: Time, out: &mut Vec<u8>) {
        self.advance(now);
        let mut found = Vec::new();
        self.decoder.expire(now, &mut found);
        self.hear(found, now);
        if self.is_over() {
            self.leave();
        }
        self.output_wake = None;
        match self.phase {
            Phase::Entering => {
                self.link.enter(self.session.game().wants_mouse(), now, out);
                self.phase = Phase::Running;
                // The first frame is left to the next call, which is due at once. In one packet with the questions,
                // it would delay their answers, and a slow link would be taken for a long one and kept too full.
                self.next_frame = now;
                self.touch();
            }
            Phase::Running => {
                self.link.ask_for_releases(out);
                self.draw_if_ready(now, out);
            }
            Phase::Leaving => {
                self.link.leave(&self.painter, out);
                self.phase = Phase::Draining(now + LONGEST_DRAIN);
            }
            Phase::Draining(_) | Phase::Left => {}
        }
    }

    fn draw_if_ready(&mut self, now: Time, out: &mut Vec<u8>) {
        if !self.is_stale {
            return;
        }
        let ready = self.link.pacer.ready_at(now).max(self.next_frame);
        if ready <= now {
            self.draw(now, out);
        } else {
            if self.next_frame <= now {
                self.painter.pixel_fallback.hold(now);
            }
            self.output_wake = Some(ready);
        }
    }

    fn draw(&mut self, now: Time, out: &mut Vec<u8>) {
        if self.link.has_pixel_question() && self.session.wants_pixels(self.link.settings.graphics()) {
            self.link.ask_about_pixels(out);
            self.painter.reset();
        }
        let start = out.len();
        self.link.send_frame(now, out, |link, out| self.painter.paint(&mut self.session, link, now, out));
        self.is_stale = false;
        self.next_frame = now + self.frame_gap;
        if let Some(meter) = self.fps_counter.count(out.len() - start, now) {
            self.session.set_meter(meter);
        }
    }

    /// When to call [`output`](ScreenDriver::output) if nothing else happens first. It may be past already.
    pub fn next_wake(&self) -> Option<Time> {
        match self.phase {
            Phase::Entering | Phase::Leaving => Some(Time::ZERO),
            Phase::Running => {
                let not_before = if self.has_input { Time::ZERO } else { self.next_frame };
                let session_wake = self.session_wake.map(|wake| wake.max(not_before));
                earliest([session_wake, self.output_wake, self.decoder.next_wake()])
            }
            Phase::Draining(until) => Some(until),
            Phase::Left => None,
        }
    }

    /// The sounds that have been asked for since the last call, for a host's [`Mixer`](flipcell_core::sound::Mixer). There are
    /// none if the settings have no sound.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        let cues = self.session.take_cues();
        if self.link.settings.has_sound() { cues } else { Vec::new() }
    }

    /// Counts time that [`output`](ScreenDriver::output) took towards the game's [`Meter`](flipcell_game::Meter).
    pub fn count_work(&mut self, work: Time) {
        self.fps_counter.work += work;
    }

    /// What undoes the modes that the output so far has set.
    pub fn undo(&self) -> Undo {
        self.link.undo(&self.painter)
    }

    /// Stops the game, and has the next output give the screen back.
    pub fn leave(&mut self) {
        self.phase = match self.phase {
            Phase::Entering => Phase::Left,
            Phase::Running => Phase::Leaving,
            later => later,
        };
    }

    /// Takes the screen again, after it has left or the host has written the [undo](ScreenDriver::undo).
    ///
    /// Keys that were held are let go. A host stops its clock while it is away, so that no time is lost.
    pub fn resume(&mut self) {
        let terminal_replies = self.link.terminal_replies;
        self.link = Link::new(&self.link.settings);
        // The first frame must not wait for the answer, nor be drawn for another theme.
        self.link.terminal_replies = terminal_replies;
        self.painter = ScreenPainter::new(&self.link);
        self.decoder = Decoder::default();
        self.session.push(Event::Releases(false));
        self.phase = Phase::Entering;
        self.wants_suspend = false;
    }

    /// Whether Ctrl-Z has been pressed. A host that has job control then leaves, stops, and resumes.
    pub fn wants_suspend(&self) -> bool {
        self.wants_suspend
    }

    /// Whether the game has quit, or Ctrl-C has been pressed.
    pub fn is_over(&self) -> bool {
        self.is_interrupted || self.session.is_over()
    }

    /// Whether the screen has been given back, and whatever the terminal sends from here on is meant for the shell.
    pub fn has_left(&self) -> bool {
        self.phase == Phase::Left
    }

    /// What the terminal has said about itself.
    pub fn report(&self) -> Report {
        self.link.full_report()
    }

    /// The session.
    pub fn session(&self) -> &Session<G> {
        &self.session
    }

    /// The game, to change from outside. It is drawn again.
    pub fn game_mut(&mut self) -> &mut G {
        self.touch();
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
