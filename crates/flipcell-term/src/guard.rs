//! Takes the terminal, and puts it back exactly once whatever happens.
//!
//! Any thread can do that, even when the game hangs or the output is stuck: every wait on the way is bounded.

use std::io;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use flipcell_core::error::Result;
use flipcell_driver::{InlineDriver, Placement, Undo};

use super::hooks;
use super::input::{TerminalInput, Typed};
use super::locks::{lock, lock_by};
use super::output::{Generation, Output};
use super::stopwatch::Stopwatch;
use super::sys::{Stream, Tty, Watchdog, signals};
use super::traffic::Traffic;

/// The longest wait for a blocked terminal to take the bytes that restore it.
const LAST_WRITE: Duration = Duration::from_millis(400);
/// How long a process must outlive a panic before an inline picture comes back. One that aborts does so at once.
const AFTER_PANIC: Duration = Duration::from_millis(100);
/// How long line editing must be on again before a docked picture comes back. Menus turn it on between two keys.
const AFTER_SINGLE_KEYS: Duration = Duration::from_millis(300);
/// How long a pager is given to start before it is asked to draw again. A signal at its start can leave `less` blank.
const BEFORE_REPAINT: Duration = Duration::from_millis(200);
/// The longest that the program waits for its own signal handler, in case that is waiting for the program.
const LONGEST_HANDLER: Duration = Duration::from_secs(2);

/// How much of the terminal is taken.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// All of it: input is raw, and is read.
    Screen,
    /// Some rows. Input is left for whoever reads next.
    Rows(RowsClaim),
}

impl Claim {
    pub fn is_docked(self) -> bool {
        matches!(self, Self::Rows(RowsClaim { placement: Placement::Docked, .. }))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct RowsClaim {
    pub placement: Placement,
    pub takes_signals: bool,
    /// It gives them back while anyone reads single keys, since they may be about to take the whole screen.
    pub yields_to_keys: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum GuardPhase {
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

struct GuardState {
    phase: GuardPhase,
    hides_typing: bool,
    has_panicked: bool,
    /// The terminal is another job's, or someone reads single keys from it.
    is_used_by_others: bool,
    /// They may have switched screens before the picture was erased, and it is then still on the main one.
    may_have_left_picture: bool,
    /// How many threads are using the terminal themselves, to print a panic or for the program.
    borrowers: u32,
    /// When an inline picture that has made way comes back.
    returns_at: Option<Instant>,
    /// When a child that has taken the screen is asked to draw again.
    child_repaints_at: Option<Instant>,
}

pub(super) struct Guard {
    pub tty: Tty,
    pub claim: Claim,
    pub clock: Stopwatch,
    pub output: Output,
    /// Waits for a game's last save to be written.
    pub flush_saves: OnceLock<fn()>,
    input: Mutex<TerminalInput>,
    traffic: Mutex<Traffic>,
    /// It is held while a frame is queued or undone, so that the watchdog never has an older undo than the queue.
    watchdog: Mutex<Option<Watchdog>>,
    /// It is held only to look or to change.
    state: Mutex<GuardState>,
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
        let mut tty = Tty::open(stream)?;
        if claim.is_docked() && !tty.reserve_dock()? {
            return Err(hooks::in_use());
        }
        let state = GuardState {
            phase: GuardPhase::Away,
            hides_typing: false,
            has_panicked: false,
            is_used_by_others: false,
            may_have_left_picture: false,
            borrowers: 0,
            returns_at: None,
            child_repaints_at: None,
        };
        let guard = Arc::new(Self {
            tty,
            claim,
            clock: Stopwatch::default(),
            output: Output::default(),
            flush_saves: OnceLock::new(),
            input: Mutex::default(),
            traffic: Mutex::default(),
            watchdog: Mutex::default(),
            state: Mutex::new(state),
            changing: Mutex::default(),
            raising: Mutex::default(),
        });
        hooks::register(&guard)?;
        if claim.is_docked() {
            *lock(&guard.watchdog) = Tty::start_watchdog(stream);
        }
        guard.make_way_for_others();
        guard.enter().inspect_err(|_| guard.end())?;
        Ok(guard)
    }

    /// Takes the terminal, and gives the generation that begins, if one does.
    pub fn enter(&self) -> io::Result<Option<Generation>> {
        // From the background this stops the process until `fg`. Signals are not caught yet, so `kill` still works.
        if self.claim == Claim::Screen && !self.has_ended() {
            self.tty.set_as_found()?;
        }
        let _changing = lock(&self.changing);
        let mut state = lock(&self.state);
        state.returns_at = None;
        if state.phase != GuardPhase::Away || state.borrowers > 0 || state.is_used_by_others {
            return Ok(None);
        }
        state.phase = GuardPhase::Active;
        match self.claim {
            Claim::Screen => {
                signals::catch(false);
                self.tty.set_raw()?;
            }
            Claim::Rows(RowsClaim { takes_signals: true, .. }) => signals::catch(true),
            Claim::Rows(_) => {}
        }
        self.clock.start();
        Ok(Some(self.output.open()))
    }

    /// After a STOP, which cannot be caught, the shell will have set its own modes.
    pub fn set_raw_again(&self) {
        let _changing = lock(&self.changing);
        if self.claim == Claim::Screen && self.is_active() {
            _ = self.tty.set_raw();
        }
    }

    fn is_active(&self) -> bool {
        lock(&self.state).phase == GuardPhase::Active
    }

    pub fn has_ended(&self) -> bool {
        lock(&self.state).phase == GuardPhase::Ended
    }

    pub fn has_panicked(&self) -> bool {
        lock(&self.state).has_panicked
    }

    /// When to [`enter`](Self::enter) again, after a panic or after others have had the terminal.
    pub fn returns_at(&self) -> Option<Instant> {
        lock(&self.state).returns_at
    }

    pub fn child_repaints_at(&self) -> Option<Instant> {
        lock(&self.state).child_repaints_at
    }

    pub fn ask_child_to_repaint(&self) {
        lock(&self.state).child_repaints_at = None;
        self.tty.ask_child_to_repaint();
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

    /// Hides typing or, if we are the ones who have been hiding it, shows it again.
    pub fn hide_typing(&self, hides: bool) {
        let mut state = lock(&self.state);
        // Without signal handlers, nothing would show it again after Ctrl-C.
        let may_hide = matches!(self.claim, Claim::Rows(RowsClaim { takes_signals: true, .. }));
        if may_hide && state.phase == GuardPhase::Active && state.hides_typing != hides {
            let has_changed = self.tty.set_echo(!hides);
            state.hides_typing = hides && has_changed;
        }
    }

    pub fn is_used_by_others(&self) -> bool {
        lock(&self.state).is_used_by_others
    }

    /// Gives some rows back if others have begun to use the terminal, and plans to return if they have stopped.
    pub fn make_way_for_others(&self) {
        let Claim::Rows(RowsClaim { yields_to_keys, .. }) = self.claim else { return };
        let mut state = lock(&self.state);
        let is_in_background = self.tty.is_in_background();
        let gives_keys = yields_to_keys && self.tty.gives_single_keys();
        let is_used = is_in_background || gives_keys;
        if std::mem::replace(&mut state.is_used_by_others, is_used) == is_used {
            return;
        }
        if is_used {
            let was_active = state.phase == GuardPhase::Active;
            state.may_have_left_picture = was_active && gives_keys;
            // A pager may have drawn its first screen already, within the region.
            state.child_repaints_at = state.may_have_left_picture.then(|| Instant::now() + BEFORE_REPAINT);
            drop(state);
            self.leave(Reason::Loan);
            return signals::wake();
        }
        state.child_repaints_at = None;
        state.returns_at = Some(Instant::now() + AFTER_SINGLE_KEYS);
        let may_have_left_picture = std::mem::take(&mut state.may_have_left_picture) && state.phase == GuardPhase::Away;
        drop(state);
        if may_have_left_picture {
            self.output.send_anyway(&InlineDriver::eraser_of_left_picture());
            _ = self.flush(Some(LAST_WRITE));
        }
        signals::wake();
    }

    /// Notes that the terminal has been used, if it has. Returns whether the picture may need repair.
    pub fn note_activity(&self) -> bool {
        // Locked first, so that `is_busy` finds the activity either waiting or noted.
        let mut traffic = lock(&self.traffic);
        self.tty.take_activity() && traffic.note_activity(Instant::now())
    }

    /// Whether a frame that was written now could land in the middle of someone else's text.
    pub fn is_busy(&self) -> bool {
        if !self.claim.is_docked() || !self.is_active() {
            return false;
        }
        let traffic = lock(&self.traffic);
        traffic.is_busy(Instant::now()) || !self.tty.is_writable() || self.tty.has_activity()
    }

    /// Whether others are known to have written since this last said so.
    pub fn take_unseen_output(&self) -> bool {
        lock(&self.traffic).take_unseen_output()
    }

    /// Queues an inline picture's bytes, as [`Output::send`] does.
    pub fn send(&self, generation: Generation, bytes: &[u8], undo: Undo, placement: Placement) -> bool {
        lock(&self.traffic).note_own_write(Instant::now());
        let mut watchdog = lock(&self.watchdog);
        // The watchdog writes after the shell has, when only the dock is still where it was.
        let late_undo = if placement == Placement::Docked { undo.erasing().to_vec() } else { Vec::new() };
        let is_sent = self.output.send(generation, bytes, undo);
        if let Some(watchdog) = watchdog.as_mut().filter(|_| is_sent) {
            watchdog.set_undo(&late_undo);
        }
        is_sent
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
        self.wait_for_saves();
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
        // The panic may be about to abort the process.
        self.wait_for_saves();
        let mut state = lock(&self.state);
        state.borrowers -= 1;
        state.returns_at = Some(Instant::now() + AFTER_PANIC);
        signals::wake();
    }

    /// Restores the terminal before the program's own handlers hear of an event. If one of them may keep the process
    /// alive, an inline picture then comes back.
    #[cfg(windows)]
    pub fn make_way_for_handlers(&self, may_go_on: bool) {
        let comes_back = may_go_on && self.claim != Claim::Screen;
        self.leave(if comes_back { Reason::Loan } else { Reason::Signal });
        self.wait_for_saves();
        lock(&self.state).returns_at = comes_back.then(|| Instant::now() + AFTER_PANIC);
    }

    fn wait_for_saves(&self) {
        if let Some(flush) = self.flush_saves.get() {
            flush();
        }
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
        state.phase = if is_for_good || was == GuardPhase::Ended { GuardPhase::Ended } else { GuardPhase::Away };
        let hid_typing = std::mem::take(&mut state.hides_typing);
        drop(state);

        if was == GuardPhase::Active {
            self.clock.stop();
            self.write_undo(&self.output.close(), reason);
            if let Some(watchdog) = lock(&self.watchdog).as_mut() {
                watchdog.set_undo(&[]);
            }
            if self.claim == Claim::Screen {
                _ = self.tty.set_as_found();
            } else if hid_typing {
                self.tty.set_echo(true);
            }
            signals::release();
        }
        if is_for_good {
            lock(&self.watchdog).take();
            self.tty.release_dock();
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
        *input = TerminalInput::default();
    }
}
