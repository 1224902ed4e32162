//! The queue of bytes on their way to the terminal, with what undoes them.
//!
//! Adding to it never waits on the terminal, and any thread can flush it. So bytes go out in order and whole, and
//! a terminal that is blocked holds up only those who choose to wait for it.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use flipcell_driver::Undo;

use super::locks::{lock, lock_by};
use super::sys::Tty;

/// A blocked terminal is looked at this often, since not every system says when it has gone.
const LONGEST_WAIT: Duration = Duration::from_millis(100);

/// Where the bytes go.
pub(super) trait Sink {
    /// Writes as much as fits, which may be nothing. If it `may_wait`, it may block instead. On Windows it always may.
    fn write(&self, bytes: &[u8], may_wait: bool) -> io::Result<usize>;
    fn wait_writable(&self, timeout: Duration);
}

impl Sink for Tty {
    fn write(&self, bytes: &[u8], may_wait: bool) -> io::Result<usize> {
        Tty::write(self, bytes, may_wait)
    }

    fn wait_writable(&self, timeout: Duration) {
        Tty::wait_writable(self, timeout);
    }
}

/// One unbroken spell of having the terminal. What was drawn for one must not be written in another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Generation(u64);

#[derive(Default)]
struct Queue {
    waiting: Vec<u8>,
    undo: Undo,
    latest: Generation,
    is_open: bool,
}

#[derive(Default)]
pub(super) struct Output {
    /// Never held while writing.
    queue: Mutex<Queue>,
    /// What has been taken from the queue and is not yet written. Whoever is writing holds it.
    in_hand: Mutex<Vec<u8>>,
}

impl Output {
    pub fn open(&self) -> Generation {
        let mut queue = lock(&self.queue);
        queue.latest.0 += 1;
        queue.is_open = true;
        queue.latest
    }

    /// Ends the generation, and gives what undoes all that was sent in it.
    pub fn close(&self) -> Undo {
        let mut queue = lock(&self.queue);
        queue.is_open = false;
        std::mem::take(&mut queue.undo)
    }

    /// The present generation, if the terminal is ours.
    pub fn generation(&self) -> Option<Generation> {
        let queue = lock(&self.queue);
        queue.is_open.then_some(queue.latest)
    }

    /// Queues a driver's bytes and takes its new undo. If their generation is over it does neither, and returns false.
    pub fn send(&self, generation: Generation, bytes: &[u8], undo: Undo) -> bool {
        let mut queue = lock(&self.queue);
        let is_current = queue.is_open && queue.latest == generation;
        if is_current {
            queue.waiting.extend_from_slice(bytes);
            queue.undo = undo;
        }
        is_current
    }

    /// Queues bytes whether or not the terminal is ours: an undo, or text that must not be lost.
    pub fn send_anyway(&self, bytes: &[u8]) {
        lock(&self.queue).waiting.extend_from_slice(bytes);
    }

    /// Whether all that was queued has been taken up by a flush.
    pub fn is_empty(&self) -> bool {
        lock(&self.queue).waiting.is_empty()
    }

    /// Writes for as long as `patience`, or without end, and says whether everything has gone.
    pub fn flush(&self, sink: &dyn Sink, patience: Option<Duration>) -> io::Result<bool> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        loop {
            let Some(mut in_hand) = lock_by(&self.in_hand, deadline) else { return Ok(false) };
            in_hand.append(&mut lock(&self.queue).waiting);
            if !in_hand.is_empty() {
                // What a terminal that has gone did not take would only pile up.
                let written = sink.write(&in_hand, patience.is_none()).inspect_err(|_| in_hand.clear())?;
                in_hand.drain(..written);
            }
            if in_hand.is_empty() {
                return Ok(true);
            }
            drop(in_hand);
            let left = deadline.map_or(LONGEST_WAIT, |deadline| deadline.saturating_duration_since(Instant::now()));
            if left.is_zero() {
                return Ok(false);
            }
            sink.wait_writable(left.min(LONGEST_WAIT));
        }
    }

    /// Throws away what has not been written, unless a write is stuck with it for longer than `patience`.
    pub fn discard(&self, patience: Duration) {
        lock(&self.queue).waiting.clear();
        if let Some(mut in_hand) = lock_by(&self.in_hand, Some(Instant::now() + patience)) {
            in_hand.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Blocks inside its first write, as the Windows console does while text is selected.
    struct Console {
        turns: Barrier,
        written: Mutex<Vec<u8>>,
    }

    impl Sink for Console {
        fn write(&self, bytes: &[u8], _: bool) -> io::Result<usize> {
            if lock(&self.written).is_empty() {
                self.turns.wait();
                self.turns.wait();
            }
            lock(&self.written).extend_from_slice(bytes);
            Ok(bytes.len())
        }

        fn wait_writable(&self, _: Duration) {}
    }

    #[test]
    fn a_write_that_blocks_holds_up_no_other_thread_and_loses_nothing() {
        let console = Console { turns: Barrier::new(2), written: Mutex::default() };
        let output = Output::default();
        let generation = output.open();
        output.send(generation, b"one ", Undo::default());
        std::thread::scope(|scope| {
            scope.spawn(|| output.flush(&console, None));
            console.turns.wait();
            assert!(output.send(generation, b"two", Undo::default()));
            assert!(!output.flush(&console, Some(Duration::ZERO)).unwrap());
            output.close();
            assert!(!output.send(generation, b"late", Undo::default()));
            console.turns.wait();
        });
        output.open();
        assert!(!output.send(generation, b"later", Undo::default()));
        assert!(output.flush(&console, None).unwrap());
        assert_eq!(*lock(&console.written), b"one two");
    }

    struct FullTerminal;

    impl Sink for FullTerminal {
        fn write(&self, _: &[u8], may_wait: bool) -> io::Result<usize> {
            assert!(!may_wait, "this write would never end");
            Ok(0)
        }

        fn wait_writable(&self, _: Duration) {}
    }

    #[test]
    fn a_flush_with_a_deadline_never_lets_a_write_wait() {
        let output = Output::default();
        output.send_anyway(b"another thread's flood");
        assert!(!output.flush(&FullTerminal, Some(Duration::ZERO)).unwrap());
    }
}
