//! Records a session's input as a replay, or plays one back to it.

use std::collections::VecDeque;
use std::io::Write;

use flipcell_core::error::{Error, ErrorKind};
use flipcell_core::geom::Size;

use super::replay::{LAST_TICK, ReplayEntry, ReplayLine, save_line};
use super::{Event, Replay, Save, TICK};

/// Twice a second finds a divergence soon enough, and keeps the file small.
const TICKS_BETWEEN_SUMS: u64 = 30;

/// Gives the game's checksum, which may be dear to work out.
type Sum<'a> = &'a dyn Fn() -> u64;

#[derive(Default)]
pub(super) struct Recorder {
    mode: RecorderMode,
    fault: Option<Error>,
}

#[derive(Default)]
enum RecorderMode {
    #[default]
    None,
    Recording(Recording),
    /// The lines that are still to come.
    Playing(VecDeque<ReplayLine>),
}

struct Recording {
    replay: Replay,
    out: Box<dyn Write + Send>,
    last_sum: u64,
}

impl Recorder {
    pub fn playing(replay: &Replay) -> Self {
        Self { mode: RecorderMode::Playing(replay.lines.iter().copied().collect()), fault: None }
    }

    pub fn recording(header: &Replay, out: Box<dyn Write + Send>) -> Self {
        let replay = Replay::new(header.game(), header.rules(), header.seed());
        let text = replay.to_string();
        let mut recorder = Self { mode: RecorderMode::Recording(Recording { replay, out, last_sum: 0 }), fault: None };
        recorder.write(&text);
        recorder
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.mode, RecorderMode::Playing(_))
    }

    /// Whether it was playing, and has come to its end or diverged.
    pub fn has_run_out(&self) -> bool {
        self.is_playing() && (self.next_tick().is_none() || self.fault.is_some())
    }

    /// The next tick that it has anything to play to.
    pub fn next_tick(&self) -> Option<u64> {
        let RecorderMode::Playing(lines) = &self.mode else { return None };
        lines.front().map(|line| line.tick)
    }

    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Records the save that the game has started from, which must be before any events.
    pub fn note_save(&mut self, save: Save) {
        if let RecorderMode::Recording(recording) = &mut self.mode {
            let line = save_line(recording.replay.save.insert(save));
            self.write(&line);
        }
    }

    /// Records a tick's events, or adds those that were recorded for it.
    pub fn before_tick(&mut self, tick: u64, window: Size, events: &mut Vec<Event>) {
        match &mut self.mode {
            RecorderMode::None => {}
            RecorderMode::Recording(_) => {
                // A replay begins with the size of its window, and with no other.
                if tick == 1 {
                    events.retain(|event| !matches!(event, Event::Resize(_)));
                    events.insert(0, Event::Resize(window));
                }
                for &event in events.iter() {
                    self.note(ReplayLine { tick, entry: ReplayEntry::Input(event) });
                }
            }
            RecorderMode::Playing(lines) => {
                while let Some(&ReplayLine { tick: due, entry: ReplayEntry::Input(event) }) = lines.front()
                    && due <= tick
                {
                    events.push(event);
                    lines.pop_front();
                }
            }
        }
    }

    /// Records the game's checksum now and then, or holds it against the one that was recorded.
    pub fn after_tick(&mut self, tick: u64, sum: Sum<'_>) {
        match &mut self.mode {
            RecorderMode::Recording(recording) if tick.is_multiple_of(TICKS_BETWEEN_SUMS) => {
                let sum = sum();
                if sum != recording.last_sum {
                    recording.last_sum = sum;
                    self.note(ReplayLine { tick, entry: ReplayEntry::Sum(sum) });
                }
            }
            RecorderMode::Playing(lines) => {
                while let Some(&line) = lines.front().filter(|line| line.tick <= tick) {
                    lines.pop_front();
                    if matches!(line.entry, ReplayEntry::Sum(recorded) if recorded != sum()) {
                        self.fault.get_or_insert_with(|| divergence(tick));
                    }
                }
            }
            RecorderMode::Recording(_) | RecorderMode::None => {}
        }
    }

    /// The replay as it would be if `tick` were the last, if it is recording.
    pub fn so_far(&self, tick: u64, sum: Sum<'_>) -> Option<Replay> {
        let RecorderMode::Recording(recording) = &self.mode else { return None };
        let mut whole = recording.replay.clone();
        whole.lines.extend(closing_lines(tick, sum));
        Some(whole)
    }

    /// Ends any recording, with `tick` as its last.
    pub fn close(&mut self, tick: u64, sum: Sum<'_>) {
        for line in closing_lines(tick, sum) {
            self.note(line);
        }
    }

    fn note(&mut self, line: ReplayLine) {
        if let RecorderMode::Recording(recording) = &mut self.mode
            && line.tick <= LAST_TICK
        {
            recording.replay.lines.push(line);
            self.write(&line.to_string());
        }
    }

    /// Each line is flushed, so that even a crash leaves a file that plays.
    fn write(&mut self, text: &str) {
        let RecorderMode::Recording(Recording { out, .. }) = &mut self.mode else { return };
        if let Err(error) = out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            let message = format!("the replay could not be written: {}", Error::from(error));
            self.mode = RecorderMode::None;
            self.fault = Some(Error::new(ErrorKind::Io, message));
        }
    }
}

fn closing_lines(tick: u64, sum: Sum<'_>) -> Vec<ReplayLine> {
    if !(1..=LAST_TICK).contains(&tick) {
        return Vec::new();
    }
    vec![ReplayLine { tick, entry: ReplayEntry::Sum(sum()) }, ReplayLine { tick, entry: ReplayEntry::End }]
}

fn divergence(tick: u64) -> Error {
    let time = TICK * tick;
    Error::invalid(format!("the replay diverges at {time}: it was edited, or made with another seed or other rules"))
}
