//! The thread that waits for keys, signals and other users of the terminal, so that none waits on the game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use flipcell_core::error::Result;
use flipcell_core::time::Time;

use super::guard::{Claim, Guard};
use super::hooks;
use super::output::Generation;
use super::sys::{self, Signal, signals};

/// How long a game has to stop by itself after Ctrl-C.
const GRACE: Duration = Duration::from_millis(600);
/// The shortest time between two looks at a terminal that someone is flooding.
const FLOOD_PAUSE: Duration = Duration::from_millis(1);
/// So many wakes, each within that time of the last, are a flood.
const FLOOD_WAKES: u32 = 8;

/// What the watcher has to tell.
pub(super) enum HostEvent {
    /// Bytes from the terminal, and when they came.
    Input(Vec<u8>, Time),
    Resized,
    /// Others may have used the terminal.
    Activity,
    /// The terminal is ours again, and anything may have happened to it.
    Resumed(Generation),
    /// The terminal has been given back for good.
    Ended,
    /// The terminal has gone away.
    Gone,
}

/// Watches until the guard has ended. `tell` is called on the new thread, and must not block.
pub(super) fn start(guard: &Arc<Guard>, tell: impl Fn(HostEvent) + Send + 'static) -> Result<()> {
    let reads = guard.claim == Claim::Screen;
    let watcher = Watcher { guard: guard.clone(), tell: Box::new(tell), reads, forces_at: None, quick_wakes: 0 };
    std::thread::Builder::new().name("flipcell input".into()).spawn(move || watcher.run())?;
    Ok(())
}

struct Watcher {
    guard: Arc<Guard>,
    tell: Box<dyn Fn(HostEvent) + Send>,
    reads: bool,
    /// When a game that was asked to stop is made to.
    forces_at: Option<Instant>,
    quick_wakes: u32,
}

impl Watcher {
    fn run(mut self) {
        loop {
            self.wait();
            self.guard.make_way_for_others();
            if is_due(self.guard.child_repaints_at()) {
                self.guard.ask_child_to_repaint();
            }
            if self.guard.note_activity() || self.look_every().is_some() {
                (self.tell)(HostEvent::Activity);
            }
            // Leaving may be under way on another thread, and a signal that came meanwhile must still take effect.
            self.guard.settle();
            if !hooks::has_succeeded(&self.guard) {
                while let Some(signal) = signals::next() {
                    self.on_signal(signal);
                }
            }
            if self.guard.has_ended() {
                return (self.tell)(HostEvent::Ended);
            }
            if is_due(self.forces_at) {
                self.guard.end_by_signal(signals::INTERRUPT);
            } else if is_due(self.guard.returns_at()) {
                self.resume();
            } else if self.reads {
                self.read();
            }
        }
    }

    fn look_every(&self) -> Option<Duration> {
        sys::LOOK_EVERY.filter(|_| self.guard.claim.is_docked())
    }

    fn wait(&mut self) {
        if self.quick_wakes >= FLOOD_WAKES && !self.reads {
            std::thread::sleep(FLOOD_PAUSE);
        }
        let start = Instant::now();
        let deadline =
            [self.forces_at, self.guard.returns_at(), self.guard.child_repaints_at()].into_iter().flatten().min();
        let until_deadline = deadline.map(|deadline| deadline.saturating_duration_since(start));
        self.guard.tty.wait(self.reads, until_deadline.into_iter().chain(self.look_every()).min());
        self.quick_wakes = if start.elapsed() < FLOOD_PAUSE { self.quick_wakes.saturating_add(1) } else { 0 };
    }

    fn read(&mut self) {
        let Ok(typed) = self.guard.read() else {
            self.reads = false;
            self.start_grace();
            return (self.tell)(HostEvent::Gone);
        };
        if !typed.bytes.is_empty() {
            (self.tell)(HostEvent::Input(typed.bytes, self.guard.clock.now()));
        }
        if typed.has_ctrl_c {
            self.start_grace();
        } else if typed.has_ctrl_z && sys::HAS_JOBS {
            self.guard.stop(true);
            self.resume();
        }
    }

    fn start_grace(&mut self) {
        self.forces_at.get_or_insert(Instant::now() + GRACE);
    }

    fn on_signal(&self, signal: Signal) {
        match signal {
            _ if self.guard.claim != Claim::Screen && signals::is_hosts(&signal) => {}
            Signal::Resize => (self.tell)(HostEvent::Resized),
            Signal::Stop => {
                self.guard.stop(false);
                self.resume();
            }
            Signal::Continue => {
                self.guard.set_raw_again();
                (self.tell)(HostEvent::Resized);
            }
            Signal::End(number) => self.guard.end_by_signal(number),
        }
    }

    fn resume(&self) {
        match self.guard.enter() {
            Ok(Some(generation)) => (self.tell)(HostEvent::Resumed(generation)),
            Ok(None) => {}
            Err(_) => (self.tell)(HostEvent::Gone),
        }
    }
}

fn is_due(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| deadline <= Instant::now())
}
