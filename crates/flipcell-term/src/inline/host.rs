//! Hosts an [`InlineDriver`] on this process's terminal, for any number of threads.
//!
//! The driver is locked only to change it and to queue its bytes. Writing comes after, so a terminal that is
//! blocked holds up those who print, and nobody else.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::Duration;

use flipcell_core::time::{Time, secs};
use flipcell_driver::{InlineDriver, Placement};

use super::footer::{Footer, Section};
use super::frame_writer::FrameWriter;
use crate::guard::Guard;
use crate::locks::lock;
use crate::output::Generation;
use crate::speaker::Speaker;
use crate::{Terminal, sys, traffic, watcher};

/// Nothing tells a running job that it has been brought to the foreground, so it looks this often.
const BACKGROUND_POLL: Duration = Duration::from_millis(500);
/// The longest that a blocked terminal may hold up the last picture.
const LAST_WRITE: Duration = Duration::from_millis(300);
/// How often a docked picture is painted whole, in case something unseen has erased it.
const REPAIR_EVERY: Time = secs(2.0);

struct InlineState {
    driver: InlineDriver,
    /// The generation that the driver is drawing for, if it is drawing.
    generation: Option<Generation>,
    footer: Footer,
    next_repair: Time,
    has_stopped: bool,
    speaker: Speaker,
}

pub(super) struct InlineHost {
    state: Mutex<InlineState>,
    pub terminal: Terminal,
    /// `None` if nothing moves here.
    guard: Option<Arc<Guard>>,
    /// The thread that draws. It sleeps parked, which loses no wake-up that comes while it is busy.
    painter: OnceLock<Thread>,
    /// A child that is forked has a copy of all this, but not the threads, and its locks may be held for ever.
    process: u32,
}

impl InlineHost {
    pub fn start(
        mut driver: InlineDriver,
        terminal: Terminal,
        guard: Option<Arc<Guard>>,
        locks_stderr: bool,
    ) -> Arc<Self> {
        let generation = guard.as_ref().and_then(|guard| guard.output.generation());
        if generation.is_none() {
            driver.suspend();
        }
        let state = InlineState {
            driver,
            generation,
            footer: Footer::default(),
            next_repair: REPAIR_EVERY,
            has_stopped: false,
            speaker: Speaker::new(),
        };
        let state = Mutex::new(state);
        let host = Arc::new(Self { state, terminal, guard, painter: OnceLock::new(), process: std::process::id() });
        let Some(guard) = host.guard.clone() else {
            host.write_plainly();
            return host;
        };
        let painting = host.clone();
        let paint = move || painting.paint_until_ended(locks_stderr);
        if let Ok(painter) = thread::Builder::new().name("flipcell inline".into()).spawn(paint) {
            host.painter.get_or_init(|| painter.thread().clone());
        }
        let listener = host.clone();
        // Without the watcher, the signals that have been caught would never take effect.
        if watcher::start(&guard, move |_| listener.wake_painter()).is_err() {
            guard.end();
        }
        host
    }

    /// Whether this is the process that started it.
    pub fn is_own(&self) -> bool {
        self.process == std::process::id()
    }

    fn wake_painter(&self) {
        if let Some(painter) = self.painter.get() {
            painter.unpark();
        }
    }

    fn now(&self) -> Time {
        self.guard.as_ref().map_or(Time::ZERO, |guard| guard.clock.now())
    }

    /// Changes the driver, and has the picture drawn again. In a forked child it does nothing.
    pub fn change<T>(&self, change: impl FnOnce(&mut InlineDriver, Time) -> T) -> Option<T> {
        if !self.is_own() {
            return None;
        }
        let result = change(&mut lock(&self.state).driver, self.now());
        self.wake_painter();
        Some(result)
    }

    pub fn set_footer(&self, section: Section, lines: String) {
        if !self.is_own() {
            return;
        }
        let mut state = lock(&self.state);
        let whole = state.footer.set(section, lines);
        state.driver.set_footer(whole);
        self.wake_painter();
    }

    #[cfg(feature = "indicatif")]
    pub fn has_stopped(&self) -> bool {
        !self.is_own() || lock(&self.state).has_stopped
    }

    /// Gives the terminal back for as long as `work` takes.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(guard) = self.guard.as_ref().filter(|_| self.is_own()) else { return work() };
        let loan = guard.lend();
        let result = work();
        _ = io::stdout().flush();
        drop(loan);
        self.wake_painter();
        result
    }

    /// Gives the time that the show has left.
    pub fn begin_wait(&self) -> Time {
        let time_left = self.change(|driver, now| {
            driver.begin_wait();
            driver.settles(now) - now
        });
        time_left.unwrap_or_default()
    }

    /// The picture is out of the way when this returns, so that the program can print again.
    pub fn end_wait(&self) {
        _ = self.write(&[], |driver| driver.end_wait(self.now()));
    }

    pub fn print(&self, text: &[u8]) -> io::Result<()> {
        self.write(text, |driver| driver.print(text))
    }

    pub fn log(&self, lines: &[u8]) -> io::Result<()> {
        self.write(lines, |driver| driver.log(lines))
    }

    /// Hands text to the driver, and returns once what that gives has been written.
    fn write(&self, text: &[u8], hand_over: impl FnOnce(&mut InlineDriver)) -> io::Result<()> {
        let Some(guard) = self.guard.as_ref().filter(|_| self.is_own()) else { return self.terminal.write(text) };
        guard.make_way_for_others();
        let mut state = lock(&self.state);
        self.catch_up(&mut state, guard);
        hand_over(&mut state.driver);
        if !queue_output(&mut state, guard) {
            guard.output.send_anyway(text);
        }
        drop(state);
        self.wake_painter();
        guard.flush(None).map(drop)
    }

    /// Stops for good, with or without a last picture.
    pub fn stop(&self, keeps_picture: bool) {
        if !self.is_own() {
            return;
        }
        if let Some(guard) = &self.guard {
            guard.make_way_for_others();
        }
        let mut state = lock(&self.state);
        state.has_stopped = true;
        let mut keeps_picture = keeps_picture;
        if let Some(guard) = &self.guard {
            self.catch_up(&mut state, guard);
            // A signal has left one already, and one drawn now would cover a prompt or follow a panic's message.
            keeps_picture &= !(guard.has_ended() || guard.is_used_by_others() || thread::panicking());
        }
        if keeps_picture {
            state.driver.finish(self.now());
        } else {
            state.driver.clear();
        }
        let Some(guard) = &self.guard else {
            drop(state);
            return self.write_plainly();
        };
        queue_output(&mut state, guard);
        // Its last sound dies away once the terminal has been given back.
        let _speaker = std::mem::replace(&mut state.speaker, Speaker::new());
        drop(state);
        if guard.output.generation().is_none() {
            _ = guard.flush(Some(LAST_WRITE));
        }
        guard.end();
        self.wake_painter();
    }

    /// Writes the driver's output where nothing moves.
    fn write_plainly(&self) {
        let mut bytes = Vec::new();
        lock(&self.state).driver.output(Time::ZERO, &mut bytes);
        if !bytes.is_empty() {
            _ = self.terminal.write(&bytes);
        }
    }

    /// Tells the driver the window's size, and whether the terminal is still, or again, ours.
    fn catch_up(&self, state: &mut InlineState, guard: &Guard) {
        let (width, height) = self.terminal.cell_size();
        state.driver.set_cell_size(width, height);
        if guard.take_unseen_output() {
            state.driver.note_unseen_output(guard.clock.now());
        }
        state.driver.resize(self.terminal.size(), guard.clock.now());
        let generation = guard.output.generation();
        if generation != state.generation {
            state.generation = generation;
            state.driver.suspend();
            if generation.is_some() {
                state.driver.resume();
            }
        }
    }

    fn paint_until_ended(&self, locks_stderr: bool) {
        let Some(guard) = &self.guard else { return };
        let mut writer = FrameWriter::new(guard, locks_stderr);
        while !guard.has_ended() {
            match self.paint(guard, &mut writer) {
                Ok(Some(pause)) => thread::park_timeout(pause),
                Ok(None) => thread::park(),
                Err(_) => return,
            }
        }
    }

    /// Writes whatever is due, and gives the time until more may be.
    fn paint(&self, guard: &Guard, writer: &mut FrameWriter) -> io::Result<Option<Duration>> {
        guard.make_way_for_others();
        let mut state = lock(&self.state);
        self.catch_up(&mut state, guard);
        // A still picture sleeps, if the system is going to tell of whatever could erase it.
        let now = guard.clock.now();
        if now >= state.next_repair && (state.driver.next_wake().is_some() || sys::LOOK_EVERY.is_some()) {
            state.next_repair = now + REPAIR_EVERY;
            state.driver.repair(now);
        }
        // A resize cannot wait, since text is flowing towards the picture.
        let is_urgent = state.driver.has_urgent_output();
        if guard.is_busy() && !is_urgent {
            return Ok(Some(traffic::QUIET));
        }
        queue_output(&mut state, guard);
        let wake = state.driver.next_wake();
        let is_drawing = state.generation.is_some();
        drop(state);
        // No frame is drawn until the last has gone, so none piles up behind a blocked terminal.
        writer.flush(is_urgent)?;
        let until_wake = wake.map(|wake| (wake - guard.clock.now()).into());
        Ok(until_wake.or((!is_drawing).then_some(BACKGROUND_POLL)))
    }
}

/// Returns false if the terminal was given back a moment ago, and the output has been dropped.
fn queue_output(state: &mut InlineState, guard: &Guard) -> bool {
    let mut bytes = Vec::new();
    state.driver.output(guard.clock.now(), &mut bytes);
    state.speaker.play(state.driver.take_cues());
    let Some(generation) = state.generation else {
        // A driver that is suspended gives only plain lines.
        guard.output.send_anyway(&bytes);
        return true;
    };
    // Typing would be echoed onto a picture at the cursor. After a prompt it is shown again, and that before the
    // prompt's writer returns, so that it can go on to hide a password.
    let placement = state.driver.placement();
    guard.hide_typing(placement == Placement::AtCursor && !state.driver.awaits_answer());
    bytes.is_empty() || guard.send(generation, &bytes, state.driver.undo(), placement)
}
