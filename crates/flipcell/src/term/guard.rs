//! Takes the terminal, and puts it back exactly once whatever happens.
//!
//! Any thread can do that, even when the game hangs or the output is stuck: every wait on the way is bounded.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::hooks;
use super::input::{Input, Typed};
use super::locks::{lock, lock_by};
use super::output::{Output, Tenure};
use super::question::Question;
use super::stopwatch::Stopwatch;
use super::sys::{Stream, Tty, signals};
use crate::driver::Undo;
use crate::error::Result;

/// The longest wait for a blocked terminal to take the bytes that restore it.
const LAST_WRITE: Duration = Duration::from_millis(400);
/// How long a process must outlive a panic before an inline picture comes back. One that aborts does so at once.
const AFTER_PANIC: Duration = Duration::from_millis(100);
/// The longest that the program waits for its own signal handler, in case that is waiting for the program.
const LONGEST_HANDLER: Duration = Duration::from_secs(2);

/// How much of the terminal is taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// All of it: input is raw, and is read.
    Screen,
    /// Some rows. Input is left for whoever reads next.
    Rows { hides_typing: bool, takes_signals: bool },
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// It is not ours, but may be again.
    Away,
    Active,
    Ended,
}

/// Why the terminal is given back.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    Done,
    Signal,
    Stop,
    /// The program wants it for a while.
    Loan,
    Panic,
}

struct State {
    phase: Phase,
    has_changed_modes: bool,
    has_panicked: bool,
    /// How many threads are using the terminal themselves, to print a panic or for the program.
    borrowers: u32,
    /// When an inline picture that made way for a panic comes back.
    returns_at: Option<Instant>,
}

pub(super) struct Guard {
    pub tty: Tty,
    pub claim: Claim,
    pub clock: Stopwatch,
    pub output: Output,
    input: Mutex<Input>,
    question: Mutex<Question>,
    /// It is held only to look or to change.
    state: Mutex<State>,
    /// Held for the whole of entering or leaving, so that a second thread waits until the terminal is usable.
    changing: Mutex<()>,
    /// Held while a signal takes its effect, so that the program cannot end well first.
    raising: Mutex<()>,
}

pub(super) struct Loan<'a>(&'a Guard);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        lock(&self.0.state).borrowers -= 1;
        // If the terminal has gone, the picture only stays away.
        _ = self.0.enter();
    }
}

impl Guard {
    pub fn claim(stream: Stream, claim: Claim) -> Result<Arc<Self>> {
        let state =
            State { phase: Phase::Away, has_changed_modes: false, has_panicked: false, borrowers: 0, returns_at: None };
        let guard = Arc::new(Self {
            tty: Tty::open(stream)?,
            claim,
            clock: Stopwatch::default(),
            output: Output::default(),
            input: Mutex::default(),
            question: Mutex::default(),
            state: Mutex::new(state),
            changing: Mutex::default(),
            raising: Mutex::default(),
        });
        hooks::register(&guard)?;
        guard.enter().inspect_err(|_| guard.end())?;
        Ok(guard)
    }

    /// Takes the terminal, and gives the tenure that begins, if one does.
    pub fn enter(&self) -> io::Result<Option<Tenure>> {
        // From the background this stops the process until `fg`. Signals are not caught yet, so `kill` still works.
        if self.claim == Claim::Screen && !self.has_ended() {
            self.tty.set_as_found()?;
        }
        let _changing = lock(&self.changing);
        let mut state = lock(&self.state);
        state.returns_at = None;
        if state.phase != Phase::Away || state.borrowers > 0 {
            return Ok(None);
        }
        state.phase = Phase::Active;
        state.has_changed_modes = self.set_modes()?;
        self.clock.start();
        Ok(Some(self.output.open()))
    }

    /// Returns whether the device's modes were changed.
    fn set_modes(&self) -> io::Result<bool> {
        let Claim::Rows { hides_typing, takes_signals } = self.claim else {
            signals::catch(false);
            self.tty.set_raw()?;
            return Ok(true);
        };
        if takes_signals {
            signals::catch(true);
        }
        Ok(hides_typing && self.tty.is_ours() && self.tty.set_quiet().is_ok())
    }

    /// After a STOP, which cannot be caught, the shell will have set its own modes.
    pub fn set_raw_again(&self) {
        let _changing = lock(&self.changing);
        if self.claim == Claim::Screen && self.is_active() {
            _ = self.tty.set_raw();
        }
    }

    fn is_active(&self) -> bool {
        lock(&self.state).phase == Phase::Active
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.state).phase == Phase::Ended
    }

    pub fn has_panicked(&self) -> bool {
        lock(&self.state).has_panicked
    }

    /// When to [`enter`](Self::enter) again after a panic.
    pub fn returns_at(&self) -> Option<Instant> {
        lock(&self.state).returns_at
    }

    /// Waits for any other thread that is entering or leaving.
    pub fn settle(&self) {
        drop(lock(&self.changing));
    }

    /// Reads what has come, unless it is meant for the shell.
    pub fn read(&self) -> io::Result<Typed> {
        let mut input = lock(&self.input);
        if self.is_active() { input.read(&self.tty, self.clock.now()) } else { Ok(Typed::default()) }
    }

    /// Makes ready for the reply to an inline picture's question. Returns false if nothing may be asked.
    pub fn open_question(&self) -> bool {
        lock(&self.question).open(&self.tty)
    }

    /// Waits for that reply, if it is still to come, and gives it once.
    pub fn take_replies(&self) -> Vec<u8> {
        let mut question = lock(&self.question);
        question.settle(&self.tty);
        question.take_replies()
    }

    /// Shows typing, or hides it again, if we are the ones who have been hiding it.
    pub fn set_echo(&self, is_on: bool) {
        if lock(&self.state).has_changed_modes {
            self.tty.set_echo(is_on);
        }
    }

    /// Restores the terminal until the loan is dropped.
    pub fn lend(&self) -> Loan<'_> {
        lock(&self.state).borrowers += 1;
        self.leave(Reason::Loan);
        Loan(self)
    }

    /// Writes what is queued for as long as `patience`, or without end, and says whether all of it has gone.
    pub fn flush(&self, patience: Option<Duration>) -> io::Result<bool> {
        self.output.flush(&self.tty, patience)
    }

    /// Restores the terminal for good.
    pub fn end(&self) {
        self.leave(Reason::Done);
        drop(lock_by(&self.raising, Some(Instant::now() + LONGEST_HANDLER)));
    }

    /// The same, without waiting for a signal handler, which may be what has called `exit`.
    pub fn end_at_exit(&self) {
        self.leave(Reason::Done);
    }

    /// Restores the terminal for good, and then lets a signal do whatever it would have done.
    pub fn end_by_signal(&self, number: i32) {
        let _raising = lock(&self.raising);
        self.leave(Reason::Signal);
        signals::raise(number);
    }

    /// Restores the terminal and stops the process. Returns once it has been continued.
    pub fn stop(&self, whole_job: bool) {
        self.leave(Reason::Stop);
        signals::stop(whole_job);
    }

    /// Restores the terminal for a panic's message. The whole screen is not taken again, as that would hide it.
    pub fn make_way_for_panic(&self, print: impl FnOnce()) {
        let mut state = lock(&self.state);
        state.has_panicked = true;
        state.borrowers += 1;
        drop(state);
        self.leave(Reason::Panic);
        print();
        let mut state = lock(&self.state);
        state.borrowers -= 1;
        state.returns_at = Some(Instant::now() + AFTER_PANIC);
        signals::wake();
    }

    fn leave(&self, reason: Reason) {
        let is_for_good = match reason {
            Reason::Done | Reason::Signal => true,
            Reason::Panic => self.claim == Claim::Screen,
            Reason::Stop | Reason::Loan => false,
        };
        let _changing = lock(&self.changing);
        let mut state = lock(&self.state);
        let was = state.phase;
        state.phase = if is_for_good || was == Phase::Ended { Phase::Ended } else { Phase::Away };
        let has_changed_modes = std::mem::take(&mut state.has_changed_modes);
        drop(state);

        if was == Phase::Active {
            self.clock.stop();
            self.write_undo(&self.output.close(), reason);
            lock(&self.question).settle(&self.tty);
            if has_changed_modes {
                _ = self.tty.set_as_found();
            }
            signals::release();
        }
        if is_for_good {
            hooks::unregister(self);
            signals::wake();
        }
    }

    fn write_undo(&self, undo: &Undo, reason: Reason) {
        let erases = matches!(reason, Reason::Panic | Reason::Loan) || (reason == Reason::Stop && undo.has_images);
        let bytes = if erases { undo.erasing() } else { undo.bytes() };
        self.output.send_anyway(bytes);
        let is_blocked = matches!(self.flush(Some(LAST_WRITE)), Ok(false));
        let mut input = lock(&self.input);
        if !is_blocked {
            input.drain(&self.tty, undo.fences, self.clock.now());
        } else if self.claim == Claim::Screen || reason == Reason::Signal {
            // Frames can be thrown away to get through. So can text, as Ctrl-C does to it anyway.
            self.output.discard(LAST_WRITE);
            self.tty.discard_output();
            self.output.send_anyway(bytes);
            _ = self.flush(Some(LAST_WRITE));
        }
        *input = Input::default();
    }
}
