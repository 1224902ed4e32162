//! Owns the terminal, and puts it back exactly once whatever happens.
//!
//! A thread of its own reads keys and signals, so neither waits on the game. No lock is held while blocking on
//! output, so the terminal can be restored from any thread even when the game hangs or the output is stuck.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use super::decode::{Decoder, Incoming, Reply};
use super::sequences::{END_FRAME, FENCE, Switch};
use super::sys::{self, Stream, Tty};
use crate::error::{Error, ErrorKind, Result};
use crate::game::{Event, Key};
use crate::time::Time;

/// The longest wait for late replies and key releases, which would otherwise reach the shell.
const DRAIN: Duration = Duration::from_secs(1);
/// The longest wait for a blocked terminal to take the bytes that restore it.
const LAST_WRITE: Duration = Duration::from_millis(400);
/// How long a game has to stop by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(600);

static CURRENT: Mutex<Option<Arc<Guard>>> = Mutex::new(None);

/// Locks a mutex even if a thread panicked with it, since the terminal must be restored most of all then.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg_attr(windows, allow(dead_code, reason = "Windows has only resizes"))]
pub(super) enum Signal {
    Resize,
    Stop,
    Continue,
    End(i32),
}

/// What the reading thread has to tell.
pub(super) enum News {
    Incoming(Incoming),
    Resized,
    /// The terminal is ours again, and anything may have happened to it.
    Resumed,
    Quit,
    Gone,
}

/// How much of the terminal is taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// All of it: input is raw, and is read.
    Screen,
    /// Some rows. Input is never read.
    Rows { quiet: bool, signals: bool },
}

pub(super) struct Guard {
    tty: Tty,
    claim: Claim,
    state: Mutex<State>,
    /// Held by whoever is reading.
    decoder: Mutex<Decoder>,
    /// Held for the whole of leaving, so that a second thread waits until the terminal is usable.
    leaving: Mutex<()>,
}

struct State {
    phase: Phase,
    /// The bytes that undo each mode, in the order in which the modes were set.
    undo: Vec<&'static str>,
    /// Moves the cursor below an inline picture.
    farewell: String,
    fences_owed: u32,
    changed_modes: bool,
    /// The clock, which does not run while the process is stopped: its time at an instant.
    clock: (Time, Instant),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Active,
    Stopped,
    Ended,
}

impl Guard {
    /// Takes the terminal. `tell` is called on the reading thread.
    pub fn claim(stream: Stream, claim: Claim, tell: impl Fn(News) + Send + 'static) -> Result<Arc<Self>> {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            let previous = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |info| {
                end_current();
                previous(info);
            }));
            sys::at_exit(end_current);
        });

        let mut current = lock(&CURRENT);
        if current.is_some() {
            return Err(Error::new(
                ErrorKind::Io,
                "the terminal is in use by another flipcell session; finish that first",
            ));
        }
        let (undo, farewell, clock) = (Vec::new(), String::new(), (Time::ZERO, Instant::now()));
        let state =
            Mutex::new(State { phase: Phase::Stopped, undo, farewell, fences_owed: 0, changed_modes: false, clock });
        let guard = Arc::new(Self {
            tty: Tty::open(stream)?,
            claim,
            state,
            decoder: Mutex::default(),
            leaving: Mutex::new(()),
        });
        *current = Some(guard.clone());
        drop(current);

        let reader = guard.clone();
        let spawn = || std::thread::Builder::new().name("flipcell input".into()).spawn(move || reader.watch(&tell));
        guard.enter().and_then(|()| spawn()).inspect_err(|_| guard.end())?;
        Ok(guard)
    }

    fn enter(&self) -> io::Result<()> {
        // From the background this stops the process until `fg`. Signals are not caught yet, so `kill` still works.
        if self.claim == Claim::Screen {
            self.tty.set_as_found()?;
        }
        let mut state = lock(&self.state);
        if state.phase == Phase::Ended {
            return Ok(());
        }
        (state.phase, state.clock.1) = (Phase::Active, Instant::now());
        if !matches!(self.claim, Claim::Rows { signals: false, .. }) {
            sys::catch_signals(self.claim != Claim::Screen);
        }
        state.changed_modes = match self.claim {
            Claim::Screen => self.tty.set_raw().map(|()| true)?,
            Claim::Rows { quiet, .. } => quiet && self.tty.is_ours() && self.tty.set_quiet().is_ok(),
        };
        Ok(())
    }

    /// The time for which the terminal has been ours.
    pub fn clock(&self) -> Time {
        let state = lock(&self.state);
        state.clock.0 + if state.phase == Phase::Active { state.clock.1.elapsed().into() } else { Time::ZERO }
    }

    /// Whether a shell has put this process in the background, where painting would cover the prompt.
    pub fn is_in_background(&self) -> bool {
        self.tty.is_in_background()
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.state).phase == Phase::Ended
    }

    /// Appends the bytes that turn a mode on, unless it is on, and sees to it that it is turned off.
    pub fn switch_on(&self, (on, off): Switch, out: &mut Vec<u8>) {
        let mut state = lock(&self.state);
        if state.phase == Phase::Active && !state.undo.contains(&off) {
            state.undo.push(off);
            out.extend_from_slice(on.as_bytes());
        }
    }

    /// Appends a fence, whose reply will be waited for before leaving.
    pub fn fence(&self, out: &mut Vec<u8>) {
        lock(&self.state).fences_owed += 1;
        out.extend_from_slice(FENCE.as_bytes());
    }

    pub fn set_farewell(&self, farewell: String) {
        lock(&self.state).farewell = farewell;
    }

    /// Writes for up to `patience`, and says how many bytes went. `None` means that the terminal is not ours now.
    pub fn write(&self, bytes: &[u8], patience: Duration) -> io::Result<Option<usize>> {
        let mut lost = false;
        let written = self.write_while(bytes, patience, |rest| {
            let state = lock(&self.state);
            // After `fg` the screen is the shell's until the modes have been set again.
            lost = state.phase != Phase::Active || (self.claim == Claim::Screen && state.undo.is_empty());
            if lost { Ok(rest.len()) } else { self.tty.write(rest) }
        })?;
        Ok((!lost).then_some(written))
    }

    /// Writes whether or not the terminal is ours: for text that must not be lost.
    pub fn write_anyway(&self, bytes: &[u8], patience: Duration) -> io::Result<usize> {
        self.write_while(bytes, patience, |rest| self.tty.write(rest))
    }

    fn write_while(
        &self,
        bytes: &[u8],
        patience: Duration,
        mut write: impl FnMut(&[u8]) -> io::Result<usize>,
    ) -> io::Result<usize> {
        let (start, mut written) = (Instant::now(), 0);
        while written < bytes.len() {
            written += write(&bytes[written..])?;
            match patience.checked_sub(start.elapsed()) {
                Some(left) if written < bytes.len() => self.tty.wait_writable(left.min(Duration::from_millis(100))),
                _ => break,
            }
        }
        Ok(written)
    }

    /// Restores the terminal for good.
    pub fn end(&self) {
        self.leave(Phase::Ended, false);
        lock(&CURRENT).take_if(|current| std::ptr::eq(&**current, self));
        sys::wake();
    }

    /// With `is_killed`, text that is still queued may be thrown away to get through, as Ctrl-C does to it anyway.
    fn leave(&self, next: Phase, is_killed: bool) {
        let (_leaving, clock) = (lock(&self.leaving), self.clock());
        let mut state = lock(&self.state);
        let was = state.phase;
        (state.phase, state.clock.0) = (if was == Phase::Ended { was } else { next }, clock);
        if was != Phase::Active {
            return;
        }
        let (undo, farewell) = (std::mem::take(&mut state.undo), std::mem::take(&mut state.farewell));
        let (changed_modes, is_screen) = (state.changed_modes, self.claim == Claim::Screen);
        state.fences_owed += u32::from(is_screen);
        drop(state);

        let (first, last) = if is_screen { (END_FRAME, FENCE) } else { (farewell.as_str(), "") };
        let bytes: Vec<u8> =
            [first].into_iter().chain(undo.into_iter().rev()).chain([last]).flat_map(str::bytes).collect();
        let written = self.write_anyway(&bytes, LAST_WRITE).unwrap_or(bytes.len());
        if written < bytes.len() && (is_screen || is_killed) {
            self.tty.discard_output();
            _ = self.write_anyway(&bytes, LAST_WRITE);
        } else if is_screen {
            self.drain();
        }
        if changed_modes {
            _ = self.tty.set_as_found();
        }
        sys::release_signals();
    }

    /// Reads and drops input up to the reply to the last fence, and not a byte further.
    fn drain(&self) {
        let (mut decoder, start, mut dropped) = (lock(&self.decoder), Instant::now(), Vec::new());
        while let Some(left) = DRAIN.checked_sub(start.elapsed()).filter(|_| lock(&self.state).fences_owed > 0) {
            self.tty.wait_readable(left);
            if self.read(&mut decoder, &mut [0; if cfg!(windows) { 4 } else { 1 }], &mut dropped).is_err() {
                break;
            }
        }
        *decoder = Decoder::default();
        lock(&self.state).fences_owed = 0;
    }

    fn read(&self, decoder: &mut Decoder, buffer: &mut [u8], found: &mut Vec<Incoming>) -> io::Result<usize> {
        let (count, before) = (self.tty.read(buffer)?, found.len());
        decoder.feed(&buffer[..count], found);
        let fences = found[before..].iter().filter(|&&incoming| incoming == Incoming::Reply(Reply::Fence)).count();
        let mut state = lock(&self.state);
        state.fences_owed = state.fences_owed.saturating_sub(fences as u32);
        Ok(count)
    }

    /// The reading thread.
    fn watch(&self, tell: &dyn Fn(News)) {
        let mut reads = self.claim == Claim::Screen;
        // When an unfinished sequence is given up, and when a game that was asked to stop is made to.
        let (mut gives_up, mut forces): (Option<Instant>, Option<Instant>) = (None, None);
        loop {
            let deadline = gives_up.into_iter().chain(forces).min();
            self.tty.wait(reads, deadline.map(|deadline| deadline.saturating_duration_since(Instant::now())));
            // Leaving may be under way on another thread, and a signal that came meanwhile must still take effect.
            drop(lock(&self.leaving));
            if lock(&CURRENT).as_ref().is_some_and(|current| !std::ptr::eq(&**current, self)) {
                return;
            }
            std::iter::from_fn(sys::next_signal).for_each(|signal| self.on_signal(signal, tell));
            if self.has_ended() {
                return tell(News::Quit);
            } else if forces.is_some_and(|deadline| deadline <= Instant::now()) {
                return self.on_signal(Signal::End(sys::INTERRUPT), tell);
            }
            let found = if reads { self.take_input(&mut gives_up) } else { Ok(Vec::new()) };
            let Ok(found) = found else {
                (reads, gives_up, forces) = (false, None, Some(Instant::now() + GRACE));
                tell(News::Gone);
                continue;
            };
            for incoming in found {
                match incoming {
                    Incoming::Event(Event::Press(Key::Ctrl('c'))) => {
                        forces.get_or_insert(Instant::now() + GRACE);
                        tell(News::Quit);
                    }
                    Incoming::Event(Event::Press(Key::Ctrl('z'))) => self.suspend(true, tell),
                    _ => tell(News::Incoming(incoming)),
                }
            }
        }
    }

    fn take_input(&self, gives_up: &mut Option<Instant>) -> io::Result<Vec<Incoming>> {
        let (mut decoder, mut found) = (lock(&self.decoder), Vec::new());
        if self.has_ended() {
            return Ok(found);
        }
        if self.read(&mut decoder, &mut [0; 1024], &mut found)? > 0 {
            *gives_up = decoder.patience().map(|patience| Instant::now() + patience);
        } else if gives_up.take_if(|deadline| *deadline <= Instant::now()).is_some() {
            decoder.give_up(&mut found);
        }
        Ok(found)
    }

    fn on_signal(&self, signal: Signal, tell: &dyn Fn(News)) {
        match signal {
            Signal::Resize => tell(News::Resized),
            Signal::Stop => self.suspend(false, tell),
            // After a STOP, which cannot be caught, the shell will have set its own modes.
            Signal::Continue => {
                if self.claim == Claim::Screen && !self.has_ended() {
                    _ = self.tty.set_raw();
                }
                tell(News::Resized);
            }
            Signal::End(number) => {
                // The lock keeps the game's thread from returning, and the process from ending well, first.
                let _current = lock(&CURRENT);
                self.leave(Phase::Ended, true);
                sys::raise(number);
            }
        }
    }

    fn suspend(&self, whole_job: bool, tell: &dyn Fn(News)) {
        self.leave(Phase::Stopped, false);
        sys::stop(whole_job);
        tell(if self.enter().is_ok() { News::Resumed } else { News::Gone });
    }
}

/// Restores the terminal, if any session has it.
pub(super) extern "C" fn end_current() {
    let current = lock(&CURRENT).clone();
    if let Some(guard) = current {
        guard.end();
    }
}
