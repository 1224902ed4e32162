//! The one loop body.

mod cues;
mod drawing;
mod keys;

use std::fmt;
use std::io::Write;

use flipcell_core::color::{Shades, Theme};
use flipcell_core::error::{Error, Result};
use flipcell_core::frame::Mode;
use flipcell_core::geom::Size;
use flipcell_core::limits;
use flipcell_core::render::Canvas;
use flipcell_core::scene::{Medium, Stage, Viewport};
use flipcell_core::sound::Cue;
use flipcell_core::time::{Time, millis};

use super::recorder::Recorder;
use super::save::{SaveStore, SaveWriter, Saves};
use super::{Checksum, Event, Game, Input, Key, Meter, Replay, Save, SaveStatus, TICK, TICKS_PER_SECOND, Tick, View};
use cues::CueQueue;

/// How far behind the clock a game may fall before the rest of the delay is written off.
const MOST_CATCH_UP: Time = millis(250);

/// Runs a [`Game`] without any I/O: give it events and time, and ask for frames.
///
/// The terminal and the exporters drive one, and so can your tests.
///
/// ```
/// use flipcell::prelude::*;
///
/// struct Counter(u32);
///
/// impl Game for Counter {
///     fn tick(&mut self, tick: &mut Tick) {
///         self.0 += u32::from(tick.input().pressed('+'));
///     }
///
///     fn render(&self, _: &View) -> Scene {
///         text(self.0.to_string()).into()
///     }
/// }
///
/// let mut session = Session::new(Counter(0), (8, 1));
/// session.tap('+');
/// session.step();
/// assert_eq!(session.frame().to_string(), "1\n");
/// ```
pub struct Session<G> {
    game: G,
    tick: Tick,
    ticks: u64,
    view: View,
    /// Events for the next tick.
    queue: Vec<Event>,
    canvas: Canvas,
    mode: Option<Mode>,
    has_shown_text: bool,
    /// Time on the driver's clock that the game never lived through.
    written_off: Time,
    recorder: Recorder,
    cues: CueQueue,
    saves: Saves,
}

impl<G: Game> Session<G> {
    /// Starts a game at time zero, in a window of this size.
    pub fn new(game: G, size: impl Into<Size>) -> Self {
        let size = size.into().min(limits::STAGE);
        let tick = Tick::first(size, Input::new(&game));
        let meter = Meter::on_target(TICKS_PER_SECOND);
        let view = View {
            time: Time::ZERO,
            size,
            theme: Theme::Dark,
            meter,
            save_status: SaveStatus::Nothing,
            is_muted: false,
            is_touch_screen: false,
            medium: Medium::default(),
        };
        Self {
            game,
            tick,
            ticks: 0,
            view,
            queue: Vec::new(),
            canvas: Canvas::new(),
            mode: None,
            has_shown_text: false,
            written_off: Time::ZERO,
            recorder: Recorder::default(),
            cues: CueQueue::default(),
            saves: Saves::default(),
        }
    }

    /// Starts a game on a replay's input, to be run like any other. The game must be made with the replay's seed and rules.
    ///
    /// It ends where the replay does, or where it diverges, which [`finish`](Session::finish) then reports.
    pub fn replay(game: G, replay: &Replay) -> Self {
        let mut session = Self { recorder: Recorder::playing(replay), ..Self::new(game, replay.size()) };
        session.tick.input.is_first_version = replay.is_first_version();
        session.saves.fault = replay.save.as_ref().and_then(|save| session.game.restore(save).err());
        session.tick.quit.set(session.recorder.has_run_out() || session.saves.fault.is_some());
        session
    }

    /// Has the game [restore](Game::restore) a save, which any recording then holds. Call it before the first tick.
    /// A replay has its own save, and ignores this.
    ///
    /// # Errors
    /// If the game cannot use it.
    pub fn with_save(mut self, save: Save) -> Result<Self> {
        self.restore(save)?;
        Ok(self)
    }

    /// Starts from the save in a file, if there is one, and writes there whatever the game saves. Call it before the
    /// first tick. A replay neither reads nor writes the file.
    ///
    /// # Errors
    /// If the file cannot be read, or the game cannot use it, unless it is a forgiving one.
    pub fn with_save_file(mut self, file: impl SaveStore) -> Result<Self> {
        if !self.is_replay() {
            self.saves.writer = Some(file.open(&mut |save| self.restore(save))?);
        }
        Ok(self)
    }

    /// The same session, whose saves go nowhere.
    #[doc(hidden)]
    pub fn without_save_file(mut self) -> Self {
        self.saves.writer = None;
        self
    }

    #[doc(hidden)]
    pub fn save_writer(&self) -> Option<&dyn SaveWriter> {
        self.saves.writer.as_deref()
    }

    fn restore(&mut self, save: Save) -> Result<()> {
        if !self.is_replay() {
            self.game.restore(&save)?;
            self.saves.restored = Some(save);
        }
        Ok(())
    }

    #[doc(hidden)]
    pub fn is_replay(&self) -> bool {
        self.recorder.is_playing()
    }

    #[doc(hidden)]
    pub fn has_replayed_all(&self) -> bool {
        self.recorder.has_run_out()
    }

    /// What the game has last asked to save, if anything.
    pub fn saved(&self) -> Option<&Save> {
        self.saves.latest.as_ref()
    }

    /// The sounds that the game has asked for since the last call, in order.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.take()
    }

    /// Whether its sound is off, so that it gives no cues. See [`Tick::toggle_mute`].
    pub fn is_muted(&self) -> bool {
        self.view.is_muted
    }

    /// Turns its sound off or on from outside, as a web page's button does.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.view.is_muted = is_muted;
        self.cues.set_muted(is_muted, self.tick.time);
    }

    /// Whether the mouse is to be reported now: the game wants it, or has a menu open.
    #[doc(hidden)]
    pub fn needs_mouse(&self) -> bool {
        !self.is_replay() && self.tick.input.needs_mouse()
    }

    /// Whether the game has a text field open.
    #[doc(hidden)]
    pub fn needs_text(&self) -> bool {
        !self.is_replay() && self.tick.input.needs_text()
    }

    /// Adds the input to `header` as the game is played; see [`recording`](Session::recording). Call it before the first
    /// tick. It keeps the first 24 hours.
    #[must_use]
    pub fn record(self, header: &Replay) -> Self {
        self.record_to(header, std::io::sink())
    }

    /// Records, and also writes the replay's file to `out` line by line, so that even a crash leaves one.
    ///
    /// The game goes on if writing fails, and [`finish`](Session::finish) reports it.
    #[must_use]
    pub fn record_to(self, header: &Replay, out: impl Write + Send + 'static) -> Self {
        Self { recorder: Recorder::recording(header, Box::new(out)), ..self }
    }

    /// What has been recorded up to now, if it is recording.
    pub fn recording(&self) -> Option<Replay> {
        self.recorder.so_far(self.ticks, &|| Checksum::of(&self.game))
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, to change from outside. A replay does not record such changes.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// The time since it began.
    pub fn time(&self) -> Time {
        self.view.time
    }

    /// The window's size.
    pub fn size(&self) -> Size {
        self.view.size
    }

    /// Whether the game has quit, or the replay has ended.
    pub fn is_over(&self) -> bool {
        self.tick.quit.get()
    }

    /// Sets the theme that it is drawn for.
    pub fn set_theme(&mut self, theme: Theme) {
        self.set_shades(theme.into());
    }

    #[doc(hidden)]
    pub fn shades(&self) -> Shades {
        self.canvas.shades
    }

    #[doc(hidden)]
    pub fn set_shades(&mut self, shades: Shades) {
        self.view.theme = shades.theme;
        self.canvas.set_shades(shades);
    }

    /// Draws in this mode, whatever the game's stage asks for.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = Some(mode);
    }

    #[doc(hidden)]
    pub fn set_meter(&mut self, meter: Meter) {
        self.view.meter = meter;
    }

    /// Queues an event for the next tick. During a replay only the window's size counts, and `q` or Esc ends it.
    pub fn push(&mut self, mut event: Event) {
        if let Event::Resize(size) = &mut event {
            *size = (*size).min(limits::STAGE);
            self.view.size = *size;
        }
        if !self.recorder.is_playing() {
            self.queue.push(event);
        } else if matches!(event, Event::Press(Key::Esc | Key::Char('q'))) {
            self.tick.quit();
        }
    }

    /// Runs the next tick.
    pub fn step(&mut self) {
        self.run_until(self.tick.time + TICK);
    }

    /// Runs every tick of the next `duration`.
    pub fn run_for(&mut self, duration: Time) {
        self.run_until(self.view.time + duration);
    }

    /// Runs what is left of a replay, at once. Any other session stays as it is.
    pub fn run_to_end(&mut self) {
        if self.recorder.is_playing() {
            self.run_until(Time::MAX);
        }
    }

    #[doc(hidden)]
    pub fn run_until(&mut self, time: Time) {
        while self.tick.time + TICK <= time && !self.is_over() {
            self.run_tick();
        }
        self.view.time = self.view.time.max(if self.is_over() { self.tick.time } else { time });
    }

    /// Follows a real clock, which started with the session.
    ///
    /// Time slept until [`next_wake`](Session::next_wake) is always caught up. Of any delay beyond that, only a
    /// quarter of a second is, so that a stall does not make the game race.
    pub fn advance(&mut self, clock: Time) {
        let late = clock - self.next_wake().unwrap_or(Time::MAX);
        self.written_off += late - MOST_CATCH_UP;
        self.run_until(clock - self.written_off);
    }

    /// When, on the clock given to [`advance`](Session::advance), there is next something to do, if ever.
    pub fn next_wake(&self) -> Option<Time> {
        let next_tick = self.tick.time + TICK;
        let on_a_tick = |time: Time| TICK * (time + TICK - Time::INSTANT).count(TICK);
        let wakes = [
            (!self.queue.is_empty() || self.tick.input.may_have_opened_prompt()).then_some(next_tick),
            // Nothing announces that a save has been written.
            (self.view.save_status == SaveStatus::Saving).then_some(next_tick),
            self.tick.input.next_timeout().map(on_a_tick),
            self.recorder.next_tick().map(|tick| TICK * tick),
            self.game.next_change(self.view.time).filter(|_| self.has_room()),
        ];
        let wake = wakes.into_iter().flatten().min()?;
        Some(wake.max(next_tick) + self.written_off)
    }

    /// Whether the window, as the ticks know it, is large enough to play in.
    fn has_room(&self) -> bool {
        self.tick.size.holds(self.game.least_size())
    }

    fn run_tick(&mut self) {
        self.ticks += 1;
        self.tick.time += TICK;
        self.tick.input.begin_tick(self.tick.time);
        let mut events = std::mem::take(&mut self.queue);
        if let Some(save) = self.saves.restored.take_if(|_| self.ticks == 1) {
            self.recorder.note_save(save);
        }
        self.recorder.before_tick(self.ticks, self.view.size, &mut events);
        for event in events {
            self.apply(event);
        }
        self.tick.input.expire();
        self.view.is_touch_screen = self.tick.input.is_touch_screen();
        if self.has_room() {
            self.game.tick(&mut self.tick);
        }
        if self.tick.toggles_mute.take() {
            self.set_muted(!self.is_muted());
        }
        for cue in self.tick.cues.get_mut().drain(..) {
            self.cues.push(cue);
        }
        if let Some(save) = self.tick.save.take() {
            self.saves.keep(save);
        }
        self.view.save_status = self.saves.status();
        self.recorder.after_tick(self.ticks, &|| Checksum::of(&self.game));
        if self.recorder.has_run_out() {
            self.tick.quit();
        }
    }

    fn apply(&mut self, event: Event) {
        if let Event::Resize(size) = event {
            self.tick.size = size;
        }
        let viewport = Viewport::plain(self.game.stage(), self.tick.size);
        self.tick.input.apply(event, &viewport);
    }

    /// Why the recording, the replay or a save has failed, if it has.
    #[doc(hidden)]
    pub fn fault(&self) -> Option<Error> {
        self.recorder.fault().cloned().or_else(|| self.saves.failure())
    }

    /// Ends any recording, waits for the last save to be written, and gives the game back.
    ///
    /// # Errors
    /// If a recording or a save could not be written, or a replay diverged.
    pub fn finish(mut self) -> Result<G> {
        self.recorder.close(self.ticks, &|| Checksum::of(&self.game));
        match self.fault() {
            Some(error) => Err(error),
            None => Ok(self.game),
        }
    }
}

impl<G: Game> From<G> for Session<G> {
    fn from(game: G) -> Self {
        Self::new(game, Stage::CLASSIC)
    }
}

impl<G> fmt::Debug for Session<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("view", &self.view).finish_non_exhaustive()
    }
}
