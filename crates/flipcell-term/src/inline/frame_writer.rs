//! Writes an inline picture's frames between other people's writes, rather than in the middle of one.
//!
//! `eprintln!` is unbuffered, so it writes a colour code in several pieces. It holds the standard library's lock on
//! stderr from the first to the last, and so a docked frame is written under that lock. A program may also hold it
//! for good, and there is no way to try for it or to stop waiting. So another thread does the waiting, and frames go
//! on without the lock if that takes long.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::guard::Guard;
use crate::traffic::QUIET;

/// Longer than a busy system keeps a thread waiting in the middle of an `eprintln!`.
const LONGEST_WAIT_FOR_LOCK: Duration = Duration::from_millis(250);
/// A frame that has been made cannot wait without end, since the window that it was made for may not last.
const LONGEST_WAIT_FOR_QUIET: Duration = Duration::from_millis(50);

pub(super) struct FrameWriter {
    guard: Arc<Guard>,
    /// `None` where `eprintln!` cannot meet a frame.
    locking_thread: Option<LockingThread>,
}

impl FrameWriter {
    pub fn new(guard: &Arc<Guard>, locks_stderr: bool) -> Self {
        let needs_lock = locks_stderr && guard.claim.is_docked() && io::stderr().is_terminal();
        let locking_thread = if needs_lock { LockingThread::start(guard.clone()).ok() } else { None };
        Self { guard: guard.clone(), locking_thread }
    }

    /// Returns once all that is queued has been written. What `is_urgent` does not wait for quiet.
    pub fn flush(&mut self, is_urgent: bool) -> io::Result<()> {
        if self.guard.output.is_empty() {
            // Another thread may still be writing what it has taken from the queue.
            return self.guard.flush(None).map(drop);
        }
        let patience = if is_urgent { Duration::ZERO } else { LONGEST_WAIT_FOR_QUIET };
        let quiet_by = Instant::now() + patience;
        let result = self.locking_thread.as_mut().and_then(|thread| thread.flush(quiet_by));
        result.unwrap_or_else(|| flush_when_quiet(&self.guard, quiet_by))
    }
}

/// Someone may have begun to write while the frame was being made, so this looks again at the last moment.
fn flush_when_quiet(guard: &Guard, quiet_by: Instant) -> io::Result<()> {
    while Instant::now() < quiet_by && guard.is_busy() {
        thread::sleep(QUIET);
    }
    guard.flush(None).map(drop)
}

struct LockingThread {
    requests: Sender<Instant>,
    results: Receiver<io::Result<()>>,
    /// The last request had no answer in time. It is carried out late, which does no harm.
    is_overdue: bool,
}

impl LockingThread {
    fn start(guard: Arc<Guard>) -> io::Result<Self> {
        let (requests, received) = mpsc::channel();
        let (answers, results) = mpsc::channel();
        thread::Builder::new().name("flipcell frames".into()).spawn(move || {
            for quiet_by in received {
                let _locked = io::stderr().lock();
                _ = answers.send(flush_when_quiet(&guard, quiet_by));
            }
        })?;
        Ok(Self { requests, results, is_overdue: false })
    }

    /// Gives `None` if the lock is not to be had.
    fn flush(&mut self, quiet_by: Instant) -> Option<io::Result<()>> {
        if self.is_overdue && self.results.try_recv().is_err() {
            return None;
        }
        self.requests.send(quiet_by).ok()?;
        let result = self.results.recv_timeout(LONGEST_WAIT_FOR_LOCK).ok();
        self.is_overdue = result.is_none();
        result
    }
}
