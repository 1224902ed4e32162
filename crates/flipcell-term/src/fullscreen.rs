//! Hosts a [`ScreenDriver`] on this process's terminal.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use flipcell_core::error::{Error, ErrorKind, Result};
use flipcell_core::time::Time;
use flipcell_driver::ScreenDriver;
use flipcell_game::Game;

use super::Terminal;
use super::guard::{Claim, Guard};
use super::output::Generation;
use super::speaker::Speaker;
use super::watcher::{self, HostEvent};

/// The longest that the loop waits on blocked output before it looks at the keys again.
const WRITE_SLICE: Duration = Duration::from_millis(8);
/// However fast keys and messages come, the game ticks and draws after this many.
const MOST_MAIL: usize = 4096;

enum Mail<M> {
    HostEvent(HostEvent),
    Message(M),
}

/// Runs a driver until it is over, or `has_failed` says that it must stop.
pub(super) fn run<G: Game>(terminal: &Terminal, driver: &mut ScreenDriver<G>, has_failed: fn() -> bool) -> Result<()> {
    let (_, no_messages) = mpsc::channel::<()>();
    run_with(terminal, driver, has_failed, no_messages, |_, (), _| {})
}

/// The same, handing each message to `deliver`.
pub(super) fn run_with<G: Game, M: Send + 'static>(
    terminal: &Terminal,
    driver: &mut ScreenDriver<G>,
    has_failed: fn() -> bool,
    messages: Receiver<M>,
    mut deliver: impl FnMut(&mut G, M, Time),
) -> Result<()> {
    let mut host = ScreenHost::claim(terminal, driver)?;
    let (post, mailbox) = mpsc::channel();
    let event_sender = post.clone();
    watcher::start(&host.guard, move |event| _ = event_sender.send(Mail::HostEvent(event)))?;
    let forward = move || messages.into_iter().try_for_each(|message| post.send(Mail::Message(message))).is_ok();
    std::thread::Builder::new().spawn(forward)?;
    // The window may have changed before its signal was being caught.
    host.hear(HostEvent::Resized, Time::ZERO)?;

    let mut first = None;
    loop {
        let now = host.guard.clock.now();
        for mail in first.into_iter().chain(mailbox.try_iter().take(MOST_MAIL)) {
            match mail {
                Mail::HostEvent(event) => host.hear(event, now)?,
                Mail::Message(message) => {
                    host.driver.advance(now);
                    let time = host.driver.session().time();
                    deliver(host.driver.game_mut(), message, time);
                }
            }
        }
        host.driver.advance(now);
        host.speaker.play(host.driver.take_cues());
        // The guard gives the screen back, so the driver is never asked for its last output.
        if host.driver.is_over() || host.guard.has_ended() {
            return host.outcome();
        }
        host.write(now)?;
        if has_failed() {
            return host.outcome();
        }
        first = match host.patience() {
            Some(patience) => mailbox.recv_timeout(patience).ok(),
            None => mailbox.recv().ok(),
        };
    }
}

struct ScreenHost<'a, G> {
    terminal: &'a Terminal,
    driver: &'a mut ScreenDriver<G>,
    guard: Arc<Guard>,
    /// The one that the driver is drawing for.
    generation: Generation,
    /// Some output is still waiting for the terminal.
    is_blocked: bool,
    bytes: Vec<u8>,
    speaker: Speaker,
}

impl<'a, G: Game> ScreenHost<'a, G> {
    fn claim(terminal: &'a Terminal, driver: &'a mut ScreenDriver<G>) -> Result<Self> {
        if !terminal.is_terminal() {
            let message = "this needs a terminal that can move its cursor; run it without a pipe, and with TERM set";
            return Err(Error::new(ErrorKind::Io, message));
        }
        let guard = Guard::claim(terminal.stream, Claim::Screen)?;
        if let Some(writer) = driver.session().save_writer() {
            guard.flush_saves.get_or_init(|| writer.flusher());
        }
        let generation = guard.output.generation().unwrap_or_default();
        Ok(Self { terminal, driver, guard, generation, is_blocked: false, bytes: Vec::new(), speaker: Speaker::new() })
    }

    fn hear(&mut self, event: HostEvent, now: Time) -> Result<()> {
        match event {
            HostEvent::Input(bytes, arrival) => self.driver.feed(&bytes, arrival),
            HostEvent::Resized => self.measure(now),
            HostEvent::Resumed(generation) => {
                self.generation = generation;
                self.driver.resume();
                self.measure(now);
            }
            HostEvent::Ended | HostEvent::Activity => {}
            HostEvent::Gone => return Err(Error::new(ErrorKind::Io, "the terminal has gone away")),
        }
        Ok(())
    }

    fn measure(&mut self, now: Time) {
        let (width, height) = self.terminal.cell_size();
        self.driver.set_cell_size(width, height);
        self.driver.resize(self.terminal.size(), now);
    }

    /// Nothing new is drawn until the last frame has gone.
    fn write(&mut self, now: Time) -> Result<()> {
        if !self.is_blocked {
            let start = Instant::now();
            self.bytes.clear();
            self.driver.output(now, &mut self.bytes);
            self.driver.count_work(start.elapsed().into());
            self.guard.output.send(self.generation, &self.bytes, self.driver.undo());
        }
        self.is_blocked = !self.guard.flush(Some(WRITE_SLICE))?;
        Ok(())
    }

    /// How long to wait for mail.
    fn patience(&self) -> Option<Duration> {
        if self.is_blocked {
            return Some(Duration::ZERO);
        }
        self.driver.next_wake().map(|wake| (wake - self.guard.clock.now()).into())
    }

    fn outcome(&self) -> Result<()> {
        if self.guard.has_panicked() {
            let message = "a thread panicked, so the screen was given back to show its message";
            return Err(Error::new(ErrorKind::Cancelled, message));
        }
        Ok(())
    }
}

impl<G> Drop for ScreenHost<'_, G> {
    fn drop(&mut self) {
        self.guard.end();
    }
}
