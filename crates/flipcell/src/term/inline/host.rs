//! Hosts an [`InlineDriver`] on this process's terminal, for any number of threads.
//!
//! The driver is locked only to change it and to queue its bytes. Writing comes after, so a terminal that is
//! blocked holds up those who print, and nobody else.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::Duration;

use super::footer::{Footer, Section};
use crate::driver::InlineDriver;
use crate::term::Terminal;
use crate::term::guard::Guard;
use crate::term::locks::lock;
use crate::term::output::Tenure;
use crate::term::speaker::Speaker;
use crate::term::watcher;
use crate::time::Time;

/// Nothing tells a running job that it has been brought to the foreground, so it looks this often.
const BACKGROUND_POLL: Duration = Duration::from_millis(500);
/// The longest that a blocked terminal may hold up the last picture.
const LAST_WRITE: Duration = Duration::from_millis(300);

struct State {
    driver: InlineDriver,
    /// The tenure that the driver is drawing for, if it is drawing.
    tenure: Option<Tenure>,
    footer: Footer,
    is_echoing: bool,
    has_stopped: bool,
    speaker: Speaker,
}

pub(super) struct Host {
    state: Mutex<State>,
    pub terminal: Terminal,
    /// `None` if nothing moves here.
    guard: Option<Arc<Guard>>,
    /// The thread that draws. It sleeps parked, which loses no wake-up that comes while it is busy.
    painter: OnceLock<Thread>,
    /// Held until the driver has its reply, so that no other thread goes on to a last picture without it.
    hearing: Mutex<()>,
}

impl Host {
    pub fn start(driver: InlineDriver, terminal: Terminal, guard: Option<Arc<Guard>>) -> Arc<Self> {
        let tenure = guard.as_ref().and_then(|guard| guard.output.tenure());
        let has_asked = driver.awaits_reply();
        let speaker = Speaker::new();
        let state = State { driver, tenure, footer: Footer::default(), is_echoing: false, has_stopped: false, speaker };
        let state = Mutex::new(state);
        let host = Arc::new(Self { state, terminal, guard, painter: OnceLock::new(), hearing: Mutex::default() });
        let Some(guard) = host.guard.clone() else {
            host.write_plainly();
            return host;
        };
        let painting = host.clone();
        let paint = move || painting.paint_until_ended();
        if let Ok(painter) = thread::Builder::new().name("flipcell inline".into()).spawn(paint) {
            host.painter.get_or_init(|| painter.thread().clone());
        }
        let listener = host.clone();
        // Without the watcher, the signals that have been caught would never take effect.
        if watcher::start(&guard, move |_| listener.wake_painter()).is_err() {
            guard.end();
        }
        if has_asked {
            let hearer = host.clone();
            // Without this thread, the reply is heard at the end.
            _ = thread::Builder::new().name("flipcell reply".into()).spawn(move || hearer.hear_reply());
        }
        host
    }

    /// Sends the driver's question, if it has one open, and waits for the reply.
    fn hear_reply(&self) {
        let Some(guard) = &self.guard else { return };
        let mut state = lock(&self.state);
        if !state.driver.awaits_reply() {
            return;
        }
        queue_output(&mut state, guard);
        drop(state);
        _ = guard.flush(Some(LAST_WRITE));
        let _hearing = lock(&self.hearing);
        let replies = guard.take_replies();
        self.change(|driver, now| driver.feed(&replies, now));
    }

    fn wake_painter(&self) {
        if let Some(painter) = self.painter.get() {
            painter.unpark();
        }
    }

    fn now(&self) -> Time {
        self.guard.as_ref().map_or(Time::ZERO, |guard| guard.clock.now())
    }

    /// Changes the driver, and has the picture drawn again.
    pub fn change<T>(&self, change: impl FnOnce(&mut InlineDriver, Time) -> T) -> T {
        let result = change(&mut lock(&self.state).driver, self.now());
        self.wake_painter();
        result
    }

    pub fn set_footer(&self, section: Section, lines: String) {
        let mut state = lock(&self.state);
        let whole = state.footer.set(section, lines);
        state.driver.set_footer(whole);
        self.wake_painter();
    }

    #[cfg(feature = "indicatif")]
    pub fn has_stopped(&self) -> bool {
        lock(&self.state).has_stopped
    }

    /// Erases the picture before it returns, and keeps it away for so long. With no time, it only ends an absence.
    #[cfg(feature = "indicatif")]
    pub fn step_aside(&self, absence: Time) -> io::Result<()> {
        if absence == Time::ZERO {
            self.change(|driver, _| driver.come_back());
            return Ok(());
        }
        self.write(&[], |driver| driver.step_aside(self.now() + absence))
    }

    /// Gives the terminal back for as long as `work` takes.
    pub fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        let Some(guard) = &self.guard else { return work() };
        self.hear_reply();
        let loan = guard.lend();
        let result = work();
        _ = io::stdout().flush();
        drop(loan);
        self.wake_painter();
        result
    }

    pub fn print(&self, text: &[u8]) -> io::Result<()> {
        self.write(text, |driver| driver.print(text))
    }

    pub fn log(&self, lines: &[u8]) -> io::Result<()> {
        self.write(lines, |driver| driver.log(lines))
    }

    /// Hands text to the driver, and returns once what that gives has been written.
    fn write(&self, text: &[u8], hand_over: impl FnOnce(&mut InlineDriver)) -> io::Result<()> {
        let Some(guard) = &self.guard else { return self.terminal.write(text) };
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
        self.hear_reply();
        let mut state = lock(&self.state);
        state.has_stopped = true;
        let mut keeps_picture = keeps_picture;
        if let Some(guard) = &self.guard {
            self.catch_up(&mut state, guard);
            // A signal has left one already, and one drawn now would cover a prompt or follow a panic's message.
            keeps_picture &= !(guard.has_ended() || guard.tty.is_in_background() || thread::panicking());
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
        if guard.output.tenure().is_none() {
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
    fn catch_up(&self, state: &mut State, guard: &Guard) {
        let (width, height) = self.terminal.cell_size();
        state.driver.set_cell_size(width, height);
        state.driver.resize(self.terminal.size());
        let tenure = guard.output.tenure().filter(|_| !guard.tty.is_in_background());
        if tenure != state.tenure {
            state.tenure = tenure;
            state.is_echoing = false;
            state.driver.suspend();
            if tenure.is_some() {
                state.driver.resume();
            }
        }
    }

    fn paint_until_ended(&self) {
        let Some(guard) = &self.guard else { return };
        while !guard.has_ended() {
            let mut state = lock(&self.state);
            self.catch_up(&mut state, guard);
            queue_output(&mut state, guard);
            let wake = state.driver.next_wake();
            let is_drawing = state.tenure.is_some();
            drop(state);
            // No frame is drawn until the last has gone, so none piles up behind a blocked terminal.
            if guard.flush(None).is_err() {
                return;
            }
            match wake {
                Some(wake) => thread::park_timeout((wake - guard.clock.now()).into()),
                None if is_drawing => thread::park(),
                None => thread::park_timeout(BACKGROUND_POLL),
            }
        }
    }
}

/// Returns false if the terminal was given back a moment ago, and the output has been dropped.
fn queue_output(state: &mut State, guard: &Guard) -> bool {
    let mut bytes = Vec::new();
    state.driver.output(guard.clock.now(), &mut bytes);
    state.speaker.play(state.driver.take_cues());
    // This is done before the prompt's writer returns, so that it can go on to hide a password.
    if state.is_echoing != state.driver.awaits_answer() {
        state.is_echoing = !state.is_echoing;
        guard.set_echo(state.is_echoing);
    }
    match state.tenure {
        Some(tenure) => guard.output.send(tenure, &bytes, state.driver.undo()),
        // A driver that is suspended gives only plain lines.
        None => {
            guard.output.send_anyway(&bytes);
            true
        }
    }
}
