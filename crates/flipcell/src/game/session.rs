//! The one loop body.

use std::collections::VecDeque;
use std::fmt;
use std::io::Write;

use super::replay::{Entry, LAST_TICK};
use super::{Checksum, Event, Game, Input, Key, Meter, Replay, TICK, Tick, View};
use crate::color::Theme;
use crate::error::{Error, ErrorKind, Result};
use crate::frame::{Frame, Mode};
use crate::geom::Size;
use crate::limits;
use crate::render::Canvas;
use crate::scene::{Stage, text};
use crate::time::{Time, millis};

/// How far behind the clock a game may fall before the rest of the delay is written off.
const MOST_CATCH_UP: Time = millis(250);
const TICKS_BETWEEN_SUMS: u64 = 30;

/// Runs a [`Game`] without any I/O: give it events and time, and ask for frames.
///
/// The terminal and the exporters drive one, and so can your tests.
pub struct Session<G> {
    game: G,
    tick: Tick,
    ticks: u64,
    view: View,
    /// Events for the next tick.
    queue: Vec<Event>,
    canvas: Canvas,
    mode: Option<Mode>,
    /// Time on the driver's clock that the game never lived through.
    written_off: Time,
    tape: Tape,
    fault: Option<Error>,
}

enum Tape {
    None,
    Recording { replay: Replay, out: Box<dyn Write + Send>, last_sum: u64 },
    Playing(VecDeque<(u64, Entry)>),
}

impl<G: Game> Session<G> {
    /// Starts a game at time zero, in a window of this size.
    pub fn new(game: G, size: impl Into<Size>) -> Self {
        let size = size.into().min(limits::STAGE);
        let tick = Tick { time: Time::ZERO, size, input: Input::new(game.actions()), quit: false.into() };
        let view = View { time: Time::ZERO, size, theme: Theme::Dark, meter: Meter::on_target(60.0) };
        let (canvas, written_off) = (Canvas::new(), Time::ZERO);
        Self {
            game,
            tick,
            ticks: 0,
            view,
            queue: Vec::new(),
            canvas,
            mode: None,
            written_off,
            tape: Tape::None,
            fault: None,
        }
    }

    /// Starts a game on a replay's input, to be run like any other. The game must be made with the replay's seed and rules.
    ///
    /// It ends where the replay does, or where it diverges, which [`finish`](Session::finish) then reports.
    pub fn replay(game: G, replay: &Replay) -> Self {
        let mut session = Self::new(game, replay.size());
        *session.tick.quit.get_mut() = replay.entries.is_empty();
        Self { tape: Tape::Playing(replay.entries.iter().copied().collect()), ..session }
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
    pub fn record_to(mut self, header: &Replay, out: impl Write + Send + 'static) -> Self {
        let replay = Replay::new(header.game(), header.rules(), header.seed());
        let text = replay.to_string();
        self.tape = Tape::Recording { replay, out: Box::new(out), last_sum: 0 };
        self.write(&text);
        self
    }

    /// What has been recorded up to now, if it is recording.
    pub fn recording(&self) -> Option<Replay> {
        let Tape::Recording { replay, .. } = &self.tape else { return None };
        let mut whole = replay.clone();
        whole.entries.extend(self.closing_entries().map(|entry| (self.ticks, entry)));
        Some(whole)
    }

    fn closing_entries(&self) -> impl Iterator<Item = Entry> + use<G> {
        (1..=LAST_TICK)
            .contains(&self.ticks)
            .then(|| [Entry::Sum(Checksum::of(&self.game)), Entry::End])
            .into_iter()
            .flatten()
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
        self.view.theme = theme;
        self.canvas.set_theme(theme);
    }

    /// Draws in this mode, whatever the game's stage asks for.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = Some(mode);
    }

    #[cfg(feature = "term")]
    pub(crate) fn set_meter(&mut self, meter: Meter) {
        self.view.meter = meter;
    }

    /// Queues an event for the next tick. During a replay only the window's size counts, and `q` or Esc ends it.
    pub fn push(&mut self, mut event: Event) {
        if let Event::Resize(size) = &mut event {
            *size = (*size).min(limits::STAGE);
            self.view.size = *size;
        }
        match self.tape {
            Tape::Playing(_) => *self.tick.quit.get_mut() |= matches!(event, Event::Press(Key::Esc | Key::Char('q'))),
            _ => self.queue.push(event),
        }
    }

    /// Queues one keystroke: a press and, once the session has been told that there are releases, a release.
    pub fn tap(&mut self, key: impl Into<Key>) {
        let key = key.into();
        self.push(Event::Press(key));
        if self.tick.input.has_releases() || self.queue.contains(&Event::Releases(true)) {
            self.push(Event::Release(key));
        }
    }

    /// Holds a key down while `duration` runs, as a terminal that reports releases would, and queues its release.
    pub fn hold(&mut self, key: impl Into<Key>, duration: Time) {
        let key = key.into();
        [Event::Releases(true), Event::Press(key)].into_iter().for_each(|event| self.push(event));
        self.run_for(duration);
        self.push(Event::Release(key));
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
        if matches!(self.tape, Tape::Playing(_)) {
            self.run_until(Time::MAX);
        }
    }

    pub(crate) fn run_until(&mut self, time: Time) {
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
        let changes = self.game.next_change(self.view.time).filter(|_| self.tick.size.holds(self.game.least_size()));
        let recorded = if let Tape::Playing(entries) = &self.tape { entries.front() } else { None };
        let input = [
            (!self.queue.is_empty()).then_some(next_tick),
            self.tick.input.next_timeout().map(on_a_tick),
            recorded.map(|&(tick, _)| TICK * tick),
        ];
        let wake = input.into_iter().chain([changes]).flatten().min();
        wake.map(|time| time.max(next_tick) + self.written_off)
    }

    fn run_tick(&mut self) {
        self.ticks += 1;
        self.tick.time += TICK;
        self.tick.input.begin_tick();
        if self.ticks == 1 && matches!(self.tape, Tape::Recording { .. }) {
            self.queue.retain(|event| !matches!(event, Event::Resize(_)));
            self.queue.insert(0, Event::Resize(self.view.size));
        }
        while let Some(Entry::Input(event)) = self.take_due(|entry| matches!(entry, Entry::Input(_))) {
            self.queue.push(event);
        }
        for event in std::mem::take(&mut self.queue) {
            self.note(Entry::Input(event));
            if let Event::Resize(size) = event {
                self.tick.size = size;
            }
            let (stage, size) = (self.game.stage(), self.tick.size);
            self.tick.input.apply(event, self.tick.time, |point| stage.unplace(point, size));
        }
        self.tick.input.expire(self.tick.time);
        if self.tick.size.holds(self.game.least_size()) {
            self.game.tick(&mut self.tick);
        }
        self.check_tape();
    }

    fn take_due(&mut self, wanted: impl Fn(&Entry) -> bool) -> Option<Entry> {
        let Tape::Playing(entries) = &mut self.tape else { return None };
        entries.front().filter(|(tick, entry)| *tick <= self.ticks && wanted(entry))?;
        entries.pop_front().map(|(_, entry)| entry)
    }

    fn check_tape(&mut self) {
        if let Tape::Recording { last_sum, .. } = &mut self.tape
            && self.ticks.is_multiple_of(TICKS_BETWEEN_SUMS)
        {
            let sum = Checksum::of(&self.game);
            if std::mem::replace(last_sum, sum) != sum {
                self.note(Entry::Sum(sum));
            }
        }
        while let Some(entry) = self.take_due(|_| true) {
            if matches!(entry, Entry::Sum(sum) if sum != Checksum::of(&self.game)) {
                let message = format!(
                    "the replay diverges at {}: it was edited, or made with another seed or other rules",
                    self.tick.time
                );
                self.fault.get_or_insert(Error::invalid(message));
                self.tick.quit();
            }
        }
        *self.tick.quit.get_mut() |= matches!(&self.tape, Tape::Playing(entries) if entries.is_empty());
    }

    fn note(&mut self, entry: Entry) {
        if let Tape::Recording { replay, .. } = &mut self.tape
            && self.ticks <= LAST_TICK
        {
            replay.entries.push((self.ticks, entry));
            self.write(&entry.line(self.ticks));
        }
    }

    fn write(&mut self, text: &str) {
        if let Tape::Recording { out, .. } = &mut self.tape
            && let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush())
        {
            let message = format!("the replay could not be written: {}", Error::from(error));
            (self.tape, self.fault) = (Tape::None, Some(Error::new(ErrorKind::Io, message)));
        }
    }

    #[cfg(feature = "export")]
    pub(crate) fn fault(&self) -> Option<Error> {
        self.fault.clone()
    }

    fn stage(&self) -> Stage {
        let stage = self.game.stage();
        stage.with_mode(self.mode.unwrap_or(stage.mode()))
    }

    /// Draws the game as it is now.
    pub fn frame(&mut self) -> &Frame {
        let (stage, size, least) = (self.stage(), self.view.size, self.game.least_size());
        if !size.holds(least) {
            let request = text(format!("Paused: the window is too small.\nIt needs {least}, and is {size}."));
            return self.canvas.render_in(&request.into(), &Stage::window(), size);
        }
        self.canvas.render_in(&self.game.render(&self.view), &stage, size)
    }

    /// Ends any recording, and gives the game back.
    ///
    /// # Errors
    /// If a recording could not be written, or a replay diverged.
    pub fn finish(mut self) -> Result<G> {
        self.closing_entries().for_each(|entry| self.note(entry));
        self.fault.map_or(Ok(self.game), Err)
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
